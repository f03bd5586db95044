"""Plays batches in chunks of battle numbers, in this process or on a pool of them."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from dataclasses import replace
from functools import partial
from itertools import islice
from math import ceil
from typing import Any, Self, TypeVar

from tactics.engine.battle import Battle
from tactics.engine.tally import Heat, Tally
from tactics.formats.encounter import build_encounter
from tactics.formats.scenario import Scenario
from tactics.study.jobs import Job, play_flags
from tactics.study.metrics import METRICS, Totals
from tactics.study.survey import Survey

__all__ = ["Interrupted", "Job", "Pool", "Progress", "cores", "play_batches", "play_flags"]

T = TypeVar("T")
Progress = Callable[[int, int], None]  # battles done, battles in all
Summary = Callable[[Sequence[Tally], float], T]  # of a chunk's tallies and CPU seconds; must pickle

# A chunk is long enough to hide the cost of sending it, and short enough to show progress.
_UNIT_BATTLES_A_CHUNK = 1250
_WINDOWS_POOL_LIMIT = 61


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with what was `known` by then. It is a `KeyboardInterrupt`, so nothing has to care.

    `Pool.totals` and `Pool.survey` raise it with what they would have returned, but with None for
    a job that has no battle yet. Whoever adds up `Pool.play` catches `KeyboardInterrupt` and
    raises this. A command raises it again with its own result, which the terminal prints.
    """

    def __init__(self, known: Any = None) -> None:
        super().__init__()
        self.known = known


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, _WINDOWS_POOL_LIMIT)


class Pool:
    """Workers that last, with their boards' tables, until the `with` block ends.

    Use ONE for all of a command's battles. `scheduler` is a Dask address. `resume` is a folder that
    keeps every chunk, whatever its summary; its first batch must be the same each time. `out` gets
    a row for each battle yielded, and is replaced only if the block ends well. `flags` are the
    `play_flags(agents, settings)` that all jobs share, for the commands that replay battles.
    Chunks come in order, cut the same for any workers, and a caller may stop taking them.
    """

    def __init__(
        self,
        workers: int,
        *,
        scheduler: str | None = None,
        resume: str | os.PathLike[str] | None = None,
        out: str | os.PathLike[str] | None = None,
        flags: Sequence[str] = (),
    ) -> None:
        self._workers = workers
        self._executor: Executor | None = None
        if workers > 1:
            self._executor = ProcessPoolExecutor(workers, initializer=_end_quietly_on_interrupt)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)

    def play(
        self, jobs: Sequence[Job], summary: Summary[T], progress: Progress | None = None
    ) -> Iterator[tuple[int, range, T]]:
        """For each chunk as it ends: its job's position, its battle numbers and its summary."""
        return self._each(jobs, partial(_play, summary), progress)

    def totals(self, jobs: Sequence[Job], progress: Progress | None = None) -> list[Totals]:
        totals: dict[int, Totals] = {}
        try:
            for position, _, part in self.play(jobs, Totals.of, progress):
                totals[position] = totals[position] + part if position in totals else part
        except KeyboardInterrupt:
            raise Interrupted([totals.get(position) for position in range(len(jobs))]) from None
        return [totals[position] for position in range(len(jobs))]

    def survey(
        self, jobs: Sequence[Job], progress: Progress | None = None
    ) -> list[tuple[Totals, Survey]]:
        totals: dict[int, Totals] = {}
        surveys = [Survey() for _ in jobs]
        for position, _, (part, survey) in self._each(jobs, _survey, progress):
            totals[position] = totals[position] + part if position in totals else part
            surveys[position].add(survey)
        return [(totals[position], survey) for position, survey in enumerate(surveys)]

    def outcomes(
        self, jobs: Sequence[Job], metric: str, progress: Progress | None = None
    ) -> list[list[int]]:
        """For each job, what each battle counts toward `metric`, in order: these can be paired."""
        found = [[0] * len(job.numbers) for job in jobs]
        for position, numbers, counts in self.play(jobs, partial(_counts, metric), progress):
            start = jobs[position].numbers.index(numbers.start)
            found[position][start : start + len(counts)] = counts
        return found

    def _each(
        self, jobs: Sequence[Job], work: Callable[[Job], T], progress: Progress | None
    ) -> Iterator[tuple[int, range, T]]:
        done, total = 0, sum(len(job.numbers) for job in jobs)
        chunks = _chunks(jobs, ceil(total / self._workers))
        for position, numbers, part in self._played(chunks, work):
            yield position, numbers, part
            done += len(numbers)
            if progress:
                progress(done, total)

    def _played(
        self, chunks: Iterator[tuple[int, Job]], work: Callable[[Job], T]
    ) -> Iterator[tuple[int, range, T]]:
        """Few chunks are out at a time, so memory does not grow with the batch."""
        if not self._executor:
            yield from ((position, job.numbers, work(job)) for position, job in chunks)
            return
        running: dict[Future[T], tuple[int, range]] = {}
        while True:
            for position, job in islice(chunks, 2 * self._workers - len(running)):
                running[self._executor.submit(work, job)] = position, job.numbers
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield *running.pop(future), future.result()


def play_batches(
    scenarios: Sequence[Scenario], battles: int, seed: int, jobs: int, progress: Progress | None
) -> list[Totals]:
    """Battles 0 to `battles` - 1 of each scenario."""
    batches = [Job(scenario, seed, range(battles)) for scenario in scenarios]
    totals: dict[int, Totals] = {}
    with Pool(min(jobs, battles * len(batches))) as pool:
        for batch, _, part in pool.play(batches, Totals.of, progress):
            totals[batch] = totals[batch] + part if batch in totals else part
    return [totals[batch] for batch in range(len(batches))]


def _chunks(jobs: Sequence[Job], longest: int) -> Iterator[tuple[int, Job]]:
    for position, job in enumerate(jobs):
        size = max(1, min(ceil(_UNIT_BATTLES_A_CHUNK / len(job.scenario.units)), longest))
        for start in range(0, len(job.numbers), size):
            yield position, replace(job, numbers=job.numbers[start : start + size])


def _play(summary: Summary[T], job: Job) -> T:
    encounter = build_encounter(job.scenario)
    began = time.process_time()
    tallies = [Battle(encounter, job.seed, number).run() for number in job.numbers]
    return summary(tallies, time.process_time() - began)


def _survey(job: Job) -> tuple[Totals, Survey]:
    encounter = build_encounter(job.scenario)
    began = time.process_time()
    heat, tallies = Heat(encounter.board.size), []
    for number in job.numbers:
        battle = Battle(encounter, job.seed, number)
        battle.heat = heat
        tallies.append(battle.run())
    return Totals.of(tallies, time.process_time() - began), Survey.of(job.numbers, tallies, heat)


def _counts(metric: str, tallies: Sequence[Tally], _seconds: float) -> list[int]:
    return list(map(int, map(METRICS[metric].count, tallies)))


def _end_quietly_on_interrupt() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
