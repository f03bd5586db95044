"""Objectives that cannot be met, each beside the nearest one that can."""

import warnings

import pytest

import tactics
from tactics.formats.parsing.bundled import bundled
from tactics.formats.specs.scene_files import scenes_under
from tactics.formats.specs.settings import parse_value
from tactics.rules import RULESETS
from tactics.study.arguments import one_variant

from ..samples import write

YARD = """
max_rounds = 30
[map]
grid = '''
############
#>R..b.G.#C#
#...#+#..###
#...#$#..=W#
############
'''
bell = { at = "b" }
[objective]
team = "in"
kind = "steal"
[[unit]]
id = "rogue"
team = "in"
creature = "commoner"
agent = "rusher"
at = "R"
hp = 500
attacks = [{ to_hit = 20, damage = 5 }]
[[unit]]
id = "guard"
team = "guards"
creature = "commoner"
agent = "sentry"
at = "G"
hp = 10
attacks = []
"""
KILL = "objective.kind=assassinate; objective.target=guard"
FIGHT = "objective.kind=fight"
LATE = f"{KILL}; unit.guard.arrives_after=1"
SECRET = "map.door=[{ at = [5, 2], secret_dc = 21 }]; unit.guard.at=C"
RINGER = "unit.rogue.agent=sentry"


def door(keys):
    return f"map.door=[{{ at = [5, 2], {keys} }}]"


def armed(keys):
    return f"unit.rogue.attacks=[{{ to_hit = 20, {keys} }}]"


def settings_of(line):
    pairs = (each.strip().partition("=") for each in line.split(";"))
    return {key: parse_value(value) for key, _, value in pairs if key}


@pytest.fixture
def told(tmp_path):
    """The scenario with these settings, and its warnings."""

    def load(line, text=YARD, rules=None):
        with warnings.catch_warnings(record=True, action="always") as caught:
            scenario = one_variant(write(tmp_path, text), rules, None, settings_of(line))
        return scenario, [str(each.message).partition(".toml: ")[2] for each in caught]

    return load


# A commoner has +0 in everything, so its best check is 20.
@pytest.mark.filterwarnings("ignore::tactics.InputWarning")
@pytest.mark.parametrize(
    ("hopeless", "warning", "remedy"),
    [
        ("objective.loot_dc=21", "best search by in is 20", "objective.loot_dc=20"),
        ("objective.loot_dc=24", "loot cannot be found", "unit.rogue.bonus_die=1d4"),
        (door("locked = 21"), "[5, 2] has no key, and nobody can pick it", door("locked = 20")),
        (door("locked = 21"), "or force it (DC 26)", "unit.rogue.strength=6"),
        (door("locked = 21"), "loot: [5, 3] cannot be reached", "unit.guard.keys=[[5, 2]]"),
        (SECRET, "is secret (DC 21)", "unit.rogue.perception=1"),
        (SECRET, "their best search is 20", "unit.guard.at=G"),
        (
            f"objective.kind=reach; objective.exits=[5, 3]; {door('locked = 21')}",
            "Rogue at [2, 1] can reach no exit: the door at [5, 2]",
            "unit.rogue.lockpick=1",
        ),
        ("objective.kind=reach; unit.rogue.speed=0", "has no speed", "unit.rogue.at=[1, 1]"),
        ("objective.kind=reach; unit.rogue.speed_penalty=30", "no speed", "unit.rogue.speed=35"),
        (RINGER, "will never leave", "unit.rogue.agent=ghost"),
        (f"{RINGER}; objective.escape=any", "will never leave", "unit.rogue.agent=ghost"),
        (f"{KILL}; unit.rogue.attacks=[]", "no enemy with an attack", armed("damage = 1")),
        (f"{KILL}; {armed('damage = 0')}", "that does damage", "unit.rogue.sneak_attack=1d6"),
        (f"{KILL}; {armed('damage = 3, uses = 3')}", "run out after 9", "unit.guard.hp=9"),
        (f"{KILL}; unit.guard.at=W", "out of reach", armed("damage = 5, range = 10")),
        (
            f"{KILL}; unit.guard.at=C; {armed('damage = 5, range = 600')}",
            "Guard at [10, 1] is out of reach of every attack",
            armed("damage = 5, range = 600, radius = 10"),
        ),
        (f"{KILL}; unit.guard.at=[5, 3]; {door('locked = 21')}", "of reach", door("locked = 20")),
        (f"{KILL}; unit.in.speed=0; unit.guard.speed=0", "of reach", "unit.guard.speed=5"),
        (LATE, 'only after the alarm, and nobody on the map has a script with "raise-', RINGER),
        (f"{LATE}; {RINGER}; map.bell={{at='C'}}", "can reach one", "map.bell={at='b'}"),
        (f"{LATE}; {RINGER}; objective.fail_on=alarm", "which loses", "objective.fail_on=nothing"),
        (f"{LATE}; {RINGER}; max_rounds=1", "after the last round", "max_rounds=2"),
        (f"{FIGHT}; unit.guard.at=C", "the fight cannot be won", "unit.guard.at=G"),
        (f"{FIGHT}; unit.rogue.attacks=[]", "cannot be won", "unit.guard.agent=ghost"),
        (f"{FIGHT}; unit.guard.arrives_after=1", "nobody to fight", RINGER),
    ],
)
def test_what_cannot_be_won_is_warned_of_and_is_not_won(told, hopeless, warning, remedy):
    scenario, said = told(hopeless)
    assert any(warning in each for each in said), said
    (result,) = tactics.run(scenario, battles=3, jobs=1).results
    assert result.metrics["success"].mean == 0
    assert told(f"{hopeless}; {remedy}")[1] == []


