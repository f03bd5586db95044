"""Plays batches in chunks of battle numbers: in this process, on several, or on a cluster."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from time import monotonic
from typing import Any, NoReturn, Self, TypeVar

from tactics.engine.model.tally import Heat, Tally
from tactics.formats.parsing.errors import Where, printable
from tactics.study.execution.checkpoints import Checkpoints
from tactics.study.execution.chunks import BattleFailed, Record, Reduce, play_chunk
from tactics.study.execution.cluster import Cluster
from tactics.study.execution.deaths import WorkersDied
from tactics.study.execution.jobs import Job, chunks_of, replay_command
from tactics.study.execution.provenance import digest
from tactics.study.execution.rows import Rows
from tactics.study.execution.stored import claimed
from tactics.study.execution.workers import Alone, Executor, Processes
from tactics.study.statistics.metrics import METRICS, Totals
from tactics.study.survey import Survey

T = TypeVar("T")
Progress = Callable[[int, int], None]  # battles done, battles in all


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with what was `known` by then. It is a `KeyboardInterrupt`, so nothing has to care.

    `Pool.totals` raises it with what it would have returned, but with None for a job that has no
    battle yet. A command raises it again with its own result, which the terminal prints.
    """

    def __init__(self, known: Any = None) -> None:
        super().__init__()
        self.known = known


