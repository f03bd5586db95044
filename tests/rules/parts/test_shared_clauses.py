"""What must hold under every ruleset: traits, forecasts, and who may hide from whom."""

from itertools import product

import icepool
import pytest

import tactics
from tactics.engine.actions.verbs import ACTION_NAMES
from tactics.engine.model.creature import Creature
from tactics.engine.model.roll import Roll
from tactics.engine.steps import Step
from tactics.extend import CERTAIN, stealth_reaches
from tactics.formats.parsing.errors import Where
from tactics.formats.specs.rules import RulesSpec
from tactics.rules import RULESETS
from tactics.study.conformance import forecasts
from tactics.study.exact.outcomes import follow
from tactics.study.exact.small_scenes import drawn, staged

cases = pytest.mark.parametrize
HELPED, HINDERED = "perception-advantage", "perception-disadvantage"


def ruled(name, **options):
    rules = RulesSpec(name)
    for option, value in options.items():
        rules = rules.with_option(option, value, Where(""))
    return rules


def stays_hidden(rules, *orders, grid="G...R", ambient="dark", hider=(), guard=(), **options):
    """The exact chance, with +0 in everything."""
    cast = {"R": {"traits": list(hider)}, "G": {"traits": list(guard)}}
    encounter = staged(drawn(ruled(rules, **options), {"grid": grid, "ambient": ambient}, cast))
    steps = [Step("RG".index(order[0]), order[2:]) for order in orders]
    chances = follow(encounter, steps, lambda battle: [battle.is_hidden(battle.units[0])])
    return chances.after[-1].get(True, 0.0)


@cases(
    ("rules", "chance"),
    [
        ("5e-2014", 1 - 0.45**2),
        ("5e-2024", 1 - 0.7**2),
        ("action-tags", 1 - 0.7**2),
        ("adventure-song", 0.65),
        ("miss-chance", 0.6),
    ],
)
def test_stealth_advantage(rules, chance):
    more = {"darkness_as_invisible": False} if rules == "miss-chance" else {}
    found = stays_hidden(rules, "R hide", "R end-turn", hider=["stealth-advantage"], **more)
    assert found == pytest.approx(chance)


def test_stealth_advantage_cancels_heavy_armour():
    both = ["stealth-advantage", "heavy-armour"]
    assert stays_hidden("5e-2014", "R hide", hider=both) == pytest.approx(0.55)


@cases(
    ("rules", "guard", "chance"),
    [
        ("5e-2014", [HELPED], 0.3),
        ("5e-2014", [HINDERED], 0.8),
        ("5e-2014", [HELPED, HINDERED], 0.55),
        ("5e-2014", [HELPED, "keen-hearing"], 0.3),
        ("5e-2014", [HELPED, "keen-hearing", HINDERED], 0.55),
        ("5e-2024", [HELPED], 0.25),
        ("miss-chance", [HELPED], 0.4),
        ("miss-chance", [HINDERED], 0.6),
    ],
)
def test_perception_traits_move_the_passive_score(rules, guard, chance):
    more = {"darkness_as_invisible": False} if rules == "miss-chance" else {}
    assert stays_hidden(rules, "R hide", "R end-turn", guard=guard, **more) == pytest.approx(chance)


@cases(("trait", "spots"), [(HELPED, 0.4), (HINDERED, 0.2)])
def test_perception_traits_are_worth_2_in_adventure_song(trait, spots):
    found = stays_hidden("adventure-song", "R hide", "G search", guard=[trait])
    assert found == pytest.approx(0.55 * (1 - spots))


@cases(
    ("trait", "keen_scans", "keep"),
    [
        (HELPED, False, max),
        (HINDERED, False, min),
        ("keen-hearing", True, max),
        ("keen-hearing", False, lambda pair: pair[0]),
    ],
)
def test_perception_traits_apply_to_a_scan(trait, keen_scans, keep):
    scans = [keep(pair) for pair in product(range(1, 21), repeat=2)]
    finds = sum((scan - 1) / 20 for scan in scans if scan >= 15) / 400
    found = stays_hidden("action-tags", "R hide", "G search", guard=[trait], keen_scans=keen_scans)
    assert found == pytest.approx(0.3 * (1 - finds))


@cases(
    ("more", "level"),
    [
        ({}, "rough"),
        ({"G": {"traits": HELPED}}, "seen"),
        ({"G": {"traits": HINDERED}}, "suspicious"),
        ({"G": {"traits": [HELPED, HINDERED]}}, "rough"),
        ({"obscurement_hampers": True}, "suspicious"),
        ({"obscurement_hampers": True, "G": {"traits": "keen-sight"}}, "seen"),
    ],
)
def test_a_listen_spot_senser_uses_one_die_for_both_with_an_edge(scene, more, level):
    assert (
        scene("listen-spot", "G..R", ambient="dim", **more).do("R hide", 8, 15, 7, 15).level()
        == level
    )


def test_a_listen_spot_hider_with_advantage_uses_its_higher_die_for_both(scene):
    played = scene("listen-spot", "G..R", ambient="dim", R={"traits": "stealth-advantage"})
    assert played.do("R hide", 8, 15, 7, 14).level() == "suspicious"


@cases(
    ("count", "sides", "error"), [(1, 100, 1e-4), (5, 20, 1e-4), (3, 200, 0.005), (1, 1000, 0.005)]
)
def test_a_forecast_with_a_large_bonus_die(count, sides, error):
    total = icepool.d20 + count @ icepool.d(sides)
    for dc in range(0, count * sides + 30, 17):
        forecast = stealth_reaches(Creature(bonus_die=Roll(count, sides)), dc, False, False)
        assert forecast / CERTAIN == pytest.approx(float(total.probability(">=", dc)), abs=error)


