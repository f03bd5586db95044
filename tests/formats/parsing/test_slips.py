"""The slips of a first scenario and a first house rule, and the advice that each gets."""

import warnings

import pytest

import tactics

from ..samples import CELLAR, edited, refusal, write


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ('"dark"', "dark", "in `ambient = dark`. Words need quotes"),
        ('["A", "B"]', "[A, B]", "Words need quotes"),
        ("= 40", "= 40 rounds", "Words need quotes"),
        ('["A", "B"]', '["A" "B"]', "Put commas between"),
        ('["A", "B"]', '"A, B"', 'a list of letters as ["A", "B"]'),
        ('at = "R"', "at = 2, 1", "A square is written [x, y]"),
        ('at = "R"', 'at = "R"\nasleep = True', "true or false, in small letters"),
        ("max_rounds =", "max_rounds:", "Write = in place of the colon"),
        ("max_rounds", "max rounds", "Join the words of a key with _"),
        ("[map]", "// mine\n[map]", "A comment begins with #"),
        ("[[unit]]", "[unit]", "two brackets: [[unit]]"),
        ('[[unit]]\nid = "guard"', 'id = "guard"', "Is a heading missing above it?"),
        ("'''", '"', "three plain apostrophes"),
        ("#\n'''", "#", "A grid is never closed"),
        ('ambient = "dark"', r'file = "C:\Users\keep.uvtt"', "Write a path with /"),
        ('"Cellar"', "\u201cCellar\u201d", "Retype each left double quotation mark"),
        ('"dark"', '"night"', "Choose from: dark, dim, bright"),
        ('at = "A"', 'at = "A"\nHit_Points = 9', 'Did you mean "hp"?'),
        ('at = "A"', 'at = "A"\npassive_perception = 14', "the passive score less 10"),
        ('at = "A"', 'at = "A"\ndarkvision = 60', "senses = { darkvision = 60 }"),
        ('at = "A"', 'at = "A"\nmax_rounds = 9', "It goes at the top of the file"),
        ("[map]\n", "", "It goes under [map]"),
        ('ambient = "dark"', 'file = "cellar.png"', "A picture alone has no walls"),
    ],
)
def test_a_slip_in_a_scenario(tmp_path, old, new, advice):
    write(tmp_path, "", "cellar.png")
    assert advice in refusal(tactics.load, write(tmp_path, edited(CELLAR, (old, new))))


def test_a_slip_with_a_house_rule(tmp_path):
    write(tmp_path, 'extends = "5e-2014"\n[rules]\nearshot = 60', "mine.toml")
    assert "with no heading" in refusal(tactics.describe_rules, "mine.toml")
    assert "give this file to --rules" in refusal(tactics.load, "mine.toml")
    assert 'Did you mean the file "mine.toml"?' in refusal(tactics.describe_rules, "mine")


@pytest.mark.parametrize(("saved", "typed"), [("inn.toml", "inn"), ("inn.toml.txt", "inn.toml")])
def test_a_hidden_ending_is_pointed_out(tmp_path, saved, typed):
    write(tmp_path, name=saved)
    assert f'Did you mean the file "{saved}"?' in refusal(tactics.load, typed)


def test_a_file_does_not_hide_the_bundled_name_that_it_begins_with(tmp_path):
    write(tmp_path, name="manor.toml")
    assert tactics.look("manor").scenario != "Cellar"


def test_a_map_given_as_the_new_file():
    assert "Give it to --map" in refusal(tactics.new, "keep.dd2vtt")


def test_a_setting_without_its_section():
    assert "rules.earshot=60" in refusal(tactics.look, "manor", settings={"earshot": 60})


def test_a_guards_script_on_the_objectives_team_is_warned_of(tmp_path):
    joined = edited(CELLAR, ('team = "guards"', 'team = "intruders"'))
    with pytest.warns(tactics.InputWarning, match='unit "guard": .* will never leave'):
        tactics.load(write(tmp_path, joined))
    with warnings.catch_warnings(action="error"):
        tactics.load(write(tmp_path, edited(joined, ('"steal"', '"steal"\nescape = ["rogue"]'))))


def test_on_the_starter_hiding_can_succeed_or_fail():
    """Or a newcomer's first house rule would seem to do nothing."""
    (result,) = tactics.run(
        tactics.new(), battles=20, jobs=1, settings={"rules.earshot": 60}
    ).results
    assert 0 < result.metrics["undetected"].mean < 1
