"""Who fills which squares."""

from typing import Final

from mypy_extensions import i16, i64

from tactics.engine.model.bodies import closest, gap, squares_of
from tactics.engine.model.seating import Seating
from tactics.engine.model.state import State
from tactics.engine.model.unit import Unit
from tactics.engine.model.vicinity import at_hand
from tactics.world.board import Board
from tactics.world.measure import NOWHERE


class Floor:
    """The part of a `Table` that places bodies and the lights that they carry."""

    def __init__(self, board: Board, state: State, seating: Seating) -> None:
        self.board: Final = board
        self.units: Final = state.units
        self.scenery: Final = state.scenery
        self._floor: Final = seating.empty_floor[:]

    def _seat_everyone(self) -> None:
        """Each takes its own square first, and the large then take what room is left."""
        for unit in self.units:
            if unit.active:
                self._fill(unit, -1, unit.index)
        for unit in self.units:
            if unit.active and unit.creature.span > 1:
                self.set_down(unit, unit.square)

    def occupant(self, square: i64) -> i64:
        """The index of the creature there, or -1. One who is passing an ally does not count."""
        return i64(self._floor[square])

    def place(self, unit: Unit, square: i64) -> None:
        """A large one fills all that the walls let it."""
        self._put(unit, square, self.board.room(square, unit.creature.span, self.scenery))

    def set_down(self, unit: Unit, square: i64) -> None:
        """The same for one who has not walked there, and so is squeezed by creatures too."""
        span = self.board.room(square, unit.creature.span, self.scenery)
        while span > 1 and self.others_on(unit, square, span):
            span -= 1
        self._put(unit, square, span)

    def _put(self, unit: Unit, square: i64, span: i64) -> None:
        self.vacate(unit)
        unit.square, unit.span = square, span
        self._fill(unit, -1, unit.index)
        if unit.torch.square != NOWHERE:
            unit.torch.square = square
        if unit.glow is not None:
            unit.glow.square = square

    def vacate(self, unit: Unit) -> None:
        self._fill(unit, unit.index, -1)

    def _fill(self, unit: Unit, was: i64, now: i64) -> None:
        floor = self._floor
        if unit.span == 1:  # the loops are slow to set up
            if not unit.unheeded and i64(floor[unit.square]) == was:
                floor[unit.square] = i16(now)
            return
        for south in range(i64(0) if unit.unheeded else unit.span):
            first = unit.square + south * self.board.width
            for square in range(first, first + unit.span):
                if i64(floor[square]) == was:
                    floor[square] = i16(now)

    def others_on(self, unit: Unit, corner: i64, span: i64) -> list[Unit]:
        """Those who would be in its way there."""
        found = {self.occupant(each) for each in squares_of(self.board, corner, span)}
        others = [self.units[n] for n in sorted(found) if n >= 0 and n != unit.index]
        return [] if unit.unheeded else others

    def stands_alone(self, unit: Unit) -> bool:
        """Whether it is not in the middle of passing an ally."""
        if unit.span == 1:
            return self.occupant(unit.square) == unit.index or unit.unheeded
        return not self.others_on(unit, unit.square, unit.span)

    def apart(self, unit: Unit, other: Unit) -> i64:
        """In squares, by their nearest."""
        return gap(self.board, unit.square, unit.span, other.square, other.span)

    def in_touch(self, unit: Unit, other: Unit) -> bool:
        """Whether one could lay a hand on the other."""
        here, there = closest(self.board, unit.square, unit.span, other.square, other.span)
        return at_hand(self.board, here, there, self.scenery)

    def gather_lights(self) -> None:
        self.scenery.torches = [torch for unit in self.units for torch in unit.lights()]
