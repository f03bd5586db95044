"""Plays variants of one scenario: first to search among them, then afresh to confirm the best."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from tactics.formats.building.encounter import check_playable, doubts_in
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import InputError
from tactics.formats.specs.scenario import Scenario
from tactics.formats.specs.settings import variants
from tactics.study.execution.batch import Pool, Progress
from tactics.study.execution.jobs import Job, play_flags
from tactics.study.statistics.metrics import PAIRED, Totals
from tactics.study.survey import Survey

_MANY, _SHORT = 8, 400  # jobs enough to keep the workers busy, and battles in each


@dataclass(frozen=True, eq=False)
class Idea:
    """Two that have one of their `subjects` in common cannot both be done."""

    description: str
    settings: dict[str, Any]
    kind: str = ""
    square: int = -1
    subjects: frozenset[object] = frozenset()


AS_WRITTEN = Idea("as written", {})


def together(ideas: Sequence[Idea]) -> Idea:
    ideas = [idea for idea in ideas if idea.settings]
    settings = {key: value for idea in ideas for key, value in idea.settings.items()}
    subjects = frozenset(subject for idea in ideas for subject in idea.subjects)
    return Idea(". ".join(idea.description for idea in ideas), settings, subjects=subjects)


class Trials:
    """The search plays battles whose numbers `run` never reaches, the same ones for every idea."""

    def __init__(self, pool: Pool, base: Scenario, seed: int, progress: Progress | None) -> None:
        self.planned = self.played = 0  # battles
        self._pool, self._base, self._seed, self._progress = pool, base, seed, progress
        self._doubts = len(doubts_in(base))
        self._scenarios: dict[Idea, Scenario] = {AS_WRITTEN: base}
        self._totals: dict[Idea, Totals] = {}

    def scenario(self, idea: Idea) -> Scenario:
        if idea not in self._scenarios:
            (changed,) = variants(self._base, [self._base.rules], {}, idea.settings)
            self._scenarios[idea] = replace(changed, rules=self._base.rules)
        return self._scenarios[idea]

    def sound(self, ideas: Iterable[Idea]) -> list[Idea]:
        """Those that `run` would play without a new complaint."""
        return list(filter(self._is_sound, ideas))

    def _is_sound(self, idea: Idea) -> bool:
        try:
            check_playable(self.scenario(idea))
        except InputError:
            return False
        return len(doubts_in(self.scenario(idea))) <= self._doubts

    def scout(self, ideas: Sequence[Idea], battles: int) -> dict[Idea, tuple[Totals, Survey]]:
        """Their first battles, with where the team went."""
        played = self._surveyed(ideas, range(limits.BATTLES, limits.BATTLES + battles))
        self._totals |= {idea: totals for idea, (totals, _) in played.items()}
        return played

    def search(self, ideas: Iterable[Idea], battles: int) -> None:
        """Bring each up to so many battles."""
        wanted = []
        for idea in dict.fromkeys([AS_WRITTEN, *ideas]):
            done = self._totals[idea].battles if idea in self._totals else 0
            if done < battles:
                wanted.append((idea, range(limits.BATTLES + done, limits.BATTLES + battles)))
        for (idea, _), more in zip(wanted, self._play(wanted), strict=True):
            self._totals[idea] = self._totals[idea] + more if idea in self._totals else more

    def chance(self, idea: Idea, metric: str) -> float:
        """The search's best guess. It allows for its battles being easy or hard as written."""
        own, base = self._totals[idea], self._totals[AS_WRITTEN]
        count, place = own.battles, PAIRED.index(metric)
        mine, usual = own.marks[place], base.marks[place] & (1 << count) - 1
        won, both = usual.bit_count(), (mine & usual).bit_count()
        # How far the one outcome follows the other, as the slope of a regression.
        slope = both / won - (mine.bit_count() - both) / (count - won) if 0 < won < count else 1
        luck = won / count - base.count(metric) / base.battles
        return min(1.0, max(0.0, mine.bit_count() / count - slope * luck))

    def effect(self, idea: Idea, metric: str) -> float:
        return self.chance(idea, metric) - self.chance(AS_WRITTEN, metric)

    def confirm(self, ideas: Sequence[Idea], battles: int) -> dict[Idea, tuple[Totals, Survey]]:
        """On the very battles that `run` plays with this seed and that `-n`."""
        self.planned = self.played + battles * len(ideas)
        return self._surveyed(ideas, range(battles))

    def _surveyed(self, ideas: Sequence[Idea], numbers: range) -> dict[Idea, tuple[Totals, Survey]]:
        surveys = [Survey() for _ in ideas]
        totals = self._play([(idea, numbers) for idea in ideas], surveys)
        return dict(zip(ideas, zip(totals, surveys, strict=True), strict=True))

    def _play(
        self, wanted: Sequence[tuple[Idea, range]], surveys: Sequence[Survey] = ()
    ) -> list[Totals]:
        def show(done: int, total: int) -> None:
            if self._progress:
                self._progress(self.played + done, max(self.planned, self.played + total))

        jobs = [
            Job(
                self.scenario(idea),
                self._seed,
                numbers,
                flags=play_flags(None, idea.settings),
                whole=len(wanted) >= _MANY and len(numbers) <= _SHORT,
            )
            for idea, numbers in wanted
        ]
        totals = self._pool.totals(jobs, show, surveys)
        self.played += sum(each.battles for each in totals)
        return totals
