"""An explanation in plain words and rows of figures, for the terminal and the page alike."""

from collections.abc import Iterator, Sequence

from tactics.formats.parsing.errors import counted
from tactics.report.terminal.findings import way_found
from tactics.report.wording import (
    changes,
    figure_with_interval,
    listing,
    one_timing,
    percent,
    results_for,
    spelt,
)
from tactics.study.explaining.differences import Difference
from tactics.study.explaining.dossier import COSTS
from tactics.study.explaining.explanation import Explanation, Profile
from tactics.study.explaining.shares import Share
from tactics.study.explaining.stealth import Slope
from tactics.study.explaining.swing import Band
from tactics.study.statistics.intervals import Estimate, sign_of
from tactics.study.tuning.best_responses import points

Rows = list[tuple[str, ...]]  # the first holds the headings

FINDINGS = {
    "real": "Real effects",
    "possible": "Could be luck, among so many tried",
    "unclear": "No clear effect",
    "identical": "Changed no battle at all",
}
ON_SHARES = (
    "Each difference is swapped alone into each ruleset, on the same battles, and its share is the "
    "mean of the two effects."
)
ON_FUNNEL = (
    "The stages are not nested: an intruder can attack unfound, or be found and still succeed."
)
ON_FINDS = "Only a battle's first find counts, and shares are of all battles."
ON_SWING = (
    "This is the team's first Stealth check: the opening Hide if that is rolled, and otherwise one "
    "that comes later. Low and high are about a quarter of the totals each."
)
ON_COST = (
    "Both sides' rolls to hide, find and move unseen, with miss chances and flat checks but no "
    "attack rolls. Secret rolls are among them. A passive score is one comparison for each hiding."
)
_COSTS = {
    "rolls": "Rolls",
    "secret_rolls": "Secret rolls",
    "comparisons": "Comparisons",
    "stealth_dice": "Dice",
}
_NEVER = Estimate(0.0, 0.0, 0.0)


def scope(found: Explanation) -> Iterator[str]:
    yield (
        f"{results_for(found.team, found.objective)}. The same "
        f"{counted(found.battles, 'battle')} in each of {found.batches} batches, seed {found.seed}."
    )
    yield from (f"Changed in {p.rules}: {changes(p.options)}." for p in found.profiles if p.options)


def headline(found: Explanation) -> str:
    a, b = (f"{percent(each.funnel['got_away'])} under {each.rules}" for each in found.profiles)
    gap = "The gap is" if sign_of(found.gap) else "There is no clear gap:"
    return f"Success is {a} and {b}. {gap} {points(found.gap)} points."


def answer(found: Explanation) -> Iterator[str]:
    """Only what is `real` is called a cause."""
    real = with_finding(found, "real")
    if not found.shares:
        if found.rest.code or found.rest.unswapped:
            yield "They differ in nothing that can be swapped, so there is nothing to share out."
        else:
            yield "They have the same parts, combat and options."
        if found.rest.finding == "none":
            yield "Every battle went alike under both."
    elif len(with_finding(found, "identical")) == len(found.shares):
        labels = listing([label(each.differences) for each in found.shares])
        yield f"No battle at all was changed by {labels}."
    elif not real:
        yield "No difference has an effect that these battles can tell from luck."
    elif causes := [each for each in real if sign_of(each.share) == sign_of(found.gap)]:
        yield from _causes(causes, len(real) - len(causes))
    else:
        lead = "Working against it" if sign_of(found.gap) else "Even so, success is moved by"
        yield f"{lead}: {_named(real)}."
        if sign_of(found.gap):
            yield "No cause of the gap itself can be told from luck."
    if found.rest.finding == "real":
        yield f"{points(found.rest.share)} points are left to {_leftovers(found)}."


def with_finding(found: Explanation, finding: str) -> list[Share]:
    return [each for each in found.shares if each.finding == finding]


def direction(found: Explanation) -> str:
    return f"Points of success, going from {found.rules[0]} to {found.rules[1]}"


def label(differences: Sequence[Difference]) -> str:
    """What is done to the first ruleset to get the second."""
    said = list(map(_change, differences))
    return said[0] if len(said) == 1 else f"{said[0]} together with {listing(said[1:])}"


