"""The squares of a map: where they are, what fills them and how far apart they lie."""

from math import isqrt
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64, u8

from tactics.world.layout import Layout, Terrain
from tactics.world.measure import (
    ALTERNATING,
    EQUAL,
    FINE,
    HEAVILY_OBSCURED,
    NO_COVER,
    NOWHERE,
    SQUARE,
    STAIRS,
    THREE_QUARTERS_COVER,
)

SOLID: Final = 1
WINDOW: Final = 2
FOG: Final = 4
DIFFICULT: Final = 8
NOISY: Final = 16
DROP: Final = 32  # either end of one

# Ordered so that `way ^ 2` is the way back.
_WAY_X: Final = (0, 1, 0, -1, 1, 1, -1, -1)
_WAY_Y: Final = (-1, 0, 1, 0, -1, 1, 1, -1)
_ROW_SHIFT: Final = 38
_EIGHTH: Final = 9238  # the cosine of half the angle between two ways
_DIAGONAL_LENGTHS: Final = (SQUARE, 3060, 2885)


def magnitude(value: i64) -> i64:
    return -value if value < 0 else value


def _traits(terrain: Terrain) -> int:
    return (
        (SOLID if terrain.solid else WINDOW if terrain.window else 0)
        | (FOG if terrain.obscures == HEAVILY_OBSCURED else 0)
        | (DIFFICULT if terrain.difficult else 0)
        | (NOISY if terrain.noisy else 0)
    )


def _obstacle(terrain: Terrain) -> int:
    return NO_COVER if terrain.solid else min(terrain.cover, THREE_QUARTERS_COVER)


def _layer(layout: Layout, by_terrain: list[int]) -> vec[u8]:
    return vec[u8](layout.squares.translate(bytes(by_terrain).ljust(256, b"\0")))


