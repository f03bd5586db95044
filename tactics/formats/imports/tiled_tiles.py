"""What a Tiled map's tilesets say of each tile: whether it collides, and what it covers."""

import math
from bisect import bisect_right
from itertools import pairwise
from os.path import isfile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tactics.formats.imports.tiled_files import Files, Map, Properties, Tile, Tileset, check_tiles
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, fold, shown
from tactics.formats.parsing.schema import flag

GID = 0x0FFFFFFF  # the bits above say how a tile is flipped
_TURNED = 29  # the bit that swaps its width and height


def collides(properties: Properties, where: Where) -> bool | None:
    """None if they do not say. Those that a class holds count after those beside it."""
    waiting: list[Any] = [properties]
    for each in waiting:
        said = each if isinstance(each, dict) else {p.name: p.value for p in each}
        for name, value in said.items():
            if isinstance(value, dict):
                waiting.append(value)
            elif fold(name) == "collides":
                return value not in (None, "") and flag(value, where / "collides")
    return None


class Look(NamedTuple):
    """Of one tile, or of all the plain ones of a tileset. Sizes are in pixels."""

    tileset: Tileset
    collides: bool | None
    width: float
    height: float


class Opened(NamedTuple):
    plain: Look
    special: dict[int, Look]

    def look(self, number: int) -> Look:
        return self.special.get(number, self.plain)


class Tiles:
    """Only a map with named layers can do without its tilesets."""

    def __init__(self, files: Files, plan: Map, folder: Path, optional: bool, where: Where) -> None:
        self._files = files
        self._plan = plan
        self._optional = optional
        self._opened: dict[int, Opened] = {}
        self.missing: dict[str, None] = {}
        self.shaped = 0  # tiles with only the collision editor's shapes
        self.classed = 0  # tiles with only a class
        self._unknown = Look(Tileset(), None, plan.tilewidth, plan.tileheight)
        sets = {entry.firstgid: self.open(entry, folder, where) for entry in plan.tilesets}
        check_tiles(8 * sum(len(each.special) for each in sets.values()), where)
        # Each look holds from its tile's number to the next one's.
        looks = {0: self._unknown}
        for first, following in pairwise([*sorted(sets), GID + 1]):
            plain, special = sets[first]
            own = {first + n: look for n, look in special.items() if first + n < following}
            looks |= {first: plain} | {gid + 1: plain for gid in own} | own
        self._starts = sorted(looks)
        self._looks = [looks[start] for start in self._starts]
        self._start_array = np.array(self._starts)
        self._says = np.array([-1 if x.collides is None else x.collides for x in self._looks])
        covers = {
            id(look): [self._cover(look, turned) for turned in (0, 1)] for look in self._looks
        }
        self._covers = np.array([covers[id(look)] for look in self._looks], np.int32)

    def open(self, entry: Tileset, folder: Path, where: Where) -> Opened:
        where = where / f"tileset {shown(entry.source or entry.firstgid)}"
        if entry.source:
            if not isfile(path := folder / entry.source):
                if not self._optional:
                    where.refuse(
                        "is missing. Put it where the map expects it, or name the layers that "
                        'are walls, as in walls = ["Walls"] under [map].'
                    )
                self.missing[entry.source] = None
                return Opened(self._unknown, {})
            entry = self._files.read(path, Tileset, where)
        if id(entry) not in self._opened:
            self._opened[id(entry)] = self._read(entry, where)
        return self._opened[id(entry)]

    def _read(self, tileset: Tileset, where: Where) -> Opened:
        width = tileset.tilewidth or self._plan.tilewidth
        height = tileset.tileheight or self._plan.tileheight
        listed = tileset.tiles
        tiles = {tile.id: tile for tile in listed} if isinstance(listed, list) else listed
        special = {}
        for n in tiles.keys() | tileset.tileproperties.keys():
            tile = tiles.get(n, Tile())
            said = collides(tileset.tileproperties.get(n, tile.properties), where / f"tile {n}")
            size = tile.width or tile.imagewidth or width, tile.height or tile.imageheight or height
            special[n] = Look(tileset, said, *size)
            self.shaped += said is None and bool(tile.objectgroup)
            self.classed += said is None and bool(tile.type or tile.class_)
        return Opened(Look(tileset, None, width, height), special)

    def look(self, gid: int) -> Look:
        return self._looks[bisect_right(self._starts, gid & GID) - 1]

    def _cover(self, look: Look, turned: int) -> tuple[int, int, int, int]:
        """Left, right, top and bottom, in squares from its own. It grows up and to the right."""
        plan, offset = self._plan, look.tileset.tileoffset
        if look.tileset.tilerendersize == "grid":
            across, down, x, y = 1.0, 1.0, offset.x / look.width, offset.y / look.height
        else:
            wide, high = look.width, look.height
            if turned and (wide, high) != (plan.tilewidth, plan.tileheight):
                wide, high = high, wide
            across, down = wide / plan.tilewidth, high / plan.tileheight
            x, y = offset.x / plan.tilewidth, offset.y / plan.tileheight
        return *_centres_in(x, across), *_centres_in(y + 1 - down, down)

    def solid(self, gids: NDArray[np.uint32], on_walls: bool) -> NDArray[np.int32]:
        """A row for each tile that is a wall, with the left, right, top and bottom of its cover."""
        numbers = gids & GID
        looks = self._start_array.searchsorted(numbers, "right") - 1
        says = self._says[looks]
        ys, xs = np.nonzero((numbers > 0) & (says != 0 if on_walls else says == 1))
        covers: NDArray[np.int32] = self._covers[looks[ys, xs], gids[ys, xs] >> _TURNED & 1]
        covers[:, :2] += xs[:, None]
        covers[:, 2:] += ys[:, None]
        return covers


def _centres_in(start: float, length: float) -> tuple[int, int]:
    """The first square and the one after the last; or the one with its middle, if it holds none."""
    first, after = math.ceil(start - 0.5), math.ceil(start + length - 0.5)
    if first >= after:
        first = math.floor(start + length / 2)
    most = 2 * limits.SIDE
    return max(-most, min(first, most)), max(-most, min(max(after, first + 1), most))
