import pytest

from tactics.engine.actions import SEARCH, Action
from tactics.engine.agent import Agent
from tactics.engine.battle import Battle
from tactics.rules import RULESETS

from . import twins
from .twins import GUARD_SCRIPTS, INTRUDER_SCRIPTS, SCRIPTS, compare_twins

SECRETS = [twins.enemy_elsewhere, twins.stranger_elsewhere, twins.door_changed, twins.lamp_changed]


def test_both_sides_have_scripts():
    assert {"sentry", "patrol"} <= set(GUARD_SCRIPTS)
    assert {"ghost", "assassin", "skirmisher", "rusher"} <= set(INTRUDER_SCRIPTS)


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("script", GUARD_SCRIPTS)
@pytest.mark.parametrize("rules", RULESETS)
def test_guards_act_only_on_what_they_have_perceived(rules, script, secret):
    turns = compare_twins(secret, rules, True, SCRIPTS[script].build().agent)
    assert turns >= 60


@pytest.mark.parametrize("script", INTRUDER_SCRIPTS)
@pytest.mark.parametrize("rules", RULESETS)
def test_intruders_act_only_on_what_they_have_perceived(rules, script):
    agent = SCRIPTS[script].build().agent
    turns = [compare_twins(secret, rules, False, agent) for secret in SECRETS]
    assert min(turns) >= 5 and sum(turns) >= 200


@pytest.mark.parametrize("script", INTRUDER_SCRIPTS)
@pytest.mark.parametrize("rules", RULESETS)
def test_earlier_battles_leave_nothing_in_the_caches_that_changes_a_later_one(rules, script):
    def story(encounter, index):
        events = []
        Battle(encounter, 1, index, events.append).run()
        return [(event.unit, event.text, event.square) for event in events]

    used, _ = twins.staged("warehouse", rules, False, SCRIPTS[script].build().agent)
    stories = [story(used, index) for index in range(5)]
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
