"""What the games that count in squares have in common."""

from mypy_extensions import i64

from tactics.engine.interface.table import Table
from tactics.engine.model.bodies import closest
from tactics.engine.model.creature import Creature
from tactics.engine.model.unit import Unit
from tactics.world.measure import SQUARE


def half_speed(creature: Creature) -> i64:
    """In whole squares."""
    return creature.speed // 10 * SQUARE


def flanks(battle: Table, unit: Unit, target: Unit) -> bool:
    """With an ally on the opposite side or corner."""
    if not _can_flank(battle, unit, target):
        return False
    east, south = _side(battle, unit, target)
    for contact in battle.watched[target.index]:
        ally = contact.observer
        if ally.team == unit.team and ally.active and _can_flank(battle, ally, target):
            armed = any(ally.has_uses(number) for number in range(len(ally.creature.attacks)))
            across, down = _side(battle, ally, target)
            if armed and across == -east and down == -south:
                return True
    return False


def _side(battle: Table, unit: Unit, target: Unit) -> tuple[i64, i64]:
    board = battle.board
    here, there = closest(board, unit.square, unit.span, target.square, target.span)
    return board.x(here) - board.x(there), board.y(here) - board.y(there)


def _can_flank(battle: Table, unit: Unit, target: Unit) -> bool:
    creature = unit.creature
    if unit.surprised or not creature.can_act or (creature.blinded and not creature.blindsight):
        return False
    return battle.in_touch(unit, target)
