"""What every reader of another program's map gives. Positions are in squares, y downward."""

import math
import os
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any, NamedTuple
from urllib.parse import unquote

from msgspec import Struct

from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, counted
from tactics.formats.parsing.schema import flag, label, list_of, number, one_of, whole
from tactics.formats.parsing.writing import quoted
from tactics.world.layout import Wall
from tactics.world.measure import FINE

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, width and height

# What a wall is, apart from where.
WALL_KEYS = (
    *("blocks_sight", "blocks_movement", "blocks_sound", "blocks_light"),
    *("limited", "open_sky", "climb_dc"),
)
_FOLDERS = 12  # of a picture's path, from its end


def _layer(value: Any, where: Where) -> str:
    if isinstance(value, dict):
        where.refuse('names layers of a Tiled map. Did you mean "wall"?')
    return label(value, where)


class ImportOptions(Struct, frozen=True):
    """The keys of [map] that settle what a file leaves open."""

    walls: Annotated[tuple[str, ...], list_of(_layer)] = ()  # Tiled layers, by name
    level: Annotated[str, label] = ""
    open_portals: Annotated[str, one_of(("windows", "open", "closed"), "reading")] = "windows"
    objects: Annotated[str, one_of(("walls", "ignored"), "reading")] = "walls"
    light_range: Annotated[str, one_of(("dim", "bright"), "reading")] = "dim"
    limited_walls: Annotated[str, one_of(("limited", "walls", "clear"), "reading")] = "limited"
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
    warns: bool = False  # it is grave enough for every command to say it in full

    def setting(self) -> str:
        """The line of TOML that would confirm it."""
        value = quoted(self.value) if isinstance(self.value, str) else f"{self.value:g}"
        return f"{self.key} = {value}"

    def __str__(self) -> str:
        return f"{self.said} ({self.setting()})." if self.key else f"{self.said}."


class ImportedWall(Struct, frozen=True):
    start: Point
    end: Point
    blocks_sight: bool = True
    blocks_movement: bool = True
    blocks_sound: bool = True
    blocks_light: bool | None = None  # None is as for sight
    limited: bool = False
    open_sky: bool = False
    climb_dc: int = 0
    id: str = ""  # given by `read_map`, as are those of doors and lamps

    def middle(self) -> Point:
        return (self.start[0] + self.end[0]) / 2, (self.start[1] + self.end[1]) / 2

    def stops_light(self) -> bool:
        return self.blocks_sight if self.blocks_light is None else self.blocks_light

    def fine(self) -> Wall:
        x0, y0, x1, y1 = (round(value * FINE) for value in (*self.start, *self.end))
        return Wall(x0, y0, x1, y1, **{key: getattr(self, key) for key in WALL_KEYS})


class ImportedDoor(Struct, frozen=True):
    wall: ImportedWall
    closed: bool = True
    secret_dc: int = 0
    locked: int = 0
    id: str = ""


class ImportedLamp(Struct, frozen=True):
    at: Point
    bright: int  # feet
    dim: int
    lit: bool = True
    id: str = ""


class ImportedToken(Struct, frozen=True):
    at: Point
    names: tuple[str, ...]  # its own, then any that its stat block may have
    side: str  # friendly, neutral or hostile
    actor: str = ""  # the id of its stat block
    linked: bool = False  # it is one of a kind, as a player's character is
    span: int = 1
    light: tuple[int, int] = (0, 0)
    view_angle: int = 0
    facing: str = "south"
    conditions: tuple[str, ...] = ()


class Shade(NamedTuple):
    """Bounds on each square's ambient light. Where they cross, the least holds."""

    least: bytes
    most: bytes


class Picture(Struct, frozen=True):
    """Where to find a picture, what it covers, and how far it is turned clockwise."""

    file: str
    box: Box
    embedded: bool = False  # under the file's "image" key
    turn: float = 0

    @classmethod
    def beside(cls, path: Path, name: str, box: Box, stems: list[str]) -> "Picture | None":
        """Only in or under the map's folder, by the path that it gives or else by a stem."""
        parts = PureWindowsPath(unquote(name)).parts[-_FOLDERS:]
        tails = ["/".join(parts[n:]) for n in range(len(parts))]
        own = [stem + ending for stem in stems for ending in (".webp", ".png", ".jpg", ".jpeg")]
        for each in (*tails, *own):
            written = PureWindowsPath(each)
            stays = not written.anchor and ".." not in written.parts
            if stays and os.path.isfile(file := path.absolute().parent / each):
                return cls(str(file), box)
        return None


class Sheet(Struct, frozen=True):
    """The pictures of one level, from the lowest, cut to a box. Boxes count from `corner`."""

    box: Box
    pictures: tuple[Picture, ...]
    corner: tuple[int, int] = (0, 0)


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
    shade: Shade | None = None
    stairs: tuple[tuple[Point, Point], ...] = ()
    tokens: tuple[ImportedToken, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    # Of several levels, the box of the one that is come to from outside.
    ground: tuple[int, int, int, int] | None = None
    floors: tuple[tuple[str, tuple[int, int]], ...] = ()  # their names and top left corners

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height

    def square(self, centre: Point) -> int:
        return int(centre[1]) * self.width + int(centre[0])


def squares_across(width: float, height: float, where: Where) -> tuple[int, int]:
    """A part square at the edge counts if its centre is on the picture."""
    across, down = math.floor(width + 0.5), math.floor(height + 0.5)
    limits.check_size(across, down, where)
    return across, down


def tallied(options: ImportOptions, *rows: tuple[int, str, str, str]) -> Iterator[Assumption]:
    """Each row is how many there are, of what, what is made of them, and any key that says so."""
    for count, noun, reading, key in rows:
        if count:
            yield Assumption(f"{counted(count, noun)} {reading}", key, getattr(options, key, ""))
