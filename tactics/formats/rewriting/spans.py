"""Where each key, value and heading stands in a text that is known to be valid TOML."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from tactics.formats.parsing.errors import fold

Keys = tuple[str | int, ...]

_STRING = (
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|"(?:[^"\\]|\\.)*+"'
    r"|'''(?:[^']|'(?!''))*+'{3,5}|'[^']*+'"
)
_KEY = re.compile(rf"[ \t]*({_STRING}|[\w-]+)[ \t]*(\.?)")
_SCALAR = re.compile(rf"(?s){_STRING}|[^,\]}}#\n]*[^,\]}}#\s]")
_GAP = re.compile(r"(?:\s|#.*)*+")


def usual(key: str) -> str:
    """The spelling of the docs. A lone character is a sign of the legend, whose case matters."""
    return key if len(key) == 1 else fold(key).replace("-", "_")


@dataclass
class Span:
    """A heading or a line is whole lines. An entry is part of an inline table or a list.

    `owner` is the heading, inline table or list that it is written in, and `value` is where its
    value begins and ends. Under a heading, that is where the last line of its own ends.
    """

    kind: Literal["heading", "line", "entry"]
    keys: Keys
    owner: Keys
    start: int
    end: int
    value: tuple[int, int]

    def is_within(self, keys: Keys) -> bool:
        return self.keys[: len(keys)] == keys


class Spans:
    """In the order that they begin. The text's last line is ended, and only by a line feed."""

    def __init__(self, text: str) -> None:
        self.all = [Span("heading", (), (), 0, 0, (0, 0))]
        self.spelt: dict[Keys, str] = {}  # the last of the keys, as it was written
        self._text, self._at = text, 0
        self._tables: Counter[Keys] = Counter()
        heading = self.all[0]
        while self._next():
            start = text.rfind("\n", 0, self._at) + 1
            if text[self._at] == "[":
                span = heading = self._heading()
            else:
                span = self._pair(heading.keys)
                span.kind = "line"
            span.start = start
            span.end = self._at = text.index("\n", self._at) + 1
            heading.value = span.end, span.end
        self.by_keys = {span.keys: span for span in self.all}

    def within(self, keys: Keys) -> list[Span]:
        return [span for span in self.all if span.is_within(keys)]

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str]:
        found = pattern.match(self._text, self._at)
        assert found
        self._at = found.end()
        return found

    def _next(self) -> str:
        self._match(_GAP)
        return self._text[self._at : self._at + 1]

    def _keys(self, keys: Keys) -> Keys:
        while True:
            written, dot = self._match(_KEY).groups()
            (name,) = tomllib.loads(f"{written}=0") if written[0] in "\"'" else [written]
            keys = (*keys, usual(name))
            self.spelt.setdefault(keys, written)
            if not dot:
                return keys
            if self._tables[keys]:
                keys = (*keys, self._tables[keys] - 1)

    def _heading(self) -> Span:
        several = self._text.startswith("[[", self._at)
        self._at += 1 + several
        keys = self._keys(())
        if several:
            self._tables[keys] += 1
            keys = (*keys, self._tables[keys] - 1)
        self.all.append(Span("heading", keys, keys, 0, 0, (0, 0)))
        return self.all[-1]

    def _pair(self, owner: Keys) -> Span:
        start, keys = self._at, self._keys(owner)
        self._at += len("=")
        self._next()
        return self._value(keys, owner, start)

    def _value(self, keys: Keys, owner: Keys, start: int) -> Span:
        span, first = Span("entry", keys, owner, start, 0, (0, 0)), self._at
        self.all.append(span)
        if (bracket := self._text[first]) in "[{":
            self._at, count = first + 1, 0
            while self._next() not in "]}":
                if bracket == "[":
                    self._value((*keys, count), keys, self._at)
                else:
                    self._pair(keys)
                count += 1
                if self._next() == ",":
                    self._at += 1
            self._at += 1
        else:
            self._match(_SCALAR)
        span.end, span.value = self._at, (first, self._at)
        return span
