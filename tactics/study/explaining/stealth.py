"""Success against Stealth: what a point buys, and where it stops buying."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations

from msgspec.structs import replace

from tactics.formats.specs.scenario import Scenario
from tactics.study.execution.ledger import Contrast, Ledger, less
from tactics.study.statistics.intervals import Estimate, scaled, sign_of, stands_out

STEPS = (-6, -3, 0, 3, 6, 9)
NEAR = (-3, 3)
NEGLIGIBLE = 0.005  # of success a point: a tenth of what a point is worth on one d20


@dataclass(frozen=True)
class Rung:
    """Every intruder's Stealth is moved by `step`."""

    step: int
    success: Estimate


@dataclass(frozen=True)
class Slope:
    """The success that a point of Stealth adds, on average between two steps.

    `finding` is "nothing" if the whole interval is negligible, or "gain", "loss" or "unclear".
    """

    start: int
    end: int
    per_point: Estimate
    finding: str


@dataclass(frozen=True)
class Ladder:
    """`near` is around the Stealth as written. `flat` is the longest last stretch that buys
    nothing, if there is one."""

    rungs: list[Rung]
    near: Slope
    overall: Slope
    flat: Slope | None


def moved(scenario: Scenario, step: int) -> Scenario:
    goal = scenario.objective
    assert goal
    return replace(scenario, objective=replace(goal, stealth_bonus=goal.stealth_bonus + step))


def stealth_of(scenario: Scenario) -> dict[str, int]:
    """Each intruder's, as it is played."""
    goal = scenario.objective
    assert goal
    team = filter(scenario.intrudes, scenario.units)
    return {unit.id: unit.creature.stealth + goal.stealth_bonus for unit in team}


def contrasts(positions: Mapping[int, int]) -> Iterable[Contrast]:
    """`positions` are the variants', by step."""
    return (less(positions[end], positions[start]) for start, end in combinations(STEPS, 2))


def ladder(ledger: Ledger, positions: Mapping[int, int]) -> Ladder:
    rises = {
        (start, end): ledger.paired(less(positions[end], positions[start]))["success"]
        for start, end in combinations(STEPS, 2)
    }
    rungs = [Rung(step, ledger.totals[positions[step]].metrics()["success"]) for step in STEPS]
    stretches = (_slope(rises, start, STEPS[-1]) for start in STEPS[:-1])
    flat = next((each for each in stretches if each.finding == "nothing"), None)
    return Ladder(rungs, _slope(rises, *NEAR), _slope(rises, STEPS[0], STEPS[-1]), flat)


def _slope(rises: Mapping[tuple[int, int], Estimate], start: int, end: int) -> Slope:
    def per_point(low: int, high: int) -> Estimate:
        return scaled(rises[low, high], 1 / (high - low))

    slope = per_point(start, end)
    within = [per_point(low, high) for low, high in rises if start <= low and high <= end]
    # A long stretch can average out a real rise in one part of it.
    steep = any(stands_out(e, len(within)) and abs(e.mean or 0) > NEGLIGIBLE for e in within)
    if max(abs(slope.low or 0), abs(slope.high or 0)) <= NEGLIGIBLE and not steep:
        return Slope(start, end, slope, "nothing")
    return Slope(start, end, slope, ("unclear", "gain", "loss")[sign_of(slope)])
