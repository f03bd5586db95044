"""A TOML text as plain values, which may be changed freely and then written back."""

import json
import tomllib
from collections.abc import Callable, Iterator
from copy import deepcopy
from difflib import SequenceMatcher
from functools import cached_property, partial
from typing import Any

from tactics.formats.parsing.errors import Where, shown
from tactics.formats.parsing.reading import parse_toml
from tactics.formats.parsing.thousands import decimal
from tactics.formats.parsing.values import is_lone_square
from tactics.formats.rewriting import splices
from tactics.formats.rewriting.spans import Keys, Spans, usual

Table = dict[str, Any]
Slot = tuple[Any, Any]  # a table or a list, and a key of it
_Splice = Callable[[str], str]


def listed(value: Any) -> list[Any]:
    """A lone value counts as a list of one, and so does a lone [x, y]."""
    several = isinstance(value, list) and not is_lone_square(value)
    return value if several else [] if value is None else [value]


class Document:
    """`data` has its keys in their `usual` spelling, and no `format`. Lines end in a line feed.

    A table that stays the same object keeps its comments, wherever its neighbours go.
    """

    def __init__(self, text: str, where: Where, newest: int) -> None:
        self._text, self._where = text, where
        self._before = _usual(parse_toml(text, where, newest), where)
        self._copies: dict[int, Any] = {}
        self.data: Table = deepcopy(self._before, self._copies)

    def written(self) -> str:
        ended = self._text.endswith("\n")
        text = self._text + "\n" * (not ended)
        for splice in self._changes((), self._before, self.data):
            text = splice(text)
        if not self._holds(text):
            self._where.refuse("this change cannot be written in its layout. Make it in the text.")
        return text if ended else text.removesuffix("\n")

    def _holds(self, text: str) -> bool:
        try:
            read = _usual(tomllib.loads(text, parse_float=decimal), self._where)
        except tomllib.TOMLDecodeError:
            return False
        read.pop("format", None)
        return _signature(read) == _signature(self.data)

    def _changes(self, keys: Keys, old: Any, new: Any) -> Iterator[_Splice]:
        """Additions come before removals, so that a table with no heading never vanishes."""
        if _signature(old) == _signature(new):
            return
        if isinstance(old, dict) and isinstance(new, dict) and (new or self._is_headed(keys)):
            for key, value in new.items():
                if key in old:
                    yield from self._changes((*keys, key), old[key], value)
                else:
                    yield partial(splices.added, keys=(*keys, key), value=value)
            yield from (
                partial(splices.removed, keys=(*keys, key)) for key in old if key not in new
            )
        elif isinstance(old, list) and isinstance(new, list) and self._takes(keys, new):
            yield from self._list_changes(keys, old, new)
        elif isinstance(old, dict) and isinstance(new, list) and self._is_headed(keys):
            yield partial(splices.made_a_list, keys=keys)
            yield from self._changes(keys, [old], new)
        else:
            yield partial(splices.replaced, keys=keys, value=new)

    def _takes(self, keys: Keys, entries: list[Any]) -> bool:
        """Whether the list can be changed an entry at a time. Headings make only tables."""
        tables = all(isinstance(entry, dict) for entry in entries)
        return bool(entries) and (tables or not self._is_headed((*keys, 0)))

    @cached_property
    def _spans(self) -> Spans:
        return Spans(self._text + "\n")

    def _is_headed(self, keys: Keys) -> bool:
        span = self._spans.by_keys.get(keys)
        return span is not None and span.kind == "heading"

    def _list_changes(self, keys: Keys, old: list[Any], new: list[Any]) -> Iterator[_Splice]:
        """From the end, so that the numbers of those that are still to come hold."""
        kept = {id(self._copies[id(each)]) for each in old if isinstance(each, dict)}
        kept &= set(map(id, new))
        before = (self._copies.get(id(each), each) for each in old)
        olds, news = (
            [id(each) if id(each) in kept else _signature(each) for each in side]
            for side in (before, new)
        )
        stretches = SequenceMatcher(None, olds, news, autojunk=False).get_opcodes()
        for _, start, stop, first, last in reversed(stretches):
            paired = min(stop - start, last - first)
            for n in range(paired, last - first):
                yield partial(splices.added, keys=(*keys, start + n), value=new[first + n])
            for n in reversed(range(start + paired, stop)):
                yield partial(splices.removed, keys=(*keys, n))
            for n in range(paired):
                yield from self._changes((*keys, start + n), old[start + n], new[first + n])


def _usual(value: Any, where: Where) -> Any:
    if isinstance(value, list):
        return [_usual(entry, where) for entry in value]
    if not isinstance(value, dict):
        return value
    table: Table = {}
    for key, entry in value.items():
        if usual(key) in table:
            where.refuse(f"{shown(usual(key))} is given twice")
        table[usual(key)] = _usual(entry, where / usual(key))
    return table


def _signature(value: Any) -> str:
    """In Python 1 equals true, and nan does not equal itself."""
    return json.dumps(value, sort_keys=True, default=str)
