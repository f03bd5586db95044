"""Castings, cues, roles and climbs as a scenario and `--set` give them."""

import warnings

import pytest

import tactics
from tactics.engine.model.actions import CAST, WAIT
from tactics.formats.building.encounter import build_encounter
from tactics.formats.building.stage import Stage
from tactics.formats.specs.settings import parse_value
from tactics.study.arguments import one_variant

from ..samples import refusal, write

HOUSE = """
max_rounds = 3
unit = [
    { id = "mage", team = "in", creature = "wizard-5", agent = "ghost", at = "M" },
    { id = "thief", team = "in", creature = "rogue", agent = "ghost", at = "T" },
    { id = "owl", team = "in", creature = "owl", agent = "ghost", at = "O", familiar_of = "mage" },
    { id = "guard", team = "house", creature = "guard", agent = "sentry", at = "G" },
    { id = "cook", team = "house", creature = "commoner", agent = "sentry", at = "C" },
]
[map]
grid = '''
>MT.a....+G.
.O..b....#C$
'''
[objective]
team = "in"
kind = "steal"
"""


@pytest.fixture
def built(tmp_path):
    """With settings, as in "mage.slots=[1]; map.ambient=dark"."""

    def build(line):
        pairs = [each.strip().partition("=") for each in line.split(";")]
        settings = {
            "unit." * (key.partition(".")[0] not in ("map", "objective")) + key: parse_value(value)
            for key, _, value in pairs
        }
        return build_encounter(one_variant(write(tmp_path, HOUSE), None, None, settings))

    return build


def stop(keys, who="mage"):
    return f"{who}.route=[{{ at = 'a', {keys} }}]"


def cast(spell, keys="", who="mage"):
    return stop(f"do = 'cast', spell = '{spell}'" + f", {keys}" * bool(keys), who)


def test_one_save_is_set_and_the_others_are_kept(built):
    assert built("mage.Saves.Dexterity=9").cast[0].creature.saves == (-1, 9, 2, 7, 4, 0)
    assert built("mage.saves={ wisdom = 1 }").cast[0].creature.saves == (0, 0, 0, 0, 1, 0)


@pytest.mark.parametrize(
    ("key", "values", "expected"),
    [
        ("saves.wisdom", "1..3", [1, 2, 3]),
        ("spells", "[],['sleep', 'knock']", [[], ["sleep", "knock"]]),
        ("spells", "sleep,knock", ["sleep", "knock"]),
        ("slots", "[1, 1, 1],[4, 3, 2]", [[1, 1, 1], [4, 3, 2]]),
    ],
)
def test_the_new_keys_can_be_swept(tmp_path, key, values, expected):
    key = f"unit.mage.{key}"
    sweep = tactics.sweep(write(tmp_path, HOUSE), vary={key: values}, battles=1, jobs=1)
    assert [cell.varied[key] for cell in sweep.results] == expected


