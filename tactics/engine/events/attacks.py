"""Events of a fight."""

from typing import ClassVar

from tactics.engine.events.event import Audience, Event, Reach, Visible
from tactics.engine.events.rolls import D20


class FightStarted(Visible):
    surprised: list[int]


class OpportunityTaken(Visible):
    pass


class Aimed(Visible):
    """At an area, or at a square where there is nobody."""

    weapon: str
    square: int
    empty: bool


class OutOfReach(Event):
    """Its target, placed only roughly, was out of reach after all."""


class AttackRolled(Event):
    kind: ClassVar[str] = "roll"
    target: int
    weapon: str
    circumstances: list[str]
    roll: D20
    armour: int
    hit: bool
    critical: bool

    def audience(self) -> Audience:
        return Audience(Reach.SIGHT, self.unit, also=self.target)


class FlatChecked(Event):
    """Before an attack, which a failure wastes."""

    kind: ClassVar[str] = "roll"
    target: int
    weapon: str
    face: int
    dc: int

    def audience(self) -> Audience:
        return Audience(Reach.SIGHT, self.unit, also=self.target)


class MissChanceRolled(Event):
    kind: ClassVar[str] = "roll"
    target: int
    chance: int
    face: int

    def audience(self) -> Audience:
        return Audience(Reach.SIGHT, self.unit, also=self.target)


class Damaged(Event):
    kind: ClassVar[str] = "roll"
    target: int
    damage: int
    dice: str
    sneak_damage: int
    sneak_dice: str  # empty without Sneak Attack
    hp: int  # left

    def audience(self) -> Audience:
        return Audience(Reach.SIGHT, self.target, also=self.unit)


class Downed(Visible):
    square: int
