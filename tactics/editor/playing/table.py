"""All that is played for the page: the odds, a replay, advice and reports."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from secrets import randbelow
from typing import Any

from tactics import api
from tactics.editor.playing import figures
from tactics.editor.playing.errands import Errand, Work
from tactics.editor.playing.manner import Played
from tactics.editor.playing.odds import Batch, Odds
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.typing_out import typed
from tactics.formats.specs.scenario import Scenario
from tactics.report.html.sections import heat_of, write_report
from tactics.report.narration.recording import record
from tactics.report.reproduce import command_words
from tactics.study.advising import command as advising
from tactics.study.advising.advice import Advice
from tactics.study.defaults import ADVICE_BATTLES, ROBUST_BATTLES, SEED
from tactics.study.execution.batch import Progress
from tactics.study.execution.ledger import result_of
from tactics.study.execution.provenance import ENGINE
from tactics.study.results import Study
from tactics.study.survey import Exhibit


@dataclass(frozen=True)
class _Advised:
    advice: Advice
    exhibits: list[Exhibit]
    played: Played
    options: dict[str, Any]


class Table:
    def __init__(self, odds: Odds) -> None:
        self.odds = odds
        self.reports: dict[str, Path] = {}  # the only files that the page may fetch
        self._played: Played | None = None
        self._errand: Errand | None = None
        self._errands = 0
        self._advised: _Advised | None = None

    def play(self, now: Played | None, before: Played | None) -> None:
        self._played = now
        self.odds.want(*(each.scenario for each in (now, before) if each and now))

    def clear(self) -> None:
        """For another scenario."""
        self.stop()
        self._errand = self._advised = None

    def stop(self) -> None:
        if self._errand:
            self._errand.stop()

    def close(self) -> None:
        self._played = None  # so that a call which is still under way begins nothing
        self.stop()
        self.odds.close()

    def news(self) -> dict[str, Any]:
        errand, advised = self._errand, self._advice()
        return {
            "odds": self._figures(),
            "errand": errand
            and {
                "number": self._errands,
                "title": errand.title,
                "running": errand.running,
                "share": errand.share,
                "fault": errand.fault,
                "report": errand.outcome.name if isinstance(errand.outcome, Path) else "",
            },
            "advised": advised and {"id": id(advised), "current": advised.played == self._played},
        }

    def _figures(self) -> dict[str, Any] | None:
        if not self._played:
            return None
        known = self.odds.known()
        before = known[1] if known[1:] else None
        given = self._given(self._played, battles=known[0].battles)
        return figures.odds_of(known[0], before) | {
            "most": self.odds.battles,
            "done": all(each.fault or each.battles == self.odds.battles for each in known),
            "command": typed(command_words("run", given)),
        }

    def heat(self) -> dict[str, Any]:
        batch = self._batch()
        return heat_of(batch.scenario, batch.survey)

    def replay(self, kind: str, number: int | None) -> Future[Any]:
        """A typical "success" or "failure", or else the battle of that number or any."""
        batch = self._batch()
        if kind in ("success", "failure"):
            if not (ending := batch.survey.typical(success=kind == "success")):
                Where("").refuse(f"No battle so far was a {kind}.")
            number = batch.survey.examples[ending]
        battle = randbelow(batch.battles) if number is None else number
        return self.odds.aside(partial(record, batch.scenario, self.odds.seed, battle))

    def advise(self, target: float | None) -> None:
        options = {
            "target": None if target is None else {"success": target},
            "battles": min(ADVICE_BATTLES, self.odds.battles),
            "seed": self.odds.seed,
        }
        self._begin("advice", partial(_advise, self._playable(), options, self.odds.workers))

    def advice(self) -> Advice:
        advised = self._advice()
        if advised is None:
            Where("").refuse("Ask for advice first.")
        return advised.advice

    def export(self, kind: str, written: Scenario, path: Path) -> None:
        """The odds and the advice are written as they stand, and not played again."""
        played, advised = self._playable(), self._advice()
        work: Work
        if kind == "compare":
            options = played.options | {"rules": None, "jobs": self.odds.workers}
            battles = min(ROBUST_BATTLES, self.odds.battles)
            compare = partial(api.compare, written, battles=battles, seed=self.odds.seed, **options)
            work = partial(_compare, compare, path)
        elif kind == "advise":
            if not advised or advised.played != played:
                Where("").refuse("The advice is for another version. Ask for it again.")
            given = self._given(played, **advised.options, report=path.name)
            work = partial(_write, path, advised.advice, advised.exhibits, "advise", given)
        else:
            study, exhibit = self._study(self._batch())
            given = self._given(played, battles=exhibit.survey.battles, report=path.name)
            work = partial(_write, path, study, [exhibit], "run", given)
        self._begin("report", work)
        self.reports[path.name] = path

    def _study(self, batch: Batch) -> tuple[Study, Exhibit]:
        scenario, goal, seed = batch.scenario, batch.scenario.objective, self.odds.seed
        assert goal and batch.totals
        result = result_of(scenario, batch.totals)
        study = Study(scenario.name, goal.team, goal.kind, seed, ENGINE, [result])
        return study, Exhibit(scenario.rules.name, scenario, seed, result, batch.survey)

    def _given(self, played: Played, **options: Any) -> dict[str, Any]:
        """As the arguments of a public function."""
        seed = None if self.odds.seed == SEED else self.odds.seed
        return {"scenario": played.scenario.file, **options, "seed": seed, **played.options}

    def _begin(self, title: str, work: Work) -> None:
        if self._errand and self._errand.running:
            Where("").refuse(f"Wait for the {self._errand.title}, or stop it.")
        self._advice()
        self.odds.give_way(True)
        self._errand = Errand(title, work, partial(self.odds.give_way, False))
        self._errands += 1

    def _advice(self) -> _Advised | None:
        if self._errand and isinstance(self._errand.outcome, _Advised):
            self._advised = self._errand.outcome
        return self._advised

    def _playable(self) -> Played:
        if self._played is None:
            Where("").refuse("It cannot be played until its mistakes are mended.")
        return self._played

    def _batch(self) -> Batch:
        self._playable()
        batch = self.odds.known(surveyed=True)[0]
        if not batch.battles:
            Where("").refuse("No battle has been played yet. Try again in a moment.")
        return batch


def _advise(played: Played, options: dict[str, Any], jobs: int, progress: Progress) -> _Advised:
    exhibits: list[Exhibit] = []
    advice = advising.advise(
        played.scenario, **options, jobs=jobs, progress=progress, exhibits=exhibits
    )
    return _Advised(advice, exhibits, played, options)


def _write(path: Path, *report: Any, progress: Progress) -> Path:
    write_report(path, *report)
    return path


def _compare(compare: Callable[..., object], path: Path, progress: Progress) -> Path:
    compare(progress=progress, report=path)
    return path
