from functools import partial
from zlib import crc32

import pytest

from tactics.engine.agent import Agent
from tactics.engine.battle import Battle
from tactics.engine.model.actions import SEARCH, Action
from tactics.rl import observation
from tactics.rules import RULESETS

from . import twins
from .twins import GUARD_SCRIPTS, INTRUDER_SCRIPTS, SCRIPTS, Onlooker, compare_twins

SECRETS = [twins.enemy_elsewhere, twins.stranger_elsewhere, twins.door_changed, twins.lamp_changed]
HOUSE_SECRETS = [
    twins.doors_locked,
    twins.walls_hollow,
    twins.enemy_asleep,
    twins.enemy_distracted,
    twins.enemy_turned,
    twins.patrol_further_on,
    twins.help_coming,
]
HOUSES = ("manor", "embassy")


def test_both_sides_have_scripts():
    assert {"sentry", "patrol", "hunter", "random"} <= set(GUARD_SCRIPTS)
    assert {"ghost", "assassin", "skirmisher", "rusher", "random"} <= set(INTRUDER_SCRIPTS)
    assert {*GUARD_SCRIPTS, *INTRUDER_SCRIPTS} == set(SCRIPTS)


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("script", GUARD_SCRIPTS)
@pytest.mark.parametrize("rules", RULESETS)
def test_guards_act_only_on_what_they_have_perceived(rules, script, secret):
    # A walking guard soon has a lamp in sight, which ends the comparison.
    seeds = range(24) if secret is twins.lamp_changed and script != "sentry" else range(6)
    turns = compare_twins(secret, rules, True, SCRIPTS[script].build().agent, seeds=seeds)
    assert turns >= 60


@pytest.mark.parametrize("script", INTRUDER_SCRIPTS)
@pytest.mark.parametrize("rules", RULESETS)
def test_intruders_act_only_on_what_they_have_perceived(rules, script):
    agent = SCRIPTS[script].build().agent
    turns = [compare_twins(secret, rules, False, agent) for secret in SECRETS]
    for number, secret in enumerate(SECRETS):
        if turns[number] < 5:  # it was soon found out, so more battles are needed
            turns[number] += compare_twins(secret, rules, False, agent, seeds=range(4, 12))
    assert min(turns) >= 5 and sum(turns) >= 200


# Having cased the place, it knows who keeps which post and round, and nothing of tonight.
CASED_HOUSES = (*HOUSES, "crypt")
TONIGHT = [
    twins.enemy_strayed,
    twins.patrol_further_on,
    twins.door_changed,
    twins.lamp_changed,
    twins.help_coming,
]


@pytest.mark.parametrize("secret", TONIGHT)
def test_casing_the_place_tells_nothing_of_tonight(secret):
    agent = SCRIPTS["ghost"].build().agent
    turns = [
        compare_twins(secret, rules, False, agent, CASED_HOUSES, [seed, seed + 7], "patrols")
        for seed, rules in enumerate(RULESETS)
    ]
    assert sum(turns) >= 12


@pytest.mark.parametrize("secret", TONIGHT[:4])
def test_a_cheat_who_has_cased_the_place_is_caught(secret):
    with pytest.raises(AssertionError, match="twins part"):
        compare_twins(secret, "5e-2014", False, Cheat, CASED_HOUSES, knows="patrols")


def test_casing_the_place_does_tell_where_the_posts_are():
    agent = SCRIPTS["ghost"].build().agent
    with pytest.raises(AssertionError, match="twins part"):
        compare_twins(
            twins.enemy_elsewhere, "5e-2014", False, agent, twins.MAPS, range(16), "patrols"
        )


@pytest.mark.parametrize(
    ("script", "knows"), [*((script, "map") for script in INTRUDER_SCRIPTS), ("ghost", "patrols")]
)
@pytest.mark.parametrize("rules", RULESETS)
def test_earlier_battles_leave_nothing_in_the_caches_that_changes_a_later_one(rules, script, knows):
    def story(encounter, index):
        events = []
        Battle(encounter, 1, index, events.append).run()
        return events

    used, _ = twins.staged("warehouse", rules, False, SCRIPTS[script].build().agent, knows)
    stories = [story(used, index) for index in range(5)]
    used.board.guesses.clear()
    assert stories[3:] == [story(twins.anew(used), index) for index in (3, 4)]
    assert stories[3] != stories[4]


