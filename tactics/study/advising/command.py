"""The function behind `tactics advise`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import Any

from tactics.formats.building.encounter import build_encounter
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.schema import whole
from tactics.formats.specs.rules import RulesSource
from tactics.formats.specs.script import AgentSource
from tactics.study.advising import aiming
from tactics.study.advising.advice import Advice, Tweak, Variant
from tactics.study.advising.changes import BY_THE_PARTY, Changes
from tactics.study.advising.traffic import Traffic
from tactics.study.advising.trials import AS_WRITTEN, Idea, Trials
from tactics.study.advising.ways import Ways
from tactics.study.arguments import Source, one_variant, read_jobs, read_metric, read_seed
from tactics.study.comparing.levels import levels_of_intruders
from tactics.study.defaults import ADVICE_BATTLES, SEED
from tactics.study.execution.batch import Pool, Progress
from tactics.study.execution.jobs import play_flags
from tactics.study.execution.ledger import result_of
from tactics.study.execution.provenance import ENGINE
from tactics.study.statistics.intervals import Estimate, sign_of
from tactics.study.statistics.metrics import PAIRED, steps_of
from tactics.study.survey import Exhibit
from tactics.study.tuning.best_responses import read_target

_WAYS = 3
# Each round of the search: its battles as a share of -n, and the changes of each group that go on.
_ROUNDS = ((1 / 8, 5), (1 / 3, 3))
_ALIKE = 0.5  # the worth of a second of one kind, lest all be one change made in three places
_SLIGHT = 0.015


def advise(
    scenario: Source,
    *,
    target: Mapping[str, float] | None = None,
    battles: int = ADVICE_BATTLES,
    seed: int = SEED,
    jobs: int | None = None,
    rules: RulesSource | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
    exhibits: list[Exhibit] | None = None,
) -> Advice:
    """See `tactics.advise`."""
    base = one_variant(scenario, rules, agents, settings)
    assert base.objective
    battles, seed = whole(1, limits.ADVICE_BATTLES)(battles, Where("-n")), read_seed(seed)
    metric, wanted = read_target(target, False)
    metric = read_metric(base, metric, PAIRED, Where("--target"))
    sneaks = base.objective.kind in ("steal", "reach")
    aim = None if wanted is None else aiming.Aim(metric, wanted, sneaks)
    levels = [
        (name, Idea(name, own) if own else AS_WRITTEN)
        for name, own in levels_of_intruders(base).items()
    ]

    with Pool(read_jobs(jobs), flags=play_flags(agents, settings)) as pool:
        trials = Trials(pool, base, seed, progress)
        trials.planned = 20 * battles + 2 * aiming.battles_a_step(battles) * bool(aim)
        traffic = Traffic(base, *trials.scout([AS_WRITTEN], ceil(battles * 2 / 3))[AS_WRITTEN])
        ways, offered = Ways(base), Changes(base, traffic)
        ideas = trials.sound(offered.all())
        routes = _best_ways(trials, ways, battles)
        changes = _best_changes(trials, ideas, metric, battles)
        nearest = []
        if aim:
            means = [idea for idea in ideas if idea.kind not in BY_THE_PARTY]
            nearest.append(
                aiming.approach(trials, means + trials.sound(offered.tougher()), aim, battles)
            )
        searched = trials.played
        final = dict.fromkeys([AS_WRITTEN, *dict(levels).values(), *routes, *changes, *nearest])
        played = trials.confirm(list(final), battles)

    results = {idea: result_of(trials.scenario(idea), played[idea][0]) for idea in played}

    def chances(idea: Idea) -> aiming.Chances:
        return lambda name: played[idea][0].count(name) / battles

    def tweak(idea: Idea) -> Tweak:
        effect = steps_of([(played[idea][0], 1), (played[AS_WRITTEN][0], -1)])[metric].estimate()
        y, x = divmod(idea.square, build_encounter(base).board.width)
        by = "party" if idea.kind in BY_THE_PARTY else "gm"
        figures = results[idea].metrics
        real = bool(sign_of(effect))
        return Tweak(idea.description, idea.settings, figures, by, [x, y], effect, real)

    routes.sort(key=lambda idea: -chances(idea)("success"))
    solution = closest = None
    for idea in nearest:
        assert aim
        words = "Change nothing" if idea is AS_WRITTEN else idea.description
        closest = Variant(words, idea.settings, results[idea].metrics)
        if aim.is_met(closest.metrics[metric], chances(idea), chances(AS_WRITTEN)):
            solution, closest = closest, None
    if exhibits is not None:
        shown = dict.fromkeys(nearest, "For the target") | {AS_WRITTEN: "As written"}
        shown |= {idea: f"Way {number}" for number, idea in enumerate(routes, 1)}
        exhibits += (
            Exhibit(shown[idea], trials.scenario(idea), seed, results[idea], played[idea][1])
            for idea in dict.fromkeys([AS_WRITTEN, *routes, *nearest])
        )
    return Advice(
        scenario=base.name,
        team=base.objective.team,
        objective=base.objective.kind,
        rules=base.rules.name,
        seed=seed,
        engine=ENGINE,
        battles=battles,
        searched=searched,
        metric=metric,
        target=wanted,
        metrics=results[AS_WRITTEN].metrics,
        costly_successes=results[AS_WRITTEN].costly_successes,
        levels=[Variant(name, idea.settings, results[idea].metrics) for name, idea in levels],
        ways=[ways.way(idea, results[idea].metrics, played[idea][1]) for idea in routes],
        changes=sorted(map(tweak, changes), key=lambda each: -_size(each.effect)),
        solution=solution,
        nearest=closest,
    )


def _best_ways(trials: Trials, ways: Ways, battles: int) -> list[Idea]:
    """The best by each entrance comes before a second way by any."""
    scouted = trials.scout(trials.sound(ways.ideas()), ceil(_ROUNDS[0][0] * battles))
    taken = ways.worth_telling({idea: survey for idea, (_, survey) in scouted.items()})
    trials.search(taken * (len(taken) > _WAYS), ceil(_ROUNDS[1][0] * battles))
    taken.sort(key=lambda idea: -trials.chance(idea, "success"))
    entrances = [idea.square for idea in taken]
    firsts = [
        way for n, way in enumerate(taken) if way.square < 0 or way.square not in entrances[:n]
    ]
    return list(dict.fromkeys([*firsts, *taken]))[:_WAYS]


def _best_changes(trials: Trials, ideas: list[Idea], metric: str, battles: int) -> list[Idea]:
    """The weakest are dropped after the fewest battles."""
    for share, kept in _ROUNDS:
        trials.search(ideas, ceil(share * battles))
        ideas = list(_strongest(trials, ideas, metric, kept))
    return ideas


def _strongest(trials: Trials, ideas: Sequence[Idea], metric: str, most: int) -> Iterator[Idea]:
    """So many in each group: the GM's that lower the metric, those that raise it, the party's."""
    effects = {idea: trials.effect(idea, metric) for idea in ideas}
    groups: dict[object, dict[Idea, float]] = defaultdict(dict)
    for idea in (idea for idea in ideas if abs(effects[idea]) > _SLIGHT):
        if idea.kind in BY_THE_PARTY:  # which has no use for what would make it fail
            groups["party"][idea] = 1 + trials.effect(idea, "success")
        else:
            groups[effects[idea] > 0][idea] = abs(effects[idea])
    for worth in groups.values():
        for _ in range(min(most, len(worth))):
            yield (best := max(worth, key=worth.__getitem__))
            del worth[best]
            worth |= {each: worth[each] * _ALIKE for each in worth if each.kind == best.kind}


def _size(effect: Estimate) -> float:
    return abs(effect.mean or 0)
