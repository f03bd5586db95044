"""The squares that a sneak can reach, numbered, with the steps that lead onto each."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from tactics.ai.planning.prices import Prices
from tactics.ai.prediction.floorplan import shut
from tactics.world.board import Board
from tactics.world.measure import WAYS
from tactics.world.stride import NO_STRIDE


@final
class District:
    """A square's number is its `place`. The steps onto it run from `first[place]` to the next's."""

    def __init__(self, board: Board, prices: Prices, start: i64, barred: tuple[int, ...]) -> None:
        self.prices: Final = prices
        self.squares = vec[i32]([i32(start)])
        self.places: Final = vec[i32]([-1] * board.size)
        self.first = vec[i32]([0])
        self.origins = vec[i32]()
        self.strides = vec[i64]()
        self.needs = vec[i32]()
        self.tolls = vec[i32]()
        self.places[start] = 0
        walls = shut(board, barred)
        while len(self.first) <= len(self.squares):
            square = i64(self.squares[len(self.first) - 1])
            for way in range(i64(WAYS)):
                stride, origin = board.stride_from(square, way), board.neighbour(square, way)
                if stride != NO_STRIDE and board.door_barring(origin, stride, walls) < 0:
                    self._join(board, origin, stride)
                elif stride == NO_STRIDE and board.stride(square, way) != NO_STRIDE:
                    self._list(origin)  # there is no way back from it
            self.first = append(self.first, i32(len(self.origins)))
        self.size: Final[i64] = len(self.squares)

    def _list(self, square: i64) -> None:
        if self.places[square] < 0:
            self.places[square] = i32(len(self.squares))
            self.squares = append(self.squares, i32(square))

    def _join(self, board: Board, origin: i64, stride: i64) -> None:
        self._list(origin)
        prices = self.prices
        self.origins = append(self.origins, self.places[origin])
        self.strides = append(self.strides, stride)
        self.needs = append(self.needs, i32(prices.needs(board, origin, stride)))
        self.tolls = append(self.tolls, i32(prices.step_past_posts(board, origin, stride)))
