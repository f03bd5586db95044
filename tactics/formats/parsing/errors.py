"""Refusing bad input, or warning of it, with the file, the place and the cause."""

import json
import re
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import NoReturn
from unicodedata import normalize

from tactics.formats.parsing.key_advice import MISPLACED

# Control characters, the marks that break or reorder a line, and halves of characters.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class InputError(ValueError):
    """A file or an argument that cannot be used. The message says where and why."""

    where: "Where | None" = None
    cause = ""


class InputWarning(UserWarning):
    """Input that can be used, but is probably a mistake. The message says where and why."""


class LeftOutWarning(InputWarning):
    """What is not played of a file's stat blocks, with a line for each. No key can settle it."""


@dataclass(frozen=True)
class Where:
    """A place in the user's input: a file or an argument, then the keys inside it.

    `path` is `keys` for a program to follow, and `square` is the [x, y] that is meant, if any is.
    """

    source: str
    keys: tuple[str, ...] = ()
    path: tuple[object, ...] = field(default=(), compare=False)
    square: tuple[int, int] | None = field(default=None, compare=False)

    def __truediv__(self, key: str) -> "Where":
        return Where(self.source, (*self.keys, key), (*self.path, key))

    def item(self, label: object) -> "Where":
        """One entry of the list that is here, by its id or its number from 1."""
        if not self.keys:
            return self
        keys = (*self.keys[:-1], f"{self.keys[-1]} {shown(label)}")
        return Where(self.source, keys, (*self.path, label))

    def about(self, key: str) -> "Where":
        """A key here that the message itself will name."""
        return replace(self, path=(*self.path, key))

    def on(self, square: tuple[int, int]) -> "Where":
        return replace(self, square=square)

    def refuse(self, cause: str, *more: str) -> NoReturn:
        """`more` are further lines. A line break inside any of them is a user's, and is escaped."""
        error = InputError("\n".join([self.message(cause), *map(printable, more)]))
        error.where, error.cause = self, cause
        raise error from None

    def warn(self, cause: str) -> None:
        """Not for code that is cached or that workers run: they would drop it, or repeat it."""
        warnings.warn(self.message(cause), InputWarning, stacklevel=2)

    def message(self, cause: str) -> str:
        parts = (self.source, ", ".join(self.keys), cause)
        return printable(": ".join(part for part in parts if part))

    def choose(self, name: str, known: Collection[str], kind: str) -> str:
        """The member of `known` that the user means by `name`."""
        if name in known:
            return name
        spellings = {fold(choice): choice for choice in known}
        if fold(name) not in spellings:
            self.refuse(f"unknown {kind} {shown(name)}. {suggestion(name, known)}")
        return spellings[fold(name)]


@contextmanager
def gathered_warnings() -> Iterator[list[str]]:
    """The lines of the warnings that are given meanwhile, once the block has ended."""
    lines: list[str] = []
    with warnings.catch_warnings(record=True, action="always", category=InputWarning) as given:
        yield lines
    lines += (line for each in given or () for line in str(each.message).split("\n"))


def printable(text: str) -> str:
    """One line, in which nothing can move the cursor."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def described(error: BaseException) -> str:
    """An exception's kind and its words, on one line."""
    words = " ".join(filter(None, map(str.strip, str(error).splitlines())))
    return f"{type(error).__name__}: {words}" if words else type(error).__name__


def fold(name: str) -> str:
    """Names are the same whatever their letter case and whatever joins their words."""
    return re.sub(r"[\s_-]+", "-", normalize("NFKC", name).strip().casefold())


def suggestion(name: str, known: Collection[str]) -> str:
    for (written, beside), advice in MISPLACED.items():
        if beside in known and written == fold(name):
            return advice
    spellings = {fold(choice): choice for choice in known}
    # Among so few, a loose match is worse than the list: "night" is not "bright".
    cutoff = 0.75 if len(known) <= 3 else 0.6
    if close := get_close_matches(fold(name)[:100], spellings, n=1, cutoff=cutoff):
        return f"Did you mean {shown(spellings[close[0]])}?"
    if not known:
        return "There are none."
    return f"Choose from: {', '.join(list(known)[:30])}{', ...' if len(known) > 30 else '.'}"


def counted(count: int, noun: str, plural: str = "s") -> str:
    return f"{count:,} {noun}{'' if count == 1 else plural}"


def shown(value: object) -> str:
    """A value much as a file would spell it, cut short if it is long."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 60 else text[:57] + "..."
