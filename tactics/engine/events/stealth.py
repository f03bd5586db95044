"""Events of the stealth rules' own checks."""

from enum import Enum, auto
from typing import ClassVar

from tactics.engine.events.event import Audience, Event, Reach, Secret, Visible
from tactics.engine.events.rolls import D20


class Checked(Event):
    """A check that is compared later, or has no event of its own."""

    kind: ClassVar[str] = "roll"
    skill: str
    roll: D20


class HideRolled(Event):
    kind: ClassVar[str] = "roll"
    roll: D20
    dc: int | None = None
    move_dc: int | None = None


class TwoDiceHideRolled(Event):
    kind: ClassVar[str] = "roll"
    dice: tuple[int, int]
    bonus: int
    edge: int
    spot_dc: int
    listen_dc: int


class SecretlyRolled(Secret):
    """A Stealth check that the GM rolls for a hider. `DegreeReached` follows for each observer."""

    kind: ClassVar[str] = "roll"
    purpose: str  # "hide", "avoid notice", "sneak" or "work a door"
    roll: D20


class DegreeReached(Secret):
    observer: int
    cover: int  # the bonus
    dc: int
    degree: int


class PointedOut(Visible):
    target: int
    told: list[int]  # the allies to whom it was news


class ClockTicked(Secret):
    ticks: int
    limit: int


class MovementRolled(Event):
    kind: ClassVar[str] = "roll"
    dice: int  # how many d4
    squares: int
    feet: int


class GroupTotalUsed(Event):
    size: int
    total: int


class BrokeCover(Secret):
    """Its hiding will end with this turn."""


class PassiveCompared(Secret):
    target: int
    score: int
    stealth: int
    decisive: bool  # or else the hider may be only roughly placed


class Manner(Enum):
    SEARCH = auto()
    SCAN = auto()
    LOOK = auto()
    SEEK = auto()
    # Rolls that the creature does not know it had.
    FREE = auto()
    SPOT = auto()
    LISTEN = auto()


class Searched(Event):
    """Creatures know only that it searched: even that a die was rolled shows a hider is near."""

    manner: Manner

    def audience(self) -> Audience:
        unknowing = self.manner in (Manner.FREE, Manner.SPOT, Manner.LISTEN)
        return Audience(Reach.NOBODY if unknowing else Reach.SIGHT, self.unit)


class NobodyInReach(Searched):
    pass


class RollAlreadyHad(Searched):
    pass


class SearchRolled(Searched):
    kind: ClassVar[str] = "roll"


class RolledAgainstDc(SearchRolled):
    roll: D20
    dc: int


class RolledAgainstTotal(SearchRolled):
    roll: D20
    target: int
    stealth: int
    found: bool | None = None  # None if other events tell what came of it


class RolledForDegree(SearchRolled):
    roll: D20
    target: int
    dc: int
    degree: int


class RolledShort(SearchRolled):
    roll: D20
    threshold: int


class RolledOpposed(SearchRolled):
    roll: D20
    target: int
    stealth: D20


class RolledTwoDice(SearchRolled):
    dice: tuple[int, int]
    bonus: int
    edge: int
    target: int
    spot: int
    spot_dc: int
    listen: int
    listen_dc: int
