"""Finds the stat blocks in a file, whichever program or person wrote it."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, fold, shown
from tactics.formats.parsing.reading import read_json, read_text
from tactics.formats.parsing.shelf import shelf
from tactics.formats.specs.creature import CreatureSpec
from tactics.formats.specs.monsters import five_e_tools, pasted
from tactics.formats.specs.monsters.actors import printing
from tactics.formats.specs.monsters.prose import Notes, Record
from tactics.formats.specs.monsters.stat_block import StatBlock

# Open5e's v2 fixtures keep these as records of their own, in files of these names.
_PARTS = {"CreatureAction": "actions", "CreatureTrait": "traits"}


class _Monster(NamedTuple):
    name: str
    key: str  # what tells it from its namesakes
    record: Callable[[Notes, Where], Record]


def is_book(path: Path) -> bool:
    """Notepad adds .txt to a creature file, so one of those is told by its keys."""
    return path.suffix.lower() == ".json" or not re.search(
        r"(?m)^[ \t]*+[\w.-]++ *=", read_text(path)
    )


class MonsterFile:
    def __init__(self, path: Path) -> None:
        self._where = Where(str(path))
        self._read: dict[str, CreatureSpec] = {}
        self.notes: list[tuple[Where, str]] = []  # of those that have been asked for
        monsters = shelf().recalled(_monsters, path)
        # A file may hold several books. Monsters that share a name go by their keys.
        namesakes = Counter(fold(monster.name) for monster in monsters)
        self._monsters: dict[str, _Monster] = {}
        taken: Counter[str] = Counter()
        for monster in monsters:
            name = (
                monster.key if namesakes[fold(monster.name)] > 1 and monster.key else monster.name
            )
            taken[fold(name)] += 1
            self._monsters[f"{name} {n}" if (n := taken[fold(name)]) > 1 else name] = monster
        self._called: dict[str, list[str]] = {}
        for known, monster in self._monsters.items():
            for name in {fold(monster.name), fold(monster.key)}:
                self._called.setdefault(name, []).append(known)

    def names(self) -> list[str]:
        """All that may follow the # after this file's name."""
        return list(self._monsters)

    def called(self, name: str) -> list[str]:
        """The monsters of which this is the name or the key."""
        return self._called.get(fold(name), [])

    def creature(self, name: str, named_at: Where) -> CreatureSpec:
        name = self._choose(name, named_at)
        if name not in self._read:
            where, notes = Where(f"{self._where.source}#{name[: limits.NAME_CHARACTERS]}"), Notes()
            block = StatBlock(self._monsters[name].record(notes, where), notes, where)
            self._read[name] = block.creature
            if said := block.notes():
                self.notes.append((where, said))
        return self._read[name]

    def _choose(self, name: str, where: Where) -> str:
        if not name.strip():
            first, *others = self._monsters
            if others:
                example = shown(f"{Path(self._where.source).name}#{first}")
                where.refuse(f"the file holds {len(others) + 1:,} monsters. Name one: {example}")
            return first
        if name not in self._monsters and fold(name) not in map(fold, self._monsters):
            meant = self.called(name)
            if len(meant) == 1:
                return meant[0]
            if meant:
                where.refuse(f"{shown(name)} could be any of these: {', '.join(meant[:30])}")
        return where.choose(name, self._monsters, "monster")


def _monsters(path: Path) -> list[_Monster]:
    where = Where(str(path))
    if path.suffix.lower() != ".json":
        return [_as_it_is(record) for record in pasted.records_in(read_text(path), where)]
    rows = _rows(path)
    named = [row for row in rows if isinstance(row.get("name"), str) and row["name"].strip()]
    records = [row for row in named if "hit_points" in row]
    if any(row.get("model") == "api_v2.creature" for row in records):
        _join_parts(records, rows, path)
    monsters = list(map(_as_it_is, records))
    find = partial(_original, cache(_by_name), path)
    for row in (row for row in named if "hit_points" not in row):
        name = row["name"].strip()
        if printing.is_actor(row):
            monsters.append(_Monster(name, _key(row), partial(printing.record_of, row)))
        elif "hp" in row or "_copy" in row:
            key = f"{name} ({row['source']})" if "source" in row else ""
            monsters.append(_Monster(name, key, partial(five_e_tools.record_of, row, find)))
    if not monsters:
        where.refuse(
            "holds no stat block from 5e-database, Open5e, 5etools or Foundry: none has a "
            '"name" with "hit_points", "hp" or "system"'
        )
    return monsters


def _as_it_is(record: Record) -> _Monster:
    return _Monster(record["name"].strip(), _key(record), lambda notes, where: record)


def _key(record: Record) -> str:
    keys = ("index", "slug", "key", "pk", "_id")
    return next((str(record[key]) for key in keys if record.get(key)), "")


def _rows(path: Path) -> list[Record]:
    """The records of a list, an API page, a fixture or a bestiary; or a lone one."""
    where = Where(str(path))
    document: Any = read_json(path, limits.MONSTER_CHARACTERS, limits.MONSTER_VALUES)
    if isinstance(document, dict):
        document = document.get("results", document.get("monster", [document]))
    rows = document if isinstance(document, list) else []
    if len(rows) > limits.MONSTER_RECORDS:
        where.refuse(f"has {len(rows):,} records; the limit is {limits.MONSTER_RECORDS:,}")
    return [
        row | row["fields"] if isinstance(row.get("fields"), dict) else row
        for row in rows
        if isinstance(row, dict)
    ]


def _by_name(path: Path) -> dict[tuple[str, str], Record]:
    return {(fold(str(r.get("name"))), fold(str(r.get("source")))): r for r in _rows(path)}


def _original(
    book: Callable[[Path], dict[tuple[str, str], Record]], path: Path, name: str, source: str
) -> Record | None:
    """What a 5etools monster copies: from its own file, or from that book's beside it."""
    key = fold(name), fold(source)
    if key not in book(path) and re.fullmatch(r"[\w-]{1,60}", source):
        beside = path.with_name(f"bestiary-{source.lower()}.json")
        path = beside if beside.is_file() else path
    return book(path).get(key)


def _join_parts(records: list[Record], rows: list[Record], path: Path) -> None:
    parents = {_key(record): record for record in records}
    for model, key in _PARTS.items():
        parts = [row for row in rows if row.get("model") == f"api_v2.{model.lower()}"]
        beside = path.with_name(f"{model}.json")
        if not parts and beside.is_file():
            parts = _rows(beside)
        for record in records if parts else ():
            record[key] = []
        for part in parts:
            if parent := parents.get(str(part.get("parent"))):
                parent[key].append(part)
