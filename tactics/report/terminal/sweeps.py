"""The tables and findings of `sweep` and `solve`."""

from collections.abc import Iterator

from rich.console import RenderableType

from tactics.report.terminal.console import plain, table
from tactics.report.terminal.results import groups
from tactics.report.wording import AIMS, INTERRUPTED, figure_with_interval, percent
from tactics.study.comparing.axes import label
from tactics.study.comparing.solving import Solution
from tactics.study.comparing.sweeps import Cell, Sweep, effect_size, title
from tactics.study.statistics.metrics import METRICS
from tactics.study.tuning.best_responses import points

_WIDEST_GRID = 3  # columns of figures that fit a terminal


def tables(swept: Sweep) -> Iterator[RenderableType]:
    first = swept.results[0]
    if swept.interrupted:
        yield plain(INTERRUPTED, "bold")
    yield plain(f"{swept.scenario} under {first.rules}, seed {swept.seed}", "bold")
    yield plain(scope(swept))
    yield ""
    if len(swept.vary) == 2 and len(list(swept.vary.values())[1]) <= _WIDEST_GRID:
        yield plain(f"{heading(swept)}, with {list(swept.vary)[1]} across:")
        columns, lines = grid(swept)
        yield table(
            (next(iter(swept.vary)), *columns),
            (
                (name, *(percent(cell.metrics[swept.metric]) for cell in cells))
                for name, cells in lines
            ),
        )
    else:
        headings, *body = rows(swept)
        yield table(headings, body, labels=len(swept.vary) or 1)
    yield ""
    yield from map(plain, findings(swept))
    yield plain(f"Brackets hold 95% intervals. {key_to_marks(swept)}")


def scope(swept: Sweep) -> str:
    counts = sorted({cell.battles for cell in swept.results})
    battles = f"{counts[0]:,}" + (f" to {counts[-1]:,}" if len(counts) > 1 else "")
    return (
        f"Results for {swept.team}, whose aim is {AIMS[swept.objective]}. "
        f"Battles for each {'reading' if swept.readings else 'value'}: {battles}."
    )


def key_to_marks(swept: Sweep) -> str:
    return (
        f"Changes are in points from {title(swept.results[0])}, paired by battle. A * marks one "
        "that stands out from chance, allowing for the number tried."
    )


def heading(swept: Sweep) -> str:
    return next(group[swept.metric] for group in groups(swept.results[0]) if swept.metric in group)


def rows(swept: Sweep) -> Iterator[tuple[str, ...]]:
    """The headings, then a row for each batch. Rivals that changed nothing are left out."""
    yield (*(swept.vary or ["Reading"]), heading(swept), "Change", "")
    for cell in swept.results:
        if swept.readings and cell.finding == "identical":
            continue
        names = [title(cell)] if swept.readings else map(label, cell.varied.values())
        change = points(cell.effect) if cell.effect else ""
        yield (*names, percent(cell.metrics[swept.metric]), change, "*" * (cell.finding == "real"))


def grid(swept: Sweep) -> tuple[list[str], list[tuple[str, list[Cell]]]]:
    """The second key's values, and the batches for each of the first key's."""
    down, across = swept.vary.values()
    return list(map(label, across)), [
        (label(value), list(swept.results[n * len(across) : (n + 1) * len(across)]))
        for n, value in enumerate(down)
    ]


def findings(swept: Sweep) -> Iterator[str]:
    first, *others = swept.results
    if not others:  # it was interrupted before there was anything to compare
        return
    real = [cell for cell in others if cell.finding == "real"]
    subject = f'"{heading(swept)}"'
    if swept.readings:
        yield f"Rival readings that clearly change {subject}: {len(real)} of {len(others)}."
    elif real:
        yield f"{subject} depends on {' or '.join(swept.vary)}."
    else:
        yield f"{subject} shows no clear change with {' or '.join(swept.vary)}."
    if real:
        top = max(real, key=effect_size)
        assert top.effect
        yield (
            f"The largest change is with {title(top)}: {points(top.effect)} points, from "
            f"{percent(first.metrics[swept.metric])} with {title(first)}."
        )
    elif ends := [abs(x or 0) for c in others if c.effect for x in (c.effect.low, c.effect.high)]:
        yield f"Each is equal to {title(first)} within ±{100 * max(ends):.1f} points."
    if same := [title(cell) for cell in others if cell.finding == "identical"]:
        yield f"No figure changed at all with: {'; '.join(same)}."


def answer(solution: Solution) -> Iterator[RenderableType]:
    metric, key = METRICS[solution.metric], solution.key
    yield plain(f"{solution.scenario} under {solution.rules}, seed {solution.seed}", "bold")
    yield plain(f"Battles for each value: {solution.battles:,}.")
    yield ""
    yield table(
        (key, solution.metric),
        ((label(t.value), figure_with_interval(t.estimate, metric)) for t in solution.trials),
    )
    yield ""
    wanted = f"{solution.metric} = {solution.target:g}"
    verdicts = {
        "met": f"The target, {wanted}, is met within the interval.",
        "nearest": f"The target, {wanted}, is within the results' span, but not confirmed here.",
        "out-of-reach": f"The target, {wanted}, is out of reach of every value tried.",
    }
    yield plain(
        f"Nearest: {key}={label(solution.value)}, which gives "
        f"{figure_with_interval(solution.confirmed, metric)} on fresh battles "
        f"(seed {solution.confirmed_seed}).",
        "bold",
    )
    yield plain(verdicts[solution.verdict])
    if not solution.monotone:
        yield plain("The results both rise and fall, so values not tried may come nearer.")
