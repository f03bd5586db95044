"""What a map marks as open to climbers and fliers."""

from typing import NamedTuple

from tactics.world.layout import Layout, Terrain, Wall
from tactics.world.measure import FINE


class Climb(NamedTuple):
    """One stretch at one DC. `x` and `y` are where to write that, in squares."""

    dc: int
    x: float
    y: float
    where: str


def way_past(barrier: Terrain | Wall) -> str:
    """Empty, "climb" or "fly". What can be climbed can be flown past too, as can any cover."""
    if isinstance(barrier, Wall) and not barrier.blocks_movement:
        return ""
    if barrier.climb_dc:
        return "climb"
    tall = isinstance(barrier, Wall) or barrier.solid or barrier.window
    return "fly" if barrier.open_sky and tall else ""


def climbs(layout: Layout) -> list[Climb]:
    return _of_squares(layout) + _of_walls(layout)


def _of_squares(layout: Layout) -> list[Climb]:
    by_terrain = [terrain.climb_dc for terrain in layout.terrains]
    if not any(by_terrain):
        return []
    dcs = {
        divmod(square, layout.width): by_terrain[terrain]
        for square, terrain in enumerate(layout.squares)
        if by_terrain[terrain]
    }
    found = []
    for first in list(dcs):
        if dc := dcs.pop(first, 0):
            stretch = [first]
            for y, x in stretch:
                near = [(y + down, x + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
                for joined in [each for each in near if dcs.get(each) == dc]:
                    stretch.append(joined)
                    del dcs[joined]
            (y, x), more = first, len(stretch) - 1
            where = f"at [{x}, {y}]" + f" and {more} more joined to it" * bool(more)
            found.append(Climb(dc, x + 0.5, y - 0.2, where))
    return found


def _of_walls(layout: Layout) -> list[Climb]:
    """Segments that follow on from each other are one wall."""
    found, last = [], None
    for wall in layout.walls:
        if way_past(wall) == "climb":
            if last != (wall.x0, wall.y0, wall.climb_dc):
                x, y = (wall.x0 + wall.x1) / 2 / FINE, (wall.y0 + wall.y1) / 2 / FINE
                where = f"on the thin wall from [{wall.x0 / FINE:.4g}, {wall.y0 / FINE:.4g}]"
                found.append(Climb(wall.climb_dc, x, y, where))
            last = wall.x1, wall.y1, wall.climb_dc
    return found
