import math
import random

import networkx as nx
import pytest
from librt.vecs import vec
from mypy_extensions import i32

from tactics.world.board import Board
from tactics.world.measure import ALTERNATING, EQUAL, EUCLIDEAN, FAR, SQUARE, STAIRS
from tactics.world.stride import average_cost

from .layouts import TURNS, drawn, random_layout
from .reference import Reference


def follow(board, field, square):
    """The steps of the field's walk, as (square, way)."""
    while (way := field.way(square)) >= 0:
        assert board.ways(square) >> way & 1
        yield square, way
        square = board.neighbour(square, way)


def check_field(board, field, graph, goals, tolls):
    costs = nx.multi_source_dijkstra_path_length(graph.reverse(), set(goals), weight="cost")
    squares = list(range(board.size))
    random.Random(goals[0]).shuffle(squares)
    for square in squares:
        assert field.cost(square) == costs.get(square, FAR)
        walked = sum(
            average_cost(board.stride(at, way)) + tolls[board.neighbour(at, way)]
            for at, way in follow(board, field, square)
        )
        assert walked == costs.get(square, 0)


@pytest.mark.parametrize("seed", range(12))
def test_fields_match_the_reference(seed):
    layout = random_layout(seed)
    board, graph = Board(layout), Reference(layout).walks()
    for goal in random.Random(seed).sample(range(board.size), 4):
        check_field(board, board.paths.toward(goal), graph, [goal], [0] * board.size)


@pytest.mark.parametrize("seed", range(12))
def test_tolls_and_barred_doors_match_the_reference(seed):
    rng = random.Random(seed)
    layout = random_layout(seed)
    board, graph = Board(layout), Reference(layout).walks()
    goals = rng.sample(board.standable_squares(), 2)
    tolls = rng.choices([0, 1, 5000], k=board.size)
    barred = tuple(rng.sample(range(board.door_count), 3))
    for start, end, key, step in list(graph.edges(keys=True, data=True)):
        step["cost"] += tolls[end]
        if step["doors"].intersection(barred):
            graph.remove_edge(start, end, key)
    check_field(board, board.paths.custom(goals, vec[i32](tolls), barred), graph, goals, tolls)


@pytest.mark.parametrize("seed", range(4))
def test_fields_that_are_folded_up_for_want_of_room_still_match_the_reference(seed):
    layout = random_layout(seed)
    board, graph = Board(layout, memory=1), Reference(layout).walks()
    luck, squares = random.Random(seed), board.standable_squares()
    fields = {goal: board.paths.toward(goal) for goal in luck.sample(squares, 3)}
    for goal, field in [*fields.items()] * 2:
        field.squares_after(luck.choice(squares), 2)
        check_field(board, field, graph, [goal], [0] * board.size)


def test_a_walk_that_was_begun_is_finished_without_unfolding_its_field():
    board = Board(drawn(("." * 40 + " ") * 40)[0], memory=100_000)
    first, second = board.paths.toward(39), board.paths.toward(1599)
    assert list(first.squares_after(0, 2)) == [1, 2]
    second.cost(0)
    assert first._folded
    assert list(first.squares_after(2, 99)) == list(range(3, 40))
    assert first.cost(20) == 19 * SQUARE
    assert first._folded


def test_a_field_keeps_the_tolls_it_was_given():
    board = Board(drawn("...")[0])
    tolls = vec[i32]([0, 7, 0])
    field = board.paths.custom([2], tolls)
    tolls[1] = 1000
    assert field.cost(0) == 2 * SQUARE + 7


def test_a_walk_takes_no_needless_diagonals():
    board = Board(drawn("....... " * 5)[0])
    goal = 17
    for square in range(board.size):
        ways = [way for _, way in follow(board, board.paths.toward(goal), square)]
        needed = min(abs(board.x(square) - 3), abs(board.y(square) - 2))
        assert sum(4 <= way < STAIRS for way in ways) == needed


# Each has two equal walks from A to B. The one that is taken passes C.
EQUAL_WALKS = {
    "nearer to the goal": "A..C.. .####. .####. .....B",
    "nearer to the middle": "..A.... .###... .###C.. ..B....",
}


@pytest.mark.parametrize("turn", TURNS)
@pytest.mark.parametrize("picture", EQUAL_WALKS)
def test_of_equal_walks_it_takes_the_same_however_the_map_is_turned(picture, turn):
    layout, a, b, c = drawn(" ".join(TURNS[turn](EQUAL_WALKS[picture].split())))
    assert c in list(Board(layout).paths.toward(b).squares_after(a, 99))


@pytest.mark.parametrize(
    ("picture", "diagonals", "feet"),
    [
        ("A.... ..... ..... ....B", EQUAL, 20),
        ("A.... ..... ..... ....B", ALTERNATING, 25),
        ("A.... ..... ..... ....B", EUCLIDEAN, 5 + 15 * math.sqrt(2)),
        ("A+.B", EQUAL, 15),
        ("A~.B", EUCLIDEAN, 20),
        ("A=.B", EQUAL, None),
    ],
)
def test_walk_feet(picture, diagonals, feet):
    layout, a, b = drawn(picture, diagonals=diagonals)
    assert Board(layout).paths.walk_feet(a, b) == pytest.approx(feet)