class Cheat(Agent):
    """Reaches behind its view, and lets what it finds there decide whether it searches."""

    def take_turn(self, view):
        battle = view._battle
        squares = sum(unit.square for unit in battle.units if unit.team != view.me.team)
        if (squares + sum(battle.scenery.closed) + sum(battle.scenery.lit)) % 2:
            view.attempt(Action(SEARCH))


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("guards", [True, False])
def test_a_cheat_is_caught(guards, secret):
    with pytest.raises(AssertionError, match="twins part"):
        compare_twins(secret, "5e-2014", guards, Cheat)


@pytest.mark.parametrize("guards", [True, False])
@pytest.mark.parametrize("rules", RULESETS)
def test_observations_and_masks_hold_only_what_has_been_perceived(rules, guards):
    agent = partial(Onlooker, "hunter" if guards else "ghost")
    maps = ["warehouse", "crypt"] if guards else ["manor", "crypt", "warehouse"]
    turns = [compare_twins(secret, rules, guards, agent, maps, range(2)) for secret in SECRETS]
    assert min(turns) >= 2 and sum(turns) >= 60


@pytest.mark.parametrize("secret", SECRETS)
def test_a_leak_in_an_observation_is_caught(secret):
    def peek(battle):
        scenery = battle.scenery
        return [unit.square for unit in battle.units], bytes(scenery.closed), bytes(scenery.lit)

    with pytest.raises(AssertionError, match="twins part"):
        compare_twins(secret, "5e-2014", False, partial(Onlooker, "ghost", peek))


@pytest.mark.parametrize("secret", HOUSE_SECRETS)
@pytest.mark.parametrize("script", INTRUDER_SCRIPTS)
def test_intruders_do_not_know_the_house_or_its_household(script, secret):
    agent = SCRIPTS[script].build().agent
    turns = [
        compare_twins(secret, rules, False, agent, HOUSES, [seed, seed + 6])
        for seed, rules in enumerate(RULESETS)
    ]
    assert sum(turns) >= 12


@pytest.mark.parametrize("secret", HOUSE_SECRETS)
def test_observations_and_masks_hold_nothing_of_the_house_or_its_household(secret):
    agent = partial(Onlooker, "ghost")
    assert compare_twins(secret, "5e-2014", False, agent, HOUSES, [1, 2, 3]) >= 4


def house_secrets(battle):
    folk = [
        (u.square, u.awaited, u.creature.asleep, u.creature.distracted, u.creature.facing)
        for u in battle.units
        if u.team != battle.side
    ]
    return crc32(repr((folk, battle.state.locked, battle.encounter.secret_doors)).encode())


class Insider(Agent):
    """Lets what it should not know of the house decide whether it searches."""

    def take_turn(self, view):
        if house_secrets(view._battle) >> view.round & 1:
            view.attempt(Action(SEARCH))


class InsideOnlooker(Agent):
    """Does nothing, but is shown what it should not know."""

    def take_turn(self, view):
        numbers = observation.observe(view, twins.ROUNDS)
        numbers[-1] = house_secrets(view._battle) % 2**20
        self.observed = crc32(numbers)


@pytest.mark.parametrize("secret", HOUSE_SECRETS)
@pytest.mark.parametrize("cheat", [Insider, InsideOnlooker])
def test_inside_knowledge_is_caught(cheat, secret):
    with pytest.raises(AssertionError, match="twins part"):
        compare_twins(secret, "5e-2014", False, cheat, HOUSES)


@pytest.mark.parametrize("secret", [twins.doors_locked, twins.walls_hollow])
def test_those_who_live_there_know_the_locks_and_the_secret_doors(secret):
    with pytest.raises(AssertionError, match="twins part"):
        compare_twins(secret, "5e-2014", True, SCRIPTS["patrol"].build().agent, HOUSES)
