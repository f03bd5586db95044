import math

import pytest

from tactics.world.board import Board
from tactics.world.layout import Door
from tactics.world.links import FAINT, NEAR
from tactics.world.measure import ALTERNATING, EUCLIDEAN
from tactics.world.sight import cover_of, in_sight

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


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("memory", [1 << 28, 1 << 14])
def test_links_agree_with_sight_and_sound_however_the_doors_stand(seed, memory):
    board = Board(random_layout(seed), [20, 5][seed % 2], memory)
    assert_links_agree(board, random_pairs(board, seed, 80), random_sceneries(board, seed, 6))


@pytest.mark.parametrize("doors", [3, 9, 22, 30])
def test_links_through_many_doors(doors):
    layout, a, b = drawn("A" + "/" * doors + "B")
    board = Board(layout, 40)
    sceneries = [board.scenery() for _ in range(doors + 1)]
    for door in range(doors):
        sceneries[door].closed[door] = 1
    assert_links_agree(board, [(a, b), (b, a)], sceneries * 2, 5 * doors + 5, 5 * doors + 45)


def assert_links_agree(board, pairs, sceneries, near=30, faint=60):
    pairs = list(pairs)
    for scenery in sceneries:
        for a, b in pairs:
            link = board.links(near, faint).between(a, b, scenery)
            line = board.sight.between(a, b, scenery)
            assert (cover_of(link), in_sight(link)) == (cover_of(line), in_sight(line))
            assert bool(link & NEAR) == board.sound.carries(a, b, near, scenery)
            assert bool(link & FAINT) == board.sound.carries(a, b, faint, scenery)
