"""Keeps workers playing the newest version of a scenario, and the one that it is compared with."""

from concurrent.futures import Future
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from threading import Condition, Thread
from time import monotonic
from typing import Any

from tactics.formats.parsing.errors import InputError, described
from tactics.formats.specs.scenario import Scenario
from tactics.study.execution.batch import summed
from tactics.study.execution.chunks import BattleFailed, play_chunk
from tactics.study.execution.deaths import WorkersDied
from tactics.study.execution.jobs import Job
from tactics.study.execution.workers import Processes, Task
from tactics.study.statistics.metrics import Totals
from tactics.study.survey import Survey

# A process with threads cannot safely fork, and a fork would hold the server's socket open.
START_METHOD = "spawn"
_CHUNK_SECONDS = 0.15  # which is how long a newer edit usually waits for a worker
_GRACE_SECONDS = 1.5  # then it is quicker to end the workers, and lose what they know of the map
_FIRST_CHUNK = 2
_HEAD_START = 48  # battles of the newest version that go before all else
_VERSIONS = 24  # whose battles are kept, so that Undo shows its odds at once


@dataclass(eq=False)
class Batch:
    """The first battles of those that `run` plays, with none skipped."""

    scenario: Scenario
    totals: Totals | None = None
    survey: Survey = field(default_factory=Survey)
    fault: str = ""
    asked: int = 0
    chunk: int = _FIRST_CHUNK
    early: dict[int, tuple[Totals, Survey]] = field(default_factory=dict)  # by first battle

    @property
    def battles(self) -> int:
        return self.survey.battles

    def add(self, first: int, totals: Totals, survey: Survey) -> None:
        fitting = _CHUNK_SECONDS * totals.battles / max(totals.seconds, 1e-4)
        self.chunk = max(1, min(int(fitting), 4 * totals.battles))
        self.early[first] = totals, survey
        while self.battles in self.early:
            totals, survey = self.early.pop(self.battles)
            self.totals = self.totals + totals if self.totals else totals
            self.survey.add(survey)


@dataclass(eq=False)
class _Aside:
    task: Task
    future: Future[Any] = field(default_factory=Future)


class Odds:
    def __init__(self, workers: int, seed: int, battles: int) -> None:
        self.seed, self.battles, self.workers = seed, battles, workers
        self._processes = Processes(workers, START_METHOD)
        self._changed = Condition()
        self._batches: dict[Scenario, Batch] = {}
        self._wanted: list[Batch] = []
        self._since = 0.0  # when that last changed
        self._asides: list[_Aside] = []  # until they are answered
        self._out: dict[Any, tuple[Batch, int] | _Aside] = {}  # by ticket
        self._yielding = self._closed = False
        self._fault = ""  # why there are no workers
        self._thread = Thread(target=self._work, daemon=True)
        self._thread.start()

    def want(self, *scenarios: Scenario) -> None:
        """The newest first."""
        with self._changed:
            self._wanted = [self._batches.pop(s, Batch(s)) for s in dict.fromkeys(scenarios)]
            kept = [*self._batches.items(), *((each.scenario, each) for each in self._wanted)]
            self._batches, self._since = dict(kept[-_VERSIONS:]), monotonic()
            self._changed.notify()

    def known(self, *, surveyed: bool = False) -> list[Batch]:
        """Copies of the wanted batches, which stand still. Only the newest may be `surveyed`."""
        with self._changed:
            return [
                Batch(
                    b.scenario,
                    b.totals,
                    deepcopy(b.survey) if surveyed and not n else Survey(b.battles),
                    b.fault or self._fault,
                )
                for n, b in enumerate(self._wanted)
            ]

    def give_way(self, yielding: bool) -> None:
        """To other work that needs the cores. Only rough odds are played meanwhile."""
        with self._changed:
            self._yielding = yielding
            self._changed.notify()

    def aside(self, task: Task) -> Future[Any]:
        """For a worker that already knows the map."""
        with self._changed:
            if self._fault:
                raise InputError(self._fault)
            self._asides.append(aside := _Aside(task))
            self._changed.notify()
        return aside.future

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join()

    def _work(self) -> None:
        try:
            while self._ready():
                self._processes.listen(0.03)
        except (OSError, InputError) as error:
            self._fault = f"No battle can be played: {described(error)}"
        finally:
            self._processes.close()
            for aside in self._asides:
                aside.future.set_exception(InputError("The workers have stopped."))

    def _ready(self) -> bool:
        """Waits until some task is out."""
        with self._changed:
            for ticket in [ticket for ticket in self._out if ticket.answer]:
                self._take(self._out.pop(ticket), *ticket.answer)
            self._drop_the_outdated()
            while not self._closed and not self._deal():
                self._changed.wait()
            return not self._closed

    def _take(self, work: tuple[Batch, int] | _Aside, answer: Any, error: Exception | None) -> None:
        if isinstance(work, _Aside):
            self._asides.remove(work)
            if error:
                work.future.set_exception(InputError(_failure(error)))
            else:
                work.future.set_result(answer)
        elif error:
            work[0].fault = _failure(error)
        else:
            work[0].add(work[1], *answer[0])

    def _drop_the_outdated(self) -> None:
        batches = [work[0] for work in self._out.values() if isinstance(work, tuple)]
        if set(batches) - set(self._wanted) and monotonic() - self._since > _GRACE_SECONDS:
            self._processes.close()
            for batch in batches:
                batch.asked, batch.early = batch.battles, {}
            self._out = {}

    def _deal(self) -> bool:
        while len(self._out) < self.workers:
            if waiting := [aside for aside in self._asides if aside not in self._out.values()]:
                self._out[self._processes.submit(waiting[0].task)] = waiting[0]
            elif batch := self._neediest():
                numbers = range(batch.asked, min(self.battles, batch.asked + batch.chunk))
                task = partial(
                    play_chunk, summed, Job(batch.scenario, self.seed, numbers), True, False
                )
                self._out[self._processes.submit(task)] = batch, numbers.start
                batch.asked = numbers.stop
            else:
                break
        return bool(self._out)

    def _neediest(self) -> Batch | None:
        most = min(self.battles, 2 * _HEAD_START) if self._yielding else self.battles
        unfinished = [batch for batch in self._wanted if batch.asked < most and not batch.fault]
        if unfinished[:1] == self._wanted[:1] != [] and unfinished[0].asked < _HEAD_START:
            return unfinished[0]
        return min(unfinished, key=lambda batch: batch.asked, default=None)


def _failure(error: Exception) -> str:
    if isinstance(error, BattleFailed):
        return f"Battle {error.args[0]} failed: {error.args[1]}"
    if isinstance(error, WorkersDied):
        return " ".join(["Every worker died.", *error.explained(False)])
    return described(error)
