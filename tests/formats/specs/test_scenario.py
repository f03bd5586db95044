import pickle
import re
import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tactics
from tactics.engine.model.cast import ASSASSINATE, STEAL
from tactics.formats.building.encounter import _build, build_encounter
from tactics.formats.parsing.bundled import bundled
from tactics.formats.specs.scene_files import is_scene

from ..samples import CELLAR, edited, encounter, refusal, write


def test_a_scenario_becomes_an_encounter(tmp_path):
    built = encounter(tmp_path, CELLAR)
    rogue, guard = built.cast
    assert (rogue.name, rogue.team, rogue.start) == ("Rogue", "intruders", 13)
    assert (guard.start, guard.route) == (20, [20, 42])
    assert (guard.creature.darkvision, guard.creature.ac) == (60, 16)
    assert (built.objective.kind, built.objective.loot, built.objective.exits) == (
        STEAL,
        (38,),
        [12],
    )
    assert (built.rules.name, built.max_rounds) == ("5e-2014", 40)


def test_the_objective_takes_coordinates_and_options(tmp_path):
    more = (
        'loot = [2, 3]\nexits = [[1, 2], "B"]\nescape = "any"\nfail_on = "detected"\nloot_dc = 12'
    )
    goal = encounter(tmp_path, edited(CELLAR, ('"steal"', f'"steal"\n{more}'))).objective
    assert (goal.loot, goal.exits, goal.loot_dc) == ((35,), [23, 42], 12)
    assert goal.one_escape_wins and goal.fails_if_detected


def test_an_assassin_is_told_where_the_target_starts(tmp_path):
    text = edited(CELLAR, ('"steal"', '"assassinate"\ntarget = "Guard"'))
    goal = encounter(tmp_path, text).objective
    assert (goal.kind, goal.target, goal.target_start) == (ASSASSINATE, 1, 20)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ('id = "guard2"', "Guard 2"),
        ('id = "old_watchman-12"', "Old watchman 12"),
        ('id = "guard2"\nname = "de Vries"', "de Vries"),
    ],
)
def test_a_name_is_made_from_the_id_unless_given(tmp_path, written, name):
    assert encounter(tmp_path, edited(CELLAR, ('id = "guard"', written))).cast[1].name == name


def test_a_scenario_carries_its_files_with_it(tmp_path):
    creature = write(tmp_path, "hp = 77", "cast/ogre.toml")
    text = edited(CELLAR, ('creature = "guard"', "creature = 'cast\\ogre.toml'"))
    sent = pickle.dumps(tactics.load(write(tmp_path, text)))
    creature.unlink()
    _build.cache_clear()
    assert build_encounter(pickle.loads(sent)).cast[1].creature.hp == 77


UNTIDY = {
    "bom": "\ufeff" + CELLAR,
    "crlf": CELLAR.replace("\n", "\r\n"),
    "indented": textwrap.indent(CELLAR, "    "),
    "tabbed": textwrap.indent(CELLAR, "\t"),
    "trailing spaces": CELLAR.replace("\n", "  \n"),
    "blank rows": CELLAR.replace("\n", "\n\n"),
    "units of length": edited(CELLAR, ("= 60", '= "60 ft."')),
    "quoted number": edited(CELLAR, ("= 40", '= "40"')),
    "spaced dice": edited(CELLAR, ("2d6+3", "2D6 + 3")),
    "letter case": edited(
        CELLAR,
        ("5e-2014", "5E 2014"),
        ('"dark"', '"Dark"'),
        ('"steal"', '"STEAL"'),
        ('creature = "rogue"', 'Creature = "Rogue"'),
        ('"ghost"', '"Ghost "'),
        ("max_rounds", "Max-Rounds"),
        ("[[unit]]", "[[Unit]]"),
    ),
}


@pytest.mark.parametrize("kind", UNTIDY)
def test_an_untidy_file_reads_like_a_clean_one(tmp_path, kind):
    clean = tactics.load(write(tmp_path))
    assert tactics.load(write(tmp_path, UNTIDY[kind])) == clean


def test_a_letter_is_found_in_the_other_case(tmp_path):
    assert encounter(tmp_path, edited(CELLAR, ('at = "R"', 'at = "r"'))).cast[0].start == 13


