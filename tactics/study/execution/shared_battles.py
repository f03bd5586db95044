"""Plays variants of a scenario on the same battles, and measures how they differ."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.schema import number, whole
from tactics.formats.specs.scenario import Scenario
from tactics.study.defaults import BATTLES
from tactics.study.execution.batch import Interrupted, Pool, Progress
from tactics.study.execution.jobs import Job
from tactics.study.execution.timing import timing_of
from tactics.study.results import Control, Result
from tactics.study.statistics.intervals import Estimate, Steps, capped, margin
from tactics.study.statistics.metrics import IN_ROUNDS, MARKED_BATTLES, PAIRED, Totals, steps_of
from tactics.study.survey import Exhibit, Survey

Contrast = tuple[tuple[int, int], ...]  # variants' positions, each with a sign

_FINEST = 0.0001  # about 100 million battles


@dataclass(frozen=True)
class Length:
    """So many battles or, with `precision`, as many as bring success within it each way."""

    battles: int
    precision: float | None = None

    @classmethod
    def read(cls, battles: int | None, precision: float | None) -> "Length":
        if precision is None:
            count = BATTLES if battles is None else battles
            return cls(whole(1, limits.BATTLES)(count, Where("-n")))
        if battles is not None:
            Where("--precision").refuse("decides the number of battles. Give it or -n, not both.")
        return cls(limits.BATTLES, number(_FINEST, 0.25)(precision, Where("--precision")))

    def goal(self, done: int, successes: Sequence[Estimate]) -> int:
        """The battles that seem to be needed in all."""
        if self.precision is None:
            return self.battles
        if not done:
            # Even a sure thing needs these, and fewer would let a lucky start end the batch.
            return max(200, ceil(4 / self.precision))
        excess = max(map(margin, successes)) / self.precision
        return done if excess <= 1 else min(self.battles, ceil(done * excess**2 * 1.02))

    def stop(self, done: int, goal: int) -> int:
        """Where the next stretch ends. The first is short, so that all variants soon begin."""
        # An early guess at the goal is rough, so a search for precision at most doubles.
        stretch = done if done and self.precision else max(done, BATTLES)
        return min(goal, done + min(stretch, MARKED_BATTLES))


def play_shared(
    pool: Pool,
    scenarios: Sequence[Scenario],
    length: Length,
    seed: int,
    progress: Progress | None = None,
    *,
    controls: Sequence[Scenario] = (),
    script: str = "",
    labels: Sequence[str] | None = None,
    flags: Sequence[tuple[str, ...]] | None = None,
    exhibits: list[Exhibit] | None = None,
) -> list[Result]:
    """A result for each scenario, with its paired differences from the first.

    `controls` are the scenarios again, played by `script`. `labels` name the scenarios in rows
    and `exhibits`. `flags` are the `play_flags` of each scenario, then of each control.
    Ctrl-C raises `Interrupted` with the results of the scenarios that were begun.
    """
    pool.declare("-n or --precision", length)
    ledger = _Ledger(scenarios, controls, script)
    surveys = [] if exhibits is None else [Survey() for _ in ledger.variants]
    labels = labels or [each.rules.name for each in scenarios]
    names = [*labels, *(f"{label} with {script}" for label in labels[: len(controls)])]
    casts = list(zip(ledger.variants, names, flags or [()] * len(names), strict=True))
    done, goal = 0, length.goal(0, [])

    def show(played: int, _total: int) -> None:
        if progress:
            progress(done * len(casts) + played, goal * len(casts))

    try:
        while done < goal:
            stop = length.stop(done, goal)
            jobs = [Job(each, seed, range(done, stop), name, own) for each, name, own in casts]
            ledger.add(pool.totals(jobs, show, surveys))
            done = stop
            goal = length.goal(done, [each.metrics()["success"] for each in ledger.totals.values()])
    except KeyboardInterrupt as stopped:
        if isinstance(stopped, Interrupted) and stopped.known:
            ledger.add(stopped.known)
        raise Interrupted(ledger.results()) from None

    results = ledger.results()
    if exhibits is not None:
        exhibits += map(Exhibit, labels, scenarios, [seed] * len(results), results, surveys)
    return results


def surveyed(pool: Pool, jobs: Sequence[Job]) -> list[Exhibit]:
    """Play labelled batches for a report."""
    surveys = [Survey() for _ in jobs]
    return [
        Exhibit(job.label, job.scenario, job.seed, _result_of(job.scenario, totals), survey)
        for job, totals, survey in zip(jobs, pool.totals(jobs, None, surveys), surveys, strict=True)
    ]


class _Ledger:
    """Sums over the stretches played so far. Their size does not depend on the battles."""

    def __init__(
        self, scenarios: Sequence[Scenario], controls: Sequence[Scenario], script: str
    ) -> None:
        self.variants = [*scenarios, *controls]
        self.totals: dict[int, Totals] = {}
        self._count, self._script = len(scenarios), script
        contrasts = [self._difference(position) for position in range(1, len(scenarios))]
        contrasts += map(self._gain, range(len(controls)))
        contrasts += map(self._extra_gain, range(1, len(controls)))
        self._steps = {contrast: dict.fromkeys(PAIRED, Steps()) for contrast in contrasts}

    def _difference(self, position: int) -> Contrast:
        return (position, 1), (0, -1)

    def _gain(self, position: int) -> Contrast:
        return (position, 1), (self._count + position, -1)

    def _extra_gain(self, position: int) -> Contrast:
        return *self._gain(position), (0, -1), (self._count, 1)

    def add(self, stretch: Sequence[Totals | None]) -> None:
        for contrast, sums in self._steps.items():
            terms = [(part, sign) for position, sign in contrast if (part := stretch[position])]
            if len(terms) == len(contrast):
                for name, steps in steps_of(terms).items():
                    sums[name] += steps
        for position, part in enumerate(stretch):
            if part:
                known = self.totals.get(position)
                self.totals[position] = replace(known + part if known else part, marks=())

    def results(self) -> list[Result]:
        return [self._result(each) for each in range(self._count) if each in self.totals]

    def _result(self, position: int) -> Result:
        result = _result_of(self.variants[position], self.totals[position])

        def paired(contrast: Contrast) -> dict[str, Estimate]:
            return {
                name: steps.estimate(reach=len(contrast) / 2)
                for name, steps in self._steps.get(contrast, {}).items()
                if steps.battles and name in result.metrics
            }

        control = None
        if totals := self.totals.get(self._count + position):
            metrics = metrics_of(self.variants[position], totals)
            gains, extra = paired(self._gain(position)), paired(self._extra_gain(position))
            control = Control(self._script, metrics, gains, extra)
        return replace(result, differences=paired(self._difference(position)), control=control)


def metrics_of(scenario: Scenario, totals: Totals) -> dict[str, Estimate]:
    """Those that mean something on this map."""
    return {
        name: capped(estimate, scenario.max_rounds) if name in IN_ROUNDS else estimate
        for name, estimate in totals.metrics().items()
        if name != "alarm" or scenario.map.bell
    }


def _result_of(scenario: Scenario, totals: Totals) -> Result:
    return Result(
        rules=scenario.rules.name,
        family=scenario.rules.build().family,
        options=scenario.rules.changed(),
        battles=totals.battles,
        turns=totals.turns,
        seconds=round(totals.seconds, 4),
        metrics=metrics_of(scenario, totals),
        units={unit.id: totals.unit_metrics(n) for n, unit in enumerate(scenario.units)},
        timing=timing_of(scenario, totals),
    )
