import pytest

import tactics
from tactics.engine.model.tally import (
    ALL_DOWN,
    DEFEAT,
    OUT_STANDING,
    OUT_UNSEEN,
    SUCCESS,
    TIMEOUT,
    Tally,
)
from tactics.study.statistics.metrics import Totals


def tally(second_unit=(), **counts):
    made = Tally(2)
    for name, count in counts.items():
        setattr(made, name, count)
    for name, count in dict(second_unit).items():
        setattr(made.units[1], name, count)
    return made


def means(estimates):
    return {name: estimate.mean for name, estimate in estimates.items()}


def test_metrics_follow_their_definitions():
    ambusher = {"attacks_made": 3, "attacks_from_hiding": 2, "turns_hidden": 6}
    victim = {"attacks_made": 5, "attacks_received": 10, "found_first": 1, "downed": 1}
    early = [
        tally(outcome=SUCCESS, rounds=4, turns=8, stealth_dice=10),
        tally(
            ambusher, outcome=SUCCESS, rounds=6, noticed=True, first_detection=2, damage_dealt=12
        ),
    ]
    late = [
        tally(victim, outcome=DEFEAT, rounds=10, noticed=True, first_detection=5, damage_taken=20),
        tally(outcome=TIMEOUT, rounds=20, turns=40, noticed=True, wasted_attacks=1, alarm=True),
    ]
    early[0].ending, early[1].ending, late[0].ending = OUT_UNSEEN, OUT_STANDING, ALL_DOWN
    totals = Totals.of(early, 1.0) + Totals.of(late, 0.5)
    assert (totals.battles, totals.turns, totals.seconds) == (4, 48, 1.5)
    assert means(totals.metrics()) == {
        "success": 0.5,
        "defeat": 0.25,
        "timeout": 0.25,
        "undetected": 0.5,
        "unnoticed": 0.25,
        "clean_success": 0.25,
        "rounds": 10,
        "first_detection": 3.5,
        "damage_dealt": 3,
        "damage_taken": 5,
        "wasted_attacks": 0.25,
        "stealth_dice_per_round": 0.25,
        "alarm": 0.25,
        "out_unseen": 0.25,
        "out_standing": 0.25,
        "out_with_losses": 0,
        "driven_off": 0,
        "all_down": 0.25,
    }
    assert means(totals.unit_metrics(1)) == {
        "turns_hidden": 1.5,
        "attacks_made": 2,
        "share_from_hiding": 0.25,
        "attacks_received": 2.5,
        "found_first": 0.25,
        "downed": 0.25,
    }
    assert totals.unit_metrics(0)["share_from_hiding"].mean is None


@pytest.mark.filterwarnings("ignore::tactics.InputWarning")
def test_no_interval_of_rounds_passes_the_last_round():
    settings = {"max_rounds": 1, "unit.rogue.stealth": -5, "unit.rogue.speed": 5}
    (result,) = tactics.run("open-field", battles=20, jobs=1, settings=settings).results
    for name in ("rounds", "first_detection"):
        assert result.metrics[name].low < result.metrics[name].mean == 1
        assert result.metrics[name].high == 1
