"""Getting past locks, and looking for a way in where none is known."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.memory.mind import AGAIN, DONE, PASS, Mind
from tactics.ai.memory.slots import knows
from tactics.engine.actions.locks import dc_of
from tactics.engine.model.actions import FORCE, INSPECT, UNLOCK, Action
from tactics.engine.model.spell import LOCK
from tactics.engine.model.unit import Unit
from tactics.world.field import Field
from tactics.world.measure import FAR, NOWHERE

_PICKS_BEFORE_FORCE: Final = 8
_LOOKS: Final = 3  # at each stretch of wall
_NEAR: Final = 4  # squares within which an ally is let try a lock


def pass_lock(mind: Mind, route: Field) -> i64:
    """Deal with a locked door that bars its next step or two. PASS if there is none."""
    board, me = mind.board, mind.me
    here = me.square
    for _ in range(2):
        way = route.way(here)
        if way < 0:
            break
        door = board.closed_door(here, way, me.scenery)
        if me.locked_out(door) and door in board.doors_beside(me.square):
            return work_lock(mind, door)
        here = board.neighbour(here, way)
    return PASS


def faces(mind: Mind, unit: Unit, door: i64, force: bool) -> i64:
    """On how many faces of a d20 it would succeed. One who has tried a lock can judge it."""
    if unit.creature.animal or (not force and door in unit.jammed):
        return 0
    skill = unit.creature.strength if force else unit.creature.lockpick
    skill += unit.creature.bonus_die.twice_mean() // 2
    return max(0, min(20, 21 + skill - dc_of(mind.board, door, force)))


def work_lock(mind: Mind, door: i64) -> i64:
    """Pick it while quiet is worth the time, and else do whichever is likelier."""
    view, memory, me = mind.view, mind.memory, mind.me
    pick, force = faces(mind, me, door, False), faces(mind, me, door, True)
    if not pick and not force:
        if not any(_could_help(mind, ally, door) for ally in [me, *view.allies()]):
            view.give_up_on(door)
            return AGAIN
        return DONE
    hurried = mind.hunted() or view.alarm() > 0 or not mind.sneaks
    fed_up = memory.failed_picks >= _PICKS_BEFORE_FORCE
    forces = force > 0 and (not pick or fed_up or (hurried and force > pick))
    if not view.attempt(Action(FORCE if forces else UNLOCK, item=door)):
        return DONE if me.turn.acted else PASS
    memory.failed_picks = memory.failed_picks + 1 if me.locked_out(door) else i64(0)
    memory.stalled = memory.blocked = 0
    return AGAIN


def _could_help(mind: Mind, ally: Unit, door: i64) -> bool:
    able = door in ally.keys or faces(mind, ally, door, False) + faces(mind, ally, door, True) > 0
    if ally.active and knows(ally, LOCK):
        return mind.memory.blocked < 2 * mind.weights.patience
    near = mind.board.apart(ally.square, mind.me.square) <= _NEAR
    return ally.active and able and near and mind.memory.blocked < mind.weights.patience


def place_to_probe(mind: Mind, goal: i64) -> i64:
    """The square nearest to a goal that it cannot reach, not yet well searched."""
    board, memory = mind.board, mind.memory
    if memory.spot != NOWHERE:
        return memory.spot
    reachable = mind.view.toward(mind.me.square)
    least: i64 = FAR
    for number in board.standable_squares():
        square: i64 = number
        if board.apart(square, goal) < least and reachable.cost(square) != FAR:
            looks = sum([1 for done in memory.probed if board.apart(done, square) <= 1])
            if board.apart(square, goal) + 6 * (looks // _LOOKS) < least:
                memory.spot, least = square, board.apart(square, goal) + 6 * (looks // _LOOKS)
    return memory.spot


def probe(mind: Mind) -> i64:
    memory, me = mind.memory, mind.me
    if not mind.view.attempt(Action(INSPECT, me.square)):
        return DONE
    memory.probed, memory.spot = (*memory.probed, me.square), NOWHERE
    memory.stalled = memory.blocked = 0
    return AGAIN
