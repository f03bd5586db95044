"""What a sneak has made of one enemy's comings and goings."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from tactics.ai.prediction.whereabouts import SURE, UNKNOWN_PLACE, Course, Walk, Whereabouts, filed
from tactics.engine.model.tape import Tape
from tactics.world.measure import NOWHERE

LONG_AGO: Final = -1000
SEARCH_LASTS: Final = 8  # rounds for which one who has been roused is expected to search
_LONGEST_LAP: Final = 48
_USUAL_LAP: Final = 12
_HAUNTS: Final = 8


@final
class Sighting:
    """One round of watching an enemy from `ear`. With no `walk`, it was not perceived."""

    def __init__(self, ear: i64, walk: Walk | None, place: Whereabouts | None) -> None:
        self.ear: Final = ear
        self.walk: Final = walk  # the part that was perceived
        self.place: Final = place  # where that left it

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sighting) and self._contents() == other._contents()

    def __hash__(self) -> int:
        return hash(self._contents())

    def _contents(self) -> tuple[object, ...]:
        return self.ear, self.walk, self.place


@final
class Track:
    def __init__(self, index: i64, now: Whereabouts, round: i64) -> None:
        self.index: Final = index
        self.now = now
        self.round = round  # to which it is up to date
        self.square: i64 = NOWHERE  # where it was perceived in that round
        self.news: i64 = NOWHERE  # the last square that it was perceived on at all
        self.heard: i64 = LONG_AGO  # and the round
        self.met: i64 = round  # the round in which it was first perceived
        self.post: i64 = NOWHERE  # where it has been watched standing
        self.roused: i64 = LONG_AGO  # the round in which it was given cause to search
        self.lure: i64 = NOWHERE  # the square that it is then coming to look at
        self.past: Final[list[Sighting]] = []  # up to this round
        self.lap: i64 = 0  # the rounds after which it has been found to repeat itself
        self.haunts = UNKNOWN_PLACE  # its last few turns, each as likely as one of a usual lap

    def is_roused(self) -> bool:
        return self.round - self.roused < SEARCH_LASTS

    def is_at_post(self) -> bool:
        return self.post != NOWHERE and self.now.posted

    def log(self, sighting: Sighting) -> None:
        self.past.append(sighting)
        if len(self.past) > _LONGEST_LAP:
            del self.past[0]

    def foreseen(self, ahead: i64) -> Sighting:
        """What happened a lap before so many rounds from now."""
        return self.past[(ahead - 1) % self.lap - self.lap]

    def silence(self, ahead: i64, step: i64) -> i64:
        """The rounds from then to the next turn of its lap that was perceived, or to the last."""
        rounds: i64 = 1
        while rounds < self.lap and self.foreseen(ahead + step * rounds).walk is None:
            rounds += 1
        return rounds

    def note(self, sighting: Sighting, walk: Walk) -> None:
        """Replace this round's entry, and see whether it repeats an earlier one."""
        past = self.past
        expected, past[-1] = past[-1].walk, sighting
        if not self.lap and sighting.place is not None:
            self.haunts = _with_turn(self.haunts, sighting.place)
        if not self.lap or expected is None or not _same_turn(expected, walk):
            if expected is not None and not _overlap(expected, walk):
                self.lap = 0
            for back in range(2, i64(len(past))):
                before = past[-1 - back].walk
                if before is not None and _same_turn(before, walk):
                    self.lap = back
                    break

    def copy(self) -> "Track":
        tape, twin = Tape(), Track(self.index, self.now, self.round)
        self.exchange(tape)
        twin.exchange(Tape(tape.values))
        return twin

    def exchange(self, tape: Tape) -> None:
        self.past[:] = tape.keep(tuple(self.past))
        self.now = tape.keep(self.now)
        self.round = tape.keep(self.round)
        self.square = tape.keep(self.square)
        self.news = tape.keep(self.news)
        self.heard = tape.keep(self.heard)
        self.met = tape.keep(self.met)
        self.post = tape.keep(self.post)
        self.roused = tape.keep(self.roused)
        self.lure = tape.keep(self.lure)
        self.haunts = tape.keep(self.haunts)
        self.lap = tape.keep(self.lap)


def _with_turn(haunts: Whereabouts, place: Whereabouts) -> Whereabouts:
    likeliest: i64 = 0
    for number in range(i64(len(place.courses))):
        likeliest = number if place.chances[number] > place.chances[likeliest] else likeliest
    if not len(place.courses):
        return haunts
    course = place.courses[likeliest]
    courses = vec[Course](capacity=_HAUNTS + 1)
    for each in haunts.courses:
        if each is not course:
            courses = append(courses, each)
    courses = append(courses, course)[-_HAUNTS:]
    return filed(courses, vec[i64]([SURE // _USUAL_LAP] * len(courses)))


def _overlap(one: Walk, other: Walk) -> bool:
    """Parts of one turn may not meet, if each is only a glimpse."""
    brief = len(one.squares) + len(other.squares) <= 7
    return brief or one.step_onto(other.end) >= 0 or other.step_onto(one.end) >= 0


def _same_turn(one: Walk, other: Walk) -> bool:
    if one.still or other.still:
        return False
    ends_alike = (
        one.end == other.end and max(one.step_onto(other.start), other.step_onto(one.start)) >= 0
    )
    return ends_alike or (
        one.start == other.start and max(one.step_onto(other.end), other.step_onto(one.end)) >= 0
    )
