from functools import cache, partial
from pathlib import Path

import pytest

import tactics
from tactics.engine.battle import Battle
from tactics.engine.model.tape import Tape
from tactics.formats.building.encounter import build_encounter
from tactics.formats.parsing.bundled import bundled
from tactics.rules import RULESETS
from tactics.study.arguments import one_variant

HEIST = Path(__file__).parents[1] / "benchmarks" / "heist-33x25.toml"


@pytest.mark.filterwarnings("error::tactics.InputWarning")
@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("scenario", [*bundled("scenario"), pytest.param(HEIST, id=HEIST.stem)])
def test_under_a_tenth_of_battles_run_out_of_time(scenario, rules):
    (result,) = tactics.run(scenario, rules=rules, battles=50, jobs=1).results
    assert result.metrics["timeout"].mean < 0.1


PLAIN_WEAPONS = [
    {"name": "rapier", "to_hit": 7, "damage": "1d8+4"},
    {"name": "shortbow", "to_hit": 7, "damage": "1d6+4", "range": [80, 320]},
    {"name": "dart", "to_hit": 7, "damage": "1d4+4", "range": [20, 60]},
]
# The sources' clauses that act only on what a map or a creature has, and how to take that away.
CLAUSES = {
    "a sneak-tagged spell": ("action-tags", {"unit.wizard.tags": {}}),
    "a zone's DC": ("action-tags", {"map.zone": []}),
    "inattention": ("action-tags", {"unit.ogre.distracted": 0}),
    "a subtle attack": ("adventure-song", {"unit.rogue.attacks": PLAIN_WEAPONS}),
    "a wider sense radius": ("adventure-song", {"unit.camp.sense_radius": 0}),
    "a penalty to speed": (
        "adventure-song",
        {"unit.paladin.speed": 25, "unit.paladin.speed_penalty": 0},
    ),
    "hiding behind a creature": ("5e-2014", {"unit.rogue.traits": ["cunning-action"]}),
    "an invisible hider": ("miss-chance", {"rules.invisible_miss": 0}),
    "a hider's advantage": ("listen-spot", {"unit.ranger.traits": ["sleepless"]}),
    "a hider's disadvantage": ("listen-spot", {"unit.paladin.traits": []}),
    "a senser's advantage": (
        "listen-spot",
        {"unit.gatekeeper.traits": ["heavy-armour", "spare-torch"]},
    ),
    "a senser's disadvantage": ("listen-spot", {"unit.ogre.traits": []}),
    "keen sight": ("listen-spot", {"unit.lookout.traits": ["keen-hearing"]}),
    "keen hearing": ("listen-spot", {"unit.dog2.traits": ["animal", "keen-smell"]}),
    "keen smell": ("listen-spot", {"unit.dog2.traits": ["animal", "keen-hearing"]}),
    "a bonus die": ("listen-spot", {"unit.cleric.spells": ["light", "sacred-flame", "silence"]}),
}


ELSEWHERE = {"an area's miss chance": ("miss-chance", {"rules.miss_area": 100}, "arena")}


def played(encounter, number):
    tape = Tape()
    Battle(encounter, 1, number).run().exchange(tape)
    return tape.values


@cache
def as_written(name, rules):
    """Its battles by number, played once for all the clauses."""
    return cache(partial(played, build_encounter(one_variant(name, rules, None, {}))))


@pytest.mark.parametrize("clause", [*CLAUSES, *ELSEWHERE])
def test_a_bundled_map_brings_each_clause_into_play(clause):
    rules, settings, name = ELSEWHERE.get(clause) or (*CLAUSES[clause], "war-camp")
    without = build_encounter(one_variant(name, rules, None, settings))
    assert any(as_written(name, rules)(n) != played(without, n) for n in range(200))
