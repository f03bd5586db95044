"""Path fields that depend on what a creature knows or fears, shared between battles."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tactics.world.board import Board
from tactics.world.field import Field

UNMARKED: Final = 1 << 60
_SQUARES_KEPT: Final = 2_000_000


@final
class Routes:
    """A bounded cache. A key must name all that its field depends on."""

    def __init__(self, board: Board) -> None:
        self.board: Final = board
        self.marks: Final = vec[i64]([UNMARKED] * board.size)  # a search wipes its own
        self.casings: Final[dict[object, object]] = {}  # what sneaks have worked out
        self.exposures: Final[dict[object, int]] = {}  # how easily each creature is noticed
        self.rounds: Final[dict[object, list[int]]] = {}  # made for guards with no route
        self._fields: Final[dict[object, Field]] = {}

    def recall(self, key: object) -> Field | None:
        return self._fields.get(key)

    def keep(self, key: object, field: Field) -> Field:
        if len(self._fields) * self.board.size > _SQUARES_KEPT:
            self._fields.clear()
        self._fields[key] = field
        return field

    def toward(self, goal: i64, barred: tuple[int, ...]) -> Field:
        paths = self.board.paths
        return paths.avoiding(barred, goal) if len(barred) else paths.toward(goal)