def unevenness(found: Explanation, share: Share) -> str:
    a, b = found.rules
    return (
        f"It depends on the other rules: {points(share.in_a)} with those of {a}, and "
        f"{points(share.in_b)} with those of {b}."
    )


def on_the_rest(found: Explanation) -> Iterator[str]:
    rest = found.rest
    if rest.finding != "none":
        doubt = "" if rest.finding == "real" else " That could be luck."
        yield f"The rest, {points(rest.share)}, is left to {_leftovers(found)}.{doubt}"
    elif len(found.shares) - len(with_finding(found, "identical")) > 1:
        yield "The shares sum to the gap. Any interaction is split evenly between them."
    if rest.unswapped:
        yield f"These could not be swapped: {'; '.join(map(_change, rest.unswapped))}."
    if any(len(each.differences) > 1 for each in found.shares):
        yield 'Changes that go "together" are not swapped apart, and so have one share.'


def stages(found: Explanation) -> dict[str, str]:
    won = "Got away" if found.objective in ("steal", "reach") else "Succeeded"
    return {
        "suspected": "Suspected",
        "found": "Found",
        "fought": "Fought",
        "got_away": won + " (success)" * (won != "Succeeded"),
        "got_away_unfound": f"{won}, never found",
        "got_away_if_found": f"{won}, of those found",
    }


def funnel(found: Explanation) -> Rows:
    return [("Battles", *found.rules)] + [
        (heading, *(percent(each.funnel[name]) for each in found.profiles))
        for name, heading in stages(found).items()
    ]


def first_finds(found: Explanation) -> Rows:
    finds = [each.first_finds for each in found.profiles]
    causes = sorted(
        finds[0] | finds[1],
        key=lambda cause: (-sum(each.get(cause, _NEVER).mean or 0 for each in finds), cause),
    )
    return [("First found by", *found.rules)] + [
        (way_found(cause), *(percent(each[cause]) if cause in each else "none" for each in finds))
        for cause in causes
    ]


def stealth_heading(found: Explanation) -> str:
    return "Stealth" if _common_stealth(found) is not None else "Change in Stealth"


def stealth_at(found: Explanation, step: int) -> str:
    return f"{(_common_stealth(found) or 0) + step:+}"


def rungs(found: Explanation) -> Rows:
    return [(stealth_heading(found), *found.rules)] + [
        (
            stealth_at(found, a.step) + " (as written)" * (not a.step),
            percent(a.success),
            percent(b.success),
        )
        for a, b in zip(*(each.stealth.rungs for each in found.profiles), strict=True)
    ]


def on_stealth(found: Explanation, profile: Profile) -> str:
    ladder = profile.stealth
    near, overall, flat = ladder.near, ladder.overall, ladder.flat

    def stretch(slope: Slope) -> str:
        ends = f"from {stealth_at(found, slope.start)} to {stealth_at(found, slope.end)}"
        return ends + " on each intruder's own" * (_common_stealth(found) is None)

    def worth(slope: Slope) -> str:
        return {
            "gain": "a point of Stealth buys {figure} points of success, on average {stretch}.",
            "loss": "more Stealth does harm {stretch}: {figure} points of success a point.",
            "nothing": "Stealth buys {nothing} {stretch}: {figure} points of success a point.",
            "unclear": "the battles are too few to tell whether Stealth buys anything {stretch}: "
            "{figure} points of success a point.",
        }[slope.finding].format(
            figure=points(slope.per_point), stretch=stretch(slope), nothing=_nothing(slope)
        )

    if flat == overall:
        return f"Under {profile.rules}, {worth(overall)}"
    said = f"Under {profile.rules}, {worth(near)}"
    if near.finding != overall.finding and overall.finding in ("gain", "loss"):
        said += f" Over the whole range, {worth(overall)}"
    if flat:
        start, end = stealth_at(found, flat.start), stealth_at(found, flat.end)
        said += (
            f" It buys {_nothing(flat)} beyond {start}, as far as the {end} that was tried: "
            f"{points(flat.per_point)} a point."
        )
    return said


