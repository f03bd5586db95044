"""Following a path field, with no thought of stealth."""

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from tactics.ai.mind import Mind
from tactics.engine.actions import DASH, DISENGAGE, MINOR, OPEN, RUN, Action, move_along
from tactics.engine.movement import is_diagonal, step_cost
from tactics.world.measure import FOOT, SQUARE, WAYS
from tactics.world.paths import Field


def next_way(mind: Mind, field: Field, here: i64) -> i64:
    """The field's way on, or a way round an enemy who stands there. -1 if there is none."""
    board, view = mind.board, mind.view
    way = field.way(here)
    if way < 0 or not view.foe_on(board.neighbour(here, way)):
        return way
    best: i64 = -1
    least = field.cost(here) + 1
    ways = board.ways(here)
    for other in range(i64(WAYS)):
        if ways >> other & 1:
            square = board.neighbour(here, other)
            if (
                field.cost(square) < least
                and not view.foe_on(square)
                and open_to(mind, here, other)
            ):
                best, least = other, field.cost(square)
    return best


def open_to(mind: Mind, here: i64, way: i64) -> bool:
    """Whether no door that it cannot open bars this step."""
    me = mind.me
    return not me.barred or mind.board.closed_door(here, way, me.scenery) not in me.barred


def path_along(mind: Mind, field: Field, budget: i64) -> vec[i32]:
    """As far along the field as the budget and one free door allow, ending on a free square."""
    board, me = mind.board, mind.me
    path = vec[i32](capacity=8)
    here, diagonals = me.square, me.turn.diagonals
    may_open, opened = me.turn.interaction, i64(-1)
    length: i64 = 0
    while True:
        way = next_way(mind, field, here)
        if way < 0:
            break
        budget -= step_cost(board, here, way, diagonals)
        door = board.closed_door(here, way, me.scenery)
        if budget < 0 or (door >= 0 and door != opened and (not may_open or me.locked_out(door))):
            break
        if door >= 0:
            may_open, opened = False, door
        diagonals += 1 if is_diagonal(way) else 0
        there = board.neighbour(here, way)
        if field.cost(there) >= field.cost(here) and len(path) > 1 and path[-2] == i32(there):
            break
        here = there
        path = append(path, i32(here))
        if not mind.view.ally_on(here):
            length = len(path)
    return path if length == len(path) else path[:length]


def one_move(mind: Mind) -> i64:
    """The movement in hand, or else what one move action buys where movement must be bought."""
    turn = mind.me.turn
    if mind.view.rules.fourth_edition and turn.move:
        return turn.movement + mind.me.creature.speed * FOOT
    return turn.movement


def follow(mind: Mind, path: vec[i32], hurry: bool, wary: bool = True) -> bool:
    """Move along the path, if `wary` stopping at news. True if it moved or learnt anything."""
    me = mind.me
    start = me.square
    if len(path) == 0 or not mind.view.attempt(move_along(path, hurry, wary)):
        return False
    mind.came_from = start
    return me.square != start or me.startled


def walk(mind: Mind, field: Field, budget: i64) -> bool:
    return follow(mind, path_along(mind, field, budget), False)


def sprint(mind: Mind, field: Field) -> bool:
    """Spend the whole turn on getting there, unless news comes. True if it did anything."""
    me, view = mind.me, mind.view
    me.startled = acted = False
    while view.my_turn() and not me.startled:
        if me.turn.movement >= SQUARE and walk(mind, field, me.turn.movement):
            acted = True
            continue
        way = next_way(mind, field, me.square)
        if way < 0:
            break
        door = mind.board.closed_door(me.square, way, me.scenery)
        if door >= 0 and (not me.turn.interaction or me.locked_out(door)):
            if not view.attempt(Action(OPEN, item=door)):
                break
        elif not _dash(mind, field, way):
            break
        acted = True
    return acted


def _dash(mind: Mind, field: Field, way: i64) -> bool:
    """Dash or run, unless allies fill all the way that it would gain."""
    me, stride = mind.me, mind.me.creature.speed * FOOT
    if not me.turn.can_pay(mind.view.cost(DASH)):
        return False
    crowded = mind.view.ally_on(mind.board.neighbour(me.square, way))
    if crowded and len(path_along(mind, field, me.turn.movement + stride)) == 0:
        return False
    return stride > 0 and mind.act(DASH if field.cost(me.square) <= stride else RUN)


def break_away(mind: Mind) -> bool:
    """Disengage before running, if that is cheap or several enemies would strike."""
    view, me = mind.view, mind.me
    if me.turn.disengaged or me.turn.moved or view.rules.fourth_edition:
        return False
    beside: i64 = 0
    for foe in view.foes:
        if view.noticed_by(foe) and mind.board.apart(me.square, foe.square) <= 1:
            beside += 1
    return beside >= (1 if view.cost(DISENGAGE) == MINOR else 2) and mind.act(DISENGAGE)
