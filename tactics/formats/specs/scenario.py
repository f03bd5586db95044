"""Scenario files: a map, a cast and an objective."""

import re
import warnings
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from tactics.engine.model.cast import OBJECTIVE_NAMES
from tactics.formats.imports import is_map
from tactics.formats.parsing import limits, versions
from tactics.formats.parsing.bundled import find_file, locate
from tactics.formats.parsing.errors import LeftOutWarning, Where, fold, shown
from tactics.formats.parsing.reading import read_toml
from tactics.formats.parsing.schema import (
    convert,
    entries,
    flag,
    label,
    list_of,
    one_of,
    readers,
    revise,
    struct_of,
    table,
    text,
    whole,
)
from tactics.formats.parsing.values import Place, feet, modifier, place, places
from tactics.formats.specs.casts import CastSpec, cast_list
from tactics.formats.specs.creature import CreatureSpec, read_creature
from tactics.formats.specs.map import MapSpec, read_map_table
from tactics.formats.specs.monsters.books import MonsterFile, is_book
from tactics.formats.specs.route import StopSpec, stops
from tactics.formats.specs.rules import RulesSpec, read_house, read_rules
from tactics.formats.specs.scene import BatchSpec, ExpectSpec, StepSpec, expectations, steps
from tactics.formats.specs.script import ScriptSpec, read_script
from tactics.formats.specs.spell import read_spell, read_spells

# In the order of the board's ways.
FACINGS = (
    *("north", "east", "south", "west"),
    *("north-east", "south-east", "south-west", "north-west"),
)


def _escape(value: Any, where: Where) -> str | tuple[str, ...]:
    if not isinstance(value, (list, tuple)):
        if fold(label(value, where)) not in ("all", "any"):
            where.refuse(f'must be "all", "any" or a list of ids, as in [{shown(value)}]')
        return fold(value)
    if not value:
        where.refuse("names nobody")
    return list_of(label, limits.UNITS)(value, where)


def _facing(value: Any, where: Where) -> int:
    name = re.sub(r"(?i)^(north|south)(?=east|west)", r"\1-", label(value, where))
    return FACINGS.index(where.choose(name, FACINGS, "direction"))


class ObjectiveSpec(Struct, frozen=True):
    team: Annotated[str, label]
    kind: Annotated[str, one_of(OBJECTIVE_NAMES, "objective")]
    loot: Annotated[tuple[Place, ...], places] = ()
    loot_dc: Annotated[int, whole(0, limits.MODIFIER)] = 0
    exits: Annotated[tuple[Place, ...], places] = ()
    target: Annotated[str, label] = ""
    escape: Annotated[str | tuple[str, ...], _escape] = "all"
    fail_on: Annotated[str, one_of(("nothing", "detected", "alarm"), "fail_on")] = "nothing"
    stealth_bonus: Annotated[int, modifier] = 0
    knows: Annotated[str, one_of(("map", "patrols"), "knows")] = "map"


class UnitSpec(Struct, frozen=True):
    id: Annotated[str, label]
    team: Annotated[str, label]
    at: Annotated[Place, place]
    creature: CreatureSpec
    agent: ScriptSpec | None = None
    name: Annotated[str, label] = ""
    route: Annotated[tuple[StopSpec, ...], stops] = ()
    random_start: Annotated[bool, flag] = False
    follow: Annotated[str, text] = ""
    follow_gap: Annotated[int, feet()] = 15
    keys: Annotated[tuple[Place, ...], places] = ()
    facing: Annotated[int, _facing] = 0
    arrives_after: Annotated[int, whole(0, limits.ROUNDS)] = 0
    familiar_of: Annotated[str, text] = ""
    chain: Annotated[int | None, feet()] = None
    hidden: Annotated[bool | None, flag] = None
    active_spells: Annotated[tuple[CastSpec, ...], cast_list] = ()
    absent: Annotated[bool, flag] = False

    def title(self) -> str:
        """What narration calls it: "guard2" is "Guard 2"."""
        words = re.sub(r"(?<=[^\W\d_])(?=\d)|[_-]+", " ", self.id)
        return self.name or words[0].upper() + words[1:]


