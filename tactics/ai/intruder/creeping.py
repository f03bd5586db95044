"""Planning a sneak's next few turns, and making the first move of the plan."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.intruder import burglary, scheduling, timing, urgency, watching
from tactics.ai.memory.mind import AGAIN, DONE, Mind
from tactics.ai.navigation import walking
from tactics.ai.planning.plan import ARRIVES, AS_IT_IS, HIDES, STOPS, Plan
from tactics.ai.planning.prices import Prices
from tactics.ai.planning.risk import PERCENT
from tactics.ai.planning.search import best_plan
from tactics.ai.planning.situation import Situation
from tactics.ai.planning.values import Values
from tactics.ai.prediction.track import Track
from tactics.engine.interface.rules import hidden_reach
from tactics.engine.model.actions import FREE, HIDE, STANDARD
from tactics.world.measure import NOWHERE, SQUARE
from tactics.world.stride import AT_DOOR, door_of

_DAUNTING: Final = 30 * PERCENT
_TO_BREAK: Final = PERCENT  # so that it does not give up its hiding for a trifle
_MEETINGS: Final = 30  # percent: that the way takes it within a guard's earshot
_TIMED_DOUBT: Final = 5  # percent of its doubt that is left when it has a timetable
# The turns that it looks ahead, by what it knows of its enemies' walks.
_GUESSED: Final = 3
_LEARNT: Final = 4
_CASED: Final = 5
_TO_A_HAVEN: Final = 3  # more, where it knows that a place will not stay safe


def situation(mind: Mind, prices: Prices, goal: Values) -> Situation:
    """As it stands in its turn. The enemies are yet to be added."""
    view, me, study = mind.view, mind.me, watching.study_of(mind)
    at = Situation(study, watching.scenery(mind), prices, study.hops(view, prices), goal)
    at.farthest, cost = view.reach(FREE), view.cost(HIDE)
    if view.hidden():
        at.stance, at.odds = AS_IT_IS, at.hiding.present(view)
        at.quiet, at.hurry = view.quiet_reach(FREE), hurry_left(mind, FREE)
        if at.hiding.with_action >= 0 and me.turn.can_pay(STANDARD):
            at.with_action = hidden_reach(view.rules, me, STANDARD)
        worse = at.hiding.shortfall(at.odds) * _MEETINGS // 100
        at.to_break, at.to_keep = _TO_BREAK + max(0, -worse), max(0, worse)
    if me.turn.can_pay(cost) and (not view.rules.hide_first or mind.can(HIDE)):
        at.to_hide = view.reach(cost)
    # A Hide that costs nothing is checked as the turn ends, if the creature has done anything.
    at.hides_at_once = cost != FREE
    at.moved = me.turn.moved or (SQUARE if me.turn.acted and cost == FREE else i64(0))
    at.diagonals, at.hand_free = me.turn.diagonals & 1, view.has_hand_free()
    at.closes, at.pauses = mind.closes_doors(), mind.pauses_at_doors()
    if view.objective.cased:
        # It knows enough for a wider search to pay, and most of all when it is held up.
        at.breadth, at.roams = (16, 2) if urgency.held_up(mind) else (8, 0)
    return at


def hurry_left(mind: Mind, reserve: i64) -> i64:
    """Beyond its quiet reach, keeping back an action of that cost."""
    view, me = mind.view, mind.me
    reach = view.rules.hooks_of_parts.hurried_move(me)
    if reach:
        reach = min(reach, hidden_reach(view.rules, me, reserve)) - view.quiet_reach(reserve)
    return max(0, reach)


def plan(mind: Mind, at: Situation) -> Plan:
    tracks = watching.feared(mind, mind.memory.tracks)
    at.haunted = watching.haunted(mind, tracks, at)
    urgency.press(mind, at, tracks)
    at.fewest = at.rounds = _turns_ahead(mind, at, tracks)
    at.rounds += _TO_A_HAVEN if at.fewest == _CASED else i64(at.haunted is not None)
    at.timetable = scheduling.timetable(mind, at, tracks)
    if at.timetable is not None:
        # It has seen the gaps and counted the rounds, so waiting tells it little.
        at.fewest, at.rounds, at.haste, at.doubt = 1, 1, 0, at.doubt * _TIMED_DOUBT // 100
    watching.foresee(mind, tracks, at)
    planned = best_plan(mind.view, at)
    mind.gamble = planned.gamble
    return planned


def _turns_ahead(mind: Mind, at: Situation, tracks: list[Track]) -> i64:
    turns: i64 = _GUESSED if at.unsure else 2 if tracks else 1
    for track in tracks:
        if not track.now.posted:
            turns = max(
                turns,
                _CASED if mind.view.objective.cased else _LEARNT if track.lap else _GUESSED,
            )
    return turns


def creep(mind: Mind, at: Situation) -> i64:
    """Before a gamble, the script has its say again: where it stands, and at the brink."""
    rest, mind.past_brink = mind.past_brink, None
    unchanged = mind.daunted and at.goal is mind.values and not mind.me.startled
    if rest is not None and unchanged and mind.me.square == mind.brink:
        return carry_out(mind, rest, True)
    planned = plan(mind, at)
    mind.values, mind.listening = at.goal, at.unsure > 0
    if planned.gamble > _DAUNTING and len(planned.path) and not mind.hunted():
        if not mind.daunted:
            mind.daunted = planned.gamble
            return AGAIN
        if timing.is_too_soon(mind, at, planned):
            return DONE
        brink = i64(planned.path[max(0, planned.safe - 1)])
        if 0 < planned.safe < len(planned.path) and mind.view.free(brink):
            mind.past_brink = Plan(planned.path[planned.safe :], planned.then, planned.risk)
            mind.brink = brink
            planned = Plan(planned.path[: planned.safe], ARRIVES, planned.risk)
    return carry_out(mind, planned, True)


def carry_out(mind: Mind, planned: Plan, wary: bool) -> i64:
    """It stops short at a lock, and just past a door that it means to close."""
    me, memory, board, path = mind.me, mind.memory, mind.board, planned.path
    here, beyond = me.square, i64(NOWHERE)
    for number in range(i64(len(path))):
        there = i64(path[number])
        door = board.door_barring(here, board.stride_to(here, there), me.scenery)
        if door >= 0 and me.locked_out(door):
            if door in board.doors_beside(me.square):
                return burglary.work_lock(mind, door)
            path = path[:number]
            break
        if door >= 0 and memory.tidy and not mind.hunted():
            memory.opened, memory.through = door, False
        if memory.opened >= 0 and _is_through(mind, here, there):
            path, beyond = path[: number + 1], there
            break
        here = there
    path = walking.short_of_allies(mind, path)
    if len(path):
        if not walking.follow(mind, path, True, wary):
            return DONE
        memory.through = me.square == beyond
        if (
            me.startled
            or memory.opened >= 0
            or me.square != i64(planned.path[len(planned.path) - 1])
        ):
            return AGAIN
    if planned.then == HIDES:
        return AGAIN if mind.act(HIDE) else DONE
    return DONE if planned.then == STOPS or not len(path) else AGAIN


def _is_through(mind: Mind, here: i64, there: i64) -> bool:
    """Whether this step takes it clear of the door that it means to close."""
    stride, door = mind.board.stride_to(here, there), mind.memory.opened
    passes = stride & AT_DOOR != 0 and door_of(stride) == door
    return passes and there != mind.board.door_square(door) and mind.view.free(there)
