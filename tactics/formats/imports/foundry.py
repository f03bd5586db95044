"""Foundry VTT scenes, from 0.7 to 13. Versions are told by their keys, as stamps go missing."""

import math
from collections.abc import Iterator
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct, field

from tactics.formats.imports.document import Coordinate, Document, Length
from tactics.formats.imports.model import (
    Assumption,
    ImportedDoor,
    ImportedLamp,
    ImportedMap,
    ImportedWall,
    ImportOptions,
    Kind,
    Picture,
    Point,
    counted,
    squares_across,
)
from tactics.formats.parsing import limits

_KIND = Kind("Foundry", ("square_feet", "keep_lights", "limited_walls", "lock_dc", "secret_dc"))
_GRIDLESS, _SQUARE = 0, 1
_SECRET, _OPEN, _LOCKED = 2, 1, 2
# What a wall does to a sense. The small numbers are from before version 9.
_NORMAL, _LIMITED, _PROXIMITY = (1, 20), (2, 10), (30, 40)
_FEET = {
    **dict.fromkeys(("ft", "feet", "foot", "'", "pi", "pied", "pieds", "pies", "fuss"), 1.0),
    **dict.fromkeys(("m", "meter", "meters", "metre", "metres", "metros"), 5 / 1.5),
    **dict.fromkeys(("yd", "yds", "yard", "yards"), 3.0),
}


class _Grid(Struct):
    size: Length = 100
    type: int = _SQUARE
    distance: Length | None = None
    units: str | None = None


class _Wall(Struct, gc=False):
    c: tuple[Coordinate, Coordinate, Coordinate, Coordinate]
    move: int | None = 20
    sense: int | None = 1
    sight: int | None = None
    sound: int | None = None
    door: int | None = 0
    ds: int | None = 0
    dir: int | None = 0

    def seen(self) -> int | None:
        return self.sense if self.sight is None else self.sight


class _Span(Struct):
    min: float = 0
    max: float = 1


class _Glow(Struct, kw_only=True):
    dim: Coordinate | None = 0
    bright: Coordinate | None = 0
    angle: float | None = 360
    negative: bool = False
    luminosity: float | None = 0
    darkness: _Span | None = None


class _Light(_Glow):
    x: Coordinate
    y: Coordinate
    config: _Glow | None = None
    hidden: bool = False
    threshold: float | None = field(default=0, name="darknessThreshold")


class _GlobalLight(Struct):
    enabled: bool = False
    darkness: _Span = field(default_factory=_Span)


class _Environment(Struct, rename="camel"):
    darkness_level: float = 0
    global_light: _GlobalLight = field(default_factory=_GlobalLight)


class _Background(Struct, rename="camel"):
    src: str | None = None
    offset_x: Coordinate | None = 0
    offset_y: Coordinate | None = 0


class _Axis(NamedTuple):
    origin: float  # the pixel of the canvas at which our first square begins
    start: float  # of the picture, in our squares
    length: float


def read(document: Document, options: ImportOptions) -> ImportedMap:
    grid = _grid(document)
    feet, scale_note = _square_feet(grid, options)
    scale = feet / 5 / grid.size
    padding = document.get("padding", Annotated[float, Meta(ge=0, le=10)], 0.25)
    back = _background(document)
    across = _axis(document.get("width", Length), back.offset_x or 0, padding, grid, scale)
    down = _axis(document.get("height", Length), back.offset_y or 0, padding, grid, scale)
    width, height = squares_across(
        across.start + across.length, down.start + down.length, document.where
    )

    def at(x: float, y: float) -> Point:
        return (x - across.origin) * scale, (y - down.origin) * scale

    drawn: list[_Wall] = document.get("walls", list[_Wall], [])
    lights: list[_Light] = document.get("lights", list[_Light], [])
    limits.check_counts(document.where, walls=len(drawn), lamps=len(lights))
    blocking = _NORMAL + (_LIMITED if options.limited_walls == "walls" else ())
    walls, doors = [], []
    for each in drawn:
        heard = each.seen() if each.sound is None else each.sound
        blocks = each.seen() in blocking, bool(each.move), heard in blocking
        wall = ImportedWall(at(*each.c[:2]), at(*each.c[2:]), *blocks)
        if each.door:
            secret = options.secret_dc * (each.door == _SECRET and each.ds != _OPEN)
            lock = options.lock_dc * (each.ds == _LOCKED)
            doors.append(ImportedDoor(wall, each.ds != _OPEN, secret, lock))
        elif any(blocks):
            walls.append(wall)

    environment = _environment(document)
    ambient, reason = _ambient(document, environment)
    lamps = []
    for light in filter(_shines, lights):
        glow = light.config or light
        bright, dim = (
            round((r or 0) / (grid.distance or 5) * feet) for r in (glow.bright, glow.dim)
        )
        span = glow.darkness or _Span(light.threshold or 0)
        lit = not light.hidden and span.min <= environment.darkness_level <= span.max
        lamps.append(ImportedLamp(at(light.x, light.y), bright, max(bright, dim), lit))

    box = across.start, down.start, across.length, down.length
    assumed = [
        *scale_note,
        Assumption(f"The ambient light is {ambient}, as {reason}", "ambient", ambient),
        *_readings(options, drawn, lights if options.keep_lights else []),
    ]
    return ImportedMap(
        _KIND,
        width,
        height,
        walls=tuple(walls),
        doors=tuple(doors),
        lamps=tuple(lamps),
        ambient=ambient,
        assumed=tuple(assumed),
        picture=Picture.beside(document.path, back.src or "", box),
    )


