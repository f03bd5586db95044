"""Casting a spell: what it costs, what forbids it, and who hears it."""

from typing import final

from mypy_extensions import i64

from tactics.engine.actions import spellwork
from tactics.engine.actions.aiming import casting_refusal
from tactics.engine.actions.initiative import start_fight
from tactics.engine.actions.knowledge import Knowledge
from tactics.engine.actions.looking import look_around
from tactics.engine.actions.verb import ANYTHING, Verb, casting_cost
from tactics.engine.battlefield import Battlefield
from tactics.engine.events.magic import Cause
from tactics.engine.interface.rules import Rules, whispers
from tactics.engine.magic import castings
from tactics.engine.model.actions import CAST, Action
from tactics.engine.model.bodies import closest, squares_of
from tactics.engine.model.contact import SEEN
from tactics.engine.model.spell import ALLY, ENEMY, ITS_CASTING, LOCK, MINUTES, SELF, Spell
from tactics.engine.model.unit import Unit
from tactics.engine.perception import awareness, voices
from tactics.world.links import walled_off
from tactics.world.measure import FOOT, NOWHERE


@final
class Cast(Verb):
    """`item` is the number of one of its spells. One that does damage is cast as an attack."""

    def __init__(self) -> None:
        super().__init__("cast", ANYTHING, planned=True)

    def cost(self, rules: Rules, unit: Unit) -> i64:
        """The least that any spell does."""
        return rules.combat_system.quick_spell_cost

    def price(self, rules: Rules, unit: Unit, action: Action) -> i64:
        known = 0 <= action.item < len(unit.creature.magic.spells)
        return casting_cost(rules, unit, action.item) if known else self.cost(rules, unit)

    def refusal(self, known: Knowledge, action: Action) -> str:
        spells = known.me.creature.magic.spells
        if not 0 <= action.item < len(spells) or spells[action.item].hurts:
            return "it has no such spell"
        spell = spells[action.item]
        if spell.time == MINUTES:
            return "it takes too long to cast in a battle"
        return casting_refusal(known, action.item, action.slot) or _aim_refusal(
            known, action, spell
        )

    def perform(self, battle: Battlefield, unit: Unit, action: Action) -> None:
        spell = unit.creature.magic.spells[action.item]
        unit.turn.whispered = whispers(battle.rules, unit.creature, spell)
        slot = _begin(battle, unit, action, spell, False)
        if spell.hostile and not battle.state.fighting:
            start_fight(battle, unit)
        # Those whom it overcomes make nothing of the words.
        if not spell.hostile:
            voices.say_spell(battle, unit, action.item)
        spellwork.resolve(battle, unit, action, slot)
        awareness.refresh_all(battle)
        look_around(battle, unit)
        if spell.hostile:
            voices.say_spell(battle, unit, action.item)


def aimed(known: Knowledge, action: Action) -> Action:
    """An area that names a creature and no square falls where that one is, for all it knows."""
    if action.verb != CAST or action.square != NOWHERE or action.target < 0:
        return action
    foe = known.foe(action.target)
    square = i64(NOWHERE) if foe is None or foe.out or foe.sign else foe.square
    for ally in [known.me, *known.allies()]:
        square = ally.square if ally.index == action.target else square
    placed = Action(CAST, square, action.target, action.item)
    placed.slot, placed.others = action.slot, action.others
    return placed


def cast_beforehand(battle: Battlefield, unit: Unit, action: Action) -> None:
    """Before anyone has looked. It takes its slot, but is not heard, and needs no range."""
    spell = unit.creature.magic.spells[action.item]
    spellwork.resolve(battle, unit, action, _begin(battle, unit, action, spell, True))
    if unit.creature.incapacitated:
        castings.stop_concentrating(battle, unit, Cause.CONCENTRATION)


def _begin(battle: Battlefield, unit: Unit, action: Action, spell: Spell, early: bool) -> i64:
    slot = unit.slot_for(action.item, action.slot)
    unit.spend(action.item, slot)
    unit.turn.slot_spent = unit.turn.slot_spent and not early
    spellwork.announce(battle, unit, action, slot, early)
    if not early:
        castings.end_by(battle, unit, ITS_CASTING)
    if spell.concentration:
        castings.stop_concentrating(battle, unit, Cause.ANOTHER_SPELL)
    return slot


def _aim_refusal(known: Knowledge, action: Action, spell: Spell) -> str:
    me = known.me
    if spell.aim == SELF and action.target not in (-1, me.index):
        return "it can be cast only on oneself"
    if spell.aim in (ALLY, ENEMY):
        targets = spellwork.targets_of(me, action)
        more = (me.slot_for(action.item, action.slot) - spell.level) * spell.more_targets
        if len(targets) > 1 + more:
            return "that is too many targets for the slot"
        refusals = [_target_refusal(known, spell, target) for target in targets]
        return max(refusals)
    return (
        "" if spell.aim == SELF and not spell.teleports else _square_refusal(known, action, spell)
    )


def _target_refusal(known: Knowledge, spell: Spell, target: i64) -> str:
    if spell.aim == ENEMY:
        foe = known.foe(target)
        if foe is None or foe.out or foe.level != SEEN:
            return "it sees no such enemy"
        return _range_refusal(known, spell, foe.square, foe.span)
    for ally in [known.me, *known.allies()]:
        if ally.index == target and ally.active:
            touches = spell.feet > 5 or known.can_touch(ally)
            refused = _range_refusal(known, spell, ally.square, ally.span)
            return refused if touches else "it is out of reach"
    return "it has no such ally"


def _square_refusal(known: Knowledge, action: Action, spell: Spell) -> str:
    me, square = known.me, action.square
    if square == NOWHERE:
        return "it does not know where to aim"
    if spell.aim == LOCK:
        door = known.door_seen_at(square)
        far = door >= 0 and known.distance_to(square) > spell.feet * FOOT
        return "it sees no closed door there" if door < 0 else "it is out of range" if far else ""
    if not known.board.standable(square):
        return "it must be aimed at the floor"
    if spell.teleports and (square == me.square or not known.free(square) or known.bars(square)):
        return "there is no room there"
    if spell.teleports and not known.sees_square(square):
        return "it cannot see that square"
    return _range_refusal(known, spell, square, 1)


def _range_refusal(known: Knowledge, spell: Spell, square: i64, span: i64) -> str:
    me, board = known.me, known.board
    here, there = closest(board, me.square, me.span, square, span)
    if board.apart(here, there) > 1 and board.distance(here, there) > spell.feet * FOOT:
        return "it is out of range"
    for ours in me.body(board):
        for theirs in squares_of(board, square, span):
            if not walled_off(known.senses.links.between(ours, theirs, me.scenery)):
                return ""
    return "something is in the way"
