"""Tests the lines between two squares against every blocker in their way.

Line `4 * i + j` joins the observer's corner i to the target's corner j, and line 16 joins the
centres. A set of lines is a bit mask.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tactics.world.blockers import FOGS, LIMITED, NO_DOOR, STOPS_SIGHT, THIN, Blockers, Segment
from tactics.world.grid import FOG, SOLID, Grid, magnitude
from tactics.world.measure import FINE

CORNER_LINES: Final = 0xFFFF
CENTRE_LINE: Final = 0x10000

_HALF: Final = 32  # of FINE
_INSET: Final = _HALF - 1
# Where each end's points start in the tables: four corners, then the centre.
_OBSERVER: Final = 0
_TARGET: Final = 5
_CENTRE: Final = 4


def _near_end(line: i64) -> i64:
    return _OBSERVER + (line >> 2)


def _far_end(line: i64) -> i64:
    return _TARGET + (i64(_CENTRE) if line == 16 else line & 3)


@final
class Beam:
    """A workspace. Each `to_` method leaves its findings in `clear`, `fogged` and `doors`."""

    def __init__(self, grid: Grid, blockers: Blockers) -> None:
        self.clear: i64 = 0  # with every door open
        self.fogged: i64 = 0
        self.doors: Final[dict[int, int]] = {}  # the lines that each door stops when closed
        self._grid: Final = grid
        self._blockers: Final = blockers
        self._xs: Final = vec[i64]([0] * 10)
        self._ys: Final = vec[i64]([0] * 10)
        self._visit: i64 = 0
        self._effects: i64 = 0
        self._walls_only = False
        # Where each line has crossed a limited wall, as a fraction of its length.
        self._crossed: i64 = 0
        self._parts: Final = [0] * 17
        self._wholes: Final = [0] * 17

    def to_square(self, a: i64, b: i64, walls_only: bool = False) -> None:
        self._start(a, CORNER_LINES | CENTRE_LINE, walls_only)
        if a == b:
            self.clear = CORNER_LINES | CENTRE_LINE
            self.fogged = 0
            return
        self._place(_TARGET, b)
        self._walk(a, b, CORNER_LINES | CENTRE_LINE)

    def to_segment(self, a: i64, segment: Segment) -> None:
        """Four points spread along the segment stand in for a target's corners."""
        grid = self._grid
        self._start(a, CORNER_LINES, False)
        for point in range(i64(4)):
            x = segment.x0 + (segment.x1 - segment.x0) * (2 * point + 1) // 8
            y = segment.y0 + (segment.y1 - segment.y0) * (2 * point + 1) // 8
            self._xs[_TARGET + point] = max(0, min(x, grid.width * FINE - 1))
            self._ys[_TARGET + point] = max(0, min(y, grid.height * FINE - 1))
            b = grid.row_at(y) * grid.width + grid.column_at(x)
            self._xs[_TARGET + _CENTRE] = grid.centre_x(b)
            self._ys[_TARGET + _CENTRE] = grid.centre_y(b)
            self._walk(a, b, 0x1111 << point)

    def _start(self, a: i64, lines: i64, walls_only: bool) -> None:
        # Rock and fog are known by their borders, which a line from inside may never cross.
        self.clear = i64(0) if self._grid.has(a, SOLID) else lines
        self.fogged = lines if self._grid.has(a, FOG) else i64(0)
        if self.doors:
            self.doors.clear()
        self._walls_only = walls_only
        self._crossed = 0
        self._effects = STOPS_SIGHT if walls_only else STOPS_SIGHT | FOGS
        self._place(_OBSERVER, a)

    def _place(self, end: i64, square: i64) -> None:
        x = self._grid.centre_x(square)
        y = self._grid.centre_y(square)
        self._xs[end + _CENTRE] = x
        self._ys[end + _CENTRE] = y
        for corner in range(i64(4)):
            corner_x = x + _INSET if corner & 1 else x - _INSET
            corner_y = y + _INSET if corner & 2 else y - _INSET
            cut_off = self._cut_off(square, x, y, corner_x, corner_y)
            self._xs[end + corner] = x if cut_off else corner_x
            self._ys[end + corner] = y if cut_off else corner_y

    def _cut_off(self, square: i64, x: i64, y: i64, corner_x: i64, corner_y: i64) -> bool:
        blockers = self._blockers
        for i in range(i64(blockers.starts[square]), i64(blockers.starts[square + 1])):
            segment = blockers.indexed[i]
            opaque = segment.effects & (THIN | STOPS_SIGHT) == THIN | STOPS_SIGHT
            if opaque and segment.touches(x, y, corner_x, corner_y):
                return True
        return False

    def _walk(self, a: i64, b: i64, lines: i64) -> None:
        """Visits the squares swept by sliding a onto b, until none of the lines is left."""
        grid = self._grid
        starts = self._blockers.starts
        dx = grid.x(b) - grid.x(a)
        dy = grid.y(b) - grid.y(a)
        length, drift = magnitude(dx), magnitude(dy)
        forward: i64 = 1 if dx >= 0 else -1
        sideways: i64 = grid.width if dy >= 0 else -grid.width
        if drift > length:
            length, drift = drift, length
            forward, sideways = sideways, forward
        girth = max(length + drift, 1)
        self._visit += 1
        first: i64 = 0
        for i in range(length + 1):
            while i * drift - first * length >= girth:
                first += 1
            j = first
            while j <= drift and j * length - i * drift < girth:
                square = a + i * forward + j * sideways
                for k in range(i64(starts[square]), i64(starts[square + 1])):
                    self._test(self._blockers.indexed[k], lines)
                j += 1
            if self.clear & lines == 0:
                return

    def _test(self, segment: Segment, lines: i64) -> None:
        if segment.visit == self._visit or segment.effects & self._effects == 0:
            return
        segment.visit = self._visit
        if (self._walls_only and segment.door != NO_DOOR) or self._is_aside(segment):
            return
        touched = self._touched(segment, self.clear & lines)
        if segment.effects & FOGS:
            self.fogged |= touched
        elif segment.effects & LIMITED:
            self.clear &= ~self._crossing_again(segment, touched)
        elif segment.door == NO_DOOR:
            self.clear &= ~touched
        elif touched:
            self.doors[segment.door] = self.doors.get(segment.door, 0) | int(touched)

    def _crossing_again(self, segment: Segment, lines: i64) -> i64:
        """Walls that meet are crossed once at their joint, and not at all by a line along them."""
        again: i64 = 0
        for line in range(i64(17)):
            if lines >> line & 1:
                near, far = _near_end(line), _far_end(line)
                part = int(segment.side(self._xs[near], self._ys[near]))
                whole = part - int(segment.side(self._xs[far], self._ys[far]))
                if self._crossed >> line & 1:
                    if whole and part * self._wholes[line] != self._parts[line] * whole:
                        again |= 1 << line
                elif whole:
                    self._crossed |= 1 << line
                    self._parts[line], self._wholes[line] = part, whole
        return again

    def _is_aside(self, segment: Segment) -> bool:
        """Whether both squares lie wholly on one side of the segment's line."""
        span = magnitude(segment.x1 - segment.x0) + magnitude(segment.y1 - segment.y0)
        near = segment.side(self._xs[_OBSERVER + _CENTRE], self._ys[_OBSERVER + _CENTRE])
        far = segment.side(self._xs[_TARGET + _CENTRE], self._ys[_TARGET + _CENTRE])
        if near < 0:
            near, far = -near, -far
        return near > _INSET * span and far > _HALF * span

    def _touched(self, segment: Segment, lines: i64) -> i64:
        xs = self._xs
        ys = self._ys
        touched: i64 = 0
        for line in range(i64(17)):
            if lines >> line & 1:
                near, far = _near_end(line), _far_end(line)
                if segment.touches(xs[near], ys[near], xs[far], ys[far]):
                    touched |= 1 << line
        return touched
