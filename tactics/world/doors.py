"""Where each door is, and from which squares it can be worked."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, u8

from tactics.world.grid import Grid
from tactics.world.layout import Layout, Wall
from tactics.world.measure import FINE, NOTICE_SQUARES, NOWHERE, STAIRS
from tactics.world.steps import Steps


@final
class Doors:
    """`squares`, `sides` and `places` have an entry for each door, `beside` for each square."""

    def __init__(self, layout: Layout, grid: Grid, steps: Steps) -> None:
        self.squares: Final[list[int]] = []
        self.sides: Final[list[list[int]]] = []
        self.places: Final[list[int]] = []
        self._grid: Final = grid
        self._near: Final = vec[vec[i32]]([vec[i32]()] * grid.size)
        self._listed: Final = vec[u8](bytes(grid.size))
        none: list[int] = []
        self.beside: Final = [none] * grid.size
        for number, door in enumerate(layout.doors):
            if door.wall is None:
                sides = _around_square(grid, steps, door.square)
                self.squares.append(door.square)
                self.places.append(door.square)
            else:
                sides = _along_wall(grid, steps, door.wall, number)
                self.squares.append(NOWHERE)
                self.places.append(_nearest_middle(grid, door.wall, sides))
            self.sides.append(sides)
            for side in sides:
                self.beside[side] = [*self.beside[side], number]

    def near(self, square: i64) -> vec[i32]:
        if not self._listed[square]:
            self._list_near(square)
        return self._near[square]

    def _list_near(self, square: i64) -> None:
        self._listed[square] = 1
        for door, place in enumerate(self.places):
            if self._grid.apart(square, place) <= NOTICE_SQUARES:
                self._near[square] = append(self._near[square], i32(door))


def _walkable(grid: Grid, steps: Steps, square: i64, ways: i64) -> list[int]:
    """Where a step leads by each of the first so many ways."""
    return [grid.neighbour(square, way) for way in range(ways) if steps.ways(square) >> way & 1]


def _around_square(grid: Grid, steps: Steps, square: i64) -> list[int]:
    sides = set(_walkable(grid, steps, square, STAIRS))
    # The jamb stops a diagonal step, but an arm reaches round it.
    for front in _walkable(grid, steps, square, 4):
        for side in _walkable(grid, steps, front, 4):
            if grid.apart(side, square) == 1:
                sides.add(side)
    return sorted(sides)


def _along_wall(grid: Grid, steps: Steps, wall: Wall, door: i64) -> list[int]:
    left = grid.column_at(min(wall.x0, wall.x1) - FINE)
    right = grid.column_at(max(wall.x0, wall.x1) + FINE)
    top = grid.row_at(min(wall.y0, wall.y1) - FINE)
    bottom = grid.row_at(max(wall.y0, wall.y1) + FINE)
    sides: list[int] = []
    for y in range(top, bottom + 1):
        for x in range(left, right + 1):
            square = y * grid.width + x
            for crossing in steps.crossings(square):
                if crossing.door == door and steps.ways(square) >> crossing.way & 1:
                    sides.append(square)
                    break
    return sides


def _nearest_middle(grid: Grid, wall: Wall, sides: list[int]) -> i64:
    x: i64 = (wall.x0 + wall.x1) // 2
    y: i64 = (wall.y0 + wall.y1) // 2
    place = grid.row_at(y) * grid.width + grid.column_at(x)
    least: i64 = -1
    for side in sides:
        dx = grid.centre_x(side) - x
        dy = grid.centre_y(side) - y
        if least < 0 or dx * dx + dy * dy <= least:
            least = dx * dx + dy * dy
            place = side
    return place
