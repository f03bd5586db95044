"""Fog, darkness and silence, against the rules said plainly."""

import math
import random

import pytest

from tactics.world.board import Board
from tactics.world.measure import BRIGHT, DARK
from tactics.world.veils import DARKNESS, FOG, SILENCE

from .layouts import drawn, random_layout, random_pairs, random_sceneries
from .reference import Reference


def scattered(board, seed, count):
    return tuple(sorted(random.Random(seed).sample(range(board.size), count)))


@pytest.mark.parametrize("seed", range(6))
def test_a_veil_lies_between_two_squares_if_their_line_enters_it(seed):
    layout = random_layout(seed)
    board, reference = Board(layout), Reference(layout)
    squares = scattered(board, seed, 5)
    veil = board.veil(FOG, squares)
    for a, b in random_pairs(board, seed, 150):
        crossed = not reference.linked(a, b) and any(
            reference.passes_through(a, b, square) for square in squares
        )
        expected = a in squares or b in squares or crossed
        assert veil.lies_between(a, b) == veil.lies_between(b, a) == expected


def test_only_darkness_puts_out_the_light_and_only_within_it():
    layout, a, b, c = drawn("ABC")
    board = Board(layout)
    scenery = board.scenery()
    scenery.veils = board.veil(DARKNESS, (a,)), board.veil(FOG, (b,))
    assert [board.light.at(square, scenery) for square in (a, b, c)] == [DARK, BRIGHT, BRIGHT]
    assert board.light.usual(a) == BRIGHT


def test_an_area_is_one_veil_for_each_kind():
    board = Board(drawn("...")[0])
    assert board.veil(FOG, (0, 1)) is board.veil(FOG, (0, 1)) is not board.veil(SILENCE, (0, 1))


@pytest.mark.parametrize("seed", range(6))
def test_sound_goes_round_a_silence(seed):
    layout = random_layout(seed)
    board, reference = Board(layout), Reference(layout)
    mute = scattered(board, seed, 12)
    sound, (scenery,) = board.sound_without((), mute), random_sceneries(board, seed, 1)
    distances = reference.sound_feet(scenery.closed, 20, mute)
    assert distances != reference.sound_feet(scenery.closed, 20)
    for a, b in random_pairs(board, seed, 80):
        distance = distances.get((a, b), math.inf)
        least = math.ceil(min(distance, 1000))
        for feet in (max(0, least - 1), least, 60):
            assert sound.carries(a, b, feet, scenery) == (distance <= feet)
