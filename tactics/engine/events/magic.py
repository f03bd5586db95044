"""Events of spells. A spell is given by its name, and a casting by a number while it lasts."""

from enum import Enum, auto
from typing import ClassVar

from tactics.engine.events.event import Audience, Event, Reach, Secret, Visible
from tactics.engine.events.rolls import D20


class SpellCast(Visible):
    spell: str
    slot: int  # 0 for a cantrip
    targets: list[int]
    square: int  # NOWHERE unless it is aimed at one
    rounds: int
    beforehand: bool


class Fizzled(Event):
    spell: str


class SaveRolled(Visible):
    kind: ClassVar[str] = "roll"
    ability: int
    against: str  # a spell or an attack; empty to keep its concentration
    roll: D20 | None  # None if it cannot make one
    dc: int


class PoolRolled(Event):
    """The hit points that a spell can overcome."""

    kind: ClassVar[str] = "roll"
    dice: str
    total: int


class TookHold(Visible):
    """Of `unit`, who has these conditions by it."""

    spell: str
    conditions: list[str]


class Cause(Enum):
    TIME = auto()
    CONCENTRATION = auto()  # it was lost
    ANOTHER_SPELL = auto()
    ATTACK = auto()
    CASTING = auto()
    CHECK = auto()
    DAMAGE = auto()
    SHAKING = auto()
    SAVE = auto()
    DISTANCE = auto()  # from the caster of an aura
    DARKNESS = auto()


class SpellEnded(Visible):
    """For `unit` alone or, if `wholly`, for all whom that caster had under it."""

    spell: str
    cause: Cause
    wholly: bool


class Teleported(Event):
    kind: ClassVar[str] = "step"
    square: int

    def audience(self) -> Audience:
        return Audience(Reach.TRACKING, self.unit)


class Unlocked(Visible):
    door: int


class WardTripped(Secret):
    spell: str
    square: int
