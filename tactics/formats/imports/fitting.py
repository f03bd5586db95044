"""Fits free-hand geometry to the grid, where creatures and lamps are at the centres of squares."""

import math
from collections import Counter
from collections.abc import Iterator

import shapely
from msgspec.structs import replace

from tactics.formats.imports.model import (
    ImportedDoor,
    ImportedLamp,
    ImportedMap,
    ImportedWall,
    ImportOptions,
    Point,
)
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.legend import SIGNS
from tactics.world.measure import FINE

_HALF = FINE // 2


def fit(read: ImportedMap, options: ImportOptions, where: Where) -> ImportedMap:
    limits.check_size(read.width, read.height, where)
    limits.check_counts(where, walls=len(read.walls), doors=len(read.doors), lamps=len(read.lamps))
    walls = [wall for each in read.walls if (wall := _trimmed(each, read))]
    leaves = {wall: door for door in read.doors if (wall := _trimmed(door.wall, read))}
    length = sum(math.dist(wall.start, wall.end) for wall in (*walls, *leaves))
    if length > limits.WALL_SQUARES:
        where.refuse(f"its walls run for more than the limit of {limits.WALL_SQUARES:,} squares")
    doors: list[ImportedDoor] = []
    for leaf, door in leaves.items():
        moved = _off_centres(leaf, read)
        if moved != leaf:  # jambs close the gaps that moving it leaves
            walls += [replace(leaf, end=moved.start), replace(leaf, start=moved.end)]
        doors.append(replace(door, wall=moved))
    fitted = replace(read, walls=tuple(dict.fromkeys(walls)), doors=_named(doors, read))
    return replace(fitted, lamps=tuple(_lamps(fitted)) if options.keep_lights else ())


def _named(doors: list[ImportedDoor], on: ImportedMap) -> tuple[ImportedDoor, ...]:
    """By where they are, so that ids outlast a new export that adds doors or reorders them."""
    named = list(doors)
    taken: Counter[str] = Counter()
    places = sorted((door.wall.middle(), door.wall.start, n) for n, door in enumerate(doors))
    for (x, y), _, n in places:
        name = f"door-{min(int(x), on.width - 1)}-{min(int(y), on.height - 1)}"
        taken[name] += 1
        named[n] = replace(doors[n], id=name if taken[name] == 1 else f"{name}-{taken[name]}")
    return tuple(named)


def _trimmed(wall: ImportedWall, on: ImportedMap) -> ImportedWall | None:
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
    opaque = [wall for wall in (*on.walls, *(door.wall for door in on.doors)) if wall.blocks_sight]
    if not on.lamps:
        return
    tree = shapely.STRtree(
        shapely.linestrings([(w.start, w.end) for w in opaque]) if opaque else []
    )
    for lamp in on.lamps:
        x, y = lamp.at
        if lamp.dim <= 0 or not (0 <= x <= on.width and 0 <= y <= on.height):
            continue
        centres = [
            (column + 0.5, row + 0.5)
            for row in range(max(0, int(y) - 1), min(on.height, int(y) + 2))
            for column in range(max(0, int(x) - 1), min(on.width, int(x) + 2))
            if not (on.grid and SIGNS[on.grid[row].ljust(on.width)[column]].solid)
        ]
        centres.sort(key=lambda centre: math.dist(centre, lamp.at))
        clear = (
            centre
            for centre in centres
            if not len(tree.query(shapely.MultiPoint([lamp.at, centre]).convex_hull, "intersects"))
        )
        if centres:
            bright, dim = (min(limits.FEET, max(0, radius)) for radius in (lamp.bright, lamp.dim))
            yield ImportedLamp(next(clear, centres[0]), bright, dim, lamp.lit)
