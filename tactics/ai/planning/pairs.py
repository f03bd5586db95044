"""Numbers for the two glimpses that a walk gives of a square: the worst, and the last."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from tactics.world.ledger import Ledger

GLIMPSE_BITS: Final = 22
MOST_GLIMPSES: Final = 0x3FFFFF

UNASKED: Final = 0
CLEAR: Final = 1
HEARD: Final = 2  # only if it is not hiding, and the glimpses are yet to be asked for


def worst_of(both: i64) -> i64:
    return both & MOST_GLIMPSES


def last_of(both: i64) -> i64:
    return both >> GLIMPSE_BITS


@final
class Pairs:
    def __init__(self) -> None:
        self._every = vec[i64]([0, 0, 0])
        self._numbers: Final = Ledger()

    def number(self, both: i64, risky: bool) -> i64:
        """Unless it is `risky`, it is a danger only to one who is not hiding."""
        key = 2 * both + i64(risky)
        number = self._numbers.get(key)
        if number < 0:
            number, self._every = len(self._every), append(self._every, key)
            self._numbers.put(key, number)
        return number

    def count(self) -> i64:
        return len(self._every)

    def both(self, number: i64) -> i64:
        return self._every[number] >> 1

    def is_risky(self, number: i64) -> bool:
        return self._every[number] & 1 != 0