# A corridor below the yard, and walled off from it. S is its west end.
CORRIDOR = YARD.replace("############\n'''", f"############\n#S{'.' * 50}\n'''")


# Dashing gives 60 ft a round, or 90 with Cunning Action. Two 4e runs give 80.
# The start of a fight can give a second turn in one round.
@pytest.mark.filterwarnings("ignore::tactics.InputWarning")
@pytest.mark.parametrize(
    ("rules", "traits", "feet"),
    [("5e-2014", "[]", 120), ("5e-2014", "cunning-action", 180), ("miss-chance", "[]", 160)],
)
def test_too_few_rounds_to_get_out(told, rules, traits, feet):
    def race(far):
        line = f"objective.kind=reach; objective.exits=[{1 + far // 5}, 5]; unit.rogue.at=S"
        return told(f"{line}; max_rounds=1; unit.rogue.traits={traits}", CORRIDOR, rules)

    assert race(feet)[1] == []
    scenario, said = race(feet + 10)
    assert said == [
        f"max_rounds: is too few: Rogue must go {feet + 10} ft to get out, "
        "which takes 3 rounds at full speed"
    ]
    assert tactics.run(scenario, battles=3, jobs=1).results[0].metrics["success"].mean == 0


@pytest.mark.filterwarnings("error::tactics.InputWarning")
def test_a_race_won_by_the_turn_that_a_fight_gives_is_not_warned_of():
    """It is 200 ft at 90 a turn."""
    (result,) = tactics.run("open-field", battles=60, jobs=1, settings={"max_rounds": 2}).results
    assert result.metrics["success"].mean > 0


def test_too_few_rounds_to_fetch_the_loot(told):
    """It is taken from the next square, 30 squares out: 300 ft there and back."""
    line = "objective.exits=S; objective.loot=[[3, 5], [32, 5]]; unit.rogue.at=S"
    assert told(f"{line}; max_rounds=4", CORRIDOR)[1] == []
    assert told(f"{line}; max_rounds=3", CORRIDOR)[1] == [
        "max_rounds: is too few: Rogue must go 300 ft to take the loot at [32, 5] and get out, "
        "which takes 5 rounds at full speed"
    ]


def test_a_straggler_needs_time_only_if_it_must_leave(told):
    mate = '[[unit]]\nid = "m"\nteam = "in"\ncreature = "commoner"\nagent = "rusher"\nat = [40, 5]'
    line = "objective.kind=reach; objective.exits=S; unit.rogue.at=[2, 5]; max_rounds=1"
    assert "M must go 195 ft" in told(line, CORRIDOR + mate)[1][0]
    assert told(f"{line}; objective.escape=any", CORRIDOR + mate)[1] == []
    assert told(f'{line}; objective.escape=["rogue"]', CORRIDOR + mate)[1] == []


