"""The function behind `tactics tune`."""

import re
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from tactics.formats.parsing.errors import Where, fold
from tactics.formats.parsing.writing import check_writable, write_files
from tactics.formats.specs.rules import RulesSource
from tactics.formats.specs.scenario import Scenario
from tactics.formats.specs.script import AgentSource
from tactics.study.arguments import File, Source, listed, one_variant, read_jobs, read_seed
from tactics.study.defaults import BATTLES, BUDGET, SEED
from tactics.study.execution.batch import Pool, Progress
from tactics.study.execution.jobs import Job, play_flags
from tactics.study.execution.provenance import inputs_of
from tactics.study.execution.shared_battles import surveyed
from tactics.study.execution.stored import claimed
from tactics.study.results import Tuning
from tactics.study.survey import Exhibit
from tactics.study.tuning import best_responses
from tactics.study.tuning.evaluation import Evaluator, Side
from tactics.study.tuning.journal import Journal


def tune(
    scenarios: Source | Sequence[Source],
    *,
    team: str | None = None,
    out: File | None = None,
    budget: int = BUDGET,
    target: Mapping[str, float] | None = None,
    both: bool = False,
    resume: File | None = None,
    seed: int = SEED,
    jobs: int | None = None,
    scheduler: str | None = None,
    rules: RulesSource | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
    exhibits: list[Exhibit] | None = None,
) -> Tuning:
    """See `tactics.tune`."""
    played = [one_variant(source, rules, agents, settings) for source in listed(scenarios)]
    sides = best_responses.read_sides(played, team, both)
    metric, wanted = best_responses.read_target(target, both)
    budget = best_responses.read_budget(budget, len(played), both)
    seed, workers = read_seed(seed), read_jobs(jobs)
    paths = [] if out is None else _script_paths(Path(out), sides)
    for path in [] if out is None else [Path(out), *paths]:
        check_writable(path)
        if path.exists() and any(path.resolve() == Path(each.file).resolve() for each in played):
            Where(str(path)).refuse("is the scenario itself. Give --out another name.")

    with ExitStack() as held:
        journal = None
        if resume is not None:
            held.enter_context(claimed(Path(resume)))
            options = {"team": sides[0].team, "both": both, "target": (metric, wanted)}
            journal = Journal(Path(resume), inputs_of(played, budget=budget, seed=seed, **options))
        flags = play_flags(agents, settings)
        pool = held.enter_context(Pool(workers, scheduler=scheduler, flags=flags))
        evaluator = Evaluator(pool, seed, metric, budget, journal, progress)
        if both:
            found, _ = best_responses.tune_both(evaluator, played, sides)
        else:
            found = best_responses.tune_one(evaluator, played, sides[0], wanted)
        if paths:
            found = _saved(found, paths)
        if exhibits is not None:
            numbers = range(min(BATTLES, found.confirmed_on))
            casts = {"Before": played[0], "After": _recast(played[0], sides, found)}
            exhibits += surveyed(pool, [Job(casts[label], seed, numbers, label) for label in casts])
    return found


def _script_paths(out: Path, sides: Sequence[Side]) -> list[Path]:
    """`out` itself for a lone script; otherwise names made from it, one for each script."""
    names = [
        f"{side.team}-{script.name}" if len(sides) > 1 else script.name
        for side in sides
        for script in side.scripts
    ]
    if len(names) == 1:
        return [out]
    paths: list[Path] = []
    for name in names:
        stem = "-".join([out.stem, *re.findall(r"\w+", fold(name)[:60])])
        while (path := out.parent / (stem + out.suffix)) in paths:
            stem += "-2"
        paths.append(path)
    return paths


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
