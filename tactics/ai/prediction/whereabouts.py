"""What an enemy may have done in its last turn, with the chances, and what may follow.

None of these objects changes its meaning once made, so battles and forks can share them.
Like whereabouts are mostly one object, and so what follows from them is worked out once.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from tactics.world.board import Board
from tactics.world.register import Register
from tactics.world.scenery import Scenery
from tactics.world.serials import next_serial
from tactics.world.stride import NO_STRIDE

SURE: Final = 1 << 16
_FAINTEST: Final = SURE // 50  # a guess below this is let go
_MOST_GUESSES: Final = 9
_NUMBERS_KEPT: Final = 500_000


@final
class Walk:
    """The squares that a creature stands on in one turn, from where it starts."""

    def __init__(self, board: Board, path: tuple[int, ...], all_shut: Scenery) -> None:
        self.serial: Final[i64] = next_serial()
        self.squares: Final = vec[i32](path)
        self.start: Final[i64] = path[0]
        self.end: Final[i64] = path[-1]
        self.still: Final = len(path) == 1
        self.doors = vec[i32]()  # that it goes through
        for at in range(1, len(path)):
            stride = board.stride_to(path[at - 1], path[at])
            if stride == NO_STRIDE:  # it flew
                continue
            door = board.door_barring(path[at - 1], stride, all_shut)
            if door >= 0 and i32(door) not in self.doors:
                self.doors = append(self.doors, i32(door))

    def step_onto(self, square: i64) -> i64:
        """The number of the step that brings it there, or -1."""
        for step in range(i64(len(self.squares))):
            if i64(self.squares[step]) == square:
                return step
        return -1


class Course:
    """A walk, and the habit or the purpose behind it. As it stands, it keeps a post."""

    def __init__(self, walk: Walk, album: Register[Whereabouts]) -> None:
        self.serial: Final[i64] = next_serial()
        self.walk: Final = walk
        self.album: Final = album  # that has the whereabouts which begin with it
        self.posted = True
        self.guessed = False  # what follows is a guess, rather than a known habit
        self.alert = False  # it searches in every round
        self._onward: Whereabouts | None = None
        self._surely: Whereabouts | None = None

    def onward(self) -> Whereabouts:
        """What it may do in its next turn."""
        onward = self._onward
        if onward is None:
            onward = self._onward = self.choices()
        return onward

    def choices(self) -> Whereabouts:
        return self.surely()

    def surely(self) -> Whereabouts:
        surely = self._surely
        if surely is None:
            surely = self._surely = filed(vec[Course]([self]), vec[i64]([SURE]))
        return surely


@final
class Whereabouts:
    """Chances are out of SURE. What they lack of it is that the enemy may be anywhere."""

    def __init__(self, courses: vec[Course], chances: vec[i64]) -> None:
        self.serial: Final[i64] = next_serial()
        self.courses: Final = courses
        self.chances: Final = chances
        self.total: i64 = 0
        self.guessed = False
        for number in range(i64(len(courses))):
            self.total += chances[number]
            self.guessed = self.guessed or courses[number].guessed
        self.posted: Final = len(courses) == 1 and courses[0].posted
        self._later: Whereabouts | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Whereabouts) and self._contents() == other._contents()

    def __hash__(self) -> int:
        return hash(self._contents())

    def _contents(self) -> tuple[object, ...]:
        return tuple(self.courses), tuple(self.chances)

    def later(self) -> Whereabouts:
        """A round on."""
        if not len(self.courses):
            return self
        later = self._later
        if later is None and len(self.courses) == 1 and self.total == SURE:
            later = self._later = self.courses[0].onward()
        elif later is None:
            odds = Reckoning()
            for number in range(i64(len(self.courses))):
                onward = self.courses[number].onward()
                for then in range(i64(len(onward.courses))):
                    odds.add(
                        onward.courses[then], self.chances[number] * onward.chances[then] >> 16
                    )
            later = self._later = odds.whereabouts()
        return later

    def without(self, dropped: vec[i64]) -> Whereabouts:
        """Given that it took none of the courses with these numbers, which are in order."""
        if not len(dropped):
            return self
        if len(dropped) == len(self.courses):
            return UNKNOWN_PLACE
        album = self.courses[0].album
        album.begin()
        album.add(-self.serial)
        for number in dropped:
            album.add(number)
        return album.find() or album.keep(self._rest(dropped))

    def _rest(self, dropped: vec[i64]) -> Whereabouts:
        possible = i64(SURE) if self.guessed else self.total
        for number in dropped:
            possible -= self.chances[number]
        left = len(self.courses) - len(dropped)
        courses, chances = vec[Course](capacity=left), vec[i64](capacity=left)
        for number in range(i64(len(self.courses))):
            passed = number - len(courses)
            if passed == len(dropped) or dropped[passed] != number:
                courses = append(courses, self.courses[number])
                chances = append(chances, self.chances[number] * SURE // max(1, possible))
        return Whereabouts(courses, chances)


@final
class Reckoning:
    """Adds up chances, and keeps the courses that are worth fearing."""

    def __init__(self) -> None:
        self._courses = vec[Course](capacity=16)
        self._chances = vec[i64](capacity=16)

    def add(self, course: Course, chance: i64) -> None:
        for number in range(i64(len(self._courses))):
            if self._courses[number] is course:
                self._chances[number] += chance
                return
        self._courses = append(self._courses, course)
        self._chances = append(self._chances, chance)

    def whereabouts(self) -> Whereabouts:
        least: i64 = _FAINTEST
        while self._guesses_of(least) > _MOST_GUESSES:
            least += least // 4
        courses, chances = vec[Course](capacity=_MOST_GUESSES), vec[i64](capacity=_MOST_GUESSES)
        whole, kept = i64(0), i64(0)
        for number in range(i64(len(self._courses))):
            course, chance = self._courses[number], self._chances[number]
            whole += chance
            if chance >= (least if course.guessed else i64(1)):
                courses, chances = append(courses, course), append(chances, chance)
                kept += chance
        # The guesses that are kept stand for half of those that are not.
        for number in range(i64(len(chances))):
            chances[number] += chances[number] * (whole - kept) // (2 * kept)
        return filed(courses, chances)

    def _guesses_of(self, least: i64) -> i64:
        count: i64 = 0
        for number in range(i64(len(self._courses))):
            count += i64(self._chances[number] >= least and self._courses[number].guessed)
        return count


def new_album() -> Register[Whereabouts]:
    return Register[Whereabouts](_NUMBERS_KEPT)


def filed(courses: vec[Course], chances: vec[i64]) -> Whereabouts:
    if not len(courses):
        return UNKNOWN_PLACE
    album = courses[0].album
    album.begin()
    for number in range(i64(len(courses))):
        album.add(courses[number].serial << 20 | chances[number])
    return album.find() or album.keep(Whereabouts(courses, chances))


def evenly(courses: list[Course]) -> Whereabouts:
    odds = Reckoning()
    for course in courses:
        odds.add(course, SURE // len(courses))
    return odds.whereabouts()


UNKNOWN_PLACE: Final = Whereabouts(vec[Course](), vec[i64]())
