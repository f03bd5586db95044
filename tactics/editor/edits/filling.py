"""What typing in a form does. A value that is wrong is written too, and shown as a mistake."""

from copy import deepcopy
from typing import Any

from tactics.editor.edits import cast, doors, fixtures
from tactics.editor.edits.contents import Contents
from tactics.editor.edits.fields import Field
from tactics.editor.edits.forms import WHOLES, form_of
from tactics.editor.edits.pieces import piece_named, table_of
from tactics.formats.parsing.errors import Where
from tactics.formats.rewriting.document import listed
from tactics.formats.rewriting.spans import Keys
from tactics.formats.specs.settings import parse_value

_NEW_ROW = {"name": "weapon", "to_hit": 3, "damage": "1d6"}


def fill(contents: Contents, name: str, keys: Keys, typed: Any) -> str:
    piece = WHOLES.get(name) or piece_named(contents, name)
    field = _chosen(form_of(contents, piece), keys[:1])
    value = _within(field, keys[1:], typed) if keys[1:] else _read(field, typed)
    if piece.kind == "door" and field.key == "keys":
        doors.give_keys(contents, piece, listed(value))
    elif piece.kind == "door":
        doors.change(contents, piece, field.key, value)
    elif piece.kind == "unit" and field.key == "id":
        cast.rename(contents, piece.keys, value if isinstance(value, str) else "")
    elif piece.kind == "stop":
        _fill_stop(contents, piece.keys, field, value)
    elif value != field.value or field.own is not None:
        if piece.kind in ("lamp", "wall"):
            piece = fixtures.lifted(contents, piece) if piece.drawn else piece
            table_of(contents, piece)
        _put(contents, (*piece.keys, field.key), value)
    return "" if name in WHOLES else piece.name


def _put(contents: Contents, keys: Keys, value: Any) -> None:
    if value is None:
        contents.remove(keys)
    else:
        contents.put(keys, value)


def _fill_stop(contents: Contents, stop: Keys, field: Field, value: Any) -> None:
    """It is a table only while it has more to say than its place."""
    written = contents.get(*stop)
    contents.put(stop, written if isinstance(written, dict) else {"at": written})
    _put(contents, (*stop, field.key), None if value == field.usual else value)
    if list(contents.get(*stop)) == ["at"]:
        contents.put(stop, contents.get(*stop, "at"))


def _chosen(fields: list[Field], keys: Keys) -> Field:
    for field in fields:
        if (field.key,) == keys:
            return field
    Where("").refuse("The form has no such field.")


def _within(field: Field, keys: Keys, typed: Any) -> Any:
    """The whole group or all the rows, with one part changed, since they replace the usual."""
    rows = [row if isinstance(row, dict) else {} for row in listed(deepcopy(field.value))]
    number, keys = (keys[0], keys[1:]) if field.kind == "rows" else (0, keys)
    if field.kind == "rows" and not keys:
        kept = [row for n, row in enumerate(rows) if n != number]
        return [*rows, dict(_NEW_ROW)] if typed else kept
    found = isinstance(number, int) and number < len(field.parts)
    part = _chosen(field.parts[int(number)] if found else [], keys)
    row = (rows := rows or [{}])[int(number)]
    row[part.key] = _read(part, typed)
    if row[part.key] is None:
        del row[part.key]
    return rows if field.kind == "rows" else row


def _read(field: Field, typed: Any) -> Any:
    if not isinstance(typed, str):
        return typed
    words = field.kind == "text" or (field.kind == "choice" and not typed.startswith(("{", "[")))
    if words or not typed.strip():
        return typed.strip() or None
    value = parse_value(typed.strip())
    # 1.000 stays as it was typed, for its reader to ask what is meant.
    plain = type(value) in (int, float, bool, str, list, dict)
    return value if plain else typed.strip()
