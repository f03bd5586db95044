"""What a sneak expects of a house that it has not cased."""

from pathlib import Path
from random import Random

import pytest

import tactics
from tactics.ai.prediction.floorplan import Floorplan
from tactics.world.board import Board

from ...world.layouts import TURNS, drawn


def traffic(rows):
    """As rows of characters, so that it can be turned as a map is."""
    counts = iter(Floorplan(Board(drawn(" ".join(rows))[0]), ()).traffic())
    return ["".join(chr(next(counts)) for _ in row) for row in rows]


@pytest.mark.parametrize(("width", "height"), [(30, 20), (110, 10)], ids=["whole", "sampled"])
def test_where_it_expects_people_to_walk_turns_with_the_map(width, height):
    luck = Random(width)
    rows = ["".join(luck.choices(".#", [3, 1], k=width)) for _ in range(height)]
    expected = traffic(rows)
    assert len(set("".join(expected))) > 100
    for turn in (TURNS["mirrored"], TURNS["transposed"]):
        assert traffic(turn(rows)) == turn(expected)


def test_more_stealth_does_not_tempt_it_down_a_busier_way():
    house = Path(__file__).with_name("busy-corridor.toml")
    usual, better = (
        tactics.run(house, rules="5e-2014", battles=16, jobs=1, settings={"unit.rogue.stealth": n})
        .results[0]
        .metrics["clean_success"]
        .mean
        for n in (7, 12)
    )
    assert better >= usual - 0.2 >= 0.4


def test_having_met_a_dull_guard_it_dares_to_listen_within_reach_of_the_next():
    """The one bend to wait in lies within a sense radius of both corridors, through the wall."""
    puzzle = Path(__file__).parents[3] / "maps" / "scenes" / "puzzles" / "two-gaps.toml"
    settings = {"rules.add": ["sense-radius"], "unit.guards.perception": -6}
    (result,) = tactics.run(puzzle, rules="5e-2014", battles=80, jobs=1, settings=settings).results
    assert result.metrics["success"].mean >= 0.85
