"""Finds stat blocks in the JSON files of 5e-database and Open5e."""

from collections import Counter
from pathlib import Path

from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, fold, shown
from tactics.formats.parsing.reading import read_json
from tactics.formats.specs.creature import CreatureSpec
from tactics.formats.specs.stat_block import Record, StatBlock

# Open5e's v2 fixtures keep these as records of their own, in files of these names.
_PARTS = {"CreatureAction": "actions", "CreatureTrait": "traits"}


class MonsterFile:
    def __init__(self, path: Path) -> None:
        self._where = Where(str(path))
        self._read: dict[str, CreatureSpec] = {}
        rows = _rows(path)
        records = [row for row in rows if "hit_points" in row and isinstance(row.get("name"), str)]
        if not records:
            self._where.refuse(
                'holds no stat block from 5e-database or Open5e: none has "name" and "hit_points"'
            )
        if any(row.get("model") == "api_v2.creature" for row in records):
            _join_parts(records, rows, path)

        # Open5e holds several books. Monsters that share a name go by their keys.
        self._namesakes = Counter(fold(record["name"]) for record in records)
        self._records: dict[str, Record] = {}
        taken: Counter[str] = Counter()
        for record in records:
            name = record["name"].strip()
            if self._namesakes[fold(name)] > 1:
                name = _key(record) or name
            taken[fold(name)] += 1
            self._records[f"{name} {n}" if (n := taken[fold(name)]) > 1 else name] = record

    def names(self) -> list[str]:
        return list(self._records)

    def creature(self, name: str, named_at: Where) -> CreatureSpec:
        """Warns of what is left out, the first time that it is asked for."""
        name = self._choose(name, named_at)
        if name not in self._read:
            where = Where(f"{self._where.source}#{name[: limits.NAME_CHARACTERS]}")
            block = StatBlock(self._records[name], where)
            self._read[name] = block.creature
            if notes := block.notes():
                where.warn(notes)
        return self._read[name]

    def _choose(self, name: str, where: Where) -> str:
        if not name.strip():
            first, *others = self._records
            if others:
                example = shown(f"{Path(self._where.source).name}#{first}")
                where.refuse(f"the file holds {len(others) + 1:,} monsters. Name one: {example}")
            return first
        if fold(name) not in map(fold, self._records):
            meant = [
                known
                for known, record in self._records.items()
                if fold(name) in (fold(record["name"]), fold(_key(record)))
            ]
            if len(meant) == 1:
                return meant[0]
            if meant:
                where.refuse(f"{shown(name)} could be any of these: {', '.join(meant[:30])}")
        return where.choose(name, self._records, "monster")


def monster_names(path: Path) -> list[str]:
    """All that may follow the # after this file's name."""
    return MonsterFile(path).names()


def _key(record: Record) -> str:
    return next((str(record[key]) for key in ("index", "slug", "key", "pk") if record.get(key)), "")


def _rows(path: Path) -> list[Record]:
    """The records of a list, an API page or a fixture; or a lone one."""
    where = Where(str(path))
    document = read_json(path, limits.MONSTER_CHARACTERS, limits.MONSTER_VALUES)
    if isinstance(document, dict):
        document = document.get("results", [document])
    rows = document if isinstance(document, list) else []
    if len(rows) > limits.MONSTER_RECORDS:
        where.refuse(f"has {len(rows):,} records; the limit is {limits.MONSTER_RECORDS:,}")
    return [
        row | row["fields"] if isinstance(row.get("fields"), dict) else row
        for row in rows
        if isinstance(row, dict)
    ]


def _join_parts(records: list[Record], rows: list[Record], path: Path) -> None:
    parents = {_key(record): record for record in records}
    for model, key in _PARTS.items():
        parts = [row for row in rows if row.get("model") == f"api_v2.{model.lower()}"]
        beside = path.with_name(f"{model}.json")
        if not parts and beside.is_file():
            parts = _rows(beside)
        found: dict[str, list[Record]] = {}
        for part in parts:
            found.setdefault(str(part.get("parent")), []).append(part)
        for parent in found.keys() & parents.keys():
            parents[parent][key] = found[parent]
