"""Races: several casts of the same scenarios, played on the same fresh battles."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from msgspec.structs import replace

from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, fold
from tactics.formats.specs.scenario import Scenario, UnitSpec
from tactics.formats.specs.script import ScriptSpec, WeightSpec
from tactics.study.execution.batch import Pool, Progress
from tactics.study.execution.jobs import Job
from tactics.study.execution.provenance import digest
from tactics.study.tuning.journal import Journal

Lineup = tuple[ScriptSpec, ...]  # a version of each of a side's scripts


def searchable(script: ScriptSpec) -> list[WeightSpec]:
    return [each for each in script.weights if each.range and each.range[0] < each.range[1]]


@dataclass(frozen=True)
class Side:
    """Units that are tuned together. Those that share a script go on sharing it."""

    team: str
    has_objective: bool
    scripts: Lineup
    seats: list[dict[str, int]]  # for each scenario, from a unit's id to its script's position

    @classmethod
    def of(cls, scenarios: Sequence[Scenario], teams: Sequence[str]) -> "Side":
        team, folded = " and ".join(teams), set(map(fold, teams))
        scripts: dict[ScriptSpec, int] = {}
        seats, roles = [], set()
        for scenario in scenarios:
            assert scenario.objective
            roles.add(fold(scenario.objective.team) in folded)
            members = [unit for unit in scenario.units if fold(unit.team) in folded]
            seats.append(
                {
                    unit.id: scripts.setdefault(unit.agent, len(scripts))
                    for unit in members
                    if unit.agent and searchable(unit.agent)
                }
            )
            if not seats[-1]:
                Where(scenario.file).refuse(
                    f"nothing to tune: no unit of {team} has a script whose weights have a range, "
                    "as in caution = { value = 80, range = [5, 300] }"
                )
        if len(roles) > 1:
            Where("--team").refuse(f"{team} must have the objective in every scenario or in none")
        return cls(team, roles.pop(), tuple(scripts), seats)

    def cast(self, scenarios: Sequence[Scenario], lineup: Lineup) -> list[Scenario]:
        """`scenarios` are the side's own, or several versions of them one after another."""

        def seated(unit: UnitSpec, position: int) -> UnitSpec:
            seats = self.seats[position % len(self.seats)]
            return replace(unit, agent=lineup[seats[unit.id]]) if unit.id in seats else unit

        return [
            replace(scenario, units=tuple(seated(unit, position) for unit in scenario.units))
            for position, scenario in enumerate(scenarios)
        ]


@dataclass
class Evaluator:
    """No two races share a battle, and none has a number that `run` or `compare` can reach."""

    pool: Pool
    seed: int
    metric: str
    budget: int
    journal: Journal | None = None
    progress: Progress | None = None
    spent: int = 0

    def race(self, casts: Sequence[Sequence[Scenario]], battles: int) -> list[list[int]]:
        """Each cast's outcomes, paired by position, in at most `battles` battles in all."""
        stages = len(casts[0])
        each = battles // (len(casts) * stages)
        first = limits.BATTLES + self.spent
        # A stage at a time, since a worker keeps only a few boards.
        jobs = [
            Job(cast[stage], self.seed, range(first + stage * each, first + (stage + 1) * each))
            for stage in range(stages)
            for cast in casts
        ]
        rows = self._recalled(jobs) if self.journal else self._played(jobs)
        self._show(each * len(jobs))
        self.spent += each * len(jobs)
        return [list(chain(*rows[position :: len(casts)])) for position in range(len(casts))]

    def _recalled(self, jobs: list[Job]) -> list[list[int]]:
        assert self.journal
        key = digest([([unit.agent for unit in job.scenario.units], job.numbers) for job in jobs])
        rows = self.journal.recall(key, [len(job.numbers) for job in jobs])
        if rows is None:
            rows = self._played(jobs)
            self.journal.keep(key, rows)
        return rows

    def _played(self, jobs: list[Job]) -> list[list[int]]:
        return self.pool.outcomes(jobs, self.metric, lambda done, _: self._show(done))

    def _show(self, done: int) -> None:
        if self.progress:
            self.progress(self.spent + done, self.budget)
