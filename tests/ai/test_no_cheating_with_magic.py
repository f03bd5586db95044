"""The secrets that come of spells, roles and large bodies. See test_no_cheating.py."""

from functools import partial
from zlib import crc32

import pytest

from tactics.engine.actions.casting import cast_beforehand
from tactics.engine.agent import Agent
from tactics.engine.battle import Battle
from tactics.engine.encounter import Encounter
from tactics.engine.events.magic import Cause, SpellCast
from tactics.engine.magic import castings
from tactics.engine.model.actions import SEARCH, Action
from tactics.extend import cast
from tactics.formats.building.encounter import build_encounter
from tactics.rl.layouts import V2
from tactics.rl.observation import observe
from tactics.rules import RULESETS
from tactics.study.arguments import one_variant
from tactics.world.board import Board

from . import keepers, twins
from .keepers import NEAR_CELL, TRUTHS
from .twins import SCRIPTS, STOCKADE, Onlooker, compare_twins

cases = pytest.mark.parametrize
sides = cases("guards", [True, False], ids=["guards", "intruders"])
SECRETS = list(TRUTHS)
# The first of each is also the one that plays for a learner.
PLAYERS = {
    True: ["hunter", "hunter", "lookout", "sentry"],
    False: ["ghost", "ghost", "familiar", "assassin"],
}


def compare(secret, guards, agents):
    """Each agent plays one pair, and the rulesets take turns."""
    rulesets = 2 * list(RULESETS)
    first = SECRETS.index(secret) % len(RULESETS) if secret in SECRETS else 0
    return sum(
        compare_twins(secret, rulesets[first + seed], guards, agent, [STOCKADE], [seed])
        for seed, agent in enumerate(agents)
    )


@sides
@cases("secret", SECRETS)
def test_scripts_act_only_on_what_they_have_perceived(secret, guards):
    agents = [SCRIPTS[script].build().agent for script in PLAYERS[guards]]
    assert compare(secret, guards, agents) >= 20


@sides
@cases("secret", SECRETS)
def test_observations_and_masks_hold_only_what_has_been_perceived(secret, guards):
    assert compare(secret, guards, [partial(Onlooker, PLAYERS[guards][0])] * 2) >= 8


class Cheat(Agent):
    """Lets one secret decide in which rounds it searches."""

    def __init__(self, peek):
        self.peek = peek

    def take_turn(self, view):
        if crc32(repr(self.peek(view._battle)).encode()) >> view.round & 1:
            view.attempt(Action(SEARCH))


@sides
@cases("secret", SECRETS)
@cases("cheat", [Cheat, partial(Onlooker, "sentry")], ids=["acts", "observes"])
def test_a_cheat_is_caught(cheat, secret, guards):
    with pytest.raises(AssertionError, match="twins part"):
        compare(secret, guards, [partial(cheat, TRUTHS[secret])] * 4)


@sides
@cases(
    "told",
    [
        partial(keepers.bark, traits=()),
        partial(keepers.familiar_afar, cell=NEAR_CELL),
        partial(keepers.signal_unheard, walled_in=False),
    ],
    ids=["words", "a familiar in range", "a signal in the open"],
)
def test_what_does_reach_them_parts_the_twins(told, guards):
    with pytest.raises(AssertionError, match="twins part"):
        compare(told, guards, [partial(Onlooker, PLAYERS[guards][0])])


@cases("secret", [twins.doors_locked, twins.walls_hollow])
def test_where_spells_can_be_aimed_tells_nothing_of_the_house(secret):
    def among_wizards(encounter, ours, seed, dice):
        wizard = twins.bundled_encounter(STOCKADE).cast[2].creature
        roles = enumerate(encounter.cast)
        wizards = [twins.recast(role, creature=wizard) if n in ours else role for n, role in roles]
        return secret(twins.anew(encounter, wizards), ours, seed, dice)

    agent = partial(Onlooker, "ghost")
    assert compare_twins(among_wizards, "5e-2014", False, agent, ["manor"], [1, 2]) >= 2


def known_castings(view):
    return len(view.own_castings())


def observation(view):
    return observe(view, twins.ROUNDS, V2).tobytes()


@cases("read", [observation, known_castings])
def test_a_caster_cannot_tell_whether_its_spell_caught_one_whom_it_has_not_noticed(scene, read):
    def after(grid):
        unseen = {"conditions": ["invisible", "silenced"]}
        s = scene("5e-2024", grid, R={"spells": ["sleep"], "spell_dc": 30}, G=unseen)
        s.battle.start_turn(s.units["R"])
        view = s.battle.view(s.units["R"])
        view.do(cast(view.me.creature, "sleep", 6))
        return s.units["G"].creature.incapacitated, read(view)

    (caught, one), (missed, other) = after("R.....G....."), after("R..........G")
    assert caught and not missed
    assert one == other


def test_the_end_of_a_veil_is_not_known_from_behind_a_wall(scene):
    def known(ends):
        grid = "G.......R\n.########\n....a...."
        s = scene("5e-2014", grid, R={"spells": ["darkness"], "conditions": ["silenced"]})
        caster, guard = s.units["R"], s.units["G"]
        cast_beforehand(s.battle, caster, cast(caster.creature, "darkness", 7))
        (casting,) = s.battle.state.castings
        s.turn("G move a")
        if ends:
            castings.end(s.battle, casting, Cause.TIME)
        s.battle.start_turn(guard)
        return len(guard.scenery.veils)

    assert known(ends=False) == known(ends=True) == 1


@cases("rules", RULESETS)
def test_earlier_battles_leave_nothing_in_the_caches_that_changes_a_later_one(rules):
    def story(encounter, index):
        events = []
        Battle(encounter, 1, index, events.append).run()
        return events

    scenario = one_variant(STOCKADE, rules, {}, {"max_rounds": 10})
    used = build_encounter(scenario)
    stories = [story(used, index) for index in range(5)]
    for index in (3, 4):
        board = Board(used.board.layout, used.board.sound.muffle)
        fresh = Encounter(board, scenario.rules.build(), used.cast, used.objective, used.max_rounds)
        assert stories[index] == story(fresh, index)
    assert stories[3] != stories[4]
    assert any(isinstance(e, SpellCast) and not e.beforehand for each in stories for e in each)
