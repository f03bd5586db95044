"""The names of the ways in which a battle ends for the objective's team."""

from tactics.engine.model import tally

# Each is a metric. With `timeout`, they share out all the battles.
ENDINGS = {
    "out_unseen": tally.OUT_UNSEEN,
    "out_standing": tally.OUT_STANDING,
    "out_with_losses": tally.OUT_WITH_LOSSES,
    "driven_off": tally.DRIVEN_OFF,
    "all_down": tally.ALL_DOWN,
}
ENDING_NAMES = {code: name for name, code in ENDINGS.items()} | {tally.UNFINISHED: "timeout"}
