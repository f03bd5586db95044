"""Where one whose round is unknown may go next, from the map and from how it came.

Guessed walks end on landmarks, so that few enough arise for battles to share them.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from tactics.ai.prediction.floorplan import Floorplan
from tactics.ai.prediction.whereabouts import SURE, Course, Reckoning, Walk, Whereabouts, new_album
from tactics.world.board import Board
from tactics.world.ledger import Ledger
from tactics.world.measure import FOOT, NOWHERE, SQUARE
from tactics.world.rack import Rack
from tactics.world.stride import NO_STRIDE, average_cost, end_of

STROLL: Final = 30 * FOOT  # the most that one who suspects nothing is expected to walk
_ERRAND: Final = 20  # steps within which it is bound for somewhere
_COMBED: Final = 7  # the same for one who is searching
_KEEPS_ON: Final = 12  # times as likely as turning aside, for one in full stride
_STANDS: Final = SURE * 2 // 5  # that one who was not seen to move is a sentry
_RUNS_FROM: Final = 3 * SQUARE  # beyond one move, at which one who is drawn somewhere runs
_KEPT: Final = 80_000
_MAPS_KEPT: Final = 8  # each with other secret doors
_FASTEST: Final = 63 * SQUARE


@final
class Guesses:
    """`pace` is the length of a turn's walk."""

    def __init__(self, floor: Floorplan) -> None:
        self.floor: Final = floor
        self._all_shut: Final = floor.board.with_all_doors(True)
        self._walks: Final[dict[tuple[int, ...], Walk]] = {}
        self.album: Final = new_album()
        self._courses: Final = Rack[Course]()
        self._answers: Final = Rack[Whereabouts]()
        self._ways: Final = Rack[Walk]()

    def is_full(self) -> bool:
        return len(self._courses.values) + len(self._ways.values) > _KEPT

    def walk(self, path: tuple[int, ...]) -> Walk:
        walk = self._walks.get(path)
        if walk is None:
            walk = self._walks[path] = Walk(self.floor.board, path, self._all_shut)
        return walk

    def between(self, start: i64, end: i64) -> Walk:
        """By a shortest way. `start` may be NOWHERE."""
        key = (start + 1) * self.floor.board.size + end
        walk = self._ways.get(key)
        if walk is None:
            walk = self._ways.put(key, self.walk(self._way(start, end)))
        return walk

    def _way(self, start: i64, end: i64) -> tuple[int, ...]:
        for steps in (0, 4, _ERRAND) if start != NOWHERE else ():
            flood = self.floor.flood(
                start, min(_ERRAND, self.floor.board.apart(start, end) + steps)
            )
            if flood.place_of(end) >= 0:
                return flood.path_to(flood.place_of(end))
        return (end,)

    def _course(self, walk: Walk, pace: i64, alert: bool, lure: i64, striding: bool) -> Course:
        manner = (min(pace, _FASTEST) // SQUARE * 2 + i64(alert)) * 2 + i64(striding)
        key = (walk.serial * 256 + manner) << 21 | lure + 1
        course = self._courses.get(key)
        if course is None:
            pace = min(pace, _FASTEST) // SQUARE * SQUARE
            course = (
                _Wandering(self, walk, pace, alert, lure, striding)
                if pace
                else Course(walk, self.album)
            )
            self._courses.put(key, course)
        return course

    def standing(self, square: i64) -> Whereabouts:
        return self._course(self.between(NOWHERE, square), 0, False, NOWHERE, False).onward()

    def met(self, square: i64, pace: i64) -> Whereabouts:
        """It may not have moved at all."""
        odds, here = Reckoning(), self.between(NOWHERE, square)
        odds.add(self._course(here, 0, False, NOWHERE, False), _STANDS)
        odds.add(self._course(here, pace, False, NOWHERE, False), SURE - _STANDS)
        return odds.whereabouts()

    def walked(self, walk: Walk, pace: i64, whole: bool) -> Whereabouts:
        """One who stops short in a `whole` turn has come to a stop on its round, and may turn."""
        length = self.floor.length(walk.squares)
        striding = length + SQUARE > pace if whole else not walk.still
        return self._course(walk, pace, False, NOWHERE, striding).surely()

    def searching(self, square: i64, pace: i64, lure: i64) -> Whereabouts:
        """On its way to look at `lure`, or with none, combing the place."""
        if lure != NOWHERE and self.floor.board.distance(square, lure) > 2 * pace:
            lure = self.floor.landmark(lure)
        return self._course(self.between(NOWHERE, square), pace, True, lure, False).surely()

    def went_on(self, walk: Walk, left: i64, pace: i64) -> Whereabouts:
        """It was lost at the end of this walk, with up to `left` to go."""
        key = (walk.serial << 9 | left // SQUARE) << 11 | pace // FOOT
        answer = self._answers.get(key)
        if answer is None:
            answer = self.onward(walk, left // SQUARE * SQUARE, pace, False, not walk.still)
            self._answers.put(key, answer)
        return answer

    def drawn(self, was: Whereabouts, lure: i64, pace: i64, within: i64) -> Whereabouts | None:
        """It comes to look at the square, unless it is not that near."""
        way, odds, moved = self.floor.toward(self.floor.landmark(lure)), Reckoning(), False
        for number in range(i64(len(was.courses))):
            course = was.courses[number]
            if pace and way.cost(course.walk.end) <= within:
                course, moved = self.searching(course.walk.end, pace, lure).courses[0], True
            odds.add(course, was.chances[number])
        return odds.whereabouts() if moved else None

    def toward(self, here: i64, lure: i64, pace: i64) -> Whereabouts:
        """By the way that a guard would really take, if it is near."""
        floor, way = self.floor, self.floor.toward(lure)
        left = 2 * pace if way.cost(here) > pace + _RUNS_FROM else pace
        path = [int(here if way.cost(here) <= 2 * pace else floor.landmark(here))]
        while (stride := way.stride(path[-1])) != NO_STRIDE and average_cost(stride) <= left:
            left -= average_cost(stride)
            path.append(end_of(stride))
        lure = i64(NOWHERE) if len(path) == 1 or path[-1] == lure else lure
        return self._course(self.walk(tuple(path)), pace, True, lure, False).surely()

    def onward(self, walk: Walk, left: i64, pace: i64, alert: bool, striding: bool) -> Whereabouts:
        """Any square near is as likely a goal, but for those that it has been walking away from."""
        floor, marks = self.floor, self.floor.routes.marks
        floor.landmark(walk.end)  # the first use of these needs the marks
        flood = floor.kept_flood(walk.end, _COMBED if alert else _ERRAND)
        behind = floor.kept_flood(walk.start, _ERRAND + 6) if striding else None
        if behind is not None:
            for place in range(i64(len(behind.squares))):
                marks[i64(behind.squares[place])] = i64(behind.steps[place])
        # For each landmark: itself, its share, and how much of that finds it in full stride there.
        ends, places = vec[i64](), Ledger()
        stops, total = vec[i64]([0] * len(flood.squares)), i64(0)
        for place in range(i64(len(stops))):
            square, near = i64(flood.squares[place]), i64(flood.costs[place]) <= left
            stops[place] = square if near else stops[i64(flood.before[place])]
            ahead = marks[square] >= i64(flood.steps[place]) + len(walk.squares) - 2
            share, end = i64(_KEEPS_ON) if ahead else i64(1), floor.landmark(stops[place])
            at = places.get(end)
            if at < 0:
                at, ends = len(ends), append(append(append(ends, end), 0), 0)
                places.put(end, at)
            ends[at + 1] += share
            ends[at + 2] += i64(0) if near else share
            total += share
        if behind is not None:
            floor.wipe(behind)
        tally = Reckoning()
        for at in range(0, i64(len(ends)), 3):
            share = ends[at + 1]
            if share * 50 >= total:
                onward = self.between(walk.end, ends[at])
                strides = 2 * ends[at + 2] > share and not onward.still and not alert
                tally.add(
                    self._course(onward, pace, alert, NOWHERE, strides), share * SURE // total
                )
        return tally.whereabouts()


def guesses_on(board: Board, secret: tuple[int, ...]) -> Guesses:
    """They depend on no rules and no cast, so every encounter on the board shares them."""
    guesses = board.guesses.get(secret)
    if not isinstance(guesses, Guesses) or guesses.is_full():
        if len(board.guesses) >= _MAPS_KEPT:
            board.guesses.clear()
        floor = guesses.floor if isinstance(guesses, Guesses) else Floorplan(board, secret)
        guesses = board.guesses[secret] = Guesses(floor)
    return guesses


@final
class _Wandering(Course):
    def __init__(
        self, guesses: Guesses, walk: Walk, pace: i64, alert: bool, lure: i64, striding: bool
    ) -> None:
        super().__init__(walk, guesses.album)
        self.posted, self.guessed, self.alert = False, True, alert
        self._guesses: Final = guesses
        self._pace: Final = pace
        self._lure: Final = lure
        self._striding: Final = striding

    def choices(self) -> Whereabouts:
        if self._lure != NOWHERE:
            return self._guesses.toward(self.walk.end, self._lure, self._pace)
        return self._guesses.onward(self.walk, self._pace, self._pace, self.alert, self._striding)
