"""Cheapest walks toward a goal, worked out only as far as anyone asks."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, u8

from tactics.world.frontier import Frontier
from tactics.world.grid import Grid
from tactics.world.ledger import Ledger
from tactics.world.measure import FAR, FOOT, NOWHERE, WAYS
from tactics.world.serials import next_serial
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
_TRAIL_BYTES: Final = 64
_BARE_FIELD_BYTES: Final = 512


@final
class Field:
    """The cheapest walk from every square to the nearest goal, with doors no hindrance.

    One with an `allowance` is folded up when others need its room. It then keeps only the walks
    that were followed, which are all that a patrol asks for, and unfolds for any other square.
    """

    def __init__(
        self,
        grid: Grid,
        steps: Steps,
        strides: Strides,
        goals: list[int],
        tolls: vec[i32],
        barred: tuple[int, ...],
        allowance: Allowance | None,
    ) -> None:
        self.serial: Final[i64] = next_serial()
        self.wanted = False  # asked for since eviction last passed by
        self._grid: Final = grid
        self._steps: Final = steps
        self._strides: Final = strides
        self._tolls: Final = tolls
        self.tolls: i64 = 0  # in all
        for toll in tolls:
            self.tolls += max(0, i64(toll))
        self._barred: Final = barred
        self._goals: Final = goals
        self._allowance: Final = allowance
        self._folded = True
        self._cells = vec[i64]()
        # The settled cells' ways again, a byte each: walking them misses the cache less.
        self._ways = vec[u8]()
        self._frontier = Frontier()
        self._followed = vec[i32]()  # the squares that have a way there
        self._trails: Final = Ledger(2)  # the cells that it keeps when it is folded
        self._settled: i64 = 0  # cells that cost no more than this are final
        self._aim: Final[i64] = goals[0] if len(goals) == 1 else NOWHERE
        if allowance is None:
            self._unfold()
        else:
            self._cells, self._ways = allowance.no_cells, allowance.no_ways
            allowance.loose_bytes += _BARE_FIELD_BYTES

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
        way = self._cell(square) & _WAY_MASK
        if way and not self._folded:
            self._ways[square] = u8(way)
            self._followed = append(self._followed, i32(square))
        return way

    def _unfold(self) -> None:
        if self._allowance is not None:
            self._allowance.make_room_for(self)
        self._cells = vec[i64]([_UNREACHED] * self._grid.size)
        self._ways, self._folded = vec[u8]([0] * self._grid.size), False
        for goal in self._goals:
            self._cells[goal] = 0
            self._frontier.push(0, goal)

    def fold(self, allowance: Allowance) -> None:
        trails, before = self._trails, self._trails.count
        for start in self._followed:
            square = i64(start)
            while trails.get(square) < 0:
                trails.put(square, self._cells[square])
                way = (self._cells[square] & _WAY_MASK) - 1
                square = square if way < 0 else self._strides.neighbour(square, way)
        allowance.loose_bytes += (trails.count - before) * _TRAIL_BYTES
        self._cells, self._ways, self._folded = allowance.no_cells, allowance.no_ways, True
        self._frontier, self._followed, self._settled = Frontier(), vec[i32](), 0

    def _cell(self, square: i64) -> i64:
        cell = self._cells[square]
        return cell if cell >> _COST_SHIFT <= self._settled else self._settle(square)

    def _settle(self, square: i64) -> i64:
        if self._folded:
            if (cell := self._trails.get(square)) >= 0:
                return cell
            self._unfold()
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
class Allowance:
    """The room that a map's shared fields have: `budget` bytes, and a quarter more when folded."""

    def __init__(self, squares: i64, budget: i64) -> None:
        self.no_cells: Final = vec[i64]([_UNREACHED] * squares)
        self.no_ways: Final = vec[u8]([0] * squares)
        self.loose_bytes: i64 = 0
        self._budget: Final = budget
        self._capacity: Final[i64] = max(1, budget // (squares * _CELL_BYTES + _FIELD_BYTES))
        self._unfolded: Final[list[Field]] = []
        self._hand: i64 = 0

    def is_spent(self) -> bool:
        return self.loose_bytes > self._budget // 4

    def make_room_for(self, field: Field) -> None:
        """It folds the next in turn that nobody has lately asked for."""
        unfolded = self._unfolded
        if len(unfolded) < self._capacity:
            unfolded.append(field)
            return
        self._hand = (self._hand + 1) % self._capacity
        while unfolded[self._hand].wanted:
            unfolded[self._hand].wanted = False
            self._hand = (self._hand + 1) % self._capacity
        unfolded[self._hand].fold(self)
        unfolded[self._hand] = field
