"""The function behind `tactics solve`: the value of a setting that gives a wanted result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from statistics import fmean
from typing import TYPE_CHECKING, Any

from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.schema import number
from tactics.formats.specs.rules import RulesSource
from tactics.formats.specs.script import AgentSource
from tactics.study.arguments import File, Source, one_variant, read_jobs, read_metric, read_seed
from tactics.study.comparing.axes import Vary, is_number, read_axes, varied
from tactics.study.comparing.sweep_plan import title_of
from tactics.study.defaults import BATTLES, SEED
from tactics.study.execution.batch import Pool, Progress
from tactics.study.execution.jobs import play_flags
from tactics.study.execution.provenance import ENGINE
from tactics.study.execution.shared_battles import Length, play_shared
from tactics.study.results import Document, columns_of
from tactics.study.statistics.intervals import Estimate, share
from tactics.study.statistics.metrics import METRICS
from tactics.study.survey import Exhibit

if TYPE_CHECKING:
    import pandas

_STEPS = 100
_SCANNED = 9
_MOST_TRIALS = 40


@dataclass(frozen=True)
class Trial:
    value: float
    estimate: Estimate


@dataclass(frozen=True)
class Solution(Document):
    """`confirmed` is the metric at `value`, on battles that had no part in choosing it.

    `verdict` is "met", "nearest" or "out-of-reach". `monotone` is false if the trials show both a
    clear rise and a clear fall.
    """

    scenario: str
    rules: str
    seed: int
    engine: str
    battles: int
    key: str
    metric: str
    target: float
    value: float
    confirmed: Estimate
    confirmed_seed: int
    verdict: str
    monotone: bool
    trials: list[Trial]

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each value tried. Needs pandas."""
        import pandas

        return pandas.DataFrame(
            {self.key: trial.value} | columns_of({self.metric: trial.estimate})
            for trial in self.trials
        )


def solve(
    scenario: Source,
    *,
    vary: Vary,
    target: Mapping[str, float],
    battles: int = BATTLES,
    seed: int = SEED,
    jobs: int | None = None,
    rules: RulesSource | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    out: File | None = None,
    resume: File | None = None,
    exhibits: list[Exhibit] | None = None,
) -> Solution:
    """See `tactics.solve`."""
    axes, where = read_axes(vary, settings, _STEPS), Where("--target")
    if len(axes) != 1:
        Where("--vary").refuse("takes one key here")
    ((key, values),) = axes.items()
    if not all(map(is_number, values)):
        Where(f"--vary {key}").refuse("takes numbers here, as in 0..12. Use sweep for the rest.")
    values = sorted(values)
    if not isinstance(target, Mapping) or len(target) != 1:
        where.refuse("takes one metric and its value, as in success=0.6")
    length = Length.read(battles, None)
    seed, workers = read_seed(seed), read_jobs(jobs)
    base = one_variant(scenario, rules, agents, settings)
    ((name, written),) = target.items()
    metric = read_metric(base, name, METRICS, where)
    wanted = number(0, 1 if METRICS[metric].estimate is share else 10**6)(written, where)
    for end in values[0], values[-1]:  # a bad key or range must not claim a folder
        varied(base, {key: end})
    fresh = (seed + 1) % (limits.SEED + 1)
    done = 0

    def show(played: int, total: int) -> None:
        if progress:
            progress(done + played, done + total)

    flags = play_flags(agents, settings)
    with Pool(workers, scheduler=scheduler, resume=resume, out=out, flags=flags) as pool:
        pool.declare("--vary", [key, values])
        pool.declare("--target", [metric, float(wanted)])

        def measure(positions: Sequence[int], *, confirming: bool = False) -> list[Estimate]:
            nonlocal done
            changes = [{key: values[position]} for position in positions]
            results = play_shared(
                pool,
                [varied(base, change) for change in changes],
                length,
                fresh if confirming else seed,
                show,
                labels=[title_of(change) + " on fresh battles" * confirming for change in changes],
                flags=[play_flags(None, change) for change in changes],
                exhibits=exhibits if confirming else None,
            )
            done += len(results) * length.battles
            return [result.metrics[metric] for result in results]

        tried = search(len(values), measure, wanted)
        best = nearest(tried, wanted)
        (confirmed,) = measure([best], confirming=True)
    return Solution(
        scenario=base.name,
        rules=base.rules.name,
        seed=seed,
        engine=ENGINE,
        battles=length.battles,
        key=key,
        metric=metric,
        target=wanted,
        value=values[best],
        confirmed=confirmed,
        confirmed_seed=fresh,
        verdict=verdict(list(tried.values()), confirmed, wanted),
        monotone=is_monotone(list(tried.values())),
        trials=[Trial(values[position], estimate) for position, estimate in tried.items()],
    )


