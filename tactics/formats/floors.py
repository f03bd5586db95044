"""Floors share one grid, so senses that pass through walls could reach from one to the next."""

from collections.abc import Iterable, Iterator, Sequence

from tactics.formats.signs import OUTSIDE

GAP = 7  # blank squares, which puts floors beyond any 30-ft sense

Point = tuple[int, int]


def crowded(grid: Sequence[str], flights: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The position in `flights` and the gap, once for each pair of floors drawn too close."""
    width = max(map(len, grid))
    floors: dict[Point, Point] = {}  # each square's floor, named by one of its squares
    gaps: dict[Point, dict[Point, int]] = {}
    pairs: dict[frozenset[Point], int] = {}
    for n, flight in enumerate(flights):
        ends = [(square % width, square // width) for square in flight]
        for end in ends:
            if end not in floors:
                floor = _floor(grid, end)
                floors |= dict.fromkeys(floor, end)
                gaps[end] = _surroundings(floor)
        pairs.setdefault(frozenset(floors[end] for end in ends), n)
    for pair, n in pairs.items():
        if len(pair) == 2:
            one, other = pair
            near = [gap for point, gap in gaps[one].items() if floors.get(point) == other]
            if near:
                yield n, min(near)


def _around(points: set[Point]) -> set[Point]:
    wide = {(x + step, y) for x, y in points for step in (-1, 0, 1)}
    return {(x, y + step) for x, y in wide for step in (-1, 0, 1)}


def _floor(grid: Sequence[str], start: Point) -> set[Point]:
    floor, edge = {start}, {start}
    while edge:
        edge = {
            (x, y)
            for x, y in _around(edge) - floor
            if 0 <= y < len(grid) and 0 <= x < len(grid[y]) and grid[y][x] != OUTSIDE
        }
        floor |= edge
    return floor


def _surroundings(floor: set[Point]) -> dict[Point, int]:
    """The squares near a floor, with how many lie between."""
    gaps: dict[Point, int] = {}
    edge = floor
    for gap in range(GAP):
        edge = {point for point in _around(edge) if point not in floor and point not in gaps}
        gaps |= dict.fromkeys(edge, gap)
    return gaps
