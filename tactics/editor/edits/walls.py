"""Thin walls, and cutting a door in one."""

from itertools import pairwise
from math import dist
from typing import NamedTuple

from tactics.editor.edits import fixtures, painting
from tactics.editor.edits.contents import Contents
from tactics.editor.edits.pieces import PLAIN_WALL, Piece, doors, name_at, spot, walls
from tactics.formats.imports.model import WALL_KEYS, Point

_NEAR = 0.3  # squares from a line, within which a click is on it


class _Hit(NamedTuple):
    gap: float
    part: int
    piece: Piece


def add_wall(contents: Contents, start: Point, end: Point) -> str:
    return name_at(contents.append(("map", "wall"), {"points": _written([start, end])}))


def wall_near(contents: Contents, point: Point) -> Piece | None:
    hit = _nearest(list(walls(contents)), point)
    return hit.piece if hit else None


def add_door(contents: Contents, point: Point) -> str:
    """In the thin wall that is clicked, or else filling the square."""
    square = int(point[0]), int(point[1])
    hit = _nearest([*doors(contents), *walls(contents)], point)
    if hit is None:
        painting.paint(contents, "door", [square])
        return spot("door", square)
    wall, line = hit.piece, hit.piece.line
    if wall.kind == "door":
        return wall.name
    start, end = line[hit.part : hit.part + 2]
    length = dist(start, end)
    # Level with the square's centre, so that a step can pass through it.
    middle = _along(start, end, (square[0] + 0.5, square[1] + 0.5))
    first = max(0.0, min(middle - 0.5, length - 1))
    jambs = [_at(start, end, reach / length) for reach in (first, min(length, first + 1))]
    said = {key: wall.said(contents, key) for key in WALL_KEYS}
    makeup = {key: value for key, value in said.items() if value != PLAIN_WALL[key]}
    sides = [
        _written([*line[: hit.part + 1], jambs[0]]),
        _written([jambs[1], *line[hit.part + 1 :]]),
    ]
    sides = [points for points in sides if len(points) > 1]
    if sides and not wall.imported:
        contents.put((*wall.keys, "points"), sides.pop(0))
    else:
        fixtures.discard(contents, wall)
    for points in sides:
        contents.append(("map", "wall"), {"points": points, **makeup})
    return name_at(contents.append(("map", "door"), {"points": _written(jambs)}))


def _nearest(pieces: list[Piece], point: Point) -> _Hit | None:
    hits = (
        _Hit(dist(point, _at(start, end, _along(start, end, point) / dist(start, end))), n, piece)
        for piece in pieces
        for n, (start, end) in enumerate(pairwise(piece.line))
        if start != end
    )
    return min((hit for hit in hits if hit.gap <= _NEAR), key=lambda hit: hit.gap, default=None)


def _along(start: Point, end: Point, point: Point) -> float:
    """How far from its start the line comes nearest to the point."""
    length = dist(start, end)
    reach = sum((p - s) * (e - s) for s, e, p in zip(start, end, point, strict=True)) / length
    return max(0.0, min(length, reach))


def _at(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _written(points: list[Point]) -> list[list[float]]:
    """Finer than the map's 64ths of a square, so that walls still meet, and with no repeats."""
    tidy = [[int(v) if float(v).is_integer() else round(v, 4) for v in point] for point in points]
    return [point for n, point in enumerate(tidy) if not n or point != tidy[n - 1]]
