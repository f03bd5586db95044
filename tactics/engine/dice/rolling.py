"""The dice. Rules ask for outcomes, so that other dice can enumerate them in few branches."""

from itertools import accumulate
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

# Each creature has a stream for each purpose, so that variants of a battle share their luck.
STEALTH: Final = 0
UNSEEN: Final = 1  # rolls it does not know it made, which must not shift those it does
COMBAT: Final = 2
INITIATIVE: Final = 3
CHOICE: Final = 4
STREAMS: Final = 5

DISADVANTAGE: Final = -1
STRAIGHT: Final = 0
ADVANTAGE: Final = 1

EVERY_FACE: Final = -1_000_000

_WORD: Final = 0xFFFFFFFF


class DiceError(ValueError):
    """A fixed result that the die being rolled does not have."""


def ways_to_roll(count: int, sides: int) -> list[int]:
    """The number of ways to roll each sum, from 0."""
    ways = [1]
    for _ in range(count):
        below = [0, *accumulate(ways + [0] * sides)]
        ways = [below[n] - below[max(0, n - sides)] for n in range(len(ways) + sides)]
    return ways


def _mix(word: i64) -> i64:
    # Both factors are under 2**31, so no product overflows when compiled.
    word &= _WORD
    word = ((word ^ (word >> 16)) * 0x21F0AAAD) & _WORD
    word = ((word ^ (word >> 15)) * 0x735A2D97) & _WORD
    return word ^ (word >> 15)


def _key(salt: i64, seed: i64, index: i64) -> i64:
    return _mix(_mix(_mix(_mix(salt + seed) + (seed >> 32)) + index) + (index >> 32))


class Dice:
    """Counter-based: a roll depends only on the battle, its stream and its place there."""

    def __init__(self, seed: i64, index: i64, lucks: list[int]) -> None:
        self._battle_key: i64 = _key(0x243F6A88, seed, index)
        self._counters = vec[i64]([0] * (len(lucks) * STREAMS))
        self._lucks: Final = lucks
        self._offset: i64 = _key(0x13198A2E, seed, index)
        self.fixed: list[int] = []  # faces to use first, in order
        self.dropped: i64 = 0  # the unused die of the last d20 with an edge, to narrate

    def copy(self) -> "Dice":
        """Dice that will roll as these would."""
        twin = Dice(0, 0, self._lucks)
        twin._battle_key, twin._offset = self._battle_key, self._offset
        twin._counters, twin.fixed = self._counters[:], self.fixed[:]
        return twin

    def pick(self, stream: i64, count: i64) -> i64:
        """One of `count` choices, from 0. Fixed faces are never spent on it."""
        counter = self._counters[stream]
        if counter == 0:
            luck: i64 = self._lucks[stream // STREAMS]
            counter = _mix(_mix(self._offset + luck) + stream % STREAMS) + 1
        self._counters[stream] = counter + 1
        return (_mix(_mix(counter) ^ self._battle_key) * count) >> 32

    def face(self, stream: i64, sides: i64) -> i64:
        if not self.fixed:
            return self.pick(stream, sides) + 1
        face: i64 = self.fixed.pop(0)
        if not 1 <= face <= sides:
            raise DiceError(f"a d{sides} cannot roll {face}")
        return face

    def d20(self, stream: i64, edge: i64, need: i64 = EVERY_FACE, also: i64 = EVERY_FACE) -> i64:
        """The face kept. Giving `need` promises to ask only whether it meets `need` or `also`."""
        first = self.face(stream, 20)
        if edge == STRAIGHT:
            return first
        second = self.face(stream, 20)
        kept = max(first, second) if edge == ADVANTAGE else min(first, second)
        self.dropped = first + second - kept
        return kept

    def total(self, stream: i64, count: i64, sides: i64) -> i64:
        total: i64 = 0
        for _die in range(count):
            total += self.face(stream, sides)
        return total

    def top_two(
        self, stream: i64, count: i64, need: i64 = EVERY_FACE, also: i64 = EVERY_FACE
    ) -> tuple[i64, i64]:
        """The highest and second highest of `count` d20s. `need` and `also` are as for `d20`."""
        high: i64 = 0
        low: i64 = 0
        for _die in range(count):
            face = self.face(stream, 20)
            low = max(low, min(high, face))
            high = max(high, face)
        return high, low

    def percentile(self, stream: i64, chance: i64) -> i64:
        """A d100, of which the caller asks only whether it is at most `chance`."""
        return self.face(stream, 100)
