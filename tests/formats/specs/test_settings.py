import pytest

import tactics
from tactics.formats.specs.rules import RulesSpec, all_rules
from tactics.formats.specs.settings import parse_value, variants

from ..samples import CELLAR, refusal, write

SECOND_GUARD = """
[[unit]]
id = "guard2"
team = "guards"
creature = "guard"
agent = "sentry"
at = "B"
"""


@pytest.fixture
def scenario(tmp_path):
    return tactics.load(write(tmp_path, CELLAR + SECOND_GUARD))


def changed(scenario, settings, agents=None):
    return variants(scenario, [scenario.rules], agents or {}, settings)[0]


def test_a_field_is_set_for_a_unit_or_its_whole_team(scenario):
    units = changed(scenario, {"unit.guards.perception": 8, "unit.Guard2.perception": "+5"}).units
    assert [unit.creature.perception for unit in units] == [3, 8, 5]


def test_one_sense_can_be_set_without_losing_the_others(scenario):
    senses = changed(scenario, {"unit.guard.senses.blindsight": "10 ft"}).units[1].creature.senses
    assert (senses.darkvision, senses.blindsight) == (60, 10)


def test_a_unit_can_be_moved_or_recast(scenario):
    unit = changed(scenario, {"unit.guard2.at": [8, 2], "unit.guard2.creature": "mastiff"}).units[2]
    assert (unit.at, unit.creature.speed) == ((8, 2), 40)


def test_map_objective_and_rounds_can_be_set(scenario):
    new = changed(scenario, {"map.ambient": "Dim", "objective.escape": "any", "max_rounds": 7})
    assert (new.map.ambient, new.objective.escape, new.max_rounds) == ("dim", "any", 7)


def test_weights_apply_to_the_script_that_agent_gave(scenario):
    units = changed(scenario, {"agent.guard2.search_every": 5}, {"guards": "patrol"}).units
    assert [unit.agent.name for unit in units] == ["ghost", "patrol", "patrol"]
    every = [{w.name: w.value for w in unit.agent.weights}["search_every"] for unit in units[1:]]
    assert every[1] == 5 != every[0]


def test_an_option_goes_to_the_rulesets_that_have_it(scenario):
    compared = variants(scenario, all_rules(), {}, {"rules.hide_dc": 12})
    assert [variant.rules for variant in compared if variant.rules.options] == [
        RulesSpec("action-tags", (("hide_dc", 12),)),
        RulesSpec("adventure-song", (("hide_dc", 12),)),
        RulesSpec("5e-2024", (("hide_dc", 12),)),
    ]


def test_options_take_the_spellings_that_files_do(scenario):
    settings = {"rules.earshot": "60 ft", "rules.Group-Check": "True", "rules.ties": "Observer"}
    declared = changed(scenario, settings).rules.declared()
    values = [declared[name].value for name in ("earshot", "group_check", "ties")]
    assert values == [60, True, "observer"]


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("rule.earshot", 1, 'unknown setting "rule". Did you mean "rules"?'),
        ("rules.spot_dc", 10, 'unknown 5e-2014 option "spot_dc"'),
        ("rules.earshot", -5, "must be a whole number from 0 to 1000, not -5"),
        ("rules.earshot", "far", 'must be a whole number, not "far"'),
        ("rules.ties", "hidder", 'unknown value "hidder". Did you mean "hider"?'),
        ("unit.rouge.hp", 1, 'unknown unit or team "rouge". Did you mean "rogue"?'),
        ("unit.rogue.stelth", 1, 'unknown key "stelth". Did you mean "stealth"?'),
        ("unit.rogue", 1, "write unit.ID-OR-TEAM.FIELD"),
        ("agent.guards", 1, "write agent.UNIT-OR-TEAM.WEIGHT"),
        ("agent.guards.serch_every", 1, 'unknown weight "serch_every"'),
    ],
)
def test_a_bad_setting_is_refused(scenario, key, value, message):
    assert refusal(changed, scenario, {key: value}).startswith(f"--set {key}: {message}")


def test_a_setting_faces_the_same_checks_as_the_file(scenario):
    assert "is in a wall" in refusal(tactics.run, scenario, settings={"unit.rogue.at": [0, 0]})


@pytest.mark.parametrize(
    ("written", "value"),
    [("9", 9), ("true", True), ("dim", "dim"), ("2d6", "2d6"), ("[1, 2]", [1, 2]), ("", "")],
)
def test_typed_values_are_toml_or_bare_words(written, value):
    assert parse_value(written) == value
