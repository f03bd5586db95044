"""What a battle counts as it goes. No rule reads these."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tactics.engine.events.attacks import Downed
from tactics.engine.events.event import Event
from tactics.engine.events.noticing import Perceived
from tactics.engine.events.turns import StayedHidden, Stepped
from tactics.engine.model.tape import Tape
from tactics.engine.model.unit import NO_RESULT

RUNNING: Final = 0
SUCCESS: Final = 1
DEFEAT: Final = 2
TIMEOUT: Final = 3
OUTCOME_NAMES: Final = ("running", "success", "defeat", "timeout")

# How it ended for the objective's team. The first three are successes, and the next two defeats.
OUT_UNSEEN: Final = 0
OUT_STANDING: Final = 1
OUT_WITH_LOSSES: Final = 2
DRIVEN_OFF: Final = 3
ALL_DOWN: Final = 4
UNFINISHED: Final = 5


@final
class UnitTally:
    def __init__(self) -> None:
        self.turns: i64 = 0
        self.turns_hidden: i64 = 0  # own turns ended hidden from every enemy
        self.attacks_made: i64 = 0
        self.attacks_from_hiding: i64 = 0
        self.attacks_received: i64 = 0
        self.found_first: i64 = 0
        self.downed: i64 = 0

    def exchange(self, tape: Tape) -> None:
        self.turns = tape.keep(self.turns)
        self.turns_hidden = tape.keep(self.turns_hidden)
        self.attacks_made = tape.keep(self.attacks_made)
        self.attacks_from_hiding = tape.keep(self.attacks_from_hiding)
        self.attacks_received = tape.keep(self.attacks_received)
        self.found_first = tape.keep(self.found_first)
        self.downed = tape.keep(self.downed)


@final
class Tally:
    """All about the objective's team, but for turns, wasted attacks, dice and `units`."""

    def __init__(self, units: int) -> None:
        self.outcome: i64 = RUNNING
        self.ending: i64 = UNFINISHED
        self.rounds: i64 = 0
        self.turns: i64 = 0  # that creatures really took
        self.noticed = False
        self.alarm = False
        self.fought = False
        self.opening_roll: i64 = NO_RESULT  # the total of its first Stealth check
        self.first_detection: i64 = 0  # the round, or 0 if it never came
        self.found_by: i64 = -1  # who made that first detection, how, and on which square
        self.found_how = ""
        self.found_at: i64 = -1
        self.damage_dealt: i64 = 0
        self.damage_taken: i64 = 0
        self.wasted_attacks: i64 = 0  # lost to a wrong square or a miss chance
        # What the stealth rules cost at the table. One roll may be of several dice.
        self.stealth_dice: i64 = 0
        self.rolls: i64 = 0
        self.secret_rolls: i64 = 0  # those of them that the players must not see
        self.comparisons: i64 = 0  # of a total or a score with a number
        self.units: Final = [UnitTally() for _ in range(units)]

    def note_roll(self, dice: i64, comparisons: i64) -> None:
        """One that the stealth rules call for, and that is no check."""
        self.stealth_dice += dice
        self.rolls += 1
        self.comparisons += comparisons

    def note_outcome(self, outcome: i64, fallen: i64, standing: i64) -> None:
        """Those who have left by an exit are `standing` too."""
        self.outcome = outcome
        if outcome == DEFEAT:
            self.ending = DRIVEN_OFF if standing else ALL_DOWN
        elif outcome == SUCCESS and fallen:
            self.ending = OUT_WITH_LOSSES
        elif outcome == SUCCESS:
            self.ending = OUT_STANDING if self.first_detection else OUT_UNSEEN

    def note_detection(self, first: Perceived, now: i64) -> None:
        self.first_detection = max(1, now)
        self.found_by, self.found_how, self.found_at = first.unit, first.cause, first.square
        self.units[first.target].found_first = 1

    def exchange(self, tape: Tape) -> None:
        self.outcome = tape.keep(self.outcome)
        self.ending = tape.keep(self.ending)
        self.rounds = tape.keep(self.rounds)
        self.turns = tape.keep(self.turns)
        self.noticed = tape.keep(self.noticed)
        self.alarm = tape.keep(self.alarm)
        self.fought = tape.keep(self.fought)
        self.opening_roll = tape.keep(self.opening_roll)
        self.first_detection = tape.keep(self.first_detection)
        self.found_by = tape.keep(self.found_by)
        self.found_how = tape.keep(self.found_how)
        self.found_at = tape.keep(self.found_at)
        self.damage_dealt = tape.keep(self.damage_dealt)
        self.damage_taken = tape.keep(self.damage_taken)
        self.wasted_attacks = tape.keep(self.wasted_attacks)
        self.stealth_dice = tape.keep(self.stealth_dice)
        self.rolls = tape.keep(self.rolls)
        self.secret_rolls = tape.keep(self.secret_rolls)
        self.comparisons = tape.keep(self.comparisons)
        for unit in self.units:
            unit.exchange(tape)


@final
class Heat:
    """What the objective's team did on each square, over any number of battles."""

    def __init__(self, squares: int) -> None:
        self.walked: Final = vec[i64]([0] * squares)
        self.hid: Final = vec[i64]([0] * squares)  # own turns ended hidden from every enemy
        self.fell: Final = vec[i64]([0] * squares)

    def note(self, event: Event) -> None:
        """The listener for `Battle.trace`."""
        if isinstance(event, Stepped):
            self.walked[event.square] += 1
        elif isinstance(event, StayedHidden):
            self.hid[event.square] += 1
        elif isinstance(event, Downed):
            self.fell[event.square] += 1
