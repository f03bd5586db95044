"""Locked doors, and the keys to them."""

from typing import Final

from mypy_extensions import i64

from tactics.engine.battlefield import Battlefield
from tactics.engine.dice.rolling import COMBAT, STRAIGHT
from tactics.engine.events.objects import KeysTaken, KeyTurned, LockFound, LockTried
from tactics.engine.interface.checks import check_by
from tactics.engine.model import vicinity
from tactics.engine.model.state import without
from tactics.engine.model.unit import Unit
from tactics.world.board import Board

HARDER_TO_FORCE: Final = 5  # than to pick, unless the door says otherwise


def dc_of(board: Board, door: i64, force: bool) -> i64:
    lock = board.layout.doors[door]
    return (lock.force_dc or lock.locked_dc + HARDER_TO_FORCE) if force else lock.locked_dc


def holds(battle: Battlefield, unit: Unit, door: i64) -> bool:
    """Try the handle. Without a key, it learns of the lock."""
    if door not in battle.state.locked:
        return False
    if door in unit.keys:
        if battle.narrating:
            battle.tell(KeyTurned(unit.index, door))
        if not battle.house.keys_relock:
            release(battle, unit, door)
        return False
    if door not in unit.known_locked:
        if battle.narrating:
            battle.tell(LockFound(unit.index, door))
        _learn(battle, unit, door)
        unit.startled = True
    return True


def confidants(battle: Battlefield, unit: Unit) -> list[Unit]:
    """Those who come to know what it finds out about a door, itself among them."""
    if not battle.house.doors_shared:
        return [unit]
    return [ally for ally in battle.units if ally.team == unit.team]


def _learn(battle: Battlefield, unit: Unit, door: i64) -> None:
    for ally in confidants(battle, unit):
        if door not in ally.known_locked:
            ally.known_locked = (*ally.known_locked, door)


def release(battle: Battlefield, unit: Unit, door: i64) -> None:
    battle.state.locked = without(battle.state.locked, door)
    for ally in confidants(battle, unit):
        if door in ally.known_locked:
            ally.known_locked = without(ally.known_locked, door)
            if door in ally.barred:
                ally.barred = without(ally.barred, door)


def attempt(battle: Battlefield, unit: Unit, door: i64, force: bool) -> None:
    """Pick the lock or force it."""
    board = battle.board
    if door in battle.state.locked and (force or holds(battle, unit, door)):
        dc = dc_of(board, door, force)
        skill = unit.creature.strength if force else unit.creature.lockpick
        counted = battle.tally.stealth_dice
        works = check_by(unit.creature, skill, STRAIGHT).roll(battle, unit.dice + COMBAT, dc) >= dc
        battle.tally.stealth_dice = counted  # a lock is no part of what stealth costs in dice
        if battle.narrating:
            battle.tell(LockTried(unit.index, door, force, battle.roll_told(), dc))
        if works:
            release(battle, unit, door)
        else:
            _learn(battle, unit, door)
            if not force and not battle.house.retry_locks:
                unit.jammed = (*unit.jammed, door)
    elif door in unit.known_locked and door not in battle.state.locked:
        unit.known_locked = without(unit.known_locked, door)


def take_keys(battle: Battlefield, unit: Unit) -> None:
    """From any fallen creature within reach."""
    for body in [] if unit.creature.animal else battle.units:
        fallen = body.hp <= 0 and len(body.keys) > 0 and battle.house.keys_from_fallen
        if fallen and vicinity.at_hand(battle.board, unit.square, body.square, battle.scenery):
            unit.keys, body.keys = unit.keys + body.keys, ()
            # A key opens a lock that it had given up on, but shows it no secret door.
            unit.barred = tuple(
                [d for d in unit.barred if d not in unit.keys or d not in unit.known_locked]
            )
            if battle.narrating:
                battle.tell(KeysTaken(unit.index, body.index))
