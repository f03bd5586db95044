"""Where a scene's pixels lie among our squares, and how long its units are."""

import math
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from tactics.formats.imports.document import Coordinate, Document, Length
from tactics.formats.imports.model import Assumption, ImportOptions, Point, squares_across

_GRIDLESS, _SQUARE = 0, 1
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


class _Background(Struct, rename="camel"):
    src: str | None = None
    offset_x: Coordinate | None = 0
    offset_y: Coordinate | None = 0


class _Axis(NamedTuple):
    origin: float  # the pixel of the canvas at which our first square begins
    start: float  # of the picture, in our squares
    length: float


class Canvas:
    def __init__(self, document: Document, options: ImportOptions) -> None:
        grid, back = _grid(document), _background(document)
        feet, self.assumed = _square_feet(grid, options)
        self.grid_pixels = grid.size
        self.scale = feet / 5 / grid.size  # our squares to a pixel
        self.unit = feet / (grid.distance or 5)  # feet
        self.background = back.src or ""
        padding = document.get("padding", Annotated[float, Meta(ge=0, le=10)], 0.25)
        self._across, self._down = across, down = (
            _axis(document.get("width", Length), back.offset_x or 0, padding, grid, self.scale),
            _axis(document.get("height", Length), back.offset_y or 0, padding, grid, self.scale),
        )
        self.box = across.start, down.start, across.length, down.length
        self.width, self.height = squares_across(
            across.start + across.length, down.start + down.length, document.where
        )

    def at(self, x: float, y: float) -> Point:
        return (x - self._across.origin) * self.scale, (y - self._down.origin) * self.scale

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] < self.width and 0 <= point[1] < self.height

    def radii(self, bright: float | None, dim: float | None) -> tuple[int, int]:
        """Of a light, in feet."""
        near, far = (round((radius or 0) * self.unit) for radius in (bright, dim))
        return near, max(near, far)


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


def _background(document: Document) -> _Background:
    old = _Background(
        document.get("img", str, ""),
        document.get("shiftX", Coordinate, 0),
        document.get("shiftY", Coordinate, 0),
    )
    background: _Background = document.get("background", _Background, old)
    return background
