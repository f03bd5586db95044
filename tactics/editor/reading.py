"""Reads a text as far as it can be read, and lists its mistakes.

The commands stop at the first fault. Here its cause is left out, and the rest is read again.
"""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tactics.engine.battle import Battle
from tactics.formats.building.encounter import build_encounter, check_playable, doubts_in
from tactics.formats.building.map_doubts import doubts_about
from tactics.formats.parsing import limits, versions
from tactics.formats.parsing.errors import InputError, Where, fold, gathered_warnings
from tactics.formats.parsing.schema import list_of, table
from tactics.formats.rewriting.document import Document, Slot, Table, listed
from tactics.formats.rewriting.spans import Keys
from tactics.formats.specs.rules import read_rules
from tactics.formats.specs.scenario import CastReader, Scenario, UnitSpec, scenario_of
from tactics.study.looking.floor_plan import walks

_MOST = 30  # faults. Past these, a whole list is left out for one of its entries
_NEEDED = ("id", "team", "at", "creature")  # by a unit
_AIM = ("team", "kind", "loot", "exits", "target")  # without which there is no objective
_NAMING = {"team", "kind", "target", "escape", "follow", "familiar_of", "until", "also"}


@dataclass(frozen=True)
class Mistake:
    """`keys` lead to it in the document. A `grave` one keeps the scenario from being played."""

    keys: Keys
    cause: str
    grave: bool = True
    square: tuple[int, int] | None = None


class Reading:
    """`scenario` is what could be built, or None if not even the map could."""

    def __init__(self, text: str, path: Path) -> None:
        self.text, self.path = text, path
        self.scenario: Scenario | None = None
        self.fault: InputError | None = None  # the first, at which a command would stop
        self.mistakes: list[Mistake] = []
        self.notes: list[str] = []  # of what is not played as its stat block has it
        self.units: dict[int, UnitSpec] = {}  # all that could be read, by their place in the text
        self._left_out: list[Table] = []  # units
        self._aimless = False  # the objective is left out
        self._unit: Table | None = None  # the one that is being read
        try:
            self._data = deepcopy(self.document().data)
            self._numbers = dict(_numbered(self._data))
            self._salvage()
        except InputError as error:
            self.fault = self.fault or error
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
                self.fault = self.fault or error
                self._do_without(error)
        with gathered_warnings() as self.notes:
            cast.warn()
        self._doubt(self.scenario)

    def _built(self, cast: CastReader) -> Scenario:
        where, self._unit = Where(str(self.path)) / "unit", None
        scenario = scenario_of({**self._data, "unit": []}, self.path)
        list_of(table, limits.UNITS)(self._data.get("unit", []), where)
        units = []
        for unit in listed(self._data.get("unit", [])):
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
        for name, number in _locked_out(scenario):
            where = (Where(str(self.path)) / "unit").item(name)
            cause = "a locked door is in its way, and it has no key. Click the door to give it one."
            self.mistakes.append(
                Mistake(self._trail((where / "route").item(number))[0], cause, False)
            )

    def _do_without(self, error: InputError) -> None:
        keys, slots = self._trail(error.where)
        ours = error.where is not None and error.where.source == str(self.path)
        if not ours and not slots and "rules" in self._data and self._rules_fail():
            keys, slots = ("rules",), [(self._data, "rules")]
        if keys[: len(slots)][:2] in ((), ("map",), ("map", "grid"), ("map", "file")):
            raise error
        if not self._follows_from_another(keys):
            square = error.where.square if error.where else None
            self.mistakes.append(Mistake(keys, error.cause if ours else str(error), True, square))
        whole = 2 if keys[0] == "map" else 1
        self._leave_out(slots if len(self.mistakes) < _MOST else slots[:whole])

    def _follows_from_another(self, keys: Keys) -> bool:
        """A unit that is left out is missed by all that names it, and an objective by its team."""
        return bool(
            (self._left_out and _NAMING.intersection(keys))
            or (self._aimless and {"follow", "route"}.intersection(keys))
        )

    def _rules_fail(self) -> bool:
        """A fault in another file is in the house rule, or else in the map."""
        try:
            read_rules(self._data["rules"], Where(str(self.path)) / "rules")
        except InputError:
            return True
        return False

    def _leave_out(self, slots: list[Slot]) -> None:
        """A unit's key, or the unit if it needs that; an entry of the map; or a whole table."""
        top, *deeper = (key for _, key in slots)
        depth = 3 if top in ("unit", "map") else 1
        if top == "unit" and (len(deeper) < 2 or deeper[1] in _NEEDED):
            depth = 2
            holder, key = slots[:depth][-1]
            self._left_out += [unit for unit in listed(holder[key]) if isinstance(unit, dict)]
        if top == "objective" and deeper and deeper[0] not in _AIM:
            depth = 2
        holder, key = slots[:depth][-1]
        self._aimless |= key == "objective"
        if key == "route":
            holder.pop("random_start", None)
        del holder[key]

    def _trail(self, where: Where | None) -> tuple[Keys, list[Slot]]:
        """Its keys in the text and, as far as they lead, where each is in what is left of that."""
        steps = where.path if where and where.source == str(self.path) else ()
        if self._unit is not None:
            steps = ("unit", self._unit, *steps[2:])
        keys: list[str | int] = []
        slots: list[Slot] = []
        here: Any = self._data
        for step in steps:
            if isinstance(step, str) and keys != ["unit"]:
                key: Any = step.strip('"') or '"'  # a sign of the legend is in quotes
                keys.append(key)
                if not isinstance(here, dict) or key not in here:
                    break
            else:
                holder, name = slots[-1]
                here = holder[name] = listed(here)
                if (key := _entry(here, step)) is None:
                    break
                keys.append(self._numbers.get(id(here[key]), key))
            slots.append((here, key))
            here = here[key]
        return tuple(keys), slots

    def _words(self, error: InputError) -> str:
        return str(error).removeprefix(f"{self.path}: ")


def _locked_out(scenario: Scenario) -> Iterator[tuple[str, int]]:
    """Each patrol's first stop that it cannot get to. One click on a door can make it so."""
    battle, ids = Battle(build_encounter(scenario)), {fold(u.id): u.id for u in scenario.units}
    for unit in (unit for unit in battle.units if unit.barred and not unit.role.plan):
        reached = {piece[-1] for piece in walks(battle, unit)}
        missed = [n for n, stop in enumerate(unit.role.route, 1) if stop not in reached]
        yield from ((ids[unit.role.id], number) for number in missed[:1])


def _numbered(value: Any) -> list[tuple[int, int]]:
    """Where each table stood in its list, before any was left out."""
    parts = value.values() if isinstance(value, dict) else ()
    tables = [(n, t) for part in parts for n, t in enumerate(listed(part)) if isinstance(t, dict)]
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
