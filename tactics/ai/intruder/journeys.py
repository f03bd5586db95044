"""The kinds of place that a sneak makes for, by stealth or, once found, at a run."""

from typing import Final, final

from mypy_extensions import i64

from tactics.ai.combat import weapons
from tactics.ai.intruder import creeping, orders, running, showing, urgency, watching
from tactics.ai.memory.mind import Mind
from tactics.ai.planning.plan import Plan
from tactics.ai.planning.prices import Prices
from tactics.ai.planning.risk import PERCENT
from tactics.ai.planning.situation import Situation
from tactics.ai.planning.study import NOWHERE_TO_GO
from tactics.ai.planning.values import Nearness, Values
from tactics.ai.prediction.track import LONG_AGO
from tactics.engine.model.actions import FREE, STANDARD, TAKE, WAIT
from tactics.engine.model.cast import AT_ONCE, REACH, STEAL, Waypoint
from tactics.engine.model.contact import Foe
from tactics.engine.model.vicinity import at_hand
from tactics.world.measure import FAR, NOWHERE, SQUARE, STAIRS

_HOPELESS: Final = 150 * PERCENT  # a way that it would finish unnoticed one time in five
_GETAWAY: Final = 4 * SQUARE
# The price of a round, where there is no whole way to weigh it against.
_KEEPING_UP: Final = 10 * PERCENT
_STALKING: Final = 30 * PERCENT


def to_goal(mind: Mind, goal: i64) -> i64:
    view, mapped = mind.view, is_mapped(mind, goal)
    if mapped and view.toward(goal).cost(mind.me.square) == FAR:
        return to_safety(mind)
    prices = watching.prices(mind) if mapped else None
    way = NOWHERE_TO_GO if prices is None else values(mind, prices, goal)
    stealth = None if mapped and _is_past_stealth(mind, way) else way
    if stealth is None or running.is_chased(mind):
        if _stop(mind) is None and goal in view.objective.exits and _is_free_to_leave(mind):
            return running.run(mind, view.objective.exits, 0, True, stealth)
        short = _arms_length(mind, goal) if _stop(mind) is None and goal in view.loot() else 0
        return running.run(mind, [goal], short, False, stealth)
    if prices is None:
        return near(mind, goal, 0)
    return creeping.creep(mind, _bound_for(mind, goal, prices, way))


def _stop(mind: Mind) -> Waypoint | None:
    return orders.next_stop(mind) if mind.me.role.plan else None


def _arms_length(mind: Mind, loot: i64) -> i64:
    """How far short of the loot a run may end: not at all, where a door could be in between."""
    board, way = mind.board, mind.view.toward(loot)
    for direction in range(i64(STAIRS)):
        square = board.neighbour(loot, direction)
        near = square != NOWHERE and way.cost(square) <= SQUARE
        if near and not at_hand(board, square, loot, mind.me.scenery):
            return 0
    return SQUARE


def _is_free_to_leave(mind: Mind) -> bool:
    return mind.memory.fleeing or not mind.view.loot()


def is_mapped(mind: Mind, goal: i64) -> bool:
    """Whether the goal stays put, so that it is worth working out the whole way."""
    view = mind.view
    fetches = view.intruding and view.objective.kind in (STEAL, REACH)
    return goal != NOWHERE and (fetches or mind.memory.fleeing or _stop(mind) is not None)


def _is_past_stealth(mind: Mind, way: Values) -> bool:
    """There is no time left to creep, or it has been found and would only be found again."""
    square = mind.me.square
    if urgency.is_out_of_time(mind, way):
        return True
    pace = watching.study_of(mind).hiding.pace
    return mind.memory.noticed != LONG_AGO and way.ahead(square, pace, 0) > _HOPELESS


def values(mind: Mind, prices: Prices, goal: i64) -> Values:
    view, study = mind.view, watching.study_of(mind)
    if _stop(mind) is not None:
        return study.prospects(view, [goal], NOWHERE_TO_GO, prices)
    if goal in view.loot():
        reach = study.casing.floor.within_reach(goal)
        return study.prospects(view, reach, _after_loot(mind, prices), prices)
    goals = view.objective.exits if goal in view.objective.exits else [goal]
    return study.prospects(view, goals, NOWHERE_TO_GO, prices)