def search(
    count: int, measure: Callable[[Sequence[int]], list[Estimate]], target: float
) -> dict[int, Estimate]:
    """Of positions 0 to `count` - 1, those tried, in order.

    The curve may turn, so the whole range is scanned first. Then the gaps beside the nearest
    result are halved, and so is a gap that the curve crosses the target in.
    """
    tried: dict[int, Estimate] = {}
    wanted = {round(n * (count - 1) / (_SCANNED - 1)) for n in range(_SCANNED)}
    while wanted and len(tried) + len(wanted) <= _MOST_TRIALS:
        new = sorted(wanted)
        tried = dict(sorted((tried | dict(zip(new, measure(new), strict=True))).items()))
        best = nearest(tried, target)
        gaps = [(a, b) for a, b in pairwise(tried) if b - a > 1]
        above = {at: each.mean > target for at, each in tried.items() if each.mean is not None}
        crossed = [(a, b) for a, b in gaps if {above.get(a), above.get(b)} == {True, False}]
        wanted = {(a + b) // 2 for a, b in [gap for gap in gaps if best in gap] + crossed[:1]}
    return tried


def verdict(trials: Sequence[Estimate], confirmed: Estimate, target: float) -> str:
    if side_of(confirmed, target) == 0:
        return "met"
    sides = {side_of(each, target) for each in (*trials, confirmed)} - {None}
    return "out-of-reach" if sides in ({1}, {-1}, set()) else "nearest"


def is_monotone(trials: Sequence[Estimate]) -> bool:
    spans = [(e.low, e.high) for e in trials if e.low is not None and e.high is not None]
    rises = any(before[1] < after[0] for before, after in combinations(spans, 2))
    falls = any(before[0] > after[1] for before, after in combinations(spans, 2))
    return not (rises and falls)


def side_of(estimate: Estimate, target: float) -> int | None:
    """1 if the whole interval is above the target, -1 if below, and 0 if it holds it."""
    if estimate.mean is None:
        return None
    low, high = (estimate.mean if end is None else end for end in (estimate.low, estimate.high))
    return (low > target) - (high < target)


def nearest(tried: Mapping[int, Estimate], target: float) -> int:
    """By a curve that goes one way, if the results allow, so that a lucky one far off cannot win.

    On a level stretch of that curve, it is the end that lies toward the target.
    """
    means = {at: each.mean for at, each in tried.items() if each.mean is not None}
    if not means or not is_monotone(list(tried.values())):
        return min(means, key=lambda at: abs(means[at] - target), default=min(tried))

    def misfit(order: list[int]) -> float:
        fitted = _rising([means[at] for at in order])
        return sum((fit - means[at]) ** 2 for at, fit in zip(order, fitted, strict=True))

    order = min(list(means), list(means)[::-1], key=misfit)
    gaps = [fit - target for fit in _rising([means[at] for at in order])]
    return order[min(range(len(gaps)), key=lambda n: (abs(gaps[n]), n if gaps[n] > 0 else -n))]


def _rising(means: Sequence[float]) -> list[float]:
    """Isotonic regression: neighbours that are out of order are replaced by their mean."""
    pools: list[list[float]] = []
    for mean in means:
        pools.append([mean])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    return [fmean(pool) for pool in pools for _ in pool]
