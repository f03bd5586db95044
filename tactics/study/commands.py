"""The functions behind `tactics run`, `compare`, `tune` and `play`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import tactics.engine.battle
from tactics.engine.battle import Battle
from tactics.engine.events import Event
from tactics.engine.tally import OUTCOME_NAMES
from tactics.formats import limits
from tactics.formats.bundled import locate
from tactics.formats.encounter import build_encounter, check_playable, warn_of_doubts
from tactics.formats.errors import Where, shown
from tactics.formats.rules import RulesSource, RulesSpec, all_rules, read_rules
from tactics.formats.scenario import Scenario, read_scenario
from tactics.formats.schema import whole
from tactics.formats.script import AgentSource
from tactics.formats.settings import variants
from tactics.formats.writing import check_writable, write_files
from tactics.study import tuning
from tactics.study.batch import Job, Pool, Progress, cores, play_batches
from tactics.study.defaults import BATTLES, BUDGET, SEED
from tactics.study.intervals import Estimate
from tactics.study.journal import Journal, inputs_of
from tactics.study.metrics import Totals
from tactics.study.races import Side, Track
from tactics.study.results import Happening, Replay, Result, Study, Tuning
from tactics.study.survey import Exhibit

Source = Scenario | str | PathLike[str]

ENGINE = "interpreted" if tactics.engine.battle.__file__.endswith(".py") else "compiled"


def load(scenario: str | PathLike[str]) -> Scenario:
    """Read and check a scenario file, or a bundled scenario by name. Raises InputError."""
    loaded = _read(scenario)
    warn_of_doubts(loaded)
    return loaded


def run(
    scenario: Source,
    *,
    battles: int = BATTLES,
    seed: int = SEED,
    jobs: int | None = None,
    rules: RulesSource | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
    exhibits: list[Exhibit] | None = None,
) -> Study:
    """Play a batch under one ruleset: the scenario's own, unless `rules` names another.

    `rules` may also be a house-rule file or a `Ruleset` subclass. `agents` maps units or teams to
    scripts or `Agent` subclasses, and `settings` holds the keys and values of `--set`.
    `jobs` defaults to all cores. `progress` is called with the battles done and their total.
    """
    played = one_variant(scenario, rules, agents, settings)
    return _study([played], battles, seed, jobs, progress, exhibits)


def compare(
    scenario: Source,
    *,
    battles: int = BATTLES,
    seed: int = SEED,
    jobs: int | None = None,
    rules: Sequence[RulesSource] | RulesSource | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
    tuned: bool = False,
    budget: int | None = None,
    exhibits: list[Exhibit] | None = None,
) -> Study:
    """Play the same battles under each of `rules`, by default all. The rest is as for `run`.

    With `tuned`, both sides are first tuned for each ruleset, within `budget` battles for each.
    """
    scenarios = _variants(_read(scenario), read_rulesets(rules), agents, settings)
    if tuned:
        budget = tuning.read_budget(BUDGET if budget is None else budget, 1, both=True)
        return _tuned_study(scenarios, budget, battles, seed, jobs, progress, exhibits)
    if budget is not None:
        Where("--budget").refuse("is for --tuned. For the number of battles, use -n.")
    return _study(scenarios, battles, seed, jobs, progress, exhibits)


def tune(
    scenarios: Source | Sequence[Source],
    *,
    team: str | None = None,
    out: str | PathLike[str] | None = None,
    budget: int = BUDGET,
    target: Mapping[str, float] | None = None,
    both: bool = False,
    resume: str | PathLike[str] | None = None,
    seed: int = SEED,
    jobs: int | None = None,
    rules: RulesSource | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
    exhibits: list[Exhibit] | None = None,
) -> Tuning:
    """Search the weights of a team's scripts, playing at most `budget` battles in all.

    `team` defaults to the objective's. It plays to win, or toward a `target` such as
    `{"success": 0.5}`. `both` tunes the sides in turn. Scripts are written to `out`, if it is
    given. `resume` is a folder that keeps the work done so far. The rest is as for `run`.
    """
    sources = [scenarios] if isinstance(scenarios, (Scenario, str, PathLike)) else scenarios
    if not sources:
        Where("SCENARIO").refuse("give at least one")
    played = [one_variant(source, rules, agents, settings) for source in sources]
    sides = tuning.read_sides(played, team, both)
    metric, wanted = tuning.read_target(target, both)
    budget = tuning.read_budget(budget, len(played), both)
    seed, workers = _seed(seed), _workers(jobs)
    paths = [] if out is None else tuning.script_paths(Path(out), sides)
    for path in [] if out is None else [Path(out), *paths]:
        check_writable(path)
        if path.exists() and any(path.resolve() == Path(each.file).resolve() for each in played):
            Where(str(path)).refuse("is the scenario itself. Give --out another name.")
    journal = None
    if resume is not None:
        options = {"team": sides[0].team, "both": both, "target": (metric, wanted)}
        journal = Journal(Path(resume), inputs_of(played, budget=budget, seed=seed, **options))

    with Pool(workers) as pool:
        track = Track(pool, seed, metric, budget, journal, progress)
        if both:
            found, _ = tuning.tune_both(track, played, sides)
        else:
            found = tuning.tune_one(track, played, sides[0], wanted)
    if paths:
        found = _saved(found, paths)
    if exhibits is not None:
        numbers = range(min(BATTLES, found.confirmed_on))
        casts = {"Before": played[0], "After": _recast(played[0], sides, found)}
        exhibits += surveyed({k: Job(cast, seed, numbers) for k, cast in casts.items()}, workers)
    return found


def narrate(played: Scenario, seed: int, battle: int) -> Replay:
    seed = _seed(seed)
    battle = whole(0, limits.SEED)(battle, Where("--battle"))
    encounter = build_encounter(played)
    board = encounter.board
    events: list[Happening] = []

    def listen(event: Event) -> None:
        unit = played.units[event.unit].id if event.unit >= 0 else None
        at = [board.x(event.square), board.y(event.square)] if event.square >= 0 else None
        events.append(Happening(event.kind, unit, event.text, at))

    tally = Battle(encounter, seed, battle, listen).run()
    return Replay(
        scenario=played.name,
        seed=seed,
        engine=ENGINE,
        rules=played.rules.name,
        family=encounter.rules.family,
        battle=battle,
        outcome=OUTCOME_NAMES[tally.outcome],
        rounds=tally.rounds,
        turns=tally.turns,
        events=events,
    )


def read_rulesets(rules: Sequence[RulesSource] | RulesSource | None) -> list[RulesSpec]:
    """Those of `--rules A,B`, or all the bundled ones."""
    where = Where("--rules")
    if isinstance(rules, str):
        rules = [name for name in rules.split(",") if name.strip()]
    if not rules:
        return all_rules()
    given = rules if isinstance(rules, Sequence) else [rules]
    by_name: dict[str, RulesSpec] = {}
    for source in dict.fromkeys(given):
        ruleset = read_rules(source, where)
        if by_name.setdefault(ruleset.name, ruleset) != ruleset:
            where.refuse(f"two different rulesets have the name {shown(ruleset.name)}")
    return list(by_name.values())


def surveyed(
    batches: Mapping[str, Job], workers: int, progress: Progress | None = None
) -> list[Exhibit]:
    """Play labelled batches for a report."""
    jobs = list(batches.values())
    with Pool(min(workers, sum(len(job.numbers) for job in jobs))) as pool:
        counted = pool.survey(jobs, progress)
    return [
        Exhibit(label, job.scenario, job.seed, _result(job.scenario, totals), survey)
        for (label, job), (totals, survey) in zip(batches.items(), counted, strict=True)
    ]


def _read(scenario: Source) -> Scenario:
    if isinstance(scenario, Scenario):
        return scenario
    return read_scenario(locate(fspath(scenario), "scenario", Path(), Where("")))


def one_variant(
    source: Source,
    rules: RulesSource | None,
    agents: Mapping[str, AgentSource] | None,
    settings: Mapping[str, Any] | None,
) -> Scenario:
    if isinstance(rules, str) and "," in rules:
        Where("--rules").refuse("takes one ruleset here. Use compare for several.")
    scenario = _read(source)
    ruleset = read_rules(rules, Where("--rules")) if rules else scenario.rules
    return _variants(scenario, [ruleset], agents, settings)[0]


def _variants(
    scenario: Scenario,
    rulesets: Sequence[RulesSpec],
    agents: Mapping[str, AgentSource] | None,
    settings: Mapping[str, Any] | None,
) -> list[Scenario]:
    changed = variants(scenario, rulesets, agents or {}, settings or {})
    for variant in changed:
        check_playable(variant)
    warn_of_doubts(changed[0])  # the others differ only in their rules
    return changed


def _battles(battles: int) -> int:
    return whole(1, limits.BATTLES)(battles, Where("-n"))


def _seed(seed: int) -> int:
    return whole(0, limits.SEED)(seed, Where("--seed"))


def _workers(jobs: int | None) -> int:
    return cores() if jobs is None else whole(1, limits.JOBS)(jobs, Where("--jobs"))


def _saved(found: Tuning, paths: list[Path]) -> Tuning:
    texts = [script.text for side in found.sides for script in side.scripts]
    write_files(dict(zip(paths, texts, strict=True)))
    files = map(str, paths)
    sides = [
        replace(side, scripts=[replace(script, file=next(files)) for script in side.scripts])
        for side in found.sides
    ]
    return replace(found, sides=sides)


def _recast(first: Scenario, sides: Sequence[Side], found: Tuning) -> Scenario:
    """The first of a tuning's scenarios, with the weights that it found."""
    for side, tuned in zip(sides, found.sides, strict=True):
        lineup = []
        for script, changed in zip(side.scripts, tuned.scripts, strict=True):
            for name, value in changed.after.items():
                script = script.with_weight(name, value, Where(name))
            lineup.append(script)
        (first,) = side.cast([first], tuple(lineup))
    return first


