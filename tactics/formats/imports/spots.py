"""Finds a square for something that stands between squares, on its own side of any wall."""

import math
from collections.abc import Iterable

import shapely

from tactics.formats.imports.model import ImportedMap, ImportedWall, Point
from tactics.formats.parsing.legend import SIGNS


class Spots:
    def __init__(self, on: ImportedMap, barriers: Iterable[ImportedWall]) -> None:
        self._on = on
        ends = [(wall.start, wall.end) for wall in barriers]
        self._tree = shapely.STRtree(shapely.linestrings(ends) if ends else [])

    def around(self, point: Point) -> list[Point]:
        """The centres of the open squares at it and next to it, nearest first."""
        on, (x, y) = self._on, point
        centres = [
            (column + 0.5, row + 0.5)
            for row in range(max(0, int(y) - 1), min(on.height, int(y) + 2))
            for column in range(max(0, int(x) - 1), min(on.width, int(x) + 2))
            if not (on.grid and SIGNS[on.grid[row].ljust(on.width)[column]].solid)
        ]
        return sorted(centres, key=lambda centre: math.dist(centre, point))

    def clear(self, a: Point, b: Point) -> bool:
        return not len(self._tree.query(shapely.MultiPoint([a, b]).convex_hull, "intersects"))

    def nearest(self, point: Point) -> Point | None:
        """The nearest of all, if walls cut off every one."""
        return self._on_its_side(point, self.around(point))

    def landing(self, point: Point, taken: set[Point]) -> Point | None:
        """A free square that a step can leave."""
        centres = [
            centre
            for centre in self.around(point)
            if centre not in taken
            and any(self.clear(centre, other) for other in self.around(centre)[1:])
        ]
        return self._on_its_side(point, centres)

    def _on_its_side(self, point: Point, centres: list[Point]) -> Point | None:
        return next((c for c in centres if self.clear(point, c)), centres[0] if centres else None)
