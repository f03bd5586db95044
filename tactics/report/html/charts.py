"""Estimates as shares of a chart's width and height. `page/charts.html` draws them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from tactics.report.wording import percent
from tactics.study.statistics.intervals import Estimate
from tactics.study.survey import Exhibit
from tactics.study.tuning.best_responses import points

_COLOURS = 8  # the --series variables of shell.css
_DASHES = ("none", "9 4", "2 4", "12 4 2 4", "5 5", "16 5")
_MOST_POINTS = 500  # of a curve by round: more would not show


@dataclass(frozen=True)
class Bar:
    label: str
    text: str
    colour: int | None
    mean: float  # these three in percent of the width
    low: float
    high: float


@dataclass(frozen=True)
class SignedBar:
    label: str
    text: str
    note: str
    faint: bool  # it could be luck
    zero: float  # these four in percent of the width
    mean: float
    low: float
    high: float


class SignedScale:
    """One scale for all these differences, which holds 0 too."""

    def __init__(self, estimates: Sequence[Estimate]) -> None:
        self._least = min([0.0, *(each.low or 0 for each in estimates)])
        self._span = max([0.0, *(each.high or 0 for each in estimates)]) - self._least or 1

    def bar(self, label: str, estimate: Estimate, *, faint: bool, note: str = "") -> SignedBar:
        values = (0, estimate.mean, estimate.low, estimate.high)
        places = (round(100 * ((value or 0) - self._least) / self._span, 2) for value in values)
        return SignedBar(label, points(estimate), note, faint, *places)


@dataclass(frozen=True)
class Curve:
    label: str
    colour: int
    dashes: str
    line: str  # SVG points in a box of 100 by 100
    band: str
    at_ticks: list[str]
    dotted: bool = False  # each point of the line is a batch that was played


def bars(
    estimates: Mapping[str, Estimate],
    spell: Callable[[Estimate], str] = percent,
    *,
    top: float | None = 1,
    series: bool = False,
) -> list[Bar]:
    """From 0 to `top`, or to the highest interval. In a `series` each bar has its own colour."""
    top = top or highest(estimates.values())
    drawn = []
    for position, (label, each) in enumerate(estimates.items()):
        values = (each.mean, each.low, each.high)
        places = ((each.mean or 0) if value is None else value for value in values)
        colour = position % _COLOURS if series else None
        drawn.append(Bar(label, spell(each), colour, *(round(100 * x / top, 2) for x in places)))
    return drawn


def evenly(labels: Sequence[object]) -> list[tuple[object, float]]:
    """Ticks, each with its place in percent of the width."""
    return [(label, round(100 * n / (len(labels) - 1), 2)) for n, label in enumerate(labels)]


def highest(estimates: Iterable[Estimate]) -> float:
    """The top of a scale that holds them all. It is never 0."""
    return max((each.high or each.mean or 0 for each in estimates), default=0) or 1


def undetected(exhibits: Sequence[Exhibit]) -> tuple[list[int], list[Curve]]:
    """The rounds to mark, which reach the last first find, and a curve for each batch."""
    last = max(max(each.survey.found_in, default=1) for each in exhibits)
    stride = ceil(last / _MOST_POINTS)
    step = stride * ceil(last / (5 * stride))
    ticks = list(range(0, 5 * step + 1, step))
    curves = []
    for position, exhibit in enumerate(exhibits):
        shares = exhibit.survey.undetected(ticks[-1])
        at_ticks = [percent(shares[tick]) for tick in ticks[1:]]
        curves.append(curve(exhibit.label, position, shares[::stride], at_ticks))
    return ticks, curves


def curve(
    label: str, position: int, shares: Sequence[Estimate], at_ticks: Sequence[str] = ()
) -> Curve:
    """The `shares` are evenly spaced."""
    line = _points([each.mean for each in shares])
    band = _points([each.low for each in shares]) + _points([each.high for each in shares])[::-1]
    return Curve(label, *stroke(position), " ".join(line), " ".join(band), list(at_ticks))


def stroke(position: int) -> tuple[int, str]:
    """The colour and the dashes of a chart's curve."""
    return position % _COLOURS, _DASHES[position % len(_DASHES)]


def _points(shares: list[float | None]) -> list[str]:
    step = 100 / (len(shares) - 1)
    return [f"{n * step:.2f},{100 - 100 * (share or 0):.1f}" for n, share in enumerate(shares)]
