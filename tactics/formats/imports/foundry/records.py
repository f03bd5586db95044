"""The documents inside a scene, with the fields that bear on play."""

import math
from collections import Counter
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, field

from tactics.formats.imports.document import Coordinate, Document
from tactics.formats.parsing import limits

_T = TypeVar("_T")


def figure(written: Any) -> float | None:
    """Modules store a number as it was typed, and "no limit" in many ways."""
    try:
        value = float(written)
    except (TypeError, ValueError, OverflowError):
        return None
    return value if math.isfinite(value) else None


def inside(tables: Any, *keys: str) -> Any:
    for key in keys:
        tables = tables.get(key) if isinstance(tables, dict) else None
    return tables


class Placed(Struct, kw_only=True):
    levels: Any = None  # their ids, from version 14. With none, it is on all
    elevation: Any = None
    flags: Any = None
    hidden: bool | None = False

    def flag(self, module: str, key: str) -> Any:
        return inside(self.flags, module, key)

    def heights(self) -> tuple[float | None, float | None]:
        """Its bottom and its top. The Levels module kept both until version 12."""
        bottom = figure(self.flag("levels", "rangeBottom"))
        top = figure(self.flag("levels", "rangeTop"))
        return figure(self.elevation) if bottom is None else bottom, top


class Wall(Placed):
    c: tuple[Coordinate, Coordinate, Coordinate, Coordinate]
    move: int | None = 20
    sense: int | None = 1  # for the next three, before version 9
    sight: int | None = None
    light: int | None = None
    sound: int | None = None
    door: int | None = 0
    ds: int | None = 0
    dir: int | None = 0

    def senses(self) -> tuple[int | None, int | None, int | None]:
        """What it does to sight, to light and to sound."""
        sight = self.sense if self.sight is None else self.sight
        light, sound = (sight if each is None else each for each in (self.light, self.sound))
        return sight, light, sound

    def heights(self) -> tuple[float | None, float | None]:
        bottom, top = (
            figure(self.flag("wall-height", end))
            if inside(self.flags, "wall-height")
            else figure(self.flag("wallHeight", f"wallHeight{end.title()}"))
            for end in ("bottom", "top")
        )
        return bottom, top


class Span(Struct):
    min: float = 0
    max: float = 1


class Glow(Placed, kw_only=True):
    dim: Coordinate | None = 0
    bright: Coordinate | None = 0
    angle: float | None = 360
    negative: bool = False
    luminosity: float | None = 0
    darkness: Span | None = None

    def shines(self) -> bool:
        return not self.negative and min(self.luminosity or 0, self.dim or 0, self.bright or 0) >= 0


class Light(Glow):
    x: Coordinate
    y: Coordinate
    config: Glow | None = None
    walls: bool | None = True
    reach: Any = field(default=None, name="t")  # before version 9
    threshold: float | None = field(default=0, name="darknessThreshold")

    def glow(self) -> Glow:
        return self.config or self

    def ignores_walls(self) -> bool:
        return self.walls is False or self.reach == "u"


class Shape(Struct, rename="camel"):
    type: str = "r"
    x: Coordinate = 0
    y: Coordinate = 0
    width: Coordinate | None = 0
    height: Coordinate | None = 0
    radius: Coordinate | None = 0
    radius_x: Coordinate = 0
    radius_y: Coordinate = 0
    anchor_x: Coordinate | None = None
    anchor_y: Coordinate | None = None
    rotation: Coordinate | None = 0
    points: list[Coordinate] = []
    hole: bool = False


class Behaviour(Struct):
    type: str
    system: Any = None
    disabled: bool = False


class Region(Placed):
    id: str = field(default="", name="_id")
    shapes: list[Shape] = []
    behaviors: list[Behaviour] = []

    def heights(self) -> tuple[float | None, float | None]:
        return figure(inside(self.elevation, "bottom")), figure(inside(self.elevation, "top"))

    def doing(self, kind: str) -> list[Any]:
        """The settings of each of its behaviours of a kind."""
        return [each.system for each in self.behaviors if each.type == kind and not each.disabled]


class Drawing(Placed):
    x: Coordinate
    y: Coordinate
    shape: Shape | None = None
    width: Coordinate | None = 0  # before version 10
    height: Coordinate | None = 0


class Tile(Placed):
    x: Coordinate
    y: Coordinate
    width: Coordinate
    height: Coordinate
    rotation: Coordinate | None = 0
    texture: Any = None
    img: str | None = None
    overhead: bool | None = False
    restrictions: Any = None


class Token(Placed, rename="camel"):
    x: Coordinate
    y: Coordinate
    name: str | None = ""
    level: str | None = None
    width: Coordinate = 1
    height: Coordinate = 1
    rotation: Coordinate | None = 0
    disposition: int | None = -1
    actor_id: str | None = ""
    actor_link: bool = False
    light: Glow | None = None
    bright_light: Coordinate | None = 0  # before version 9
    dim_light: Coordinate | None = 0
    sight: Any = None
    sight_angle: Any = None  # before version 10
    delta: Any = None
    actor_data: Any = None  # before version 11


class Level(Struct):
    id: str = field(default="", name="_id")
    name: str = ""
    elevation: Any = None
    background: Any = None
    textures: Any = None


class Records:
    """A slip in a wall or a light refuses the scene. Anything else is counted as `unread`."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.unread: Counter[str] = Counter()
        self.walls: list[Wall] = document.get("walls", list[Wall], [])
        self.lights: list[Light] = document.get("lights", list[Light], [])
        limits.check_counts(document.where, walls=len(self.walls), lamps=len(self.lights))
        self.levels: list[Level] = document.get("levels", list[Level], [])
        self.flags = document.get("flags", Any, None)
        self.regions = self._each("region", Region)
        self.drawings = self._each("drawing", Drawing)
        self.tiles = self._each("tile", Tile)
        self.tokens = self._each("token", Token)

    def _each(self, noun: str, kind: type[_T]) -> list[_T]:
        listed = self._document.get(f"{noun}s", list[msgspec.Raw], [])
        if len(listed) > limits.SCENE_PARTS:
            self._document.where.refuse(
                f"has {len(listed):,} {noun}s; the limit is {limits.SCENE_PARTS:,}"
            )
        found = []
        for raw in listed:
            try:
                found.append(msgspec.json.decode(raw, type=kind, strict=False))
            except (ValueError, RecursionError):
                self.unread[noun] += 1
        return found
