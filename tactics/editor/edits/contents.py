"""A scenario's values as they are written, with the map that they were found to draw."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import Any

from tactics.editor.reading import Reading
from tactics.formats.building.places import Places
from tactics.formats.parsing.errors import InputError, Where, fold
from tactics.formats.parsing.legend import FLOOR, SIGNS, Symbol
from tactics.formats.parsing.values import place
from tactics.formats.rewriting.document import Slot, Table, listed
from tactics.formats.rewriting.spans import Keys

Square = tuple[int, int]
_PLACE_KEYS = {"at", "to", "from", "route", "keys", "loot", "exits", "corners", "squares"}


class Contents:
    """Any value may be of the wrong type, since editing goes on in spite of mistakes."""

    def __init__(self, reading: Reading) -> None:
        if reading.scenario is None:
            Where("").refuse("The map cannot be drawn. Mend the text first, or undo.")
        self.reading, self.document = reading, reading.document()
        self.data = self.document.data
        self.scenario, self.map = reading.scenario, reading.scenario.map
        drawn = self.map.drawn()
        self.places = Places(drawn)
        self.width, self.height = self.places.width, self.places.height
        self.rows = [row.ljust(self.width) for row in drawn]
        self.legend = SIGNS | dict(self.map.legend)

    def symbol(self, square: Square) -> Symbol:
        return self.legend.get(self.character(square), FLOOR)

    def character(self, square: Square) -> str:
        self.places.square(square, Where(""))
        return self.rows[square[1]][square[0]]

    def squares(self, written: Any) -> list[Square]:
        """None if it is no place. A square off the map is given as it is."""
        with suppress(InputError):
            if isinstance(read := place(written, Where("")), tuple):
                return [read]
            return list(map(self.places.xy, self.places.squares(read, Where(""))))
        return []

    def square(self, written: Any) -> Square | None:
        return next(iter(self.squares(written)), None)

    def get(self, *keys: str | int) -> Any:
        here: Any = self.data
        for key in keys:
            if isinstance(key, int):
                here = next(iter(listed(here)[key:]), None)
            else:
                here = here.get(key) if isinstance(here, dict) else None
        return here

    def tables(self, *keys: str) -> list[tuple[Keys, Table]]:
        entries = enumerate(listed(self.get(*keys)))
        return [((*keys, n), entry) for n, entry in entries if isinstance(entry, dict)]

    def slot(self, keys: Keys) -> Slot:
        """For writing. Whatever is missing on the way is made."""
        here: Any = self.data
        for key, onward in pairwise(keys):
            found = here[key] if isinstance(key, int) else here.get(key)
            if isinstance(onward, int):
                found = listed(found)
            elif not isinstance(found, dict):
                found = {}
            here[key] = here = found
        return here, keys[-1]

    def put(self, keys: Keys, value: Any) -> None:
        holder, key = self.slot(keys)
        holder[key] = value

    def append(self, keys: Keys, value: Any) -> Keys:
        entries, _ = self.slot((*keys, 0))
        entries.append(value)
        return (*keys, len(entries) - 1)

    def remove(self, keys: Keys) -> None:
        """An emptied list goes too."""
        if self.get(*keys) is not None:
            holder, key = self.slot(keys)
            del holder[key]
            if holder == []:
                self.remove(keys[:-1])

    @cached_property
    def team(self) -> str:
        """The objective's."""
        return str(self.get("objective", "team") or "intruders")

    def start_objective(self) -> None:
        self.put(("objective",), {"team": self.team, "kind": "steal"})

    def intrudes(self, unit: Table) -> bool:
        return fold(str(unit.get("team"))) == fold(self.team)

    def letters(self) -> Iterator[Slot]:
        """Each place that is written as a letter."""
        return (slot for slot in named(self.data, _PLACE_KEYS) if len(slot[0][slot[1]]) == 1)


def named(value: Any, keys: set[str], under: str = "") -> Iterator[Slot]:
    """Each text that stands under one of these keys, at any depth."""
    if isinstance(value, (dict, list)):
        for key, part in list(value.items() if isinstance(value, dict) else enumerate(value)):
            name = key if isinstance(key, str) else under
            if isinstance(part, str) and name in keys:
                yield value, key
            yield from named(part, keys, name)