def _axis(pixels: float, shift: float, padding: float, grid: _Grid, scale: float) -> _Axis:
    """A shift moves the picture up or left, while the grid and the walls stay where they are.

    The map begins with the first square whose centre is on the picture.
    """
    # Foundry multiplies by the reciprocal, which can round up where dividing would not.
    margin = math.ceil(padding * pixels * (1 / grid.size)) * grid.size
    first = math.floor(0.5 - shift * scale)
    return _Axis(margin + first / scale, -shift * scale - first, pixels * scale)


def _grid(document: Document) -> _Grid:
    grid: _Grid | float = document.get("grid", _Grid | Length, 100)
    if not isinstance(grid, _Grid):
        grid = _Grid(
            grid,
            document.get("gridType", int, _SQUARE),
            document.get("gridDistance", Length, None),
            document.get("gridUnits", str, None),
        )
    if grid.type not in (_GRIDLESS, _SQUARE):
        kind = "a hex grid" if 2 <= grid.type <= 5 else f"a grid of unknown type {grid.type}"
        document.where.refuse(f"has {kind}, and tactics plays only on squares")
    return grid


def _square_feet(grid: _Grid, options: ImportOptions) -> tuple[float, list[Assumption]]:
    units = (grid.units or "ft").strip().casefold().removesuffix(".")
    stated = (grid.distance or 5) * _FEET.get(units, 0)
    # A metre or two is still one creature's space, and keeps walls on the lines of the grid.
    feet = options.square_feet or (stated if stated and not 3 <= stated <= 7 else 5)
    if feet == stated == 5 and grid.type == _SQUARE:
        return feet, []
    square = "A square" if grid.type == _SQUARE else f"It is gridless. {grid.size:g} pixels"
    given = f"{grid.distance or 5:g} {units[:20]}"
    said = f"{square}, {given} in the file, counts as {feet:g} ft"
    return feet, [Assumption(said, "square_feet", feet)]


def _environment(document: Document) -> _Environment:
    threshold = document.get("globalLightThreshold", float, 1)
    old = _Environment(
        document.get("darkness", float, 0),
        _GlobalLight(document.get("globalLight", bool, False), _Span(0, threshold)),
    )
    environment: _Environment = document.get("environment", _Environment, old)
    return environment


def _ambient(document: Document, environment: _Environment) -> tuple[str, str]:
    darkness, everywhere = environment.darkness_level, environment.global_light
    if document.get("tokenVision", bool, True):
        if not everywhere.enabled:
            return "dark", "global light is off"
        if not everywhere.darkness.min <= darkness <= everywhere.darkness.max:
            return "dark", f"global light is off at a darkness of {darkness:g}"
    level = "bright" if darkness < 0.25 else "dim" if darkness < 0.75 else "dark"
    return level, f"the scene's darkness is {darkness:g}"


def _background(document: Document) -> _Background:
    old = _Background(
        document.get("img", str, ""),
        document.get("shiftX", Coordinate, 0),
        document.get("shiftY", Coordinate, 0),
    )
    background: _Background = document.get("background", _Background, old)
    return background


def _shines(light: _Light) -> bool:
    glow = light.config or light
    return not glow.negative and min(glow.luminosity or 0, glow.dim or 0, glow.bright or 0) >= 0


def _readings(
    options: ImportOptions, walls: list[_Wall], lights: list[_Light]
) -> Iterator[Assumption]:
    seen = "cannot" if options.limited_walls == "walls" else "can"
    limited = sum(wall.seen() in _LIMITED for wall in walls)
    proximity = sum(wall.seen() in _PROXIMITY for wall in walls)
    locked = sum(bool(wall.door) and wall.ds == _LOCKED for wall in walls)
    secret = sum(wall.door == _SECRET and wall.ds != _OPEN for wall in walls)
    directed = sum(0 < ((light.config or light).angle or 0) < 360 for light in lights)
    for count, noun, reading, key in (
        (limited, "limited (terrain) wall", f"{seen} be seen through", "limited_walls"),
        (proximity, "proximity wall", "can be seen through", ""),
        (sum(bool(wall.dir) for wall in walls), "one-way wall", "will block both ways", ""),
        (locked, "locked door", f"can be picked at DC {options.lock_dc}", "lock_dc"),
        (secret, "secret door", f"can be found at DC {options.secret_dc}", "secret_dc"),
        (directed, "directed light", "will shine all round", ""),
        (sum(light.hidden for light in lights), "hidden light", "will start unlit", ""),
        (sum(not _shines(light) for light in lights), "darkness source", "will be left out", ""),
    ):
        if count:
            yield Assumption(f"{counted(count, noun)} {reading}", key, getattr(options, key, ""))
