import pytest

from tactics.world.board import Board
from tactics.world.layout import Lamp
from tactics.world.measure import BRIGHT, DARK, DIM, NOWHERE
from tactics.world.scenery import Torch

from .layouts import drawn, random_layout, random_pairs, random_sceneries
from .reference import Reference


def test_a_torch_is_bright_to_twenty_feet_and_dim_to_forty():
    board = Board(drawn("." * 10, ambient=DARK)[0])
    scenery = board.scenery()
    torch = Torch(0, 20, 40)
    scenery.torches = [torch]
    assert [board.light.at(s, scenery) for s in range(10)] == [BRIGHT] * 5 + [DIM] * 4 + [DARK]
    torch.square = NOWHERE
    assert {board.light.at(s, scenery) for s in range(10)} == {DARK}


def test_opening_a_door_lets_light_through():
    board = Board(drawn(".+.", ambient=DARK, lamps=(Lamp(0),))[0])
    scenery = board.scenery()
    assert board.light.at(2, scenery) == DARK
    scenery.closed[0] = 0
    assert board.light.at(2, scenery) == BRIGHT
    assert board.light.usual(2) == DARK


@pytest.mark.parametrize("seed", range(9))
def test_light_matches_the_reference(seed):
    layout = random_layout(seed)
    board, reference = Board(layout), Reference(layout)
    start = board.scenery()
    sceneries = random_sceneries(board, seed)
    sceneries[0].torches = [Torch(square, 5, 15) for square in random_pairs(board, seed, 1)[0]]
    for square in range(board.size):
        for scenery in sceneries:
            assert board.light.at(square, scenery) == reference.light(square, scenery)
        assert board.light.usual(square) == reference.light(square, start)
        for number, lamp in enumerate(layout.lamps):
            assert board.light.reaches(number, square) == reference.glow(lamp, square, start.closed)
