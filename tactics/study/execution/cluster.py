"""Tasks on a Dask scheduler, which itself gives a dead worker's task to another."""

import pickle
from concurrent.futures import CancelledError
from importlib import import_module
from threading import Lock
from typing import Any, NoReturn

from tactics.formats.parsing.errors import Where
from tactics.study.execution.deaths import WorkersDied
from tactics.study.execution.provenance import code_version
from tactics.study.execution.workers import Task

_CONNECT_SECONDS = 10
_ONE_AT_A_TIME = Lock()  # a worker's threads would share a board's tables


class Cluster:
    def __init__(self, address: str) -> None:
        self._where = Where(f"--scheduler {address}")
        try:
            self._dask: Any = import_module("distributed")
        except ImportError:
            self._where.refuse('needs an extra: pip install "tactics[cluster]"')
        if not address.strip():  # Dask would start a cluster of its own
            self._where.refuse("give an address, as in tcp://127.0.0.1:8786")
        try:
            # A client that fails on a malformed address hangs as it closes.
            self._dask.comm.get_address_host_port(address.strip())
            self._client = self._dask.Client(
                address.strip(), timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            self._where.refuse(f"cannot be reached: {error}. Is `dask scheduler` running there?")
        if not self._threads():
            self._where.warn("has no workers yet. Waiting for `dask worker`.")

    def width(self) -> int:
        return 4 * max(1, self._threads())

    def submit(self, task: Task, subject: int = 0) -> Any:
        self._check_running()
        # As bytes, so that only a worker opens it, and only after comparing versions.
        return self._client.submit(_run, code_version(), pickle.dumps(task), pure=False)

    def result(self, ticket: Any) -> Any:
        try:
            return ticket.result()
        except self._dask.KilledWorker:
            raise WorkersDied from None
        except (CancelledError, OSError):
            self._refuse_lost()

    def cancel(self, ticket: Any) -> None:
        ticket.release()

    def close(self) -> None:
        # Closing a client whose scheduler has gone logs a traceback that is of no use to anyone.
        with self._dask.utils.silence_logging_cmgr("CRITICAL"):
            self._client.close()

    def _threads(self) -> int:
        self._check_running()
        try:
            return int(sum(self._client.nthreads().values()))
        except OSError:
            self._refuse_lost()

    def _check_running(self) -> None:
        if self._client.status != "running":
            self._refuse_lost()

    def _refuse_lost(self) -> NoReturn:
        self._where.refuse("the connection was lost. With --resume, a run goes on from here.")


def _run(version: str, task: bytes) -> Any:
    if version != code_version():
        Where("--scheduler").refuse("a worker has another version of tactics. Install this one.")
    with _ONE_AT_A_TIME:
        return pickle.loads(task)()
