"""The tables and findings of `sweep`."""

from collections.abc import Iterator
from itertools import zip_longest
from math import ceil

from rich.console import RenderableType

from tactics.report import endings
from tactics.report.figures import heading_of
from tactics.report.terminal.console import plain, side_by_side, table
from tactics.report.wording import (
    FAMILIES_DIFFER,
    INTERRUPTED,
    change,
    figure_with_interval,
    listing,
    results_for,
)
from tactics.study.comparing.axes import label
from tactics.study.comparing.sweeps import Cell, Sweep, by_ruleset, effect_size, title
from tactics.study.statistics.metrics import METRICS, PAIRED

_WIDEST_GRID = 3  # columns of figures that fit a terminal


def tables(swept: Sweep) -> Iterator[RenderableType]:
    parts = by_ruleset(swept)
    if swept.interrupted:
        yield plain(INTERRUPTED, "bold")
    yield plain(f"{swept.scenario} under {under(swept)}, seed {swept.seed}", "bold")
    yield plain(scope(swept))
    yield ""
    if len(parts) == 1:
        yield from _alone(swept)
        yield from map(plain, findings(swept))
    elif swept.readings:
        for rules, part in parts.items():
            yield plain(f"Under {rules}", "bold")
            yield from _alone(part)
            yield from map(plain, _findings_under_one(part))
            yield ""
        yield from map(plain, _cautions(swept))
    else:
        yield from map(plain, findings(swept))
        yield ""
        yield plain(f"{heading(swept)}, by {' and '.join(swept.vary)}", "bold")
        yield from side_by_side(_columns(swept), labels=len(swept.vary))
    yield plain(f"Brackets hold 95% intervals. {key_to_marks(swept)}")


def _alone(swept: Sweep) -> Iterator[RenderableType]:
    """The table of one ruleset."""
    if len(swept.vary) == 2 and len(list(swept.vary.values())[1]) <= _WIDEST_GRID:
        yield plain(f"{heading(swept)}, with {list(swept.vary)[1]} across:")
        columns, lines = grid(swept)
        yield table(
            (next(iter(swept.vary)), *columns),
            ((name, *(figure(swept, cell) for cell in cells)) for name, cells in lines),
        )
    else:
        headings, *body = rows(swept)
        yield table(headings, body, labels=len(swept.vary) or 1)
    yield ""


def _columns(swept: Sweep) -> list[list[str]]:
    """The headings, then a row for each value, with a column for each ruleset."""
    parts = by_ruleset(swept)
    lines = [[*(key.rpartition(".")[2] for key in swept.vary), *parts]]
    for cells in zip_longest(*(part.results for part in parts.values())):
        figures = (figure(swept, cell) + _mark(cell).ljust(1) if cell else "" for cell in cells)
        lines.append([*map(label, cells[0].varied.values()), *figures])
    return lines


def under(swept: Sweep) -> str:
    first, *others = by_ruleset(swept)
    return f"{len(others) + 1} rulesets" if others else first


def figure(swept: Sweep, cell: Cell) -> str:
    return figure_with_interval(cell.metrics[swept.metric], METRICS[swept.metric])


def scope(swept: Sweep) -> str:
    counts = sorted({cell.battles for cell in swept.results})
    battles = f"{counts[0]:,}" + (f" to {counts[-1]:,}" if len(counts) > 1 else "")
    return (
        f"{results_for(swept.team, swept.objective)}. "
        f"Battles for each {'reading' if swept.readings else 'value'}: {battles}."
    )


def key_to_marks(swept: Sweep) -> str:
    unit = " in points" * (swept.metric in PAIRED)
    own = " under the same ruleset" * (len(by_ruleset(swept)) > 1)
    return (
        f"Changes are{unit} from {title(swept.results[0])}{own}, paired by battle. A * marks one "
        "that stands out from chance, allowing for the number tried."
    )


def heading(swept: Sweep) -> str:
    return heading_of(swept.metric, swept.objective)


