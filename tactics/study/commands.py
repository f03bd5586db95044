"""The functions behind `tactics run`, `compare` and `play`."""

from collections.abc import Mapping, Sequence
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
from tactics.study.batch import Progress, cores, play_batches
from tactics.study.defaults import BATTLES, SEED
from tactics.study.metrics import Totals
from tactics.study.results import Happening, Replay, Result, Study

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
) -> Study:
    """Play a batch under one ruleset: the scenario's own, unless `rules` names another.

    `rules` may also be a house-rule file or a `Ruleset` subclass. `agents` maps units or teams to
    scripts or `Agent` subclasses, and `settings` holds the keys and values of `--set`.
    `jobs` defaults to all cores. `progress` is called with the battles done and their total.
    """
    return _study([_one_variant(scenario, rules, agents, settings)], battles, seed, jobs, progress)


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
) -> Study:
    """Play the same battles under each of `rules`, by default all. The rest is as for `run`."""
    scenarios = _variants(_read(scenario), read_rulesets(rules), agents, settings)
    return _study(scenarios, battles, seed, jobs, progress)


def play(
    scenario: Source,
    *,
    battle: int = 0,
    seed: int = SEED,
    rules: RulesSource | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Replay:
    """Narrate one battle of the batch that `run` plays with these arguments. The first is 0."""
    played = _one_variant(scenario, rules, agents, settings)
    seed = whole(0, limits.SEED)(seed, Where("--seed"))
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


def _read(scenario: Source) -> Scenario:
    if isinstance(scenario, Scenario):
        return scenario
    return read_scenario(locate(fspath(scenario), "scenario", Path(), Where("")))


def _one_variant(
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


def _study(
    scenarios: list[Scenario], battles: int, seed: int, jobs: int | None, progress: Progress | None
) -> Study:
    battles = whole(1, limits.BATTLES)(battles, Where("-n"))
    seed = whole(0, limits.SEED)(seed, Where("--seed"))
    jobs = cores() if jobs is None else whole(1, limits.JOBS)(jobs, Where("--jobs"))
    totals = play_batches(scenarios, battles, seed, jobs, progress)
    first = scenarios[0]
    assert first.objective
    results = list(map(_result, scenarios, totals))
    return Study(first.name, first.objective.team, first.objective.kind, seed, ENGINE, results)


def _result(scenario: Scenario, totals: Totals) -> Result:
    return Result(
        rules=scenario.rules.name,
        family=scenario.rules.build().family,
        options=dict(scenario.rules.options),
        battles=totals.battles,
        turns=totals.turns,
        seconds=round(totals.seconds, 4),
        metrics=totals.metrics(),
        units={unit.id: totals.unit_metrics(n) for n, unit in enumerate(scenario.units)},
    )
