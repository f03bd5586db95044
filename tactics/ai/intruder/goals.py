"""Where the objective sends an intruder next, and by which route."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.intruder import burglary, orders, teamwork
from tactics.ai.memory.mind import Mind
from tactics.engine.model.cast import ASSASSINATE, FIGHT, STEAL
from tactics.engine.model.contact import Foe
from tactics.world.measure import FAR, NOWHERE, SQUARE

_HELD: Final = 30 * SQUARE  # the detour that it makes rather than face an enemy on its goal
_LONG_WAIT: Final = 12  # turns


def must_fight(mind: Mind) -> bool:
    """Whether the objective itself calls for attacking the enemy that it would go for."""
    has_victim = mind.view.intruding and mind.view.objective.kind == ASSASSINATE
    return came_for(mind, mind.quarry() if has_victim else None)


def came_for(mind: Mind, foe: Foe | None) -> bool:
    """Whether the objective calls for attacking that enemy or, with none, any at all."""
    view = mind.view
    if not view.intruding or view.objective.kind == FIGHT:
        return True
    victim = foe is not None and foe.index == view.objective.target
    return victim and view.objective.kind == ASSASSINATE


def losing(mind: Mind) -> bool:
    """Whether it is badly hurt, empty-handed, and much nearer to a way out than to its goal."""
    view, me, memory = mind.view, mind.me, mind.memory
    if not view.intruding or me.loot or memory.goal == NOWHERE:
        return False
    to_go = i64(FAR) if memory.probing else view.toward(memory.goal).cost(me.square)
    return any(2 * view.toward(way_out).cost(me.square) < to_go for way_out in view.objective.exits)


def waits_for_team(mind: Mind) -> bool:
    """Whether it has come near the exit with its allies' part still to do."""
    view, goal = mind.view, mind.memory.goal
    return (
        view.has_allies
        and view.objective.kind == STEAL
        and not mind.memory.fleeing
        and not (mind.me.role.plan and orders.next_stop(mind))
        and goal in view.objective.exits
        and view.toward(goal).cost(mind.me.square) <= 8 * SQUARE
        and teamwork.job_unfinished(mind, goal)
    )


def goal(mind: Mind) -> i64:
    view, memory = mind.view, mind.memory
    kind = view.objective.kind
    stop = orders.next_stop(mind) if mind.me.role.plan else None
    memory.probing = False
    if memory.fleeing:
        square = _nearest(mind, view.objective.exits)
    elif stop is not None:
        square = stop.square
    elif not view.intruding or kind in (FIGHT, ASSASSINATE):
        square = _enemy_goal(mind)
    else:
        square = errand(mind)
        hopeful = len(mind.me.barred) > 0 or mind.me.creature.casts
        memory.probing = hopeful and view.toward(square).cost(mind.me.square) == FAR
        if memory.probing:
            square = burglary.place_to_probe(mind, square)
    if square != memory.goal:
        memory.goal = square
        memory.nearest = memory.fewest = FAR
        if not (memory.probing and memory.probed):  # the next stretch of wall is no new way in
            memory.listening_at = FAR
    return square


def errand(mind: Mind) -> i64:
    """Its next piece of loot or else its way out, whether or not it can get there."""
    view = mind.view
    steals = view.objective.kind == STEAL and len(view.loot()) > 0 and not mind.memory.fleeing
    return _nearest(mind, (teamwork.my_loot(mind) if steals else []) or view.objective.exits)


def _nearest(mind: Mind, squares: list[int]) -> i64:
    if mind.memory.goal in squares and not mind.view.foe_on(mind.memory.goal):
        return mind.memory.goal
    best: i64 = NOWHERE
    least: i64 = FAR + _HELD + 1
    for square in squares:
        cost = mind.view.toward(square).cost(mind.me.square)
        cost += _HELD if mind.view.foe_on(square) else 0
        if cost < least:
            best, least = square, cost
    return best


def _enemy_goal(mind: Mind) -> i64:
    """The latest place of the enemy it wants; failing that, where it was told; or anywhere."""
    view, memory, me = mind.view, mind.memory, mind.me
    victim = view.objective.target if view.intruding else i64(-1)
    latest: Foe | None = None
    for foe in view.foes:
        wanted = not foe.out and foe.square != NOWHERE and (victim < 0 or foe.index == victim)
        if wanted and (latest is None or mind.news_round(foe) > mind.news_round(latest)):
            latest = foe
    if latest is not None and mind.news_round(latest) > memory.visited:
        if latest.in_contact or mind.board.apart(me.square, latest.square) > 1:
            return latest.square
        memory.visited = mind.news_round(latest)
    if memory.spot == NOWHERE and victim >= 0:
        memory.spot = view.objective.target_start
    if memory.spot == NOWHERE or mind.board.apart(me.square, memory.spot) <= 1:
        memory.spot = anywhere(mind)
    return memory.spot


def anywhere(mind: Mind) -> i64:
    """A random square that it can walk to."""
    squares = mind.board.standable_squares()
    from_here = mind.view.toward(mind.me.role.start)
    for _ in range(20):
        square: i64 = squares[mind.view.pick(len(squares))]
        if from_here.cost(square) != FAR:
            return square
    return mind.me.role.start


def note_progress(mind: Mind) -> None:
    """At the end of a turn, see whether it came any nearer to its goal."""
    memory = mind.memory
    if memory.goal == NOWHERE:
        return
    to_go = mind.view.toward(memory.goal).cost(mind.me.square)
    # A safe way may lead far round, so its own count of turns tells of progress too.
    turns = memory.fewest if mind.values is None else mind.values.turns(mind.me.square)
    nearer = turns < memory.fewest < FAR
    memory.fewest = min(turns, memory.fewest)
    if to_go < memory.nearest or nearer or mind.attacked:
        memory.nearest = min(to_go, memory.nearest)
        # Were it to grow patient again at its first step, it would turn back.
        sets_off = memory.blocked > 0 and memory.stalled >= _LONG_WAIT and not mind.attacked
        if not sets_off:
            memory.stalled //= 2
        memory.blocked = memory.circling = 0
    elif mind.ran:
        memory.stalled += 1
        memory.blocked, memory.circling = 0, memory.circling + 1
    elif not mind.listening:
        memory.stalled += 1
        memory.blocked += 1
