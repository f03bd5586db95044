"""The one folder that the editor writes in and, but for what the GM's own files name, reads."""

import os
import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from tactics.formats.parsing.errors import Where, printable, shown
from tactics.formats.parsing.shelf import Shelf

_T = TypeVar("_T")
_Stamps = dict[Path, tuple[int, int] | None]
_RECALLED = 8
_NAME_BYTES = 200  # which leaves room for a draft's ending
# What some system would take for a folder, a stream or a device.
_UNFIT = re.compile(r'(?i)[/\\:*?"<>|]|^[. ]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)')


class Folder(Shelf):
    def __init__(self, home: Path) -> None:
        self.home = home
        self.written: set[Path] = set()  # the page chose what these hold, so they earn no trust
        self._trusted: set[str] = set()
        self._trusting = False
        self._recalled: dict[Hashable, tuple[_Stamps, Any]] = {}
        self._stamps: _Stamps = {}  # of the files that the last slow reader opened
        self._watched: _Stamps = {}

    @contextmanager
    def trusting(self, *sources: Path) -> Iterator[None]:
        """Whatever is read now may be read again, unless the page wrote one of the `sources`."""
        self._trusting = self.written.isdisjoint(sources)
        try:
            with self.in_use():
                yield
        finally:
            self._trusting = False

    def admit(self, path: Path, where: Where) -> None:
        if "\0" in str(path):
            where.refuse("is no file's name")
        # As it is written first, since following a link may itself reach another machine.
        for locate in (os.path.abspath, os.path.realpath):
            if self._trusting:
                self._trusted.add(locate(path))
            inside = Path(locate(path)).is_relative_to(locate(self.home))
            if not inside and locate(path) not in self._trusted:
                where.refuse(
                    f"{shown(path.name)} is outside the scenario's folder, so the editor does not "
                    "read it. Copy it into the folder, or name it in the file with a text editor."
                )
        self._stamps[path] = _stamp(path)
        self._watched.setdefault(path, self._stamps[path])

    def has_changed(self) -> bool:
        """Whether any file that was asked for has, since this was last asked."""
        before, self._watched = self._watched, {path: _stamp(path) for path in self._watched}
        return before != self._watched

    def recalled(self, read: Callable[..., _T], path: Path, *options: Hashable) -> _T:
        key = read, path, options
        stamps, found = self._recalled.pop(key, ({}, None))
        if not stamps or any(_stamp(file) != stamp for file, stamp in stamps.items()):
            self._stamps = {path: _stamp(path)}
            found = read(path, *options)
            stamps, self._stamps = self._stamps, {}
        self._recalled = dict([*self._recalled.items(), (key, (stamps, found))][-_RECALLED:])
        known: _T = found
        return known

    def file(self, name: str) -> Path:
        """One that the page names, which is then in this folder and no deeper."""
        fit = name == printable(name) and 0 < len(name.encode()) <= _NAME_BYTES
        if not fit or _UNFIT.search(name):
            Where("").refuse(
                f"{shown(name)} cannot be a file's name. Use plain words, and no folder."
            )
        self.admit(self.home / name, Where(""))
        return self.home / name

    def names_like(self, name: str) -> Iterator[Path]:
        first = self.home / name
        yield first
        yield from (first.with_stem(f"{first.stem}-{number}") for number in count(2))

    def unused(self, name: str) -> Path:
        return next(path for path in self.names_like(name) if not os.path.lexists(path))

    def files(self) -> list[Path]:
        """A link may lead out of the folder."""
        with suppress(OSError):
            return sorted(f for f in self.home.iterdir() if f.is_file() and not f.is_symlink())
        return []


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None
