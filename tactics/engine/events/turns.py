"""Events of the turn loop, and of moving."""

from enum import Enum, auto
from typing import ClassVar

from tactics.engine.events.event import Audience, Event, Reach, Secret, Visible
from tactics.engine.events.rolls import D20


class RoundBegan(Event):
    kind: ClassVar[str] = "round"
    round: int

    def audience(self) -> Audience:
        return Audience(Reach.EVERYONE)


class Ended(Event):
    kind: ClassVar[str] = "end"
    outcome: int
    round: int

    def audience(self) -> Audience:
        return Audience(Reach.EVERYONE)


class InitiativeRolled(Event):
    """Each knows only its own side's totals."""

    kind: ClassVar[str] = "roll"
    totals: list[tuple[int, int]]  # each creature with its total, in the new order

    def audience(self) -> Audience:
        return Audience(Reach.MAP)


class TurnBegan(Event):
    kind: ClassVar[str] = "turn"

    def audience(self) -> Audience:
        return Audience(Reach.TRACKING, self.unit)


class StayedHidden(Secret):
    """It has ended its turn hidden from every enemy."""

    square: int


class StartedOnRoute(Event):
    square: int


class Arrived(Visible):
    square: int


class StoodUp(Visible):
    pass


class PaceChanged(Visible):
    pace: str  # "dash", "run", "disengage" or "shift"


class Stepped(Secret):
    kind: ClassVar[str] = "step"
    square: int
    moved: int  # in this turn so far


class SteppedBack(Secret):
    kind: ClassVar[str] = "step"
    square: int


class FellBack(Visible):
    """Its move was cut short on a square that it shared."""

    square: int


class ClimbTried(Visible):
    kind: ClassVar[str] = "roll"
    square: int  # on the far side
    roll: D20
    dc: int


class Fell(Visible):
    kind: ClassVar[str] = "roll"
    feet: int
    damage: int
    hp: int  # left


class Moved(Event):
    """Sums up the steps that came before it."""

    square: int
    feet: int

    def audience(self) -> Audience:
        return Audience(Reach.TRACKING, self.unit)


class Refused(Event):
    """A scene's step."""

    step: str
    reason: str


class Intent(Enum):
    INVESTIGATE = auto()
    END_SEARCH = auto()
    HOLD = auto()
    RING = auto()
    ABANDON_PLAN = auto()
    WAIT = auto()
    FLEE = auto()
    AWAIT_CLEAR = auto()
    AWAIT_PASSING = auto()
    AWAIT_SIGNAL = auto()
    AWAIT_ALLIES = auto()
    STOP_WAITING = auto()


class Decided(Event):
    """An agent's reason for what follows."""

    intent: Intent
    square: int

    def audience(self) -> Audience:
        # A run for the bell is plain to see.
        return Audience(Reach.SIGHT if self.intent is Intent.RING else Reach.ITSELF, self.unit)
