"""A growing table of numbers by key, which boxes nothing as a dictionary would."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from tactics.world.memo import UNKNOWN


@final
class Ledger:
    """Keys are 0 or more. `room` is a power of two."""

    def __init__(self, room: i64 = 64) -> None:
        self.count: i64 = 0
        self._slots = vec[i64]([UNKNOWN] * (2 * room))  # keys and values by turns

    def get(self, key: i64) -> i64:
        """UNKNOWN if there is none."""
        return self._slots[self._find(key) + 1]

    def put(self, key: i64, value: i64) -> None:
        at = self._find(key)
        self._slots[at + 1] = value
        if self._slots[at] == UNKNOWN:
            self._slots[at] = key
            self.count += 1
            if 4 * self.count > len(self._slots):
                self._grow()

    def _grow(self) -> None:
        old = self._slots
        self._slots = vec[i64]([UNKNOWN] * (4 * len(old)))
        for at in range(0, i64(len(old)), 2):
            if old[at] != UNKNOWN:
                free = self._find(old[at])
                self._slots[free] = old[at]
                self._slots[free + 1] = old[at + 1]

    def _find(self, key: i64) -> i64:
        slots = self._slots
        mask = len(slots) - 2
        at = ((key ^ key >> 29) & 0x3FFFFFFF) * 0x21F0AAAD >> 24 & mask
        while slots[at] != key and slots[at] != UNKNOWN:
            at = (at + 2) & mask
        return at
