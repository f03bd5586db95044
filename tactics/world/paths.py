"""Cheapest walks toward a goal, worked out only as far as anyone asks."""

from math import sqrt
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, u8

from tactics.world.frontier import Frontier
from tactics.world.grid import Grid
from tactics.world.measure import EUCLIDEAN, FAR, FOOT, NOWHERE, SQUARE, WAYS
from tactics.world.steps import Steps, opposite
from tactics.world.stride import NO_STRIDE, OFF_THE_GROUND, average_cost, end_of, way_of
from tactics.world.strides import Strides

# A cell packs a walk's cost, its count of diagonals and its first way plus one, in that order of
# weight, so that the lesser of two cells is the better walk or as good.
_COST_SHIFT: Final = 28
_DIAGONAL: Final = 16
_WAY_MASK: Final = 15
_AIM_SHIFT: Final = 28
_UNREACHED: Final = FAR << _COST_SHIFT
_CELL_BYTES: Final = 9
_FIELD_BYTES: Final = 4096  # a rough allowance for the frontier and the objects


@final
class Field:
    """The cheapest walk from every square to the nearest goal, with doors no hindrance."""

    def __init__(
        self,
        grid: Grid,
        steps: Steps,
        strides: Strides,
        goals: list[int],
        tolls: vec[i32],
        barred: tuple[int, ...],
    ) -> None:
        self.wanted = False  # asked for since eviction last passed by
        self._grid: Final = grid
        self._steps: Final = steps
        self._strides: Final = strides
        self._tolls: Final = tolls
        self._barred: Final = barred
        self._cells: Final = vec[i64]([_UNREACHED] * grid.size)
        # The settled cells' ways again, a byte each: walking them misses the cache less.
        self._ways: Final = vec[u8](bytes(grid.size))
        self._frontier: Final = Frontier()
        self._settled: i64 = 0  # cells that cost no more than this are final
        self._aim: Final[i64] = goals[0] if len(goals) == 1 else NOWHERE
        for goal in goals:
            self._cells[goal] = 0
            self._frontier.push(0, goal)

    def cost(self, square: i64) -> i64:
        """FAR if there is no way."""
        return self._cell(square) >> _COST_SHIFT

    def way(self, square: i64) -> i64:
        """The first way of a cheapest walk with the fewest diagonals; -1 at a goal or with none."""
        return (self._cell(square) & _WAY_MASK) - 1

    def stride(self, square: i64) -> i64:
        """The step that way, or NO_STRIDE."""
        way = i64(self._ways[square]) or self._note_way(square)
        return self._strides.stride(square, way - 1) if way else i64(NO_STRIDE)

    def astray(self, square: i64) -> i64:
        """Ranks the steps of equal walks as the crow flies: to a sole goal, then to the middle.

        By the compass, a patrol would go through other rooms on a mirrored map.
        """
        grid, aim = self._grid, square if self._aim == NOWHERE else self._aim
        x, y = grid.x(square), grid.y(square)
        east, south = x - grid.x(aim), y - grid.y(aim)
        across, down = 2 * x + 1 - grid.width, 2 * y + 1 - grid.height
        return ((east * east + south * south) << _AIM_SHIFT) + across * across + down * down

    def squares_after(self, square: i64, steps: i64) -> vec[i64]:
        """The next so many on the way, or all that are left."""
        squares = vec[i64](capacity=steps)
        while len(squares) < steps and (stride := self.stride(square)) != NO_STRIDE:
            square = end_of(stride)
            squares = append(squares, square)
        return squares

    def _note_way(self, square: i64) -> i64:
        self._ways[square] = u8(self._cell(square) & _WAY_MASK)
        return i64(self._ways[square])

    def _cell(self, square: i64) -> i64:
        cell = self._cells[square]
        return cell if cell >> _COST_SHIFT <= self._settled else self._settle(square)

    def _settle(self, square: i64) -> i64:
        cells = self._cells
        frontier = self._frontier
        if not self._steps.standable(square):
            return cells[square]
        while frontier.count:
            cost = frontier.least_cost()
            if cost >= cells[square] >> _COST_SHIFT:
                self._settled = cost
                return cells[square]
            nearest = frontier.pop()
            if cells[nearest] >> _COST_SHIFT == cost:
                self._spread(nearest)
        self._settled = FAR
        return cells[square]

    def _spread(self, square: i64) -> None:
        """Offers each neighbour the walk that starts by stepping onto this square."""
        strides = self._strides
        cells = self._cells
        ways = strides.joined_ways(square)
        if self._barred and self._steps.crossed_ways(square):
            ways &= ~self._barred_ways(square)
        rest = cells[square] & ~_WAY_MASK
        if len(self._tolls):
            rest += max(i64(self._tolls[square]), 0) << _COST_SHIFT
        for way in range(i64(WAYS)):
            if ways >> way & 1:
                start = strides.neighbour(square, way)
                stride = strides.stride(start, opposite(way))
                if stride == NO_STRIDE:
                    continue
                cell = rest + (self._price(start, stride) << _COST_SHIFT) + opposite(way) + 1
                if way & 4:
                    cell += _DIAGONAL
                known = cells[start]
                if self._is_better(start, cell, known):
                    cells[start] = cell
                    if cell >> _COST_SHIFT < known >> _COST_SHIFT:
                        self._frontier.push(cell >> _COST_SHIFT, start)

    def _price(self, start: i64, stride: i64) -> i64:
        """A climb may take several tries, and a fall hurts, so each is worth a detour."""
        if not stride & OFF_THE_GROUND:
            return average_cost(stride)
        passage = self._strides.passage(start, way_of(stride))
        return average_cost(stride) + (passage.dc + 3 * passage.fall) * FOOT

    def _is_better(self, start: i64, cell: i64, known: i64) -> bool:
        """Of two equal walks, one that starts straight is; or else the one that strays less."""
        way, other = (cell & _WAY_MASK) - 1, (known & _WAY_MASK) - 1
        if cell - way != known - other or way >> 2 != other >> 2:
            return cell < known
        ends = self._strides
        return self.astray(ends.neighbour(start, way)) < self.astray(ends.neighbour(start, other))

    def _barred_ways(self, square: i64) -> i64:
        ways: i64 = 0
        for crossing in self._steps.crossings(square):
            if crossing.bars and crossing.door in self._barred:
                ways |= 1 << crossing.way
        return ways


