"""How hard a sneak presses on: what waiting has taught it, and what the clock says."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.intruder import watching
from tactics.ai.memory.mind import Mind
from tactics.ai.planning.dangers import Dangers
from tactics.ai.planning.risk import PERCENT, price_of_a_round
from tactics.ai.planning.search import SAFE
from tactics.ai.planning.situation import Situation
from tactics.ai.planning.study import NOWHERE_TO_GO
from tactics.ai.planning.values import Values
from tactics.ai.prediction.track import LONG_AGO, Track
from tactics.engine.dice.odds import CERTAIN
from tactics.world.measure import FAR, FOOT, NOWHERE

_USUAL_PATIENCE: Final = 6
_HELD_UP: Final = 3  # turns
_SEARCHES: Final = 5  # turns kept for hidden loot, whose DC it cannot know
_CASED_DOUBT: Final = 20  # percent a round of waiting. It can see its gaps, so it soon knows
_DEADLINE: Final = 3 * CERTAIN  # the price of the last round that it can spare
_HOLD_UP_EVERY: Final = 5  # turns of walking
_OVERDUE: Final = 4 * PERCENT  # a round, once a hold-up has had its share of the time
_NO_GAP: Final = CERTAIN  # once it has waited as long as it has left, any gamble is better
_MOST_EXPOSURE: Final = 15 * PERCENT  # more is one gamble, and no sign of what a turn costs
_ROBBED: Final = 5 * PERCENT  # a round, since the loot will be missed
_NOTHING_TO_WAIT_FOR: Final = 2 * PERCENT
_SENTRY_STAYS: Final = 3 * PERCENT // 10  # for each round that waiting has not moved one
_LISTENS: Final = 14  # rounds at the usual patience, which is longer than most laps
_SQUARES_A_ROUND: Final = 2  # of a map's width and height, where it has no room for such a lap
_UNHEARD: Final = 500  # the percent by which strangers are feared more before it has listened
_UNTRIED: Final = 200  # and, with nowhere to go, anywhere but a place that has kept it unnoticed


def press(mind: Mind, at: Situation, tracks: list[Track]) -> None:
    """Set the situation's haste, doubt and unsureness. `tracks` are the enemies that it fears."""
    view, memory, square = mind.view, mind.memory, mind.me.square
    to_go = _turns_to_go(mind, at.goal)
    spare = max(1, view.rounds_left() - to_go)
    waited = memory.stalled * _USUAL_PATIENCE // mind.weights.patience
    # Unless it has cased the place, doubt grows slowly until it has had time to watch a lap.
    at.doubt = waited * (_CASED_DOUBT if view.objective.cased else waited + 3)
    at.doubt = min(10_000, at.doubt + 30_000 // (spare * spare))
    if at.goal is NOWHERE_TO_GO and memory.noticed == LONG_AGO:
        at.unsure = _UNTRIED
    unsure, prices = _unsure(mind, tracks), at.prices
    if unsure and prices.staying(square) < SAFE and not prices.posts.stay[square]:
        at.unsure = i64(0) if Dangers(view, at).lingering(square) > SAFE else unsure
    at.haste += memory.exposure  # the values know nothing of the patrols that it has met
    # The time in hand is shared between the hold-ups that are still to come.
    allowed = 1 + spare * _HOLD_UP_EVERY // (_HOLD_UP_EVERY + to_go)
    clock = _DEADLINE // (spare * spare) + _OVERDUE * waited * waited // (allowed * allowed)
    clock += _NO_GAP * max(0, 3 * memory.stalled - 2 * spare) // spare
    # It stays so until it gets on, or a step toward the goal would send it back to wait.
    memory.overdue = clock >= _OVERDUE or (memory.overdue and memory.blocked > 0)
    at.haste += clock + _alarm(mind)
    at.haste += _ROBBED if memory.robbed != NOWHERE else 0
    if not view.hidden():
        at.noise >>= min(memory.unhidden, 32)  # it may never manage to hide
    walkers = sentries = False
    for track in tracks:
        walkers = walkers or not track.now.posted
        sentries = sentries or track.is_at_post()
    at.haste += _SENTRY_STAYS * memory.stalled if sentries else 0
    if not walkers and not at.unsure:
        at.haste = max(at.haste, _NOTHING_TO_WAIT_FOR)
    at.haste = min(at.haste, 4 * CERTAIN)


def held_up(mind: Mind) -> bool:
    return mind.memory.stalled >= _HELD_UP


def is_out_of_time(mind: Mind, way: Values) -> bool:
    """To creep in, or to wait in: at any haste the search would put off a room full of watchers."""
    spare = mind.view.rounds_left() - _turns_to_go(mind, way)
    return spare < 0 or (held_up(mind) and mind.memory.stalled >= 2 * spare)


def note_turn(mind: Mind) -> None:
    memory = mind.memory
    memory.exposure += (min(mind.gamble, _MOST_EXPOSURE) - memory.exposure) // 4
    memory.unhidden = i64(0) if mind.me.hiding else memory.unhidden + 1


def _turns_to_go(mind: Mind, way: Values) -> i64:
    pace = watching.study_of(mind).hiding.pace
    searching = i64(0) if mind.memory.fleeing else _SEARCHES * len(mind.view.concealed_loot())
    return searching + max(way.turns(mind.me.square), _length_of_job(mind) // pace)


def _length_of_job(mind: Mind) -> i64:
    """By the rest of its plan, the farthest loot and the nearest exit. Shut ways count nothing."""
    view, memory, me = mind.view, mind.memory, mind.me
    if memory.fleeing or not view.intruding:
        return 0
    here, length = me.square, i64(0)
    for number in range(memory.stop, 0 if memory.plan_broken else len(me.role.plan)):
        if me.role.plan[number].after_loot and view.loot():
            break
        length += _length(mind, here, me.role.plan[number].square)
        here = me.role.plan[number].square
    most: i64 = _way_out(mind, here)
    for loot in view.loot():
        most = max(most, _length(mind, here, loot) + _way_out(mind, loot))
    return length + most


def _way_out(mind: Mind, start: i64) -> i64:
    least: i64 = FAR
    for way_out in mind.view.objective.exits:
        least = min(least, _length(mind, start, way_out))
    return least % FAR


def _length(mind: Mind, start: i64, end: i64) -> i64:
    secret = watching.study_of(mind).casing.floor.secret
    return mind.view.routes.toward(end, secret).cost(start) % FAR


def _alarm(mind: Mind) -> i64:
    """Time is against one who has been noticed, though much less once the hunt has died down."""
    if mind.hunted() or mind.view.alarm():
        return 3 * price_of_a_round(mind.weights.hunted_caution)
    return (
        0 if mind.memory.noticed == LONG_AGO else price_of_a_round(mind.weights.hunted_caution) // 5
    )


def _unsure(mind: Mind, tracks: list[Track]) -> i64:
    """On each new stretch of the way in, it listens for whoever comes by, until someone does."""
    view, memory, me = mind.view, mind.memory, mind.me
    if view.objective.cased or memory.noticed != LONG_AGO or me.loot or memory.goal == NOWHERE:
        return 0
    if me.role.follow >= 0 or (len(me.role.plan) > 0 and not memory.plan_broken):
        return 0  # its leader or its plan says when to wait
    lap = min(_LISTENS, (mind.board.width + mind.board.height) // _SQUARES_A_ROUND)
    rounds = max(1, lap * mind.weights.patience // _USUAL_PATIENCE)
    stretch = view.rules.house_options.footsteps * FOOT * 2 // 3
    to_go = min(FAR - 1 - stretch, view.toward(memory.goal).cost(me.square))
    if to_go + stretch < memory.listening_at:
        memory.listening_at, memory.listened = to_go, view.round
    elif to_go - stretch > memory.listening_at:
        # It has been driven back to where it has listened already, and must listen on its return.
        memory.listening_at, memory.listened = to_go, LONG_AGO
    for track in tracks:
        if track.met >= memory.listened and not track.now.posted:
            return 0
    return _UNHEARD * max(0, rounds - (view.round - memory.listened)) // rounds
