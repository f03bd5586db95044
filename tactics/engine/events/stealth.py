"""Events of the stealth rules' own checks."""

from enum import Enum, auto
from typing import ClassVar

from tactics.engine.events.event import Audience, Event, Reach, Secret
from tactics.engine.events.rolls import D20


class Checked(Secret):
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


class MovementRolled(Event):
    kind: ClassVar[str] = "roll"
    dice: int  # how many d4
    squares: int
    feet: int


class GroupTotalUsed(Secret):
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
    FREE = auto()  # a roll that the creature does not know it had


class Searched(Event):
    """Creatures know only that it searched: even that a die was rolled shows a hider is near."""

    manner: Manner

    def audience(self) -> Audience:
        return Audience(Reach.NOBODY if self.manner is Manner.FREE else Reach.SIGHT, self.unit)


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
