"""Where an upper floor ends in open air. Foundry lets a token walk on, and a creature cannot."""

from collections.abc import Iterator
from itertools import pairwise

import shapely
from shapely import affinity

from tactics.formats.imports.foundry.areas import Areas
from tactics.formats.imports.foundry.canvas import Canvas
from tactics.formats.imports.foundry.levels import Level, Levels
from tactics.formats.imports.foundry.records import Records, Region, inside
from tactics.formats.imports.model import ImportedWall, Point

SURFACE = "defineSurface"

# In squares.
_NEAR = 0.05  # to a wall, which then serves as the edge
_LANDING = 0.75
_STAIRWELL = 30


def floor_of(
    level: Level, records: Records, levels: Levels, canvas: Canvas, areas: Areas
) -> shapely.Geometry | None:
    """By its surfaces or, with the Levels module, its tiles. None if the scene does not say."""
    floor = shapely.union_all([areas.shape(r) for r in records.regions if _is_floor(r, level)])
    if floor.is_empty and not levels.by_id and not level.background:
        boxes = (
            affinity.rotate(shapely.box(*canvas.at(*near), *canvas.at(*far)), tile.rotation or 0)
            for tile in levels.underfoot(records.tiles, level)
            for near, far in [((tile.x, tile.y), (tile.x + tile.width, tile.y + tile.height))]
        )
        floor = shapely.union_all([box for box in boxes if box.area > 0])
    return None if floor.is_empty else floor


def _is_floor(region: Region, level: Level) -> bool:
    heights = dict(zip(("bottom", "top"), region.heights(), strict=True))
    return any(
        height == level.floor and inside(surface, "placement") in (end, "both")
        for surface in region.doing(SURFACE)
        if inside(surface, "move") is not False
        for end, height in heights.items()
    )


def rails(
    floor: shapely.Geometry, landings: list[Point], walls: list[ImportedWall]
) -> Iterator[ImportedWall]:
    """Along the edge, wherever no wall is. They stop only a walker."""
    steps = [shapely.Point(landing) for landing in landings]
    holes = (shapely.Polygon(ring) for part in shapely.get_parts(floor) for ring in part.interiors)
    wells = [h for h in holes if h.area <= _STAIRWELL and any(map(h.intersects, steps))]
    ways = [shapely.shortest_line(step, floor).buffer(_LANDING, quad_segs=1) for step in steps]
    edge = shapely.union_all([floor, *wells, *ways]).boundary
    solid = [shapely.LineString((w.start, w.end)) for w in walls if w.blocks_movement]
    walled = shapely.union_all(shapely.buffer(solid, _NEAR, quad_segs=1))
    shapely.prepare(walled)
    for ring in shapely.get_parts(edge):
        for start, end in pairwise(ring.coords):
            if not walled.covers(shapely.LineString((start, end))):
                yield ImportedWall(
                    start, end, blocks_sight=False, blocks_sound=False, open_sky=True
                )
