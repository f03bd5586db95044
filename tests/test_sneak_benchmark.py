"""The logic of benchmarks/sneak."""

import sys
from importlib import import_module
from pathlib import Path

import pytest

from tactics.engine.model.tally import SUCCESS
from tactics.formats.building.encounter import build_encounter
from tactics.study.arguments import one_variant

ROOT = Path(__file__).parents[1]
CROSSING = """
format = 1
max_rounds = 40
[map]
ambient = "bright"
grid = '''
###########################
#####>R.###################
#######.###################
#A.......................B#
##########.################
##########.$###############
###########################
'''
[house]
signs_noticed = false
[objective]
team = "intruders"
kind = "steal"
[[unit]]
id = "rogue"
team = "intruders"
creature = "rogue"
agent = "ghost"
at = "R"
[[unit]]
id = "guard"
team = "guards"
creature = "guard"
agent = "patrol"
at = "A"
route = ["B", "A"]
"""


@pytest.fixture
def module(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, str(ROOT)])
    return lambda name: import_module(f"benchmarks.{name}")


@pytest.fixture
def encounter(module, tmp_path):
    trial = module("sneak.trial").Trial(tmp_path, 1, 1, 1, 1)
    return lambda text, rules: build_encounter(one_variant(trial.load(text), rules, None, None))


def test_the_mark_is_told_the_walk_of_a_guard_who_is_left_alone(module, encounter):
    crossing = encounter(CROSSING, "5e-2014")
    walks = module("sneak.foresight").undisturbed(crossing, 1, 0)
    ends = [crossing.board.x(walk[-1]) for (walk,) in walks if len(walk) > 1]
    # Six squares a turn, between columns 1 and 25.
    assert ends[:9] == [7, 13, 19, 25, 19, 13, 7, 1, 7]


@pytest.mark.parametrize("rules", ["5e-2014", "action-tags", "miss-chance"])
def test_the_mark_mostly_wins_unfound(module, encounter, rules):
    house = encounter(module("heists").patrolled(1), rules)
    played = [module("sneak.foresight").play(house, 1, number) for number in range(3)]
    assert sum(each.outcome == SUCCESS and not each.first_detection for each in played) >= 2


def test_turning_a_map_moves_its_places_with_its_squares(module):
    turning, text = module("sneak.turning"), "grid = '''\nR..\n.#>\n'''\nat = [2, 1]"
    assert turning.mirrored(text) == "grid = '''\n..R\n>#.\n'''\nat = [0, 1]"
    assert turning.transposed(text) == "grid = '''\nR.\n.#\n.>\n'''\nat = [1, 2]"


@pytest.mark.parametrize(("mean", "verdict"), [(13, "holds"), (11, "NOT SHOWN"), (7, "FAILS")])
def test_a_verdict_needs_the_whole_interval(module, mean, verdict):
    assert module("sneak.trial").Figure(mean, 2).at_least(10) == verdict
