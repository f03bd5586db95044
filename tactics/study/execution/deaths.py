"""How a worker process ended, and the causes that fit."""

import signal
from collections.abc import Sequence
from dataclasses import dataclass

UNGUARDED = 'a script may lack `if __name__ == "__main__":`'

_SIGNALS = {each.value: each.name for each in signal.Signals}
_CRASHES = {
    "SIGSEGV": "a segmentation fault",
    "SIGBUS": "a bus error",
    "SIGABRT": "an abort",
    "SIGFPE": "an arithmetic fault",
    "SIGILL": "an illegal instruction",
}
_WINDOWS_CRASH = 0xC0000000  # and above


@dataclass(frozen=True)
class Death:
    """`code` is the exit status, or minus the signal. `started` is whether it got to its tasks."""

    code: int
    started: bool = True

    def explained(self, users_code: bool) -> str:
        blame = "This is a fault in tactics"
        if self.code >= _WINDOWS_CRASH:
            return self._crash(f"status 0x{self.code:X}", users_code)
        if self.code >= 0:
            ended = f"It exited with status {self.code}"
            if not self.started:
                return f"{ended} as it started: {UNGUARDED}."
            return f"{ended}. {'Your Python class may have ended it' if users_code else blame}."
        name = _SIGNALS.get(-self.code, f"signal {-self.code}")
        if name in _CRASHES:
            return self._crash(f"{_CRASHES[name]} ({name})", users_code)
        if name == "SIGKILL":
            return "It was killed (SIGKILL), as the system does when memory runs out."
        if name == "SIGXCPU":
            return "It used up the processor time that the system allows (SIGXCPU)."
        return f"It was sent {name}."

    @staticmethod
    def _crash(how: str, users_code: bool) -> str:
        suspects = "tactics, or in what your Python class calls" if users_code else "tactics"
        return f"It crashed with {how}. This is a fault in {suspects}."


class WorkersDied(Exception):
    """Every worker that was given a task died at it. A cluster does not tell how."""

    def __init__(self, deaths: Sequence[Death] = ()) -> None:
        super().__init__()
        self._deaths = deaths

    def explained(self, users_code: bool) -> list[str]:
        lines = dict.fromkeys(death.explained(users_code) for death in self._deaths)
        return list(lines) or ["The logs of `dask worker` say how."]