def _tuned_study(
    scenarios: list[Scenario],
    budget: int,
    battles: int,
    seed: int,
    jobs: int | None,
    progress: Progress | None,
    exhibits: list[Exhibit] | None,
) -> Study:
    battles, seed, jobs = _battles(battles), _seed(seed), _workers(jobs)
    sides = tuning.read_sides(scenarios[:1], None, both=True)  # the others differ only in rules
    tunings: list[Tuning] = []
    casts: list[Scenario] = []

    def show(done: int, _total: int) -> None:
        if progress:
            progress(len(tunings) * budget + done, len(scenarios) * (budget + battles))

    with Pool(jobs) as pool:
        for scenario in scenarios:
            track = Track(pool, seed, "success", budget, progress=show)
            found, cast = tuning.tune_both(track, [scenario], sides)
            tunings.append(found)
            casts += cast
    return replace(_study(casts, battles, seed, jobs, show, exhibits), tunings=tunings)


def _study(
    scenarios: list[Scenario],
    battles: int,
    seed: int,
    jobs: int | None,
    progress: Progress | None,
    exhibits: list[Exhibit] | None,
) -> Study:
    battles, seed, jobs = _battles(battles), _seed(seed), _workers(jobs)
    if exhibits is None:
        results = list(
            map(_result, scenarios, play_batches(scenarios, battles, seed, jobs, progress))
        )
    else:
        batches = {each.rules.name: Job(each, seed, range(battles)) for each in scenarios}
        exhibits += surveyed(batches, jobs, progress)
        results = [exhibit.result for exhibit in exhibits[-len(batches) :]]
    first = scenarios[0]
    assert first.objective
    return Study(first.name, first.objective.team, first.objective.kind, seed, ENGINE, results)


def metrics_of(scenario: Scenario, totals: Totals) -> dict[str, Estimate]:
    """Those that mean something on this map."""
    return {
        name: estimate
        for name, estimate in totals.metrics().items()
        if name != "alarm" or scenario.map.bell
    }


def _result(scenario: Scenario, totals: Totals) -> Result:
    return Result(
        rules=scenario.rules.name,
        family=scenario.rules.build().family,
        options=dict(scenario.rules.options),
        battles=totals.battles,
        turns=totals.turns,
        seconds=round(totals.seconds, 4),
        metrics=metrics_of(scenario, totals),
        units={unit.id: totals.unit_metrics(n) for n, unit in enumerate(scenario.units)},
    )
