"""Paired differences, gains over a control and changes from a baseline, as tables and in words."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from tactics.report.ranking import Ranking
from tactics.report.terminal.console import plain, side_by_side, table
from tactics.study.comparing.baseline import RISK
from tactics.study.results import Baseline, Result, Study
from tactics.study.statistics.intervals import Estimate, sign_of
from tactics.study.statistics.metrics import PAIRED
from tactics.study.tuning.best_responses import points


def verdict(difference: Estimate) -> str:
    """A sign is claimed only if the whole interval has it. The bound of "equal" is rounded up."""
    assert difference.low is not None and difference.high is not None
    if sign_of(difference):
        return "higher" if difference.low > 0 else "lower"
    tenths = -(-max(-difference.low, difference.high) * 1000 // 1)
    return f"equal within ±{tenths / 10:.1f} points"


def every_pair(results: list[Result]) -> Iterator[RenderableType]:
    ranking = Ranking(results)
    numbers = [str(n) for n in range(1, len(results) + 1)]
    rows = [("", "Ruleset", *(f"{n} " for n in numbers))]
    for number, one in zip(numbers, ranking.results, strict=True):
        leads = (ranking.lead(one, other) for other in ranking.results)
        rows.append((number, one.rules, *map(_in_brief, leads)))
    yield plain("Points of success over each other ruleset, on the same battles", "bold")
    yield plain("A * marks a gap whose 95% interval leaves out 0.")
    yield from side_by_side(rows, labels=2)


def _in_brief(lead: Estimate) -> str:
    return "" if lead.mean is None else f"{100 * lead.mean:+z.0f}{'*' if sign_of(lead) else ' '}"


def tables(study: Study) -> Iterator[RenderableType]:
    first, *others = study.results
    if paired := [result for result in others if result.differences]:
        yield ""
        yield plain(f"Points above {first.rules}, on the same battles", "bold")
        rows = [(each.rules, *_judged(each.differences["success"])) for each in paired]
        yield table(("Ruleset", "Success", "Finding"), rows)
        yield ""
        rows = [(each.rules, *_judged(each.differences["undetected"])) for each in paired]
        yield table(("Ruleset", "Never found", "Finding"), rows)
    controls = {each.rules: each.control for each in study.results if each.control}
    if not first.control:
        return
    yield ""
    yield plain(
        f"Points of success gained over {first.control.script}, on the same battles", "bold"
    )
    gains = [
        (rules, f"{control.metrics['success'].mean:.1%}", *_judged(control.gains["success"]))
        for rules, control in controls.items()
    ]
    yield table(("Ruleset", "Control", "Gain", "Finding"), gains)
    rows = [
        (rules, *_judged(control.differences["success"]))
        for rules, control in controls.items()
        if control.differences
    ]
    if rows:
        yield ""
        yield plain(f"Those gains, less the gain under {first.rules}", "bold")
        yield table(("Ruleset", "Difference", "Finding"), rows)


def _judged(difference: Estimate) -> tuple[str, str]:
    return points(difference), verdict(difference)


def sentences(results: list[Result]) -> Iterator[str]:
    """Of the gains over a control, if there is one."""
    first, *others = results
    for each in results:
        if each.control:
            subject = f"Under {each.rules}, success with the team's own scripts"
            yield _sentence(subject, each.control.gains["success"], f"with {each.control.script}")
    for each in others:
        if each.control and each.control.differences:
            subject = f"The gain over {each.control.script} under {each.rules}"
            yield _sentence(subject, each.control.differences["success"], f"under {first.rules}")


def _sentence(subject: str, difference: Estimate, other: str) -> str:
    found = verdict(difference)
    if not sign_of(difference):
        return f"{subject} and {other} is {found}."
    return f"{subject} is {found} than {other}: {points(difference)} points."


def against(baseline: Baseline) -> Iterator[Text]:
    real = [change for change in baseline.changes if change.real]
    count = len(baseline.changes)
    yield Text()
    if real:
        yield plain(f"CHANGED from {baseline.file}: {len(real)} of {count} figures", "bold red")
    else:
        yield plain(f"No real change from {baseline.file} in {count} figures.", "bold")
    for change in real:
        spec = ".1%" if change.key in PAIRED else ".6g"
        yield plain(
            f"  {change.key}: was {change.before.mean:{spec}}, is {change.after.mean:{spec}}"
        )
    for change in baseline.changes:
        if change.key == "success" and not change.real and change.rise.low is not None:
            yield plain(f"Success is {verdict(change.rise)}.")
    if real:
        yield plain(f"Luck alone fails this check about {RISK:.0%} of the time, or less.")
