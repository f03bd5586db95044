"""1.000 is one to some readers and a thousand to others."""

import json

import pytest

import tactics
from tactics.formats.specs.settings import parse_value
from tactics.study.arguments import one_variant

from ..samples import CELLAR, edited, refusal, write


def with_guard(tmp_path, line):
    return write(tmp_path, f"{CELLAR}{line}\n")


def with_setting(key, written):
    return one_variant("open-field", None, None, {key: parse_value(written)})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('hp = "1.000"', 'hp: "1.000" could mean 1000 or 1. Write 1000, or 1 if you mean that.'),
        ("hp = 1.000", "hp: 1.000 could mean 1000 or 1. Write 1000, or 1 if you mean that."),
        ("hp = +12.000", "hp: +12.000 could mean 12000 or 12."),
        ('hp = "1,000"', 'hp: "1,000" could mean 1000 or 1.'),
        ("hp = 1.250", "hp: 1.250 could mean 1250 or 1.25. Write 1250."),
        ("hp = 1.234", "hp: 1.234 could mean 1234 or 1.234. Write 1234."),
        ("hp = 1,000", "in `hp = 1,000`. Write thousands with no separator"),
        ("stealth = -1.000", "stealth: -1.000 could mean -1000 or -1."),
        ('speed = "1.000 ft"', 'speed: "1.000 ft" could mean 1000 or 1.'),
        ('attacks = [{ to_hit = 1, damage = 1, range = "1/2.000" }]', '"2.000" could mean 2000'),
    ],
)
def test_a_file_is_refused(tmp_path, line, message):
    assert message in refusal(tactics.load, with_guard(tmp_path, line))


@pytest.mark.parametrize(
    "key", ["unit.rogue.hp", "max_rounds", "rules.earshot", "agent.rogue.caution"]
)
@pytest.mark.parametrize("written", ["1.000", '"1.000"', "1,000"])
def test_a_setting_is_refused(key, written):
    assert "could mean 1000 or 1. Write 1000" in refusal(with_setting, key, written)


@pytest.mark.parametrize("values", ["1.000,2.000", "1.000..3.000:1.000", "1..2.000:1"])
def test_a_sweep_is_refused(values):
    said = refusal(tactics.sweep, "open-field", vary={"unit.rogue.hp": values}, battles=1, jobs=1)
    assert said.startswith("--vary unit.rogue.hp") and "000 could mean" in said


@pytest.mark.parametrize(
    ("written", "hp"),
    [
        *((each, 1000) for each in ("1000", '"1000"', "1_000", "1e3", "1000.0", '"1000.000"')),
        *((each, 12) for each in ("12.0", "12.00", "12.0000", '" +12 "', '"12.0"')),
        ("200.000", 200),  # nothing has 200,000 hit points
    ],
)
def test_what_has_one_meaning_is_read(tmp_path, written, hp):
    assert tactics.load(with_guard(tmp_path, f"hp = {written}")).units[1].creature.hp == hp
    assert with_setting("unit.rogue.hp", written).units[0].creature.hp == hp


def test_fractions_are_still_read(tmp_path):
    wall = "[[map.wall]]\npoints = [[1.000, 2.125], [1.000, 2.500]]\n[objective]"
    tactics.load(write(tmp_path, edited(CELLAR, ("[objective]", wall))))
    assert tactics.load(with_guard(tmp_path, "distracted = 1.000")).units[1].creature.distracted
    vary = {"agent.rogue.bell_range": "1.125,2.5", "agent.rogue.search_risk": "0.250,1.000"}
    swept = tactics.sweep("open-field", vary=vary, battles=1, jobs=1, settings={"max_rounds": 1})
    assert list(json.loads(json.dumps(swept.to_dict()))["vary"].values()) == [
        [1.125, 2.5],
        [0.25, 1],
    ]
