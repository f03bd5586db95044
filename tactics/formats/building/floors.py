"""The floors of a building, which share one grid with blanks between them."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from tactics.formats.parsing.legend import GAP, OUTSIDE


class _Run(NamedTuple):
    """Squares side by side, with no blank among them."""

    y: int
    first: int
    last: int

    def apart(self, other: "_Run") -> int:
        return max(abs(self.y - other.y), self.first - other.last, other.first - self.last)


_Rows = list[list[_Run]]


def _rows(grid: Sequence[str]) -> _Rows:
    return [
        [_Run(y, found.start(), found.end() - 1) for found in re.finditer(f"[^{OUTSIDE}]+", row)]
        for y, row in enumerate(grid)
    ]


def corners(grid: Sequence[str]) -> list[tuple[int, int]]:
    """The first square of each floor, as one reads the grid."""
    rows, found = _rows(grid), []
    met: set[_Run] = set()
    for run in chain(*rows):
        if run not in met:
            met |= _floor(rows, run)
            found.append((run.first, run.y))
    return found


def crowded(grid: Sequence[str], flights: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The position in `flights` and the gap, once for each pair of floors drawn too close.

    Senses that pass through walls could reach from one to the other.
    """
    width, rows = max(map(len, grid)), _rows(grid)
    floors: dict[_Run, frozenset[_Run]] = {}
    judged: set[frozenset[frozenset[_Run]]] = set()
    for n, flight in enumerate(flights):
        ends = []
        for y, x in (divmod(square, width) for square in flight):
            # A door may be cut in a blank, and is then a floor of its own.
            run = next(_near(rows, _Run(y, x, x), 0), _Run(y, x, x))
            if run not in floors:
                floor = _floor(rows, run)
                floors |= dict.fromkeys(floor, floor)
            ends.append(floors[run])
        if len(pair := frozenset(ends)) == 2 and pair not in judged:
            judged.add(pair)
            small, large = sorted(ends, key=len)
            near = (a.apart(b) for a in small for b in _near(rows, a, GAP) if b in large)
            if apart := min(near, default=0):
                yield n, apart - 1


def _near(rows: _Rows, run: _Run, reach: int) -> Iterator[_Run]:
    for row in rows[max(0, run.y - reach) : run.y + reach + 1]:
        start = bisect_left(row, run.first - reach, key=attrgetter("last"))
        yield from row[start : bisect_left(row, run.last + reach + 1, key=attrgetter("first"))]


def _floor(rows: _Rows, start: _Run) -> frozenset[_Run]:
    floor, edge = {start}, {start}
    while edge:
        edge = {other for run in edge for other in _near(rows, run, 1)} - floor
        floor |= edge
    return frozenset(floor)
