"""Blank tables for one cast on one board, made once for a whole batch."""

from itertools import accumulate
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i32, i64

from tactics.engine.model.cast import Role
from tactics.world.board import Board


@final
class Seating:
    def __init__(self, board: Board, cast: list[Role]) -> None:
        self.empty_floor: Final = vec[i16]([-1] * board.size)
        self._count: Final[i64] = len(cast)
        hostile = [int(a.team != b.team) for a in cast for b in cast]
        self._pairs: Final = vec[i32](accumulate(hostile, initial=0))

    def pair(self, observer: i64, target: i64) -> i64:
        """The place of two enemies among all such pairs, in the order of the cast."""
        return i64(self._pairs[observer * self._count + target])
