"""The tables of `run` and `compare`."""

from collections.abc import Iterator
from math import ceil
from textwrap import fill

from rich.console import RenderableType

from tactics.formats.parsing.errors import counted
from tactics.report import endings
from tactics.report.terminal import differences, tuning
from tactics.report.terminal.console import plain, side_by_side, table
from tactics.report.wording import (
    AIMS,
    FAMILIES_DIFFER,
    INTERRUPTED,
    changed_in,
    figure_with_interval,
    interval,
    mean,
    one_timing,
)
from tactics.study.results import Result, Study
from tactics.study.statistics.metrics import METRICS, UNIT_METRICS

# Three to a table, which is what fits 80 columns beside a ruleset's name.
_GROUPS = (
    {"success": "Success", "defeat": "Defeat", "timeout": "Out of time"},
    {"undetected": "Never found", "unnoticed": "Never suspected", "clean_success": "Won unfound"},
    {
        "rounds": "Rounds",
        "first_detection": "Found in round",
        "stealth_dice_per_round": "Stealth dice/round",
    },
    {
        "damage_dealt": "Damage dealt",
        "damage_taken": "Damage taken",
        "wasted_attacks": "Wasted attacks",
    },
)
_ENDING_WIDTH = 8  # letters in a line of a heading
_UNIT_HEADINGS = {
    "turns_hidden": "Turns\nhidden",
    "attacks_made": "Attacks\nmade",
    "share_from_hiding": "From\nhiding",
    "attacks_received": "Attacks\nreceived",
    "found_first": "Found\nfirst",
    "downed": "Downed",
}


def groups(result: Result) -> tuple[dict[str, str], ...]:
    alarm = [{"alarm": "Alarm rung"}] if "alarm" in result.metrics else []
    return (*_GROUPS[:2], *alarm, *_GROUPS[2:])


def batch(study: Study) -> Iterator[RenderableType]:
    (result,) = study.results
    yield from _heading(study, f"under {result.rules} ({result.family} family)")
    rows = []
    for name, heading in _lines(study):
        estimate, metric = result.metrics[name], METRICS[name]
        rows.append((heading, mean(estimate, metric), interval(estimate, metric)))
    yield table(("", "Mean", "95% interval"), rows)
    yield ""
    yield from _losses(study)
    yield table(
        ("Per battle", *_UNIT_HEADINGS.values()),
        (
            (unit, *(mean(metrics[name], UNIT_METRICS[name]) for name in _UNIT_HEADINGS))
            for unit, metrics in result.units.items()
        ),
    )
    yield from _timings(study)
    if study.baseline:
        yield from differences.against(study.baseline)


def _lines(study: Study) -> Iterator[tuple[str, str]]:
    """Each metric with its heading. The endings are set in under their outcomes."""
    labels = endings.labels(study.objective)
    for group in groups(study.results[0]):
        for name, heading in group.items():
            yield name, heading
            yield from ((part, f"  {labels[part]}") for part in endings.PARTS.get(name, ()))


def comparison(study: Study) -> Iterator[RenderableType]:
    yield from _heading(study, "under each ruleset")
    for group in groups(study.results[0]):
        rows = (
            (
                result.rules,
                *(figure_with_interval(result.metrics[name], METRICS[name]) for name in group),
            )
            for result in study.results
        )
        yield from side_by_side([("Ruleset", *group.values()), *rows])
        if "success" in group:
            yield from _endings(study)
            yield from _losses(study)
    yield plain("Brackets hold 95% intervals. Wasted attacks are those lost on hidden targets.")
    families = dict.fromkeys(result.family for result in study.results)
    if len(families) > 1:
        yield plain(FAMILIES_DIFFER)
        for family in families:
            members = (result.rules for result in study.results if result.family == family)
            yield plain(f"The {family} family: {', '.join(members)}.")
    yield from _timings(study)
    yield from differences.tables(study)
    yield from tuning.behind(study)


def _endings(study: Study) -> Iterator[RenderableType]:
    """Five figures fit on a line only without their intervals, so the widest stands for all."""
    labels = endings.labels(study.objective)
    yield table(
        ("Ruleset", *(fill(label, _ENDING_WIDTH) for label in labels.values())),
        (
            (result.rules, *(mean(result.metrics[name], METRICS[name]) for name in labels))
            for result in study.results
        ),
    )
    shown = (result.metrics[name] for result in study.results for name in labels)
    reach = max(
        abs((end or 0) - (each.mean or 0)) for each in shown for end in (each.low, each.high)
    )
    yield plain(f"Each of these has a 95% interval within ±{ceil(1000 * reach) / 10} points.")
    yield ""


def _losses(study: Study) -> Iterator[RenderableType]:
    for sentence in endings.warning_by_ruleset(study.results):
        yield plain(sentence, "bold")
        yield ""


def _timings(study: Study) -> Iterator[RenderableType]:
    timed = [(result.rules, result.timing) for result in study.results if result.timing]
    if timed:
        yield ""
    for rules, timing in timed:
        yield plain(one_timing(rules, timing))
    if timed:
        yield plain(
            "Such a result hangs on one timing. Give the patrols random_start = true, or move a "
            "post or the start, to see how much."
        )


def _heading(study: Study, under: str) -> Iterator[RenderableType]:
    counts = [result.battles for result in study.results]
    fewest, most = min(counts), max(counts)
    battles = counted(most, "battle")
    if fewest < most:
        battles = f"{fewest:,} to {battles}"
    if study.interrupted:
        yield plain(INTERRUPTED, "bold")
    yield plain(f"{study.scenario}: {battles} {under}, seed {study.seed}", "bold")
    yield plain(f"Results for {study.team}, whose aim is {AIMS[study.objective]}.")
    yield from map(plain, changed_in(study.results))
    yield ""
