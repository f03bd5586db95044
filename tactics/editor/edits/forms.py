"""Which fields each piece has, and what they may name."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tactics.editor.edits import doors
from tactics.editor.edits.contents import Contents
from tactics.editor.edits.fields import Field, as_table, fields_of
from tactics.editor.edits.pieces import Piece
from tactics.engine.actions.locks import HARDER_TO_FORCE
from tactics.formats.parsing.bundled import bundled
from tactics.formats.parsing.errors import InputError, Where
from tactics.formats.rewriting.document import Table
from tactics.formats.rewriting.literals import literal
from tactics.formats.specs.creature import CreatureSpec
from tactics.formats.specs.map import DoorSpec, LampSpec, MapSpec, WallSpec
from tactics.formats.specs.route import StopSpec
from tactics.formats.specs.scenario import FACINGS, CastReader, ObjectiveSpec, Scenario, UnitSpec
from tactics.rules import RULESETS

# What is not on the map has a form too.
WHOLES = {
    "scenario": Piece("scenario", None),
    "objective": Piece("objective", None, ("objective",)),
    "map": Piece("map", None, ("map",)),
}
_FITTINGS: dict[str, type[Struct]] = {"door": DoorSpec, "lamp": LampSpec, "wall": WallSpec}
_ON_THE_MAP = {"at", "points", "route", "remove", "loot", "exits"}
_NOT_FOR = {True: {"random_start", "arrives_after", "chain"}, False: {"follow", "follow_gap"}}


def form_of(contents: Contents, piece: Piece) -> list[Field]:
    own = contents.get(*piece.keys) if piece.keys or piece.kind == "scenario" else None
    fields = {f.key: f for f in _fields(contents, piece, own) if f.key not in _ON_THE_MAP}
    units = [unit for _, unit in contents.tables("unit")]
    others = [str(unit["id"]) for unit in units if "id" in unit and unit is not own]
    teams = [contents.team, *(str(unit["team"]) for unit in units if "team" in unit), "guards"]
    naming: dict[str, Iterable[str]] = {
        "team": teams,
        "rules": RULESETS,
        "creature": bundled("creature"),
        "agent": bundled("agent"),
        "spell": bundled("spell"),
        "facing": FACINGS,
        "escape": ("all", "any"),
        **dict.fromkeys(("follow", "familiar_of", "target"), others),
    }
    for key in naming.keys() & fields.keys():
        fields[key].kind, fields[key].choices = "choice", list(dict.fromkeys(naming[key]))
    return list(fields.values())


def _fields(contents: Contents, piece: Piece, own: Table | None) -> list[Field]:
    if piece.kind == "unit" and own is not None:
        return _of_unit(contents, piece, own)
    if piece.kind == "stop" and contents.intrudes(contents.get(*piece.keys[:2])):
        return _of_stop(contents, piece, own)
    if piece.kind in _FITTINGS:
        fields = list(
            fields_of(_FITTINGS[piece.kind], own, piece.usual | _implied(contents, piece))
        )
        if piece.kind == "door" and piece.said(contents, "locked"):
            fields.append(_keyholders(contents, piece))
        return [f for f in fields if f.key != "id" or (piece.kind == "door" and not piece.imported)]
    if piece.kind == "scenario":
        usual = {"name": contents.reading.path.stem, "rules": next(iter(RULESETS))}
        wanted = ["name", "description", "rules", "max_rounds"]
        return [field for field in fields_of(Scenario, own, usual) if field.key in wanted]
    if piece.kind == "map":
        imported = contents.map.imported
        wanted = ["ambient", "diagonals", *(imported.kind.options if imported else ())]
        usual = {"ambient": imported.ambient} if imported else {}
        return [field for field in fields_of(MapSpec, own, usual) if field.key in wanted]
    return list(fields_of(ObjectiveSpec, own, {})) if piece.kind == "objective" else []


def _implied(contents: Contents, piece: Piece) -> Table:
    """What follows from another key, unless it is given."""
    locked, bright = piece.said(contents, "locked"), contents.get(*piece.keys, "bright")
    if piece.kind == "door" and isinstance(locked, int) and locked and not piece.usual["force"]:
        return {"force": locked + HARDER_TO_FORCE}
    if piece.kind == "wall" and piece.usual["blocks_light"] is None:
        return {"blocks_light": piece.said(contents, "blocks_sight")}
    if piece.kind == "lamp" and (isinstance(bright, int) or "dim" not in piece.usual):
        return {"dim": 2 * (bright if isinstance(bright, int) else piece.usual["bright"])}
    return {}


def _of_stop(contents: Contents, piece: Piece, own: Any) -> list[Field]:
    fields = {field.key: field for field in fields_of(StopSpec, own, {})}
    awaited = [
        literal({"signal" if contents.intrudes(unit) else "passed": unit["id"]})
        for keys, unit in contents.tables("unit")
        if "id" in unit and keys != piece.keys[:2]
    ]
    fields["until"].kind, fields["until"].choices = "choice", ["clear", *awaited]
    fields["to"].kind = "square"
    return list(fields.values())


def _of_unit(contents: Contents, piece: Piece, own: Table) -> list[Field]:
    read = contents.reading.units.get(int(piece.keys[1]))
    usual = {"facing": FACINGS[0], "name": replace(read, name="").title() if read else ""}
    named = [Field(key, "choice", own.get(key)) for key in ("creature", "agent")]
    barred = _NOT_FOR[contents.intrudes(own)] - own.keys()
    role = [field for field in fields_of(UnitSpec, own, usual) if field.key not in barred]
    block = fields_of(CreatureSpec, own, _stat_block(contents, own))
    fields = [*role, *named, *(f for f in block if f.key not in ("name", "description"))]
    for spells in (field for field in fields if field.key == "spells"):
        spells.kind, spells.choices = "choices", list(bundled("spell"))
    return fields


def _stat_block(contents: Contents, unit: Table) -> Table:
    with suppress(InputError):
        cast = CastReader(contents.reading.path.parent)
        creature = cast.creature(unit.get("creature"), Where(""))
        known = [name for s in creature.spells for name in bundled("spell") if s.answers_to(name)]
        tags = {action: list(tags) for action, tags in creature.tags}
        return as_table(replace(creature, spells=())) | {"spells": known, "tags": tags}
    return {}


def _keyholders(contents: Contents, door: Piece) -> Field:
    ids = {keys: str(unit.get("id")) for keys, unit in contents.tables("unit")}
    held = [ids[slot[:2]] for slot in doors.holders(contents, door)]
    return Field("keys", "choices", held or None, [], list(ids.values()))
