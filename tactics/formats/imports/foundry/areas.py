"""The squares that a region or a circle of light covers."""

from collections.abc import Iterable, Iterator

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import affinity

from tactics.formats.imports.foundry.canvas import Canvas
from tactics.formats.imports.foundry.records import Region, Shape
from tactics.formats.imports.model import Point
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where

SHAPES = ("rectangle", "ellipse", "circle", "polygon")
_PLAIN = 100  # corners

Window = tuple[slice, slice]
Patch = tuple[Window, NDArray[np.bool_]]  # a part of the map, and which of its squares are meant


class Areas:
    """A square is covered if its centre is. All of a scene's areas share one limit."""

    def __init__(self, canvas: Canvas, where: Where) -> None:
        self._canvas = canvas
        self._where = where
        self._work = 0

    def of(self, region: Region) -> Patch:
        """Each shape adds to those before it, or is a hole in them."""
        outlines = list(self._outlines(region))
        bounds = shapely.total_bounds([each for each, _ in outlines]) if outlines else (0, 0, 0, 0)
        passes = sum(1 + shapely.get_num_coordinates(each) // _PLAIN for each, _ in outlines)
        window, xs, ys = self._window(bounds, int(passes))
        covered = np.zeros(xs.shape, np.bool_)
        for outline, hole in outlines:
            shapely.prepare(outline)
            covered[shapely.intersects_xy(outline, xs, ys)] = not hole
        return window, covered

    def shape(self, region: Region) -> shapely.Geometry:
        whole = shapely.Polygon()
        for outline, hole in self._outlines(region):
            corners = int(shapely.get_num_coordinates(outline))
            self._spend(4 * limits.SHAPE_SQUARES * corners)
            # Untangling takes the square of its corners.
            sound = (
                outline.buffer(0) if corners < _PLAIN or outline.is_valid else outline.convex_hull
            )
            whole = whole.difference(sound) if hole else whole.union(sound)
        return whole

    def round(self, centre: Point, feet: float) -> Patch:
        (x, y), radius = centre, feet / 5
        window, xs, ys = self._window((x - radius, y - radius, x + radius, y + radius), 1)
        return window, np.hypot(xs - x, ys - y) <= radius

    def middle(self, region: Region) -> Point | None:
        """A point well inside its first shape."""
        for outline, hole in self._outlines(region):
            if not hole:
                point = outline.centroid
                point = point if outline.intersects(point) else outline.representative_point()
                return point.x, point.y
        return None

    def _window(
        self, bounds: Iterable[float], passes: int
    ) -> tuple[Window, NDArray[np.float64], NDArray[np.float64]]:
        left, top, right, bottom = bounds
        x0, x1 = (int(np.clip(x, 0, self._canvas.width)) for x in (left, right + 1))
        y0, y1 = (int(np.clip(y, 0, self._canvas.height)) for y in (top, bottom + 1))
        self._spend(passes * ((x1 - x0) * (y1 - y0) + limits.SHAPE_SQUARES))
        xs, ys = np.meshgrid(np.arange(x0, x1) + 0.5, np.arange(y0, y1) + 0.5)
        return (slice(y0, y1), slice(x0, x1)), xs, ys

    def _spend(self, squares: int) -> None:
        self._work += squares
        if self._work > limits.REGION_SQUARES:
            self._where.refuse(
                f"its regions cover more than the limit of {limits.REGION_SQUARES:,} squares in all"
            )

    def _outlines(self, region: Region) -> Iterator[tuple[shapely.Polygon, bool]]:
        (left, top), scale = self._canvas.at(0, 0), self._canvas.scale
        for shape in region.shapes:
            outline = _in_pixels(shape)
            if outline.area > 0:
                yield (
                    affinity.affine_transform(outline, [scale, 0, 0, scale, left, top]),
                    shape.hole,
                )


def _in_pixels(shape: Shape) -> shapely.Polygon:
    x, y, width, height = shape.x, shape.y, shape.width or 0, shape.height or 0
    pivot = x, y
    if shape.type == "rectangle":
        if shape.anchor_x is None:  # before version 14, it turns about its middle
            pivot = x + width / 2, y + height / 2
        x, y = x - (shape.anchor_x or 0) * width, y - (shape.anchor_y or 0) * height
        outline = shapely.box(x, y, x + width, y + height)
    elif shape.type in ("ellipse", "circle"):
        across, down = (shape.radius or radius for radius in (shape.radius_x, shape.radius_y))
        outline = affinity.scale(shapely.Point(x, y).buffer(1), across, down)
    else:
        corners = list(zip(shape.points[::2], shape.points[1::2], strict=False))
        return shapely.Polygon(corners if shape.type == "polygon" and len(corners) > 2 else None)
    return affinity.rotate(outline, shape.rotation or 0, pivot)
