"""What every reader of another program's map gives. Positions are in squares, y downward."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Struct

from tactics.formats import limits
from tactics.formats.errors import Where
from tactics.formats.schema import flag, label, list_of, number, one_of, whole

Point = tuple[float, float]


class ImportOptions(Struct, frozen=True):
    """The keys of [map] that settle what a file leaves open."""

    walls: Annotated[tuple[str, ...], list_of(label)] = ()  # Tiled layers, by name
    open_portals: Annotated[str, one_of(("windows", "open", "closed"), "reading")] = "windows"
    objects: Annotated[str, one_of(("walls", "ignored"), "reading")] = "walls"
    light_range: Annotated[str, one_of(("dim", "bright"), "reading")] = "dim"
    limited_walls: Annotated[str, one_of(("walls", "clear"), "reading")] = "clear"
    lights: Annotated[bool, flag] = True
    square_feet: Annotated[float, number(0.1, 100)] = 0  # 0 is as the file has it
    lock_dc: Annotated[int, whole(0, limits.MODIFIER)] = 15
    secret_dc: Annotated[int, whole(0, limits.MODIFIER)] = 15


class ImportedWall(Struct, frozen=True):
    start: Point
    end: Point
    blocks_sight: bool = True
    blocks_movement: bool = True
    blocks_sound: bool = True


class ImportedDoor(Struct, frozen=True):
    wall: ImportedWall
    closed: bool = True
    secret_dc: int = 0
    locked: int = 0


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


class ImportedMap(Struct, frozen=True):
    """A reader may give walls, doors and lamps that stray off the map: `read_map` trims them."""

    kind: str  # the format, as people call it
    width: int
    height: int
    grid: tuple[str, ...] = ()  # a row of standard signs for each y; if empty, all is floor
    walls: tuple[ImportedWall, ...] = ()
    doors: tuple[ImportedDoor, ...] = ()
    lamps: tuple[ImportedLamp, ...] = ()
    ambient: str = "bright"
    assumed: tuple[str, ...] = ()  # sentences, each with the key that overrides it
    picture: Picture | None = None


def check_size(width: float, height: float, where: Where) -> None:
    """For a reader to call before it makes anything of that size."""
    if not (width >= 1 and height >= 1):
        where.refuse(f"is {width:g} by {height:g} squares, which is no map")
    if max(width, height) > limits.SIDE or width * height > limits.SQUARES:
        where.refuse(
            f"is {width:,.0f} by {height:,.0f} squares; the limits are {limits.SIDE:,} a side "
            f"and {limits.SQUARES:,} in all"
        )


def check_counts(where: Where, *, walls: int = 0, doors: int = 0, lamps: int = 0) -> None:
    counts: Iterable[tuple[str, int, int]] = (
        ("doors", doors, limits.DOORS),
        ("wall segments", walls, limits.SEGMENTS),
        ("lamps", lamps, limits.LAMPS),
    )
    for kind, count, most in counts:
        if count > most:
            where.refuse(f"has {count:,} {kind}; the limit is {most:,}")