class Pool:
    """Workers that last, with their boards' tables, until the `with` block ends.

    Use ONE for all of a command's battles. `scheduler` is a Dask address. `resume` is a folder that
    keeps every chunk, however it is reduced; its first batch must be the same each time. `out` gets
    a row for each battle yielded, and is replaced only if the block ends well. `flags` are the
    `play_flags(agents, settings)` that all jobs share, for the commands that replay battles.
    Chunks are taken in order, and are cut the same for any workers.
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
        self._flags = flags
        self._checkpoints: Checkpoints | None = None
        self._rows = None if out is None else Rows(Path(out), flags)
        self._executor: Executor = Processes(workers) if workers > 1 else Alone()
        with ExitStack() as ending:
            if self._rows:
                ending.callback(self._rows.discard)
            if resume is not None:
                ending.enter_context(claimed(Path(resume)))
                self._checkpoints = Checkpoints(Path(resume))
            if scheduler is not None:
                self._executor = Cluster(scheduler)
            ending.callback(self._executor.close)
            self._ending = ending.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *details: Any) -> None:
        if error is not None:
            self._ending.__exit__(error, *details)
            return
        with self._ending:
            if self._rows:
                self._rows.finish()

    def declare(self, name: str, value: object) -> None:
        """An input that the first batch does not show, so that `resume` can refuse another."""
        if self._checkpoints:
            self._checkpoints.options[name] = digest(value)

    def totals(
        self,
        jobs: Sequence[Job],
        progress: Progress | None = None,
        surveys: Sequence[Survey] = (),
        means: Sequence[str] = (),
    ) -> list[Totals]:
        """If there are `surveys`, each job's battles are added to one of them too.

        `means` names the metrics, other than shares, that are to be paired by battle.
        """
        totals: dict[int, Totals] = {}
        counted = partial(summed, means=means, kind=type(surveys[0]) if surveys else Survey)
        try:
            for position, _, (part, survey) in self._play(jobs, counted, progress, bool(surveys)):
                if survey:
                    surveys[position].add(survey)
                totals[position] = totals[position] + part if position in totals else part
        except KeyboardInterrupt:
            raise Interrupted([totals.get(position) for position in range(len(jobs))]) from None
        return [totals[position] for position in range(len(jobs))]

    def each_total(self, jobs: Sequence[Job], progress: Progress | None = None) -> Iterator[Totals]:
        """For more jobs than memory would hold the totals of."""
        for _, chunks in groupby(self._play(jobs, summed, progress), itemgetter(0)):
            parts = (part for _, _, (part, _) in chunks)
            yield sum(parts, next(parts))

    def outcomes(
        self, jobs: Sequence[Job], metric: str, progress: Progress | None = None
    ) -> list[list[int]]:
        """For each job, what each battle counts toward `metric`, in order: these can be paired."""
        found = [[0] * len(job.numbers) for job in jobs]
        for position, numbers, counts in self._play(jobs, partial(_counts, metric), progress):
            start = jobs[position].numbers.index(numbers.start)
            found[position][start : start + len(counts)] = counts
        return found

    def _play(
        self,
        jobs: Sequence[Job],
        reduce: Reduce[T],
        progress: Progress | None,
        mapped: bool = False,
    ) -> Iterator[tuple[int, range, T]]:
        """For each chunk in order: its job's position, its battle numbers and what it comes to."""
        done, total = 0, sum(len(job.numbers) for job in jobs)
        if self._rows:
            self._rows.expect(jobs)
        with closing(self._recalled_or_played(jobs, reduce, mapped)) as chunks:
            for position, chunk, part, record in chunks:
                if self._rows and record:
                    self._rows.write(chunk, record)
                yield position, chunk.numbers, part
                done += len(chunk.numbers)
                if progress:
                    progress(done, total)

    def _recalled_or_played(
        self, jobs: Sequence[Job], reduce: Reduce[T], mapped: bool
    ) -> Generator[tuple[int, Job, T, Record | None]]:
        """Few chunks are out at a time, so memory does not grow with the batch."""
        chunks = chunks_of(jobs)
        file = self._checkpoints.file_for(jobs, mapped) if self._checkpoints else None
        if file:
            for kept, (position, chunk) in zip(file.recall(), chunks, strict=False):
                yield position, chunk, kept.reduced(reduce, chunk), kept
        executor, recorded = self._executor, bool(file or self._rows)
        out: deque[tuple[int, Job, Any]] = deque()
        width, asked = executor.width(), monotonic()
        try:
            while True:
                if monotonic() - asked > 1:  # workers join a cluster, and leave it
                    width, asked = executor.width(), monotonic()
                for position, chunk in islice(chunks, max(0, width - len(out))):
                    task = partial(play_chunk, reduce, chunk, mapped, recorded)
                    out.append((position, chunk, executor.submit(task, position)))
                if not out:
                    return
                position, chunk, ticket = out.popleft()
                try:
                    part, record = executor.result(ticket)
                except (BattleFailed, WorkersDied) as failure:
                    self._explain(chunk, failure)
                if file:
                    file.keep(record)
                yield position, chunk, part, record
        finally:
            for *_, ticket in out:
                executor.cancel(ticket)

    def _explain(self, chunk: Job, failure: Exception) -> NoReturn:
        scenario, replay = chunk.scenario, replay_command(chunk, self._flags)
        where = Where(f"{scenario.name} under {scenario.rules.name}")
        scripts = [unit.agent for unit in scenario.units if unit.agent]
        users_code = bool(scenario.rules.code) or any(script.code for script in scripts)
        if isinstance(failure, WorkersDied):
            first, last = chunk.numbers[0], chunk.numbers[-1]
            where.refuse(
                f"every worker that played battles {first} to {last} died.",
                *failure.explained(users_code),
                "Play the first of these battles with:",
                f"  {replay} {first}",
            )
        number, cause, traceback = failure.args
        lines = f"battle {number} failed: {cause}", "Replay it with:", f"  {replay} {number}"
        if users_code:
            where.refuse(*lines)
        message = "\n".join(map(printable, lines))
        raise RuntimeError(f"{traceback}\nThis is a fault in tactics: {message}") from None


def summed(
    job: Job,
    tallies: Sequence[Tally],
    heat: Heat | None,
    seconds: float,
    means: Sequence[str] = (),
    kind: type[Survey] = Survey,
) -> tuple[Totals, Survey | None]:
    survey = kind.of(job.numbers, tallies, heat) if heat else None
    return Totals.of(tallies, seconds, means), survey


def _counts(
    metric: str, _job: Job, tallies: Sequence[Tally], _heat: Heat | None, _seconds: float
) -> list[int]:
    return list(map(int, map(METRICS[metric].count, tallies)))
