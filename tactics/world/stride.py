"""A *stride* is one step packed in a number, so that walking a square takes one look-up."""

from typing import Final

from mypy_extensions import i64

NO_STRIDE: Final = -1

# The cost comes first, then these flags, the way, the square where it ends, and the first door.
AT_DOOR: Final = 0x10000
HARD_GOING: Final = 0x20000
ALTERNATES: Final = 0x40000  # a diagonal that costs one square and two by turns
MORE_DOORS: Final = 0x80000
_WAY_SHIFT: Final = 20
_END_SHIFT: Final = 24
_DOOR_SHIFT: Final = 46
OFF_THE_GROUND: Final = 1 << 61  # a climb, a drop, or a flight over something


def stride_of(way: i64, end: i64, cost: i64, flags: i64) -> i64:
    return end << _END_SHIFT | way << _WAY_SHIFT | flags | cost


def past_door(stride: i64, door: i64) -> i64:
    return stride | (i64(MORE_DOORS) if stride & AT_DOOR else AT_DOOR | door << _DOOR_SHIFT)


def door_of(stride: i64) -> i64:
    return stride >> _DOOR_SHIFT & 0x7FFF


def way_of(stride: i64) -> i64:
    return stride >> _WAY_SHIFT & 15


def end_of(stride: i64) -> i64:
    return stride >> _END_SHIFT & 0x3FFFFF


def average_cost(stride: i64) -> i64:
    return stride & 0xFFFF


def cost_of(stride: i64, diagonals: i64) -> i64:
    """The movement that it takes, after so many alternating diagonals in this turn."""
    cost = stride & 0xFFFF
    return (cost * (4 if diagonals & 1 else 2) // 3 if stride & ALTERNATES else cost) & 0xFFFF


def length_of(stride: i64, cost: i64) -> i64:
    """The ground that it covers at this cost."""
    return (cost >> 1 if stride & HARD_GOING else cost) & 0xFFFF


def hindered(stride: i64) -> i64:
    """The same step, were its end difficult ground. That never counts twice."""
    return stride if stride & HARD_GOING else (stride | HARD_GOING) + average_cost(stride)


def diagonals_in(stride: i64) -> i64:
    return stride >> 18 & 1
