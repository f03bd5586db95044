"""A sweep's section of a report: a curve, a grid or ranked bars, and the table behind it."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from tactics.report.html import charts
from tactics.report.html.shell import render
from tactics.report.terminal import sweeps
from tactics.report.wording import percent
from tactics.study.comparing.axes import is_number
from tactics.study.comparing.sweeps import Sweep, title

_TICKS = 5


def drawn(swept: Sweep) -> Markup:
    chart: dict[str, Any]
    values = next(iter(swept.vary.values()), [])
    if len(swept.vary) == 2:
        chart = {"grid": sweeps.grid(swept)}
    elif values and all(map(is_number, values)):
        chart = _curve(swept, values)
    else:
        shown = [c for c in swept.results if not (swept.readings and c.finding == "identical")]
        chart = {"bars": charts.bars({title(cell): cell.metrics[swept.metric] for cell in shown})}
    return render(
        "sections/sweep.html",
        swept=swept,
        axes=list(swept.vary),
        heading=sweeps.heading(swept),
        rows=list(sweeps.rows(swept)),
        marks=sweeps.key_to_marks(swept),
        percent=percent,
        chart=chart,
    )


def _curve(swept: Sweep, values: Sequence[float]) -> dict[str, Any]:
    """Values stand at their true distances, whatever order they were given in."""
    low, span = min(values), max(values) - min(values) or 1
    cells = sorted(zip(values, swept.results, strict=True), key=lambda pair: pair[0])

    def line(part: str) -> list[str]:
        return [
            f"{100 * (value - low) / span:.2f},"
            f"{100 - 100 * getattr(cell.metrics[swept.metric], part):.1f}"
            for value, cell in cells
        ]

    band = " ".join(line("low") + line("high")[::-1])
    curve = charts.Curve(sweeps.heading(swept), 0, "none", " ".join(line("mean")), band, [])
    # Ticks are evenly spaced, so take a number of them that can fall on the values.
    steps = next((n for n in range(_TICKS + 1, 1, -1) if (len(values) - 1) % n == 0), 1)
    return {"curve": curve, "ticks": [f"{low + span * n / steps:.5g}" for n in range(steps + 1)]}