@pytest.mark.filterwarnings("ignore::tactics.InputWarning")
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("mage.saves.luck=1", 'unknown key "luck"'),
        ("mage.dexterity=14", "Write saves = { dexterity = 2 }"),
        ("mage.devils_sight=60", "Write senses = { devils_sight = 60 }"),
        ("mage.cantrips=light", 'List them among the "spells"'),
        ("mage.slots=[101]", "slots 1: must be a whole number from 0 to 100"),
        (f"mage.slots={[1] * 10}", "has 10 entries; the limit is 9"),
        ("mage.caster_level=21", "from 1 to 20"),
        ("mage.attacks={ damage = 1, save = 'wisdom' }", 'needs both "save" and "dc"'),
        ("mage.attacks={ damage = 1, to_hit = 1, half = true }", 'needs both "save" and "dc"'),
        ("mage.attacks={ damage = 1, to_hit = 1, save = 'wisdom', dc = 9 }", "only one roll"),
        # Casting
        (stop("do = 'cast'"), "route 1: needs a spell"),
        (stop("spell = 'light'"), 'spell: is only for do = "cast"'),
        (cast("darkness"), 'unknown spell of mage "darkness"'),
        (cast("light", who="thief"), '"thief" has no spells'),
        (cast("light", "slot = 1"), "slot: Light takes no slot"),
        (cast("invisibility", "slot = 1"), "no slot of level 1 that can hold Invisibility"),
        (cast("invisibility", "slot = 4"), "no slot of level 4"),
        (cast("invisibility", "slot = 3") + "; mage.slots=[1, 1, 0, 1]", "no slot of level 3"),
        (cast("invisibility", "also = 'thief'"), "too many targets for Invisibility. Give it a hi"),
        (cast("invisibility", "also = 'guard', slot = 3"), "also: Invisibility is for an ally"),
        (cast("invisibility", "to = 'b'"), "is cast on a creature, and not on a place"),
        (cast("see-invisibility", "target = 'thief'"), "can be cast only on oneself"),
        (cast("fire-bolt"), "needs a target"),
        (cast("fire-bolt", "target = 'thief'"), "is for an enemy"),
        (cast("sleep"), "needs a place"),
        (cast("sleep", "to = [9, 1]"), "[9, 1] is in a wall"),
        (cast("knock", "to = 'b'"), "there is no door on"),
        (cast("misty-step", "to = 'b', target = 'thief'"), "is cast on a place, and not on a"),
        (cast("misty-step", "to = [11, 0]"), "is beyond the 30 ft that Misty Step reaches"),
        (cast("alarm", "to = 'b'") + "; mage.spells=alarm", "List it in active_spells"),
        (cast("fire-bolt", "to = 'G'", "owl") + "; owl.spells=fire-bolt", "is a familiar, and can"),
        # Active spells
        ("mage.active_spells=fireball", "needs a place"),
        ("mage.active_spells={ spell = 'sleep', to = 'G' }", "not cast on enemies"),
        ("mage.active_spells={ spell = 'fog-cloud', target = 'thief' }", "needs a place"),
        ("mage.active_spells=['invisibility', 'invisibility']", "2: is a second spell that takes"),
        ("mage.slots=[1]; mage.active_spells=invisibility", "no slot is left for Invisibility"),
        ("cook.spells=light; cook.active_spells=light; cook.arrives_after=1", "arrives later"),
        (
            "cook.spells=light; cook.active_spells={ spell = 'light', target = 'guard' };"
            "guard.arrives_after=1",
            '"guard" arrives later',
        ),
        # Cues and blows
        (stop("until = 'dawn'"), 'until: must be "clear", { passed = "GUARD" } or'),
        (stop("until = { passed = 'guard', signal = 'thief' }"), 'until: must be "clear"'),
        (stop("until = { passed = 'thief' }"), '"thief" is not an enemy of "mage"'),
        (stop("until = { signal = 'mage' }"), '"mage" is not an ally of "mage"'),
        (stop("at_most = 3"), 'at_most: limits "until"'),
        (stop("until = 'clear', at_most = 10001"), "from 0 to 10,000"),
        (stop("do = 'attack'"), '"attack" needs a target'),
        (stop("do = 'attack', target = 'thief'"), "is not an enemy"),
        (stop("do = 'attack', target = 'guard'", "owl"), '"owl" has no attack'),
        (stop("do = 'hide', target = 'guard'"), 'target: is only for do = "attack" or "cast"'),
        (stop("do = 'hide', together = true"), 'together: is only for do = "attack"'),
        (stop("do = 'signal', to = 'b'"), '"signal" takes no "to"'),
        (stop("do = 'take'", "owl"), "an animal cannot take"),
        # Roles
        ("owl.familiar_of=guard", '"guard" is on another team'),
        ("thief.familiar_of=owl", '"owl" is a familiar itself'),
        ("objective.escape=['owl']", "is a familiar, and has no part in winning"),
        ("thief.chain=10", "chain: is not for the objective's own team"),
        ("guard.chain=10; guard.route=['G', 'a']", "[4, 0] is beyond its chain of 10 ft"),
        ("objective.kind=assassinate; objective.target=cook; cook.absent=true", '"cook" is absent'),
        # Climbs and drops
        ("map.legend={ a = { climb_dc = 10 } }", "climb_dc is for a wall, a window or cover"),
        ("map.legend={ a = { open_sky = true } }", "open_sky is for a wall"),
        (
            "map.wall={ points = [[6, 0], [6, 2]], blocks_movement = false, climb_dc = 9 }",
            "climb_dc: is only for a wall that blocks movement",
        ),
        ("map.drop={ from = 'a' }", 'needs "from" and "to"'),
        ("map.drop={ from = 'a', to = 'a' }", "both ends are"),
        ("map.drop={ from = 'a', to = [9, 1] }", "is in a wall"),
        ("map.drop={ from = 'a', to = 'b', feet = -10 }", "feet: must be a whole number of feet"),
        ("map.drop={ from = 'a', to = 'b' }; map.stairs={ from = 'b', to = 'G' }", "already end"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_cause(built, line, message):
    assert message in refusal(built, line)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("mage.slots=[2, 1]", 'unit "mage", slots: has no slot that can hold Fireball'),
        (stop("until = { signal = 'thief' }"), '"thief" never signals'),
    ],
)
def test_what_is_probably_a_slip_is_warned_of(built, line, message):
    with pytest.warns(tactics.InputWarning, match=message):
        built(line)


