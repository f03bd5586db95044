"""What a sneak has seen of one enemy's comings and goings."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from tactics.engine.model.tape import Tape
from tactics.world.measure import NOWHERE

SETTLED: Final = 2  # rounds of standing still that make an enemy a sentry
_SQUARE_BITS: Final = 20
_SQUARE_MASK: Final = 0xFFFFF
_HABITS_RECALLED: Final = 200


@final
class Track:
    def __init__(self) -> None:
        self.square: i64 = NOWHERE  # until it is first located
        self.before: i64 = NOWHERE
        self._round: i64 = -2
        self._still: i64 = 0  # rounds for which it has been watched standing there
        self._habits = vec[i64]()  # each is the squares of three rounds running

    def exchange(self, tape: Tape) -> None:
        self._habits = vec[i64](tape.keep(tuple(self._habits)))
        self.square = tape.keep(self.square)
        self.before = tape.keep(self.before)
        self._round = tape.keep(self._round)
        self._still = tape.keep(self._still)

    def note(self, square: i64, now: i64) -> None:
        if self._round == now:
            return
        running = self._round == now - 1
        if running and self.before != self.square:
            self._habits = append(self._habits, self._last_two() << _SQUARE_BITS | square)
        self._still = self._still + 1 if self.square == square else i64(0)
        self.before = self.square if running else square
        self.square, self._round = square, now

    def stands_on(self, square: i64) -> bool:
        return self._still >= SETTLED and self.square == square

    def habit(self, square: i64) -> i64:
        """Where it went next when it last came this way to the square, or NOWHERE."""
        wanted = self.before << _SQUARE_BITS | square
        count = len(self._habits)
        for at in range(count - 1, max(-1, count - 1 - _HABITS_RECALLED), -1):
            if self._habits[at] >> _SQUARE_BITS == wanted:
                return self._habits[at] & _SQUARE_MASK
        return NOWHERE

    def _last_two(self) -> i64:
        return self.before << _SQUARE_BITS | self.square
