"""Tiled maps. A tile is a square, and what collides or lies on a named layer is a wall."""

from collections.abc import Iterator
from itertools import pairwise
from math import cos, radians, sin, tau
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import asdict
from numpy.typing import NDArray

from tactics.formats.imports.model import (
    Assumption,
    ImportedMap,
    ImportedWall,
    ImportOptions,
    Kind,
    Point,
    tallied,
)
from tactics.formats.imports.tiled_files import (
    Chunk,
    Files,
    Layer,
    Map,
    Object,
    Template,
    check_tiles,
    gids,
)
from tactics.formats.imports.tiled_tiles import GID, Look, Tiles, collides
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, fold, shown, suggestion

_KIND = Kind("Tiled", ("walls",))
_ELLIPSE_SIDES = 16
_REFUSED = {
    "hexagonal": "a hexagonal",
    "isometric": "an isometric",
    "staggered": "a staggered isometric",
    "oblique": "an oblique",
}


class _Placed(NamedTuple):
    """A layer, with what it takes from the groups round it."""

    layer: Layer
    x: float  # its offset, in squares
    y: float
    walls: bool
    where: Where

    def chunks(self) -> Iterator[tuple[Chunk, int, int]]:
        """Each with the square of its top left corner."""
        layer = self.layer
        for chunk in layer.chunks or ([] if layer.data is None else [layer]):
            if chunk.width and chunk.height:
                yield chunk, chunk.x + round(self.x), chunk.y + round(self.y)


def read(path: Path, options: ImportOptions, where: Where) -> ImportedMap:
    files = Files()
    plan = files.read(path, Map, where)
    if (orientation := fold(plan.orientation)) != "orthogonal":
        kind = _REFUSED.get(orientation, f"a {shown(plan.orientation)}")
        where.refuse(f"is {kind} map. Only square grids can be played: Tiled's orthogonal maps.")
    layers = _layers(plan, options.walls, where)
    left, top, width, height = _bounds(plan, layers, where)
    tiles = Tiles(files, plan, path.parent, bool(options.walls), where)
    solid = _tile_walls(layers, tiles, left, top, width, height)
    walls: list[ImportedWall] = []
    covered = corners = 0
    for placed in layers:
        for drawn in placed.layer.objects:
            shape, own, look = _resolved(drawn, files, tiles, path.parent, placed.where)
            if shape.text is not None or not (placed.walls if own is None else own):
                continue
            points = [
                (x / plan.tilewidth + placed.x - left, y / plan.tileheight + placed.y - top)
                for x, y in _outline(shape, look)
            ]
            walls += [ImportedWall(a, b) for a, b in pairwise(points) if a != b]
            corners += len(points) - 1
            limits.check_counts(where, walls=corners)
            if shape.polyline is None and len(set(points)) > 2:
                covered += _fill(solid, points)
                check_tiles(covered, placed.where)

    assumed = [_reading(layers, options.walls, bool(walls or solid.any()))]
    if left or top:
        assumed.append(f"Square [0, 0] is Tiled's tile {left}, {top}")
    assumed += [f"The tileset {shown(name)} is missing, and left out" for name in tiles.missing]
    unread = tallied(
        options,
        (tiles.shaped, "tile", "will not collide by the shapes from the collision editor", ""),
        (tiles.classed, "tile", "will not collide by a class's default, which is not in a map", ""),
    )
    grid = tuple(row.tobytes().decode() for row in np.where(solid, b"#", b"."))
    return ImportedMap(
        _KIND, width, height, grid, tuple(walls), assumed=(*map(Assumption, assumed), *unread)
    )


def _resolved(
    drawn: Object, files: Files, tiles: Tiles, folder: Path, where: Where
) -> tuple[Object, bool | None, Look]:
    """With its template filled in; whether it, its template or its tile collides; and its tile."""
    shape, look = drawn, tiles.look(drawn.gid or 0)
    said = [collides(drawn.properties, where)]
    if drawn.template:
        file, where = folder / drawn.template, where / f"template {shown(drawn.template)}"
        template = files.read(file, Template, where)
        files.count(len(template.object.properties), where)  # read again at each use
        given = {key: value for key, value in asdict(drawn).items() if value is not None}
        shape = Object(**asdict(template.object) | given)
        said.append(collides(template.object.properties, where))
        if not drawn.gid and shape.gid and template.tileset:
            number = (shape.gid & GID) - template.tileset.firstgid
            look = tiles.open(template.tileset, file.parent, where).look(number)
    return shape, next((each for each in said if each is not None), look.collides), look


def _layers(plan: Map, named: tuple[str, ...], where: Where) -> list[_Placed]:
    wanted = {fold(name) for name in named}
    layers: list[_Placed] = []
    groups = [_Placed(Layer(layers=plan.layers), 0, 0, False, where)]
    while groups:
        group = groups.pop()
        for layer in group.layer.layers:
            here = where / f"layer {shown(layer.name)}"
            own = collides(layer.properties, here)
            x = group.x + layer.offsetx / plan.tilewidth
            y = group.y + layer.offsety / plan.tileheight
            walls = fold(layer.name) in wanted or (group.walls if own is None else own)
            layers.append(_Placed(layer, x, y, walls, here))
            groups.append(layers[-1])
    names = {fold(placed.layer.name): placed.layer.name for placed in layers}
    for name in named:
        if fold(name) not in names:
            advice = suggestion(name, names.values())
            where.refuse(f"has no layer {shown(name)}, which [map] walls names. {advice}")
    return layers