def test_a_familiar_keeps_only_its_harmless_spells(built):
    owl = built(cast("light", who="owl") + "; owl.spells=['fire-bolt', 'light']").cast[2]
    (light,) = owl.creature.magic.spells
    assert (light.name, owl.creature.attacks, owl.plan[0].casting.item) == ("Light", [], 0)


@pytest.mark.parametrize("name", ["Hush Now", "hush", "own/hush.toml", "own\\hush.toml"])
def test_a_step_names_a_spell_by_its_name_or_its_file(tmp_path, name):
    write(tmp_path, "name = 'Hush Now'\nlevel = 0\ntarget = 'self'\nnoise = 5", "own/hush.toml")
    text = HOUSE.replace('at = "T"', 'at = "T", spells = ["light", "own/hush.toml"]')
    step = f"[[step]]\nunit = 'thief'\ndo = 'cast'\nspell = '{name}'"
    assert Stage(tactics.load(write(tmp_path, text + step))).steps[0].casting.item == 1


def test_a_familiar_stays_away_with_its_master(built):
    assert [role.id for role in built("mage.absent=true").cast] == ["thief", "guard", "cook"]


@pytest.mark.parametrize(
    ("keys", "gone"),
    [
        ("until = { signal = 'thief' }", "thief"),
        ("until = { passed = 'guard' }", "guard"),
        ("do = 'attack', target = 'guard', together = true", "guard"),
        ("do = 'cast', spell = 'invisibility', target = 'thief'", "thief"),
    ],
)
def test_nothing_waits_for_the_absent_or_is_done_to_them(built, keys, gone):
    with warnings.catch_warnings(action="error"):
        (kept,) = built(f"{stop(f'wait = 2, {keys}')}; {gone}.absent=true").cast[0].plan
    assert (kept.square, kept.wait, kept.verb, kept.watched) == (4, 2, WAIT, -1)


def test_a_spell_for_several_goes_to_those_who_came(built):
    keys = "spell = 'invisibility', slot = 3, target = 'thief', also = 'owl'"
    plan = stop(f"do = 'cast', {keys}")
    mage = built(f"{plan}; mage.active_spells={{ {keys} }}; thief.absent=true").cast[0]
    for action in (mage.plan[0].casting, *mage.cast_before):
        assert (action.target, action.others) == (1, ())


def test_an_heir_does_only_what_it_can_of_a_leaders_plan(built):
    plan = (
        "mage.route=[{ at = 'a', do = 'cast', spell = 'invisibility' },"
        "{ at = 'b', do = 'cast', spell = 'light', until = { signal = 'thief' } }]"
    )
    line = f"{plan}; thief.follow=mage; thief.spells=light; mage.absent=true"
    stops = built(line).cast[0].plan
    assert [(each.verb, each.watched) for each in stops] == [(WAIT, -1), (CAST, -1)]


def test_a_familiar_is_the_last_to_take_the_lead(built):
    line = "thief.route=a; owl.follow=thief; cook.team=in"
    mage, owl, _, cook = built(
        f"{line}; cook.agent=ghost; cook.follow=thief; thief.absent=true"
    ).cast
    assert (mage.plan, len(cook.plan), cook.follow, owl.follow) == ([], 1, -1, 3)
