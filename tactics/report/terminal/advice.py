"""The words of `advise`, for the terminal and for its page."""

from collections.abc import Iterator, Mapping
from typing import Any

from rich.console import RenderableType

from tactics.formats.parsing.errors import counted
from tactics.formats.parsing.typing_out import typed
from tactics.report.figures import heading_of
from tactics.report.reproduce import option_words
from tactics.report.terminal.console import Unbroken, indented, plain, subheading, table
from tactics.report.terminal.findings import way_found
from tactics.report.wording import percent, results_for
from tactics.study.advising.advice import Advice, Tweak, Variant, Way
from tactics.study.tuning.best_responses import points

LEVELS = {
    "careless": "Careless: they hide, but hurry",
    "as written": "As written",
    "uncased": "Careful, knowing only the map",
    "cased": "Having cased the patrols",
}


def tables(advice: Advice) -> Iterator[RenderableType]:
    yield plain(f"{advice.scenario}: advice under {advice.rules}, seed {advice.seed}", "bold")
    yield plain(scope(advice))
    yield ""
    shown = columns(advice)
    rows = (
        (level_name(each), *(percent(each.metrics[name]) for name in shown[:2]))
        for each in advice.levels
    )
    yield table(("The team's play", *(heading(advice, name) for name in shown[:2])), rows)
    yield from map(plain, losses(advice))
    yield from subheading("Ways in")
    yield from map(plain, no_way(advice))
    for number, way in enumerate(advice.ways, 1):
        yield from _entry(f"{number}. {way.description}", way, odds(advice, way), *about(way))
    for title, tweaks in groups(advice).items():
        yield from subheading(title)
        for each in tweaks:
            yield from _entry(each.description, each, effect(advice, each))
    for sentence in unclear(advice):
        yield ""
        yield plain(sentence)
    if best := advice.solution or advice.nearest:
        yield from subheading(verdict(advice))
        yield from _entry(best.description, best, odds(advice, best))
    yield ""
    yield plain(how_to_check(advice))


def _entry(words: str, variant: Variant, *lines: str) -> Iterator[RenderableType]:
    yield indented(f"{words}.", 2)
    yield from (indented(line, 5) for line in lines)
    if variant.settings:
        yield Unbroken(plain(f"     {flags(variant.settings)}", "cyan"))


def flags(settings: Mapping[str, Any]) -> str:
    return typed(option_words("settings", settings))


def scope(advice: Advice) -> str:
    return (
        f"{results_for(advice.team, advice.objective)}. Each figure is from "
        f"{counted(advice.battles, 'battle')} that the search never saw."
    )


def how_to_check(advice: Advice) -> str:
    return (
        f"Add one suggestion's flags to your own, and tactics run -n {advice.battles} "
        f"--seed {advice.seed} gives the same figures. Brackets hold 95% intervals."
    )


def heading(advice: Advice, metric: str) -> str:
    return heading_of(metric, advice.objective)


def columns(advice: Advice) -> list[str]:
    names = dict.fromkeys([advice.metric, "success", "undetected", "alarm"])
    return [name for name in names if name in advice.metrics]


def level_name(level: Variant) -> str:
    own = not level.settings and level.description != "as written"
    return LEVELS[level.description] + " (as written)" * own


def losses(advice: Advice) -> Iterator[str]:
    if advice.costly_successes:
        yield f"As written, {percent(advice.costly_successes)} of successes leave someone down."


def no_way(advice: Advice) -> Iterator[str]:
    if advice.objective == "fight":
        yield "A fight has no way in to plan."
    elif not advice.ways:
        yield "No planned way held: the team turned aside from each before it got far."


def odds(advice: Advice, variant: Variant) -> str:
    figures = (f"{heading(advice, n)} {percent(variant.metrics[n])}." for n in columns(advice))
    return " ".join(figures)


def about(way: Way) -> Iterator[str]:
    if at := way.breaks:
        yield (
            f"It most often breaks near {at.at}, where {at.name} finds them in {percent(at.share)} "
            f"of battles, most often through {way_found(at.cause)}."
        )
    else:
        yield "Nobody found them in any battle."
    dcs = "; ".join(f"DC {each.dc} to {each.what} at {each.at}" for each in way.dcs)
    yield f"{dcs or 'No lock, climb or secret door is on the way'}."
    if scores := ", ".join(f"{name} ({score})" for name, score in way.passive.items()):
        yield f"Passive Perception: {scores}."


def groups(advice: Advice) -> dict[str, list[Tweak]]:
    """Of the changes that are real, by title."""
    figure = f'"{heading(advice, advice.metric)}"'
    titles = {False: f"To lower {figure}", True: f"To raise {figure}"}
    if advice.metric == "success":
        titles = {False: "To make it harder", True: "To make it easier"}
    found: dict[str, list[Tweak]] = {title: [] for title in (*titles.values(), "For the party")}
    for each in filter(lambda each: each.real, advice.changes):
        own = titles[(each.effect.mean or 0) > 0]
        found["For the party" if each.by == "party" else own].append(each)
    return {title: tweaks for title, tweaks in found.items() if tweaks}


def effect(advice: Advice, tweak: Tweak) -> str:
    return f"{points(tweak.effect)} points. {odds(advice, tweak)}"


def unclear(advice: Advice) -> Iterator[str]:
    if slight := [f"{c.description}, {points(c.effect)}" for c in advice.changes if not c.real]:
        yield f"These looked promising, but showed no clear effect. {'. '.join(slight)}."
    elif not advice.changes:
        yield "No single change that was tried made a difference."


def verdict(advice: Advice) -> str:
    aim = f'{advice.target:.0%} for "{heading(advice, advice.metric)}"'
    if advice.solution:
        return f"To reach {aim}"
    return f"Nothing tried reaches {aim} while it stays a heist. The nearest"


def _helps(advice: Advice, tweak: Tweak) -> bool:
    return (tweak.metrics["success"].mean or 0) > (advice.metrics["success"].mean or 0)


def findings(advice: Advice) -> Iterator[str]:
    """The few lines that open the page."""
    chances = [level.metrics["success"].mean or 0 for level in advice.levels]
    yield (
        f"As written, the chance of success is {percent(advice.metrics['success'])}. "
        f"It runs from {min(chances):.0%} to {max(chances):.0%} with how well the team plays."
    )
    yield from losses(advice)
    yield from no_way(advice)
    for way in advice.ways[:1]:
        yield f"The way that did best, at {percent(way.metrics['success'])}: {way.description}."
    for title, tweaks in groups(advice).items():
        # What would hurt the party is worth knowing, but must not read as a recommendation.
        for first in [each for each in tweaks if each.by == "gm" or _helps(advice, each)][:1]:
            yield f"{title}: {first.description}, for {points(first.effect)} points."
    if best := advice.solution or advice.nearest:
        yield f"{verdict(advice)}: {best.description}. {odds(advice, best)}"
