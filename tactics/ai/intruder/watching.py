"""A sneak's idea of its enemies, brought up to date and laid out for a plan."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.memory.mind import Mind
from tactics.ai.planning.prices import Prices
from tactics.ai.planning.situation import Situation
from tactics.ai.planning.study import Study, casing_of
from tactics.ai.planning.watch import Watch
from tactics.ai.prediction.track import Track
from tactics.ai.prediction.tracking import Tracker
from tactics.ai.prediction.whereabouts import SURE, Whereabouts
from tactics.engine.model.creature import STRANGER, Creature
from tactics.engine.perception.signs import LOOT_SQUARES
from tactics.world.measure import FAR, NOWHERE
from tactics.world.scenery import Scenery

_MOST_FEARED: Final = 6
_MOST_POSTS: Final = 6  # that it has come upon, rather than cased
_LOST: Final = 25  # the percent unaccounted for, at which it fears an enemy in its old haunts
_FADING: Final = 60  # the percent of a guess that counts a round later, as it would hear it coming


def study_of(mind: Mind) -> Study:
    study = mind.study
    if study is None:
        casing = mind.memory.casing = casing_of(mind.view, mind.memory.casing)
        study = mind.study = casing.study(mind.view, mind.weights, mind.memory.timed_by)
    return study


def tracker_of(mind: Mind) -> Tracker:
    """With its tracks up to date, since it last acted."""
    tracker, memory = mind.tracker, mind.memory
    if tracker is None:
        casing, din = study_of(mind).casing, mind.view.rules.house_options.din
        tracker = mind.tracker = Tracker(mind.view, casing.guesses, casing.rounds)
        tracker.update(memory.tracks)
        if memory.noticed > memory.stirred_up:
            memory.stirred_up = memory.noticed
            tracker.rouse(memory.tracks, memory.noticed_on, din)
        if memory.struck_from != NOWHERE:
            tracker.rouse(memory.tracks, memory.struck_from, din)
            memory.struck_from = NOWHERE
        if memory.robbed != NOWHERE and is_overlooked(mind, memory.robbed):
            tracker.rouse(memory.tracks, memory.robbed, din)
            memory.robbed = NOWHERE
    return tracker


def is_overlooked(mind: Mind, square: i64) -> bool:
    """Whether an enemy stands where it would see that loot had gone from there."""
    tracker = tracker_of(mind)
    return any(
        track.square != NOWHERE
        and mind.board.apart(track.square, square) <= LOOT_SQUARES
        and mind.view.sensing(
            tracker.creature(track), track.square, mind.me.creature, square
        ).sees()
        for track in mind.memory.tracks
    )


def posts(mind: Mind) -> list[tuple[Creature, int]]:
    """A sentry who has been drawn off still counts, as it will be back."""
    tracker = tracker_of(mind)
    found = [(tracker.at_post(t), int(t.post)) for t in mind.memory.tracks if t.post != NOWHERE]
    return found if mind.view.objective.cased else found[-_MOST_POSTS:]


def prices(mind: Mind) -> Prices:
    return prices_with(mind, posts(mind), mind.me.scenery)


def prices_with(mind: Mind, posted: list[tuple[Creature, int]], lamps: Scenery) -> Prices:
    strangers = _perception_of_strangers(mind)
    return study_of(mind).prices(mind.view, posted, lamps, strangers, mind.pauses_at_doors())


def _perception_of_strangers(mind: Mind) -> i64:
    """Ordinary, unless all whom it has met are duller."""
    view = mind.view
    keenest: i64 = -FAR
    for foe in view.foes:
        if foe.met:
            keenest = max(keenest, view.at_its_best(foe.index).perception)
    return STRANGER.perception if keenest == -FAR else min(STRANGER.perception, keenest)


def feared(mind: Mind, every: list[Track]) -> list[Track]:
    """The tracks of the enemies that may be nearest."""
    tracks = [track for track in every if len(track.now.courses) or len(track.haunts.courses)]
    if len(tracks) <= _MOST_FEARED:
        return tracks
    ranked = sorted(
        [
            (_nearest(mind, track.now if len(track.now.courses) else track.haunts), n)
            for n, track in enumerate(tracks)
        ]
    )
    return [tracks[n] for _, n in ranked[:_MOST_FEARED]]


def _nearest(mind: Mind, may: Whereabouts) -> int:
    least: i64 = FAR
    for course in may.courses:
        least = min(least, mind.board.apart(mind.me.square, course.walk.end))
    return least


def haunted(mind: Mind, tracks: list[Track], at: Situation) -> Watch | None:
    watch: Watch | None = None
    for track in tracks:
        if len(track.haunts.courses) and not track.is_roused():
            watch = watch or at.study.watch(mind.view, at.scenery)
            watch.add(1, mind.view.at_its_best(track.index), track.haunts, 100)
    return watch


def foresee(mind: Mind, tracks: list[Track], at: Situation) -> None:
    """Give the situation each enemy as it stands, and then in each round to come."""
    if not tracks:
        return
    tracker = tracker_of(mind)
    watch = at.watch = at.study.watch(mind.view, at.scenery)
    for track in tracks:
        may, creature, foe = track.now, tracker.creature(track), mind.view.foe(track.index)
        present = foe.creature if foe is not None and foe.in_contact and foe.met else creature
        share: i64 = 100
        for ahead in range(at.rounds + 1):
            may = tracker.foreseen(track, may, ahead) if ahead else may
            watch.add(ahead, creature if ahead else present, may, share)
            if track.lap and ahead:
                for also, part in tracker.besides_lap(track, ahead):
                    watch.add(ahead, creature, also, part)
            lost = 100 - 100 * may.total // SURE
            if lost > _LOST and not track.lap and not track.is_roused():
                watch.add(ahead, creature, tracker.haunts(track, ahead), lost)
            share = share if track.lap or not ahead else share * _FADING // 100


def scenery(mind: Mind) -> Scenery:
    """As it last saw things, but that a door which enemies use stands open unless it can see."""
    me, memory = mind.me, mind.memory
    guess = me.scenery.with_doors(me.scenery.closed[:])
    if not mind.board.door_count:
        return guess
    for track in memory.tracks:
        if track.heard == mind.view.round and len(track.now.courses) == 1:
            for door in track.now.courses[0].walk.doors:
                if int(door) not in memory.ajar:
                    memory.ajar = (*memory.ajar, int(door))
    for used in memory.ajar + study_of(mind).casing.doors_used:
        if guess.closed[used] and used not in me.barred:
            guess.closed[used] = 1 if mind.board.door_in_view(me.square, used, me.scenery) else 0
    return guess
