"""The functions behind `tactics run` and `compare`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from tactics.formats.building.encounter import check_playable
from tactics.formats.parsing.errors import Where, fold
from tactics.formats.specs.rules import RulesSource
from tactics.formats.specs.scenario import Scenario
from tactics.formats.specs.script import AgentSource, ScriptSpec, read_agent
from tactics.study.arguments import (
    File,
    Source,
    one_variant,
    playable_variants,
    read_jobs,
    read_rulesets,
    read_seed,
)
from tactics.study.comparing.baseline import judged, saved_batch
from tactics.study.comparing.conditions import Comparison, compare_across
from tactics.study.comparing.stages import read_maps, stages_of
from tactics.study.defaults import BATTLES, BUDGET, ROBUST_BATTLES, SEED
from tactics.study.execution.batch import Interrupted, Pool, Progress
from tactics.study.execution.jobs import play_flags
from tactics.study.execution.provenance import ENGINE
from tactics.study.execution.shared_battles import Length, play_shared
from tactics.study.results import Study, Tuning
from tactics.study.survey import Exhibit
from tactics.study.tuning import best_responses
from tactics.study.tuning.evaluation import Evaluator


def run(
    scenario: Source,
    *,
    battles: int | None = None,
    precision: float | None = None,
    seed: int = SEED,
    jobs: int | None = None,
    rules: RulesSource | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
    baseline: File | None = None,
    out: File | None = None,
    resume: File | None = None,
    scheduler: str | None = None,
    exhibits: list[Exhibit] | None = None,
) -> Study:
    """See `tactics.run`."""
    played = one_variant(scenario, rules, agents, settings)
    length, seed = Length.read(battles, precision), read_seed(seed)
    saved = (
        None if baseline is None else saved_batch(Path(baseline), played.name, played.rules.name)
    )
    flags = play_flags(agents, settings)
    workers = min(read_jobs(jobs), length.battles)
    with Pool(workers, scheduler=scheduler, resume=resume, out=out, flags=flags) as pool:
        study = _study(pool, [played], length, seed, progress, exhibits=exhibits)
    if baseline is None or saved is None:
        return study
    return replace(study, baseline=judged(Path(baseline), saved, study.results[0].metrics))


def compare(
    scenario: Source | Sequence[Source],
    *,
    battles: int | None = None,
    precision: float | None = None,
    seed: int = SEED,
    jobs: int | None = None,
    rules: Sequence[RulesSource] | RulesSource | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
    robust: bool = False,
    tuned: bool = False,
    budget: int | None = None,
    control: AgentSource | None = None,
    out: File | None = None,
    resume: File | None = None,
    scheduler: str | None = None,
    exhibits: list[Exhibit] | None = None,
) -> Study | Comparison:
    """See `tactics.compare`."""
    maps, rulesets = read_maps(scenario), read_rulesets(rules)
    if budget is not None and not tuned:
        Where("--budget").refuse("is for --tuned. For the number of battles, use -n.")
    if robust or len(maps) > 1:
        if tuned or control is not None:
            Where("--tuned" if tuned else "--control").refuse(
                "cannot go with --robust, which chooses how both sides play"
                if robust
                else "takes one scenario at a time"
            )
        stages = stages_of(maps, rulesets, agents, settings, robust)
        length = Length.read(battles, precision, ROBUST_BATTLES if robust else BATTLES)
        seed, flags_of_all = read_seed(seed), play_flags(agents, settings)
        with Pool(
            read_jobs(jobs), scheduler=scheduler, resume=resume, out=out, flags=flags_of_all
        ) as pool:
            return compare_across(pool, stages, length, seed, progress, exhibits)

    (only,) = maps.values()
    scenarios = playable_variants(only, rulesets, agents, settings)
    length, seed = Length.read(battles, precision), read_seed(seed)
    workers = read_jobs(jobs)
    if tuned:
        budget = best_responses.read_budget(BUDGET if budget is None else budget, 1, both=True)
        if out is not None:
            Where("--out").refuse("cannot replay --tuned scripts. Save them with tactics tune.")
    else:
        workers = min(workers, length.battles * len(scenarios))
    script = None if control is None else read_agent(control, Where("--control"))
    flags = [play_flags(agents, settings)] * len(scenarios)
    if control is not None:
        flags += [_control_flags(scenarios[0], control, agents, settings)] * len(scenarios)

    with Pool(workers, scheduler=scheduler, resume=resume, out=out) as pool:
        tunings: list[Tuning] = []
        if budget is not None:
            tunings, scenarios = _tuned(pool, scenarios, budget, seed, progress)
        study = _study(
            pool,
            scenarios,
            length,
            seed,
            progress,
            exhibits=exhibits,
            flags=flags,
            controls=[_controlled(each, script) for each in scenarios] if script else [],
            script=script.name if script else "",
        )
    return replace(study, tunings=tunings)


def _team(scenario: Scenario) -> list[str]:
    return [unit.id for unit in scenario.units if scenario.intrudes(unit)]


def _controlled(scenario: Scenario, script: ScriptSpec) -> Scenario:
    team, change = _team(scenario), msgspec.structs.replace
    units = (change(unit, agent=script) if unit.id in team else unit for unit in scenario.units)
    controlled = change(scenario, units=tuple(units))
    check_playable(controlled)
    return controlled


def _control_flags(
    scenario: Scenario,
    control: AgentSource,
    agents: Mapping[str, AgentSource] | None,
    settings: Mapping[str, Any] | None,
) -> tuple[str, ...]:
    """Weights that were set for the team's own scripts do not reach the control."""
    assert scenario.objective
    team = _team(scenario)
    own = {fold(f"agent.{who}") for who in (*team, scenario.objective.team)}
    kept = {k: v for k, v in (settings or {}).items() if fold(k.rpartition(".")[0]) not in own}
    return play_flags(agents, None) + play_flags(dict.fromkeys(team, control), kept)


def _tuned(
    pool: Pool, scenarios: list[Scenario], budget: int, seed: int, progress: Progress | None
) -> tuple[list[Tuning], list[Scenario]]:
    sides = best_responses.read_sides(
        scenarios[:1], None, both=True
    )  # the others differ only in rules
    tunings: list[Tuning] = []
    casts: list[Scenario] = []

    def show(done: int, _total: int) -> None:
        if progress:
            progress(len(tunings) * budget + done, len(scenarios) * budget)

    for scenario in scenarios:
        evaluator = Evaluator(pool, seed, "success", budget, progress=show)
        found, cast = best_responses.tune_both(evaluator, [scenario], sides)
        tunings.append(found)
        casts += cast
    return tunings, casts


def _study(
    pool: Pool,
    scenarios: list[Scenario],
    length: Length,
    seed: int,
    progress: Progress | None,
    **options: Any,
) -> Study:
    first = scenarios[0]
    assert first.objective
    empty = Study(first.name, first.objective.team, first.objective.kind, seed, ENGINE, [])
    try:
        return replace(
            empty, results=play_shared(pool, scenarios, length, seed, progress, **options)
        )
    except Interrupted as stopped:
        known = replace(empty, results=stopped.known, interrupted=True) if stopped.known else None
        raise Interrupted(known) from None
