"""The tables of `run` and `compare`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil
from textwrap import fill

from rich.console import RenderableType

from tactics.formats.parsing.errors import counted
from tactics.report import endings, figures
from tactics.report.figures import HEADINGS
from tactics.report.ranking import Ranking
from tactics.report.terminal import differences, tuning
from tactics.report.terminal.console import plain, side_by_side, table
from tactics.report.terminal.findings import way_found
from tactics.report.wording import (
    FAMILIES_DIFFER,
    INTERRUPTED,
    changed_in,
    figure_with_interval,
    interval,
    mean,
    one_timing,
    percent,
    results_for,
)
from tactics.study.results import Result, Study
from tactics.study.statistics.metrics import METRICS, UNIT_METRICS

_MOST_FINDS = 5
_ENDING_WIDTH = 8  # letters in a line of a heading
_UNIT_HEADINGS = {
    "turns_hidden": "Turns\nhidden",
    "attacks_made": "Attacks\nmade",
    "share_from_hiding": "From\nhiding",
    "attacks_received": "Attacks\nreceived",
    "found_first": "Found\nfirst",
    "downed": "Downed",
}


def batch(study: Study) -> Iterator[RenderableType]:
    (result,) = study.results
    yield from _heading(study, f"under {result.rules} ({result.family} family)")
    labels = endings.labels(study.objective)
    leading = {}
    for name in dict.fromkeys(["success", "defeat", "timeout", *figures.leading([result])]):
        leading[name] = HEADINGS[name]
        leading |= {part: f"  {labels[part]}" for part in endings.PARTS.get(name, ())}
    yield from _column(result, leading)
    yield from _losses(study)
    if result.finds:
        yield table(("First found by", "Through", "Of all battles"), _finds(result), labels=2)
        if more := result.finds[_MOST_FINDS:]:
            yield plain(f"--json has {counted(len(more), 'rarer one')} too.")
        yield ""
    lesser = (name for name in figures.lesser([result]) if name not in leading)
    yield from _column(result, {name: HEADINGS[name] for name in lesser})
    yield table(
        ("Per battle", *_UNIT_HEADINGS.values()),
        (
            (unit, *(mean(metrics[name], UNIT_METRICS[name]) for name in _UNIT_HEADINGS))
            for unit, metrics in result.units.items()
        ),
    )
    yield from map(plain, figures.of_the_rest([result], leading))
    yield from _timings(study)
    if study.baseline:
        yield from differences.against(study.baseline)


def _column(result: Result, headings: Mapping[str, str]) -> Iterator[RenderableType]:
    rows = []
    for name, heading in headings.items():
        estimate, metric = result.metrics[name], METRICS[name]
        rows.append((heading, mean(estimate, metric), interval(estimate, metric)))
    yield table(("", "Mean", "95% interval"), rows)
    yield ""


def _finds(result: Result) -> list[tuple[str, str, str]]:
    return [(f.unit, way_found(f.cause), percent(f.share)) for f in result.finds[:_MOST_FINDS]]


def comparison(study: Study) -> Iterator[RenderableType]:
    yield from _heading(study, "under each ruleset")
    ranking = Ranking(study.results)
    ranked = replace(study, results=ranking.results)
    if len(study.results) > 1:
        yield plain(ranking.verdict(), "bold")
        yield ""
    yield from _across(ranked, figures.leading(study.results))
    yield from _endings(ranked)
    yield from _losses(ranked)
    if len(study.results) > 2:
        yield from differences.every_pair(study.results)
    if finds := [(each.rules, *_finds(each)[0]) for each in ranked.results if each.finds]:
        yield table(("Ruleset", "Most found by", "Through", "Of all battles"), finds, labels=3)
        yield ""
    yield from _across(ranked, figures.lesser(study.results))
    yield from map(plain, figures.of_the_rest(study.results))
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


def _across(study: Study, names: Sequence[str]) -> Iterator[RenderableType]:
    rows = (
        (each.rules, *(figure_with_interval(each.metrics[name], METRICS[name]) for name in names))
        for each in study.results
    )
    return side_by_side([("Ruleset", *(HEADINGS[name] for name in names)), *rows])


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
    yield plain(f"{results_for(study.team, study.objective)}.")
    yield from map(plain, changed_in(study.results))
    yield ""