def _bounds(plan: Map, layers: list[_Placed], where: Where) -> tuple[int, int, int, int]:
    """Left, top, width and height. Every size is judged here, before anything is unpacked."""
    boxes = [(x, y, c.width, c.height) for placed in layers for c, x, y in placed.chunks()]
    left, top, width, height = 0, 0, plan.width, plan.height
    if plan.infinite and boxes:
        left, top = min(box[0] for box in boxes), min(box[1] for box in boxes)
        width = max(x + across for x, _, across, _ in boxes) - left
        height = max(y + down for _, y, _, down in boxes) - top
    limits.check_size(width, height, where)
    for _, _, across, down in boxes:
        limits.check_size(across, down, where / "a layer")
    check_tiles(sum(across * down for _, _, across, down in boxes), where)
    return left, top, width, height


def _tile_walls(
    layers: list[_Placed], tiles: Tiles, left: int, top: int, width: int, height: int
) -> NDArray[np.bool_]:
    # Each cover is marked at its corners, and sums fill it in, whatever its size.
    marks = np.zeros((height + 1, width + 1), np.int64)
    for placed in layers:
        for chunk, x, y in placed.chunks():
            covers = tiles.solid(gids(chunk, placed.layer, placed.where), placed.walls)
            x0, x1 = (covers[:, :2].T.astype(np.int64) + x - left).clip(0, width)
            y0, y1 = (covers[:, 2:].T.astype(np.int64) + y - top).clip(0, height)
            for corner, sign in (((y0, x0), 1), ((y0, x1), -1), ((y1, x0), -1), ((y1, x1), 1)):
                np.add.at(marks, corner, sign)
    return marks.cumsum(0).cumsum(1)[:-1, :-1] > 0


def _rounded(across: float, down: float) -> list[Point]:
    """A unit square whose corners are quarters of an ellipse with these radii."""
    quarter = _ELLIPSE_SIDES // 4
    points = []
    for n, (right, low) in enumerate(((1, 1), (0, 1), (0, 0), (1, 0))):
        x, y = 1 - across if right else across, 1 - down if low else down
        turns = (tau * (n * quarter + step) / _ELLIPSE_SIDES for step in range(quarter + 1))
        points += [(x + across * cos(turn), y + down * sin(turn)) for turn in turns]
    return points


def _outline(shape: Object, look: Look) -> list[Point]:
    """In pixels. Unless it is a polyline, it ends where it starts."""
    width, height = shape.width or 0, shape.height or 0
    units: list[Point] = [(0, 0), (1, 0), (1, 1), (0, 1)]
    if shape.ellipse:
        units = _rounded(0.5, 0.5)
    elif shape.capsule and (radius := min(abs(width), abs(height)) / 2):
        units = _rounded(radius / abs(width), radius / abs(height))
    if shape.gid:
        width, height = width or look.width, height or look.height
        alignment, offset = look.tileset.objectalignment, look.tileset.tileoffset
        anchor = "bottomleft" if alignment in ("", "unspecified") else alignment
        across = 0 if "left" in anchor else 1 if "right" in anchor else 0.5
        down = 0 if "top" in anchor else 1 if "bottom" in anchor else 0.5
        across, down = across - offset.x / look.width, down - offset.y / look.height
        units = [(x - across, y - down) for x, y in units]
    points = [(corner.x, corner.y) for corner in shape.polyline or shape.polygon or []]
    points = points or [(x * width, y * height) for x, y in units]
    if shape.polyline is None:
        points.append(points[0])
    c, s = cos(radians(shape.rotation or 0)), sin(radians(shape.rotation or 0))
    return [
        (round(shape.x + x * c - y * s, 6), round(shape.y + x * s + y * c, 6)) for x, y in points
    ]


def _fill(solid: NDArray[np.bool_], ring: list[Point]) -> int:
    """Makes solid the squares whose centres are inside, and gives how many it looked at."""
    firsts = np.clip(np.ceil(np.array(ring) - 0.5), 0, solid.shape[::-1]).astype(int)
    (left, top), (right, bottom) = firsts.min(0), firsts.max(0)
    flips = np.zeros((bottom - top, right - left + 1), np.bool_)
    for ((ax, ay), (bx, by)), ends in zip(pairwise(ring), pairwise(firsts[:, 1]), strict=True):
        if ends[0] != ends[1]:
            rows = np.arange(min(ends), max(ends))
            crossings = np.ceil(ax + (rows + 0.5 - ay) * (bx - ax) / (by - ay) - 0.5)
            flips[rows - top, crossings.clip(left, right).astype(int) - left] ^= True
    solid[top:bottom, left:right] |= np.logical_xor.accumulate(flips, axis=1)[:, :-1]
    return flips.size


def _reading(layers: list[_Placed], named: tuple[str, ...], any_walls: bool) -> str:
    if named:
        listed = ", ".join(map(shown, named))
        return f'Walls are all that is on {listed}, and whatever has the property "collides"'
    names = list(dict.fromkeys(shown(placed.layer.name) for placed in layers))
    found = "Walls are whatever has" if any_walls else "Nothing on the map has"
    return (
        f'{found} the property "collides". To make walls of whole layers, name them in '
        f"walls = [...] under [map]. The layers: {', '.join(names[:20]) or 'none'}"
        f"{' and more' if len(names) > 20 else ''}"
    )
