"""Tuning one side against a fixed enemy, or both sides in turn."""

from collections.abc import Mapping, Sequence
from typing import Any

from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, fold
from tactics.formats.parsing.schema import number, whole
from tactics.formats.parsing.writing import quoted
from tactics.formats.specs.scenario import Scenario
from tactics.formats.specs.script import script_text
from tactics.study.results import TunedScript, TunedSide, Tuning
from tactics.study.statistics.intervals import Estimate, proportion
from tactics.study.statistics.metrics import PAIRED
from tactics.study.tuning.evaluation import Evaluator, Lineup, Side, searchable
from tactics.study.tuning.search import Aim, respond

_TURNS = 2  # of each side, under --both
# For each scenario, enough that every race has a battle on it.
_LEAST_BUDGET = 200
_LEAST_BUDGET_FOR_BOTH = 2000


def read_sides(scenarios: Sequence[Scenario], team: str | None, both: bool) -> list[Side]:
    """In the order of their turns. Under `both`, all who oppose the objective are one side."""
    assert scenarios[0].objective
    where = Where("--team")
    teams = {fold(unit.team): unit.team for scenario in scenarios for unit in scenario.units}
    ours = teams[fold(scenarios[0].objective.team)]
    chosen = where.choose(team, teams.values(), "team") if team else ours
    if not both:
        return [Side.of(scenarios, [chosen])]
    others = [name for name in teams.values() if name != ours]
    if not others:
        Where("--both").refuse(f"needs a second team; there is only {ours}")
    sides = [Side.of(scenarios, [ours]), Side.of(scenarios, others)]
    return sides if chosen == ours else sides[::-1]


def read_budget(budget: int, scenarios: int, both: bool) -> int:
    least = scenarios * (_LEAST_BUDGET_FOR_BOTH if both else _LEAST_BUDGET)
    return whole(least, limits.TUNING_BATTLES)(budget, Where("--budget"))


def read_target(target: Mapping[str, Any] | None, both: bool) -> tuple[str, float | None]:
    """The metric, and the value wanted of it if it is not simply to be won."""
    where = Where("--target")
    if not target:
        return "success", None
    if both:
        where.refuse("cannot go with --both, in which each side plays to win")
    if not isinstance(target, Mapping) or len(target) > 1:
        where.refuse("takes one metric and its value, as in success=0.5")
    ((name, value),) = target.items()
    return where.choose(name, PAIRED, "metric"), number(0, 1)(value, where)


def tune_one(
    evaluator: Evaluator, scenarios: Sequence[Scenario], side: Side, target: float | None
) -> Tuning:
    aim = Aim(side.has_objective, target)
    found = respond(evaluator, side, side.scripts, scenarios, aim, evaluator.budget)
    real = _is_real(found.gain)
    lineup = found.lineup if real else side.scripts
    tuned = _tuned_side(evaluator, scenarios, side, lineup, found.gain, None)
    after = found.after if real else found.before
    return _tuning(evaluator, scenarios, target, found.before, after, [tuned])


def tune_both(
    evaluator: Evaluator, scenarios: Sequence[Scenario], sides: Sequence[Side]
) -> tuple[Tuning, list[Scenario]]:
    """Also gives the scenarios, cast with the tuned scripts."""
    budget = evaluator.budget * 9 // 10 // (2 * _TURNS + 2)
    aims = [Aim(side.has_objective) for side in sides]
    versions = [[side.scripts] for side in sides]
    for us, them in ((0, 1), (1, 0)) * _TURNS:
        pool = [cast for old in versions[them] for cast in sides[them].cast(scenarios, old)]
        found = respond(evaluator, sides[us], versions[us][-1], pool, aims[us], budget)
        if _is_real(found.gain):
            versions[us].append(found.lineup)

    last = [lineups[-1] for lineups in versions]
    final = sides[0].cast(sides[1].cast(scenarios, last[1]), last[0])
    left = [respond(evaluator, sides[n], last[n], final, aims[n], budget).gain for n in (0, 1)]
    untuned = [side.cast(final, side.scripts) for side in sides]
    before, after, *without = evaluator.race(
        [scenarios, final, *untuned], evaluator.budget - evaluator.spent
    )
    tuned = [
        _tuned_side(
            evaluator, scenarios, sides[n], last[n], aims[n].gain(without[n], after), left[n]
        )
        for n in (0, 1)
    ]
    return _tuning(evaluator, scenarios, None, before, after, tuned), final


def points(gain: Estimate) -> str:
    assert gain.mean is not None and gain.low is not None and gain.high is not None
    return f"{gain.mean * 100:+z.1f} ({gain.low * 100:+z.1f} to {gain.high * 100:+z.1f})"


def _is_real(gain: Estimate) -> bool:
    return gain.low is not None and gain.low > 0


def _tuned_side(
    evaluator: Evaluator,
    scenarios: Sequence[Scenario],
    side: Side,
    lineup: Lineup,
    gain: Estimate,
    left: Estimate | None,
) -> TunedSide:
    stages = ", ".join(f"{quoted(each.name)} under {quoted(each.rules.name)}" for each in scenarios)
    comments = [
        f"Tuned for {quoted(side.team)} in {stages}.",
        f"Seed {evaluator.seed}, {evaluator.spent:,} battles. Gain in points: {points(gain)}.",
    ]
    if lineup == side.scripts:
        comments.append("No real gain was found, so the weights are unchanged.")
    scripts = []
    for position, (old, new) in enumerate(zip(side.scripts, lineup, strict=True)):
        units = [unit for seats in side.seats for unit in seats if seats[unit] == position]
        before, after = ({w.name: w.value for w in searchable(each)} for each in (old, new))
        changes = [f"{name} was {was:g}" for name, was in before.items() if was != after[name]]
        text = script_text(new, comments + changes)
        scripts.append(TunedScript(old.name, list(dict.fromkeys(units)), before, after, text))
    return TunedSide(side.team, _is_real(gain), gain, left, scripts)


def _tuning(
    evaluator: Evaluator,
    scenarios: Sequence[Scenario],
    target: float | None,
    before: list[int],
    after: list[int],
    sides: list[TunedSide],
) -> Tuning:
    return Tuning(
        scenarios=[scenario.name for scenario in scenarios],
        rules=list(dict.fromkeys(scenario.rules.name for scenario in scenarios)),
        seed=evaluator.seed,
        budget=evaluator.budget,
        battles=evaluator.spent,
        confirmed_on=len(before),
        metric=evaluator.metric,
        target=target,
        before=proportion(sum(before), len(before)),
        after=proportion(sum(after), len(after)),
        sides=sides,
    )
