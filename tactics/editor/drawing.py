"""What the page draws: the ground, the pieces on it, their mistakes, and the overlays."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from tactics.editor.edits import painting
from tactics.editor.edits.contents import Contents
from tactics.editor.edits.forms import WHOLES, form_of
from tactics.editor.edits.pieces import Piece, pieces
from tactics.editor.reading import Mistake
from tactics.engine.battle import Battle
from tactics.formats.building.encounter import build_encounter
from tactics.formats.imports.model import ImportedMap
from tactics.formats.parsing.errors import Where, fold
from tactics.formats.rewriting.literals import literal
from tactics.formats.specs.map import MapSpec
from tactics.formats.specs.scenario import Scenario
from tactics.report.html.grounds import stage_of
from tactics.report.maps.backdrop import backdrop
from tactics.report.maps.style import BANDS
from tactics.report.maps.svg import area, sample
from tactics.study.looking.kinds import KINDS, terrain_kind, with_way_past
from tactics.study.looking.sighting import look

_PIXELS = 2400  # a side of the picture, which is sent once


@lru_cache(maxsize=2)
def picture_of(imported: ImportedMap | None) -> str:
    return backdrop(MapSpec(imported=imported), _PIXELS)


def drawing_of(contents: Contents) -> dict[str, Any]:
    scenario, picture = contents.scenario, picture_of(contents.map.imported)
    battle = Battle(build_encounter(scenario))
    stage = stage_of(scenario, battle, bool(picture), under='<g class="m-under"/>')
    members = dict(zip((role.id for role in battle.encounter.cast), stage.pop("cast"), strict=True))
    return stage | {
        "picture": f"{hash(picture):x}" if picture else "",
        "imported": contents.map.imported is not None,
        "name": scenario.name,
        "pieces": [_piece(contents, piece, members) for piece in pieces(contents)],
        "brushes": list(_brushes(contents)),
        "assumed": contents.map.assumed(),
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
        return drawn | {"of": Piece("unit", None, piece.keys[:2]).name}
    if piece.kind != "unit":
        return drawn
    unit = contents.get(*piece.keys)
    member = members.get(fold(str(unit.get("id"))), {})
    read = contents.reading.units.get(int(piece.keys[1]))
    return drawn | {
        "intruder": contents.intrudes(unit),
        "creature": str(unit.get("creature", "")),
        "span": member.get("span", 1),
        "round": member.get("round", ""),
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


def mistakes_of(contents: Contents | None, found: list[Mistake]) -> list[dict[str, Any]]:
    every = list(pieces(contents)) if contents and found else []
    return [_mistake(contents, mistake, every) for mistake in found]


def _mistake(contents: Contents | None, mistake: Mistake, every: list[Piece]) -> dict[str, Any]:
    keys = mistake.keys
    owners = [piece for piece in every if piece.keys and keys[: len(piece.keys)] == piece.keys]
    here = [piece for piece in every if mistake.square == piece.at and piece.kind != "stop"]
    piece = max(owners, key=lambda piece: len(piece.keys), default=None)
    if piece and contents:
        subject = [title_of(contents, piece), *keys[len(piece.keys) :]]
    else:
        subject = [key + 1 if isinstance(key, int) else key for key in keys]
        piece = here[-1] if mistake.square and here else WHOLES.get(str(keys[:1] and keys[0]))
    named = ", ".join(str(key).replace("_", " ") for key in subject if key != "at")
    words = f"{named}: {mistake.cause}" if named else mistake.cause
    return {
        "words": words[0].upper() + words[1:] if named else words,
        "grave": mistake.grave,
        "at": mistake.square or (piece and piece.at),
        "piece": piece.name or piece.kind if piece else "scenario" * bool(keys),
    }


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
            field[key] = [
                fold(str(each)) for each in (value if isinstance(value, list) else [value])
            ]
        elif value is not None and not isinstance(value, (str, bool)):
            field[key] = literal(value) if value not in ([], {}) else ""
    field["parts"] = [list(map(_spelt, row)) for row in field["parts"]]
    return field


def overlay_of(scenario: Scenario, senses: str | None, hiding: str | None) -> dict[str, Any]:
    sighting = look(scenario, senses=senses, hiding=hiding)
    if (overlay := sighting._overlay) is None:
        Where("").refuse("Pick a creature first.")
    meanings = dict(overlay.meanings)
    bands = overlay.bands
    if overlay.chances:  # where hiding is certain is what a GM looks for first
        meanings["certain"] = overlay.unmarked
        bands = [
            "certain" if chance == 1 else band
            for band, chance in zip(bands, overlay.chances, strict=True)
        ]
    return {
        "title": overlay.title,
        "bands": [
            (BANDS[band], meaning, area(bytes(each == band for each in bands), sighting.width))
            for band, meaning in meanings.items()
        ],
    }
