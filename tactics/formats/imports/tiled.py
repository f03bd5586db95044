"""Tiled maps. A tile is a square, and what collides or lies on a named layer is a wall."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from math import cos, radians, sin, tau
from os.path import isfile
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
)
from tactics.formats.imports.tiled_files import (
    Chunk,
    Files,
    Layer,
    Map,
    Object,
    Properties,
    Template,
    Tileset,
    check_tiles,
    gids,
)
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, fold, shown, suggestion
from tactics.formats.parsing.schema import flag

_KIND = Kind("Tiled", ("walls",))
_GID = 0x0FFFFFFF  # the bits above say how a tile is flipped
_ELLIPSE_SIDES = 16
_REFUSED = {
    "hexagonal": "a hexagonal",
    "isometric": "an isometric",
    "staggered": "a staggered isometric",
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


class _Tiles:
    """What the tilesets say of each tile. Only a map with named layers can do without them."""

    def __init__(self, files: Files, optional: bool) -> None:
        self._files = files
        self.missing: dict[str, None] = {}
        self._optional = optional
        self._ids: dict[int, set[int]] = {}

    def open(self, entry: Tileset, folder: Path, where: Where) -> tuple[Tileset, set[int]]:
        """A tileset, and the ids of its tiles that collide."""
        where = where / f"tileset {shown(entry.source or entry.firstgid)}"
        if entry.source:
            if not isfile(path := folder / entry.source):
                if not self._optional:
                    where.refuse(
                        "is missing. Put it where the map expects it, or name the layers that "
                        'are walls, as in walls = ["Walls"] under [map].'
                    )
                self.missing[entry.source] = None
                return entry, set()
            entry = self._files.read(path, Tileset, where)
        if id(entry) not in self._ids:
            tiles = entry.tiles if isinstance(entry.tiles, list) else []
            said = {tile.id: tile.properties for tile in tiles} | entry.tileproperties
            self._ids[id(entry)] = {n for n in said if _collides(said[n], where / f"tile {n}")}
        return entry, self._ids[id(entry)]


def read(path: Path, options: ImportOptions, where: Where) -> ImportedMap:
    files = Files()
    plan = files.read(path, Map, where)
    if (orientation := fold(plan.orientation)) != "orthogonal":
        kind = _REFUSED.get(orientation, f"a {shown(plan.orientation)}")
        where.refuse(f"is {kind} map. Only square grids can be played: Tiled's orthogonal maps.")
    layers = _layers(plan, options.walls, where)
    left, top, width, height = _bounds(plan, layers, where)
    tiles = _Tiles(files, optional=bool(options.walls))
    sets = {entry.firstgid: tiles.open(entry, path.parent, where) for entry in plan.tilesets}
    firsts = sorted(sets)
    check_tiles(8 * sum(len(ids) for _, ids in sets.values()), where)
    colliding = np.array(
        [
            first + n
            for first, following in pairwise([*firsts, _GID + 1])
            for n in sets[first][1]
            if first + n < following
        ],
        np.uint32,
    )
    colliding = np.sort(np.append(colliding[colliding > 0], _GID + 1))

    solid = np.zeros((height, width), np.bool_)
    walls: list[ImportedWall] = []
    covered = corners = 0
    for placed in layers:
        for chunk, x, y in placed.chunks():
            found = gids(chunk, placed.layer, placed.where) & _GID
            hit = found > 0 if placed.walls else colliding[colliding.searchsorted(found)] == found
            _stamp(solid, hit, x - left, y - top)
        for drawn in placed.layer.objects:
            shape, own = drawn, _collides(drawn.properties, placed.where)
            gid, tile = (drawn.gid or 0) & _GID, None
            if drawn.template:
                file = path.parent / drawn.template
                there = placed.where / f"template {shown(drawn.template)}"
                template = files.read(file, Template, there)
                files.count(len(template.object.properties), there)  # read again at each use
                given = {key: value for key, value in asdict(drawn).items() if value is not None}
                shape = Object(**asdict(template.object) | given)
                own = _collides(template.object.properties, there) if own is None else own
                if not gid and shape.gid and template.tileset:
                    number = (shape.gid & _GID) - template.tileset.firstgid
                    tile = tiles.open(template.tileset, file.parent, there), number
            if gid and (index := bisect_right(firsts, gid)):
                tile = sets[firsts[index - 1]], gid - firsts[index - 1]
            (tileset, ids), number = tile or ((Tileset(), set()), 0)
            if not (placed.walls or number in ids if own is None else own):
                continue
            points = [
                (x / plan.tilewidth + placed.x - left, y / plan.tileheight + placed.y - top)
                for x, y in _outline(shape, tileset.objectalignment, plan)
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
    grid = tuple(row.tobytes().decode() for row in np.where(solid, b"#", b"."))
    return ImportedMap(
        _KIND, width, height, grid, tuple(walls), assumed=tuple(map(Assumption, assumed))
    )


def _collides(properties: Properties, where: Where) -> bool | None:
    """None if they do not say."""
    said = properties if isinstance(properties, dict) else {p.name: p.value for p in properties}
    for name, value in said.items():
        if fold(name) == "collides":
            return value not in (None, "") and flag(value, where / "collides")
    return None


def _layers(plan: Map, named: tuple[str, ...], where: Where) -> list[_Placed]:
    wanted = {fold(name) for name in named}
    layers: list[_Placed] = []
    groups = [_Placed(Layer(layers=plan.layers), 0, 0, False, where)]
    while groups:
        group = groups.pop()
        for layer in group.layer.layers:
            here = where / f"layer {shown(layer.name)}"
            own = _collides(layer.properties, here)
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


def _stamp(solid: NDArray[np.bool_], hit: NDArray[np.bool_], x: int, y: int) -> None:
    hit = hit[max(-y, 0) :, max(-x, 0) :]
    under = solid[max(y, 0) :, max(x, 0) :][: hit.shape[0], : hit.shape[1]]
    under |= hit[: under.shape[0], : under.shape[1]]


def _outline(shape: Object, alignment: str, plan: Map) -> list[Point]:
    """In pixels. Unless it is a polyline, it ends where it starts."""
    width, height = shape.width or 0, shape.height or 0
    units: list[Point] = [(0, 0), (1, 0), (1, 1), (0, 1)]
    if shape.ellipse:
        turns = [tau * n / _ELLIPSE_SIDES for n in range(_ELLIPSE_SIDES)]
        units = [((1 + cos(turn)) / 2, (1 + sin(turn)) / 2) for turn in turns]
    if shape.gid:
        width, height = width or plan.tilewidth, height or plan.tileheight
        anchor = "bottomleft" if alignment in ("", "unspecified") else alignment
        across = 0 if "left" in anchor else 1 if "right" in anchor else 0.5
        down = 0 if "top" in anchor else 1 if "bottom" in anchor else 0.5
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
