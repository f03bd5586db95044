"""A fork goes on exactly as its parent would, and leaves its parent alone."""

import pytest

import tactics
from tactics.engine.battle import Battle
from tactics.engine.copying import ForkError
from tactics.engine.dice.rolling import Dice
from tactics.engine.encounter import Encounter
from tactics.engine.model.options import Options
from tactics.engine.model.tape import Tape
from tactics.engine.steps import Step
from tactics.extend import HIDE, Action, Agent, Fifth2014, Notes
from tactics.formats.building.encounter import build_encounter
from tactics.formats.parsing.bundled import bundled
from tactics.rules import RULESETS
from tactics.study.arguments import one_variant
from tactics.study.exact.fingerprint import fingerprint
from tactics.study.exact.outcomes import follow

from ..ai.twins import STOCKADE, recast
from ..golden.remake import CASTS
from ..golden.subclasses import Afresh

cases = pytest.mark.parametrize
pytestmark = pytest.mark.filterwarnings("ignore::tactics.InputWarning")


def counts(battle):
    tape = Tape()
    battle.tally.exchange(tape)
    return tape.values


def one_turn(battle):
    unit = battle.next_turn()
    if unit is not None:
        battle.play_turn(unit)
        battle.end_turn()


def assert_a_chain_of_forks_plays_alike(encounter, number):
    """Each turn is played by a fork of the last, whose parent then plays on with other dice."""
    plain, heir = Battle(encounter, 1, number), Battle(encounter, 1, number)
    plain.begin()
    heir.begin()
    while not plain.over:
        parent, heir = heir, heir.fork()
        parent.dice = Dice(2, number, encounter.lucks)
        for battle in (parent, heir, plain):
            one_turn(battle)
    assert fingerprint(heir) == fingerprint(plain)
    assert counts(heir) == counts(plain) == counts_of_a_run(encounter, number)


def counts_of_a_run(encounter, number):
    battle = Battle(encounter, 1, number)
    battle.run()
    return counts(battle)


@cases("scenario", bundled("scenario"))
@cases("rules", RULESETS)
def test_on_the_bundled_maps(rules, scenario):
    assert_a_chain_of_forks_plays_alike(build_encounter(one_variant(scenario, rules, {}, {})), 0)


@cases("cast", CASTS)
@cases("guards", ["hunter", "servant", "random"])
def test_with_other_scripts_and_stat_blocks(guards, cast):
    encounter = build_encounter(one_variant("embassy", None, {"guards": guards}, CASTS[cast]))
    for number in range(3):
        assert_a_chain_of_forks_plays_alike(encounter, number)


@cases("rules", RULESETS)
def test_a_fork_has_every_attribute_of_its_parent(rules):
    """A field left off a class's `exchange` fails this."""
    scenario = one_variant("embassy", rules, {"guards": "hunter"}, CASTS["dull"])
    battle = Battle(build_encounter(scenario))
    battle.begin()
    while (unit := battle.next_turn()) is not None:
        battle.play_turn(unit)
        assert fingerprint(battle.fork()) == fingerprint(battle)
        battle.end_turn()


@cases("rules", RULESETS)
def test_with_spells_large_bodies_and_plans_that_wait(rules):
    encounter = build_encounter(one_variant(STOCKADE, rules, {}, {"max_rounds": 8}))
    assert_a_chain_of_forks_plays_alike(encounter, 0)


@cases("rules", ["5e-2014", "5e-2024", "pf2e"])
def test_a_fork_has_every_attribute_that_spells_and_plans_change(rules):
    battle = Battle(build_encounter(one_variant(STOCKADE, rules, {}, {"max_rounds": 6})), 1)
    battle.begin()
    met = set()
    while (unit := battle.next_turn()) is not None:
        battle.play_turn(unit)
        assert fingerprint(battle.fork()) == fingerprint(battle)
        held = {
            "veil": battle.scenery.veils,
            "aura": any(casting.spell.is_aura for casting in battle.state.castings),
            "glow": unit.glow,
            "signal": unit.signals,
            "wait": battle.agents[unit.index].memory.awaited,
            "large": unit.span > 1,
        }
        met |= {name for name, value in held.items() if value}
        battle.end_turn()
    assert met == set(held)


def test_a_users_notes_are_copied():
    encounter = build_encounter(one_variant("manor", Afresh, {}, {}))
    for number in range(3):
        assert_a_chain_of_forks_plays_alike(encounter, number)


def test_new_dice_give_new_battles():
    encounter = build_encounter(tactics.load("manor"))
    battle, endings = Battle(encounter), set()
    battle.begin()
    before = fingerprint(battle)
    for number in range(8):
        fork = battle.fork(Dice(5, number, encounter.lucks))
        while not fork.over:
            one_turn(fork)
        endings.add(tuple(counts(fork)))
    assert len(endings) > 4 and fingerprint(battle) == before


IDLE = object()


class Plain(Notes):
    def __init__(self):
        self.turns, self.met = [], {}

    def is_due(self):
        return len(self.turns) == 2


class WithASentinel(Plain):
    def __init__(self):
        super().__init__()
        self.mode = IDLE

    def is_due(self):
        return self.mode is IDLE and super().is_due()


class WithAFunction(Plain):
    def __init__(self):
        super().__init__()
        self.is_due = lambda turns=self.turns: len(turns) == 2


class HidesOnItsSecondTurn(Agent):
    def __init__(self):
        self.plan = iter([False, True])

    def take_turn(self, view):
        if next(self.plan):
            view.do(Action(HIDE))


def staged(scene, notes=Notes, agent=None):
    class HidesWhenDue(Fifth2014):
        def notes(self):
            return notes()

        def start_turn(self, battle, unit):
            if isinstance(unit.notes, Plain):
                unit.notes.turns.append(unit)
                unit.notes.met[battle.watchers(unit)[0].observer] = True
                if unit.notes.is_due():
                    self.hide(battle, unit)
                    battle.look_again(unit)

    old = scene("5e-2014", "G..R", ambient="dim").encounter
    cast = [old.cast[0], recast(old.cast[1], agent=agent)]
    return Encounter(old.board, HidesWhenDue(Options()), cast)


def test_copied_notes_refer_to_the_fork(scene):
    battle = Battle(staged(scene, Plain))
    battle.begin_scene()
    battle.start_turn(battle.units[1])
    guard, rogue = battle.fork().units
    assert (rogue.notes.turns, rogue.notes.met) == ([rogue], {guard: True})


@cases(
    "users",
    [{"notes": WithASentinel}, {"notes": WithAFunction}, {"agent": HidesOnItsSecondTurn}],
)
def test_exact_odds_hold_for_what_cannot_be_copied(scene, users):
    encounter = staged(scene, **users)
    with pytest.raises(ForkError):
        Battle(encounter).fork()
    turn = Step(1, "agent")
    chances = follow(encounter, [turn, turn], lambda battle: [battle.is_hidden(battle.units[1])])
    # A passive Perception of 10 finds totals under 10.
    assert chances.exact and chances.after[2][True] == 11 / 20
