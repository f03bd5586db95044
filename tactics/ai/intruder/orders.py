"""What the scenario tells an intruder to do, whatever its script: a plan, or an ally to follow."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.combat import fighting, weapons
from tactics.ai.intruder import burglary, cues
from tactics.ai.memory.mind import AGAIN, DONE, PASS, Mind
from tactics.engine.actions.casting import aimed
from tactics.engine.actions.verb import A_DOOR
from tactics.engine.actions.verbs import VERBS
from tactics.engine.events.turns import Intent
from tactics.engine.model.actions import (
    ATTACK,
    CAST,
    FORCE,
    INSPECT,
    NOBODY,
    OPEN,
    TAKE,
    UNLOCK,
    WAIT,
    Action,
)
from tactics.engine.model.cast import Waypoint
from tactics.engine.model.contact import LOCATED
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
        if stop.victim >= 0 and cues.is_dealt_with(mind, stop.victim):
            _advance(mind)
            continue
        fetching = stop.after_loot and len(view.loot()) > 0
        shut = not memory.stop_done and view.toward(stop.square).cost(me.square) == FAR
        found = mind.hunted() and (stop.victim < 0 or not memory.tries)  # but for its own blow
        stuck = memory.blocked >= 3 * mind.weights.patience
        if not memory.plan_broken and (found or view.alarm() or ((shut or stuck) and not fetching)):
            memory.plan_broken = True
            view.think(Intent.ABANDON_PLAN)
        secrets = len(view.loot()) > 0 and len(me.barred) + len(view.concealed_loot()) > 0
        if not memory.plan_broken or (stop.verb == INSPECT and secrets and not shut):
            return None if fetching and not memory.plan_broken else stop
        _advance(mind)
    return None


def _advance(mind: Mind) -> None:
    memory, stop = mind.memory, mind.me.role.plan[mind.memory.stop]
    if stop.together:
        mind.view.stand_ready(stop.victim)  # so that nobody waits for it
    memory.stop += 1
    memory.waited = memory.tries = memory.awaited = 0
    memory.stop_done = memory.cued = False
    memory.closest = FAR


def has_just_come(mind: Mind) -> bool:
    """To a stop where there is something to do, which need not wait for its next turn."""
    stop, me = next_stop(mind), mind.me
    return stop is not None and stop.verb != WAIT and me.square == stop.square and me.turn.moved > 0


def lies_in_wait(mind: Mind) -> bool:
    """Whether its plan has an enemy still to strike, who had best stay where it is."""
    memory = mind.memory
    return not memory.plan_broken and any(s.victim >= 0 for s in mind.me.role.plan[memory.stop :])


def attend(mind: Mind) -> i64:
    """Do what the plan asks at the stop that it has reached. PASS if it should walk on."""
    view, memory, me = mind.view, mind.memory, mind.me
    stop = next_stop(mind)
    if stop is None:
        return PASS
    beside = mind.board.apart(me.square, stop.square) <= 1 and not view.free(stop.square)
    begun = memory.waited + memory.awaited > 0 or memory.stop_done
    if (
        me.square != stop.square
        and not beside
        and not begun
        and not (stop.victim >= 0 and memory.tries)
    ):
        return PASS
    memory.stalled = memory.blocked = 0
    if stop.until and not memory.cued:
        if not cues.has_come(mind, stop) and _awaits(mind, stop, cues.INTENTS[stop.until]):
            return DONE
        memory.cued, memory.awaited = True, 0
        return AGAIN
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


def _awaits(mind: Mind, stop: Waypoint, intent: Intent) -> bool:
    """False once it has waited as long as the plan allows."""
    memory = mind.memory
    if memory.awaited >= stop.at_most or memory.plan_broken:
        mind.view.think(Intent.STOP_WAITING)
        return False
    memory.awaited += 1
    mind.view.think(intent)
    return True


def _strike(mind: Mind, stop: Waypoint) -> i64:
    view, memory, victim = mind.view, mind.memory, mind.view.foe(stop.victim)
    if not weapons.can_attack(mind):
        return DONE
    ready = victim is not None and victim.level >= LOCATED and fighting.can_engage(mind, victim)
    if not memory.tries:
        view.stand_ready(stop.victim if ready else NOBODY)
    waits = not ready or (stop.together and not memory.tries and not cues.all_poised(mind, stop))
    if waits and not memory.tries and _awaits(mind, stop, Intent.AWAIT_ALLIES):
        return DONE
    if victim is None or not ready:
        return PASS
    memory.tries, memory.awaited = memory.tries + 1, 0
    struck = view.hidden() and weapons.strike(mind, victim)
    return AGAIN if struck or fighting.engage(mind, victim) else DONE


def _cast(mind: Mind, stop: Waypoint, casting: Action) -> i64:
    """It waits for a target that is not yet in range."""
    view, me = mind.view, mind.me
    if not me.turn.can_pay(VERBS[casting.verb].price(view.rules, me, casting)):
        return DONE
    if view.attempt(aimed(view, casting)):
        mind.memory.stop_done, mind.memory.awaited, mind.study = True, 0, None
        return AGAIN
    spent = casting.verb == CAST and me.slot_for(casting.item, casting.slot) < 0
    return DONE if not spent and _awaits(mind, stop, Intent.WAIT) else PASS


def _chore(mind: Mind, stop: Waypoint) -> i64:
    """PASS once it is done, or cannot be."""
    view, memory, me, verb = mind.view, mind.memory, mind.me, stop.verb
    if verb == WAIT or memory.tries >= _MOST_TRIES:
        return PASS
    if stop.casting is not None:
        return _cast(mind, stop, stop.casting)
    if verb == ATTACK:
        return _strike(mind, stop)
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