def rows(swept: Sweep) -> Iterator[tuple[str, ...]]:
    """The headings, then a row for each batch. Rivals that changed nothing are left out."""
    yield (*(swept.vary or ["Reading"]), heading(swept), "Change", "")
    for cell in swept.results:
        if swept.readings and cell.finding == "identical":
            continue
        names = [title(cell)] if swept.readings else map(label, cell.varied.values())
        effect = change(cell.effect, METRICS[swept.metric]) if cell.effect else ""
        yield (*names, figure(swept, cell), effect, _mark(cell))


def grid(swept: Sweep) -> tuple[list[str], list[tuple[str, list[Cell]]]]:
    """The second key's values, and the batches for each of the first key's."""
    down, across = swept.vary.values()
    return list(map(label, across)), [
        (label(value), list(swept.results[n * len(across) : (n + 1) * len(across)]))
        for n, value in enumerate(down)
    ]


def findings(swept: Sweep) -> Iterator[str]:
    several = len(by_ruleset(swept)) > 1
    yield from _findings_under_each(swept) if several else _findings_under_one(swept)
    yield from _cautions(swept)


def _findings_under_each(swept: Sweep) -> Iterator[str]:
    parts = by_ruleset(swept)
    moved = [rules for rules, part in parts.items() if _real(part)]
    subject, keys = f'"{heading(swept)}"', " or ".join(swept.vary) or "the readings"
    if moved:
        yield f"{subject} clearly changes with {keys} under {len(moved)} of {under(swept)}."
    else:
        yield f"{subject} shows no clear change with {keys} under any ruleset."
    for rules, part in parts.items():
        lacking = swept.lacking.get(rules, [])
        if lacking:
            yield f"{rules} has no option {listing(lacking, 'or')}, and so is not changed by it."
        if len(part.results) == 1 or (lacking and len(lacking) == len(swept.vary)):
            continue
        if all(cell.finding == "identical" for cell in part.results[1:]):
            yield f"Under {rules}, no figure changed at all."
        else:
            size = _size(part)
            yield f"Under {rules}, {size[0].lower()}{size[1:]}"


def _findings_under_one(swept: Sweep) -> Iterator[str]:
    others, real = swept.results[1:], _real(swept)
    if not others:  # it was interrupted before there was anything to compare
        return
    subject = f'"{heading(swept)}"'
    if swept.readings:
        yield f"Rival readings that clearly change {subject}: {len(real)} of {len(others)}."
    elif real:
        yield f"{subject} depends on {' or '.join(swept.vary)}."
    else:
        yield f"{subject} shows no clear change with {' or '.join(swept.vary)}."
    yield _size(swept)
    if same := [title(cell) for cell in others if cell.finding == "identical"]:
        yield f"No figure changed at all with: {'; '.join(same)}."


def _size(swept: Sweep) -> str:
    """The largest real change under one ruleset, or else how large any could be."""
    first, *others = swept.results
    metric, is_share = METRICS[swept.metric], swept.metric in PAIRED
    if real := _real(swept):
        top = max(real, key=effect_size)
        assert top.effect
        return (
            f"The largest change is with {title(top)}: {change(top.effect, metric)}"
            f"{' points' * is_share}, from {figure(swept, first)} with {title(first)}."
        )
    ends = [end for each in others if each.effect for end in (each.effect.low, each.effect.high)]
    known = [abs(end) for end in ends if end is not None]
    if not known or len(known) < len(ends):
        return "Some batches have too few battles with this figure to measure a change."
    reach = f"{100 * max(known):.1f} points" if is_share else f"{ceil(100 * max(known)) / 100:.2f}"
    return f"Each is equal to {title(first)} within ±{reach}."


def _cautions(swept: Sweep) -> Iterator[str]:
    if swept.metric == "first_detection":
        yield (
            "The round counts only battles in which someone was found, so it can move because "
            "different battles count. See --metric undetected too."
        )
    several = len(by_ruleset(swept)) > 1
    if several and len({cell.family for cell in swept.results}) > 1:
        yield FAMILIES_DIFFER
    yield from endings.warning(
        [(f"with {title(cell)}" + f" under {cell.rules}" * several, cell) for cell in swept.results]
    )


def _real(swept: Sweep) -> list[Cell]:
    return [cell for cell in swept.results if cell.finding == "real"]


def _mark(cell: Cell) -> str:
    return "*" * (cell.finding == "real")
