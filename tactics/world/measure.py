"""The scales that everything shares: length, light, cover.

Grades are plain ordered integers, because the turn loop compares and packs them.
"""

from typing import Final

# Lengths count in 1/408 ft: 577/408 is so near the root of two that diagonals stay whole.
FOOT: Final = 408
SQUARE: Final = 2040
FAR: Final = 2_000_000_000
NOWHERE: Final = -1
# Room for a square's number, where it is packed with others.
SQUARE_BITS: Final = 22
SQUARE_MASK: Final = 0x3FFFFF
NOTICE_SQUARES: Final = 12  # a change to a door or a lamp, or a body, is not made out from farther

# Walls and doors are placed in 1/64 of a square, so that line tests are exact.
FINE: Final = 64

# Ways out of a square: north, east, south, west, the four diagonals, then stairs.
STAIRS: Final = 8
WAYS: Final = 9

# What it takes to pass a barrier: one of these, or between them the DC to climb it.
SHUT: Final = 0
WINGS: Final = 1_000_000

EQUAL: Final = 0
ALTERNATING: Final = 1
EUCLIDEAN: Final = 2
DIAGONAL_NAMES: Final = ("equal", "alternating", "euclidean")

DARK: Final = 0
DIM: Final = 1
BRIGHT: Final = 2
LIGHT_NAMES: Final = ("dark", "dim", "bright")

NO_COVER: Final = 0
HALF_COVER: Final = 1
THREE_QUARTERS_COVER: Final = 2
TOTAL_COVER: Final = 3
COVER_NAMES: Final = ("none", "half", "three-quarters", "total")

UNOBSCURED: Final = 0
LIGHTLY_OBSCURED: Final = 1
HEAVILY_OBSCURED: Final = 2
