"""Random play reaches what the invariants speak of, and each one catches a state that breaks it."""

import pytest

from tactics.engine.battle import Battle
from tactics.engine.magic import castings
from tactics.engine.model.casting import Casting
from tactics.engine.model.effects import FIRST_CASTING, Effect
from tactics.formats.specs.rules import RulesSpec
from tactics.study.conformance import checks
from tactics.study.conformance.arenas import arena
from tactics.study.conformance.invariants import BrokenInvariantError, Inspector
from tactics.study.conformance.random_play import RandomBattle
from tactics.study.exact.small_scenes import staged
from tactics.world.measure import NOWHERE
from tactics.world.scenery import Torch
from tactics.world.veils import FOG

RULES = RulesSpec("5e-2014")
CASTERS, YARD = 4, 5  # arenas
R, S, G, H = range(4)


def test_random_play_casts_signals_climbs_falls_and_moves_a_large_body():
    kinds, cast, known, large_steps = set(), set(), set(), 0
    for number in range(checks._BATTLES):
        encounter, events = staged(arena(RULES, number)), []
        list(RandomBattle(encounter, number, events.append).play())
        for role in encounter.cast:
            known |= {spell.name for spell in role.creature.magic.spells if not spell.hurts}
        for event in events:
            kinds.add(kind := type(event).__name__)
            cast |= {event.spell} if kind == "SpellCast" else set()
            large_steps += kind == "Stepped" and encounter.cast[event.unit].creature.span > 1
    assert {"Signalled", "ClimbTried", "Fell", "Teleported", "SpellEnded", "SaveRolled"} <= kinds
    assert cast == known and large_steps > 20


def at(battle, x, y):
    return y * battle.board.width + x


def spell(battle, name):
    spells = [each for unit in battle.units for each in unit.creature.magic.spells]
    return next(each for each in spells if each.name == name)


def begin(battle, name, veil=None):
    return castings.begin(battle, battle.units[R], spell(battle, name), 2, NOWHERE, veil)


def setting(unit, **fields):
    def corrupt(battle):
        for name, value in fields.items():
            setattr(battle.units[unit], name, value)

    return corrupt


def placing(unit, x, y):
    return lambda battle: battle.place(battle.units[unit], at(battle, x, y))


def swelling_into_a_wall(battle):
    placing(G, 2, 0)(battle)
    battle.units[G].span = 2


def opening_a_door_as_an_animal(battle):
    battle.state.acting, battle.scenery.closed[0] = H, 0


def concentrating_twice(battle):
    begin(battle, "Invisibility")
    begin(battle, "Fog Cloud")


def concentrating_asleep(battle):
    sleep = begin(battle, "Sleep")
    castings.take_hold(battle, sleep, battle.units[R], sleep.spell.change)
    begin(battle, "Invisibility")


def lasting_an_eleventh_round(battle):
    begin(battle, "Sleep")
    battle.state.round += 11


def numbering_twice(battle):
    twins = [Casting(FIRST_CASTING, spell(battle, "Light"), 0, n, 9, NOWHERE, None) for n in (R, S)]
    battle.state.castings = tuple(twins)


def holding_without_a_casting(battle):
    battle.affect(battle.units[S], Effect(spell(battle, "Guidance").change, R, FIRST_CASTING))


def fogging_without_a_casting(battle):
    battle.scenery.veils = (battle.board.veil(FOG, (0,)),)


def holding_light_without_a_glow(battle):
    light = begin(battle, "Light")
    battle.affect(battle.units[R], Effect(light.spell.change, R, light.number))


def leaving_a_torch_behind(battle):
    battle.units[G].torch.square = 0


def forgetting_a_torch(battle):
    battle.scenery.torches = []


@pytest.mark.parametrize(
    ("number", "corrupt", "words"),
    [
        (YARD, placing(R, 7, 1), "G overlaps R"),
        (YARD, placing(R, 3, 0), "R stands in a wall"),
        (YARD, swelling_into_a_wall, "G stands in a wall"),
        (YARD, setting(R, span=2), "not its size"),
        (YARD, setting(R, square=1), "the floor's table is wrong"),
        (YARD, lambda battle: battle.vacate(battle.units[G]), "the floor's table is wrong"),
        (YARD, placing(H, 2, 3), "H is beyond its chain"),
        (YARD, setting(H, loot=1), "H is an animal, and carries"),
        (YARD, opening_a_door_as_an_animal, "H is an animal, and has worked a door"),
        (YARD, setting(R, spent=(0,)), "R has spent a slot"),
        (CASTERS, setting(R, spent=(3, 3)), "R has spent a slot"),
        (CASTERS, concentrating_twice, "R concentrates on two"),
        (CASTERS, concentrating_asleep, "R still concentrates"),
        (CASTERS, lasting_an_eleventh_round, "Sleep outlasts"),
        (CASTERS, numbering_twice, "one number"),
        (CASTERS, holding_without_a_casting, "S is under a spell that is not at work"),
        (CASTERS, fogging_without_a_casting, "not those of the spells"),
        (CASTERS, holding_light_without_a_glow, "R lacks the light"),
        (CASTERS, setting(R, glow=Torch(0, 5, 5)), "R has the light of no spell"),
        (CASTERS, leaving_a_torch_behind, "a light of G burns where it is not"),
        (CASTERS, forgetting_a_torch, "the lights on the map"),
    ],
)
def test_a_broken_state_is_caught(number, corrupt, words):
    battle, inspector = Battle(staged(arena(RULES, number))), Inspector()
    battle.begin_scene()
    for contact in battle.state.contacts:  # or a move by hand would first break what they know
        contact.known.in_contact = False
    inspector.check(battle)
    corrupt(battle)
    with pytest.raises(BrokenInvariantError, match=words):
        inspector.check(battle)
