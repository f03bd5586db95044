"""Forecasts that are slow to work out, kept by the two creatures."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from tactics.engine.model.creature import Creature
from tactics.world.memo import UNKNOWN


@final
class Forecasts:
    """Keeps chances by two creatures and a case under 64, without boxing as a dictionary would."""

    def __init__(self) -> None:
        self._slots = vec[i64]([UNKNOWN] * 128)  # keys and chances by turns
        self._count: i64 = 0

    def get(self, one: Creature, other: Creature, case: i64) -> i64:
        return self._slots[self._find(_key(one, other, case)) + 1]

    def put(self, one: Creature, other: Creature, case: i64, chance: i64) -> None:
        old = self._slots
        self._count += 1
        if 4 * self._count > len(old):
            self._slots = vec[i64]([UNKNOWN] * (2 * len(old)))
            for at in range(0, len(old), 2):
                if old[at] != UNKNOWN:
                    self._store(old[at], old[at + 1])
        self._store(_key(one, other, case), chance)

    def _store(self, key: i64, chance: i64) -> None:
        at = self._find(key)
        self._slots[at] = key
        self._slots[at + 1] = chance

    def _find(self, key: i64) -> i64:
        mask = len(self._slots) - 2
        at = ((key ^ key >> 29) & 0x3FFFFFFF) * 0x21F0AAAD >> 16 & mask
        while self._slots[at] != key and self._slots[at] != UNKNOWN:
            at = (at + 2) & mask
        return at


def _key(one: Creature, other: Creature, case: i64) -> i64:
    return one.serial << 34 | other.serial << 6 | case