class Scenario(Struct, frozen=True):
    """All that a scenario's files say, as plain values that pickle. Make one with `load`."""

    file: str
    map: Annotated[MapSpec, read_map_table]
    units: tuple[UnitSpec, ...] = ()
    name: Annotated[str, label] = ""
    description: Annotated[str, text] = ""
    rules: Annotated[RulesSpec, read_rules] = RulesSpec("5e-2014")
    max_rounds: Annotated[int, whole(1, limits.ROUNDS)] = 100
    objective: Annotated[ObjectiveSpec | None, struct_of(ObjectiveSpec)] = None
    step: Annotated[tuple[StepSpec, ...], steps] = ()
    expect: Annotated[tuple[ExpectSpec, ...], expectations] = ()
    batch: Annotated[BatchSpec, struct_of(BatchSpec)] = BatchSpec()

    def has_alarm(self) -> bool:
        return bool(self.map.bell) or self.rules.sample().hooks_of_parts.raises_alarm

    def intrudes(self, unit: UnitSpec) -> bool:
        """Whether it is on the objective's team."""
        return self.objective is not None and fold(unit.team) == fold(self.objective.team)

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r}: {len(self.units)} units, {self.rules.name}>"

    def where(self, unit: UnitSpec) -> Where:
        return (Where(self.file) / "unit").item(unit.id)


PLAIN_KEYS = {"format", "unit", "house", *readers(Scenario)} - {"step", "expect", "batch"}
ROLE_KEYS = tuple(readers(UnitSpec))
_UNIT_KEYS = tuple(dict.fromkeys([*ROLE_KEYS, "creature", "agent", *readers(CreatureSpec)]))


class CastReader:
    """Reads units, and once each the creature, spell and script files that they name."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._read_creature = cache(read_creature)
        self._books: dict[Path, MonsterFile] = {}
        self._read_script = cache(read_script)
        self._read_spell = cache(read_spell)

    def unit(self, value: Any, where: Where) -> UnitSpec:
        fields = entries(value, where, _UNIT_KEYS)
        if "creature" not in fields:
            where.refuse('"creature" is missing')
        required = {key: fields.pop(key) for key in ("id", "team", "at") if key in fields}
        bare = convert(required, where, UnitSpec, creature=CreatureSpec(""))
        return self.revise(bare, fields, where)

    def revise(self, unit: UnitSpec, changes: dict[str, Any], where: Where) -> UnitSpec:
        fields = entries(changes, where, _UNIT_KEYS)
        creature, agent = unit.creature, unit.agent
        if "creature" in fields:
            creature = self.creature(fields.pop("creature"), where / "creature")
        if "spells" in fields:
            named = fields.pop("spells")
            spells = read_spells(named, where / "spells", self._folder, self._read_spell)
            creature = replace(creature, spells=spells)
        if "agent" in fields:
            agent = self.script(fields.pop("agent"), where / "agent")
        own = {key: fields.pop(key) for key in ROLE_KEYS if key in fields}
        unit = replace(unit, creature=revise(creature, fields, where), agent=agent)
        return revise(unit, own, where)

    def creature(self, value: Any, where: Where) -> CreatureSpec:
        name = text(value, where)
        if monster := re.fullmatch(r"(?is)(.*?\.(?:json|txt|md))\s*(?:#(.*))?", name):
            path = find_file(monster[1], "creature", self._folder, where)
            if path not in self._books and is_book(path):
                self._books[path] = MonsterFile(path)
            if path in self._books:
                return self._books[path].creature(monster[2] or "", where)
        return self._read_creature(locate(name, "creature", self._folder, where))

    def warn(self) -> None:
        """Once for each file, of what is not played as its stat blocks have it."""
        for book in self._books.values():
            if lines := [where.message(said) for where, said in book.notes]:
                warnings.warn("\n".join(lines), LeftOutWarning, stacklevel=2)

    def script(self, name: Any, where: Where) -> ScriptSpec:
        return self._read_script(locate(text(name, where), "agent", self._folder, where))


def read_scenario(path: Path) -> Scenario:
    """Checks each value on its own. Whether they fit together is judged in `encounter`."""
    if is_map(path):
        Where(str(path)).refuse(
            "is not a scenario. If it is a map, start one with `tactics new --map FILE`."
        )
    return scenario_of(read_toml(path, versions.SCENARIO), path)


def scenario_of(document: dict[str, Any], path: Path) -> Scenario:
    """As if this TOML had been read from `path`, which need not exist."""
    where = Where(str(path))
    fields = entries(document, where, ["format", *readers(Scenario), "unit", "house"])
    tables = list_of(table, limits.UNITS)(fields.pop("unit", []), where / "unit")
    house = read_house(fields.pop("house", {}), where / "house")
    scenario = convert({"name": path.stem} | fields, where, Scenario, file=str(path))

    cast = CastReader(path.parent)
    units = []
    for n, unit in enumerate(tables, 1):
        known_as = next((value for key, value in unit.items() if fold(key) == "id"), n)
        units.append(cast.unit(unit, (where / "unit").item(known_as)))
    cast.warn()
    return replace(scenario, units=tuple(units), rules=replace(scenario.rules, house=house))
