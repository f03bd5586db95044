"""Results in plain words. A difference is claimed only where its interval supports it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from tactics.formats.specs.scenario import Scenario
from tactics.report.ranking import SUBJECTS, Ranking
from tactics.report.wording import listing, percent
from tactics.study.comparing.tournament import Tournament
from tactics.study.results import Result, TunedSide, Tuning
from tactics.study.statistics.intervals import Estimate, gap, sign_of
from tactics.study.survey import Exhibit
from tactics.study.tuning.best_responses import points

_WAYS_FOUND = {
    "Spot": "a Spot check",
    "a door": "working a door",
    "moved openly": "moving openly",
    "moved too far": "moving too far",
    "moved too fast": "moving too fast",
    "not renewed": "not renewing the Hide",
    "pointed out": "being pointed out",
    "walked into": "being walked into",
}


def _leaders(estimates: Mapping[str, Estimate]) -> list[str]:
    """Those that no other is clearly above, highest first. Matches share no dice to pair by."""
    names = [
        name
        for name, each in estimates.items()
        if all(sign_of(gap(each, other, 0.05)) <= 0 for other in estimates.values())
    ]
    return sorted(names, key=lambda name: -(estimates[name].mean or 0))


def of_batch(result: Result, names: Mapping[str, str]) -> Iterator[str]:
    """`names` are what to call the units, by id."""
    yield f"Under {result.rules}, the chance of success is {percent(result.metrics['success'])}."
    yield f"{SUBJECTS['undetected']} is {percent(result.metrics['undetected'])}."
    if commonest := list(finds(result, names).items())[:2]:
        said = (f"{who}, in {percent(share)} of battles" for who, share in commonest)
        yield f"The first find is made by {'; and by '.join(said)}."


def of_comparison(results: Sequence[Result]) -> Iterator[str]:
    return (Ranking(results, metric).verdict() for metric in SUBJECTS)


def of_tuning(tuning: Tuning) -> Iterator[str]:
    yield from (gain(tuning, side) for side in tuning.sides)
    yield from before_and_after(tuning)
    for side in tuning.sides:
        yield from still_to_gain(side)


def gain(tuning: Tuning, side: TunedSide) -> str:
    verdict = "A real gain" if side.improved else "No real gain"
    unit = "points" if tuning.target is None else "points toward the target"
    against = ", against the tuned enemy" if side.best_response else ""
    return f"{verdict} for {side.team}: {points(side.gain)} {unit}{against}."


def before_and_after(tuning: Tuning) -> Iterator[str]:
    metric = tuning.metric.replace("_", " ").capitalize()
    yield f"{metric}: {percent(tuning.before)} before, {percent(tuning.after)} after."
    if tuning.target is not None:
        assert tuning.after.low is not None and tuning.after.high is not None
        where = "within" if tuning.after.low <= tuning.target <= tuning.after.high else "outside"
        yield f"The target of {tuning.target:.1%} is {where} that last interval."


def still_to_gain(side: TunedSide) -> Iterator[str]:
    if side.best_response:
        yield f"A fresh best response for {side.team} gains {points(side.best_response)} points."


def of_tournament(played: Tournament) -> Iterator[str]:
    for side, standings in (("intruder", played.intruders), ("guard", played.guards)):
        wins = {standing.script: standing.wins for standing in standings}
        said = {name: f"{name}, winning {percent(share)}" for name, share in wins.items()}
        ahead = _leaders(wins)
        if len(wins) == 1:
            yield f"The only {side} script is {said[ahead[0]]}."
        elif len(ahead) == len(wins):
            yield f"No {side} script is clearly better than another."
        else:
            yield f"The best {side} script is {_one_of(ahead, said)}."


def causes(exhibit: Exhibit) -> dict[str, Estimate]:
    return ways_found(exhibit.survey.causes())


def ways_found(by_cause: Mapping[str, Estimate]) -> dict[str, Estimate]:
    return {way_found(cause): share for cause, share in by_cause.items()}


def way_found(cause: str) -> str:
    """As a noun, to follow "found by"."""
    return _WAYS_FOUND.get(cause, cause)


def finds(result: Result, names: Mapping[str, str]) -> dict[str, Estimate]:
    """Finder and cause go together: the commonest of each need never have met."""
    return {found_by(names[each.unit], each.cause): each.share for each in result.finds}


def found_by(name: str, cause: str) -> str:
    return f"{name}, through {way_found(cause)}"


def names_in(scenario: Scenario) -> dict[str, str]:
    titles = Counter(unit.title() for unit in scenario.units)
    return {u.id: u.title() + f" ({u.id})" * (titles[u.title()] > 1) for u in scenario.units}


def _one_of(names: list[str], said: Mapping[str, str]) -> str:
    if len(names) == 1:
        return said[names[0]]
    return f"{listing(names, 'or')}, which are too close to call"
