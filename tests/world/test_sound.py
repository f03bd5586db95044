import math

import pytest

from tactics.world.board import Board
from tactics.world.layout import Door
from tactics.world.measure import ALTERNATING, EUCLIDEAN

from .layouts import drawn, random_layout, random_pairs, random_sceneries, wall
from .reference import Reference

PANE = {"blocks_sight": False, "blocks_sound": False}
SCENES = {
    "open floor": ("A...B", {}, 20),
    "obstacles and rubble": ("Ac~sB", {}, 20),
    "open door": ("A./.B", {}, 20),
    "closed door": ("A.+.B", {}, 40),
    "door and window": ("A+.=B", {}, 60),
    "thin door": ("A...B", {"doors": [Door(wall=wall(2, 0, 2, 1))]}, 40),
    "thin window through a centre": ("A...B", {"walls": (wall(2.5, 0, 2.5, 1, **PANE),)}, 40),
    "round a wall": ("A#B .#. ...", {}, 30),
    "solid wall": ("A#B", {}, None),
    "stairs": ("A.#########.B", {"stairs": ((1, 11),)}, 15),
    "three alternating diagonals": ("A... .... .... ...B", {"diagonals": ALTERNATING}, 20),
    "three true diagonals": ("A... .... .... ...B", {"diagonals": EUCLIDEAN}, 22),
    "a hundred doors": ("A" + "/" * 99 + "+B", {}, 525),
}


@pytest.mark.parametrize(("picture", "fields", "feet"), SCENES.values(), ids=SCENES)
def test_the_least_reach_that_carries(picture, fields, feet):
    layout, a, b = drawn(picture, **fields)
    board = Board(layout)
    scenery = board.scenery()
    if feet is None:
        assert not board.sound.carries(a, b, 1000, scenery)
    else:
        assert not board.sound.carries(a, b, feet - 1, scenery)
        assert board.sound.carries(a, b, feet, scenery)


@pytest.mark.parametrize("seed", range(12))
def test_earshot_matches_the_reference_both_ways(seed):
    layout = random_layout(seed)
    muffle = [20, 20, 5, 0][seed % 4]
    board, reference = Board(layout, muffle), Reference(layout)
    for scenery in random_sceneries(board, seed, 2):
        distances = reference.sound_feet(scenery.closed, muffle)
        for a, b in random_pairs(board, seed, 60):
            distance = distances.get((a, b), math.inf)
            least = math.ceil(min(distance, 1000))
            for feet in (15, least - 1, least, 30, 60):
                assert board.sound.carries(a, b, feet, scenery) == (distance <= feet)
                assert board.sound.carries(b, a, feet, scenery) == (distance <= feet)
