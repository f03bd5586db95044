"""Moving, a square at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from tactics.engine import attention, awareness, combat, objects
from tactics.engine.actions import DASH, OPEN, Action
from tactics.engine.state import Unit
from tactics.world.board import Board
from tactics.world.measure import ALTERNATING, NOWHERE, STAIRS

if TYPE_CHECKING:
    from tactics.engine.battle import Battle


def is_diagonal(way: i64) -> bool:
    return way >= 4 and way != STAIRS


def step_cost(board: Board, square: i64, way: i64, diagonals: i64) -> i64:
    """The movement that a step takes, after `diagonals` diagonal steps this turn."""
    cost = board.step_cost(square, way)
    if board.diagonals == ALTERNATING and is_diagonal(way):
        return cost * (4 if diagonals & 1 else 2) // 3
    return cost


def move(battle: Battle, unit: Unit, action: Action) -> None:
    """Follow a path that is legal for all the mover knows, as far as it really goes."""
    board, turn = battle.board, unit.turn
    footing = unit.square  # the last square that it had to itself
    unit.startled = False
    for place in action.path:
        square = i64(place)
        way = board.way(unit.square, square)
        cost = step_cost(board, unit.square, way, turn.diagonals)
        while turn.movement < cost and battle.try_action(unit, Action(DASH)):
            pass
        if turn.movement < cost or not _clear_way(battle, unit, way, square):
            break
        if not turn.disengaged:
            combat.provoke(battle, unit, square)
        if not unit.active or unit.surprised or battle.over:
            break
        length = cost // 2 if board.difficult(square) else cost
        turn.movement -= cost
        turn.moved += length
        if is_diagonal(way):
            turn.diagonals += 1
        battle.place(unit, square)
        if battle.heat is not None and unit.team == battle.side:
            battle.heat.walked[square] += 1
        if unit.creature.view_angle:
            attention.face(battle, unit, way)
        if battle.narrator is not None:
            battle.narrator.step(unit)
        battle.rules.step(battle, unit, length, cost)
        _look_again(battle, unit)
        if battle.occupant(square) == unit.index:
            footing = square
            if action.wary and unit.startled:
                break
    if unit.active and unit.square != footing:
        battle.place(unit, footing)
        if battle.narrator is not None:
            battle.narrator.step_back(unit)
        _look_again(battle, unit)
    objects.look_around(battle, unit)


def _clear_way(battle: Battle, unit: Unit, way: i64, square: i64) -> bool:
    """Open a door in the way if that is free, and find whoever is walked into."""
    board = battle.board
    door = board.closed_door(unit.square, way, battle.scenery)
    if door >= 0:
        unit.scenery.closed[door] = 1
        if not unit.turn.interaction or not battle.try_action(unit, Action(OPEN, item=door)):
            return False
        if board.closed_door(unit.square, way, battle.scenery) >= 0:
            return False
    occupant = battle.occupant(square)
    if occupant < 0 or battle.units[occupant].team == unit.team:
        return True
    other = battle.units[occupant]
    if battle.narrating:
        battle.say(unit, f"{unit.name} walks into {other.name}.")
    awareness.find(battle, battle.contact(unit, other), "walked into")
    return False


def _look_again(battle: Battle, unit: Unit) -> None:
    # A carried light, or a body to hide behind, changes what others see of each other.
    if unit.torch.square != NOWHERE or battle.encounter.body_cover:
        awareness.refresh_all(battle)
    else:
        awareness.refresh_around(battle, unit, "")
