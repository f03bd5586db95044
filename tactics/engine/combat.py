"""Making an attack: what it is aimed at, and all that follows from it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from tactics.engine import awareness, voices
from tactics.engine.actions import Action
from tactics.engine.creature import Attack
from tactics.engine.encounter import DIN, SILENT_KILL
from tactics.engine.ruleset import MISS_CHANCE
from tactics.engine.senses import Senses
from tactics.engine.state import LOCATED, SEEN, Unit
from tactics.engine.strike import strike
from tactics.world.board import Board
from tactics.world.links import walled_off
from tactics.world.measure import FOOT, NOWHERE, TOTAL_COVER
from tactics.world.scenery import Scenery
from tactics.world.sight import cover_of

if TYPE_CHECKING:
    from tactics.engine.battle import Battle


def in_range(board: Board, attack: Attack, here: i64, there: i64) -> bool:
    # Reach counts squares, so that a diagonal neighbour is in reach however diagonals count.
    if attack.melee:
        return board.apart(here, there) * 5 <= attack.long_range
    return board.distance(here, there) <= attack.long_range * FOOT


def can_hit(senses: Senses, attack: Attack, here: i64, there: i64, scenery: Scenery) -> bool:
    return in_range(senses.board, attack, here, there) and not walled_off(
        senses.links.between(here, there, scenery)
    )


def has_uses(unit: Unit, number: i64) -> bool:
    uses = unit.creature.attacks[number].uses
    return uses == 0 or _times(unit.attacks_used, number) < uses


def _times(made: tuple[int, ...], number: i64) -> i64:
    times: i64 = 0
    for other in made:
        times += i64(other == number)
    return times


def fits_routine(unit: Unit, number: i64) -> bool:
    """Whether the attack can be the next of a multiattack that is under way."""
    attack, turn = unit.creature.attacks[number], unit.turn
    if not turn.attacks:
        return True
    return not attack.alone and (
        attack.per_turn == 0 or _times(turn.made, number) < attack.per_turn
    )


def attack_action(battle: Battle, unit: Unit, action: Action) -> None:
    turn = unit.turn
    if turn.attacks:
        turn.attacks -= 1
    elif not unit.creature.attacks[action.item].alone:
        turn.attacks = unit.creature.multiattack - 1
    if turn.attacks:
        turn.made = (*turn.made, action.item)
    target = battle.units[action.target] if action.target >= 0 else None
    aim = action.square
    if target is not None:
        known = battle.contact(unit, target).known
        if aim == NOWHERE or known.level >= LOCATED:
            aim = known.square
    battle.rules.before_attack(battle, unit, unit.creature.attacks[action.item])
    _attack(battle, unit, action.item, target, aim)


def provoke(battle: Battle, mover: Unit, onward: i64) -> None:
    """Opportunity attacks on a creature about to step to `onward`."""
    for contact in battle.watched[mover.index]:
        enemy = contact.observer
        # A hider lets the chance go by rather than give itself away.
        ready = contact.known.level == SEEN and not enemy.hiding and enemy.reaction and enemy.active
        if ready and battle.board.apart(enemy.square, mover.square) * 5 <= enemy.creature.reach:
            _opportunity(battle, enemy, mover, onward)
            if not mover.active or battle.over:
                return


def _opportunity(battle: Battle, enemy: Unit, mover: Unit, onward: i64) -> None:
    board = battle.board
    for number, attack in enumerate(enemy.creature.attacks):
        if not attack.melee or attack.radius or not has_uses(enemy, number):
            continue
        if battle.rules.fourth_edition:
            provoked = board.apart(enemy.square, mover.square) == 1
        else:
            provoked = not in_range(board, attack, enemy.square, onward)
        if provoked and can_hit(battle.senses, attack, enemy.square, mover.square, battle.scenery):
            enemy.reaction = False
            if battle.narrating:
                battle.say(enemy, f"{enemy.name} makes an opportunity attack.")
            _attack(battle, enemy, number, mover, mover.square)
        return


def _attack(battle: Battle, unit: Unit, number: i64, target: Unit | None, aim: i64) -> None:
    attack = unit.creature.attacks[number]
    if attack.uses:
        unit.attacks_used = (*unit.attacks_used, number)
    if not battle.state.fighting:
        battle.start_fight(unit)
    victims = _in_burst(battle, unit, attack, aim) if attack.radius else []
    if not attack.radius:
        victim = _single_victim(battle, unit, attack, target, aim)
        if victim is not None:
            victims.append(victim)
    _count(battle, unit, target, victims)
    from_hiding = False
    for victim in victims:
        if victim.team != unit.team and battle.contact(victim, unit).hidden:
            from_hiding = True
    if from_hiding:
        battle.tally.units[unit.index].attacks_from_hiding += 1
    if battle.narrating and (attack.radius or not victims):
        ending = "" if victims else ": nobody is there"
        place = battle.board.place(aim)
        battle.say(unit, f"{unit.name} aims its {attack.name} at {place}{ending}.")
    for victim in victims:
        strike(battle, unit, attack, victim, aim)
    if battle.over:
        return
    silent = from_hiding and len(victims) == 1 and not victims[0].active
    battle.rules.after_attack(battle, unit, attack)
    for victim in victims:
        if victim.active and victim.team != unit.team:
            _react(battle, victim, unit)
    voices.din(battle, unit, target, aim, SILENT_KILL if silent else DIN)


def _single_victim(
    battle: Battle, unit: Unit, attack: Attack, target: Unit | None, aim: i64
) -> Unit | None:
    board, rules = battle.board, battle.rules
    if target is not None and rules.targeting == MISS_CHANCE:
        if not target.active or board.distance(aim, target.square) > rules.rough_radius * FOOT:
            return None
    else:
        occupant = battle.occupant(aim)
        if target is None or not target.active or target.square != aim:
            if occupant < 0 or battle.units[occupant].team == unit.team:
                return None
            target = battle.units[occupant]
    return (
        target
        if can_hit(battle.senses, attack, unit.square, target.square, battle.scenery)
        else None
    )


def _in_burst(battle: Battle, unit: Unit, attack: Attack, aim: i64) -> list[Unit]:
    board = battle.board
    if not can_hit(battle.senses, attack, unit.square, aim, battle.scenery):
        return []
    return [
        other
        for other in battle.units
        if other.active
        and other is not unit
        and in_burst(board, attack, aim, other.square, battle.scenery)
    ]


def in_burst(board: Board, attack: Attack, aim: i64, square: i64, scenery: Scenery) -> bool:
    return (
        board.distance(aim, square) <= attack.radius * FOOT
        and cover_of(board.sight.between(aim, square, scenery)) != TOTAL_COVER
    )


def _count(battle: Battle, unit: Unit, target: Unit | None, victims: list[Unit]) -> None:
    tally = battle.tally
    tally.units[unit.index].attacks_made += 1
    for victim in victims:
        tally.units[victim.index].attacks_received += 1
        victim.attacked_in = battle.state.round
    if not victims:
        tally.wasted_attacks += 1
        if target is not None:
            tally.units[target.index].attacks_received += 1


def _react(battle: Battle, victim: Unit, attacker: Unit) -> None:
    """The victim knows where the attack came from, unless the attacker is still hidden."""
    contact = battle.contact(victim, attacker)
    if contact.hidden:
        awareness.report(battle, contact, victim.square, battle.state.round)
    elif contact.known.level < LOCATED:
        awareness.find(battle, contact, "own attack")