def test_the_letter_case_of_ids_and_teams_changes_no_battle(tmp_path):
    shouted = edited(
        CELLAR, ('id = "rogue"\nteam = "intruders"', 'id = "ROGUE"\nteam = "Intruders"')
    )
    clean, other = (
        tactics.run(write(tmp_path, text), battles=30, jobs=1).results[0]
        for text in (CELLAR, shouted)
    )
    assert (other.turns, other.metrics) == (clean.turns, clean.metrics)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2\nnovelty = 1", "format: 2 is newer than this version"),
        ("max_rounds", "max_round", 'unknown key "max_round". Did you mean "max_rounds"?'),
        ("= 40", "= 0", "max_rounds: must be a whole number from 1 to 10,000, not 0"),
        ("= 40", "= true", "max_rounds: must be a whole number from 1 to 10,000, not true"),
        ("= 40", "= 40\nMax_Rounds = 9", '"max_rounds" is given twice'),
        ("= 40", "= ", "is not valid TOML: Invalid value (at line 4"),
        ("= 40", "= " + "[" * 5000, "nests its brackets too deeply"),
        ('"5e-2014"', '"5e-214"', 'rules: unknown ruleset "5e-214". Did you mean "5e-2014"?'),
        ('"5e-2014"', '"mine.py:Rules"', 'rules: "mine.py:Rules" is Python'),
        ('"dark"', '"darc"', 'map, ambient: unknown light level "darc". Did you mean "dark"?'),
        ('at = "R"', "at = [0, 0]", 'unit "rogue", at: [0, 0] is in a wall'),
        ('at = "R"', "at = [3, 3]", 'unit "rogue", at: [3, 3] is on a low obstacle'),
        ('at = "R"', "at = [11, 1]", 'unit "rogue", at: [11, 1] is off the map'),
        ('at = "R"', 'at = "Q"', 'unit "rogue", at: "Q" is not a letter on the grid'),
        ('at = "R"', 'at = "A"', 'unit "guard", at: Rogue already stands on [9, 1]'),
        ('at = "R"', "", 'unit "rogue": "at" is missing'),
        ("#>R.", "#>RR", 'unit "rogue", at: "R" is on the grid more than once'),
        ('id = "guard"', 'id = "Rogue"', 'unit "Rogue": another unit has this id'),
        ('id = "guard"', "", 'unit 2: "id" is missing'),
        ("sneak_attack", "sneak_atack", 'unit "rogue": unknown key "sneak_atack". Did you mean'),
        ("2d6+3", "2d6+1d4", 'unit "rogue", sneak_attack: must be dice such as'),
        ("2d6+3", "999999d6", 'unit "rogue", sneak_attack: "999999d6" must be 1 to 100 dice'),
        ("= 60", f"= {2**63}", 'unit "guard", senses, darkvision: must be a whole number of feet'),
        ('"patrol"', '"patrl"', 'unit "guard", agent: unknown agent "patrl". Did you mean'),
        ('"patrol"', '"mine.toml"', 'unit "guard", agent: there is no agent file'),
        ('["A", "B"]', '["A", [4, 2]]', 'unit "guard", route 2: [4, 2] is in a wall'),
        ("#...#+#...#", "#...#+#####", 'unit "guard", route 2: [9, 3] cannot be reached'),
        ("#$#", "#.#", "objective, loot: this objective needs some"),
        ("#>R.", "#.R.", "objective, exits: this objective needs some"),
        ('"intruders"\nkind', '"intruder"\nkind', 'objective, team: unknown team "intruder". Did'),
        ('"steal"', '"assassinate"', "objective, target: is missing"),
        ('"steal"', '"assassinate"\ntarget = "rogue"', 'objective, target: "rogue" is on the'),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_scenario_is_refused_with_file_place_and_cause(tmp_path, old, new, message):
    path = write(tmp_path, edited(CELLAR, (old, new)))
    assert refusal(tactics.load, path).startswith(f"{path}: {message}")


