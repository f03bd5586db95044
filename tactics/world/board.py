"""A map made ready for questions. One board serves every battle fought on it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64, u8

from tactics.world.grid import DIFFICULT, NOISY
from tactics.world.layout import Layout
from tactics.world.links import Links
from tactics.world.measure import SHUT
from tactics.world.memo import UNKNOWN, Memo
from tactics.world.mover import WALKER, Mover
from tactics.world.passages import Passage
from tactics.world.paths import Paths
from tactics.world.scenery import Scenery
from tactics.world.sound import Sound
from tactics.world.steps import opposite
from tactics.world.stride import AT_DOOR, MORE_DOORS, NO_STRIDE, OFF_THE_GROUND, door_of, way_of
from tactics.world.strides import Strides
from tactics.world.tables import Tables
from tactics.world.veils import Veil

MEMORY: Final = 1 << 28
_LINKS_KEPT: Final = 6  # a ruleset needs two, and a sweep may ask for any number
_MOVERS_KEPT: Final = 12
_VEILS_KEPT: Final = 512
_ARMS_KEPT: Final = 4096
_AIRTIGHT: Final = 100_000  # feet of muffling that nothing gets through


@final
class Board:
    """`muffle` is the feet that a closed door or a window adds to a sound's way.

    The caches stay under `memory` bytes in all. It changes their speed, never an answer. Lists
    that the board gives out are shared, and must not be changed.
    """

    def __init__(
        self,
        layout: Layout,
        muffle: i64 = 20,
        memory: i64 = MEMORY,
        mover: Mover = WALKER,
        shared: Tables | None = None,
    ) -> None:
        tables = shared or Tables(layout, muffle, memory)
        grid, steps = tables.grid, tables.steps
        strides = Strides(grid, steps, tables.passages, mover)
        self.layout: Final = layout
        self.width: Final[i64] = grid.width
        self.height: Final[i64] = grid.height
        self.size: Final[i64] = grid.size
        self.diagonals: Final[i64] = grid.diagonals
        self.door_count: Final[i64] = len(layout.doors)
        self.lamp_squares: Final = [lamp.square for lamp in layout.lamps]
        self.starting_scenery: Final = tables.start  # to read; `scenery` gives one to change
        self.sight: Final = tables.sight
        self.sound: Final = tables.sound
        self.light: Final = tables.light
        self.paths: Final = Paths(
            grid, steps, strides, budget=memory // (3 if shared is None else 12)
        )
        self.guesses: Final[dict[object, object]] = {}  # what agents make of the map alone
        self._grid: Final = grid
        self._steps: Final = steps
        self._strides: Final = strides
        self._tables: Final = tables
        self._doors: Final = tables.doors
        self._hide_dc_changes: Final = tables.hide_dc_changes
        self._others: Final[dict[object, Board]] = {}
        self._veils: Final[dict[object, Veil]] = {}
        # Whether an arm gets there with every door open, plus whether it does with all closed.
        self._arms: Final = Memo(grid.size * grid.size, _ARMS_KEPT)
        self._memory: Final = memory
        self._links: Final[dict[object, Links]] = {}
        self._standable_squares: list[int] | None = None

    def for_mover(self, mover: Mover) -> "Board":
        """The same map, with that mover's steps and paths in place of a walker's."""
        mover = self._tables.passages.plainest(mover)
        key = mover.span, mover.passes, mover.falls
        if key == (1, SHUT, 0):
            return self
        board = self._others.pop(key, None)
        if board is None:
            board = Board(self.layout, self.sound.muffle, self._memory, mover, self._tables)
        self._others[key] = board
        if len(self._others) > _MOVERS_KEPT:
            del self._others[next(iter(self._others))]
        return board

    def veil(self, kind: i64, squares: tuple[int, ...]) -> Veil:
        """The same area is mostly the same object, as the caches like."""
        veil = self._veils.get((kind, squares))
        if veil is None:
            if len(self._veils) >= _VEILS_KEPT:
                self._veils.clear()
            veil = self._veils[kind, squares] = Veil(self._grid, kind, squares)
        return veil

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

    def sound_without(self, doors: tuple[int, ...], mute: tuple[int, ...] = ()) -> Sound:
        """As it would carry if these doors were walls, and those squares silent."""
        if not doors and not mute:
            return self.sound
        muffle, budget = self.sound.muffle, self._memory // 24
        return Sound(self._grid, self._steps, self.door_count, muffle, budget, doors, mute=mute)

    def scent(self) -> Sound:
        """It spreads as far as one could walk, and no closed door lets it by."""
        budget = self._memory // 24
        return Sound(self._grid, self._steps, self.door_count, _AIRTIGHT, budget, on_foot=True)

    def within_arm(self, a: i64, b: i64, scenery: Scenery) -> bool:
        """Whether no wall, window or closed door keeps an arm at a from b, however long."""
        stride = self._strides.stride_to(a, b) if self.apart(a, b) == 1 else i64(NO_STRIDE)
        plain = stride != NO_STRIDE and not stride & (AT_DOOR | OFF_THE_GROUND)
        if plain:
            return True
        ways = self._arms.get(a * self.size + b)
        if ways == UNKNOWN:
            ways = i64(self._steps.within_arm(a, b, self.with_all_doors(False)))
            ways += i64(self._steps.within_arm(a, b, self.with_all_doors(True)))
            self._arms.put(a * self.size + b, ways)
        return ways == 2 or (ways == 1 and self._steps.within_arm(a, b, scenery))

    def with_all_doors(self, closed: bool) -> Scenery:
        """Its lamps are the board's own, and only to read."""
        doors = bytes([closed]) * self.door_count
        return Scenery(vec[u8](doors), self.starting_scenery.lit)

    def room(self, corner: i64, span: i64, scenery: Scenery) -> i64:
        """The side of the largest body, up to `span`, that fits with that top left square."""
        return self._steps.room(corner, span, scenery) if span > 1 else span

    def airy_ways(self, square: i64) -> i64:
        """A bit for each way that no wall closes, though a door or a window may."""
        return self._steps.sound_ways(square)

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
        """Where a step that way ends or, if there is none, the next square or NOWHERE."""
        return self._strides.neighbour(square, way)

    def beside(self, square: i64, way: i64) -> i64:
        """The next square that way, whatever is on it, or NOWHERE."""
        return self._grid.neighbour(square, way)

    def ways(self, square: i64) -> i64:
        """A bit for each way that can be walked with every door open."""
        return self._strides.ways(square)

    def stride(self, square: i64, way: i64) -> i64:
        """The step that way, or NO_STRIDE. See `stride`."""
        return self._strides.stride(square, way)

    def stride_to(self, a: i64, b: i64) -> i64:
        return self._strides.stride_to(a, b)

    def stride_from(self, square: i64, way: i64) -> i64:
        """The step onto the square from its neighbour that way, or NO_STRIDE."""
        if not self._strides.joined_ways(square) >> way & 1:
            return NO_STRIDE
        return self._strides.stride(self._strides.neighbour(square, way), opposite(way))

    def passage(self, square: i64, stride: i64) -> Passage:
        """Of a stride that is OFF_THE_GROUND."""
        return self._strides.passage(square, way_of(stride))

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
