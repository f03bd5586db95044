"""Files that users stored must read for ever. Never edit version-1: add a folder for a new one."""

import shutil
from pathlib import Path

import pytest

import tactics
from tactics.formats.building.encounter import build_encounter
from tactics.formats.parsing import versions
from tactics.formats.parsing.errors import Where
from tactics.formats.specs.creature import read_creature
from tactics.formats.specs.rules import read_rules
from tactics.formats.specs.scenario import read_scenario
from tactics.formats.specs.script import read_script
from tactics.formats.specs.spell import read_spell
from tactics.world.layout import Door, Lamp, Wall, Zone

from ..samples import edited, refusal

FIRST = Path(__file__).parents[1] / "version-1"
READERS = {
    "scenario.toml": read_scenario,
    "scene.toml": read_scenario,
    "house-rule.toml": lambda path: read_rules(path, Where("--rules")),
    "agent.toml": read_script,
    "creature.toml": read_creature,
    "spell.toml": read_spell,
}


@pytest.fixture(params=READERS)
def reread(request, tmp_path):
    """Reads a sample with another line in place of its first."""
    path = shutil.copytree(FIRST, tmp_path / "samples") / request.param
    text = path.read_text(encoding="utf-8")

    def read(line):
        path.write_text(edited(text, ("format = 1", line)), encoding="utf-8")
        return READERS[request.param](path)

    return read


def test_a_file_without_a_format_is_version_1(reread):
    assert reread("") == reread("format = 1")


def test_a_later_format_is_refused_before_its_new_keys_are(reread):
    message = refusal(reread, "novelty = true\nFormat = 2")
    assert ".toml: format: 2 is newer than this version of tactics, which reads 1" in message


def test_one_format_can_rise_without_the_others(reread, request, monkeypatch):
    monkeypatch.setattr(versions, "AGENT", 2)
    if request.node.callspec.params["reread"] == "agent.toml":
        assert reread("format = 2") == reread("format = 1")
    else:
        assert "which reads 1" in refusal(reread, "format = 2")


@pytest.mark.parametrize("value", ["0", "1.5", "'one'", "true"])
def test_a_format_that_is_no_version_is_refused(reread, value):
    assert "format: must be a whole number" in refusal(reread, f"format = {value}")


def test_a_version_1_scenario():
    scenario = tactics.load(FIRST / "scenario.toml")
    encounter = build_encounter(scenario)
    layout, width = encounter.board.layout, 22
    assert layout.doors == (Door(2 * width + 5, locked_dc=15, force_dc=18),)
    assert layout.walls == (Wall(128, 128, 128, 192, blocks_sight=False),)
    assert layout.lamps == (Lamp(width + 7, 20, 40), Lamp(3 * width + 1, 5, 10, lit=False))
    assert layout.zones == (Zone("boards", (3 * width + 7, 3 * width + 8), 5),)
    assert (layout.stairs, layout.bells) == (((2 * width + 7, width + 19),), (width + 20,))
    thief, porter, guard = encounter.cast
    assert (thief.creature.stealth, porter.follow, guard.creature.perception) == (9, 0, 4)
    assert (guard.name, guard.keys, tuple(guard.route)) == ("The watchman", (0,), (31, 75))
    assert tactics.run(scenario, battles=2, jobs=1).results[0].battles == 2


def test_a_version_1_scene():
    assert tactics.check(FIRST / "scene.toml").passed


def test_a_version_1_house_rule():
    rules = READERS["house-rule.toml"](FIRST / "house-rule.toml")
    assert (rules.name, rules.base) == ("jumpy-guards", "adventure-song")
    assert dict(rules.options) == {"sense_radius": 25, "targeting": "miss-chance"}


def test_a_version_1_agent_script():
    script = read_script(FIRST / "agent.toml")
    (rule,), (weight,) = script.priority, script.weights
    assert (rule.do, rule.when, rule.unless) == ("attack", ("enemy-in-sight",), ("hurt",))
    assert (weight.name, weight.value, weight.range) == ("search_every", 3, (1, 6))


def test_a_version_1_creature():
    creature = read_creature(FIRST / "creature.toml")
    assert (creature.hp, creature.ac, creature.speed, creature.distracted) == (18, 14, 25, 10)
    assert (creature.sneak_attack, creature.light) == ((2, 6, 0), (5, 10))
    knife, flask = creature.attacks
    assert (knife.damage, flask.damage, flask.range) == ((1, 4, 3), (0, 0, 4), (20, 60))


def test_a_version_1_spell():
    spell = read_spell(FIRST / "spell.toml")
    assert (spell.name, spell.level, spell.time) == ("Drowsy Mist", 2, "bonus-action")
    assert (spell.target, spell.range, spell.radius, spell.duration) == ("point", 60, 10, 100)
    assert (spell.concentration, spell.verbal, spell.tags) == (True, False, ("sneak",))
    assert (spell.area, spell.noise, spell.hit_points) == ("fog", 15, (4, 6, 2))
    assert (spell.gives.conditions, spell.gives.light) == (("unconscious",), (0, 5))
    assert (spell.per_slot.radius, spell.per_slot.dice, spell.spares_allies) == (5, 1, True)
    later = spell.revised
    assert (later.radius, later.cube, later.save, later.range) == (0, 15, "constitution", 60)
    assert (later.onset.conditions, later.ends_on) == (("incapacitated",), ("damage", "shaking"))
