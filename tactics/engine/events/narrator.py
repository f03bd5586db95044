"""Passes events to a listener, and sums up each run of steps as one move."""

from tactics.engine.events.event import Event, Listener
from tactics.engine.events.turns import Moved, Stepped, TurnBegan
from tactics.world.measure import FOOT


class Narrator:
    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._step: Stepped | None = None
        self._told = 0  # of this turn's movement

    def tell(self, event: Event) -> None:
        if isinstance(event, Stepped):
            self._step = event
        else:
            self.flush()
        if isinstance(event, TurnBegan):
            self._told = 0
        self._listener(event)

    def flush(self) -> None:
        step, self._step = self._step, None
        if step is not None:
            feet = (step.moved - self._told + FOOT // 2) // FOOT
            self._told = step.moved
            self._listener(Moved(step.unit, step.square, feet))
