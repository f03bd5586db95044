"""A report is a finding and a list of sections. Each section is a template and its values."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, singledispatch
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from markupsafe import Markup

from tactics.engine.battle import Battle
from tactics.engine.tally import OUTCOME_NAMES
from tactics.formats.encounter import build_encounter
from tactics.report import charts, findings, sweep_page, sweeps
from tactics.report.backdrop import backdrop
from tactics.report.catalogue import spelt
from tactics.report.html import render, write_page
from tactics.report.map_picture import sample
from tactics.report.map_svg import ground
from tactics.report.results import AIMS, figure_with_interval, groups
from tactics.report.tournament import rating_with_interval
from tactics.study.floor_plan import KINDS, FloorPlan
from tactics.study.intervals import share
from tactics.study.metrics import METRICS
from tactics.study.recording import record
from tactics.study.results import Study, Tuning
from tactics.study.survey import Exhibit
from tactics.study.sweeps import Sweep
from tactics.study.tournament import Tournament
from tactics.study.tuning import points


@dataclass(frozen=True)
class Section:
    name: str  # its anchor
    title: str
    body: Markup


@dataclass(frozen=True)
class Opening:
    """What is particular to one command. `shown` says which battles the exhibits are."""

    title: str
    scope: str
    findings: list[str]
    sections: Sequence[Section] = ()
    shown: str = ""


def write_report(path: Path, outcome: object, exhibits: Sequence[Exhibit], command: str) -> None:
    start = opening(outcome, exhibits)
    sections = [
        *start.sections,
        _metrics(exhibits, start.shown),
        _undetected(exhibits),
        _heat(exhibits),
        _found(exhibits),
        _section("replays", "Replays", exhibits=exhibits),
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
        scripts=["marks.js", "replay.js", "report.js"],
        styles=["replay.css", "report.css"],
    )


@singledispatch
def opening(outcome: object, exhibits: Sequence[Exhibit]) -> Opening:
    """Register one for each kind of result."""
    raise TypeError(f"no report is made of a {type(outcome).__name__}")


@opening.register
def _(study: Study, exhibits: Sequence[Exhibit]) -> Opening:
    alone = len(exhibits) == 1
    said = list(findings.of_batch(exhibits[0]) if alone else findings.of_comparison(exhibits))
    said += findings.of_differences(study.results)
    if len({result.family for result in study.results}) > 1:
        said.append(
            "The 5e and 4e families each keep their own combat, so a difference between them "
            "is not due to stealth alone."
        )
    under = exhibits[0].label if alone else f"{len(exhibits)} rulesets"
    scope = (
        f"Results for {study.team}, whose aim is {AIMS[study.objective]}, "
        f"over {_battles(study.results[0].battles)}{'' if alone else ' under each ruleset'}."
    )
    if study.tunings:
        scope += " Both sides were first tuned for each ruleset."
    sections = [_tunings(study.tunings)] if study.tunings else []
    return Opening(f"{study.scenario} under {under}", scope, said, sections)


@opening.register
def _(swept: Sweep, exhibits: Sequence[Exhibit]) -> Opening:
    varied = " and ".join(swept.vary) or "reading"
    return Opening(
        f"{swept.scenario} under {swept.results[0].rules}, by {varied}",
        sweeps.scope(swept),
        list(sweeps.findings(swept)),
        [Section("sweep", "The sweep", sweep_page.drawn(swept))],
        "From here on: the sweep's first batch, its lowest and its highest.",
    )


@opening.register
def _(tuning: Tuning, exhibits: Sequence[Exhibit]) -> Opening:
    return Opening(
        f"Tuning on {', '.join(tuning.scenarios)}",
        f"Tuned under {', '.join(tuning.rules)} in {_battles(tuning.battles)}, and measured on "
        f"{tuning.confirmed_on:,} that the search never saw.",
        list(findings.of_tuning(tuning)),
        [_tunings([tuning])],
        f"From here on: {_battles(exhibits[0].result.battles)} more on {tuning.scenarios[0]}, "
        "with the scripts before and after tuning.",
    )


@opening.register
def _(played: Tournament, exhibits: Sequence[Exhibit]) -> Opening:
    sides = {"Intruders": played.intruders, "Guards": played.guards}
    standings = _section(
        "standings",
        "Standings",
        played=played,
        sides=sides,
        wins={
            side: charts.bars({each.script: each.wins for each in ranked})
            for side, ranked in sides.items()
        },
        percent=findings.percent,
        rating=rating_with_interval,
    )
    return Opening(
        f"Tournament on {', '.join(played.scenarios)}",
        f"Each pair of scripts played {_battles(played.battles)} on each scenario, "
        f"under {', '.join(played.rules)}.",
        list(findings.of_tournament(played)),
        [standings],
        f"From here on: the matches of {played.intruders[0].script} against "
        f"{played.guards[0].script}, who head the standings, on {played.scenarios[0]}.",
    )


def _section(name: str, title: str, /, **values: Any) -> Section:
    return Section(name, title, render(f"sections/{name}.html", **values))


def _battles(count: int) -> str:
    return f"{count:,} battle{'' if count == 1 else 's'}"


def _tunings(tunings: Sequence[Tuning]) -> Section:
    return _section("tuning", "What tuning changed", tunings=tunings, points=points)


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
    return _section("metrics", "Metrics", charts=drawn, shown=shown)


def _undetected(exhibits: Sequence[Exhibit]) -> Section:
    ticks, curves = charts.undetected(exhibits)
    return _section("undetected", "Still undetected", ticks=ticks, curves=curves)


def _heat(exhibits: Sequence[Exhibit]) -> Section:
    plan = FloorPlan(Battle(build_encounter(exhibits[0].scenario)))
    legend = {KINDS[kind][1]: Markup(sample(kind)) for _, kind in plan.legend()}
    return _section("heat", "Where it happens", exhibits=exhibits, legend=legend)


def _found(exhibits: Sequence[Exhibit]) -> Section:
    drawn = [
        (charts.bars(findings.causes(each)), charts.bars(findings.finders(each)))
        for each in exhibits
    ]
    return _section("found", "What found them", exhibits=exhibits, charts=drawn)


def _method(exhibits: Sequence[Exhibit], command: str) -> Section:
    try:
        release = version("tactics")
    except PackageNotFoundError:
        release = "(run from source)"
    rulesets = [
        (rules, rules.build(), [o for o in rules.declared().values() if o.reading])
        for rules in dict.fromkeys(each.scenario.rules for each in exhibits)
    ]
    return _section(
        "method",
        "How to reproduce it",
        command=command,
        version=release,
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