def test_a_third_team_may_do_the_deed(told):
    wolf = '[[unit]]\nid = "w"\nteam = "wild"\ncreature = "mastiff"\nagent = "hunter"\nat = [8, 3]'
    assert told(f"{KILL}; unit.rogue.attacks=[]", YARD + wolf)[1] == []


def test_in_the_4e_family_no_speed_can_still_shift(told):
    assert told("unit.rogue.speed=0", rules="adventure-song")[1] == []


def test_in_the_4e_family_advantage_adds_2_to_a_search(told):
    keen = "objective.loot_dc=22; unit.rogue.traits=perception-advantage"
    assert told(keen)[1] and not told(keen, rules="adventure-song")[1]


def test_an_alarm_that_nobody_can_ring_is_warned_of(told):
    assert told("objective.fail_on=alarm")[1] == []
    assert told("objective.fail_on=alarm; unit.guard.at=C")[1] == [
        "objective, fail_on: no alarm can be rung: nobody who would ring a bell can reach one"
    ]


@pytest.mark.parametrize(
    ("kind", "ignored"),
    [
        ("steal", ["target"]),
        ("reach", ["loot", "loot_dc", "target"]),
        ("assassinate", ["loot", "loot_dc", "escape"]),
        ("fight", ["loot", "loot_dc", "target", "escape"]),
    ],
)
def test_keys_that_a_kind_ignores_are_warned_of(told, kind, ignored):
    keys = f"kind={kind}", "loot=b", "loot_dc=9", "target=guard", "escape=any", "exits=R"
    said = told(";".join(f"objective.{each}" for each in keys))[1]
    assert [each.partition(": has no part in winning")[0] for each in said] == [
        f"objective, {key}" for key in ignored
    ]


def test_a_cell_is_noticed_beside_ground_too_large_to_list(told):
    field = "#.....>" + "." * 100 + "\n" + ("." * 107 + "\n") * 100
    text = YARD.replace("############\n'''", f"##.#########\n{field}'''")
    assert "out of reach" in told(f"{KILL}; unit.guard.at=C", text)[1][0]
    assert "has no key" in told(door("locked = 21"), text)[1][0]
    assert told(f"{KILL}; unit.guard.at=[100, 100]; {door('locked = 21')}", text)[1] == []


@pytest.mark.filterwarnings("error::tactics.InputWarning")
@pytest.mark.parametrize("rules", RULESETS)
def test_nothing_bundled_is_warned_of(rules):
    for name in bundled("scenario"):
        one_variant(name, rules, None, None)


@pytest.mark.filterwarnings("error::tactics.InputWarning")
def test_no_bundled_scene_is_warned_of():
    scenes = scenes_under(bundled("scenario")["manor"].parent / "scenes")
    assert list(map(tactics.load, scenes))


def plan(who, keys, at):
    return f"unit.{who}.route=[{{ at = {at}, do = 'cast', {keys} }}]"


CLIMB = "map.legend={ '#' = { like = 'wall', climb_dc = %d } }"
CELL = "objective.kind=reach; objective.exits=C"
GUIDED = "unit.rogue.spells=guidance; unit.rogue.active_spells=guidance"


