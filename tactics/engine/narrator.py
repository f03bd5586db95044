"""Passes events to a listener, telling a move as one sentence rather than a square at a time."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from tactics.engine.events import Event
from tactics.engine.state import Unit
from tactics.world.board import Board
from tactics.world.measure import FOOT


@final
class Narrator:
    def __init__(self, board: Board, listener: Callable[[Event], object]) -> None:
        self._board: Final = board
        self._listener: Final = listener
        self._walker: Unit | None = None
        self._reached: i64 = 0
        self._moved: i64 = 0
        self._told: i64 = 0  # of this turn's movement

    def step(self, unit: Unit) -> None:
        self._walker = unit
        self._reached = unit.square
        self._moved = unit.turn.moved
        self._listener(Event("step", unit.index, "", unit.square))

    def step_back(self, unit: Unit) -> None:
        self.flush()
        self._listener(Event("step", unit.index, "", unit.square))
        place = self._board.place(unit.square)
        self.tell("note", unit.index, f"{unit.name} cannot stop there, and falls back to {place}.")

    def tell(self, kind: str, unit: int, text: str) -> None:
        self.flush()
        if kind == "turn":
            self._told = 0
        self._listener(Event(kind, unit, text))

    def flush(self) -> None:
        walker = self._walker
        if walker is not None:
            self._walker = None
            feet = (self._moved - self._told + FOOT // 2) // FOOT
            self._told = self._moved
            text = f"{walker.name} moves {feet} ft to {self._board.place(self._reached)}."
            self._listener(Event("note", walker.index, text))
