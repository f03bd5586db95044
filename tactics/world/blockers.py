"""Everything that can stop a line, as segments indexed by the squares they cross."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from tactics.world.grid import FOG, SOLID, WINDOW, Grid
from tactics.world.layout import Layout, Wall
from tactics.world.measure import FINE, NOWHERE, SHUT, WINGS

STOPS_SIGHT: Final = 1
STOPS_MOVEMENT: Final = 2
STOPS_SOUND: Final = 4
MUFFLES: Final = 8
FOGS: Final = 16
THIN: Final = 32
LIMITED: Final = 64

NO_DOOR: Final = -1


@final
class Segment:
    """A thin wall or door, or an edge of filled squares. A door's acts only while closed."""

    def __init__(
        self, x0: i64, y0: i64, x1: i64, y1: i64, effects: i64, door: i64, square: i64
    ) -> None:
        self.x0: Final[i64] = x0
        self.y0: Final[i64] = y0
        self.x1: Final[i64] = x1
        self.y1: Final[i64] = y1
        self.effects: Final[i64] = effects
        self.door: Final[i64] = door
        self.square: Final[i64] = square  # the door or window square that it outlines, if any
        self.passage: i64 = SHUT  # of a thin wall
        self.visit: i64 = 0  # lets a walk over many squares test it only once

    def side(self, x: i64, y: i64) -> i64:
        """Positive on one side of the segment's line, negative on the other, 0 on it."""
        return (self.x1 - self.x0) * (y - self.y0) - (self.y1 - self.y0) * (x - self.x0)

    def touches(self, ax: i64, ay: i64, bx: i64, by: i64) -> bool:
        """Whether it shares a point with the segment from a to b. Either may be a point."""
        if _same_side(self.side(ax, ay), self.side(bx, by)):
            return False
        dx = bx - ax
        dy = by - ay
        if _same_side(
            dx * (self.y0 - ay) - dy * (self.x0 - ax), dx * (self.y1 - ay) - dy * (self.x1 - ax)
        ):
            return False
        return _overlap(ax, bx, self.x0, self.x1) and _overlap(ay, by, self.y0, self.y1)

    def holds(self, x: i64, y: i64) -> bool:
        return self.touches(x, y, x, y)


def _same_side(a: i64, b: i64) -> bool:
    return (a > 0 and b > 0) or (a < 0 and b < 0)


def _overlap(a0: i64, a1: i64, b0: i64, b1: i64) -> bool:
    return min(a0, a1) <= max(b0, b1) and min(b0, b1) <= max(a0, a1)


def _thin(wall: Wall, door: i64) -> Segment:
    effects: i64 = THIN
    if wall.blocks_sight:
        effects |= STOPS_SIGHT
    if wall.limited and door == NO_DOOR:
        effects |= LIMITED
    if wall.blocks_movement:
        effects |= STOPS_MOVEMENT
    if wall.blocks_sound and door == NO_DOOR:
        effects |= STOPS_SOUND
    elif wall.blocks_sound or wall.blocks_movement:
        effects |= MUFFLES
    segment = Segment(wall.x0, wall.y0, wall.x1, wall.y1, effects, door, NOWHERE)
    segment.passage = wall.climb_dc or (WINGS if wall.open_sky else SHUT)
    return segment


def _outline(grid: Grid, square: i64, effects: i64, door: i64) -> list[Segment]:
    left = grid.x(square) * FINE
    top = grid.y(square) * FINE
    right = left + FINE
    bottom = top + FINE
    return [
        Segment(left, top, right, top, effects, door, square),
        Segment(left, bottom, right, bottom, effects, door, square),
        Segment(left, top, left, bottom, effects, door, square),
        Segment(right, top, right, bottom, effects, door, square),
    ]


def _borders(grid: Grid, trait: i64, effects: i64, upright: bool) -> list[Segment]:
    """The longest runs of grid line that have the trait on just one side."""
    lines = grid.width if upright else grid.height
    length = grid.height if upright else grid.width
    across: i64 = i64(1) if upright else grid.width
    along: i64 = grid.width if upright else i64(1)
    found: list[Segment] = []
    for line in range(i64(1), lines):
        start: i64 = -1
        for i in range(length + 1):
            square = line * across + i * along
            if i < length and grid.has(square, trait) != grid.has(square - across, trait):
                if start < 0:
                    start = i
            elif start >= 0:
                at, low, high = line * FINE, start * FINE, i * FINE
                if upright:
                    found.append(Segment(at, low, at, high, effects, NO_DOOR, NOWHERE))
                else:
                    found.append(Segment(low, at, high, at, effects, NO_DOOR, NOWHERE))
                start = -1
    return found


def _segments(layout: Layout, grid: Grid) -> list[Segment]:
    found = [_thin(wall, NO_DOOR) for wall in layout.walls]
    for number, door in enumerate(layout.doors):
        if door.wall is None:
            found += _outline(grid, door.square, STOPS_SIGHT | STOPS_MOVEMENT | MUFFLES, number)
        else:
            found.append(_thin(door.wall, number))
    for square in range(grid.size):
        if grid.has(square, WINDOW):
            found += _outline(grid, square, STOPS_MOVEMENT | MUFFLES, NO_DOOR)
    for upright in (False, True):
        found += _borders(grid, SOLID, STOPS_SIGHT | STOPS_MOVEMENT | STOPS_SOUND, upright)
        found += _borders(grid, FOG, FOGS, upright)
    return found


def squares_under(grid: Grid, segment: Segment) -> list[int]:
    """Every square that holds a point of the segment, and perhaps a few beside those.

    A point on a grid line belongs to the square right of it or below it.
    """
    x0, y0, x1, y1 = segment.x0, segment.y0, segment.x1, segment.y1
    if x0 > x1:
        x0, y0, x1, y1 = x1, y1, x0, y0
    squares: list[int] = []
    for column in range(grid.column_at(x0), grid.column_at(x1) + 1):
        enter, leave = y0, y1
        if x0 != x1:
            enter = y0 + (max(x0, column * FINE) - x0) * (y1 - y0) // (x1 - x0)
            leave = y0 + (min(x1, (column + 1) * FINE) - x0) * (y1 - y0) // (x1 - x0)
        for row in range(grid.row_at(min(enter, leave)), grid.row_at(max(enter, leave)) + 1):
            squares.append(row * grid.width + column)
    return squares


@final
class Blockers:
    """The segments of square `s` are `indexed[starts[s] : starts[s + 1]]`."""

    def __init__(self, layout: Layout, grid: Grid) -> None:
        segments = _segments(layout, grid)
        starts = vec[i32]([0] * (grid.size + 1))
        squares = vec[i32]()
        owners: list[Segment] = []
        for segment in segments:
            for under in squares_under(grid, segment):
                starts[under] += 1
                squares = append(squares, i32(under))
                owners.append(segment)
        for square in range(grid.size):
            starts[square + 1] += starts[square]
        indexed = owners.copy()
        for i in range(len(squares)):
            square = i64(squares[i])
            starts[square] -= 1
            indexed[starts[square]] = owners[i]
        self.segments: Final = segments
        self.starts: Final = starts
        self.indexed: Final = indexed