def _edges(width: i64, height: i64) -> vec[u8]:
    """For each square, a bit for each way that leads off the map."""
    edges = vec[u8](bytes(width * height))
    border = {*range(width), *range(0, width * height, width)}
    for square in border | {width * height - 1 - square for square in border}:
        for way, (east, south) in enumerate(zip(_WAY_X, _WAY_Y, strict=True)):
            if not (0 <= square % width + east < width and 0 <= square // width + south < height):
                edges[square] |= u8(1 << way)
    return edges


@final
class Grid:
    """Flat tables with an entry for each square."""

    def __init__(self, layout: Layout) -> None:
        width: i64 = layout.width
        height: i64 = layout.height
        size = width * height
        if len(layout.squares) != size:
            raise ValueError(f"a {width} by {height} map cannot have {len(layout.squares)} squares")
        self.width: Final[i64] = width
        self.height: Final[i64] = height
        self.size: Final[i64] = size
        self.diagonals: Final[i64] = layout.diagonals
        self.diagonal_length: Final[i64] = _DIAGONAL_LENGTHS[layout.diagonals]
        self.traits: Final = _layer(layout, [_traits(t) for t in layout.terrains])
        self.obstacles: Final = _layer(layout, [_obstacle(t) for t in layout.terrains])
        self.obscurement: Final = _layer(layout, [t.obscures for t in layout.terrains])
        self.stairs: Final = vec[i32]([NOWHERE] * size)
        self._has_stairs: Final = len(layout.stairs) + len(layout.drops) > 0
        # Multiplying by this and shifting divides by the width, exactly for any map that fits.
        self._per_row: Final[i64] = (1 << _ROW_SHIFT) // width + 1
        self._offsets: Final = vec[i64](
            [y * width + x for x, y in zip(_WAY_X, _WAY_Y, strict=True)]
        )
        self._edges: Final = _edges(width, height)
        self._straight_lines: Final = vec[i32]([-1] * size)
        for door in layout.doors:
            if door.wall is None:
                self.traits[door.square] &= FOG | DIFFICULT | NOISY
                self.obstacles[door.square] = NO_COVER
        for foot, head in layout.stairs:
            self._link(foot, head)
            self._link(head, foot)
        for drop in layout.drops:
            for end, other in ((drop.top, drop.bottom), (drop.bottom, drop.top)):
                self._link(end, other)
                self.traits[end] |= DROP

    def _link(self, square: i64, other: i64) -> None:
        linked = i64(self.stairs[square])
        if linked != NOWHERE and linked != other:
            raise ValueError(f"more than one flight of stairs starts at {self.place(square)}")
        self.stairs[square] = i32(other)

    def x(self, square: i64) -> i64:
        return square - self.y(square) * self.width

    def y(self, square: i64) -> i64:
        # The mask shows the C compiler that this is not mypyc's mark of an error.
        return square * self._per_row >> _ROW_SHIFT & 0xFFFFFF

    def centre_x(self, square: i64) -> i64:
        return self.x(square) * FINE + FINE // 2

    def centre_y(self, square: i64) -> i64:
        return self.y(square) * FINE + FINE // 2

    def place(self, square: i64) -> str:
        return f"[{self.x(square)}, {self.y(square)}]"

    def has(self, square: i64, traits: i64) -> bool:
        return i64(self.traits[square]) & traits != 0

    def column_at(self, fine_x: i64) -> i64:
        """The column that holds a point, or the nearest if the point is off the map."""
        return max(0, min(fine_x // FINE, self.width - 1))

    def row_at(self, fine_y: i64) -> i64:
        return max(0, min(fine_y // FINE, self.height - 1))

    def neighbour(self, square: i64, way: i64) -> i64:
        """The square that lies this way, walkable or not, or NOWHERE."""
        if way == STAIRS:
            return i64(self.stairs[square])
        return i64(NOWHERE) if i64(self._edges[square]) >> way & 1 else square + self._offsets[way]

    def offset(self, way: i64) -> i64:
        return self._offsets[way]

    def step_length(self, way: i64) -> i64:
        return self.diagonal_length if way & 4 else i64(SQUARE)

    def linked(self, a: i64, b: i64) -> bool:
        """The two ends of a flight of stairs are neighbours, however far apart they are drawn."""
        return self._has_stairs and i64(self.stairs[a]) == b

    def apart(self, a: i64, b: i64) -> i64:
        if self.linked(a, b):
            return 1
        south = self.y(b) - self.y(a)
        east = b - a - south * self.width
        return max(max(east, -east), max(south, -south)) & 0xFFFFFF

    def bearing(self, a: i64, b: i64) -> i64:
        """North, east, south or west, as a way, by the longer axis."""
        east, south = self.x(b) - self.x(a), self.y(b) - self.y(a)
        if east * east >= south * south:
            return 1 if east > 0 else 3
        return 2 if south > 0 else 0

    def heading(self, a: i64, b: i64) -> i64:
        for way in range(i64(STAIRS)):
            if self.within_cone(a, way, _EIGHTH, b):
                return way
        return 0

    def within_cone(self, a: i64, way: i64, cosine: i64, b: i64) -> bool:
        east, south = self.x(b) - self.x(a), self.y(b) - self.y(a)
        ahead: i64 = east * _WAY_X[way] + south * _WAY_Y[way]
        lengths = (east * east + south * south) * (2 if way & 4 else 1)
        # Squares that keep their signs; the edge itself, less rounding, is inside.
        edge = cosine - 1
        return ahead * magnitude(ahead) * 100_000_000 >= edge * magnitude(edge) * lengths

    def distance(self, a: i64, b: i64) -> i64:
        if self.diagonals == EQUAL:
            return self.apart(a, b) * SQUARE
        if self.linked(a, b):
            return SQUARE
        south = self.y(b) - self.y(a)
        return self._slanted(magnitude(b - a - south * self.width), magnitude(south))

    def _slanted(self, dx: i64, dy: i64) -> i64:
        if self.diagonals == ALTERNATING:
            return (max(dx, dy) + (min(dx, dy) >> 1)) * SQUARE
        length = i64(self._straight_lines[dy * self.width + dx])
        return length if length >= 0 else self._measure(dx, dy)

    def _measure(self, dx: i64, dy: i64) -> i64:
        # Rounded up, so that comparing it with a whole range is exact.
        squared = (dx * dx + dy * dy) * SQUARE * SQUARE
        length: i64 = isqrt(squared - 1) + 1 if squared else 0
        self._straight_lines[dy * self.width + dx] = i32(length)
        return length

    def lies_between(self, a: i64, b: i64, square: i64) -> bool:
        """Whether it is in the rectangle that has a and b at its corners."""
        x, y = self.x(square), self.y(square)
        return (x - self.x(a)) * (self.x(b) - x) >= 0 and (y - self.y(a)) * (self.y(b) - y) >= 0

    def passes_through(self, a: i64, b: i64, square: i64) -> bool:
        if square == a:
            return True
        dx = self.x(b) - self.x(a)
        dy = self.y(b) - self.y(a)
        x = self.x(square) - self.x(a)
        y = self.y(square) - self.y(a)
        if x * (dx - x) < 0 or y * (dy - y) < 0:
            return False
        return 2 * magnitude(x * dy - y * dx) < magnitude(dx) + magnitude(dy)
