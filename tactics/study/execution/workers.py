"""Local processes that run tasks, and outlive neither their pool nor their parent.

`ProcessPoolExecutor` would not do: one death breaks all its workers and does not say whose task it
was, it cannot stop a running task, and its workers stay behind if the parent is killed.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from multiprocessing.connection import wait
from queue import SimpleQueue
from threading import Thread
from typing import Any, Protocol

from tactics.formats.parsing.errors import Where
from tactics.study.execution.deaths import UNGUARDED, Death, WorkersDied

Task = Callable[[], Any]

_ATTEMPTS = 3
_DYING_SECONDS = 5
_TASKS_A_WORKER = 2  # so that it does not idle while its last answer is read
_TASKS_IN_VIEW = 16  # for each worker: enough to find a usual job that is its alone
_OBJECTS_A_COLLECTION = 50_000  # plans live long, and the usual 700 scans them over and over
_WINDOWS_POOL_LIMIT = 61


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, _WINDOWS_POOL_LIMIT)


class Executor(Protocol):
    def width(self) -> int:
        """How many tasks to have out at once."""

    def submit(self, task: Task, subject: int = 0) -> Any:
        """Gives a ticket. A worker is quicker at a `subject` that it has just worked on."""

    def result(self, ticket: Any) -> Any: ...
    def cancel(self, ticket: Any) -> None: ...
    def close(self) -> None: ...


class Alone:
    """This process."""

    def width(self) -> int:
        return 1

    def submit(self, task: Task, subject: int = 0) -> Task:
        return task

    def result(self, ticket: Task) -> Any:
        usual = gc.get_threshold()
        gc.set_threshold(_OBJECTS_A_COLLECTION)
        try:
            return ticket()
        finally:
            gc.set_threshold(*usual)

    def cancel(self, ticket: Task) -> None:
        pass

    def close(self) -> None:
        pass


@dataclass(eq=False)
class _Ticket:
    task: bytes
    subject: int
    deaths: tuple[Death, ...] = ()
    answer: tuple[Any, Exception | None] | None = None


class _Worker:
    def __init__(self, method: str | None) -> None:
        context: Any = multiprocessing.get_context(method)
        self.tickets: deque[_Ticket] = deque()
        self.subject: int | None = None
        self.started = False
        self.line, far_end = multiprocessing.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), daemon=True)
        try:
            self._process.start()
        except (ConnectionError, EOFError):  # the fork server died of importing the user's script
            Where("jobs").refuse(f"no worker could start: {UNGUARDED}.")
        far_end.close()

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self.line.close()

    def death(self) -> Death:
        """Its line closes a moment before it exits, and a kill would hide the real cause."""
        self._process.join(_DYING_SECONDS)
        self.end()
        assert self._process.exitcode is not None
        return Death(self._process.exitcode, self.started)


class Processes:
    """Started as they are needed, by a start `method` of `multiprocessing` or else its default."""

    def __init__(self, most: int, method: str | None = None) -> None:
        self._most, self._method = most, method
        self._workers: list[_Worker] = []
        self._waiting: deque[_Ticket] = deque()

    def width(self) -> int:
        return _TASKS_IN_VIEW * self._most

    def submit(self, task: Task, subject: int = 0) -> _Ticket:
        """It is dealt at the next `result` or `listen`, when there are others to choose from."""
        ticket = _Ticket(pickle.dumps(task), subject)
        self._waiting.append(ticket)
        return ticket

    def result(self, ticket: _Ticket) -> Any:
        while ticket.answer is None:
            self.listen()
        self._deal()
        value, error = ticket.answer
        if error:
            raise error
        return value

    def listen(self, seconds: float | None = None) -> None:
        """Until some worker says something. A ticket with an `answer` has its result."""
        self._deal()
        ready = wait([worker.line for worker in self._workers], seconds)
        for worker in [worker for worker in self._workers if worker.line in ready]:
            self._hear(worker)

    def cancel(self, ticket: _Ticket) -> None:
        if ticket in self._waiting:
            self._waiting.remove(ticket)

    def close(self) -> None:
        self._waiting.clear()
        while self._workers:
            self._workers.pop().end()

    def _deal(self) -> None:
        while self._waiting:
            if len(self._workers) < self._most and all(each.tickets for each in self._workers):
                self._workers.append(_Worker(self._method))
            worker = min(self._workers, key=lambda each: len(each.tickets))
            if len(worker.tickets) >= _TASKS_A_WORKER:
                return
            ticket = self._best_for(worker)
            self._waiting.remove(ticket)
            worker.tickets.append(ticket)
            worker.subject = ticket.subject
            with suppress(OSError):  # a death is dealt with when the line is next read
                worker.line.send_bytes(ticket.task)

    def _best_for(self, worker: _Worker) -> _Ticket:
        """The oldest on its own subject, or else on nobody's, or else of all."""
        taken = {each.subject for each in self._workers}
        own = (ticket for ticket in self._waiting if ticket.subject == worker.subject)
        fresh = (ticket for ticket in self._waiting if ticket.subject not in taken)
        return next(chain(own, fresh, self._waiting))

    def _hear(self, worker: _Worker) -> None:
        try:
            answer = worker.line.recv()
        except (EOFError, OSError):
            death = worker.death()
            self._workers.remove(worker)
            if worker.tickets:
                ticket = worker.tickets[0]
                ticket.deaths += (death,)
                if len(ticket.deaths) == _ATTEMPTS:
                    worker.tickets.popleft().answer = None, WorkersDied(ticket.deaths)
            self._waiting.extendleft(reversed(worker.tickets))
        else:
            if worker.started:
                worker.tickets.popleft().answer = answer
            worker.started = True


def serve_parent(line: Any) -> SimpleQueue[bytes]:
    """For a new process to call first. Gives what the parent sends, and ends when that does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    tasks: SimpleQueue[bytes] = SimpleQueue()
    # Read apart from the work, or both ends could wait to write at once.
    Thread(target=_listen, args=(line, tasks), daemon=True).start()
    return tasks


def _serve(line: Any) -> None:
    tasks = serve_parent(line)
    answer: tuple[Any, Exception | None] = None, None  # the first says only that it has started
    while True:
        with suppress(OSError):  # the parent has gone, and the listener ends this process
            line.send(answer)
        try:
            answer = pickle.loads(tasks.get())(), None
        except Exception as error:
            answer = None, error


def _listen(line: Any, tasks: SimpleQueue[bytes]) -> None:
    parent = multiprocessing.parent_process()
    assert parent
    with suppress(EOFError, OSError):
        while parent.sentinel not in wait([line, parent.sentinel]):
            tasks.put(line.recv_bytes())
    os._exit(0)
