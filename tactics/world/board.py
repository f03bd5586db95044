"""A map made ready for questions. One board serves every battle fought on it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64, u8

from tactics.world.blockers import Blockers
from tactics.world.doors import Doors
from tactics.world.grid import DIFFICULT, NOISY, Grid
from tactics.world.layout import Layout
from tactics.world.light import Light
from tactics.world.links import Links
from tactics.world.paths import Paths
from tactics.world.scenery import Scenery
from tactics.world.sight import Sight
from tactics.world.sound import Sound
from tactics.world.steps import Steps
from tactics.world.stride import AT_DOOR, MORE_DOORS, door_of, way_of

MEMORY: Final = 1 << 28
_LINKS_KEPT: Final = 6  # a ruleset needs two, and a sweep may ask for any number
_AIRTIGHT: Final = 100_000  # feet of muffling that nothing gets through


@final
class Board:
    """`muffle` is the feet that a closed door or a window adds to a sound's way.

    The caches stay under `memory` bytes in all. It changes their speed, never an answer. Lists
    that the board gives out are shared, and must not be changed.
    """

    def __init__(self, layout: Layout, muffle: i64 = 20, memory: i64 = MEMORY) -> None:
        grid = Grid(layout)
        blockers = Blockers(layout, grid)
        steps = Steps(grid, blockers)
        door_count: i64 = len(layout.doors)
        start = Scenery(
            vec[u8](bytes([door.closed for door in layout.doors])),
            vec[u8](bytes([lamp.lit for lamp in layout.lamps])),
        )
        sight = Sight(grid, blockers, door_count, slots=max(1, memory // 256))
        self.layout: Final = layout
        self.width: Final[i64] = grid.width
        self.height: Final[i64] = grid.height
        self.size: Final[i64] = grid.size
        self.diagonals: Final[i64] = grid.diagonals
        self.door_count: Final[i64] = door_count
        self.lamp_squares: Final = [lamp.square for lamp in layout.lamps]
        self.starting_scenery: Final = start  # to read; `scenery` gives one to change
        self.sight: Final = sight
        self.sound: Final = Sound(grid, steps, door_count, muffle, budget=memory // 6)
        self.light: Final = Light(layout, grid, sight, start)
        self.paths: Final = Paths(grid, steps, budget=memory // 3)
        self.guesses: Final[dict[object, object]] = {}  # what agents make of the map alone
        self._grid: Final = grid
        self._steps: Final = steps
        self._doors: Final = Doors(layout, grid, steps)
        self._hide_dc_changes: Final = _hide_dc_changes(layout)
        self._memory: Final = memory
        self._links: Final[dict[object, Links]] = {}
        self._standable_squares: list[int] | None = None

    def scenery(self) -> Scenery:
        """A fresh copy of the doors and lamps as they start."""
        return Scenery(self.starting_scenery.closed[:], self.starting_scenery.lit[:])

    def links(self, near: i64, faint: i64, lines: bool = True, sound: Sound | None = None) -> Links:
        """Sound at these two ranges in feet and, with `lines`, sight. Each has its own cache.

        Only those of the board's own `sound` are kept for the next who asks.
        """
        sight = self.sight if lines else None
        if sound is not None and sound is not self.sound:
            return Links(self._grid, sight, sound, near, faint, self._memory // 12)
        key = near, faint, lines
        links = self._links.pop(key, None)
        if links is None:
            links = Links(self._grid, sight, self.sound, near, faint, self._memory // 3)
        self._links[key] = links
        if len(self._links) > _LINKS_KEPT:
            del self._links[next(iter(self._links))]
        return links

    def sound_without(self, doors: tuple[int, ...]) -> Sound:
        """As it would carry if these doors were walls."""
        if not doors:
            return self.sound
        return Sound(
            self._grid, self._steps, self.door_count, self.sound.muffle, self._memory // 24, doors
        )

    def scent(self) -> Sound:
        """It spreads as far as one could walk, and no closed door lets it by."""
        budget = self._memory // 24
        return Sound(self._grid, self._steps, self.door_count, _AIRTIGHT, budget, on_foot=True)

    def within_arm(self, a: i64, b: i64, scenery: Scenery) -> bool:
        """Whether no wall, window or closed door keeps an arm at a from b, however long."""
        return self._steps.within_arm(a, b, scenery)

    def seen_from(self, square: i64, scenery: Scenery) -> bytes:
        """The line from this square to each square of the map. See `sight`."""
        return self.sight.all_from(square, scenery)

    def x(self, square: i64) -> i64:
        return self._grid.x(square)

    def y(self, square: i64) -> i64:
        return self._grid.y(square)

    def place(self, square: i64) -> str:
        return self._grid.place(square)

    def distance(self, a: i64, b: i64) -> i64:
        """The straight distance by the map's diagonals, through whatever lies between."""
        return self._grid.distance(a, b)

    def apart(self, a: i64, b: i64) -> i64:
        """In squares, with a diagonal counted as one."""
        return self._grid.apart(a, b)

    def bearing(self, a: i64, b: i64) -> i64:
        """North, east, south or west, from 0, by the longer axis."""
        return self._grid.bearing(a, b)

    def heading(self, a: i64, b: i64) -> i64:
        """The nearest of the eight ways to the direction from a to b."""
        return self._grid.heading(a, b)

    def within_cone(self, a: i64, way: i64, cosine: i64, b: i64) -> bool:
        """Whether b lies within an angle of that way from a, given as a cosine in 1/10,000."""
        return self._grid.within_cone(a, way, cosine, b)

    def passes_through(self, a: i64, b: i64, square: i64) -> bool:
        """Whether the line between the centres of a and b crosses the square's inside."""
        return self._grid.passes_through(a, b, square)

    def standable(self, square: i64) -> bool:
        return self._steps.standable(square)

    def standable_squares(self) -> list[int]:
        if self._standable_squares is None:
            self._standable_squares = [s for s in range(self.size) if self.standable(s)]
        return self._standable_squares

    def obscures(self, square: i64) -> i64:
        return i64(self._grid.obscurement[square])

    def difficult(self, square: i64) -> bool:
        return self._grid.has(square, DIFFICULT)

    def noisy(self, square: i64) -> bool:
        return self._grid.has(square, NOISY)

    def hide_dc_change(self, square: i64) -> i64:
        return i64(self._hide_dc_changes[square])

    def neighbour(self, square: i64, way: i64) -> i64:
        """The square that lies this way, walkable or not, or NOWHERE."""
        return self._grid.neighbour(square, way)

    def ways(self, square: i64) -> i64:
        """A bit for each way that can be walked with every door open."""
        return self._steps.ways(square)

    def stride(self, square: i64, way: i64) -> i64:
        """The step that way, or NO_STRIDE. See `stride`."""
        return self._steps.stride(square, way)

    def stride_to(self, a: i64, b: i64) -> i64:
        return self._steps.stride_to(a, b)

    def door_barring(self, square: i64, stride: i64, scenery: Scenery) -> i64:
        """A closed door that bars this stride, or -1."""
        if not stride & AT_DOOR:
            return -1
        if scenery.closed[door_of(stride)]:
            return door_of(stride)
        return self.closed_door(square, way_of(stride), scenery) if stride & MORE_DOORS else i64(-1)

    def closed_door(self, square: i64, way: i64, scenery: Scenery) -> i64:
        """A closed door that bars this step, or -1."""
        return self._steps.closed_door(square, way, scenery)

    def door_square(self, door: i64) -> i64:
        """The square that the door fills, or NOWHERE if it is thin."""
        return self._doors.squares[door]

    def door_place(self, door: i64) -> i64:
        """A square to name the door by: its own, or the side nearest its middle."""
        return self._doors.places[door]

    def door_sides(self, door: i64) -> list[int]:
        """The squares from which the door can be opened or closed."""
        return self._doors.sides[door]

    def doors_beside(self, square: i64) -> list[int]:
        return self._doors.beside[square]

    def doors_near(self, square: i64) -> vec[i32]:
        """Those near enough for a change to be noticed."""
        return self._doors.near(square)

    def door_in_view(self, square: i64, door: i64, scenery: Scenery) -> bool:
        """Whether a line of sight reaches the door, be it open or closed."""
        return self.sight.reaches_door(square, door, scenery)


def _hide_dc_changes(layout: Layout) -> vec[i32]:
    changes = vec[i32]([0] * len(layout.squares))
    for zone in layout.zones:
        for square in set(zone.squares):
            changes[square] += zone.hide_dc_change
    return changes
