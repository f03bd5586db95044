"""A sweep's section of a report: curves, grids or ranked bars, and the tables behind them."""

from functools import partial
from typing import Any

from markupsafe import Markup

from tactics.report.html import charts
from tactics.report.html.plot import Plot, top_of
from tactics.report.html.shell import render
from tactics.report.terminal import sweeps
from tactics.report.wording import figure_with_interval
from tactics.study.comparing.axes import is_number
from tactics.study.comparing.sweeps import Sweep, by_ruleset, title
from tactics.study.statistics.metrics import METRICS


def drawn(swept: Sweep) -> Markup:
    """Rulesets share one scale, and a chart too if they are curves."""
    chart: dict[str, Any]
    parts, values = by_ruleset(swept), next(iter(swept.vary.values()), [])
    top = top_of(swept.metric, (cell.metrics[swept.metric] for cell in swept.results))
    if len(swept.vary) == 2:
        chart = {"grids": {rules: sweeps.grid(part) for rules, part in parts.items()}}
    elif values and all(map(is_number, values)):
        plot = Plot(swept.metric, values, top)
        curves = [
            plot.curve(
                rules if len(parts) > 1 else sweeps.heading(swept),
                position,
                [cell.metrics[swept.metric] for cell in part.results],
            )
            for position, (rules, part) in enumerate(parts.items())
        ]
        chart = {"curves": curves, "ticks": plot.ticks(), "levels": plot.levels()}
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


def _bars(swept: Sweep, top: float) -> list[charts.Bar]:
    shown = [c for c in swept.results if not (swept.readings and c.finding == "identical")]
    spell = partial(figure_with_interval, metric=METRICS[swept.metric])
    return charts.bars({title(cell): cell.metrics[swept.metric] for cell in shown}, spell, top=top)