@pytest.mark.parametrize(
    ("old", "new", "messages"),
    [
        ("#+#", "###", ["loot: [5, 3] cannot be reached by intruders"]),
        ("#>R", ">#R", ["exits: [0, 1] cannot be reached", "exits: Rogue at [2, 1] can reach no"]),
    ],
)
def test_a_goal_out_of_reach_is_warned_of_and_still_played(tmp_path, old, new, messages):
    path = write(tmp_path, edited(CELLAR, (old, new)))
    for _ in range(2):  # the second time, the encounter is cached
        with pytest.warns(tactics.InputWarning) as caught:
            study = tactics.compare(path, battles=2, jobs=1)
        for warning, message in zip(caught, messages, strict=True):
            assert str(warning.message).startswith(f"{path}: objective, {message}")
    assert [result.metrics["success"].mean for result in study.results] == [0] * 8


@pytest.mark.filterwarnings("error::tactics.InputWarning")
def test_everyone_who_must_leave_needs_a_way_out(tmp_path):
    walled_in = edited(CELLAR, ("B#\n#", "B#\n###########\nC"))
    walled_in += '[[unit]]\nid = "c"\nteam = "intruders"\ncreature = "rogue"\nat = "C"'
    with pytest.warns(tactics.InputWarning, match=r"C at \[0, 5\] can reach no exit"):
        tactics.load(write(tmp_path, walled_in))
    tactics.load(write(tmp_path, edited(walled_in, ('"steal"', '"steal"\nescape = "any"'))))


def test_files_that_cannot_be_used_are_refused(tmp_path):
    path = write(tmp_path, CELLAR + "#" * 4_000_000)
    assert "longer than the limit of 4,000,000" in refusal(tactics.load, path)
    path.write_bytes(CELLAR.encode("utf-16"))
    assert "is not UTF-8 text" in refusal(tactics.load, path)
    assert "there is no scenario file" in refusal(tactics.load, tmp_path / "absent.toml")
    assert 'Did you mean "manor"?' in refusal(tactics.load, "maner")


def test_only_a_battle_needs_an_objective_and_agents(tmp_path):
    aimless = edited(CELLAR, ('[objective]\nteam = "intruders"\nkind = "steal"', ""))
    assert "needs an [objective]" in refusal(tactics.run, tactics.load(write(tmp_path, aimless)))
    idle = tactics.load(write(tmp_path, edited(CELLAR, ('agent = "patrol"', ""))))
    assert 'unit "guard": has no agent' in refusal(tactics.run, idle)


@pytest.mark.parametrize("name", bundled("scenario"))
def test_bundled_scenarios_play(name):
    assert tactics.run(name, battles=1).results[0].turns > 0


VALUES = [
    '""',
    '"-"',
    '"x"',
    "-1",
    "1.5",
    "inf",
    "true",
    "[]",
    "[[]]",
    "[1]",
    "{}",
    "[{}]",
    "12:30:00",
]


@given(st.sampled_from([line for line in CELLAR.splitlines() if " = " in line]), st.data())
@settings(max_examples=200, deadline=None, derandomize=True, database=None)
def test_any_wrong_value_plays_or_is_refused(tmp_path_factory, line, data):
    wrong = f"{line.split(' = ')[0]} = {data.draw(st.sampled_from(VALUES))}"
    path = write(tmp_path_factory.getbasetemp(), edited(CELLAR, (line, wrong)))
    try:
        tactics.run(path, battles=1)
    except tactics.InputError as error:
        assert str(error).startswith(str(path))


def test_the_manuals_examples_play_together(tmp_path):
    pages = [Path(__file__).parents[3] / "docs" / name for name in ("scenarios.md", "agents.md")]
    manual = "".join(page.read_text(encoding="utf-8") for page in pages)
    scenario, tables, climbs, archer, script = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    agents = {"guards": str(write(tmp_path, script, "watchful.toml"))}
    additions = tables + climbs + archer
    study = tactics.run(write(tmp_path, scenario + additions), battles=1, agents=agents)
    assert study.results[0].turns > 0


def test_a_plain_scenario_is_no_scene_however_its_keys_are_spelt(tmp_path):
    assert not is_scene(write(tmp_path, edited(CELLAR, ("max_rounds", "Max-Rounds"))))
    assert is_scene(write(tmp_path, f"{CELLAR}[Expect]\nrefused = 0"))
