"""A report: its opening, then the sections that all have. Each is a template and its values."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from markupsafe import Markup

from tactics.engine.battle import Battle
from tactics.engine.model.tally import OUTCOME_NAMES
from tactics.formats.building.encounter import build_encounter
from tactics.report.html import charts, endings_chart
from tactics.report.html.openings import Section, opening, section
from tactics.report.html.shell import render, write_page
from tactics.report.maps.backdrop import backdrop
from tactics.report.maps.svg import ground, sample
from tactics.report.narration.recording import record
from tactics.report.terminal import findings
from tactics.report.terminal.results import groups
from tactics.report.wording import figure_with_interval, spelt
from tactics.study.execution.provenance import release
from tactics.study.looking.floor_plan import FloorPlan
from tactics.study.statistics.intervals import share
from tactics.study.statistics.metrics import METRICS
from tactics.study.survey import Exhibit


def write_report(path: Path, outcome: object, exhibits: Sequence[Exhibit], command: str) -> None:
    start = opening(outcome, exhibits)
    sections = [
        *start.sections,
        _metrics(exhibits, start.shown),
        _undetected(exhibits),
        _heat(exhibits),
        _found(exhibits),
        section("replays", "Replays", exhibits=exhibits),
        _method(exhibits, command),
    ]
    encounter = build_encounter(exhibits[0].scenario)
    picture = backdrop(exhibits[0].scenario.map)
    data = {
        "width": encounter.board.width,
        "height": encounter.board.height,
        "ground": ground(encounter, under='<g id="heat-squares"/>', picture=picture),
        "replayGround": ground(encounter, light=False, doors=False, picture=picture),
        "batches": list(map(_batch_data, exhibits)),
    }
    write_page(
        path,
        start.title,
        render("report.html", opening=start, sections=sections),
        data=data,
        scripts=["spells.js", "marks.js", "replay.js", "report.js"],
        styles=["replay.css", "report.css"],
    )


def _metrics(exhibits: Sequence[Exhibit], shown: str) -> Section:
    drawn = {
        heading: charts.bars(
            {each.label: each.result.metrics[name] for each in exhibits},
            partial(figure_with_interval, metric=METRICS[name]),
            top=1 if METRICS[name].estimate is share else None,
            series=True,
        )
        for group in groups(exhibits[0].result)
        for name, heading in group.items()
    }
    endings = render("sections/endings.html", **endings_chart.stacked(exhibits))
    return section("metrics", "Metrics", endings=endings, charts=drawn, shown=shown)


def _undetected(exhibits: Sequence[Exhibit]) -> Section:
    ticks, curves = charts.undetected(exhibits)
    return section("undetected", "Still undetected", ticks=ticks, curves=curves)


def _heat(exhibits: Sequence[Exhibit]) -> Section:
    plan = FloorPlan(Battle(build_encounter(exhibits[0].scenario)))
    legend = {plan.meaning(kind): Markup(sample(kind)) for kind in plan.kinds()}
    return section("heat", "Where it happens", exhibits=exhibits, legend=legend)


def _found(exhibits: Sequence[Exhibit]) -> Section:
    drawn = [
        (charts.bars(findings.causes(each)), charts.bars(findings.finders(each)))
        for each in exhibits
    ]
    return section("found", "What found them", exhibits=exhibits, charts=drawn)


def _method(exhibits: Sequence[Exhibit], command: str) -> Section:
    rulesets = [
        (rules, rules.build(), [o for o in rules.declared().values() if o.reading])
        for rules in dict.fromkeys(each.scenario.rules for each in exhibits)
    ]
    return section(
        "method",
        "How to reproduce it",
        command=command,
        version=release(),
        seeds=list(dict.fromkeys(each.seed for each in exhibits)),
        rulesets=rulesets,
        spelt=spelt,
    )


def _batch_data(exhibit: Exhibit) -> dict[str, Any]:
    survey, board = exhibit.survey, build_encounter(exhibit.scenario).board

    def squares(counts: Iterable[tuple[int, int]]) -> list[tuple[int, int, int]]:
        return [(board.x(square), board.y(square), count) for square, count in sorted(counts)]

    layers = {"walk": survey.walked, "hide": survey.hid, "found": survey.found_at}
    layers["fall"] = survey.fell
    return {
        "label": exhibit.label,
        "battles": survey.battles,
        "heat": {name: squares(counts.items()) for name, counts in layers.items()},
        "replays": dict(_replays(exhibit)),
    }


def _replays(exhibit: Exhibit) -> Iterator[tuple[str, dict[str, Any]]]:
    survey = exhibit.survey
    for kind, ending in (
        ("success", survey.typical(success=True)),
        ("failure", survey.typical(success=False)),
        ("longest", survey.longest()),
    ):
        if ending is None:
            continue
        battle = survey.examples[ending]
        text = json.dumps(record(exhibit.scenario, exhibit.seed, battle), separators=(",", ":"))
        caption = (
            f"Battle {battle} of seed {exhibit.seed}: {OUTCOME_NAMES[ending.outcome]} in round "
            f"{ending.rounds}, {'after being found' if ending.found else 'never found'}."
        )
        packed = b64encode(gzip.compress(text.encode(), mtime=0)).decode()
        yield kind, {"caption": caption, "gzip": packed}