@pytest.mark.filterwarnings("ignore::tactics.InputWarning")
@pytest.mark.parametrize(
    ("hopeless", "remedy"),
    [
        (f"{CELL}; {CLIMB % 21}", CLIMB % 20),
        (f"{CELL}; {CLIMB % 21}", "unit.rogue.athletics=1"),
        (f"{CELL}; {CLIMB % 21}", "unit.rogue.traits=flying"),
        (f"{CELL}; {CLIMB % 5}; unit.rogue.traits=animal", "unit.rogue.traits=[]"),
        (CELL, "map.drop={ from = 'b', to = 'C', feet = 5 }"),
        (
            "objective.kind=reach; objective.exits=W",
            "unit.rogue.spells=misty-step; "
            + plan("rogue", "spell = 'misty-step', to = 'W'", [8, 3]),
        ),
        (
            door("locked = 40"),
            "unit.rogue.spells=knock; " + plan("rogue", "spell = 'knock', to = [5, 2]", [5, 1]),
        ),
        (door("locked = 21"), f"{GUIDED}; unit.guard.agent=rusher; unit.guard.at=C"),
        ("unit.rogue.traits=animal", "unit.rogue.traits=[]"),
    ],
)
def test_another_way_in_lifts_the_warning_and_is_taken(told, hopeless, remedy):
    def wins(scenario):
        return tactics.run(scenario, battles=40, jobs=1).results[0].metrics["success"].mean > 0

    scenario, said = told(hopeless)
    assert said and not wins(scenario)
    scenario, said = told(f"{hopeless}; {remedy}")
    assert not said and wins(scenario)


ROOTED = f"{KILL}; unit.in.speed=0; unit.guard.speed=0; unit.rogue.at=[7, 1]; unit.guard.at=[8, 3]"


@pytest.mark.parametrize(
    ("hopeless", "chance"),
    [
        ("objective.loot_dc=21", "unit.rogue.spells=guidance"),
        (ROOTED, "unit.rogue.size=large"),
        (f"{KILL}; unit.guard.at=W", "unit.guard.spells=misty-step"),
        (f"{KILL}; unit.guard.at=C; {CLIMB % 25}", "unit.guard.athletics=5"),
        (f"{KILL}; unit.rogue.attacks=[]", "map.drop={ from = 'b', to = 'C', feet = 20 }"),
        (f"{KILL}; unit.rogue.attacks=[]", "unit.guard.spells=fireball"),
        (f"{KILL}; {armed('damage = 5, uses = 1')}", "unit.rogue.spells=sleep"),
        ("objective.fail_on=alarm; unit.guard.at=W", "unit.guard.spells=misty-step"),
        ("objective.fail_on=alarm; unit.guard.traits=animal", "unit.guard.traits=[]"),
    ],
)
def test_nothing_is_called_hopeless_that_the_rules_allow(told, hopeless, chance):
    assert told(hopeless, rules="adventure-song" if "uses" in hopeless else None)[1]
    assert told(f"{hopeless}; {chance}")[1] == []


def test_a_teleport_finds_no_hidden_loot(told):
    assert "cannot be found" in told("objective.loot_dc=21; unit.rogue.spells=misty-step")[1][0]


def test_a_familiar_may_find_what_its_master_cannot(told):
    owl = '[[unit]]\nid = "o"\nteam = "in"\ncreature = "owl"\nagent = "familiar"\nat = [1, 2]\n'
    assert told(SECRET, f'{YARD}{owl}familiar_of = "rogue"')[1] == []


def test_a_large_body_reaches_the_loot_sooner(told):
    line = "objective.exits=S; objective.loot=[[3, 5], [32, 5]]; unit.rogue.at=S; max_rounds=3"
    assert told(line, CORRIDOR)[1] and not told(f"{line}; unit.rogue.size=large", CORRIDOR)[1]


def test_many_drops_join_many_cells(tmp_path):
    def ladder(missing):
        drops = [f"{{ from = [{4 * n + 1}, 0], to = [{4 * n + 4}, 0] }}" for n in range(20)]
        drops.pop(missing)
        text = f"[map]\ngrid = '{'..##' * 21}'\ndrop = [{', '.join(drops[::2] + drops[1::2])}]\n"
        text += "[objective]\nteam = 'in'\nkind = 'reach'\nexits = [76, 0]\n"
        text += "[[unit]]\nid = 'r'\nteam = 'in'\ncreature = 'rogue'\nagent = 'rusher'\nat = [0, 0]"
        with warnings.catch_warnings(record=True, action="always") as caught:
            one_variant(write(tmp_path, text), None, None, None)
        return [str(each.message) for each in caught]

    assert ladder(missing=19) == []
    assert "cannot be reached" in ladder(missing=7)[0]
