"""Standard output and error, when the disk behind them is full or their reader has gone.

A failure is noted, not raised. Click and Rich would each end with status 1, which here means a
failed test, and a `print` in a user's class would be blamed on the class.
"""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO

from tactics.formats.parsing.errors import Where

_CLOSED_PIPE = 141  # as a shell gives for any program that `head` cuts short


class _Outlet(io.RawIOBase):
    """Passes bytes on to a stream at once, and after a failure drops them."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.failure: OSError | None = None

    def as_text(self) -> TextIO:
        if not isinstance(self._stream, io.TextIOWrapper):  # it was never open, or is no file
            return self._stream
        # A name that the terminal's encoding lacks must not cost the user their results.
        return io.TextIOWrapper(self, self._stream.encoding, "backslashreplace", write_through=True)

    def write(self, data: Any) -> int:
        rest = memoryview(data)
        try:
            while rest and not self.failure:  # an unbuffered stream may take only part
                rest = rest[self._stream.buffer.write(rest) :]
                self._stream.buffer.flush()
        except OSError as error:
            self.failure = error
            with suppress(OSError):
                self._stream.close()  # or Python would try what is left again as it exits
        return len(data)

    @property
    def name(self) -> str:
        return self._stream.name

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return not self.failure and self._stream.isatty()

    def fileno(self) -> int:
        return self._stream.fileno()


@contextmanager
def guarded_errors() -> Iterator[None]:
    """A message that cannot be shown changes neither the results nor the status."""
    with redirect_stderr(_Outlet(sys.stderr).as_text()):
        yield


@contextmanager
def guarded_output() -> Iterator[None]:
    """Round a command, which ends in `SystemExit`. Output that was lost overrules its status."""
    outlet = _Outlet(sys.stdout)
    try:
        with redirect_stdout(outlet.as_text()):
            yield
    except SystemExit:
        if isinstance(outlet.failure, BrokenPipeError):
            sys.exit(_CLOSED_PIPE)
        if outlet.failure:
            Where("standard output").refuse(f"cannot be written: {outlet.failure.strerror}")
        raise
