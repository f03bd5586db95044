"""Long work, such as advice, in a process of its own that may have workers and can be stopped."""

import multiprocessing
import pickle
import warnings
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import Any

from tactics.editor.playing.odds import START_METHOD
from tactics.formats.parsing.errors import InputError, InputWarning, described
from tactics.study.execution.workers import serve_parent

Work = Callable[..., Any]  # it takes `progress`


class Errand:
    """Once it is not `running`, it has an `outcome` or a `fault`, unless it was stopped."""

    def __init__(self, title: str, work: Work, ended: Callable[[], None]) -> None:
        self.title, self.share, self.running = title, 0.0, True
        self.outcome: Any = None
        self.fault = ""
        self._stopped = False
        context: Any = multiprocessing.get_context(START_METHOD)
        self._line, far_end = context.Pipe()
        self._process = context.Process(target=_run, args=(far_end,))
        self._process.start()
        far_end.close()
        self._listener = Thread(target=self._listen, args=(work, ended), daemon=True)
        self._listener.start()

    def stop(self) -> None:
        """Its own workers end when they find that it has."""
        self._stopped = True
        self._process.kill()
        self._listener.join()

    def _listen(self, work: Work, ended: Callable[[], None]) -> None:
        try:
            self._line.send(work)
            while isinstance(said := self._line.recv(), float):
                self.share = said
            self.outcome, self.fault = said
        except (EOFError, OSError):
            self.fault = "" if self._stopped else "Its process died, perhaps for want of memory."
        self._line.close()
        self._process.join()
        self.running = False
        ended()


def _run(line: Any) -> None:
    work = pickle.loads(serve_parent(line).get())
    warnings.simplefilter("ignore", InputWarning)  # the page has already shown them
    with suppress(OSError):
        try:
            line.send((work(progress=lambda done, total: line.send(done / total)), ""))
        except Exception as error:
            line.send((None, str(error) if isinstance(error, InputError) else described(error)))
