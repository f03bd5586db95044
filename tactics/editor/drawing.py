"""What the page draws: the ground, the pieces on it and their forms."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from tactics.editor.edits import painting
from tactics.editor.edits.contents import Contents
from tactics.editor.edits.forms import form_of
from tactics.editor.edits.pieces import Piece, name_at, pieces
from tactics.engine.battle import Battle
from tactics.formats.building.encounter import build_encounter
from tactics.formats.imports.model import Sheet
from tactics.formats.parsing.errors import fold, gathered_warnings
from tactics.formats.rewriting.document import listed
from tactics.formats.rewriting.literals import literal
from tactics.report.html.grounds import route_line, stage_of
from tactics.report.maps.backdrop import backdrop
from tactics.report.maps.svg import sample
from tactics.study.looking.floor_plan import span_of
from tactics.study.looking.kinds import KINDS, terrain_kind, with_way_past

_PIXELS = 2400  # a side of the picture, which is sent once


def picture_of(contents: Contents) -> tuple[str, list[str]]:
    """With any warning that it is damaged."""
    return _picture(contents.map.sheets())


@lru_cache(maxsize=2)
def _picture(sheets: tuple[Sheet, ...]) -> tuple[str, list[str]]:
    with gathered_warnings() as said:
        picture = backdrop(sheets, _PIXELS)
    return picture, said


def drawing_of(contents: Contents) -> dict[str, Any]:
    scenario, (picture, damage) = contents.scenario, picture_of(contents)
    battle = Battle(build_encounter(scenario))
    stage = stage_of(scenario, battle, bool(picture), under='<g class="m-under"/>')
    members = {
        unit.role.id: {"span": span_of(battle, unit), "round": route_line(battle, unit)}
        for unit in battle.units
    }
    return stage | {
        "picture": f"{hash(picture):x}" if picture else "",
        "imported": contents.map.imported is not None,
        "pieces": [_piece(contents, piece, members) for piece in pieces(contents)],
        "brushes": list(_brushes(contents)),
        "assumed": [*contents.map.assumed(), *damage],
    }


def _piece(contents: Contents, piece: Piece, members: dict[str, Any]) -> dict[str, Any]:
    drawn = {
        "name": piece.name,
        "kind": piece.kind,
        "title": title_of(contents, piece),
        "at": piece.at,
        "line": piece.line,
    }
    if piece.kind == "lamp":
        return drawn | {"unlit": piece.said(contents, "lit") is False}
    if piece.kind == "stop":
        return drawn | {"of": name_at(piece.keys[:2])}
    if piece.kind != "unit":
        return drawn
    unit = contents.get(*piece.keys)
    read = contents.reading.units.get(int(piece.keys[1]))
    return drawn | {
        "id": str(unit.get("id")),
        "intruder": contents.intrudes(unit),
        "creature": str(unit.get("creature", "")),
        **members.get(fold(str(unit.get("id"))), {}),
        "away": bool(read and (read.absent or read.arrives_after)),
        "asleep": bool(read and read.creature.build().asleep),
    }


def title_of(contents: Contents, piece: Piece) -> str:
    if piece.kind not in ("unit", "stop"):
        return "Thin wall" if piece.kind == "wall" else piece.kind.capitalize()
    read = contents.reading.units.get(int(piece.keys[1]))
    name = read.title() if read else str(contents.get(*piece.keys[:2], "id") or "A unit")
    return name if piece.kind == "unit" else f"{name}, stop {int(piece.keys[3]) + 1}"


def _brushes(contents: Contents) -> Iterator[tuple[str, str, str]]:
    """Each one's name, meaning and sample."""
    for name, symbol in painting.brushes(contents).items():
        kind = with_way_past(terrain_kind(symbol.terrain()), symbol.terrain())
        if symbol.door == "none":
            yield name, KINDS.get(kind, ("", ""))[1], sample(kind) if kind in KINDS else ""


def form_for(contents: Contents, piece: Piece) -> dict[str, Any]:
    return {
        "name": piece.name,
        "kind": piece.kind,
        "title": title_of(contents, piece),
        "line": piece.line,
        "fields": [_spelt(asdict(field)) for field in form_of(contents, piece)],
    }


def _spelt(field: dict[str, Any]) -> dict[str, Any]:
    """As a box would show it. JSON could not carry all that TOML holds."""
    for key in ("own", "usual"):
        value = field[key]
        if field["kind"] == "choices" and value is not None:
            # The page sends them all back, so one that has no box must stay as it is written.
            boxes = {fold(choice): choice for choice in field["choices"]}
            field[key] = [boxes.get(fold(each), each) for each in map(str, listed(value))]
        elif value is not None and not isinstance(value, (str, bool)):
            field[key] = literal(value) if value not in ([], {}) else ""
    field["parts"] = [list(map(_spelt, row)) for row in field["parts"]]
    return field
