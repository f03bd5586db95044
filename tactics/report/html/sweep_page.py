"""A sweep's section of a report: curves, grids or ranked bars, and the tables behind them."""

from collections.abc import Mapping, Sequence
from functools import partial
from math import ceil, floor, log10
from typing import Any

from markupsafe import Markup

from tactics.report.html import charts
from tactics.report.html.shell import render
from tactics.report.terminal import sweeps
from tactics.report.wording import figure_with_interval
from tactics.study.comparing.axes import is_number, label
from tactics.study.comparing.sweeps import Sweep, by_ruleset, title
from tactics.study.statistics.metrics import METRICS, PAIRED

_ROOM = 2.6  # percent of the width for each letter of a label, so that labels fit a phone


def drawn(swept: Sweep) -> Markup:
    """Rulesets share one scale, and a chart too if they are curves."""
    chart: dict[str, Any]
    parts, values = by_ruleset(swept), next(iter(swept.vary.values()), [])
    top = 1 if swept.metric in PAIRED else _top(swept)
    if len(swept.vary) == 2:
        chart = {"grids": {rules: sweeps.grid(part) for rules, part in parts.items()}}
    elif values and all(map(is_number, values)):
        chart = _curves(swept, parts, values, top)
    else:
        chart = {"bars": {rules: _bars(part, top) for rules, part in parts.items()}}
    return render(
        "sections/sweep.html",
        swept=swept,
        several=len(parts) > 1,
        axes=list(swept.vary),
        heading=sweeps.heading(swept),
        tables={rules: list(sweeps.rows(part)) for rules, part in parts.items()},
        marks=sweeps.key_to_marks(swept),
        figure=partial(sweeps.figure, swept),
        top=top,
        chart=chart,
    )


def _top(swept: Sweep) -> float:
    """High enough for every interval, and with quarters that are round numbers."""
    quarter = charts.highest(cell.metrics[swept.metric] for cell in swept.results) / 4
    unit = 10.0 ** floor(log10(quarter))
    return 4 * unit * ceil(2 * quarter / unit) / 2


def _bars(swept: Sweep, top: float) -> list[charts.Bar]:
    shown = [c for c in swept.results if not (swept.readings and c.finding == "identical")]
    spell = partial(figure_with_interval, metric=METRICS[swept.metric])
    return charts.bars({title(cell): cell.metrics[swept.metric] for cell in shown}, spell, top=top)


def _curves(
    swept: Sweep, parts: Mapping[str, Sweep], values: Sequence[float], top: float
) -> dict[str, Any]:
    """Values stand at their true distances, whatever order they were given in."""
    low, span = min(values), max(values) - min(values) or 1

    def line(part: Sweep, end: str) -> list[str]:
        heights = (getattr(cell.metrics[swept.metric], end) for cell in part.results)
        return [
            f"{100 * (value - low) / span:.2f},{100 - 100 * height / top:.1f}"
            for value, height in sorted(zip(values, heights, strict=True), key=lambda at: at[0])
            if height is not None
        ]

    curves = [
        charts.Curve(
            rules if len(parts) > 1 else sweeps.heading(swept),
            *charts.stroke(position),
            line=" ".join(line(part, "mean")),
            band=" ".join(line(part, "low") + line(part, "high")[::-1]),
            at_ticks=[],
            dotted=True,
        )
        for position, (rules, part) in enumerate(parts.items())
    ]
    return {
        "curves": curves,
        "ticks": _ticks({label(v): round(100 * (v - low) / span, 2) for v in sorted(values)}),
        "levels": [] if swept.metric in PAIRED else [f"{top * n / 4:g}" for n in range(4, -1, -1)],
    }


def _ticks(places: Mapping[str, float]) -> list[tuple[str, float]]:
    """One at each value played. It goes unlabelled if its label would run into another."""
    first, *between = places
    room, kept = _ROOM * (1 + max(map(len, places))), [first]
    for words in between[:-1]:
        if places[kept[-1]] + room <= places[words] <= 100 - room:
            kept.append(words)
    return [(words * (words in kept + between[-1:]), at) for words, at in places.items()]
