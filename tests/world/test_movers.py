"""Climbers, fliers and large bodies, against the rules said plainly."""

import itertools
import random
from dataclasses import replace

import networkx as nx
import pytest

from tactics.world.board import Board
from tactics.world.layout import Drop, Layout, Terrain
from tactics.world.measure import FAR, FOOT, HALF_COVER, SQUARE, WAYS, WINGS
from tactics.world.mover import Mover
from tactics.world.stride import NO_STRIDE, OFF_THE_GROUND, average_cost, end_of

from .layouts import drawn, random_layout, random_sceneries, wall
from .reference import Reference

GROUND = {
    Terrain(): 14,
    Terrain(difficult=True): 2,
    Terrain(solid=True): 1,
    Terrain(window=True): 1,
    Terrain(cover=HALF_COVER): 1,
    Terrain(solid=True, climb_dc=10): 3,
    Terrain(solid=True, climb_dc=15): 2,
    Terrain(window=True, climb_dc=10): 1,
    Terrain(solid=True, open_sky=True): 2,
}
MOVERS = {
    "walker": Mover(),
    "jumper": Mover(falls=10),
    "poor climber": Mover(passes=12, falls=30),
    "good climber": Mover(passes=20),
    "flier": Mover(passes=WINGS),
}


def rough_ground(seed, width=9, height=7):
    rng = random.Random(seed)
    squares = rng.choices(range(len(GROUND)), GROUND.values(), k=width * height)
    ends = rng.sample([square for square, kind in enumerate(squares) if kind == 0], 6)
    drops = Drop(*ends[:2], 10), Drop(*ends[2:4], 30), Drop(*ends[4:], 20, climb_dc=15)
    return Layout(width, height, tuple(GROUND), bytes(squares), drops=drops)


def ways_over(reference, mover, start):
    """Each straight way over what cannot be stood on: its end, cost, DC and fall."""
    layout, (x, y) = reference.layout, reference.place(start)
    for east, south in ((0, -1), (1, 0), (0, 1), (-1, 0)):
        barrier = []
        for far in range(1, 8 if mover.flies else 4):
            if not (0 <= x + east * far < layout.width and 0 <= y + south * far < layout.height):
                break
            end = start + far * (east + south * layout.width)
            if not reference.standable(end):
                barrier.append(reference.terrain[end])
                continue
            dcs = [each.climb_dc for each in barrier]
            if (
                mover.flies
                and barrier
                and all(t.climb_dc or t.open_sky or t.cover for t in barrier)
            ):
                yield end, far * SQUARE, 0, 0
            elif barrier and min(dcs) > 0 and max(dcs) <= mover.passes:
                yield end, 2 * far * SQUARE, max(dcs), 0
            break
    for drop in layout.drops:
        if start in (drop.top, drop.bottom):
            end = drop.top + drop.bottom - start
            if mover.flies:
                yield end, SQUARE, 0, 0
            elif 0 < drop.climb_dc <= mover.passes:
                yield end, 2 * SQUARE, drop.climb_dc, 0
            elif start == drop.top and drop.feet <= mover.falls:
                yield end, SQUARE, 0, drop.feet


def steps_of(board, start):
    for way in range(WAYS):
        stride = board.stride(start, way)
        if stride != NO_STRIDE:
            passage = board.passage(start, stride) if stride & OFF_THE_GROUND else None
            risks = (passage.dc, passage.fall) if passage else (0, 0)
            yield start, end_of(stride), average_cost(stride), *risks


def check(board, steps, goals):
    """The board has just these steps, and its fields are the cheapest walks by them."""
    assert sorted(step for s in range(board.size) for step in steps_of(board, s)) == sorted(steps)
    back = nx.MultiDiGraph()
    back.add_nodes_from(range(board.size))
    for start, end, cost, dc, fall in steps:
        back.add_edge(end, start, weight=cost + (dc + 3 * fall) * FOOT)
    for goal in goals:
        costs, field = nx.single_source_dijkstra_path_length(back, goal), board.paths.toward(goal)
        assert [field.cost(s) for s in range(board.size)] == [
            costs.get(s, FAR) for s in range(board.size)
        ]


@pytest.mark.parametrize("seed", range(6))
def test_each_movers_steps_and_paths_match_the_reference(seed):
    layout = rough_ground(seed)
    board, reference = Board(layout), Reference(layout)
    walks, floor = reference.walks().edges(data="cost"), board.standable_squares()
    for mover in MOVERS.values():
        steps = [(a, b, SQUARE if mover.flies else cost, 0, 0) for a, b, cost in walks]
        steps += [(start, *way) for start in floor for way in ways_over(reference, mover, start)]
        check(board.for_mover(mover), steps, random.Random(seed).sample(floor, 3))


@pytest.mark.parametrize(
    ("marks", "passers"),
    [
        ({}, []),
        ({"open_sky": True}, ["flier"]),
        ({"climb_dc": 15}, ["good climber", "flier"]),
        ({"climb_dc": 12, "blocks_sight": False}, ["poor climber", "good climber", "flier"]),
    ],
)
def test_who_passes_a_thin_wall(marks, passers):
    layout, a, b = drawn("AB", walls=(wall(1, 0, 1, 1, **marks),))
    boards = {name: Board(layout).for_mover(mover) for name, mover in MOVERS.items()}
    assert [name for name, board in boards.items() if board.stride_to(a, b) != NO_STRIDE] == passers
    assert not any(board.within_arm(a, b, board.scenery()) for board in boards.values())


def test_nobody_climbs_through_a_door():
    layout, a, b = drawn("A+B", walls=(wall(1, 0, 1, 1, climb_dc=5),))
    board = Board(layout).for_mover(Mover(passes=WINGS))
    assert board.paths.toward(b).cost(a) == FAR


def room(layout, walks, corner, span, closed=None):
    """The largest block of squares there, of which every two that share a side are a step apart."""
    y, x = divmod(corner, layout.width)

    def joined(a, b):
        steps = walks.get_edge_data(a, b, default={}).values()
        return any(not (closed and any(closed[door] for door in step["doors"])) for step in steps)

    for side in range(min(span, layout.width - x, layout.height - y), 1, -1):
        block = itertools.product(range(side), repeat=2)
        inside = {corner + east + south * layout.width: (east, south) for east, south in block}
        if all(
            (east + 1 == side or joined(square, square + 1))
            and (south + 1 == side or joined(square, square + layout.width))
            for square, (east, south) in inside.items()
        ):
            return side
    return 1


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("span", [2, 3])
def test_a_large_bodys_room_and_steps_match_the_reference(seed, span):
    layout = replace(random_layout(seed), stairs=())
    board, reference = Board(layout).for_mover(Mover(span)), Reference(layout)
    walks, squares = reference.walks(), range(board.size)
    for scenery in random_sceneries(board, seed, 2):
        closed = list(scenery.closed)
        expected = [room(layout, walks, square, span, closed) for square in squares]
        assert [board.room(square, span, scenery) for square in squares] == expected
    rooms, steps = [room(layout, walks, square, span) for square in squares], []
    for a, b, cost in walks.edges(data="cost"):
        # A gap of one size less, or no tighter than where it is. Hard going counts once.
        if rooms[b] >= min(span - 1, rooms[a]):
            slowed = rooms[b] < span and not reference.terrain[b].difficult
            steps.append((a, b, cost * (2 if slowed else 1), 0, 0))
    check(board, steps, [square for square in squares if rooms[square] == span][:3])
