"""A table whose keys are rows of numbers. Unlike tuples, they are written without allocating."""

from typing import Final, Generic, TypeVar, final

from librt.vecs import append, vec
from mypy_extensions import i64, u8

from tactics.world.ledger import Ledger

T = TypeVar("T")

_WORD_BITS: Final = 60
_HALF: Final = 0x7FFFFFFF  # so that no product wraps


@final
class Register(Generic[T]):
    """Write a row with `begin` and `add`, and then `find` or `keep` its value.

    Once its rows hold over `most` numbers, it forgets them all.
    """

    def __init__(self, most: i64) -> None:
        self.digest: i64 = 0  # of the row so far, in 62 bits
        self._most: Final = most
        self._row = vec[i64]()
        self._length: i64 = 0
        self._places = Ledger()  # in `_rows`, by digest
        self._rows = vec[i64]()  # each after its length and the place of its value
        self._values: list[T] = []

    def begin(self) -> None:
        self.digest = self._length = 0

    def add(self, number: i64) -> None:
        if self._length == len(self._row):
            self._row = append(self._row, number)
        self._row[self._length] = number
        self._length += 1
        low = (self.digest ^ self.digest >> 31) + (number & _HALF) + 0x9E3779B & _HALF
        self.digest = low * 0x21F0AAAD + (number >> 31 & _HALF) * 0x2545F491

    def add_bits(self, bits: vec[u8]) -> None:
        word: i64 = 1
        for bit in bits:
            word = 2 * word + i64(bit)
            if word >> _WORD_BITS:
                self.add(word)
                word = 1
        self.add(word)

    def find(self) -> T | None:
        place = self._places.get(self.digest)
        rows, row = self._rows, self._row
        if place < 0 or rows[place] != self._length:
            return None
        for at in range(self._length):
            if rows[place + 2 + at] != row[at]:
                return None
        return self._values[rows[place + 1]]

    def keep(self, value: T) -> T:
        """It takes the place of any other row with the same digest."""
        if len(self._rows) > self._most:
            self._places, self._rows, self._values = Ledger(), vec[i64](), []
        self._places.put(self.digest, len(self._rows))
        rows = append(append(self._rows, self._length), len(self._values))
        for at in range(self._length):
            rows = append(rows, self._row[at])
        self._rows = rows
        self._values.append(value)
        return value
