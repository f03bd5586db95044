"""Keeping a timetable of the patrols that a sneak has cased, until there is news of them."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.intruder import urgency, watching
from tactics.ai.memory.mind import Mind
from tactics.ai.planning.district import District
from tactics.ai.planning.gaits import gaits_of
from tactics.ai.planning.odds import Odds
from tactics.ai.planning.risk import PERCENT
from tactics.ai.planning.situation import Situation
from tactics.ai.planning.threats import Threat
from tactics.ai.planning.timetable import Timetable
from tactics.ai.planning.values import Prospects, Values
from tactics.ai.prediction.track import Track
from tactics.engine.model.actions import FREE, HIDE

_LARGEST_MAP: Final = 2500  # squares
_ROUNDS: Final = 30  # that one covers. It is drawn up again half way through
MOST_PLACES: Final = 8  # where a patrol may be, beyond which only its whole round counts
_ANOTHER_HIDE: Final = 10 * PERCENT  # a change in its odds that is worth a new timetable
_LATE: Final = 600 * PERCENT  # for a turn still to go at its end, shared among the rounds left
_NO_GAP: Final = 900 * PERCENT  # it would be found several times over, however it went
_FEWEST_LEFT: Final = 2
_MOST_LEFT: Final = 60


def timetable(mind: Mind, at: Situation, tracks: list[Track]) -> Timetable | None:
    """None unless it can tell where the patrols will be, and has a gap and time to wait for it."""
    view, memory, table = mind.view, mind.memory, mind.memory.timetable
    if not view.objective.cased or memory.overdue or not _is_called_for(mind):
        return None
    if mind.board.size > _LARGEST_MAP or not isinstance(at.goal, Prospects) or mind.hunted():
        return None
    walkers = [track for track in tracks if not track.now.posted]
    if not walkers or any(track.is_roused() for track in walkers):
        return None
    placed = [track for track in walkers if len(track.now.courses) <= MOST_PLACES]
    stages: list[Values] = [at.goal] if at.then is at.goal else [at.goal, at.then]
    basis = (
        at.hiding.shortfall(_odds(mind, at)) // _ANOTHER_HIDE,
        tuple([(track.index, len(track.now.courses) > 1) for track in placed]),
    )
    if table is None or basis != memory.timed_for or not _serves(mind, table, stages):
        table = memory.timetable = _drawn_up(mind, at, stages, placed)
        memory.timed_for, memory.timed_by = basis, at.study
    return table if table.ahead(at.goal, mind.me.square, view.round + 1) < _NO_GAP else None


def _is_called_for(mind: Mind) -> bool:
    """One is dear to draw up, and blind to the signs that would take guards off their rounds.

    Even so it is kept until the sneak is well under way, or the shorter search would lead it back.
    """
    memory = mind.memory
    keeps_to_it = memory.stalled > 0 or not mind.view.rules.house_options.signs_noticed
    return urgency.held_up(mind) or (keeps_to_it and memory.timetable is not None)


def _serves(mind: Mind, table: Timetable, stages: list[Values]) -> bool:
    left = table.last - mind.view.round
    lasts = left >= _ROUNDS // 2 or left > mind.view.rounds_left()
    return lasts and table.stages[-len(stages) :] == stages


def _odds(mind: Mind, at: Situation) -> Odds:
    """A total stands until it hides again, but a Hide that costs nothing is rolled each turn."""
    return at.odds if mind.view.hidden() and mind.view.cost(HIDE) != FREE else at.hiding.usual


def _drawn_up(mind: Mind, at: Situation, stages: list[Values], patrols: list[Track]) -> Timetable:
    view, tracker, odds = mind.view, watching.tracker_of(mind), _odds(mind, at)
    rounds = min(_ROUNDS, view.rounds_left() + 1)
    district = District(mind.board, at.prices, mind.me.square, mind.me.barred)
    gaits = gaits_of(at.hiding, odds, at.prices.ground.noise)
    threats = [Threat(district, gaits) for _ in range(rounds + 1)]
    gazes, footprints = at.study.gazes(view, at.scenery), at.study.footprints(view, at.scenery)
    for track in patrols:
        may, creature = track.now, tracker.creature(track)
        for threat in threats:
            for number in range(i64(len(may.courses))):
                gaze = gazes.along(may.courses[number].walk, creature)
                threat.add(footprints.of(gaze), may.chances[number])
            may = may.later()
    for threat in threats:
        threat.settle()
    late = _LATE // max(_FEWEST_LEFT, min(_MOST_LEFT, view.rounds_left() - rounds))
    return Timetable(district, gaits, stages, threats, view.round, late)