def _after_loot(mind: Mind, prices: Prices) -> Values:
    view = mind.view
    if len(view.loot()) > 1 or view.concealed_loot():
        return NOWHERE_TO_GO
    return watching.study_of(mind).prospects(view, view.objective.exits, NOWHERE_TO_GO, prices)


def toward(mind: Mind, goal: i64) -> Situation:
    """Bound for the goal, and for what comes after it."""
    prices = watching.prices(mind)
    return _bound_for(mind, goal, prices, values(mind, prices, goal))


def _bound_for(mind: Mind, goal: i64, prices: Prices, way: Values) -> Situation:
    view, stop = mind.view, _stop(mind)
    at = creeping.situation(mind, prices, way)
    stays = mind.memory.probing
    if stop is not None:
        stays = stop.wait > 0 or stop.verb != WAIT or stop.until != AT_ONCE
        at.then = at.goal if stays else NOWHERE_TO_GO
    elif goal in view.loot() and goal not in view.concealed_loot():
        at.then, at.handles = _after_loot(mind, prices), True
        at.leaves = at.then is not NOWHERE_TO_GO
        if view.at_hand(goal) and wants_a_whole_move(mind, goal):
            at.hand_free, at.with_action = False, -1
    elif goal in view.objective.exits:
        at.leaves = _is_free_to_leave(mind)
    # It must bear the risk of that place in the end, so to put it off gains nothing.
    at.haste += 2 * prices.staying(goal if stop is None else stop.square) if stays else 0
    return at


def wants_a_whole_move(mind: Mind, loot: i64) -> bool:
    """To get away in, if an enemy will see that the loot has gone; or to Hide again in."""
    view, me = mind.view, mind.me
    if not view.hidden() or mind.hunted():
        return False
    shows = view.rules.interaction_shows and not view.rules.keeps_hiding(me.creature, TAKE)
    if (
        shows
        and (me.turn.moved or not urgency.held_up(mind))
        and not showing.can_afford(mind, TAKE)
    ):
        return True
    if not view.rules.house_options.signs_noticed:
        return False
    spent = me.turn.moved > 0 and view.quiet_reach(FREE) < _GETAWAY
    return spent and watching.is_overlooked(mind, loot)


def near(mind: Mind, square: i64, gap: i64) -> i64:
    if running.is_chased(mind):
        return running.run(mind, [square], gap, False, NOWHERE_TO_GO)
    way = watching.study_of(mind).nearness(mind.view, square, gap)
    at = creeping.situation(mind, watching.prices(mind), way)
    at.haste = _KEEPING_UP
    return creeping.carry_out(mind, creeping.plan(mind, at), True)


def to_safety(mind: Mind) -> i64:
    if running.is_chased(mind) or not mind.sneaks:
        return running.run(mind, [], 0, False, NOWHERE_TO_GO)
    at = creeping.situation(mind, watching.prices(mind), NOWHERE_TO_GO)
    return creeping.carry_out(mind, creeping.plan(mind, at), True)


@final
class _Striking(Nearness):
    def __init__(self, mind: Mind, prey: Foe) -> None:
        super().__init__(mind.view.toward(prey.square), SQUARE, watching.study_of(mind).hiding.pace)
        self.lasting = False
        self._mind: Final = mind
        self._prey: Final = prey

    def arrived(self, square: i64) -> bool:
        return weapons.best_attack(self._mind, square, self._prey) >= 0


def to_strike(mind: Mind, prey: Foe) -> Plan:
    """To a square from which it can attack, with its action still in hand."""
    at = creeping.situation(mind, watching.prices(mind), _Striking(mind, prey))
    at.leaves, at.farthest, at.haste = True, mind.view.reach(STANDARD), _STALKING
    at.quiet, at.to_hide = min(at.quiet, mind.view.quiet_reach(STANDARD)), -1
    at.hurry = min(at.hurry, creeping.hurry_left(mind, STANDARD))
    return creeping.plan(mind, at)
