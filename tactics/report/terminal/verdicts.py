"""Which orderings of rulesets hold on several maps or at several levels of play, in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tactics.formats.parsing.errors import counted
from tactics.report import endings
from tactics.report.wording import FAMILIES_DIFFER, changed_in, listing, results_for
from tactics.study.comparing.conditions import Comparison, Condition
from tactics.study.comparing.orderings import EDGE, Lead, Ordering
from tactics.study.statistics.intervals import negated, sign_of
from tactics.study.tuning.best_responses import points

NAMES = {
    "always": "Always holds",
    "reversed": "Reversed",
    "maybe-reversed": "Perhaps reversed",
    "never-reversed": "Never clearly reversed, but not always clear",
    "unclear": "Unclear",
}
_MOST_NAMED = 8  # conditions in one sentence: all that one side can lead in on one map


def scope(compared: Comparison) -> str:
    counts = [result.battles for each in compared.conditions for result in each.results]
    fewest = f"{min(counts):,} to " * (min(counts) < max(counts))
    battles = fewest + counted(max(counts), "battle")
    return f"{battles} under each ruleset {_at(compared, 'each')}, seed {compared.seed}"


def aims(compared: Comparison) -> str:
    (team, objective), *others = {(each.team, each.objective) for each in compared.conditions}
    if others:
        return "Results are for the team that has each map's objective."
    return f"{results_for(team, objective)}."


def headline(compared: Comparison) -> str:
    if len(compared.rules) == 1:
        return f"Only {compared.rules[0]} was played, so there is no ordering to judge."
    if not compared.orderings:
        return "No ordering is judged until every batch has been begun."
    if len(compared.orderings) == 1:
        (only,) = compared.orderings
        above, everywhere = f"{only.higher} is above {only.lower}", _everywhere(compared)
        return {
            "always": f"In success, {above} {everywhere}.",
            "reversed": f"The order of {only.higher} and {only.lower} in success is reversed.",
            "maybe-reversed": f"In success, {above} at times, but this may be reversed.",
            "never-reversed": f"In success, {above} at times, and never clearly below it.",
            "unclear": f"Neither {only.higher} nor {only.lower} is shown to lead in success.",
        }[only.verdict]
    held, turned = (len(with_verdict(compared, each)) for each in ("always", "reversed"))
    rest = len(compared.orderings) - held - turned
    return (
        f"Of {len(compared.orderings)} orderings by success, {held} clearly "
        f"hold{'s' * (held == 1)} {_everywhere(compared)}, and {_are(turned)} clearly reversed."
    ) + f" The other {_are(rest)} not settled." * (0 < rest < len(compared.orderings))


def with_verdict(compared: Comparison, verdict: str) -> list[Ordering]:
    return [each for each in compared.orderings if each.verdict == verdict]


def meaning(compared: Comparison, verdict: str) -> str:
    return {
        "always": f"the lead is clear {_everywhere(compared)}",
        "reversed": "each leads somewhere, by more than chance explains",
        "maybe-reversed": "the second's lead could be chance. Play more battles",
        "never-reversed": "a reversal is not ruled out",
        "unclear": "no lead stands out from chance, allowing for the number tried",
    }[verdict]


def evidence(compared: Comparison, ordering: Ordering) -> list[str]:
    """The figures behind a verdict."""
    if ordering.verdict in ("reversed", "maybe-reversed"):
        named = 3 if compared.robust and len(compared.scenarios) > 1 else _MOST_NAMED
        return [_leading(compared, ordering, sign, named) for sign in (1, -1)]
    limited = {each.label for each in compared.conditions if each.limit}
    leads = [each for each in ordering.leads if each.condition not in limited] or ordering.leads
    least, most = (pick(leads, key=_size) for pick in (min, max))
    if ordering.verdict == "always":
        return [f"The least lead is {_placed(compared, least)}."]
    if ordering.verdict == "unclear":
        widest = max(least, most, key=lambda each: abs(_size(each)))
        sign, name = (1, ordering.higher) if _size(widest) >= 0 else (-1, ordering.lower)
        favoured = f", in favour of {name}" * bool(_size(widest))
        return [f"The widest gap is {_placed(compared, widest, sign)}{favoured}."]
    clear = f"{sum(each.clear for each in ordering.leads)} of {len(ordering.leads)}"
    return [f"Clear {_at(compared, clear)}. At worst, {_placed(compared, least)}."]


def pair(ordering: Ordering) -> str:
    joint = "and" if ordering.verdict in ("reversed", "unclear") else "above"
    return f"{ordering.higher} {joint} {ordering.lower}"


def chains(orderings: Sequence[Ordering]) -> Iterator[str]:
    """A phrase for each leader, starting with the one that leads most."""
    grouped = groupby(orderings, lambda each: each.higher)
    below = {higher: [each.lower for each in group] for higher, group in grouped}
    for higher in sorted(below, key=lambda name: -len(below[name])):
        yield f"{higher} above {listing(below[higher])}"


def in_brief(compared: Comparison) -> Iterator[str]:
    yield headline(compared)
    yield from key_to_levels(compared)
    yield from limits(compared)
    for chain in chains(with_verdict(compared, "always")):
        yield f"{NAMES['always']}: {chain}."
    for each in with_verdict(compared, "reversed"):
        sides = (_leading(compared, each, sign, 1) for sign in (1, -1))
        yield f"{NAMES['reversed']}: {' '.join(sides)}"


def key_to_levels(compared: Comparison) -> Iterator[str]:
    if compared.robust:
        yield (
            "Levels are named guards/intruders. Lax guards never search as a routine, and vigilant "
            "ones do every round. Cased intruders know the patrols."
        )


def limits(compared: Comparison) -> Iterator[str]:
    conditions = compared.conditions
    for limit, does in (("floor", "fails"), ("ceiling", "succeeds")):
        if labels := [each.label for each in conditions if each.limit == limit]:
            yield (
                f"Every ruleset {does} in {1 - EDGE:.0%} of battles or more "
                f"{_in(compared, labels)}. A tie at such a {limit} does not show that rulesets are "
                "alike, so a lead need not be clear there."
            )


def cautions(compared: Comparison) -> Iterator[str]:
    """What a reader needs before quoting a verdict."""
    conditions = compared.conditions
    if twins := [each.label for each in conditions if each.same_as]:
        yield f"Battles {_in(compared, twins)} only repeat another level's, and do not count."
    for name, group in groupby(conditions, lambda each: each.scenario):
        place = f"{name}: " * (len(compared.scenarios) > 1)
        yield from (place + each for each in _of_map(list(group)))
    if len({result.family for each in conditions for result in each.results}) > 1:
        yield FAMILIES_DIFFER
    yield from endings.warning(
        [
            (f"under {result.rules} {_in(compared, [each.label])}", result)
            for each in conditions
            for result in each.results
        ]
    )


def _of_map(conditions: Sequence[Condition]) -> Iterator[str]:
    first = conditions[0]
    if first.unvaried:
        yield (
            f"No level changes {listing(first.unvaried)}: only a script that patrols or keeps a "
            "post has routine searches."
        )
    yield from (f"{each}." for each in changed_in(first.results))


def _leading(compared: Comparison, ordering: Ordering, sign: int, named: int) -> str:
    """Leads that could be chance are named only if that ruleset has no others."""
    own = [each for each in ordering.leads if sign_of(each.difference) == sign]
    top, *rest = sorted([each for each in own if each.real] or own, key=lambda x: -abs(_size(x)))
    sizes = [_placed(compared, top, sign)]
    sizes += [
        f"{100 * abs(_size(each)):+.1f} {_in(compared, [each.condition])}"
        for each in rest[: named - 1]
    ]
    if more := rest[named - 1 :]:
        sizes.append(f"and by less {_at(compared, f'{len(more)} more')}")
    leader = ordering.higher if sign > 0 else ordering.lower
    return f"{leader} {'leads' if top.real else 'may lead'} by {'; '.join(sizes)}."


def _placed(compared: Comparison, lead: Lead, sign: int = 1) -> str:
    difference = lead.difference if sign > 0 else negated(lead.difference)
    return f"{points(difference)} points {_in(compared, [lead.condition])}"


def _are(count: int) -> str:
    return f"{count} {'is' if count == 1 else 'are'}"


def _size(lead: Lead) -> float:
    return lead.difference.mean or 0


def _in(compared: Comparison, labels: Sequence[str]) -> str:
    return f"{'at' if compared.robust else 'on'} {listing(labels)}"


def _at(compared: Comparison, how_many: str) -> str:
    """As in "at each level", or "on 2 of 3 maps"."""
    noun = "level" if compared.robust else "map"
    plural = "s" * (how_many not in ("each", "1 more"))
    return f"{'at' if compared.robust else 'on'} {how_many} {noun}{plural}"


def _everywhere(compared: Comparison) -> str:
    counted_ones = [each for each in compared.conditions if not each.same_as]
    free = sum(not each.limit for each in counted_ones)
    maps = f" of {len(compared.scenarios)} maps" * (compared.robust and len(compared.scenarios) > 1)
    if free < 2:
        return _at(compared, "each")
    said = _at(compared, "both" if free == 2 else f"all {free}") + maps
    return said + " not at a floor or a ceiling" * (free < len(counted_ones))
