"""What an enemy on one walk could make out of each square."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, u8

from tactics.ai.planning.kept import Kept
from tactics.ai.planning.vantages import GLIMPSE_BITS, HARMLESS, MOST_GLIMPSES, Vantage, Vantages
from tactics.ai.prediction.guesses import Guesses
from tactics.ai.prediction.whereabouts import Walk
from tactics.engine.model.creature import Creature
from tactics.world.ledger import Ledger
from tactics.world.measure import NOWHERE
from tactics.world.scenery import Scenery

# What is kept of a square: how far it is in danger with every door open, and above that, the
# step from which the danger is greatest.
_UNASKED: Final = 0
_CLEAR: Final = 1
_IN_HEARING: Final = 2  # only if it is not hiding
_RISKY: Final = 3
_MOST_STEPS: Final = 63  # of a walk, counted from its end


def worst_of(both: i64) -> i64:
    return both & MOST_GLIMPSES


def last_of(both: i64) -> i64:
    return both >> GLIMPSE_BITS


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
        place = self.window.place(x, y)
        known = i64(self._known[place]) if place >= 0 else i64(_UNASKED)
        if known == _UNASKED:
            known = self._survey(square, x, y)
            if place >= 0:
                self._known[place] = u8(known)
        if known & 3 <= (_IN_HEARING if hidden else _CLEAR):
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

    def _survey(self, square: i64, x: i64, y: i64) -> i64:
        worst, step = i64(HARMLESS), i64(0)
        for number in range(i64(len(self._steps))):
            glimpse = self._steps[number].at_worst(square, x, y)
            if self._vantages.outranks(glimpse, worst):
                worst, step = glimpse, number
        if worst == HARMLESS:
            return _CLEAR
        return step << 2 | (_RISKY if self._vantages.threatens(worst) else _IN_HEARING)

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
        self._vantages: Final = vantages
        self._guesses: Final = guesses
        self._kept: Final = kept
        self._places: Final = Ledger()
        self._made = vec[Gaze]()

    def along(self, walk: Walk, observer: Creature) -> Gaze:
        key = walk.serial << 28 | observer.serial
        place = self._places.get(key)
        if place < 0:
            place = len(self._made)
            self._places.put(key, place)
            self._made = append(self._made, Gaze(self._vantages, observer, walk))
            self._kept.numbers += 64 + self._made[place].window.size // 4
        return self._made[place]

    def at_end(self, walk: Walk, observer: Creature) -> Gaze:
        return self.along(
            walk if walk.still else self._guesses.between(NOWHERE, walk.end), observer
        )
