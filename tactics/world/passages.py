"""The ways past walls, windows and heights that a map marks for climbers and fliers."""

from typing import Final, final

from mypy_extensions import i64

from tactics.world.blockers import NO_DOOR, STOPS_MOVEMENT, THIN
from tactics.world.grid import Grid
from tactics.world.layout import Layout, Terrain
from tactics.world.measure import NO_COVER, NOWHERE, SHUT, STAIRS, WINGS
from tactics.world.mover import Mover
from tactics.world.steps import Steps

# In squares, of what is passed in one step.
_THICKEST_CLIMB: Final = 2
_THICKEST_FLIGHT: Final = 6


@final
class Passage:
    """It leads to `end`, over so many squares' length, by a climb at `dc` or a fall."""

    def __init__(self, end: i64, squares: i64, dc: i64, fall: i64) -> None:
        self.end: Final = end
        self.squares: Final = squares
        self.dc: Final = dc
        self.fall: Final = fall  # in feet


def _needed(terrain: Terrain) -> int:
    low = terrain.cover != NO_COVER and not terrain.solid
    if terrain.climb_dc or terrain.open_sky or low:
        return terrain.climb_dc or WINGS
    return SHUT if terrain.solid or terrain.window else 1


@final
class Passages:
    def __init__(self, layout: Layout, grid: Grid, steps: Steps) -> None:
        self._grid: Final = grid
        self._steps: Final = steps
        self._squares: Final = layout.squares
        self._needs: Final = [_needed(terrain) for terrain in layout.terrains]
        self._drops: Final = {end: d for d in layout.drops for end in (d.top, d.bottom)}
        self._dcs: Final[set[int]] = {terrain.climb_dc for terrain in layout.terrains}
        self._dcs.update([wall.climb_dc for wall in layout.walls])
        self._dcs.update([drop.climb_dc for drop in layout.drops])

    def plainest(self, mover: Mover) -> Mover:
        """One that goes just where this one does, so that most creatures share their paths."""
        if mover.flies:
            return Mover(mover.span, WINGS)
        passes = max([SHUT] + [dc for dc in self._dcs if dc <= mover.passes])
        falls = max([0] + [d.feet for d in self._drops.values() if d.feet <= mover.falls])
        return Mover(mover.span, passes, falls)

    def open_to(self, mover: Mover, square: i64, way: i64) -> Passage | None:
        """From a square where one can stand, by a way that cannot be walked."""
        if way == STAIRS:
            return self._by_drop(mover, square)
        return self._over(mover, square, way) if way < 4 and mover.passes else None

    def _by_drop(self, mover: Mover, square: i64) -> Passage | None:
        """One who can climb it does not jump."""
        drop = self._drops.get(square)
        if drop is None:
            return None
        end: i64 = drop.bottom if square == drop.top else drop.top
        if mover.flies or 0 < drop.climb_dc <= mover.passes:
            return Passage(end, 1, 0 if mover.flies else drop.climb_dc, 0)
        jumps = square == drop.top and drop.feet <= mover.falls
        return Passage(end, 1, 0, drop.feet) if jumps else None

    def _over(self, mover: Mover, square: i64, way: i64) -> Passage | None:
        hardest: i64 = 1
        for squares in range(i64(1), 2 + (_THICKEST_FLIGHT if mover.flies else _THICKEST_CLIMB)):
            end = self._grid.neighbour(square, way)
            needed = i64(SHUT) if end == NOWHERE else self._to_enter(square, end, way)
            if not SHUT < needed <= mover.passes:
                return None
            square, hardest = end, max(hardest, needed)
            if self._steps.standable(end):
                return Passage(end, squares, i64(0) if mover.flies else hardest, 0)
        return None

    def _to_enter(self, square: i64, end: i64, way: i64) -> i64:
        needed: i64 = 1 if self._steps.standable(end) else self._needs[self._squares[end]]
        for segment in self._steps.touched(square, end, way):
            thin = segment.effects & (THIN | STOPS_MOVEMENT) == THIN | STOPS_MOVEMENT
            if needed == SHUT or segment.door != NO_DOOR or (thin and segment.passage == SHUT):
                return SHUT
            needed = max(needed, segment.passage) if thin else needed
        return needed
