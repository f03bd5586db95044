"""Sums over the battles that variants share: each one's results, and signed sums of them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations

from tactics.formats.specs.scenario import Scenario
from tactics.study.execution.losses import costly_successes
from tactics.study.execution.timing import timing_of
from tactics.study.results import Find, Result
from tactics.study.statistics.intervals import Estimate, Steps, capped, negated, proportion
from tactics.study.statistics.metrics import IN_ROUNDS, PAIRED, Totals, steps_of
from tactics.study.statistics.paired_means import Moments

Contrast = tuple[tuple[int, int], ...]  # variants' positions, each with a signed weight
RANKED = ("success", "undetected", "stealth_dice_per_round")


def less(position: int, other: int) -> Contrast:
    return (position, 1), (other, -1)


def every_pair(positions: range) -> list[Contrast]:
    return [less(later, earlier) for earlier, later in combinations(positions, 2)]


class Ledger:
    """Its size does not depend on the battles, so `contrasts` are named before any is played.

    Each is measured in every share, and in the other `metrics` that are named.
    """

    def __init__(
        self,
        variants: Sequence[Scenario],
        contrasts: Iterable[Contrast],
        metrics: Iterable[str] = (),
    ) -> None:
        self.variants = variants
        self.means = tuple(name for name in metrics if name not in PAIRED)
        self._with_alarms = [each for each in variants if each.has_alarm()]
        self.totals: dict[int, Totals] = {}
        self._steps = {contrast: dict.fromkeys(PAIRED, Steps()) for contrast in contrasts}
        self._moments: dict[Contrast, dict[str, Moments]] = {each: {} for each in self._steps}

    def add(self, stretch: Sequence[Totals | None]) -> None:
        """The variants' next battles. After Ctrl-C, some have fewer or none."""
        for contrast, sums in self._steps.items():
            terms = [(part, sign) for position, sign in contrast if (part := stretch[position])]
            if len(terms) < len(contrast):
                continue
            for name, steps in steps_of(terms).items():
                sums[name] += steps
            moments = self._moments[contrast]
            for name in self.means:
                more = Moments.of([part.counts[name] for part, _ in terms])
                moments[name] = moments[name] + more if name in moments else more
        for position, part in enumerate(stretch):
            if part:
                known = self.totals.get(position)
                self.totals[position] = replace(
                    known + part if known else part, marks=(), counts={}
                )

    def alarmed(self, position: int) -> bool:
        """Whether an alarm can be raised in any variant on its map, so that all show the metric."""
        own = self.variants[position].map
        return any(each.map == own for each in self._with_alarms)

    def paired(self, contrast: Contrast) -> dict[str, Estimate]:
        """By metric. It is empty if the contrast was not named, or has no battle yet."""
        found = {
            name: steps.estimate(reach=sum(abs(weight) for _, weight in contrast) / 2)
            for name, steps in self._steps.get(contrast, {}).items()
            if steps.battles and (name != "alarm" or self.alarmed(contrast[0][0]))
        }
        for name, moments in self._moments.get(contrast, {}).items():
            found[name] = moments.estimate([sign for _, sign in contrast])
        return found

    def result(self, position: int, reference: int) -> Result:
        """With its differences from the variant at `reference`."""
        result = result_of(self.variants[position], self.totals[position], self.alarmed(position))
        return replace(result, differences=self.paired(less(position, reference)))

    def ranked(self, position: int, among: range) -> Result:
        """With its differences from the first of those, and its leads over the other rulesets."""
        result = self.result(position, among[0])
        rivals = ((self.variants[other].rules.name, self._lead(position, other)) for other in among)
        leads = {name: lead for name, lead in rivals if lead and name != result.rules}
        return replace(result, leads=leads)

    def _lead(self, position: int, other: int) -> dict[str, Estimate]:
        if position < other:
            return {name: negated(each) for name, each in self._lead(other, position).items()}
        paired = self.paired(less(position, other))
        return {name: paired[name] for name in RANKED if name in paired}


def metrics_of(scenario: Scenario, totals: Totals, alarmed: bool = False) -> dict[str, Estimate]:
    """Those that mean something on this map."""
    return {
        name: capped(estimate, scenario.max_rounds) if name in IN_ROUNDS else estimate
        for name, estimate in totals.metrics().items()
        if name != "alarm" or alarmed or scenario.has_alarm()
    }


def result_of(scenario: Scenario, totals: Totals, alarmed: bool = False) -> Result:
    return Result(
        rules=scenario.rules.name,
        family=scenario.rules.combat(),
        options=scenario.rules.changed(),
        battles=totals.battles,
        turns=totals.turns,
        seconds=round(totals.seconds, 4),
        metrics=metrics_of(scenario, totals, alarmed),
        units={unit.id: totals.unit_metrics(n) for n, unit in enumerate(scenario.units)},
        timing=timing_of(scenario, totals),
        costly_successes=costly_successes(totals),
        finds=finds_of(scenario, totals),
    )


def finds_of(scenario: Scenario, totals: Totals) -> list[Find]:
    return [
        Find(scenario.units[unit].id, cause, proportion(count, totals.battles))
        for (unit, cause), count in sorted(totals.causes.items(), key=lambda at: (-at[1], at[0]))
    ]
