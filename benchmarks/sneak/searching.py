"""A rival to the planner: random weights, waypoints and waits, raced until one is left."""

from random import Random
from typing import Any

from benchmarks.sneak.trial import Figure, Trial, over_battles
from tactics.formats.building.encounter import build_encounter

ROUNDS = 4  # of the race. Each keeps a quarter of the plans, and gives them four times the battles
PLANS = 4**ROUNDS
CONFIRMED_ON = 2000


def gain(trial: Trial, text: str, rules: str) -> Figure:
    """In success, on battles that the search never saw."""
    luck, scenario = Random(trial.seed), trial.load(text)
    board, weights = build_encounter(scenario).board, scenario.units[0].agent.weights
    places = [[board.x(square), board.y(square)] for square in board.standable_squares()]

    def plan() -> dict[str, Any]:
        stops = [
            {"at": luck.choice(places), "wait": luck.choice([0, 0, 1, 3, 6, 12])}
            for _ in range(luck.choice([0, 0, 1, 1, 2]))
        ]
        changed = [each for each in weights if each.range and luck.random() < 0.4]
        settings = {f"agent.rogue.{each.name}": luck.uniform(*each.range) for each in changed}
        return settings | {"unit.rogue.route": stops}

    plans = [plan() for _ in range(PLANS)]
    for heat in range(ROUNDS):
        options = {
            "battles": max(1, trial.budget // ROUNDS // len(plans)),
            "seed": trial.seed + heat,
        }
        plans.sort(key=lambda each: -trial.play(text, rules, each, **options)["success"])
        del plans[len(plans) // 4 :]
    fresh = {"battles": min(CONFIRMED_ON, trial.budget), "seed": trial.seed + ROUNDS}
    before, after = (trial.play(text, rules, each, **fresh)["success"] for each in ({}, plans[0]))
    return Figure(after - before, 2 * over_battles([before, after], fresh["battles"]).spread)
