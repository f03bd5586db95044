"""Plays batches in chunks of battle numbers, in this process or on a pool of them."""

import os
import signal
import sys
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import closing
from itertools import islice
from math import ceil

from tactics.engine.battle import Battle
from tactics.formats.encounter import build_encounter
from tactics.formats.scenario import Scenario
from tactics.study.metrics import Totals

Progress = Callable[[int, int], None]  # battles done, battles in all
Chunk = tuple[int, Scenario, int, range]  # which batch, its scenario, the seed, battle numbers

# A chunk is long enough to hide the cost of sending it, and short enough to show progress.
_UNIT_BATTLES_A_CHUNK = 1250
_WINDOWS_POOL_LIMIT = 61


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, _WINDOWS_POOL_LIMIT)


def play_batches(
    scenarios: Sequence[Scenario], battles: int, seed: int, jobs: int, progress: Progress | None
) -> list[Totals]:
    """Battles 0 to `battles` - 1 of each scenario."""
    cast = max(len(scenario.units) for scenario in scenarios)
    size = min(ceil(_UNIT_BATTLES_A_CHUNK / cast), ceil(battles / jobs))
    starts = range(0, battles, size)
    chunks = (
        (batch, scenario, seed, range(start, min(start + size, battles)))
        for batch, scenario in enumerate(scenarios)
        for start in starts
    )
    workers = min(jobs, len(starts) * len(scenarios))
    played = _on_pool(chunks, workers) if workers > 1 else (_play(chunk) for chunk in chunks)

    totals: dict[int, Totals] = {}
    done = 0
    with closing(played):
        for batch, part in played:
            totals[batch] = totals[batch] + part if batch in totals else part
            done += part.battles
            if progress:
                progress(done, battles * len(scenarios))
    return [totals[batch] for batch in range(len(scenarios))]


def _play(chunk: Chunk) -> tuple[int, Totals]:
    batch, scenario, seed, numbers = chunk
    encounter = build_encounter(scenario)
    began = time.process_time()
    tallies = [Battle(encounter, seed, number).run() for number in numbers]
    return batch, Totals.of(tallies, time.process_time() - began)


def _on_pool(chunks: Iterable[Chunk], workers: int) -> Generator[tuple[int, Totals], None, None]:
    """Few chunks are out at a time, so memory does not grow with the batch."""
    waiting = iter(chunks)
    running: set[Future[tuple[int, Totals]]] = set()
    pool = ProcessPoolExecutor(workers, initializer=_end_quietly_on_interrupt)
    try:
        while True:
            room = 2 * workers - len(running)
            running |= {pool.submit(_play, chunk) for chunk in islice(waiting, room)}
            if not running:
                return
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in finished)
    finally:
        pool.shutdown(cancel_futures=True)


def _end_quietly_on_interrupt() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
