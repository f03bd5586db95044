"""The table and the verdict of `solve`."""

from collections.abc import Iterator

from rich.console import RenderableType

from tactics.report.terminal.console import plain, table
from tactics.report.wording import figure_with_interval, listing
from tactics.study.comparing.axes import label
from tactics.study.comparing.solving import Solution, side_of
from tactics.study.statistics.metrics import METRICS, PAIRED

_SIDES = {1: "above", -1: "below", 0: "could be on it", None: ""}


def answer(solution: Solution) -> Iterator[RenderableType]:
    yield plain(f"{solution.scenario} under {solution.rules}, seed {solution.seed}", "bold")
    yield plain(f"Battles for each value: {solution.battles:,}.")
    yield ""
    headings, *body = rows(solution, solution.metric)
    yield table(headings, body)
    yield ""
    lead, *rest = findings(solution, solution.metric)
    yield plain(lead, "bold")
    yield from map(plain, rest)


def rows(solution: Solution, heading: str) -> Iterator[tuple[str, str, str]]:
    """The headings, then a row for each value tried."""
    yield solution.key, heading, "Against the target"
    for trial in solution.trials:
        figure = figure_with_interval(trial.estimate, METRICS[solution.metric])
        yield label(trial.value), figure, _SIDES[side_of(trial.estimate, solution.target)]


def target_of(solution: Solution) -> str:
    return f"{100 * solution.target:g}%" if solution.metric in PAIRED else f"{solution.target:g}"


def findings(solution: Solution, heading: str) -> Iterator[str]:
    """`heading` is the name to give the metric."""
    figure = figure_with_interval(solution.confirmed, METRICS[solution.metric])
    yield (
        f"Nearest: {solution.key}={label(solution.value)}, which gives {heading} {figure} "
        f"on fresh battles (seed {solution.confirmed_seed})."
    )
    verdicts = {
        "met": "is met within the interval",
        "nearest": "is within the results' span, but not confirmed here",
        "out-of-reach": "is out of reach of every value tried",
    }
    yield f"The target, {heading} = {target_of(solution)}, {verdicts[solution.verdict]}."
    rivals = [
        label(trial.value)
        for trial in solution.trials
        if trial.value != solution.value and side_of(trial.estimate, solution.target) == 0
    ]
    if rivals:
        yield f"The battles do not rule out {solution.key}={listing(rivals, 'or')}."
    if not solution.monotone:
        yield "The results both rise and fall, so values not tried may come nearer."
