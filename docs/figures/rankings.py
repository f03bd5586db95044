"""The study's parts that set the rulesets side by side."""

from collections import Counter
from statistics import fmean

import tactics
from docs.figures.plan import Plan
from docs.figures.words import block, code, listed, percent, points
from docs.generate import table
from tactics.report.wording import spelt
from tactics.rules import RULESETS

MAPS = ("manor", "warehouse", "crypt", "forest-camp", "open-field", "embassy", "arena")
ONE_COMBAT = {"rules.combat": "5e"}
SHARING = [name for name in RULESETS if name != "pf2e"]  # which needs its own combat


def success(plan: Plan) -> str:
    options = plan.batches(300)
    by_map = {name: tactics.compare(name, settings=ONE_COMBAT, **options).results for name in MAPS}
    by_rules = {row[0].rules: row for row in zip(*by_map.values(), strict=True)}
    means = {rules: fmean(_success(each).mean for each in row) for rules, row in by_rules.items()}
    rows = [
        (code(rules), *map(_starred, by_rules[rules]), f"{100 * means[rules]:.1f}")
        for rules in sorted(means, key=means.get, reverse=True)
    ]
    shares = [_success(each) for row in by_rules.values() for each in row]
    widest = max(max(each.high - each.mean, each.mean - each.low) for each in shares)
    unfound = [
        name
        for name, results in by_map.items()
        if any(each.metrics["clean_success"].mean > 0.05 for each in results)
    ]
    return block(
        table(("Ruleset", *map(code, MAPS), "Mean"), rows),
        f"With {options['battles']:,} battles, each figure is within {100 * widest:.1f} points. "
        f"Winning wholly unfound passes 5%, under some ruleset, on {listed(unfound, 'no map')}.",
    )


def combats(plan: Plan) -> str:
    options = plan.batches(300)
    fourth = [name for name in RULESETS if tactics.describe_rules(name)["family"] == "4e"]
    rows = []
    for name in ("manor", "crypt"):
        for rules in fourth:
            own, shared = tactics.sweep(
                name, rules=rules, vary={"rules.combat": ["4e", "5e"]}, **options
            ).results
            figures = percent(_success(own)), percent(_success(shared)), points(shared.effect)
            rows.append((code(name), code(rules), *figures))
    headings = ("Map", "Ruleset", "On its own 4e combat", "On the 5e combat", "Change")
    return block(table(headings, rows), f"{options['battles']:,} battles a batch.")


def robust(plan: Plan) -> str:
    options, maps = plan.batches(100), MAPS[:5]
    orderings = [
        (name, ordering)
        for name in maps
        for ordering in tactics.compare(
            name, robust=True, rules=SHARING, settings=ONE_COMBAT, **options
        ).orderings
    ]

    def pairs(verdict: str) -> list[tuple[str, str, str]]:
        return [(name, o.higher, o.lower) for name, o in orderings if o.verdict == verdict]

    always, turned = pairs("always"), pairs("reversed")
    rows = []
    for rules in SHARING:
        above = Counter(lower for _, higher, lower in always if higher == rules)
        rivals = Counter(b if a == rules else a for _, a, b in turned if rules in (a, b))
        rows.append((code(rules), _counted(above), _counted(rivals)))
    return block(
        table(("Ruleset", "Above at every level (maps)", "Changes places with (maps)"), rows),
        f"There are {len(orderings)} orderings: each pair on each of {listed(maps)}. Of those, "
        f"{len(always)} held at every level and {len(turned)} turned round. The rest are not "
        f"settled by {options['battles']:,} battles a level.",
    )


def readings(plan: Plan) -> str:
    options, rows = plan.batches(100), []
    for rules in RULESETS:
        settings = ONE_COMBAT if rules in SHARING else {}
        swept = tactics.sweep("manor", rules=rules, readings=True, settings=settings, **options)
        (ours,) = (cell for cell in swept.results if cell.finding == "first")
        real = [
            f"`{key.removeprefix('rules.')}={spelt(value)}` {points(cell.effect)}"
            for cell in swept.results
            if cell.finding == "real"
            for key, value in cell.varied.items()
        ]
        count = f"{len(real)} of {len(swept.results) - 1}"
        rows.append((code(rules), percent(_success(ours)), count, "; ".join(real)))
    headings = ("Ruleset", "Success as we read it", "Rivals", "Change in success")
    return block(table(headings, rows), f"{options['battles']:,} battles a batch.")


def _success(result: tactics.Result) -> tactics.Estimate:
    return result.metrics["success"]


def _starred(result: tactics.Result) -> str:
    return f"{100 * _success(result).mean:.1f}" + r"\*" * bool(result.timing)


def _counted(maps: Counter[str]) -> str:
    return ", ".join(f"`{rules}` ({count})" for rules, count in maps.most_common()) or "None"
