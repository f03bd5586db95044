"""What every reader of another program's map gives. Positions are in squares, y downward."""

import math
import os
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any
from urllib.parse import unquote

from msgspec import Struct

from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, shown
from tactics.formats.parsing.schema import flag, label, list_of, number, one_of, whole
from tactics.world.layout import Wall
from tactics.world.measure import FINE

Point = tuple[float, float]


def _layer(value: Any, where: Where) -> str:
    if isinstance(value, dict):
        where.refuse('names layers of a Tiled map. Did you mean "wall"?')
    return label(value, where)


class ImportOptions(Struct, frozen=True):
    """The keys of [map] that settle what a file leaves open."""

    walls: Annotated[tuple[str, ...], list_of(_layer)] = ()  # Tiled layers, by name
    open_portals: Annotated[str, one_of(("windows", "open", "closed"), "reading")] = "windows"
    objects: Annotated[str, one_of(("walls", "ignored"), "reading")] = "walls"
    light_range: Annotated[str, one_of(("dim", "bright"), "reading")] = "dim"
    limited_walls: Annotated[str, one_of(("walls", "clear"), "reading")] = "walls"
    keep_lights: Annotated[bool, flag] = True
    square_feet: Annotated[float, number(0.1, 100)] = 0  # 0 is as the file has it
    lock_dc: Annotated[int, whole(0, limits.MODIFIER)] = 15
    secret_dc: Annotated[int, whole(0, limits.MODIFIER)] = 15


class Kind(Struct, frozen=True):
    """A format, as people call it, and the `ImportOptions` that its reader heeds."""

    name: str
    options: tuple[str, ...] = ()


class Assumption(Struct, frozen=True):
    """What a reader took for granted, and the key of [map] that can change it, if one can."""

    said: str
    key: str = ""
    value: str | float = ""

    def setting(self) -> str:
        """The line of TOML that would confirm it."""
        value = shown(self.value) if isinstance(self.value, str) else f"{self.value:g}"
        return f"{self.key} = {value}"

    def __str__(self) -> str:
        return f"{self.said} ({self.setting()})." if self.key else f"{self.said}."


class ImportedWall(Struct, frozen=True):
    start: Point
    end: Point
    blocks_sight: bool = True
    blocks_movement: bool = True
    blocks_sound: bool = True

    def middle(self) -> Point:
        return (self.start[0] + self.end[0]) / 2, (self.start[1] + self.end[1]) / 2

    def fine(self) -> Wall:
        x0, y0, x1, y1 = (round(value * FINE) for value in (*self.start, *self.end))
        return Wall(x0, y0, x1, y1, self.blocks_sight, self.blocks_movement, self.blocks_sound)


class ImportedDoor(Struct, frozen=True):
    wall: ImportedWall
    closed: bool = True
    secret_dc: int = 0
    locked: int = 0
    id: str = ""  # given by `read_map`


class ImportedLamp(Struct, frozen=True):
    at: Point
    bright: int  # feet
    dim: int
    lit: bool = True


class Picture(Struct, frozen=True):
    """Where to find a map's picture, and the left, top, width and height that it covers."""

    file: str
    box: tuple[float, float, float, float]
    embedded: bool = False  # under the file's "image" key

    @classmethod
    def beside(
        cls, path: Path, name: str, box: tuple[float, float, float, float]
    ) -> "Picture | None":
        """Only in the map's own folder, by the name that it gives or else by the map's own."""
        own = [path.stem + ending for ending in (".webp", ".png", ".jpg", ".jpeg")]
        for each in (PureWindowsPath(unquote(name)).name, *own):
            if os.path.isfile(file := path.absolute().parent / each):
                return cls(str(file), box)
        return None


class ImportedMap(Struct, frozen=True, cache_hash=True):
    """A reader may give walls, doors and lamps that stray off the map: `read_map` trims them."""

    kind: Kind
    width: int
    height: int
    grid: tuple[str, ...] = ()  # a row of standard signs for each y; if empty, all is floor
    walls: tuple[ImportedWall, ...] = ()
    doors: tuple[ImportedDoor, ...] = ()
    lamps: tuple[ImportedLamp, ...] = ()
    ambient: str = "bright"
    assumed: tuple[Assumption, ...] = ()
    picture: Picture | None = None


def squares_across(width: float, height: float, where: Where) -> tuple[int, int]:
    """A part square at the edge counts if its centre is on the picture."""
    across, down = math.floor(width + 0.5), math.floor(height + 0.5)
    limits.check_size(across, down, where)
    return across, down


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
