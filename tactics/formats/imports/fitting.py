"""Fits free-hand geometry to the grid, where creatures and lamps are at the centres of squares."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from tactics.formats.imports.model import (
    ImportedDoor,
    ImportedLamp,
    ImportedMap,
    ImportedWall,
    ImportOptions,
    Point,
    tallied,
)
from tactics.formats.imports.spots import Spots
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where
from tactics.world.measure import FINE

_HALF = FINE // 2
_Named = TypeVar("_Named", ImportedWall, ImportedDoor, ImportedLamp)


def fit(read: ImportedMap, options: ImportOptions, where: Where) -> ImportedMap:
    limits.check_size(read.width, read.height, where)
    limits.check_counts(where, walls=len(read.walls), doors=len(read.doors), lamps=len(read.lamps))
    walls = [wall for each in read.walls if (wall := trimmed(each, read))]
    leaves = {wall: door for door in read.doors if (wall := trimmed(door.wall, read))}
    length = sum(math.dist(wall.start, wall.end) for wall in (*walls, *leaves))
    if length > limits.WALL_SQUARES:
        where.refuse(f"its walls run for more than the limit of {limits.WALL_SQUARES:,} squares")
    doors: list[ImportedDoor] = []
    for leaf, door in leaves.items():
        moved = _off_centres(leaf, read)
        if moved != leaf:  # jambs close the gaps that moving it leaves
            walls += [replace(leaf, end=moved.start), replace(leaf, start=moved.end)]
        doors.append(replace(door, wall=moved))
    walls = list(dict.fromkeys(walls))
    fitted = replace(
        read,
        walls=_named("wall", walls, [(wall.middle(), wall.start) for wall in walls], read),
        doors=_named("door", doors, [(d.wall.middle(), d.wall.start) for d in doors], read),
    )
    lamps = list(_lamps(fitted)) if options.keep_lights else []
    named = _named("lamp", lamps, [(lamp.at, (lamp.dim, lamp.bright)) for lamp in lamps], read)
    return _with_footing(replace(fitted, lamps=named))


def _named(
    noun: str, things: list[_Named], places: list[tuple[Point, Point]], on: ImportedMap
) -> tuple[_Named, ...]:
    """By where they are, so that ids outlast a new export that adds some or reorders them.

    A place is a middle, and what tells apart those that share one.
    """
    named = list(things)
    taken: Counter[str] = Counter()
    for ((x, y), _), n in sorted((place, n) for n, place in enumerate(places)):
        name = f"{noun}-{min(int(x), on.width - 1)}-{min(int(y), on.height - 1)}"
        taken[name] += 1
        named[n] = replace(things[n], id=name if taken[name] == 1 else f"{name}-{taken[name]}")
    return tuple(named)


def trimmed(wall: ImportedWall, on: ImportedMap) -> ImportedWall | None:
    """The part that is on the map, its edge included."""
    (x, y), (dx, dy) = wall.start, (wall.end[0] - wall.start[0], wall.end[1] - wall.start[1])
    enter, leave = 0.0, 1.0
    for origin, change, side in ((x, dx, on.width), (y, dy, on.height)):
        if change:
            near, far = sorted((-origin / change, (side - origin) / change))
            enter, leave = max(enter, near), min(leave, far)
        elif not 0 <= origin <= side:
            return None
    if enter >= leave:
        return None
    start, end = sorted(_snapped(x + t * dx, y + t * dy) for t in (enter, leave))
    return replace(wall, start=start, end=end) if start != end else None


def _snapped(x: float, y: float) -> Point:
    """Off the lines through centres, where a wall would fill its squares and a door admit nobody.

    Every point of such a line moves alike, so walls that met still meet. The two moves differ,
    which takes diagonals off the centres too.
    """
    across, down = round(x * FINE), round(y * FINE)
    across += across % FINE == _HALF
    down += 2 if down % FINE == _HALF else down % FINE == _HALF + 1
    return across / FINE, down / FINE


def _off_centres(leaf: ImportedWall, on: ImportedMap) -> ImportedWall:
    for dx, dy in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)):
        start, end = ((x + dx / FINE, y + dy / FINE) for x, y in (leaf.start, leaf.end))
        inside = all(0 <= x <= on.width and 0 <= y <= on.height for x, y in (start, end))
        if inside and not _holds_a_centre(start, end):
            return replace(leaf, start=start, end=end)
    return leaf


def _holds_a_centre(start: Point, end: Point) -> bool:
    x0, y0, x1, y1 = (round(value * FINE) for value in (*start, *end))
    if x0 == x1:
        return x0 % FINE == _HALF
    for x in range(x0 + (_HALF - x0) % FINE, x1 + 1, FINE):
        rise, rest = divmod((x - x0) * (y1 - y0), x1 - x0)
        if not rest and (y0 + rise) % FINE == _HALF:
            return True
    return False


def _lamps(on: ImportedMap) -> Iterator[ImportedLamp]:
    """Each on the nearest square that it can shine on, so a sconce keeps to its side of a wall."""
    if not on.lamps:
        return
    walls = (*on.walls, *(door.wall for door in on.doors))
    spots = Spots(on, (wall for wall in walls if wall.stops_light()))
    for lamp in on.lamps:
        if lamp.dim > 0 and on.holds(lamp.at) and (centre := spots.nearest(lamp.at)):
            bright, dim = (min(limits.FEET, max(0, radius)) for radius in (lamp.bright, lamp.dim))
            yield ImportedLamp(centre, bright, dim, lamp.lit)


def _with_footing(on: ImportedMap) -> ImportedMap:
    """Stairs and tokens, each on a square."""
    if not on.stairs and not on.tokens:
        return on
    spots = Spots(on, (wall for wall in on.walls if wall.blocks_movement))
    taken: set[Point] = set()
    stairs = []
    for start, end in on.stairs:
        foot = spots.landing(start, taken)
        if foot and (head := spots.landing(end, {*taken, foot})):
            taken |= {foot, head}
            stairs.append((foot, head))
    tokens = (replace(token, at=spots.nearest(token.at) or token.at) for token in on.tokens)
    fitted = replace(on, stairs=tuple(stairs), tokens=tuple(tokens))
    lost = len(on.stairs) - len(stairs), "stair", "will be left out, with no square to stand on", ""
    return replace(fitted, assumed=(*on.assumed, *tallied(ImportOptions(), lost)))
