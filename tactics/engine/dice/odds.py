"""The arithmetic of a d20, for forecasts."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import Final

from mypy_extensions import i64

from tactics.engine.dice.rolling import ADVANTAGE, DISADVANTAGE, ways_to_roll

CERTAIN: Final = 1_000_000  # chances are in millionths, so that they are the same everywhere

# Dice with more sums than this are forecast by their percentiles, and so to within half a point.
_MOST_SUMS: Final = 100


def at_least(need: i64, edge: i64, count: i64, sides: i64) -> i64:
    """That a d20 with this edge, plus `count` more dice of `sides`, comes to `need` or more."""
    if not count:
        return _face_at_least(need, edge)
    chances = _chances(edge, count, sides)
    return chances[max(0, min(len(chances) - 1, need))]


def next_total(total: i64, count: i64, sides: i64) -> i64:
    """Of a d20 and these dice. It skips those that lie between two percentiles' reach."""
    if count * sides <= _MOST_SUMS:
        return total + 1
    sums = spread(count, sides)
    place = bisect_right(sums, (int(total) - 20, CERTAIN))
    return max(total + 1, sums[place][0] + 1 if place < len(sums) else count * sides + 21)


@lru_cache(maxsize=256)
def _chances(edge: i64, count: i64, sides: i64) -> list[int]:
    """For each need, up to one that is out of reach. The list is shared."""
    sums = spread(count, sides)
    return [
        sum([share * _face_at_least(need - total, edge) for total, share in sums]) // CERTAIN
        for need in range(count * sides + 22)
    ]


def _face_at_least(need: i64, edge: i64) -> i64:
    faces = max(0, min(20, 21 - need))
    if edge == ADVANTAGE:
        return (400 - (20 - faces) * (20 - faces)) * (CERTAIN // 400)
    return faces * (faces if edge == DISADVANTAGE else i64(20)) * (CERTAIN // 400)


@lru_cache(maxsize=256)
def spread(count: int, sides: int) -> list[tuple[int, int]]:
    """The sums of these dice, each with its chance. The list is shared."""
    ways = ways_to_roll(count, sides)
    every = sum(ways)
    if len(ways) - count <= _MOST_SUMS:
        return [(total, n * CERTAIN // every) for total, n in enumerate(ways) if n]
    below = list(accumulate(ways))
    middles = [every * (2 * part + 1) // (2 * _MOST_SUMS) for part in range(_MOST_SUMS)]
    return [(bisect_right(below, middle), CERTAIN // _MOST_SUMS) for middle in middles]
