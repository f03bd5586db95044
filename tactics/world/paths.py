"""The fields of one kind of mover, shared among all who walk."""

from math import sqrt
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from tactics.world.field import Allowance, Field
from tactics.world.grid import Grid
from tactics.world.measure import EUCLIDEAN, FAR, FOOT, SQUARE
from tactics.world.steps import Steps
from tactics.world.stride import average_cost
from tactics.world.strides import Strides


@final
class Paths:
    """Shares fields among all who walk, in about `budget` bytes."""

    def __init__(self, grid: Grid, steps: Steps, strides: Strides, budget: i64) -> None:
        self._grid: Final = grid
        self._steps: Final = steps
        self._strides: Final = strides
        none: Field | None = None
        self._fields: Final[list[Field | None]] = [none] * grid.size
        self._roundabout: Final[dict[object, Field]] = {}
        self._budget: Final = budget
        self._allowance: Allowance | None = None

    def toward(self, goal: i64) -> Field:
        field = self._fields[goal]
        if field is None:
            field = self._fields[goal] = self._shared(goal, ())
        field.wanted = True
        return field

    def avoiding(self, doors: tuple[int, ...], goal: i64) -> Field:
        """The same, for one who cannot pass these doors."""
        field = self._roundabout.get((goal, doors))
        if field is None:
            field = self._roundabout[goal, doors] = self._shared(goal, doors)
        field.wanted = True
        return field

    def _shared(self, goal: i64, barred: tuple[int, ...]) -> Field:
        grid, allowance = self._grid, self._allowance
        if allowance is None or allowance.is_spent():
            allowance = self._allowance = Allowance(grid.size, self._budget)
            self._roundabout.clear()
            for square in range(grid.size):
                self._fields[square] = None
        goals = self.covering([goal])
        return Field(grid, self._steps, self._strides, goals, vec[i32](), barred, allowance)

    def custom(self, goals: list[int], tolls: vec[i32], barred: tuple[int, ...] = ()) -> Field:
        """A field that is not shared.

        `tolls` is empty, or holds an extra cost, 0 or more, for entering each square. The
        `barred` doors cannot be passed.
        """
        # Copied because the field reads them later, when the caller may have changed them.
        goals, tolls = self.covering(goals), tolls[:]
        return Field(self._grid, self._steps, self._strides, goals, tolls, barred, None)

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
