"""Where an attack can reach, and what a creature may aim at."""

from mypy_extensions import i64

from tactics.engine.actions.knowledge import Knowledge
from tactics.engine.interface.rules import GUESS_SQUARE, MISS_CHANCE, Rules
from tactics.engine.model import vicinity
from tactics.engine.model.actions import Action
from tactics.engine.model.attack import Attack
from tactics.engine.model.bodies import closest, squares_of
from tactics.engine.model.contact import LOCATED, ROUGH, SEEN
from tactics.engine.model.senses import Senses
from tactics.engine.model.unit import Unit
from tactics.world.board import Board
from tactics.world.links import walled_off
from tactics.world.measure import FOOT, NOWHERE, TOTAL_COVER
from tactics.world.scenery import Scenery
from tactics.world.sight import cover_of


def in_range(rules: Rules, board: Board, attack: Attack, here: i64, there: i64) -> bool:
    # A diagonal neighbour is in reach however diagonals count.
    if attack.melee:
        apart = board.apart(here, there)
        if apart <= 1 or rules.combat_system.reach_in_squares:
            return apart * 5 <= attack.long_range
    return board.distance(here, there) <= attack.long_range * FOOT


def can_hit(
    rules: Rules, senses: Senses, attack: Attack, here: i64, there: i64, scenery: Scenery
) -> bool:
    return (
        in_range(rules, senses.board, attack, here, there)
        and not walled_off(senses.links.between(here, there, scenery))
        and (not attack.melee or senses.board.within_arm(here, there, scenery))
    )


def can_hit_body(
    rules: Rules,
    senses: Senses,
    attack: Attack,
    here: i64,
    span: i64,
    there: i64,
    their_span: i64,
    scenery: Scenery,
) -> bool:
    """From any square of one body to any of another."""
    if span + their_span == 2:
        return can_hit(rules, senses, attack, here, there, scenery)
    return any(
        can_hit(rules, senses, attack, ours, theirs, scenery)
        for ours in squares_of(senses.board, here, span)
        for theirs in squares_of(senses.board, there, their_span)
    )


def in_burst(board: Board, attack: Attack, aim: i64, square: i64, scenery: Scenery) -> bool:
    return (
        board.distance(aim, square) <= attack.radius * FOOT
        and cover_of(board.sight.between(aim, square, scenery)) != TOTAL_COVER
    )


def body_in_burst(
    board: Board, attack: Attack, aim: i64, corner: i64, span: i64, scenery: Scenery
) -> bool:
    return any(in_burst(board, attack, aim, s, scenery) for s in squares_of(board, corner, span))


def fits_routine(unit: Unit, number: i64) -> bool:
    """Whether the attack can be the next of a multiattack that is under way."""
    return not unit.turn.attacks or _goes_on_routine(unit, number)  # apart, so this is inlined


def _goes_on_routine(unit: Unit, number: i64) -> bool:
    attack, turn = unit.creature.attacks[number], unit.turn
    return not attack.alone and (attack.per_turn == 0 or turn.made.count(number) < attack.per_turn)


def casting_refusal(known: Knowledge, number: i64, least_slot: i64) -> str:
    me = known.me
    spell = me.creature.magic.spells[number]
    if me.slot_for(number, least_slot) < 0:
        return f"it has no slot left for {spell.name}"
    if spell.level and me.turn.slot_spent:
        return "it has already spent a slot in this turn"
    return "it cannot speak the words" if spell.verbal and known.is_mute() else ""


def _spell_refusal(known: Knowledge, attack: Attack, action: Action) -> str:
    foe = known.foe(action.target)
    if attack.needs_sight and (foe is None or foe.level != SEEN):
        return "it sees no such enemy"
    return casting_refusal(known, attack.spell, action.slot)


def attack_refusal(known: Knowledge, action: Action) -> str:
    me = known.me
    if not 0 <= action.item < len(me.creature.attacks):
        return "it has no such attack"
    attack = me.creature.attacks[action.item]
    if attack.spell >= 0 and (refused := _spell_refusal(known, attack, action)):
        return refused
    if not me.has_uses(action.item):
        return f"its {attack.name} is used up"
    if attack.radius and me.turn.attacks:
        return "an area attack takes a whole action"
    if not fits_routine(me, action.item):
        return f"its multiattack has no room for its {attack.name}"
    aim, span = action.square, i64(1)
    if action.target >= 0:
        foe = known.foe(action.target)
        if foe is None or foe.out:
            return "it knows of no such enemy"
        if foe.level < LOCATED and not attack.radius:
            refused = known.rules.aim_refusal(foe)
            if refused:
                return refused
            if aim != NOWHERE and aim != foe.square and known.rules.targeting != GUESS_SQUARE:
                return "it must aim at the last known square"
        if aim == NOWHERE or foe.level >= LOCATED:
            aim, span = foe.square, foe.span if foe.level >= LOCATED else i64(1)
        if foe.level == ROUGH and known.rules.targeting == MISS_CHANCE and not attack.radius:
            # The enemy is on one of these, or on the square itself.
            for square in vicinity.beside(known.board, aim, me.square, me.scenery):
                if can_hit(known.rules, known.senses, attack, me.square, square, me.scenery):
                    return ""
    elif not attack.radius and known.rules.targeting != GUESS_SQUARE:
        return "it must name a target"
    if aim == NOWHERE:
        return "it does not know where to aim"
    return _line_refusal(known, attack, aim, span)


def _line_refusal(known: Knowledge, attack: Attack, aim: i64, span: i64) -> str:
    me, rules = known.me, known.rules
    if can_hit_body(rules, known.senses, attack, me.square, me.span, aim, span, me.scenery):
        return ""
    here, aim = closest(known.board, me.square, me.span, aim, span)
    if not in_range(rules, known.board, attack, here, aim):
        return "the target is out of range"
    if walled_off(known.senses.links.between(here, aim, me.scenery)):
        return "the target has total cover"
    return "something bars the way to the target"
