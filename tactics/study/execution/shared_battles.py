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
from tactics.study.execution.ledger import (
    RANKED,
    Contrast,
    Ledger,
    every_pair,
    less,
    metrics_of,
    result_of,
)
from tactics.study.results import Control, Result
from tactics.study.statistics.intervals import Estimate, margin
from tactics.study.statistics.metrics import MARKED_BATTLES
from tactics.study.survey import Exhibit, Survey

_FINEST = 0.0001  # about 100 million battles


@dataclass(frozen=True)
class Length:
    """So many battles or, with `precision`, as many as bring success within it each way."""

    battles: int
    precision: float | None = None

    @classmethod
    def read(cls, battles: int | None, precision: float | None, usual: int = BATTLES) -> "Length":
        if precision is None:
            count = usual if battles is None else battles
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
    """A result for each scenario, with its paired differences from the others.

    `controls` are the scenarios again, played by `script`. `labels` name the scenarios in rows
    and `exhibits`. `flags` are the `play_flags` of each scenario, then of each control.
    Ctrl-C raises `Interrupted` with the results of the scenarios that were begun.
    """
    count = len(scenarios)

    def gain(position: int) -> Contrast:
        return less(position, count + position)

    def extra_gain(position: int) -> Contrast:
        return *gain(position), *less(count, 0)

    def result(position: int) -> Result:
        found, control = ledger.ranked(position, range(count)), None
        if totals := ledger.totals.get(count + position):
            gains, extra = ledger.paired(gain(position)), ledger.paired(extra_gain(position))
            metrics = metrics_of(controls[position], totals, ledger.alarmed(position))
            control = Control(script, metrics, gains, extra)
        return replace(found, control=control)

    contrasts = every_pair(range(count))
    contrasts += map(gain, range(len(controls)))
    contrasts += map(extra_gain, range(1, len(controls)))
    ledger = Ledger([*scenarios, *controls], contrasts, RANKED * (count > 1))
    labels = labels or [each.rules.name for each in scenarios]
    names = [*labels, *(f"{label} with {script}" for label in labels[: len(controls)])]
    try:
        surveys = fill(
            pool, ledger, length, seed, progress, names, flags, surveying=exhibits is not None
        )
    except KeyboardInterrupt:
        raise Interrupted([result(each) for each in ledger.totals if each < count]) from None

    results = list(map(result, range(count)))
    if exhibits is not None:
        exhibits += map(Exhibit, labels, scenarios, [seed] * count, results, surveys)
    return results


def fill(
    pool: Pool,
    ledger: Ledger,
    length: Length,
    seed: int,
    progress: Progress | None,
    labels: Sequence[str],
    flags: Sequence[tuple[str, ...]] | None = None,
    *,
    surveying: bool = False,
    kind: type[Survey] = Survey,
) -> list[Survey]:
    """Play the ledger's variants, and give a survey of each, of that `kind`, if asked.

    After Ctrl-C, the ledger holds the battles that were finished.
    """
    pool.declare("-n or --precision", length)
    surveys = [kind() for _ in ledger.variants] if surveying else []
    casts = list(zip(ledger.variants, labels, flags or [()] * len(labels), strict=True))
    done, goal = 0, length.goal(0, [])

    def show(played: int, _total: int) -> None:
        if progress:
            progress(done * len(casts) + played, goal * len(casts))

    while done < goal:
        stop = length.stop(done, goal)
        jobs = [Job(each, seed, range(done, stop), name, own) for each, name, own in casts]
        try:
            ledger.add(pool.totals(jobs, show, surveys, ledger.means))
        except Interrupted as stopped:
            ledger.add(stopped.known)
            raise
        done = stop
        goal = length.goal(done, [each.metrics()["success"] for each in ledger.totals.values()])
    return surveys


def surveyed(pool: Pool, jobs: Sequence[Job]) -> list[Exhibit]:
    """Play labelled batches for a report."""
    surveys = [Survey() for _ in jobs]
    return [
        Exhibit(job.label, job.scenario, job.seed, result_of(job.scenario, totals), survey)
        for job, totals, survey in zip(jobs, pool.totals(jobs, None, surveys), surveys, strict=True)
    ]
