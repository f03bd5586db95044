"""Following a path field, with no thought of stealth."""

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from tactics.ai.memory.mind import Mind
from tactics.engine.model.actions import DASH, OPEN, RUN, Action, move_along
from tactics.world.field import Field
from tactics.world.measure import FOOT, SQUARE, WAYS
from tactics.world.stride import NO_STRIDE, cost_of, diagonals_in, end_of


def next_stride(mind: Mind, field: Field, here: i64) -> i64:
    """The field's step on, or a step round an enemy who stands there, or NO_STRIDE."""
    stride = field.stride(here)
    if stride == NO_STRIDE or not mind.view.bars(end_of(stride)):
        return stride
    return _sidestep(mind, field, here)


def is_held_back(mind: Mind, field: Field) -> bool:
    """Whether it is at the end of its chain."""
    return mind.me.role.chain >= 0 and next_stride(mind, field, mind.me.square) == NO_STRIDE


def _sidestep(mind: Mind, field: Field, here: i64) -> i64:
    board, me = mind.board, mind.me
    best: i64 = NO_STRIDE
    least, astray = field.cost(here) + i64(me.role.chain < 0), i64(0)
    for way in range(i64(WAYS)):
        stride = board.stride(here, way)
        if stride == NO_STRIDE:
            continue
        square = end_of(stride)
        cost = field.cost(square)
        better = cost < least or (cost == least and field.astray(square) < astray)
        if better and not mind.view.bars(square):
            door = board.door_barring(here, stride, me.scenery)
            if door < 0 or door not in me.barred:
                best, least, astray = stride, cost, field.astray(square)
    return best


def path_along(mind: Mind, field: Field, budget: i64) -> vec[i32]:
    """As far along the field as the budget and one free door allow, ending on a free square."""
    me = mind.me
    path = vec[i32](capacity=8)
    here, diagonals = me.square, me.turn.diagonals
    may_open, opened = mind.view.has_hand_free(), i64(-1)
    while budget >= SQUARE:
        stride = next_stride(mind, field, here)
        if stride == NO_STRIDE:
            break
        budget -= cost_of(mind.view.felt(stride), diagonals)
        if budget < 0:
            break
        door = mind.board.door_barring(here, stride, me.scenery)
        if door >= 0 and door != opened:
            if not may_open or me.locked_out(door):
                break
            may_open, opened = False, door
        diagonals += diagonals_in(stride)
        there = end_of(stride)
        back = len(path) > 1 and i64(path[len(path) - 2]) == there
        if back and field.cost(there) >= field.cost(here):
            break
        here = there
        path = append(path, i32(here))
    return short_of_allies(mind, path)


def short_of_allies(mind: Mind, path: vec[i32]) -> vec[i32]:
    """A move may pass through an ally's square, but not end there."""
    length = len(path)
    while length and mind.view.ally_on(i64(path[length - 1])):
        length -= 1
    return path if length == len(path) else path[:length]


def one_move(mind: Mind) -> i64:
    return mind.view.rules.combat_system.one_move(mind.me)


def follow(mind: Mind, path: vec[i32], hurry: bool, wary: bool = True) -> bool:
    """Move along the path, if `wary` stopping at news. True if it moved or learnt anything."""
    me = mind.me
    start = me.square
    if not me.turn.interaction or (me.hiding and mind.view.rules.interaction_shows):
        here = start
        for number in range(len(path)):
            there = i64(path[number])
            door = mind.board.door_barring(here, mind.board.stride_to(here, there), me.scenery)
            if door >= 0:
                return _go_and_open(mind, path[:number], door, hurry, wary)
            here = there
    if len(path) == 0 or not mind.view.attempt(move_along(path, hurry, wary)):
        return False
    return me.square != start or me.startled


def _go_and_open(mind: Mind, path: vec[i32], door: i64, hurry: bool, wary: bool) -> bool:
    """Where a door ends a move or the mover's hiding, what comes after is decided afresh."""
    me, view = mind.me, mind.view
    path = short_of_allies(mind, path)
    me.startled = False
    moved = follow(mind, path, hurry, wary)
    if me.startled:
        return moved
    opening = Action(OPEN, item=door)
    return (view.attempt(opening) if view.has_hand_free() else mind.quietly(opening)) or moved


def open_onto_someone(mind: Mind, field: Field) -> bool:
    """A door is opened in passing, but there is no stepping onto whoever is right behind it."""
    here = mind.me.square
    stride = field.stride(here)
    if stride == NO_STRIDE or mind.view.free(end_of(stride)):
        return False
    door = mind.board.door_barring(here, stride, mind.me.scenery)
    return door >= 0 and mind.view.attempt(Action(OPEN, item=door))


def walk(mind: Mind, field: Field, budget: i64) -> bool:
    return follow(mind, path_along(mind, field, budget), False)


def go_up_to(mind: Mind, field: Field) -> bool:
    """One move toward whoever stands at the field's end. True if it did anything."""
    return walk(mind, field, one_move(mind)) or open_onto_someone(mind, field)


def sprint(mind: Mind, field: Field) -> bool:
    """Spend the whole turn on getting there, unless news comes. True if it did anything."""
    me, view = mind.me, mind.view
    me.startled = acted = False
    while view.my_turn() and not me.startled:
        if me.turn.movement >= SQUARE and walk(mind, field, me.turn.movement):
            acted = True
            continue
        stride = next_stride(mind, field, me.square)
        if stride == NO_STRIDE:
            break
        door = mind.board.door_barring(me.square, stride, me.scenery)
        if door >= 0 and (not me.turn.interaction or me.locked_out(door)):
            if not view.attempt(Action(OPEN, item=door)):
                break
        elif not _dash(mind, field, end_of(stride)):
            break
        acted = True
    return acted


def _dash(mind: Mind, field: Field, onto: i64) -> bool:
    """Dash or run, unless allies fill all the way that it would gain."""
    me, gain = mind.me, mind.me.creature.speed * FOOT
    if not me.turn.can_pay(mind.view.cost(DASH)):
        return False
    crowded = mind.view.ally_on(onto)
    if crowded and len(path_along(mind, field, me.turn.movement + gain)) == 0:
        return False
    return gain > 0 and mind.act(DASH if field.cost(me.square) <= gain else RUN)
