"""A guard's ways of getting help: the bell, and the sleepers."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.memory.mind import AGAIN, DONE, PASS, Mind, is_slight
from tactics.ai.navigation import walking
from tactics.engine.events.turns import Intent
from tactics.engine.model.actions import RING, WAKE, Action
from tactics.engine.model.unit import Unit
from tactics.world.measure import NOWHERE, SQUARE

_TO_A_SLEEPER: Final = 6 * SQUARE


def _is_sure(mind: Mind) -> bool:
    lead = mind.lead()
    return lead is not None and not is_slight(lead)


def _can_ring(unit: Unit) -> bool:
    return unit.creature.can_act and not unit.creature.animal and unit.role.chain < 0


def raise_alarm(mind: Mind) -> i64:
    """Go and ring the nearest bell, unless an ally who has been warned is nearer to one."""
    view, me = mind.view, mind.me
    if not view.bells or view.alarm() or not _can_ring(me) or not _is_sure(mind):
        return PASS
    if view.intruding and view.objective.fails_on_alarm:
        return PASS
    bell: i64 = NOWHERE
    least = mind.weights.bell_range + 1
    for square in view.bells:
        if mind.toward(square).cost(me.square) < least and not view.is_hushed(square):
            bell, least = square, mind.toward(square).cost(me.square)
    if bell == NOWHERE:
        return PASS
    if view.at_hand(bell):
        return AGAIN if mind.act(RING) else DONE
    route = mind.toward(bell)
    for ally in view.allies():
        ready = ally.active and ally.wary and _can_ring(ally)
        if ready and route.cost(ally.square) * 1024 + ally.index < least * 1024 + me.index:
            return PASS
    if mind.memory.bell != bell:
        mind.memory.bell = bell
        view.think(Intent.RING)
    near = least <= walking.one_move(mind) + SQUARE
    moved = (
        walking.walk(mind, route, max(SQUARE, least - SQUARE))
        if near
        else walking.sprint(mind, route)
    )
    return AGAIN if moved else PASS


def wake(mind: Mind) -> i64:
    """Shake awake an ally close by who has slept through the shouting."""
    view, me = mind.view, mind.me
    if (
        not view.has_sleepers
        or me.creature.animal
        or not _is_sure(mind)
        or not me.turn.can_pay(view.cost(WAKE))
    ):
        return PASS
    for ally in view.allies():
        if ally.active and not ally.creature.can_act:
            if view.attempt(Action(WAKE, ally.square)):
                return AGAIN
            route = mind.toward(ally.square)
            near = route.cost(me.square) <= _TO_A_SLEEPER
            if near and walking.go_up_to(mind, route):
                return AGAIN
    return PASS
