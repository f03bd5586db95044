"""The function behind `tactics sweep`: the same battles for each value, or each rival reading."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product
from math import prod
from statistics import NormalDist
from typing import TYPE_CHECKING, Any

from tactics.formats.parsing.errors import Where
from tactics.formats.specs.rules import RulesSource
from tactics.formats.specs.scenario import Scenario
from tactics.formats.specs.script import AgentSource
from tactics.study.arguments import File, Source, one_variant, read_jobs, read_metric, read_seed
from tactics.study.comparing.axes import MOST_VALUES, Vary, label, read_axes, varied
from tactics.study.defaults import SEED
from tactics.study.execution.batch import Interrupted, Pool, Progress
from tactics.study.execution.jobs import play_flags
from tactics.study.execution.provenance import ENGINE
from tactics.study.execution.shared_battles import Length, play_shared
from tactics.study.results import Batches, Result
from tactics.study.statistics.intervals import Estimate
from tactics.study.statistics.metrics import PAIRED
from tactics.study.survey import Exhibit

if TYPE_CHECKING:
    import pandas

_STEPS = 10


@dataclass(frozen=True, kw_only=True)
class Cell(Result):
    """A batch with the `varied` settings. `effect` is its difference in the sweep's metric.

    `finding` is "first", "real", "unclear", or "identical" if no figure differs from the first's.
    """

    varied: dict[str, Any]
    effect: Estimate | None
    finding: str


@dataclass(frozen=True, kw_only=True)
class Sweep(Batches):
    """Results are in the order of `vary`, last key fastest. Readings are ranked by effect."""

    results: list[Cell]  # type: ignore[assignment]
    metric: str
    readings: bool
    vary: dict[str, list[Any]] = field(default_factory=dict)

    def to_frame(self, *, units: bool = False) -> "pandas.DataFrame":
        """A row for each batch or, with `units`, for each batch and unit. Needs pandas."""
        frame = super().to_frame(units=units)
        cells = [cell for cell in self.results for _ in (cell.units if units else [0])]
        columns = {key: [cell.varied[key] for cell in cells] for key in self.vary}
        for position, (key, values) in enumerate(
            (columns or {"reading": [title(cell) for cell in cells]}).items()
        ):
            frame.insert(position, key, values)
        return frame.assign(finding=[cell.finding for cell in cells])


def sweep(
    scenario: Source,
    *,
    vary: Vary | None = None,
    readings: bool = False,
    metric: str = "success",
    battles: int | None = None,
    precision: float | None = None,
    seed: int = SEED,
    jobs: int | None = None,
    rules: RulesSource | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
    out: File | None = None,
    resume: File | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    exhibits: list[Exhibit] | None = None,
) -> Sweep:
    """See `tactics.sweep`."""
    if bool(vary) == readings:
        Where("sweep").refuse("takes either --vary KEY=A,B,C or --readings")
    axes = read_axes(vary or {}, settings, _STEPS)
    length = Length.read(battles, precision)
    seed, workers = read_seed(seed), read_jobs(jobs)
    base = one_variant(scenario, rules, agents, settings)
    metric = read_metric(base, metric, PAIRED, Where("--metric"))
    changes = _rivals(base) if readings else _grid(axes)
    scenarios = [varied(base, change) for change in changes]

    shown: list[Exhibit] | None = None if exhibits is None else []
    flags = play_flags(agents, settings)
    labels, own = list(map(_title, changes)), [play_flags(None, change) for change in changes]

    def swept(results: list[Result], *, interrupted: bool = False) -> Sweep:
        cells = _judged(results, changes[: len(results)], metric)
        if readings:
            cells[1:] = sorted(cells[1:], key=lambda c: (-effect_size(c), c.finding == "identical"))
        assert base.objective
        return Sweep(
            scenario=base.name,
            team=base.objective.team,
            objective=base.objective.kind,
            seed=seed,
            engine=ENGINE,
            results=cells,
            interrupted=interrupted,
            metric=metric,
            readings=readings,
            vary=axes,
        )

    try:
        with Pool(workers, scheduler=scheduler, resume=resume, out=out, flags=flags) as pool:
            results = play_shared(
                pool, scenarios, length, seed, progress, labels=labels, flags=own, exhibits=shown
            )
    except Interrupted as stopped:
        raise Interrupted(
            swept(stopped.known, interrupted=True) if stopped.known else None
        ) from None
    if exhibits is not None and shown:
        exhibits += _extremes(shown, metric)
    return swept(results)


def title(cell: Cell) -> str:
    return _title(cell.varied)


def effect_size(cell: Cell) -> float:
    return abs(cell.effect.mean or 0) if cell.effect else 0


def stands_out(effect: Estimate, tried: int) -> bool:
    """Whether a 95% interval, widened by Bonferroni's rule for `tried` of them, leaves out 0."""
    if effect.low is None or effect.high is None:
        return False
    widening = NormalDist().inv_cdf(1 - 0.025 / tried) / NormalDist().inv_cdf(0.975)
    return abs(effect.low + effect.high) > widening * (effect.high - effect.low)


def _title(change: Mapping[str, Any]) -> str:
    pairs = (f"{key.removeprefix('rules.')}={label(value)}" for key, value in change.items())
    return ", ".join(pairs) or "the rules as they stand"


def _grid(axes: dict[str, list[Any]]) -> list[dict[str, Any]]:
    if len(axes) > 2:
        Where("--vary").refuse("takes one or two keys at a time")
    if (count := prod(map(len, axes.values()))) > MOST_VALUES:
        Where("--vary").refuse(f"makes {count:,} batches, and the most is {MOST_VALUES:,}")
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]


def _rivals(base: Scenario) -> list[dict[str, Any]]:
    """No change, then each other reading. Where the user has changed one, ours is a rival."""
    rivals = [
        {f"rules.{option.name}": value}
        for option in base.rules.declared().values()
        if option.reading
        for value in (option.default, *option.rivals)
        if value != option.value
    ]
    if not rivals:
        Where("--readings").refuse(f"{base.rules.name} has no option that is a reading")
    return [{}, *rivals]


def _judged(results: list[Result], changes: list[dict[str, Any]], metric: str) -> list[Cell]:
    figures = [(result.turns, result.metrics, result.units) for result in results]
    same = [each == figures[0] for each in figures]
    cells: list[Cell] = []
    for result, change, is_same in zip(results, changes, same, strict=True):
        effect = result.differences.get(metric)
        if is_same:
            finding = "identical" if cells else "first"
        else:
            # One that changes nothing cannot be a false alarm, so it costs the others nothing.
            finding = "real" if effect and stands_out(effect, same.count(False)) else "unclear"
        cells.append(Cell(**vars(result), varied=change, effect=effect, finding=finding))
    return cells


def _extremes(exhibits: list[Exhibit], metric: str) -> list[Exhibit]:
    """The first, the lowest and the highest: a page with replays of all would be too heavy."""
    means = [each.result.metrics[metric].mean or 0 for each in exhibits]
    return [exhibits[n] for n in sorted({0, means.index(min(means)), means.index(max(means))})]