NEW_SITUATIONS = [
    forecasts.Situation(4, hider={"traits": ["stealth-advantage"]}, guard={"traits": [HELPED]}),
    forecasts.Situation(4, screen="&", guard={"traits": [HINDERED, "keen-smell"]}),
    forecasts.Situation(3, "dark", guard={"traits": ["keen-smell"], "conditions": ["deafened"]}),
    forecasts.Situation(2, "dark", guard={"conditions": ["deafened"]}),
]


@cases(
    "rules",
    [
        *map(ruled, RULESETS),
        ruled("listen-spot", obscurement_hampers=True, smell_range=30),
        ruled("miss-chance", needs_sense=False),
    ],
    ids=lambda rules: f"{rules.name}-{len(rules.options)}",
)
def test_forecasts_know_of_traits_and_senses(rules):
    for situation in NEW_SITUATIONS:
        for one in forecasts.compare(rules, situation):
            assert one.agrees(), f"{situation}: {one.forecast} {one.expected} {one.played}"


@cases("keen_smell", ["drop-lowest", "listen-only"])
@cases("traits", [[], [HELPED], [HINDERED], [HINDERED, "keen-sight"]])
def test_a_listen_spot_forecast_for_a_nose_counts_the_dice(scene, keen_smell, traits):
    def misses(first, second, third):
        spot = sorted([first, second, third] if keen_smell == "drop-lowest" else [first, second])
        listen = sorted([first, second, third])
        spots_high = HELPED in traits or "keen-sight" in traits
        return spot[-1 if spots_high else -2] < 15 and listen[-2 if HINDERED in traits else -1] < 12

    guard = {"traits": [*traits, "keen-smell"]}
    played = scene("listen-spot", "G..R", ambient="dim", keen_smell=keen_smell, G=guard)
    battle = played.do("R hide", 12, 15, 1, 1, 1).battle
    sensing, (observer, hider) = battle.sense(played.contact()), battle.units
    ways = sum(misses(*roll) for roll in product(range(1, 21), repeat=3))
    assert battle.rules.pass_chance(hider, observer.creature, sensing) == ways * 125


@cases("rules", RULESETS)
@cases(
    "order", ["force", "unlock", "speak", "shout", "influence", "ring", "focus", "throw a", "dash"]
)
def test_keeps_hiding_is_what_happens(scene, rules, order):
    legend = {"!": {"door": "closed", "locked": 99}}
    chart = {"ambient": "dark", "legend": legend, "bell": {"at": "b"}}
    played = scene(rules, "G...aR!\n.....b.", R={"stealth": 30}, **chart)
    battle, hider = played.battle, played.units["R"]
    battle.start_turn(hider)
    battle.rules.hide_at_start(battle, hider)
    battle.look_again(hider)
    assert played.hidden()
    verb = order.split()[0]
    played.do(f"R {order}", *[1] * (verb in ("force", "unlock")))
    if rules == "action-tags":
        played.do("R end-turn")
    holds = played.hidden() and played.level() != "located"
    assert holds == battle.rules.keeps_hiding(hider.creature, ACTION_NAMES.index(verb))


@cases("rules", ["5e-2014", "listen-spot"])
def test_dim_light_alone_hides_nobody_from_a_neighbour_who_sees_it(scene, rules):
    dice = [20] if rules == "5e-2014" else [20, 20, 1, 1]
    assert "clear view" in scene(rules, "GR", ambient="dim").refusal("R hide")
    assert "clear view" in scene(rules, "G.\n.R", ambient="dim", diagonals="euclidean").refusal(
        "R hide"
    )
    assert scene(rules, "GR", ambient="dim", hide_in_melee=True).do("R hide", *dice).hidden()
    assert scene(rules, "GR", ambient="dark").do("R hide", *dice).hidden()
    assert scene(rules, "GaR", ambient="dim").do("R hide", *dice).do("R move a").hidden()
    played = scene(rules, "GR..H", ambient="dim").do("R hide", *dice)
    assert not played.hidden() and played.hidden("H")


def test_a_fast_pace_ends_when_the_next_turn_starts(scene):
    played = scene("5e-2014", "G.......a.....R", ambient="dark")
    played.turn("R hide", 8).turn("G dash a")
    assert played.turn("R wait").hidden()
    assert not played.do("G wait").hidden()


@cases(("verb", "quick"), [("hide", True), ("disengage", True), ("dash", False)])
def test_nimble_escape_is_no_cunning_action(scene, verb, quick):
    played = scene("5e-2014", "G#R", R={"traits": "nimble-escape"})
    assert played.do(f"R {verb}", *[9] * (verb == "hide")).units["R"].turn.standard == quick


@cases(("utilizes", "hidden"), [(False, True), (True, False)])
def test_whether_a_free_door_ends_hiding_under_action_tags(scene, utilizes, hidden):
    played = scene("action-tags", "G..R+", ambient="dark", interaction_utilizes=utilizes)
    assert played.do("R hide", 20).do("R open").hidden() == hidden


def test_a_pebble_that_is_no_sneak_action_is_a_rival(scene):
    played = scene("action-tags", "G.aR", ambient="dark", throw_sneaks=False)
    assert not played.turn("R hide", 20).do("R throw a").hidden()


def test_listen_spot_finds_nobody_by_passive_perception(tmp_path):
    keen = {"unit.guards.traits": ["keen-hearing"]}
    rows = tmp_path / "rows.csv"
    tactics.run("manor", rules="listen-spot", settings=keen, battles=30, jobs=1, out=rows)
    assert ",hearing," in rows.read_text() and "passive" not in rows.read_text()
