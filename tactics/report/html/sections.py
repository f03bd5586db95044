"""A report: its opening, then the sections that all have. Each is a template and its values."""

import gzip
import json
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from tactics.engine.model.tally import OUTCOME_NAMES
from tactics.formats.building.encounter import build_encounter
from tactics.formats.parsing.typing_out import for_unix, for_windows
from tactics.formats.specs.scenario import Scenario
from tactics.report import figures, reproduce
from tactics.report.html import charts, endings_chart
from tactics.report.html.grounds import Grounds
from tactics.report.html.openings import Section, opening, section
from tactics.report.html.replay_page import VIEWER
from tactics.report.html.shell import render, write_page
from tactics.report.narration.recording import EXCERPT_ROUNDS, record
from tactics.report.terminal import findings
from tactics.report.terminal.findings import names_in
from tactics.report.wording import figure_with_interval, spelt
from tactics.study.execution.provenance import release
from tactics.study.results import Tuning
from tactics.study.statistics.intervals import share
from tactics.study.statistics.metrics import METRICS
from tactics.study.survey import Exhibit, Survey


def write_report(
    path: Path, outcome: object, exhibits: Sequence[Exhibit], name: str, given: Mapping[str, Any]
) -> None:
    """`given` are the arguments of the public function of this `name`."""
    start, grounds = opening(outcome, exhibits), Grounds()
    start = replace(start, findings=[*start.findings, *reproduce.changes_made(given)])
    if isinstance(outcome, Tuning):
        given = reproduce.as_before_tuning(outcome, given)
    sections = [
        *start.sections,
        _metrics(exhibits, start.shown),
        *start.after_endings,
        _found(exhibits),
        section("heat", "Where it happens", exhibits=exhibits),
        _undetected(exhibits),
        section("replays", "Replays", exhibits=exhibits),
        _method(exhibits, start.seeds, reproduce.command_words(name, given)),
    ]
    batches = [_batch_data(each) | {"map": grounds.number(each.scenario)} for each in exhibits]
    write_page(
        path,
        start.title,
        render("report.html", opening=start, sections=sections),
        data={"batches": batches, **grounds.data, **start.data},
        scripts=[*VIEWER, "plan.js", "shades.js", "heat.js", "ways.js", "advice.js", "report.js"],
        styles=["stage.css", "replay.css", "report.css"],
    )


def _metrics(exhibits: Sequence[Exhibit], shown: str) -> Section:
    def drawn(names: Iterable[str]) -> dict[str, list[charts.Bar]]:
        return {
            figures.HEADINGS[name]: charts.bars(
                {each.label: each.result.metrics[name] for each in exhibits},
                partial(figure_with_interval, metric=METRICS[name]),
                top=1 if METRICS[name].estimate is share else None,
                series=True,
            )
            for name in names
        }

    results = [each.result for each in exhibits]
    return section(
        "metrics",
        "How it ends",
        endings=render("sections/endings.html", **endings_chart.stacked(exhibits)),
        leading=drawn(figures.leading(results)),
        lesser=drawn(figures.lesser(results)),
        rest=list(figures.of_the_rest(results)),
        shown=shown,
    )


def _undetected(exhibits: Sequence[Exhibit]) -> Section:
    ticks, curves = charts.undetected(exhibits)
    return section(
        "undetected", "Still undetected", ticks=ticks, axis=charts.evenly(ticks), curves=curves
    )


def _found(exhibits: Sequence[Exhibit]) -> Section:
    drawn = []
    for each in exhibits:
        finds, causes = findings.finds(each.result, names_in(each.scenario)), findings.causes(each)
        top = charts.highest(causes.values())
        drawn.append((charts.bars(finds, top=top), charts.bars(causes, top=top)))
    return section("found", "What found them", exhibits=exhibits, charts=drawn)


def _method(exhibits: Sequence[Exhibit], seeds: Sequence[int], words: Sequence[str]) -> Section:
    rulesets = [
        (rules, rules.build(), [o for o in rules.declared().values() if o.reading])
        for rules in dict.fromkeys(each.scenario.rules for each in exhibits)
    ]
    return section(
        "method",
        "How to reproduce it",
        command=for_unix(words),
        on_windows=for_windows(words),
        version=release(),
        seeds=list(dict.fromkeys([*seeds, *(each.seed for each in exhibits)])),
        rulesets=rulesets,
        spelt=spelt,
    )


def _batch_data(exhibit: Exhibit) -> dict[str, Any]:
    heat = heat_of(exhibit.scenario, exhibit.survey)
    return {"label": exhibit.label, **heat, "replays": dict(_replays(exhibit))}


def heat_of(scenario: Scenario, survey: Survey) -> dict[str, Any]:
    """For `page/heat.js`."""
    board = build_encounter(scenario).board

    def squares(counts: Iterable[tuple[int, int]]) -> list[tuple[int, int, int]]:
        return [(board.x(square), board.y(square), count) for square, count in sorted(counts)]

    names = list(names_in(scenario).values())
    finds = sorted(survey.finds.items(), key=lambda entry: (-entry[1], entry[0]))
    found: Counter[int] = Counter()
    for find, count in finds:
        found[find.square] += count
    layers = {"walk": survey.walked, "hide": survey.hid, "found": found, "fall": survey.fell}
    return {
        "battles": survey.battles,
        "heat": {name: squares(counts.items()) for name, counts in layers.items()},
        "finds": [(f.square, findings.found_by(names[f.finder], f.cause), n) for f, n in finds],
    }


def _replays(exhibit: Exhibit) -> Iterator[tuple[str, dict[str, Any]]]:
    survey = exhibit.survey

    @cache  # the longest battle may be a typical one too
    def packed(battle: int, excerpt: bool) -> str:
        recording = record(exhibit.scenario, exhibit.seed, battle, excerpt=excerpt)
        text = json.dumps(recording, separators=(",", ":"))
        return b64encode(gzip.compress(text.encode(), mtime=0)).decode()

    for kind, ending in (
        ("success", survey.typical(success=True)),
        ("failure", survey.typical(success=False)),
        ("longest", survey.longest()),
    ):
        if ending is None:
            continue
        battle, long = survey.examples[ending], ending.rounds > EXCERPT_ROUNDS
        caption = (
            f"Battle {battle} of seed {exhibit.seed}: {OUTCOME_NAMES[ending.outcome]} in round "
            f"{ending.rounds}, {'after being found' if ending.found else 'never found'}."
        )
        if long:
            caption += " This is its start, any first find and its end. tactics play has it all."
        yield kind, {"caption": caption, "gzip": packed(battle, long)}
