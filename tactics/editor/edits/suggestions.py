"""Writes into the scenario the settings that advice gives."""

from collections.abc import Mapping
from copy import deepcopy
from math import dist
from typing import Any

from tactics.editor.edits import doors, fixtures, pieces
from tactics.editor.edits.contents import Contents
from tactics.editor.edits.pieces import Piece
from tactics.formats.parsing.errors import Where, fold, shown
from tactics.formats.rewriting.document import Table
from tactics.formats.specs.scenario import ROLE_KEYS


def apply(contents: Contents, settings: Mapping[str, Any]) -> None:
    for setting, value in deepcopy(dict(settings)).items():
        section, _, rest = setting.partition(".")
        name, _, key = rest.rpartition(".")
        if section == "unit" and isinstance(value, dict):
            _add_unit(contents, rest, value)
        elif section == "unit":
            _set(_unit(contents, name), key, value)
        elif section == "lamp" and isinstance(value, dict):
            contents.append(("map", "lamp"), {"at": _square(rest), **value})
        elif section == "lamp":
            for lamp in _found([x for x in pieces.lamps(contents) if _is_on(x, name)], name):
                written = fixtures.lifted(contents, lamp) if lamp.drawn else lamp
                pieces.table_of(contents, written)[key] = value
        else:
            for door in _doors(contents, name):
                doors.change(contents, door, key, value)


def _set(unit: Table, key: str, value: Any) -> None:
    if key == "creature":  # it was tried with the whole of the new stat block
        for own in unit.keys() - {*ROLE_KEYS, "creature", "agent"}:
            del unit[own]
    unit[key] = value
    if key in ("route", "keys", "random_start") and not value:
        del unit[key]


def _unit(contents: Contents, name: str) -> Table:
    units = [unit for _, unit in contents.tables("unit") if fold(str(unit.get("id"))) == fold(name)]
    found: Table = _found(units, name)[0]
    return found


def _add_unit(contents: Contents, name: str, keys: Table) -> None:
    like = deepcopy(_unit(contents, keys.pop("like")))
    if any(fold(str(unit.get("id"))) == fold(name) for _, unit in contents.tables("unit")):
        Where("").refuse(f"There is already a unit {shown(name)}. Ask for advice again.")
    shared = {k: v for k, v in like.items() if k in ("team", "keys") or k not in ROLE_KEYS}
    contents.append(("unit",), {"id": name, **shared, **keys})


def _doors(contents: Contents, name: str) -> list[Piece]:
    """By an id, by its square or, if it is thin, by a square beside it."""
    every = list(pieces.doors(contents))
    found = [door for door in every if fold(str(door.said(contents, "id"))) == fold(name)]
    found = found or [door for door in every if not door.line and _is_on(door, name)]
    if not found and "," in name:
        centre = [value + 0.5 for value in _square(name)]
        gaps = [
            (dist(centre, [sum(ends) / 2 for ends in zip(*door.line, strict=True)]), n)
            for n, door in enumerate(every)
            if door.line
        ]
        found = [every[n] for gap, n in sorted(gaps)[:1] if gap <= 1.5]
    return _found(found, name)


def _is_on(piece: Piece, name: str) -> bool:
    return piece.at is not None and name == "{},{}".format(*piece.at)


def _square(name: str) -> list[int]:
    return list(map(int, name.split(",")))


def _found(things: list[Any], name: str) -> list[Any]:
    if not things:
        Where("").refuse(f"That was for {shown(name)}, which has gone. Ask for advice again.")
    return things
