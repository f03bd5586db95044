"""What an enemy on one walk could make out of each square."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64, u8

from tactics.ai.planning.kept import Kept
from tactics.ai.planning.pairs import GLIMPSE_BITS
from tactics.ai.planning.vantages import HARMLESS, Vantage, Vantages, Window
from tactics.ai.prediction.guesses import Guesses
from tactics.ai.prediction.whereabouts import Walk
from tactics.engine.model.creature import Creature
from tactics.world.board import Board
from tactics.world.measure import NOWHERE
from tactics.world.rack import Rack
from tactics.world.scenery import Scenery
from tactics.world.serials import next_serial

# What is kept of a square: how far it is in danger with every door open, and above that, the
# step from which the danger is greatest.
_UNASKED: Final = 0
_CLEAR: Final = 1
IN_HEARING: Final = 2  # only if it is not hiding
RISKY: Final = 3
_MOST_STEPS: Final = 63  # of a walk, counted from its end


def gaze_key(walk: Walk, observer: Creature) -> i64:
    return walk.serial << 28 | observer.serial


@final
class Gaze:
    """It gives two glimpses in one number: the worst on the way, and that from the end."""

    def __init__(self, vantages: Vantages, observer: Creature, walk: Walk) -> None:
        self._vantages: Final = vantages
        self._doors: Final = walk.doors
        self.footprint = vec[i32]()  # once it has been listed
        squares = walk.squares[max(0, len(walk.squares) - _MOST_STEPS) :]
        self._steps: Final = vec[Vantage]([vantages.of(observer, i64(s)) for s in squares])
        self._end: Final = self._steps[len(squares) - 1]
        self.window: Final = self._end.window
        self._known: Final = vec[u8](bytes(self.window.size))

    def of(self, square: i64, x: i64, y: i64, scenery: Scenery, hidden: bool) -> i64:
        """The doors on the walk stand open meanwhile."""
        known = self._surveyed(square, x, y)
        if known & 3 <= (IN_HEARING if hidden else _CLEAR):
            return HARMLESS
        doors, opened = self._doors, i64(0)
        for number in range(min(_MOST_STEPS, i64(len(doors)))):
            opened |= i64(scenery.closed[i64(doors[number])]) << number
            scenery.closed[i64(doors[number])] = 0
        both = self._end.glimpse(square, x, y, scenery) << GLIMPSE_BITS
        both |= self._worst(self._steps[known >> 2], square, x, y, scenery)
        for number in range(min(_MOST_STEPS, i64(len(doors)))):
            scenery.closed[i64(doors[number])] = u8(opened >> number & 1)
        return both

    def danger(self, square: i64, x: i64, y: i64) -> i64:
        """With every door open."""
        return self._surveyed(square, x, y) & 3

    def _surveyed(self, square: i64, x: i64, y: i64) -> i64:
        place = self.window.place(x, y)
        known = i64(self._known[place]) if place >= 0 else i64(_UNASKED)
        if known == _UNASKED:
            known = self._survey(square, x, y)
            if place >= 0:
                self._known[place] = u8(known)
        return known

    def _survey(self, square: i64, x: i64, y: i64) -> i64:
        worst, step = i64(HARMLESS), i64(0)
        for number in range(i64(len(self._steps))):
            glimpse = self._steps[number].at_worst(square, x, y)
            if self._vantages.outranks(glimpse, worst):
                worst, step = glimpse, number
        if worst == HARMLESS:
            return _CLEAR
        return step << 2 | (RISKY if self._vantages.threatens(worst) else IN_HEARING)

    def _worst(self, likeliest: Vantage, square: i64, x: i64, y: i64, scenery: Scenery) -> i64:
        worst = likeliest.glimpse(square, x, y, scenery)
        if worst != likeliest.at_worst(square, x, y):
            for vantage in self._steps:
                if self._vantages.outranks(vantage.at_worst(square, x, y), worst):
                    glimpse = vantage.glimpse(square, x, y, scenery)
                    worst = glimpse if self._vantages.outranks(glimpse, worst) else worst
        return worst


@final
class Gazes:
    def __init__(self, vantages: Vantages, guesses: Guesses, kept: Kept) -> None:
        self.serial: Final = next_serial()
        self.board: Final[Board] = vantages.senses.board
        self._vantages: Final = vantages
        self._guesses: Final = guesses
        self._kept: Final = kept
        self._made: Final = Rack[Gaze]()

    def along(self, walk: Walk, observer: Creature) -> Gaze:
        key = gaze_key(walk, observer)
        gaze = self._made.get(key)
        if gaze is None:
            gaze = self._made.put(key, Gaze(self._vantages, observer, walk))
            self._kept.numbers += 64 + gaze.window.size // 4
        return gaze

    def end_of(self, walk: Walk) -> Walk:
        return walk if walk.still else self._guesses.between(NOWHERE, walk.end)

    def window(self, centre: i64, side: i64) -> Window:
        return self._vantages.window(centre, side)
