"""The output of `compare` on several maps or at several levels: verdicts, then the figures."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, zip_longest

from rich.console import RenderableType

from tactics.report.terminal import verdicts
from tactics.report.terminal.console import indented, plain, side_by_side
from tactics.report.wording import INTERRUPTED, listing, percent
from tactics.study.comparing.conditions import Comparison, Condition
from tactics.study.results import Result

_TIMING = (
    "A ~ marks a result that hangs on one timing: most battles have the same first find. Give the "
    "patrols random_start = true to see how much that matters."
)


def tables(compared: Comparison) -> Iterator[RenderableType]:
    if compared.interrupted:
        yield plain(INTERRUPTED, "bold")
    yield plain(f"{listing(compared.scenarios)}: {verdicts.scope(compared)}", "bold")
    yield plain(verdicts.aims(compared))
    yield ""
    yield plain(verdicts.headline(compared), "bold")
    yield from map(plain, [*verdicts.key_to_levels(compared), *verdicts.limits(compared)])
    yield ""
    yield from _verdicts(compared)
    yield from _figures(compared)
    yield plain(key_to_marks(compared))
    yield from map(plain, verdicts.cautions(compared))


def figure(result: Result) -> str:
    return percent(result.metrics["success"]) + ("~" if result.timing else " ")


def key_to_marks(compared: Comparison) -> str:
    timed = any(result.timing for each in compared.conditions for result in each.results)
    return "Brackets hold 95% intervals, and leads are paired by battle." + f" {_TIMING}" * timed


def _verdicts(compared: Comparison) -> Iterator[RenderableType]:
    for verdict, name in verdicts.NAMES.items():
        if not (orderings := verdicts.with_verdict(compared, verdict)):
            continue
        yield plain(f"{name}: {verdicts.meaning(compared, verdict)}", "bold")
        if verdict == "always" and len(compared.orderings) > 1:
            yield from (indented(each, 2) for each in verdicts.chains(orderings))
        else:
            for each in orderings:
                yield indented(verdicts.pair(each), 2)
                yield from (indented(line, 4) for line in verdicts.evidence(compared, each))
        yield ""


def _figures(compared: Comparison) -> Iterator[RenderableType]:
    conditions = compared.conditions
    if compared.robust and len(compared.scenarios) == 1:
        for guards, group in groupby(conditions, lambda each: each.guards):
            yield plain(f"Success with guards {guards}, by the intruders' play", "bold")
            yield from _table(compared, {each.intruders or "": _column(each) for each in group})
        return
    if written := {each.scenario: _column(each) for each in conditions if not each.settings}:
        yield plain("Success" + ", with both sides as written" * compared.robust, "bold")
        yield from _table(compared, written)
    if compared.robust:
        yield plain("Success, from the lowest level to the highest. --json has each one", "bold")
        maps = groupby(conditions, lambda each: each.scenario)
        yield from _table(compared, {name: _ranges(list(group)) for name, group in maps})


def _table(compared: Comparison, columns: Mapping[str, list[str]]) -> Iterator[RenderableType]:
    rows = zip_longest(compared.rules, *columns.values(), fillvalue="")
    return side_by_side([("Ruleset", *columns), *rows])


def _column(condition: Condition) -> list[str]:
    return list(map(figure, condition.results))


def _ranges(conditions: Sequence[Condition]) -> list[str]:
    means: dict[str, list[float]] = {}
    for result in (result for each in conditions for result in each.results):
        means.setdefault(result.rules, []).append(result.metrics["success"].mean or 0)
    return [f"{min(each):.1%} to {max(each):.1%}" for each in means.values()]
