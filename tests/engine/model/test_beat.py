from collections import Counter

import pytest

from tactics.engine.dice.rolling import Dice
from tactics.engine.model.beat import Beat
from tactics.engine.model.routes import Routes
from tactics.world.board import Board

from ...world.layouts import drawn


def starts(picture, stops, count):
    beat = Beat(Routes(Board(drawn(picture)[0])), stops, ())
    return [beat.pick(Dice(1, number, [0]), 0) for number in range(count)]


def test_a_patrol_starts_anywhere_on_its_round_but_in_a_doorway():
    assert set(starts("..+..", [0, 4], 300)) == {(3, 0), (1, 0), (0, 0), (1, 1), (3, 1), (4, 1)}


def test_on_a_very_long_round_a_short_leg_is_still_less_likely_than_a_long_one():
    # Ten laps of 400 squares, and then sixty of 20.
    stops = [0, 200] * 10 + [0, 10] * 60
    picked = starts("." * 201, stops, 4000)
    legs = Counter(leg > 20 for _, leg in picked)
    assert legs[True] / 4000 == pytest.approx(1190 / 5200, abs=0.03)
    assert all(square <= 10 for square, leg in picked if leg > 20)
