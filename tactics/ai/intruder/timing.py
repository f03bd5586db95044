"""Where no gap will come, a sneak who has cased the place goes when the patrols are far off."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.intruder import urgency, watching
from tactics.ai.intruder.scheduling import MOST_PLACES
from tactics.ai.memory.mind import Mind
from tactics.ai.planning.dangers import Dangers
from tactics.ai.planning.plan import Plan
from tactics.ai.planning.risk import PERCENT
from tactics.ai.planning.situation import Situation
from tactics.ai.prediction.whereabouts import Whereabouts
from tactics.engine.dice.odds import CERTAIN
from tactics.world.field import Field
from tactics.world.measure import SQUARE

_ROUNDS: Final = 8  # that it looks ahead
_SAFE_TO_WAIT: Final = 10 * PERCENT
_FAR_OFF: Final = 16 * SQUARE  # a longer lead than this is no better
_WORTH_A_WAIT: Final = 3 * SQUARE  # of lead


def is_too_soon(mind: Mind, at: Situation, planned: Plan) -> bool:
    """Whether the move would probably get it found, and would have a better start later."""
    view, square = mind.view, mind.me.square
    may_wait = view.objective.cased and view.hidden() and not mind.memory.overdue
    if planned.gamble < CERTAIN or not may_wait:
        return False
    if Dangers(view, at).staying(square, 0, at.stance, at.moved) > _SAFE_TO_WAIT:
        return False
    tracker, way = watching.tracker_of(mind), at.study.casing.floor.toward(square)
    crowding = [0] * (_ROUNDS + 1)
    for track in watching.feared(mind, mind.memory.tracks):
        if not track.now.posted:
            may = track.now
            crowding[0] += _nearness(may, way)
            # A few turns of listening may place one who could be anywhere on its round.
            if len(may.courses) <= MOST_PLACES or urgency.held_up(mind):
                for ahead in range(1, _ROUNDS + 1):
                    may = tracker.foreseen(track, may, ahead)
                    crowding[ahead] += _nearness(may, way)
    return crowding[0] - min(crowding) > _WORTH_A_WAIT


def _nearness(may: Whereabouts, way: Field) -> i64:
    total: i64 = 0
    for number in range(i64(len(may.courses))):
        total += may.chances[number] * max(0, _FAR_OFF - way.cost(may.courses[number].walk.end))
    return total // max(1, may.total)
