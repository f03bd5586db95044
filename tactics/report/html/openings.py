"""How a report opens: the finding, and the sections that are particular to one command."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import singledispatch
from typing import Any

from markupsafe import Markup

from tactics.formats.parsing.errors import counted
from tactics.report import endings
from tactics.report.figures import heading_of
from tactics.report.html import (
    advice_page,
    charts,
    conditions_page,
    explanation_page,
    solution_page,
    sweep_page,
)
from tactics.report.html.shell import render
from tactics.report.ranking import Ranking
from tactics.report.terminal import advice as advice_words
from tactics.report.terminal import differences, explained, findings, solution, sweeps, verdicts
from tactics.report.terminal.tournament import rating_with_interval
from tactics.report.wording import FAMILIES_DIFFER, changed_in, listing, percent, results_for
from tactics.study.advising.advice import Advice
from tactics.study.comparing.conditions import Comparison
from tactics.study.comparing.solving import Solution
from tactics.study.comparing.sweeps import Sweep
from tactics.study.comparing.tournament import Tournament
from tactics.study.explaining.explanation import Explanation
from tactics.study.results import Study, Tuning
from tactics.study.survey import Exhibit
from tactics.study.tuning.best_responses import points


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
    after_endings: Sequence[Section] = ()
    data: Mapping[str, Any] = field(default_factory=dict)  # for its sections' scripts
    seeds: Sequence[int] = ()  # of its sections' battles, if they are not the exhibits'


@singledispatch
def opening(outcome: object, exhibits: Sequence[Exhibit]) -> Opening:
    """Register one for each kind of result."""
    raise TypeError(f"no report is made of a {type(outcome).__name__}")


@opening.register
def _(study: Study, exhibits: Sequence[Exhibit]) -> Opening:
    alone = len(exhibits) == 1
    ranking, names = Ranking(study.results), findings.names_in(exhibits[0].scenario)
    ranked = ranking.results
    said = list(findings.of_batch(ranked[0], names) if alone else findings.of_comparison(ranked))
    said[1:1] = endings.warning_by_ruleset(ranked)  # next to the chance of success
    said += differences.sentences(study.results)
    if len({result.family for result in study.results}) > 1:
        said.append(FAMILIES_DIFFER)
    under = exhibits[0].label if alone else f"{len(exhibits)} rulesets"
    scope = (
        f"{results_for(study.team, study.objective)}, "
        f"over {counted(study.results[0].battles, 'battle')}"
        f"{'' if alone else ' under each ruleset'}."
    )
    scope += "".join(f" {change}." for change in changed_in(study.results))
    if study.tunings:
        scope += " Both sides were first tuned for each ruleset."
    sections = [_tunings(study.tunings)] if study.tunings else []
    pairs = [section("pairs", "Every pair", ranking=ranking, points=points)] * (len(ranked) > 2)
    return Opening(f"{study.scenario} under {under}", scope, said, sections, "", pairs)


@opening.register
def _(compared: Comparison, exhibits: Sequence[Exhibit]) -> Opening:
    sections = [section("conditions", "Success", **conditions_page.successes(compared))]
    if compared.orderings:
        sections.insert(0, section("orderings", "Orderings", **conditions_page.pairs(compared)))
    return Opening(
        f"{listing(compared.scenarios)} under {counted(len(compared.rules), 'ruleset')}"
        + ", at several levels of play" * compared.robust,
        f"{verdicts.scope(compared)}. {verdicts.aims(compared)}",
        [*verdicts.in_brief(compared), *verdicts.cautions(compared)],
        sections,
        f"From here on: {compared.scenarios[0]}"
        + ", with both sides as written" * compared.robust
        + ".",
    )


@opening.register
def _(found: Explanation, exhibits: Sequence[Exhibit]) -> Opening:
    return Opening(
        f"{found.scenario}: {found.rules[0]} against {found.rules[1]}",
        " ".join(explained.scope(found)),
        [explained.headline(found), *explained.answer(found), *_losses(exhibits, "under")],
        [
            section("shares", "Where the gap comes from", **explanation_page.shares(found)),
            section("funnel", "How far they got", **explanation_page.funnels(found)),
            section("stealth", "Success against Stealth", **explanation_page.ladders(found)),
            section("swing", "Swing of the first Stealth check", found=found, words=explained),
            section("cost", "Cost at the table", found=found, words=explained),
        ],
        "From here on: the two rulesets with nothing swapped.",
    )


@opening.register
def _(advice: Advice, exhibits: Sequence[Exhibit]) -> Opening:
    values = advice_page.values(advice)
    sections = [section("levels", "The odds", **values)]
    if advice.ways:
        sections.append(section("ways", "Ways in", **values))
    sections.append(section("changes", "Changes that matter", **values))
    return Opening(
        f"Advice on {advice.scenario}, under {advice.rules}",
        advice_words.scope(advice),
        list(advice_words.findings(advice)),
        sections,
        data={"advice": advice_page.marks(advice)},
    )


@opening.register
def _(swept: Sweep, exhibits: Sequence[Exhibit]) -> Opening:
    varied = " and ".join(swept.vary) or "reading"
    return Opening(
        f"{swept.scenario} under {sweeps.under(swept)}, by {varied}",
        sweeps.scope(swept),
        list(sweeps.findings(swept)),
        [Section("sweep", "The sweep", sweep_page.drawn(swept))],
        "From here on: the sweep's first batch, its lowest and its highest.",
    )


@opening.register
def _(found: Solution, exhibits: Sequence[Exhibit]) -> Opening:
    objective = exhibits[0].scenario.objective
    assert objective
    heading = heading_of(found.metric, objective.kind)
    return Opening(
        f"{found.scenario} under {found.rules}, solved for {found.key}",
        f"{results_for(objective.team, objective.kind)}. Each of the "
        f"{len(found.trials)} values tried played {counted(found.battles, 'battle')}, "
        f"with seed {found.seed}.",
        [*solution.findings(found, heading), *_losses(exhibits, "with")],
        [section("search", "The values tried", **solution_page.search(found, heading))],
        f"From here on: {exhibits[0].label}.",
        seeds=[found.seed],
    )


@opening.register
def _(tuning: Tuning, exhibits: Sequence[Exhibit]) -> Opening:
    return Opening(
        f"Tuning on {', '.join(tuning.scenarios)}",
        f"Tuned under {', '.join(tuning.rules)} in {counted(tuning.battles, 'battle')}, "
        f"and measured on {tuning.confirmed_on:,} that the search never saw.",
        [*findings.of_tuning(tuning), *_losses(exhibits, "in the batch")],
        [_tunings([tuning])],
        f"From here on: {counted(exhibits[0].result.battles, 'battle')} more on "
        f"{tuning.scenarios[0]}, with the scripts before and after tuning.",
    )


@opening.register
def _(played: Tournament, exhibits: Sequence[Exhibit]) -> Opening:
    sides = {"Intruders": played.intruders, "Guards": played.guards}
    standings = section(
        "standings",
        "Standings",
        played=played,
        sides=sides,
        wins={
            side: charts.bars({each.script: each.wins for each in ranked})
            for side, ranked in sides.items()
        },
        percent=percent,
        rating=rating_with_interval,
    )
    return Opening(
        f"Tournament on {', '.join(played.scenarios)}",
        f"Each pair of scripts played {counted(played.battles, 'battle')} on each scenario, "
        f"under {', '.join(played.rules)}.",
        [*findings.of_tournament(played), *_losses(exhibits, "under")],
        [standings],
        f"From here on: the matches of {played.intruders[0].script} against "
        f"{played.guards[0].script}, who head the standings, on {played.scenarios[0]}.",
    )


def section(name: str, title: str, /, **values: Any) -> Section:
    return Section(name, title, render(f"sections/{name}.html", **values))


def _losses(exhibits: Sequence[Exhibit], joint: str) -> Iterator[str]:
    return endings.warning([(f"{joint} {each.label}", each.result) for each in exhibits])


def _tunings(tunings: Sequence[Tuning]) -> Section:
    return section("tuning", "What tuning changed", tunings=tunings, points=points)
