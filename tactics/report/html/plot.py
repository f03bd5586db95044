"""A metric against the values of one setting, for the line chart of `page/charts.html`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from tactics.report.html import charts
from tactics.study.comparing.axes import label
from tactics.study.statistics.intervals import Estimate
from tactics.study.statistics.metrics import PAIRED

_ROOM = 2.6  # percent of the width for each letter of a label, so that labels fit a phone


def top_of(metric: str, estimates: Iterable[Estimate]) -> float:
    """High enough for every interval, and with quarters that are round numbers."""
    if metric in PAIRED:
        return 1
    quarter = charts.highest(estimates) / 4
    unit = 10.0 ** floor(log10(quarter))
    return 4 * unit * ceil(2 * quarter / unit) / 2


@dataclass(frozen=True)
class Plot:
    """Values stand at their true distances, whatever order they were given in."""

    metric: str
    values: Sequence[float]
    top: float

    def curve(self, name: str, position: int, estimates: Sequence[Estimate]) -> charts.Curve:
        """Through one estimate for each value."""
        ordered = sorted(zip(self.values, estimates, strict=True), key=lambda at: at[0])
        line = self._points((value, each.mean) for value, each in ordered)
        lows = [(value, each.low) for value, each in ordered]
        band = self._points(lows + [(value, each.high) for value, each in reversed(ordered)])
        return charts.Curve(name, *charts.stroke(position), line, band, [], dotted=True)

    def line(
        self, name: str, position: int, *ends: tuple[float, float | None], dashes: str = "none"
    ) -> charts.Curve:
        """Straight, between `ends` that are each a value and a height."""
        return charts.Curve(name, charts.stroke(position)[0], dashes, self._points(ends), "", [])

    def ticks(self) -> list[tuple[str, float]]:
        values = sorted(self.values)
        places = (round(at, 2) for at in self._across(values))
        return _ticks(dict(zip(map(label, values), places, strict=True)))

    def levels(self) -> list[str]:
        """From the top down. A share has the chart's own."""
        return [] if self.metric in PAIRED else [f"{self.top * n / 4:g}" for n in range(4, -1, -1)]

    def _across(self, values: Iterable[float]) -> list[float]:
        low, high = min(self.values), max(self.values)
        return [100 * (value - low) / (high - low or 1) for value in values]

    def _points(self, places: Iterable[tuple[float, float | None]]) -> str:
        known = [(value, height) for value, height in places if height is not None]
        across = self._across(value for value, _ in known)
        return " ".join(
            f"{x:.2f},{100 - 100 * height / self.top:.1f}"
            for x, (_, height) in zip(across, known, strict=True)
        )


def _ticks(places: Mapping[str, float]) -> list[tuple[str, float]]:
    """One at each value played. It goes unlabelled if its label would run into another."""
    first, *between = places
    room, kept = _ROOM * (1 + max(map(len, places))), [first]
    for words in between[:-1]:
        if places[kept[-1]] + room <= places[words] <= 100 - room:
            kept.append(words)
    return [(words * (words in kept + between[-1:]), at) for words, at in places.items()]