def on_swing(found: Explanation, profile: Profile) -> str:
    swing, under = profile.swing, f"Under {profile.rules}"
    if not swing.battles:
        return f"{under}, no intruder made a Stealth check."
    if swing.battles < found.battles:
        under += f", in the {swing.battles:,} of {found.battles:,} battles that had such a check"
    share = swing.explained
    if not swing.low or not swing.high:
        return f"{under}, its total never varied."
    if share.mean is None or share.low is None or share.high is None:
        if {swing.low.success.mean, swing.high.success.mean} in ({0}, {1}):
            return f"{under}, there is no swing to measure: low and high checks all ended alike."
        return f"{under}, the battles are too few to tell how much it decides."
    if share.low > 0:
        part = f"accounts for {percent(share)} of the variance of success"
    elif share.high < 0.5:
        part = f"accounts for at most {share.high:.1%} of the variance of success"
    else:
        part = "accounts for an unknown share of the variance: the battles are too few"
    return (
        f"{under}, it {part}. From a low check to a high one, success changes by "
        f"{points(swing.rise)} points."
    )


def bands(found: Explanation) -> Rows:
    def totals(band: Band | None) -> str:
        if band is None:
            return "-"
        return f"{band.least}" + f" to {band.most}" * (band.most > band.least)

    rows: Rows = [("First check", *found.rules)]
    for name in ("low", "high"):
        sides = [getattr(each.swing, name) for each in found.profiles]
        rows.append((f"{name.capitalize()} totals", *map(totals, sides)))
        rows.append(("Success then", *(percent(band.success) if band else "-" for band in sides)))
    return rows


def costs(found: Explanation) -> Rows:
    return [("A round", *found.rules)] + [
        (heading, *(figure_with_interval(each.cost[name], COSTS[name]) for each in found.profiles))
        for name, heading in _COSTS.items()
    ]


def cautions(found: Explanation) -> Iterator[str]:
    yield (
        "The agents adapt to each swap, so a share includes what the rule makes them do. It holds "
        "for this map and these scripts."
    )
    for each in found.profiles:
        if each.timing:
            yield f"{one_timing(each.rules, each.timing)} Such a result hangs on one timing."


def _causes(causes: Sequence[Share], against: int) -> Iterator[str]:
    """One is called the largest only if its whole interval is beyond the others'."""
    sizes = [sorted([abs(each.share.low or 0), abs(each.share.high or 0)]) for each in causes]
    bar = max(least for least, _ in sizes)
    ahead = [each for each, (_, most) in zip(causes, sizes, strict=True) if most >= bar]
    if len(ahead) > 1:
        yield f"The largest clear causes, too close to rank, are {_named(ahead)}."
    else:
        yield f"The {'largest' if len(causes) > 1 else 'one'} clear cause is {_named(ahead)}."
    if smaller := len(causes) - len(ahead):
        yield f"The gap also has {counted(smaller, 'smaller cause')}."
    if against:
        yield f"{counted(against, 'difference')} {'works' if against == 1 else 'work'} against it."


def _named(shares: Sequence[Share]) -> str:
    return "; and ".join(f"{label(e.differences)}, worth {points(e.share)}" for e in shares)


def _leftovers(found: Explanation) -> str:
    rest = found.rest
    kinds = {
        "interaction between the differences": len(found.shares) > 1,
        "what could not be swapped": bool(rest.unswapped),
        "whatever their Python code does differently": rest.code,
    }
    return listing([kind for kind, applies in kinds.items() if applies] or ["the order of parts"])


def _change(difference: Difference) -> str:
    a, b = difference.a, difference.b
    if difference.kind == "option":
        was, now = ("its default" if value is None else spelt(value) for value in (a, b))
        return f"{difference.name} = {now} in place of {was}"
    if difference.kind == "combat":
        return f"{b} combat in place of {a}"
    if a is None or b is None:
        return f"adding {b}" if a is None else f"dropping {a}"
    return f"{b} in place of {a}" if a != b else f"another class for {a}"


def _common_stealth(found: Explanation) -> int | None:
    first, *others = set(found.stealth.values())
    return None if others else first


def _nothing(slope: Slope) -> str:
    return "next to nothing" if slope.per_point.mean else "nothing"
