"""The round of a guard who was given no route."""

import pytest

from tactics.ai.navigation.rooms import round_of_rooms
from tactics.engine.model.routes import Routes

from ...world.layouts import TURNS
from ..drawn import Scene

# Each digit is the middle of its room. Of two middles, it is the one nearer to the guard.
ROOMS = [
    "###################",
    "#A....#....#......#",
    "#..1..+.2..+..3...#",
    "#.....#....#.....R#",
    "###################",
]
HALL = ["." * 29] * 3 + ["." * 9 + "A" + "." * 19] + ["." * 29] * 12 + ["R" + "." * 28]


def own_round(folder, rows):
    scene = Scene(folder, "5e-2014", "\n".join(rows), "fight", "bright", {"R": "", "A": ""})
    return round_of_rooms(Routes(scene.battle.board), scene.square("A"), ())


def unmarked(rows):
    return [row.translate(str.maketrans("1234", "....")) for row in rows]


def marked(rows, stops):
    squares = list("".join(rows))
    for number, stop in enumerate(stops, 1):
        squares[stop] = str(number)
    width = len(rows[0])
    return ["".join(squares[at : at + width]) for at in range(0, len(squares), width)]


@pytest.mark.parametrize("turn", TURNS)
def test_it_goes_round_the_middles_of_the_rooms(tmp_path, turn):
    rows = TURNS[turn](ROOMS)
    assert own_round(tmp_path, unmarked(rows)) == ["".join(rows).index(stop) for stop in "123"]


@pytest.mark.parametrize("turn", list(TURNS)[1:])
def test_its_round_of_a_hall_turns_with_the_map(tmp_path, turn):
    stops, turned = own_round(tmp_path, HALL), TURNS[turn](HALL)
    assert len(stops) == 4
    assert marked(turned, own_round(tmp_path, turned)) == TURNS[turn](marked(HALL, stops))
