"""Every result can be had as a table."""

import inspect
import json
from pathlib import Path
from typing import get_args

import pytest

import tactics
from tactics.study.conformance.checks import Check, Conformance, Failure

from ..formats.samples import CELLAR, write

# A scenario is an input, `new` gives the path that it wrote, and `edit` only serves.
NO_RESULT = {"load": tactics.Scenario, "new": Path, "edit": None}
FUNCTIONS = [name for name in tactics.__all__ if inspect.isfunction(getattr(tactics, name))]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_whatever_a_public_function_returns_has_a_frame(name):
    returned = inspect.signature(getattr(tactics, name), eval_str=True).return_annotation
    if name in NO_RESULT:
        assert returned is NO_RESULT[name]
    else:
        assert all(hasattr(kind, "to_frame") for kind in get_args(returned) or [returned])


def test_a_replay_has_a_row_an_event_in_the_round_that_it_names(tmp_path):
    replay = tactics.play(write(tmp_path))
    frame = replay.to_frame()
    assert list(frame.text) == [event.text for event in replay.events]
    rounds = frame[frame.kind == "round"]
    assert list(rounds.text) == [f"Round {number}" for number in rounds["round"]]
    assert (frame["round"].iloc[0], frame["round"].iloc[-1]) == (0, replay.rounds)
    steps = frame.dropna(subset="x")[["x", "y"]].to_numpy().tolist()
    assert steps and steps == [event.at for event in replay.events if event.at]


def test_a_look_has_a_row_a_square_as_drawn(tmp_path):
    look = tactics.look(write(tmp_path), senses="guard")
    frame, grid = look.to_frame().set_index(["x", "y"]), CELLAR.split("'''")[1].split()
    walls = {(x, y) for y, row in enumerate(grid) for x, sign in enumerate(row) if sign == "#"}
    assert len(frame) == 11 * 5 and set(frame.index[frame.terrain == "wall"]) == walls
    assert frame.light[7, 1] == "bright"  # the lamp
    assert frame.senses[9, 2] == "clear"  # next to the guard
    hiding = tactics.look(write(tmp_path), hiding="rogue").to_frame().set_index(["x", "y"]).hiding
    assert hiding[9, 2] == 0 and hiding[list(walls)].isna().all()


def test_the_odds_table_has_a_row_a_ruleset():
    table = tactics.odds_table(5, 2, rules=["action-tags"])
    (row,), (printed,) = table.to_frame().to_dict("records"), table.to_dict()["results"]
    assert [row[f"stay_hidden_{n}"] for n in range(1, 6)] == printed["stay_hidden"]
    assert all(row[key] == printed[key] for key in ("rules", "hide", "hit_while_hidden"))


def test_checks_have_a_row_an_expectation(tmp_path):
    expect = "[batch]\nbattles = 2\n[expect.metrics]\nrounds = [1, 40]\ntimeout.low = 1\n"
    frame = tactics.check(write(tmp_path, CELLAR + expect)).to_frame()
    assert frame[["key", "expected_low", "expected_high", "passed"]].to_numpy().tolist() == [
        ["metrics.rounds", 1, 40, True],
        ["metrics.timeout.low", 1, 1, False],
    ]


def test_conformance_has_a_row_a_check():
    failures = [Failure("differs", "battle 3"), Failure("raises", "battle 5")]
    checks = [Check("twins", "", 12, 2, failures), Check("forks", "", 12, 0, [])]
    frame = Conformance(False, "mine", checks).to_frame().fillna("")
    assert frame[["check", "failed", "passed", "reproduce"]].to_numpy().tolist() == [
        ["twins", 2, False, "battle 3"],
        ["forks", 0, True, ""],
    ]


def test_lists_and_rules_have_frames_and_are_still_plain_json():
    listed, described = tactics.catalogue("rulesets"), tactics.describe_rules("listen-spot")
    assert ["rulesets", "pf2e"] in listed.to_frame()[["section", "name"]].to_numpy().tolist()
    options = described.to_frame()
    assert list(options.name) == [option["name"] for option in described["options"]]
    assert set(options.rules) == {"listen-spot"}
    assert json.loads(json.dumps([listed, described])) == [listed, described]
