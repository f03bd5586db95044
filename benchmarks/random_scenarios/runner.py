"""Tries each scenario in a process of its own, so that a crash or a hang costs only that one.

Processes are forked, which is quick and leaves nothing over from one scenario for the next.
"""

import faulthandler
import json
import multiprocessing
import os
import re
import signal
import traceback
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from multiprocessing.connection import wait
from pathlib import Path
from time import monotonic

import tactics
from benchmarks.random_scenarios.scenario import write_scenario
from benchmarks.random_scenarios.trial import Difference, try_scenario
from tactics.study.conformance.invariants import BrokenInvariantError

_VERDICT, _LOG = "verdict.json", "stderr.log"
_STDERR = 2
_PARTICULARS = re.compile(r"\b[a-z]+\d+\b|\[\d+, \d+\]")  # units and squares
_LAST_FRAME = re.compile(r'(?s).*File "(?:[^"]*/)?([^"]*)", line (\d+), in (\S+).*?\n(\w[\w.]*)')


@dataclass
class Verdict:
    """`fault` is empty if all went well, and the same for faults that look alike."""

    fault: str = ""
    details: str = ""
    happenings: list[str] = field(default_factory=list)


def try_all(
    numbers: Iterable[int], root: Path, battles: int, at_once: int, watchdog: float
) -> Iterator[tuple[int, Verdict, float]]:
    """Each number, verdict and seconds, as they end. Scenario N's files are in `root`/N."""
    waiting, running = iter(numbers), []
    try:
        while True:
            while len(running) < at_once and (number := next(waiting, None)) is not None:
                running.append(_Child(number, root / str(number), battles))
            if not running:
                return
            wait([child.process.sentinel for child in running], timeout=min(1, watchdog))
            for child in list(running):
                seconds, alive = monotonic() - child.began, child.process.is_alive()
                if not alive or seconds > watchdog:
                    running.remove(child)
                    child.end()
                    hang = Verdict("hang", f"not done in {watchdog:g} s")
                    yield child.number, hang if alive else child.verdict(), seconds
    finally:
        for child in running:
            child.end()


class _Child:
    def __init__(self, number: int, folder: Path, battles: int) -> None:
        self.number, self._folder, self.began = number, folder, monotonic()
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _LOG).write_text("")
        (folder / _VERDICT).unlink(missing_ok=True)
        forking = multiprocessing.get_context("fork")
        self.process = forking.Process(target=_try_one, args=(number, folder, battles))
        self.process.start()

    def end(self) -> None:
        """With its workers, which cannot end themselves while compiled code is looping."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.join()

    def verdict(self) -> Verdict:
        status, log = self.process.exitcode, (self._folder / _LOG).read_text(errors="replace")
        # The log also tells of a worker that died, and whose battles another then played.
        fatal = log.partition("Fatal Python error: ")[2].splitlines()
        if status or fatal or not (self._folder / _VERDICT).exists():
            cause = fatal[0] if fatal else f"exit status {status}"
            return Verdict(f"crash: {cause}", "\n".join(fatal[1:8]) or log[-1000:])
        return Verdict(**json.loads((self._folder / _VERDICT).read_text()))


def _try_one(number: int, folder: Path, battles: int) -> None:
    os.setpgid(0, 0)
    warnings.simplefilter("ignore", tactics.InputWarning)
    os.dup2(os.open(folder / _LOG, os.O_WRONLY | os.O_APPEND), _STDERR)
    faulthandler.enable(_STDERR, all_threads=False)
    try:
        happenings = try_scenario(write_scenario(number, folder), battles, number % battles)
        verdict = Verdict(happenings=sorted(happenings))
    except Difference as difference:
        verdict = Verdict(f"difference: {difference.args[0]}", difference.args[1])
    except BrokenInvariantError as error:
        alike = _PARTICULARS.sub("_", str(error))
        verdict = Verdict(f"invariant: {alike}", "\n".join([str(error), *error.__notes__]))
    except tactics.InputError as error:
        verdict = Verdict("refusal", str(error))
    except Exception as error:
        # A batch puts the battle's traceback in its message, so the last one is the true one.
        whole = "".join(traceback.format_exception(error, chain=False))
        details = whole[whole.rindex("Traceback (most recent call last)") :]
        last = _LAST_FRAME.match(details)
        place = last.expand(r"\4 in \3, \1 line \2") if last else type(error).__name__
        verdict = Verdict(f"exception: {place}", details)
    (folder / _VERDICT).write_text(json.dumps(asdict(verdict)))
