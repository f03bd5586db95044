"""The odds and the advice, in the words that the terminal and the report use."""

from dataclasses import asdict
from typing import Any

from tactics.editor.playing.odds import Batch
from tactics.report import endings, figures
from tactics.report.html import advice_page
from tactics.report.terminal import advice as words
from tactics.report.terminal import findings
from tactics.report.wording import interval, mean, percent
from tactics.study.advising.advice import Advice, Variant
from tactics.study.execution.ledger import result_of
from tactics.study.statistics.intervals import sign_of
from tactics.study.statistics.metrics import METRICS, steps_of
from tactics.study.tuning.best_responses import points

_FINDS = 3


def odds_of(now: Batch, before: Batch | None) -> dict[str, Any]:
    """The difference is paired, over the battles that both have."""
    if now.totals is None:
        return {"battles": 0, "fault": now.fault}
    assert now.scenario.objective
    result = result_of(now.scenario, now.totals)
    steps = steps_of([(now.totals, 1), (before.totals, -1)]) if before and before.totals else {}
    leading = []
    for name in figures.leading([result]):
        estimate, change = result.metrics[name], steps[name].estimate() if steps else None
        leading.append(
            {
                "name": name,
                "heading": figures.HEADINGS[name],
                "figure": mean(estimate, METRICS[name]),
                "interval": interval(estimate, METRICS[name]),
                "change": change and {"words": points(change), "sign": sign_of(change)},
                **asdict(estimate),
            }
        )
    labels = figures.ending_headings(now.scenario.objective.kind)
    finds = findings.finds(result, findings.names_in(now.scenario))
    return {
        "battles": now.battles,
        "fault": now.fault,
        "leading": leading,
        "endings": [(name, label, result.metrics[name].mean) for name, label in labels.items()],
        "finds": [(who, percent(share)) for who, share in list(finds.items())[:_FINDS]],
        "warnings": list(endings.warning([("", result)])),
    }


def suggestions(advice: Advice) -> list[Variant]:
    """All that can be applied. The page knows each by its number here."""
    best = advice.solution or advice.nearest
    return [*advice.ways, *advice.changes, *([best] if best else [])]


def advice_of(advice: Advice) -> dict[str, Any]:
    numbers = {id(each): n for n, each in enumerate(suggestions(advice))}

    def entry(variant: Variant, *lines: str, **marks: Any) -> dict[str, Any]:
        number = numbers[id(variant)] if variant.settings else None
        return {"number": number, "title": variant.description, "lines": lines, **marks}

    drawn = zip(advice.ways, advice_page.marks(advice)["ways"], strict=True)
    ways = [entry(way, words.odds(advice, way), *words.about(way), way=on) for way, on in drawn]
    groups = {"Ways in": ways} | {
        title: [entry(each, words.effect(advice, each), at=each.at) for each in tweaks]
        for title, tweaks in words.groups(advice).items()
    }
    if best := advice.solution or advice.nearest:
        groups = {words.verdict(advice): [entry(best, words.odds(advice, best))]} | groups
    return {
        "opening": [next(words.findings(advice)), *words.no_way(advice)],
        "groups": [(title, entries) for title, entries in groups.items() if entries],
        "closing": [*words.unclear(advice), words.scope(advice)],
    }
