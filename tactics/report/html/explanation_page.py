"""The values for the sections of an explanation's report."""

from typing import Any

from tactics.report.html import charts
from tactics.report.terminal import explained, findings
from tactics.study.explaining.explanation import Explanation
from tactics.study.explaining.stealth import STEPS
from tactics.study.statistics.intervals import sign_of
from tactics.study.tuning.best_responses import points


def shares(found: Explanation) -> dict[str, Any]:
    estimates = [found.gap, found.rest.share, *(each.share for each in found.shares)]
    bar = charts.SignedScale(estimates).bar
    groups = {"The gap": [bar("All the differences", found.gap, faint=not sign_of(found.gap))]}
    for finding, name in explained.FINDINGS.items():
        if finding != "identical":
            groups[name] = [
                bar(
                    explained.label(each.differences),
                    each.share,
                    faint=finding != "real",
                    note=explained.unevenness(found, each) if each.uneven else "",
                )
                for each in explained.with_finding(found, finding)
            ]
    if found.rest.finding != "none":
        groups["Left over"] = [
            bar("The rest", found.rest.share, faint=found.rest.finding != "real")
        ]
    a, b = found.rules
    rows = [("Difference", "Share", f"Amid {a}", f"Amid {b}")] + [
        (explained.label(each.differences), *map(points, (each.share, each.in_a, each.in_b)))
        for each in found.shares
    ]
    return {"found": found, "words": explained, "groups": groups, "rows": rows}


def funnels(found: Explanation) -> dict[str, Any]:
    stages = explained.stages(found)
    drawn = [
        (
            each.rules,
            charts.bars({heading: each.funnel[name] for name, heading in stages.items()}),
            charts.bars(findings.ways_found(each.first_finds)),
        )
        for each in found.profiles
    ]
    return {"words": explained, "charts": drawn}


def ladders(found: Explanation) -> dict[str, Any]:
    curves = [
        charts.curve(each.rules, position, [rung.success for rung in each.stealth.rungs])
        for position, each in enumerate(found.profiles)
    ]
    ticks = [explained.stealth_at(found, step) for step in STEPS]
    return {"found": found, "words": explained, "curves": curves, "ticks": charts.evenly(ticks)}
