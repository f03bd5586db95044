"""Which of the files that a scenario names may be read, and what is kept of them."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import TypeVar

from tactics.formats.parsing.errors import Where

_T = TypeVar("_T")


class Shelf:
    """A command reads once, and whatever its user names. The editor has a stricter one."""

    def admit(self, path: Path, where: Where) -> None:
        """Refuses a file that may not be read. Ask before looking for it."""

    def recalled(self, read: Callable[..., _T], path: Path, *options: Hashable) -> _T:
        """For readers that are slow, and whose results nobody changes."""
        return read(path, *options)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = _IN_USE.set(self)
        try:
            yield
        finally:
            _IN_USE.reset(token)


_IN_USE: ContextVar[Shelf] = ContextVar("shelf")


def shelf() -> Shelf:
    return _IN_USE.get(Shelf())
