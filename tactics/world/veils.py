"""Areas of fog, darkness or silence that come and go in a battle."""

from typing import Final, final

from mypy_extensions import i64

from tactics.world.grid import Grid
from tactics.world.ledger import Ledger

FOG: Final = 0
DARKNESS: Final = 1  # that no light or darkvision pierces
SILENCE: Final = 2
WARD: Final = 3  # it hides nothing, but tells of those who enter
VEIL_NAMES: Final = ("fog", "darkness", "silence", "ward")


@final
class Veil:
    """Get one from `Board.veil`."""

    def __init__(self, grid: Grid, kind: i64, squares: tuple[int, ...]) -> None:
        self.kind: Final = kind
        self.squares: Final = squares
        self._grid: Final = grid
        self._inside: Final = Ledger()
        for square in squares:
            self._inside.put(square, 1)

    def holds(self, square: i64) -> bool:
        return self._inside.get(square) > 0

    def lies_between(self, a: i64, b: i64) -> bool:
        """Whether the line between two centres, ends and all, crosses it."""
        grid = self._grid
        if self.holds(a) or self.holds(b) or grid.linked(a, b):
            return self.holds(a) or self.holds(b)
        east, south, steps = grid.x(b) - grid.x(a), grid.y(b) - grid.y(a), grid.apart(a, b)
        for step in range(i64(1), steps):
            # The line is in one or both of two squares at each step along its longer axis.
            for slack in (i64(0), steps - 1):
                x, y = (east * step + slack) // steps, (south * step + slack) // steps
                square = a + y * grid.width + x
                if self.holds(square) and grid.passes_through(a, b, square):
                    return True
        return False


def covers(veils: tuple[Veil, ...], kind: i64, square: i64) -> bool:
    return any(veil.kind == kind and veil.holds(square) for veil in veils)


def screens(veils: tuple[Veil, ...], kind: i64, a: i64, b: i64) -> bool:
    return any(veil.kind == kind and veil.lies_between(a, b) for veil in veils)
