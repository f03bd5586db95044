"""Events of who knows what. A `cause` is as `found_how` reports it."""

from tactics.engine.events.event import Audience, Event, Reach, Visible


class Perceived(Event):
    """Its own senses have raised its awareness of the target to `level`."""

    target: int
    level: int
    square: int
    cause: str


class LostTrack(Event):
    target: int


class Found(Event):
    """The target is no longer hidden from it."""

    target: int
    cause: str


class Unhid(Event):
    cause: str
    knowingly: bool

    def audience(self) -> Audience:
        return Audience(Reach.ITSELF if self.knowingly else Reach.NOBODY, self.unit)


class WalkedInto(Event):
    target: int

    def audience(self) -> Audience:
        return Audience(Reach.ITSELF, self.unit, also=self.target)


class Hinted(Event):
    bearing: int


class SignNoticed(Event):
    sign: int
    square: int


class Spoke(Event):
    shout: bool
    feet: int
    told: list[int]  # the allies to whom it was news
    bark: bool = False

    def audience(self) -> Audience:
        return Audience(Reach.HEARING, self.unit, feet=self.feet)


class Signalled(Event):
    heard_by: list[int]


class Reported(Event):
    """By a familiar, of an enemy that was news to its master."""

    target: int
    square: int
    master: int

    def audience(self) -> Audience:
        return Audience(Reach.ITSELF, self.unit, also=self.master)


class AttentionChanged(Event):
    distracted: bool


class Woke(Visible):
    pass
