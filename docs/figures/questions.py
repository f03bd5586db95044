"""The study's parts that answer the questions of the rulesets' authors."""

from pathlib import Path

import tactics
from docs.figures.plan import Plan
from docs.figures.words import block, code, interval, listed, moved, percent, points
from docs.generate import table

SCENES = Path(__file__).parents[2] / "maps" / "scenes"
ROGUES = {"arena": "red-rogue", "forest-camp": "assassin", "warehouse": "rogue", "manor": "rogue"}


def two_rolls(_plan: Plan) -> str:
    scene = SCENES / "hide-move-silently" / "two-rolls-to-step-into-view.toml"
    one_roll = {"rules.remove": "move-silently"}
    ways = one_roll, one_roll | {"unit.rogue.traits": "heavy-armour"}, {}

    def unnoticed(settings: dict[str, object]) -> float:
        chances = tactics.odds(scene, settings=settings).chances
        return chances["awareness", "guard", "rogue", "suspicious"]  # no more than at the start

    odds = {n: [unnoticed(way | {"unit.rogue.stealth": n}) for way in ways] for n in (0, 5, 10)}
    rows = [(f"{n:+d}", *(f"{100 * each:.1f}%" for each in row)) for n, row in odds.items()]
    costs = [(one - two) / (one - hampered) for one, hampered, two in odds.values()]
    return block(
        table(("Stealth", "One roll", "One, with disadvantage", "Two rolls"), rows),
        f"The second roll costs {min(costs):.2f} to {max(costs):.2f} times what disadvantage does.",
    )


def from_hiding(plan: Plan) -> str:
    options = plan.batches(300)
    vary = {"rules.radius_penalty": [5, 0], "rules.roll_on_entering": [False, True]}
    rows, mostly, easier, rolled = [], [], {}, {}
    for name, rogue in ROGUES.items():
        swept = tactics.sweep(name, rules="adventure-song", vary=vary, **options)
        ours, entering, unpenalised, _ = swept.results
        shares = [cell.units[rogue]["share_from_hiding"] for cell in (ours, unpenalised, entering)]
        rows.append((f"`{name}`, `{rogue}`", *map(percent, shares)))
        mostly += [name] * ((shares[0].low or 0) > 0.5)
        easier[name], rolled[name] = unpenalised.effect, entering.effect
    headings = ("Map and rogue", "As we read it", "Without the +5", "With a roll on entering")
    return block(
        table(headings, rows),
        f"With {options['battles']:,} battles, the share is clearly over half on "
        f"{listed(mostly, 'no map')}. As for success, dropping the +5 {moved(easier)}. "
        f"The roll on entering {moved(rolled)}.",
    )


def guessing(plan: Plan) -> str:
    options, rows, changes = plan.batches(500), [], {}
    vary = {"rules.targeting": ["miss-chance", "guess-square"]}
    for name in ("forest-camp", "warehouse", "manor"):
        cells = tactics.sweep(name, rules="miss-chance", vary=vary, **options).results
        changes[name] = cells[1].effect
        wasted = (interval(cell.metrics["wasted_attacks"]) for cell in cells)
        rows.append((code(name), points(changes[name]), *wasted))
    headings = ("Change in success with guessing", "Wasted attacks a battle: miss chance")
    return block(
        table(("Map", *headings, "Guessing"), rows),
        f"Success is from {options['battles']:,} battles. Guessing {moved(changes)}.",
    )


def exact_searches(_plan: Plan) -> str:
    rows = [
        (
            code(row.rules),
            f"{stealth:+d} against {perception:+d}",
            f"{100 * row.hide:.1f}%",
            *(f"{100 * (1 - row.stay_hidden[n] / row.hide):.1f}%" for n in (0, 4)),
        )
        for stealth, perception in ((7, 2), (0, 0))
        for row in tactics.odds_table(
            stealth, perception, rules=["listen-spot", "action-tags", "5e-2014"]
        ).results
    ]
    headings = ("Stealth and Perception", "Hides", "Of those, found in a round", "In five")
    return table(("Ruleset", *headings), rows)


def routine_searches(plan: Plan) -> str:
    options, rows, findings = plan.batches(300), [], []
    vary = {"agent.guards.search_every": [0, 3, 1]}
    for rules in ("listen-spot", "action-tags"):
        changes = {}
        for name in ("manor", "crypt"):
            swept = tactics.sweep(name, rules=rules, vary=vary, metric="undetected", **options)
            changes[name] = swept.results[-1].effect
            shares = (percent(cell.metrics["undetected"]) for cell in swept.results)
            rows.append((code(rules), code(name), *shares))
        findings.append(f"Under `{rules}`, searching every round {moved(changes)}.")
    headings = ("Ruleset", "Map", "No routine search", "Every third round", "Every round")
    return block(
        table(headings, rows),
        f"The chance is from {options['battles']:,} battles. {' '.join(findings)}",
    )
