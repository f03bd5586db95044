"""What the scenario tells an intruder to do, whatever its script: a plan, or an ally to follow."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.intruder import burglary
from tactics.ai.memory.mind import AGAIN, DONE, PASS, Mind
from tactics.engine.actions.verb import A_DOOR
from tactics.engine.actions.verbs import VERBS
from tactics.engine.events.turns import Intent
from tactics.engine.model.actions import FORCE, INSPECT, OPEN, TAKE, UNLOCK, WAIT, Action
from tactics.engine.model.cast import Waypoint
from tactics.engine.model.unit import Unit
from tactics.world.measure import FAR, NOWHERE, SQUARE

_MOST_TRIES: Final = 8
_NEARLY_OUT: Final = 6 * SQUARE


def next_stop(mind: Mind) -> Waypoint | None:
    """The plan breaks on being found, at the alarm, or at a way that stays shut.

    Only its searches are then kept, since no script could know where to make them.
    """
    view, memory, me = mind.view, mind.memory, mind.me
    plan = me.role.plan
    while memory.stop < len(plan):
        stop = plan[memory.stop]
        shut = view.toward(stop.square).cost(me.square) == FAR
        stuck = memory.blocked >= 3 * mind.weights.patience
        if not memory.plan_broken and (shut or stuck or mind.hunted() or view.alarm()):
            memory.plan_broken = True
            view.think(Intent.ABANDON_PLAN)
        secrets = len(view.loot()) > 0 and len(me.barred) + len(view.concealed_loot()) > 0
        if not memory.plan_broken or (stop.verb == INSPECT and secrets and not shut):
            return stop
        _advance(mind)
    return None


def _advance(mind: Mind) -> None:
    memory = mind.memory
    memory.stop += 1
    memory.waited = memory.tries = 0
    memory.stop_done = False


def attend(mind: Mind) -> i64:
    """Do what the plan asks at the stop that it has reached. PASS if it should walk on."""
    view, memory, me = mind.view, mind.memory, mind.me
    stop = next_stop(mind)
    if stop is None:
        return PASS
    beside = mind.board.apart(me.square, stop.square) <= 1 and not view.free(stop.square)
    if me.square != stop.square and not beside and not memory.waited:
        return PASS
    memory.stalled = memory.blocked = 0
    if not memory.stop_done:
        answer = _chore(mind, stop)
        if answer != PASS:
            return answer
        memory.stop_done = True
    if memory.waited < stop.wait and not memory.plan_broken:
        memory.waited += 1
        view.think(Intent.WAIT)
        return DONE
    _advance(mind)
    return AGAIN


def _chore(mind: Mind, stop: Waypoint) -> i64:
    """PASS once it is done, or cannot be."""
    view, memory, me, verb = mind.view, mind.memory, mind.me, stop.verb
    if verb == WAIT or memory.tries >= _MOST_TRIES:
        return PASS
    if not me.turn.can_pay(view.cost(verb)):
        return DONE
    secrets = len(me.barred) + len(view.concealed_loot())
    if VERBS[verb].names == A_DOOR:
        action = Action(verb, item=view.door_at(stop.to))
    elif verb == TAKE and stop.to == NOWHERE:
        return PASS  # `grab` has seen to it
    else:
        action = Action(verb, me.square if verb == INSPECT and stop.to == NOWHERE else stop.to)
    if verb == OPEN and me.locked_out(action.item):
        return burglary.work_lock(mind, action.item)
    if not view.attempt(action):
        return PASS
    memory.tries += 1
    if verb == INSPECT:
        memory.stop_done = len(me.barred) + len(view.concealed_loot()) < secrets
    else:
        memory.stop_done = verb not in (OPEN, UNLOCK, FORCE) or not me.locked_out(action.item)
    return AGAIN


def leader(mind: Mind) -> Unit | None:
    """The ally that it follows, until it is on the run with the loot or the job is all but over."""
    view, me = mind.view, mind.me
    if me.role.follow < 0 or me.loot or mind.memory.fleeing:
        return None
    cast = view.allies()
    ahead = me.role.follow
    for _ in range(len(cast)):
        for ally in cast:
            if ally.index == ahead and not ally.active and ally.hp <= 0:
                ahead = ally.role.follow  # it closes up behind the fallen
    for ally in cast:
        if ally.index == ahead and ally.active:
            homeward = len(view.objective.exits) > 0 and not view.loot()
            near = homeward and any(
                view.toward(way_out).cost(me.square) <= _NEARLY_OUT
                for way_out in view.objective.exits
            )
            lost = view.toward(ally.square).cost(me.square) == FAR
            return None if lost or near or (homeward and (view.alarm() or mind.hunted())) else ally
    return None
