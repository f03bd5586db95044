"""Whether a sound, or a scent, carries from one square to another."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, u8

from tactics.world.blockers import NO_DOOR
from tactics.world.frontier import Frontier
from tactics.world.grid import Grid
from tactics.world.measure import ALTERNATING, FAR, FOOT, NOWHERE, SQUARE, WAYS
from tactics.world.scenery import Scenery
from tactics.world.steps import Steps

_SQUARE_FEET: Final = 5

# An earshot's cell holds two distances in feet: with every door open, and above it, all closed.
_FEET_BITS: Final = 15
_UNHEARD: Final = (1 << _FEET_BITS) - 1
_SILENT: Final = _UNHEARD << _FEET_BITS | _UNHEARD
_CELL_BYTES: Final = 4
_EARSHOT_BYTES: Final = 256


def _hangs_on_doors(cell: i64, feet: i64) -> bool:
    return cell & _UNHEARD <= feet < cell >> _FEET_BITS


@final
class Earshot:
    """Bounds on the distance from one source, over the rectangle that `reach` feet can cover."""

    def __init__(self, reach: i64, left: i64, top: i64, width: i64, height: i64) -> None:
        self.reach: Final[i64] = reach
        self.doorways = vec[i32]()  # the squares in reach from which a step crosses a door
        self.cells: Final = vec[i32]([_SILENT] * (width * height))
        self._left: Final[i64] = left
        self._top: Final[i64] = top
        self._width: Final[i64] = width
        self._height: Final[i64] = height

    def get(self, x: i64, y: i64) -> i64:
        x -= self._left
        y -= self._top
        if x < 0 or y < 0 or x >= self._width or y >= self._height:
            return _SILENT
        return i64(self.cells[y * self._width + x])

    def put(self, x: i64, y: i64, cell: i64) -> None:
        self.cells[(y - self._top) * self._width + x - self._left] = i32(cell)

    def memory(self) -> i64:
        return len(self.cells) * _CELL_BYTES + _EARSHOT_BYTES


@final
class Sound:
    """Keeps an earshot for each source, in about `budget` bytes.

    The doors in `walls` are taken for walls. `on_foot`, it goes only where a creature could walk.
    It does not pass through the squares that are `mute`.
    """

    def __init__(
        self,
        grid: Grid,
        steps: Steps,
        door_count: i64,
        muffle: i64,
        budget: i64,
        walls: tuple[int, ...] = (),
        on_foot: bool = False,
        mute: tuple[int, ...] = (),
    ) -> None:
        if muffle < 0:
            raise ValueError(f"a door cannot muffle by {muffle} feet")
        self.muffle: Final[i64] = muffle
        self._grid: Final = grid
        self._steps: Final = steps
        self._walls: Final = frozenset(walls)
        self._on_foot: Final = on_foot
        self._mute: Final = vec[u8](bytes(grid.size if mute else 0))
        for square in mute:
            self._mute[square] = 1
        self._all_open: Final = vec[u8]([0] * door_count)
        self._all_closed: Final = vec[u8]([1] * door_count)
        self._stairs: Final[list[int]] = [
            square for square in range(grid.size) if grid.stairs[square] != NOWHERE
        ]
        self._stair_gaps: Final = vec[i32]([-1] * grid.size)
        none: Earshot | None = None
        self._earshots: Final[list[Earshot | None]] = [none] * grid.size
        self._spare: i64 = budget
        self._budget: Final[i64] = budget
        self._hand: i64 = 0
        # The last search: its distances, and the first `_reached_count` squares that have one.
        self._frontier: Final = Frontier()
        self._lengths: Final = vec[i32]([FAR] * grid.size)
        self._reached: Final = vec[i32]([0] * grid.size)
        self._reached_count: i64 = 0

    def carries(self, a: i64, b: i64, feet: i64, scenery: Scenery) -> bool:
        """Whether b is within so many feet on foot, plus `muffle` a closed door or window."""
        feet = min(feet, _UNHEARD - 1)
        cell = self._bounds(a, b, feet)
        if not _hangs_on_doors(cell, feet):
            return cell & _UNHEARD <= feet
        return self._search(b, feet, scenery.closed, a, self._earshot(a, feet))

    def could_carry(self, a: i64, b: i64, feet: i64) -> bool:
        """The same with every door open, which needs no search."""
        feet = min(feet, _UNHEARD - 1)
        return self._bounds(a, b, feet) & _UNHEARD <= feet

    def doors_between(self, a: i64, b: i64, feet: i64) -> set[int]:
        """Every door that can change what `carries` answers, and perhaps a few more."""
        feet = min(feet, _UNHEARD - 1)
        doors: set[int] = set()
        if _hangs_on_doors(self._bounds(a, b, feet), feet):
            here, there = self._earshot(a, feet), self._earshot(b, feet)
            for doorway in here.doorways:
                x, y = self._grid.x(i64(doorway)), self._grid.y(i64(doorway))
                # Each distance was rounded, by a foot at most.
                if (here.get(x, y) & _UNHEARD) + (there.get(x, y) & _UNHEARD) <= feet + 2:
                    doors.update(
                        [crossing.door for crossing in self._steps.crossings(i64(doorway))]
                    )
        doors.discard(NO_DOOR)
        return doors

    def _bounds(self, a: i64, b: i64, feet: i64) -> i64:
        grid = self._grid
        if grid.apart(a, b) * _SQUARE_FEET > feet and (
            not self._stairs or (self._stair_gap(a) + 1 + self._stair_gap(b)) * _SQUARE_FEET > feet
        ):
            return _SILENT
        return self._earshot(a, feet).get(grid.x(b), grid.y(b))

    def _earshot(self, source: i64, feet: i64) -> Earshot:
        earshot = self._earshots[source]
        return self._survey(source, feet) if earshot is None or earshot.reach < feet else earshot

    def _stair_gap(self, square: i64) -> i64:
        gap = i64(self._stair_gaps[square])
        if gap < 0:
            gap = FAR
            for stair in self._stairs:
                gap = min(gap, self._grid.apart(square, stair))
            self._stair_gaps[square] = i32(gap)
        return gap

    def _survey(self, source: i64, feet: i64) -> Earshot:
        grid = self._grid
        self._search(source, feet, self._all_open, NOWHERE, None)
        earshot = self._frame(source, feet)
        for i in range(self._reached_count):
            square = i64(self._reached[i])
            if any(crossing.door != NO_DOOR for crossing in self._steps.crossings(square)):
                earshot.doorways = append(earshot.doorways, i32(square))
            earshot.put(grid.x(square), grid.y(square), _UNHEARD << _FEET_BITS | self._feet(square))
        if len(earshot.doorways):
            self._search(source, feet, self._all_closed, NOWHERE, None)
        for i in range(self._reached_count):
            square = i64(self._reached[i])
            x, y = grid.x(square), grid.y(square)
            earshot.put(x, y, self._feet(square) << _FEET_BITS | earshot.get(x, y) & _UNHEARD)
        self._keep(source, earshot)
        return earshot

    def _frame(self, source: i64, feet: i64) -> Earshot:
        """An empty earshot that just holds the last search."""
        grid = self._grid
        left = right = grid.x(source)
        top = bottom = grid.y(source)
        for i in range(self._reached_count):
            square = i64(self._reached[i])
            left, right = min(left, grid.x(square)), max(right, grid.x(square))
            top, bottom = min(top, grid.y(square)), max(bottom, grid.y(square))
        return Earshot(feet, left, top, right - left + 1, bottom - top + 1)

    def _keep(self, source: i64, earshot: Earshot) -> None:
        self._drop(source)
        while self._spare < min(earshot.memory(), self._budget):
            self._hand = (self._hand + 1) % self._grid.size
            self._drop(self._hand)
        self._earshots[source] = earshot
        self._spare -= earshot.memory()

    def _drop(self, source: i64) -> None:
        earshot = self._earshots[source]
        if earshot is not None:
            self._spare += earshot.memory()
            self._earshots[source] = None

    def _feet(self, square: i64) -> i64:
        """The least reach that gets to a square of the last search."""
        length = i64(self._lengths[square])
        if self._grid.diagonals == ALTERNATING:
            return length // SQUARE * _SQUARE_FEET
        return (length + FOOT - 1) // FOOT

    def _search(
        self, start: i64, feet: i64, closed: vec[u8], goal: i64, guide: Earshot | None
    ) -> bool:
        """Spreads a sound for so many feet, or until it meets the goal.

        The goal's own earshot, as a guide, rules out squares too far from it with all doors open.
        """
        grid = self._grid
        lengths = self._lengths
        frontier = self._frontier
        limit = feet * FOOT
        if grid.diagonals == ALTERNATING:
            limit = (feet // _SQUARE_FEET + 1) * SQUARE - 1
        for i in range(self._reached_count):
            lengths[i64(self._reached[i])] = FAR
        self._reached_count = 0
        frontier.count = 0
        self._reach(start, 0)
        while frontier.count:
            length = frontier.least_cost()
            square = frontier.pop()
            if square == goal:
                return True
            if length > i64(lengths[square]):
                continue
            ways = self._steps.ways(square) if self._on_foot else self._steps.sound_ways(square)
            crossed = self._steps.crossed_ways(square)
            for way in range(i64(WAYS)):
                if ways >> way & 1 == 0:
                    continue
                end = grid.neighbour(square, way)
                total = length + grid.step_length(way)
                if crossed >> way & 1:
                    total += self._muffling(square, way, closed)
                if total > limit or total >= i64(lengths[end]):
                    continue
                if len(self._mute) and (self._mute[square] or self._mute[end]):
                    continue
                # A foot less, as the guide's distances are rounded up.
                rest = (
                    i64(0)
                    if guide is None
                    else (guide.get(grid.x(end), grid.y(end)) & _UNHEARD) - 1
                )
                if total + rest * FOOT <= limit:
                    self._reach(end, total)
        return False

    def _reach(self, square: i64, length: i64) -> None:
        if self._lengths[square] == FAR:
            self._reached[self._reached_count] = i32(square)
            self._reached_count += 1
        self._lengths[square] = i32(length)
        self._frontier.push(length, square)

    def _muffling(self, square: i64, way: i64, closed: vec[u8]) -> i64:
        halves: i64 = 0
        for crossing in self._steps.crossings(square):
            if crossing.way == way and crossing.door in self._walls:
                return FAR
            if crossing.way == way and (crossing.door == NO_DOOR or closed[crossing.door]):
                halves += crossing.halves
        return halves * self.muffle * (FOOT // 2)
