"""Doors: their locks, and who has the keys."""

from itertools import count
from typing import Any

from tactics.editor.edits import fixtures, grids
from tactics.editor.edits.contents import Contents
from tactics.editor.edits.pieces import Piece, doors, table_of
from tactics.formats.parsing.errors import fold
from tactics.formats.rewriting.document import listed
from tactics.formats.rewriting.spans import Keys


def change(contents: Contents, door: Piece, key: str, value: Any) -> None:
    """An open door has no lock, and a door with no lock has neither keys nor a DC to force it."""
    keyed = holders(contents, door)
    _say(contents, door, key, value)
    if key == "closed" and not door.said(contents, "closed"):
        _say(contents, door, "locked", 0)
    if key in ("locked", "secret_dc") and door.said(contents, key):
        _say(contents, door, "closed", True)
    if not door.said(contents, "locked"):
        if key != "force":
            _say(contents, door, "force", 0)
        _take_keys(contents, door, keyed)
    elif key == "id":
        for slot in keyed:
            contents.put(slot, _key(contents, door))
    if door.keys and (door.drawn or door.imported) and len(contents.get(*door.keys)) == 1:
        contents.remove(door.keys)
        door.keys = ()


def _say(contents: Contents, door: Piece, key: str, value: Any) -> None:
    if value is not None and value != door.usual.get(key):
        table_of(contents, door)[key] = value
    elif door.keys and key not in door.stub:
        contents.remove((*door.keys, key))


def holders(contents: Contents, door: Piece) -> list[Keys]:
    """Where each of its keys is written."""
    name = fold(str(door.said(contents, "id") or ""))
    return [
        (*keys, "keys", n)
        for keys, unit in contents.tables("unit")
        for n, key in enumerate(listed(unit.get("keys")))
        if (isinstance(key, str) and fold(key) == name)
        or (not door.line and contents.square(key) == door.at)
    ]


def give_keys(contents: Contents, door: Piece, ids: list[str]) -> None:
    held = holders(contents, door)
    wanted = [keys for keys, unit in contents.tables("unit") if unit.get("id") in ids]
    for slot in reversed(held):
        if slot[:2] not in wanted:
            contents.remove(slot)
    for unit in wanted:
        if all(slot[:2] != unit for slot in held):
            contents.append((*unit, "keys"), _key(contents, door))


def _key(contents: Contents, door: Piece) -> Any:
    """A thin door can be named only by an id."""
    if door.line and not door.said(contents, "id"):
        taken = {fold(str(each.said(contents, "id"))) for each in doors(contents)}
        table_of(contents, door)["id"] = next(
            f"door-{n}" for n in count(1) if f"door-{n}" not in taken
        )
    return door.said(contents, "id") or list(door.at or ())


def _take_keys(contents: Contents, door: Piece, keyed: list[Keys]) -> None:
    """Unless they open another door too."""
    others = [each for each in doors(contents) if each.name != door.name] if keyed else []
    useful = {slot for d in others if d.said(contents, "locked") for slot in holders(contents, d)}
    for slot in reversed(keyed):
        if slot not in useful:
            contents.remove(slot)


def remove(contents: Contents, door: Piece) -> None:
    _take_keys(contents, door, holders(contents, door))
    fixtures.discard(contents, door)
    if door.drawn and door.at:
        grids.erase(contents, [door.at])
