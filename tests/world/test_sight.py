import pytest

from tactics.world.board import Board
from tactics.world.layout import Door
from tactics.world.measure import COVER_NAMES, NO_COVER, TOTAL_COVER
from tactics.world.sight import centre_clear, cover_of, in_sight, screen_of

from .layouts import drawn, random_layout, random_pairs, random_sceneries, wall
from .reference import Reference

SCENES = {
    "corridor": ("##### A...B #####", (), "none", "none"),
    "doorway": ("A..#... ...#... ....... ...#..B ...#...", (), "half", "half"),
    "pillar": ("..... A.#B. .....", (), "total", "total"),
    "side passage": ("####.# ####B# A..... ######", (), "three-quarters", "half"),
    "wall on a grid line": ("AB ..", (wall(1, 0, 1, 2),), "total", "total"),
    "wall behind the target": ("A..B# .....", (), "none", "none"),
    "wall through a square": (".A.B ....", (wall(1.75, 0, 1.75, 2),), "total", "total"),
    "open door, then closed": ("####### A./.+.B #######", (), "total", "total"),
    "walls that meet at a corner": ("A#. #B. ...", (), "total", "total"),
    "window": ("A.=.B", (), "none", "none"),
    "crates": ("A..cB", (), "half", "none"),
    "statue": ("A..sB", (), "three-quarters", "none"),
    "crates only grazed": ("A.. ..c ..B", (), "none", "none"),
}


def look(picture):
    layout, a, b = drawn(picture)
    board = Board(layout)
    return board.sight.between(a, b, board.scenery())


@pytest.mark.parametrize(("picture", "walls", "there", "back"), SCENES.values(), ids=SCENES)
def test_cover_in_scenes(picture, walls, there, back):
    layout, a, b = drawn(picture, walls=walls)
    board = Board(layout)
    assert COVER_NAMES[cover_of(board.sight.between(a, b, board.scenery()))] == there
    assert COVER_NAMES[cover_of(board.sight.between(b, a, board.scenery()))] == back


def test_an_obstacle_is_no_screen_from_an_observer_next_to_it():
    assert COVER_NAMES[cover_of(look("AsB"))] == "three-quarters"
    assert COVER_NAMES[screen_of(look("AsB"))] == "none"
    assert COVER_NAMES[screen_of(look("A.sB"))] == "three-quarters"


def test_fog_blocks_sight_but_gives_no_cover():
    assert not in_sight(look("A.f.B"))
    assert COVER_NAMES[cover_of(look("A.f.B"))] == "none"


def test_limited_walls_stop_a_line_at_the_second_and_a_joint_counts_once():
    bent = wall(2, -1, 1.75, 0.5, limited=True), wall(1.75, 0.5, 2, 2, limited=True)
    board = Board(drawn("......", walls=(*bent, wall(4, -1, 4, 2, limited=True)))[0])
    lines = [board.sight.between(0, square, board.scenery()) for square in range(6)]
    assert [in_sight(line) for line in lines] == [True] * 4 + [False] * 2
    assert (cover_of(lines[3]), centre_clear(lines[3])) == (NO_COVER, True)


def test_one_cannot_see_within_fog():
    board = Board(drawn("fff")[0])
    assert not in_sight(board.sight.between(0, 1, board.scenery()))
    assert not board.sight.sealed(0, 1)


def test_a_closed_door_is_in_view_but_not_one_behind_it():
    layout, a = drawn("A.+.+.", doors=[Door(wall=wall(1, 0, 1, 1))])
    board = Board(layout)
    scenery = board.scenery()
    assert [board.door_in_view(a, door, scenery) for door in range(3)] == [False, False, True]
    scenery.closed[2] = 0
    assert [board.door_in_view(a, door, scenery) for door in range(3)] == [True, False, True]


@pytest.mark.parametrize("seed", range(12))
def test_lines_match_the_reference(seed):
    layout = random_layout(seed)
    board, reference = Board(layout), Reference(layout)
    sceneries = random_sceneries(board, seed, 2)
    for a, b in random_pairs(board, seed, 100):
        unwalled = reference.wall_cover(a, b, [False] * board.door_count)
        assert board.sight.sealed(a, b) == (unwalled == TOTAL_COVER)
        for scenery in sceneries:
            line = board.sight.between(a, b, scenery)
            walls = reference.wall_cover(a, b, scenery.closed)
            assert cover_of(line) == max(walls, reference.obstacle_cover(a, b, hiding=False))
            assert screen_of(line) == max(walls, reference.obstacle_cover(a, b, hiding=True))
            assert in_sight(line) == reference.in_sight(a, b, scenery.closed)
            assert centre_clear(line) == reference.centre_clear(a, b, scenery.closed)


@pytest.mark.parametrize("seed", range(6))
def test_doors_in_view_match_the_reference(seed):
    layout = random_layout(seed)
    board, reference = Board(layout), Reference(layout)
    (scenery,) = random_sceneries(board, seed, 1)
    shut = {door.square for i, door in enumerate(layout.doors) if scenery.closed[i]}
    for square in set(board.standable_squares()) - shut:
        for door in range(board.door_count):
            expected = reference.door_in_view(square, door, scenery.closed)
            assert board.door_in_view(square, door, scenery) == expected


@pytest.mark.parametrize("seed", range(6))
def test_sight_is_symmetric(seed):
    board = Board(random_layout(seed, 14, 11))
    (scenery,) = random_sceneries(board, seed, 1)
    for a, b in random_pairs(board, seed, 200):
        there, back = board.sight.between(a, b, scenery), board.sight.between(b, a, scenery)
        assert in_sight(there) == in_sight(back)
        assert centre_clear(there) == centre_clear(back)
        assert (cover_of(there) == TOTAL_COVER) == (cover_of(back) == TOTAL_COVER)


def test_the_ends_of_a_flight_of_stairs_are_neighbours_in_plain_view():
    layout, a, b = drawn("A.#########.B", stairs=((1, 11),))
    board = Board(layout)
    line = board.sight.between(1, 11, board.scenery())
    assert (board.apart(11, 1), cover_of(line), in_sight(line)) == (1, NO_COVER, True)
    assert board.sight.sealed(a, b) and board.sight.sealed(1, b)
