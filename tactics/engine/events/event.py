"""What all events share: whose they are, and who could know of them."""

from collections.abc import Callable
from enum import Enum, auto
from typing import ClassVar

from msgspec import Struct


class Reach(Enum):
    NOBODY = auto()  # but the GM
    ITSELF = auto()
    SIGHT = auto()  # itself, and whoever sees it
    TRACKING = auto()  # its team, and enemies who have it located
    HEARING = auto()
    MAP = auto()  # whoever is on it
    EVERYONE = auto()  # the fallen too


class Audience(Struct):
    """Those within `reach` of the creature `of`, and `also` one other. A sound carries `feet`."""

    reach: Reach
    of: int = -1
    also: int = -1
    feet: int = 0


class Event(Struct):
    """Unless it says otherwise, only its own creature knows of it. `unit` may be -1."""

    kind: ClassVar[str] = "note"  # or "round", "turn", "step", "roll" or "end", as `play` has them
    unit: int

    def audience(self) -> Audience:
        return Audience(Reach.ITSELF, self.unit)


class Secret(Event):
    def audience(self) -> Audience:
        return Audience(Reach.NOBODY)


class Visible(Event):
    def audience(self) -> Audience:
        return Audience(Reach.SIGHT, self.unit)


class Said(Event):
    """A line that a user's ruleset has worded itself."""

    text: str


class SaidOfRoll(Said):
    kind: ClassVar[str] = "roll"


Listener = Callable[[Event], object]
