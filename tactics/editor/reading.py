"""Reads a text as far as it can be read, and lists its mistakes.

The commands stop at the first fault. Here its cause is left out, and the rest is read again.
"""

import warnings
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tactics.formats.building.encounter import build_encounter, check_playable, doubts_in
from tactics.formats.building.map_doubts import doubts_about
from tactics.formats.parsing import limits, versions
from tactics.formats.parsing.errors import InputError, InputWarning, Where, fold
from tactics.formats.parsing.schema import list_of, table
from tactics.formats.rewriting.document import Document, Table
from tactics.formats.rewriting.spans import Keys
from tactics.formats.specs.scenario import CastReader, Scenario, UnitSpec, scenario_of

_MOST = 30  # faults. Past these, the cast and then the objective are left out whole
_NEEDED = ("id", "team", "at", "creature", "kind", "points")  # by the table that has them
_NAMING = {"team", "kind", "target", "escape", "follow", "familiar_of", "until", "also"}


@dataclass(frozen=True)
class Mistake:
    """`keys` lead to it in the document. A `grave` one keeps the scenario from being played."""

    keys: Keys
    cause: str
    grave: bool = True
    square: tuple[int, int] | None = None


class Reading:
    """`scenario` is what could be built, or None if not even the map could: `fault` says why."""

    def __init__(self, text: str, path: Path) -> None:
        self.text, self.path = text, path
        self.scenario: Scenario | None = None
        self.fault: InputError | None = None
        self.mistakes: list[Mistake] = []
        self.notes: list[str] = []  # of what is not played as its stat block has it
        self.units: dict[int, UnitSpec] = {}  # all that could be read, by their place in the text
        self._left_out: list[Table] = []  # units
        self._unit: Table | None = None  # the one that is being read
        try:
            self._data = deepcopy(self.document().data)
            self._numbers = dict(_numbered(self._data))
            self._salvage()
        except InputError as error:
            self.fault = error
            self.mistakes.insert(0, Mistake((), self._words(error)))

    def document(self) -> Document:
        return Document(self.text, Where(str(self.path)), versions.SCENARIO)

    @property
    def playable(self) -> bool:
        return not any(mistake.grave for mistake in self.mistakes)

    def _salvage(self) -> None:
        cast = CastReader(self.path.parent)
        while self.scenario is None:
            try:
                self.scenario = self._built(cast)
            except InputError as error:
                self._do_without(error)
        with warnings.catch_warnings(record=True, action="always", category=InputWarning) as said:
            cast.warn()
        self.notes = [line for each in said or () for line in str(each.message).split("\n")]
        self._doubt(self.scenario)

    def _built(self, cast: CastReader) -> Scenario:
        where, self._unit = Where(str(self.path)) / "unit", None
        scenario = scenario_of({**self._data, "unit": []}, self.path)
        list_of(table, limits.UNITS)(self._data.get("unit", []), where)
        units = []
        for unit in _listed(self._data.get("unit", [])):
            self._unit = unit
            units.append(cast.unit(unit, where.item(0)))
            self.units.setdefault(self._numbers[id(unit)], units[-1])
        self._unit = None
        scenario = replace(scenario, units=tuple(units))
        build_encounter(scenario)
        return scenario

    def _doubt(self, scenario: Scenario) -> None:
        try:
            if not self.mistakes:
                check_playable(scenario)
        except InputError as error:
            self.mistakes.append(Mistake(self._trail(error.where)[0], error.cause))
        team = scenario.objective and fold(scenario.objective.team)
        if all(fold(str(unit.get("team"))) != team for unit in self._left_out):
            for where, cause in doubts_in(scenario):
                self.mistakes.append(Mistake(self._trail(where)[0], cause, False, where.square))
        for cause in doubts_about(scenario.map, build_encounter(scenario).board):
            self.mistakes.append(Mistake(("map",), cause, False))

    def _do_without(self, error: InputError) -> None:
        keys, holders = self._trail(error.where)
        ours = error.where is not None and error.where.source == str(self.path)
        if not keys or keys[:2] in (("map",), ("map", "grid"), ("map", "file")):
            if keys or ours or "rules" not in self._data:
                raise error
            keys, holders = ("rules",), [(self._data, "rules")]  # or else it is the map's file
        # One who is left out would be missed by all that names it.
        if not (self._left_out and _NAMING.intersection(keys)):
            square = error.where.square if error.where else None
            self.mistakes.append(Mistake(keys, error.cause if ours else str(error), True, square))
        if len(self.mistakes) > _MOST:
            if not {"unit", "objective"} & self._data.keys():
                raise error
            self._left_out += _listed(self._data.pop("unit", []))
            self._data.pop("objective", None)
            return
        depth = {"unit": 3, "map": 3, "objective": 1}.get(str(keys[0]), 1)
        if keys[0] == "unit" and len(holders) > 2 and holders[2][1] in _NEEDED:
            depth = 2
        holder, key = holders[:depth][-1]
        if keys[0] == "unit" and len(holders[:depth]) == 2:
            self._left_out.append(holder[key])
        if key == "route":
            holder.pop("random_start", None)
        del holder[key]

    def _trail(self, where: Where | None) -> tuple[Keys, list[tuple[Any, Any]]]:
        """As far as the document goes: its keys in the text, and each holder now with its key."""
        steps = where.path if where and where.source == str(self.path) else ()
        if self._unit is not None:
            steps = ("unit", self._unit, *steps[2:])
        keys: list[str | int] = []
        holders: list[tuple[Any, Any]] = []
        here: Any = self._data
        for step in steps:
            if isinstance(here, list) or not isinstance(step, str) or keys == ["unit"]:
                if not isinstance(here, list):
                    holder, name = holders[-1]
                    here = holder[name] = [here]
                key = _entry(here, step)
            else:
                key = (
                    step.strip('"') if isinstance(here, dict) and step.strip('"') in here else None
                )
            if key is None:
                break
            holders.append((here, key))
            here = here[key]
            keys.append(self._numbers.get(id(here), key) if isinstance(key, int) else key)
        return tuple(keys), holders

    def _words(self, error: InputError) -> str:
        return str(error).removeprefix(f"{self.path}: ")


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _numbered(value: Any) -> list[tuple[int, int]]:
    """Where each table stood in its list, before any was left out."""
    parts = value.values() if isinstance(value, dict) else ()
    tables = [(n, t) for part in parts for n, t in enumerate(_listed(part)) if isinstance(t, dict)]
    return [pair for n, each in tables for pair in [(id(each), n), *_numbered(each)]]


def _entry(entries: list[Any], label: object) -> Any:
    """A message names an entry by its number from 1, or by its id. The later of twins is wrong."""
    if isinstance(label, int):
        return label - 1 if 0 < label <= len(entries) else None
    named = (
        n
        for n, entry in enumerate(entries)
        if entry is label or (isinstance(entry, dict) and str(entry.get("id")).strip() == label)
    )
    return max(named, default=None)
