"""The output of `explain`: the answer, then the shares, then each ruleset's figures."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table

from tactics.report.terminal import explained
from tactics.report.terminal.console import plain, subheading, table
from tactics.study.explaining.explanation import Explanation
from tactics.study.tuning.best_responses import points


def tables(found: Explanation) -> Iterator[RenderableType]:
    yield plain(f"{found.scenario}: {found.rules[0]} against {found.rules[1]}", "bold")
    yield plain(explained.headline(found), "bold")
    yield from map(plain, explained.answer(found))
    yield from _shares(found)

    yield from subheading("How far they got")
    yield from _table(explained.funnel(found))
    yield plain(explained.ON_FUNNEL)
    if any(each.first_finds for each in found.profiles):
        yield ""
        yield from _table(explained.first_finds(found))
        yield plain(explained.ON_FINDS)

    yield from subheading("Success against Stealth")
    yield from (plain(explained.on_stealth(found, each)) for each in found.profiles)
    yield ""
    yield from _table(explained.rungs(found))

    yield from subheading("Swing: how much the first Stealth check decides")
    yield from (plain(explained.on_swing(found, each)) for each in found.profiles)
    yield ""
    yield from _table(explained.bands(found))
    yield plain(explained.ON_SWING)

    yield from subheading("Cost at the table")
    yield from _table(explained.costs(found))
    yield plain(explained.ON_COST)
    yield ""
    yield from map(plain, explained.scope(found))
    yield plain(" ".join(["Brackets hold 95% intervals.", *explained.cautions(found)]))


def _shares(found: Explanation) -> Iterator[RenderableType]:
    rest = list(explained.on_the_rest(found))
    if found.shares or rest:
        yield from subheading(explained.direction(found))
    width = max((len(points(each.share)) for each in found.shares), default=0)
    for finding, name in explained.FINDINGS.items():
        if not (shares := explained.with_finding(found, finding)):
            continue
        grid = Table.grid(padding=(0, 2))
        if finding != "identical":
            grid.add_column(justify="right", no_wrap=True, min_width=width)
        grid.add_column(overflow="fold")
        for each in shares:
            figure = [] if finding == "identical" else [plain(points(each.share))]
            grid.add_row(*figure, plain(explained.label(each.differences)))
            if each.uneven:
                grid.add_row("", plain(explained.unevenness(found, each), "dim"))
        yield plain(f"{name}:")
        yield Padding(grid, (0, 0, 0, 2), expand=False)
    yield from map(plain, rest)
    if found.shares:
        yield plain(explained.ON_SHARES)


def _table(rows: explained.Rows) -> Iterator[RenderableType]:
    yield table(rows[0], rows[1:])
