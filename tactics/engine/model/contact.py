"""What stands between a creature and one of its enemies."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tactics.engine.model.cast import Role
from tactics.engine.model.creature import STRANGER, Creature
from tactics.engine.model.tape import Tape
from tactics.engine.model.unit import NO_RESULT, Unit
from tactics.world.measure import NOWHERE

UNAWARE: Final = 0
SUSPICIOUS: Final = 1
DIRECTION: Final = 2
ROUGH: Final = 3
LOCATED: Final = 4
SEEN: Final = 5
AWARENESS_NAMES: Final = ("unaware", "suspicious", "direction", "rough", "located", "seen")
BEARING_NAMES: Final = ("north", "east", "south", "west")

# What an intruder can leave behind. From BODY on, they are cause for a shout.
NO_SIGN: Final = 0
CLATTER: Final = 1
MOVED_DOOR: Final = 2
DOUSED_LAMP: Final = 3
LIT_LAMP: Final = 4
BODY: Final = 5
MISSING_LOOT: Final = 6
MAGIC: Final = 7


@final
class Foe:
    """What one creature knows of one enemy."""

    def __init__(self, index: i64, role: Role) -> None:
        self.index: Final = index
        self.name: Final = role.name
        self.creature: Creature = STRANGER  # when last located
        self.level: i64 = UNAWARE
        self.met = False  # has been located, and so is no stranger
        self.in_contact = False  # perceived now, rather than remembered or reported
        self.square: i64 = NOWHERE  # last known; if only roughly, one beside the true square
        self.span: i64 = 1  # of its body there
        self.relayed: i64 = NO_RESULT  # the last round in which a familiar had it in view
        self.entered: i64 = NOWHERE  # where it was when the latest contact began
        self.when: i64 = 0  # the round in which it was last known to be there
        self.sign: i64 = NO_SIGN  # else that square is only where this was noticed
        self.bearing: i64 = 0  # with `direction`, from `bearing_from`
        self.bearing_from: i64 = NOWHERE
        self.bearing_round: i64 = 0
        self.hp: i64 = STRANGER.hp  # when last seen
        self.out = False  # known to be down or gone

    def __repr__(self) -> str:
        return f"<Foe {self.name}: {AWARENESS_NAMES[self.level]}>"

    def exchange(self, tape: Tape) -> None:
        self.creature = tape.keep(self.creature)
        self.level = tape.keep(self.level)
        self.met = tape.keep(self.met)
        self.in_contact = tape.keep(self.in_contact)
        self.square = tape.keep(self.square)
        self.span = tape.keep(self.span)
        self.relayed = tape.keep(self.relayed)
        self.entered = tape.keep(self.entered)
        self.when = tape.keep(self.when)
        self.sign = tape.keep(self.sign)
        self.bearing = tape.keep(self.bearing)
        self.bearing_from = tape.keep(self.bearing_from)
        self.bearing_round = tape.keep(self.bearing_round)
        self.hp = tape.keep(self.hp)
        self.out = tape.keep(self.out)


@final
class Contact:
    """The truth between an observer and one of its enemies. Agents see only `known`."""

    def __init__(self, observer: Unit, target: Unit, marks: vec[i64]) -> None:
        self.observer: Final = observer
        self.target: Final = target
        self.known: Final = Foe(target.index, target.role)
        self.hidden = False
        self.roughly_on: i64 = NOWHERE  # where the target was when it was roughly placed
        # What this observer has made of the target's present hiding, for parts and for users.
        self.marks: Final = marks
        self.result: i64 = NO_RESULT
        self.compared: i64 = NO_RESULT  # the passive score last set against that hiding

    def start_over(self, hidden: bool) -> None:
        self.hidden = hidden
        self.result = self.compared = NO_RESULT
        for mark in range(i64(len(self.marks))):
            self.marks[mark] = 0

    def exchange(self, tape: Tape) -> None:
        self.known.exchange(tape)
        tape.keep_numbers(self.marks)
        self.hidden = tape.keep(self.hidden)
        self.roughly_on = tape.keep(self.roughly_on)
        self.result = tape.keep(self.result)
        self.compared = tape.keep(self.compared)
