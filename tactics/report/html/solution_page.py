"""The search of `solve` in a report: the values tried, against the target."""

from typing import Any

from tactics.report.html.plot import Plot, top_of
from tactics.report.terminal import solution
from tactics.study.comparing.solving import Solution
from tactics.study.statistics.intervals import Estimate


def search(found: Solution, heading: str) -> dict[str, Any]:
    values = [trial.value for trial in found.trials]
    estimates = [trial.estimate for trial in found.trials]
    target, fresh = found.target, found.confirmed
    top = top_of(found.metric, [*estimates, fresh, Estimate(target, target, target)])
    plot = Plot(found.metric, values, top)
    wanted = f"The target, {solution.target_of(found)}"
    curves = [
        plot.curve(heading, 0, estimates),
        plot.line(wanted, 1, (values[0], target), (values[-1], target), dashes="9 4"),
    ]
    if fresh.low is not None:
        ends = (found.value, fresh.low), (found.value, fresh.high)
        curves.append(plot.line("The answer's interval, on fresh battles", 2, *ends))
    return {
        "found": found,
        "heading": heading,
        "plot": plot,
        "curves": curves,
        "rows": list(solution.rows(found, heading)),
    }
