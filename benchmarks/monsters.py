"""Reads every book of monsters under a folder, and checks it against what the records print.

A book is an Open5e Monster.json or Creature.json. The records are searched here by rough patterns
of their own, apart from the reader. The exit status is 1 if any book misses a target.
"""

import argparse
import json
import re
import sys
from collections import Counter
from pathlib import Path

from tactics.formats.parsing.errors import InputError, Where
from tactics.formats.specs.monsters.books import MonsterFile

# The share of those that print a thing which must have it.
TARGETS = {"loaded": 1.0, "attack": 0.98, "multiattack": 0.95, "perception": 1.0}
ROLL = re.compile(r"(?i)[+-] ?\d+ to hit(?! with spell)|attack(?: roll)?:\W*[+-]\d")


def _fields(path: Path) -> list[dict]:
    rows = json.loads(path.read_text(encoding="utf-8-sig")) if path.is_file() else []
    return [row["fields"] | {"pk": row.get("pk")} for row in rows]


def records(path: Path) -> list[dict]:
    """Each with its `actions`, in the file's order."""
    found = _fields(path)
    actions: dict[str, list[dict]] = {}
    for action in _fields(path.with_name("CreatureAction.json")):
        if action.get("action_type") == "ACTION":
            actions.setdefault(action["parent"], []).append(action)
    for record in found:
        own = json.loads(record.get("actions_json") or "null")
        record["actions"] = own or actions.get(record["pk"], [])
    return found


def claims(record: dict, creature) -> dict[str, bool]:
    """For each thing that the record prints, whether the creature has it."""
    found = {}
    if any(ROLL.search(action.get("desc") or "") for action in record["actions"]):
        found["attack"] = bool(creature.attacks)
        if any(action["name"].lower().startswith("multiattack") for action in record["actions"]):
            found["multiattack"] = creature.multiattack > 1
    printed = re.search(r"(?i)passive perception (\d+)", record.get("senses") or "")
    if passive := int(printed[1]) if printed else record.get("passive_perception"):
        found["perception"] = 10 + creature.perception == passive
    return found


def check(path: Path) -> tuple[Counter[str], dict[str, list[str]]]:
    """How many print each thing, and the names of those that lack it."""
    book, printed, misses = MonsterFile(path), Counter(), {key: [] for key in TARGETS}
    for name, record in zip(book.names(), records(path), strict=True):
        try:
            creature = book.creature(name, Where(""))
            creature.build()
            found = {"loaded": True} | claims(record, creature)
        except InputError:
            found = {"loaded": False}
        printed.update(list(found))
        for key in (key for key, has in found.items() if not has):
            misses[key].append(name)
    return printed, misses


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--names", action="store_true", help="name the monsters that fall short")
    given = parser.parse_args(arguments)
    paths = sorted(
        p for name in ("Monster.json", "Creature.json") for p in given.folder.rglob(name)
    )
    if not paths:
        parser.error(f"{given.folder} holds no Monster.json or Creature.json")
    failed = False
    print(f"{'':44}{''.join(f'{key:>14}' for key in TARGETS)}")
    for path in paths:
        printed, misses = check(path)
        kept = {key: printed[key] - len(misses[key]) for key in TARGETS}
        short = [key for key in TARGETS if kept[key] < TARGETS[key] * printed[key]]
        cells = "".join(f"{f'{kept[key]}/{printed[key]}':>14}" for key in TARGETS)
        book = path.parent.relative_to(given.folder).as_posix()
        print(f"{book:44}{cells}{'  SHORT: ' * bool(short)}{', '.join(short)}")
        for key in (key for key in TARGETS if given.names and misses[key]):
            print(f"    {key}: {', '.join(misses[key])}")
        failed |= bool(short)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
