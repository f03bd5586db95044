"""Intruder scripts against guard scripts, across scenarios and rulesets."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from tactics.formats.building.encounter import check_playable
from tactics.formats.parsing import limits
from tactics.formats.parsing.bundled import bundled
from tactics.formats.parsing.errors import Where, shown
from tactics.formats.parsing.schema import whole
from tactics.formats.specs.rules import RulesSource
from tactics.formats.specs.scenario import Scenario
from tactics.formats.specs.script import AgentSource, ScriptSpec, read_agent, read_script
from tactics.formats.specs.settings import variants
from tactics.study.arguments import Source, listed, loaded, read_jobs, read_rulesets, read_seed
from tactics.study.defaults import MATCH_BATTLES, SEED
from tactics.study.execution.batch import Pool, Progress
from tactics.study.execution.jobs import Job
from tactics.study.execution.ledger import metrics_of
from tactics.study.execution.provenance import ENGINE
from tactics.study.execution.shared_battles import surveyed
from tactics.study.results import Document, columns_of
from tactics.study.statistics.intervals import Estimate, proportion
from tactics.study.statistics.ratings import ratings
from tactics.study.survey import Exhibit

if TYPE_CHECKING:
    import pandas

Scripts = Sequence[AgentSource] | AgentSource | None

# A bundled script plays on a side if it has one of these behaviours, and can fight.
_MARKS = {"intruders": {"sneak", "rush", "blunder"}, "guards": {"patrol", "keep-post", "blunder"}}
_FIGHTS = {"attack", "blunder"}
_MOST_MATCHES = 100_000


@dataclass(frozen=True)
class Match:
    """One pair of scripts on one scenario under one ruleset."""

    scenario: str
    rules: str
    intruder: str
    guard: str
    seed: int
    metrics: dict[str, Estimate]


@dataclass(frozen=True)
class Standing:
    """`wins` is the share of all its battles that its side won."""

    script: str
    rating: Estimate
    wins: Estimate


@dataclass(frozen=True)
class Tournament(Document):
    """`matrix[intruder][guard]` is the intruders' success. Each side is listed best first."""

    scenarios: list[str]
    rules: list[str]
    battles: int
    seed: int
    engine: str
    intruders: list[Standing]
    guards: list[Standing]
    matrix: dict[str, dict[str, Estimate]]
    matches: list[Match] = field(repr=False)

    def to_frame(self, *, ranking: bool = False) -> "pandas.DataFrame":
        """A row for each match or, with `ranking`, for each side and script. Needs pandas."""
        import pandas

        if ranking:
            return pandas.DataFrame(
                {"side": side, "script": s.script}
                | columns_of({"rating": s.rating, "wins": s.wins})
                for side, standings in (("intruders", self.intruders), ("guards", self.guards))
                for s in standings
            )
        return pandas.DataFrame(
            {key: value for key, value in vars(match).items() if key != "metrics"}
            | {"battles": self.battles}
            | columns_of(match.metrics)
            for match in self.matches
        )


def tournament(
    scenarios: Sequence[Source] | Source,
    *,
    intruders: Scripts = None,
    guards: Scripts = None,
    rules: Sequence[RulesSource] | RulesSource | None = None,
    battles: int = MATCH_BATTLES,
    seed: int = SEED,
    jobs: int | None = None,
    scheduler: str | None = None,
    settings: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
    exhibits: list[Exhibit] | None = None,
) -> Tournament:
    """See `tactics.tournament`."""
    battles = whole(1, limits.BATTLES)(battles, Where("-n"))
    seed, workers = read_seed(seed), read_jobs(jobs)
    maps = list(map(loaded, listed(scenarios)))
    rulesets = read_rulesets(rules)
    rows, columns = _scripts(intruders, "intruders"), _scripts(guards, "guards")
    count = len(maps) * len(rulesets) * len(rows) * len(columns)
    if count > _MOST_MATCHES:
        Where("tournament").refuse(f"{count:,} matches are more than {_MOST_MATCHES:,}")

    pairings = [
        (variant, intruder, guard)
        for scenario, intruder, guard in product(maps, rows, columns)
        for variant in variants(
            _cast(scenario, rows[intruder], columns[guard]), rulesets, {}, settings or {}
        )
    ]
    for game, _, _ in pairings:
        check_playable(game)
    # Matches that shared dice could not be pooled as independent battles.
    batches = [
        Job(game, (seed * _MOST_MATCHES + number) % limits.SEED, range(battles), game.rules.name)
        for number, (game, _, _) in enumerate(pairings)
    ]
    with Pool(min(workers, battles * count), scheduler=scheduler) as pool:
        matches = [
            Match(game.name, game.rules.name, intruder, guard, job.seed, metrics_of(game, totals))
            for (game, intruder, guard), job, totals in zip(
                pairings, batches, pool.each_total(batches, progress), strict=True
            )
        ]
    won: Counter[tuple[str, str]] = Counter()
    for match in matches:
        won[match.intruder, match.guard] += round((match.metrics["success"].mean or 0) * battles)

    each = battles * len(maps) * len(rulesets)
    wins = [[won[intruder, guard] for guard in columns] for intruder in rows]
    stops = [[each - won[intruder, guard] for intruder in rows] for guard in columns]
    row_ratings, column_ratings = ratings(wins, each)
    played = Tournament(
        scenarios=[scenario.name for scenario in maps],
        rules=[ruleset.name for ruleset in rulesets],
        battles=battles,
        seed=seed,
        engine=ENGINE,
        intruders=_ranked(list(rows), row_ratings, wins, each),
        guards=_ranked(list(columns), column_ratings, stops, each),
        matrix={
            row: {column: proportion(won[row, column], each) for column in columns} for row in rows
        },
        matches=matches,
    )
    if exhibits is not None:
        # The leaders are known only now, so their matches on the first map are played again.
        leaders = (played.intruders[0].script, played.guards[0].script)
        final = [
            job
            for job, match in zip(batches[: count // len(maps)], matches, strict=False)
            if (match.intruder, match.guard) == leaders
        ]
        with Pool(min(workers, battles * len(final)), scheduler=scheduler) as pool:
            exhibits += surveyed(pool, final)
    return played


def _scripts(given: Scripts, side: str) -> dict[str, ScriptSpec]:
    where = Where(f"--{side}")
    if isinstance(given, str):
        given = [name.strip() for name in given.split(",") if name.strip()]
    if not given:
        scripts = map(read_script, bundled("agent").values())
        deeds = [(script, {rule.do for rule in script.priority}) for script in scripts]
        return {s.name: s for s, does in deeds if does & _MARKS[side] and does & _FIGHTS}
    by_name: dict[str, ScriptSpec] = {}
    for source in given if isinstance(given, Sequence) else [given]:
        script = read_agent(source, where)
        if by_name.setdefault(script.name, script) != script:
            where.refuse(f"two different scripts have the name {shown(script.name)}. Rename one.")
    return by_name


def _cast(scenario: Scenario, intruder: ScriptSpec, guard: ScriptSpec) -> Scenario:
    units = (replace(u, agent=intruder if scenario.intrudes(u) else guard) for u in scenario.units)
    return replace(scenario, units=tuple(units))


def _ranked(
    names: list[str], rated: list[Estimate], wins: list[list[int]], each: int
) -> list[Standing]:
    standings = [
        Standing(name, rating, proportion(sum(row), each * len(row)))
        for name, rating, row in zip(names, rated, wins, strict=True)
    ]
    return sorted(standings, key=lambda standing: -(standing.wins.mean or 0))
