"""What a battle counts as it goes. No rule reads these."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

RUNNING: Final = 0
SUCCESS: Final = 1
DEFEAT: Final = 2
TIMEOUT: Final = 3
OUTCOME_NAMES: Final = ("running", "success", "defeat", "timeout")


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


@final
class Tally:
    """All about the objective's team, but for turns, wasted attacks, dice and `units`."""

    def __init__(self, units: int) -> None:
        self.outcome: i64 = RUNNING
        self.rounds: i64 = 0
        self.turns: i64 = 0  # that creatures really took
        self.noticed = False
        self.alarm = False
        self.first_detection: i64 = 0  # the round, or 0 if it never came
        self.found_by: i64 = -1  # who made that first detection, how, and on which square
        self.found_how = ""
        self.found_at: i64 = -1
        self.damage_dealt: i64 = 0
        self.damage_taken: i64 = 0
        self.wasted_attacks: i64 = 0  # lost to a wrong square or a miss chance
        self.stealth_dice: i64 = 0
        self.units: Final = [UnitTally() for _ in range(units)]


@final
class Heat:
    """What the objective's team did on each square, over any number of battles."""

    def __init__(self, squares: int) -> None:
        self.walked: Final = vec[i64]([0] * squares)
        self.hid: Final = vec[i64]([0] * squares)  # own turns ended hidden from every enemy
        self.fell: Final = vec[i64]([0] * squares)
