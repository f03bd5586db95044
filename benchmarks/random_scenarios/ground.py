"""A drawn map as a board, on which to find squares for fittings and units."""

from functools import cached_property
from string import ascii_letters

from benchmarks.random_scenarios.files import Folder, Table, pruned
from benchmarks.random_scenarios.luck import Luck
from benchmarks.random_scenarios.shapes import Grid
from tactics.engine.model.vicinity import within_chain
from tactics.formats.building.chart import Chart
from tactics.formats.parsing import limits
from tactics.formats.specs.map import read_map_table
from tactics.world.board import Board
from tactics.world.measure import WAYS
from tactics.world.mover import WALKER, Mover

LEGEND_LETTER = "Z"
_REACH = 5_000  # squares; the rest of a vast map is left empty


def drawing(grid: Grid) -> str:
    return "".join("".join(row).rstrip() + "\n" for row in grid)


class Ground:
    """The board is its own, so the battles start with their caches empty."""

    def __init__(self, grid: Grid, keys: Table, folder: Folder) -> None:
        self._grid, self._keys = grid, keys
        where = folder.where / "map"
        spec = read_map_table(pruned(self.table()), where)
        self.imported = spec.imported
        self.chart = Chart(spec, where)
        self.board = Board(self.chart.layout)
        self.floor = self.board.standable_squares()
        self._spare_letters = [letter for letter in ascii_letters if letter != LEGEND_LETTER]
        self._letters: dict[int, str] = {}

    def table(self) -> Table:
        return {"grid": drawing(self._grid)} | self._keys

    def region(self, start: int, mover: Mover = WALKER) -> list[int]:
        """The squares that it can get to, nearest first."""
        found, seen, board = [start], {start}, self.board.for_mover(mover)
        for square in found:
            if len(found) > _REACH:
                break
            ways = board.ways(square)
            for way in range(WAYS):
                if ways >> way & 1 and (end := board.neighbour(square, way)) not in seen:
                    seen.add(end)
                    found.append(end)
        return found

    def within_chain(self, stake: int, feet: int, squares: list[int]) -> list[int]:
        """Under any rules, though a chain is measured as sound is, and windows muffle that."""
        return [square for square in squares if within_chain(self._muffled, stake, feet, square)]

    @cached_property
    def _muffled(self) -> Board:
        return Board(self.chart.layout, muffle=limits.FEET)

    def around(self, square: int, reach: int) -> list[int]:
        """Walls included."""
        (x, y), board = self.xy(square), self.board
        return [
            row * board.width + column
            for row in range(max(0, y - reach), min(board.height, y + reach + 1))
            for column in range(max(0, x - reach), min(board.width, x + reach + 1))
        ]

    def xy(self, square: int) -> list[int]:
        return [square % self.board.width, square // self.board.width]

    def draw(self, square: int, sign: str) -> bool:
        """Only on bare floor, so that the board stays true."""
        x, y = self.xy(square)
        bare = self._grid[y][x] == "." and self.board.standable(square)
        if bare:
            self._grid[y][x] = sign
        return bare

    def place(self, luck: Luck, square: int) -> str | list[int]:
        if self._spare_letters and luck.chance(0.3) and self.draw(square, self._spare_letters[-1]):
            self._letters[square] = self._spare_letters.pop()
        return self._letters.get(square) or self.xy(square)
