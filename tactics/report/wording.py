"""How counts, values and estimates are written, in the terminal and in pages alike."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil, floor

from tactics.formats.parsing.errors import counted
from tactics.study.results import Result, Timing
from tactics.study.statistics.intervals import Estimate, share
from tactics.study.statistics.metrics import METRICS, Metric
from tactics.study.tuning.best_responses import points

_AIMS = {
    "steal": "to steal the loot and get out",
    "reach": "to reach an exit",
    "assassinate": "to bring down their target",
    "fight": "to win the fight",
}
FAMILIES_DIFFER = (
    "Each family keeps its own game's combat, so a difference between families "
    "is not due to stealth alone."
)
INTERRUPTED = "Interrupted. These are the battles that were finished."
_SPANS = (("hour", 600), ("minute", 10), ("round", 1))


def lasting(rounds: int) -> str:
    unit, length = next(span for span in _SPANS if rounds % span[1] == 0)
    return counted(rounds // length, unit)


def spelt(value: object) -> str:
    """An option's value as `--set` takes it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def changes(options: Mapping[str, object]) -> str:
    return ", ".join(f"{name} = {spelt(value)}" for name, value in options.items())


def results_for(team: str, objective: str) -> str:
    return f"Results for {team}, whose aim is {_AIMS[objective]}"


def changed_in(results: Iterable[Result]) -> list[str]:
    return [f"Changed in {each.rules}: {changes(each.options)}" for each in results if each.options]


def one_timing(rules: str, timing: Timing) -> str:
    return (
        f"Under {rules}, {timing.unit} makes the first find in round "
        f"{' or '.join(map(str, timing.rounds))} in {timing.share.mean:.0%} of battles."
    )


def percent(estimate: Estimate) -> str:
    return figure_with_interval(estimate, METRICS["success"])


def figure_with_interval(estimate: Estimate, metric: Metric) -> str:
    ends = interval(estimate, metric).removesuffix("%")
    return mean(estimate, metric) + (f" ({ends})" if ends else "")


def change(effect: Estimate, metric: Metric) -> str:
    """A difference with its interval: in points for a share, and otherwise in the metric's unit."""
    if effect.mean is None:
        return "-"
    if effect.low is None or effect.high is None:
        return f"{effect.mean:+z.{_places(abs(effect.mean), metric)}f}"
    if metric.estimate is share:
        return points(effect)
    places = _places(abs(effect.mean), metric) + (effect.high - effect.low < 0.1)
    middle, low, high = (f"{x:+z.{places}f}" for x in (effect.mean, effect.low, effect.high))
    return f"{middle} ({low} to {high})"


def listing(names: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(names[:-1])} {joint} {names[-1]}" if len(names) > 1 else "".join(names)


def mean(estimate: Estimate, metric: Metric) -> str:
    return "-" if estimate.mean is None else _figure(estimate.mean, estimate.mean, metric)


def interval(estimate: Estimate, metric: Metric) -> str:
    if estimate.mean is None or estimate.low is None or estimate.high is None:
        return ""
    ends, scale = (estimate.low, estimate.high), 10 ** _places(estimate.mean, metric)
    if ends[0] < ends[1] and round(ends[0] * scale) == round(ends[1] * scale):
        ends = floor(ends[0] * scale) / scale, ceil(ends[1] * scale) / scale  # or it seems exact
    low, high = (_figure(end, estimate.mean, metric) for end in ends)
    return f"{low.removesuffix('%')}-{high}"


def _figure(value: float, mean: float, metric: Metric) -> str:
    if metric.estimate is share:
        return "100%" if value == 1 else f"{value:.1%}"
    return f"{value:.{_places(mean, metric)}f}"


def _places(mean: float, metric: Metric) -> int:
    return 3 if metric.estimate is share else 2 if mean < 10 else 1 if mean < 1000 else 0
