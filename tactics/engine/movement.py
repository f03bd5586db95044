"""Moving, a square at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from tactics.engine import attention, awareness, combat, objects
from tactics.engine.actions import DASH, OPEN, Action
from tactics.engine.state import Unit
from tactics.world.measure import NOWHERE
from tactics.world.stride import AT_DOOR, cost_of, diagonals_in, end_of, length_of, way_of

if TYPE_CHECKING:
    from tactics.engine.battle import Battle


def move(battle: Battle, unit: Unit, action: Action) -> None:
    """Follow a path that is legal for all the mover knows, as far as it really goes."""
    board, turn = battle.board, unit.turn
    footing = unit.square  # the last square that it had to itself
    unit.startled = False
    for place in action.path:
        square = i64(place)
        stride = board.stride_to(unit.square, square)
        cost = cost_of(stride, turn.diagonals)
        while turn.movement < cost and battle.try_action(unit, Action(DASH)):
            pass
        hindered = stride & AT_DOOR != 0 or battle.occupant(square) >= 0
        if turn.movement < cost or (hindered and not _clear_way(battle, unit, stride)):
            break
        if not turn.disengaged:
            combat.provoke(battle, unit, square)
        if not unit.active or unit.surprised or battle.over:
            break
        length = length_of(stride, cost)
        turn.movement -= cost
        turn.moved += length
        turn.diagonals += diagonals_in(stride)
        battle.place(unit, square)
        if battle.heat is not None and unit.team == battle.side:
            battle.heat.walked[square] += 1
        if unit.creature.view_angle:
            attention.face(battle, unit, way_of(stride))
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


def _clear_way(battle: Battle, unit: Unit, stride: i64) -> bool:
    """Open a door in the way if that is free, and find whoever is walked into."""
    board = battle.board
    door = board.door_barring(unit.square, stride, battle.scenery)
    if door >= 0:
        unit.scenery.closed[door] = 1
        if not unit.turn.interaction or not battle.try_action(unit, Action(OPEN, item=door)):
            return False
        if board.door_barring(unit.square, stride, battle.scenery) >= 0:
            return False
    occupant = battle.occupant(end_of(stride))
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
