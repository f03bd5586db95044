"""The steps that one kind of mover can take, and what each costs it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from tactics.world.grid import DIFFICULT, DROP, Grid
from tactics.world.measure import ALTERNATING, SQUARE, STAIRS, WAYS
from tactics.world.mover import Mover
from tactics.world.passages import Passage, Passages
from tactics.world.steps import Steps
from tactics.world.stride import (
    ALTERNATES,
    NO_STRIDE,
    OFF_THE_GROUND,
    end_of,
    hindered,
    past_door,
    stride_of,
)

_ALL_WAYS: Final = 0x1FF
_JOINED: Final = 9  # above a square's ways, those by which a step may go or come
_UNFILLED: Final = -1


@final
class Strides:
    """Fills in each square's on first use. A drop or a tight place may be passed only one way."""

    def __init__(self, grid: Grid, steps: Steps, passages: Passages, mover: Mover) -> None:
        self.mover: Final = mover
        self._grid: Final = grid
        self._steps: Final = steps
        self._passages: Final = passages
        self._taken: Final[dict[int, Passage]] = {}
        self._ways: Final = vec[i64]([_UNFILLED] * grid.size)
        self._strides: Final = vec[i64]([0] * (grid.size * WAYS))
        self._ways_by_offset: Final = vec[u8](bytes(2 * grid.width + 3))
        for way in range(i64(STAIRS)):
            self._ways_by_offset[grid.offset(way) + grid.width + 1] = u8(way)

    def ways(self, square: i64) -> i64:
        return self._masks(square) & _ALL_WAYS

    def joined_ways(self, square: i64) -> i64:
        return self._masks(square) >> _JOINED

    def stride(self, square: i64, way: i64) -> i64:
        """NO_STRIDE if it cannot be taken even with every door open."""
        return self._strides[square * WAYS + way] or self._fresh_stride(square, way)

    def neighbour(self, square: i64, way: i64) -> i64:
        """Where a step that way ends or, if there is none, the next square or NOWHERE."""
        stride = self.stride(square, way)
        return self._grid.neighbour(square, way) if stride == NO_STRIDE else end_of(stride)

    def passage(self, square: i64, way: i64) -> Passage:
        """Of a stride that is OFF_THE_GROUND."""
        return self._taken[square * WAYS + way]

    def stride_to(self, a: i64, b: i64) -> i64:
        """NO_STRIDE if no one step leads from a to b."""
        slot = b - a + self._grid.width + 1
        if 0 <= slot < len(self._ways_by_offset):
            stride = self._strides[a * WAYS + i64(self._ways_by_offset[slot])]
            if stride > 0 and end_of(stride) == b:
                return stride
        return self._any_stride_to(a, b)

    def _any_stride_to(self, a: i64, b: i64) -> i64:
        for way in range(i64(WAYS)):
            stride = self.stride(a, way)
            if stride != NO_STRIDE and end_of(stride) == b:
                return stride
        return NO_STRIDE

    def _masks(self, square: i64) -> i64:
        masks = self._ways[square]
        return masks if masks != _UNFILLED else self._fill(square)

    def _fresh_stride(self, square: i64, way: i64) -> i64:
        self._fill(square)
        return self._strides[square * WAYS + way]

    def _fill(self, square: i64) -> i64:
        walkable, ways = self._steps.ways(square), i64(0)
        for way in range(i64(WAYS)):
            stride = self._walk(square, way) if walkable >> way & 1 else self._pass(square, way)
            if stride != NO_STRIDE and self.mover.span > 1:
                stride = self._squeezed(square, stride)
            self._strides[square * WAYS + way] = stride
            ways |= i64(stride != NO_STRIDE) << way
        joined = ways | walkable | i64(self._grid.has(square, DROP)) << STAIRS
        self._ways[square] = ways | joined << _JOINED
        return self._ways[square]

    def _walk(self, square: i64, way: i64) -> i64:
        grid = self._grid
        end = grid.neighbour(square, way)
        flags: i64 = ALTERNATES if way & 4 and grid.diagonals == ALTERNATING else 0
        stride = stride_of(way, end, grid.step_length(way), flags)
        for crossing in self._steps.crossings(square):
            if crossing.way == way and crossing.bars:
                stride = past_door(stride, crossing.door)
        return hindered(stride) if grid.has(end, DIFFICULT) and not self.mover.flies else stride

    def _pass(self, square: i64, way: i64) -> i64:
        """A climb costs double."""
        stands = self._steps.standable(square)
        passage = self._passages.open_to(self.mover, square, way) if stands else None
        if passage is None:
            return NO_STRIDE
        self._taken[square * WAYS + way] = passage
        stride = stride_of(way, passage.end, passage.squares * SQUARE, OFF_THE_GROUND)
        return hindered(stride) if passage.dc else stride

    def _squeezed(self, square: i64, stride: i64) -> i64:
        """One who was placed in too tight a spot may go on through others that are no tighter."""
        span, steps = self.mover.span, self._steps
        before, after = steps.room(square, span, None), steps.room(end_of(stride), span, None)
        if after < min(span - 1, before):
            return NO_STRIDE
        if stride & OFF_THE_GROUND and min(before, after) < span - 1:
            return NO_STRIDE
        return stride if after == span else hindered(stride)