@final
class Paths:
    """Shares fields among all who walk, in about `budget` bytes."""

    def __init__(self, grid: Grid, steps: Steps, strides: Strides, budget: i64) -> None:
        self._grid: Final = grid
        self._steps: Final = steps
        self._strides: Final = strides
        none: Field | None = None
        self._fields: Final[list[Field | None]] = [none] * grid.size
        self._goals: Final[list[int]] = []
        self._capacity: Final[i64] = max(1, budget // (grid.size * _CELL_BYTES + _FIELD_BYTES))
        self._hand: i64 = 0

    def toward(self, goal: i64) -> Field:
        field = self._fields[goal]
        if field is None:
            return self._add(goal)
        field.wanted = True
        return field

    def custom(self, goals: list[int], tolls: vec[i32], barred: tuple[int, ...] = ()) -> Field:
        """A field that is not shared.

        `tolls` is empty, or holds an extra cost, 0 or more, for entering each square. The
        `barred` doors cannot be passed.
        """
        # Copied because the field reads them later, when the caller may have changed them.
        return Field(self._grid, self._steps, self._strides, self.covering(goals), tolls[:], barred)

    def covering(self, goals: list[int]) -> list[int]:
        """A large creature that has no room on a goal is there once any of it is."""
        grid, span, places = self._grid, self._strides.mover.span, goals[:]
        for goal in goals if span > 1 else []:
            for north in range(min(span, grid.y(goal) + 1)):
                for west in range(min(span, grid.x(goal) + 1)):
                    corner = goal - north * grid.width - west
                    room = self._steps.room(corner, span, None)
                    if room > max(self._steps.room(goal, span, None), max(north, west)):
                        places.append(corner)
        return places

    def walk_feet(self, a: i64, b: i64) -> float | None:
        """The movement that the cheapest walk takes, with difficult terrain counted double."""
        grid = self._grid
        field = self.toward(b)
        cost = field.cost(a)
        if cost == FAR:
            return None
        if grid.diagonals != EUCLIDEAN:
            return float(cost // SQUARE * SQUARE // FOOT)
        diagonals: i64 = 0
        while a != b:
            way = field.way(a)
            if way & 4:
                diagonals += average_cost(self._strides.stride(a, way)) // grid.diagonal_length
            a = self._strides.neighbour(a, way)
        straights = (cost - diagonals * grid.diagonal_length) // SQUARE
        return (float(straights) + float(diagonals) * sqrt(2)) * (SQUARE // FOOT)

    def _add(self, goal: i64) -> Field:
        if len(self._goals) < self._capacity:
            self._goals.append(goal)
        else:
            self._goals[self._evict()] = goal
        field = self.custom([goal], vec[i32]())
        self._fields[goal] = field
        return field

    def _evict(self) -> i64:
        """Drops the next field in turn that nobody has lately asked for, and gives its position."""
        while True:
            self._hand = (self._hand + 1) % self._capacity
            goal = self._goals[self._hand]
            field = self._fields[goal]
            if field is None or not field.wanted:
                self._fields[goal] = None
                return self._hand
            field.wanted = False
