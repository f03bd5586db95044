"""A scenario's [map] table, as written."""

import re
from pathlib import Path
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from tactics.formats.imports import read_map
from tactics.formats.imports.model import WALL_KEYS, Assumption, ImportedMap, ImportOptions, Sheet
from tactics.formats.parsing import limits
from tactics.formats.parsing.bundled import find_file
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.legend import Symbol, read_legend, rows
from tactics.formats.parsing.schema import (
    convert,
    entries,
    flag,
    label,
    list_of,
    number,
    one_of,
    pair_of,
    readers,
    revise,
    struct_of,
    text,
    whole,
)
from tactics.formats.parsing.shelf import shelf
from tactics.formats.parsing.values import Place, feet, modifier, place, places
from tactics.world.measure import DIAGONAL_NAMES, LIGHT_NAMES

Points = tuple[tuple[float, float], ...]
LAMP_FEET = 20  # of bright light, where a lamp does not say

_points = list_of(pair_of(number(0, limits.SIDE), "[x, y] in squares"), limits.SEGMENTS)


_Feet = Annotated[int, feet()]
_Dc = Annotated[int | None, whole(0, limits.MODIFIER)]
_Flag = Annotated[bool | None, flag]


class WallSpec(Struct, frozen=True):
    """With an `id`, it changes the imported wall of that id."""

    points: Annotated[Points, _points] = ()
    blocks_sight: _Flag = None
    blocks_movement: _Flag = None
    blocks_sound: _Flag = None
    blocks_light: _Flag = None
    limited: _Flag = None
    climb_dc: _Dc = None
    open_sky: _Flag = None
    id: Annotated[str, label] = ""
    remove: Annotated[bool, flag] = False

    def said(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in WALL_KEYS if getattr(self, key) is not None}


class DoorSpec(Struct, frozen=True):
    """With neither `at` nor `points`, it changes the imported door that has its `id`."""

    at: Annotated[Place | None, place] = None
    points: Annotated[Points, _points] = ()
    closed: _Flag = None
    secret_dc: _Dc = None
    locked: _Dc = None
    force: _Dc = None
    id: Annotated[str, label] = ""
    remove: Annotated[bool, flag] = False

    def over(self, before: Symbol) -> Symbol:
        """What it leaves unsaid stays as it was drawn or imported."""
        said = {key: getattr(self, key) for key in ("secret_dc", "locked", "force")}
        said["door"] = None if self.closed is None else "closed" if self.closed else "open"
        said["id"] = self.id or None
        return replace(before, **{key: value for key, value in said.items() if value is not None})


class _BellSpec(Struct, frozen=True):
    at: Annotated[Place, place]


class LampSpec(Struct, frozen=True):
    """With an `id`, it changes the imported lamp of that id."""

    at: Annotated[Place | None, place] = None
    bright: Annotated[int | None, feet()] = None
    dim: Annotated[int | None, feet()] = None
    lit: _Flag = None
    id: Annotated[str, label] = ""
    remove: Annotated[bool, flag] = False


class _ZoneSpec(Struct, frozen=True):
    name: Annotated[str, label] = "zone"
    corners: Annotated[tuple[Place, Place] | None, pair_of(place, "two opposite corners")] = None
    squares: Annotated[tuple[Place, ...], places] = ()
    hide_dc_change: Annotated[int, modifier] = 0


def _check_removal(spec: WallSpec | DoorSpec | LampSpec, where: Where) -> None:
    if spec.remove and (not spec.id or spec != type(spec)(id=spec.id, remove=True)):
        (where / "remove").refuse('goes with the "id" of what was imported, and no other key')


def _wall(value: Any, where: Where) -> WallSpec:
    wall = convert(value, where, WallSpec)
    _check_removal(wall, where)
    if not wall.points and not wall.id:
        where.refuse('"points" is missing')
    if len(wall.points) == 1:
        (where / "points").refuse("a wall needs at least two points")
    for key in ("climb_dc", "open_sky"):
        if getattr(wall, key) and wall.blocks_movement is False:
            (where / key).refuse("is only for a wall that blocks movement")
    return wall


def _door(value: Any, where: Where) -> DoorSpec:
    door = convert(value, where, DoorSpec)
    _check_removal(door, where)
    if door.points and (door.at is not None or len(door.points) != 2):
        where.refuse('needs either "at", a square, or two "points"')
    return door


def _stairs(value: Any, where: Where) -> tuple[Place, Place]:
    ends = entries(value, where, ("from", "to"))
    if len(ends) < 2:
        where.refuse('needs "from" and "to", the squares at its two ends')
    return place(ends["from"], where / "from"), place(ends["to"], where / "to")


class _DropSpec(Struct, frozen=True):
    top: Place
    bottom: Place
    feet: _Feet = 10
    climb_dc: Annotated[int, whole(0, limits.MODIFIER)] = 0


def _drop(value: Any, where: Where) -> _DropSpec:
    fields = entries(value, where, ("from", "to", *readers(_DropSpec)))
    top, bottom = _stairs({key: fields.pop(key) for key in ("from", "to") if key in fields}, where)
    return convert(fields, where, _DropSpec, top=top, bottom=bottom)


def _lamp(value: Any, where: Where) -> LampSpec:
    lamp = convert(value, where, LampSpec)
    _check_removal(lamp, where)
    if not lamp.id:
        if lamp.at is None:
            where.refuse('"at" is missing')
        lamp = replace(lamp, bright=LAMP_FEET) if lamp.bright is None else lamp
    if lamp.dim is not None and lamp.dim < (lamp.bright or 0):
        where.refuse(f"both radii count from the lamp, so dim must be at least {lamp.bright}")
    return lamp


def _zone(value: Any, where: Where) -> _ZoneSpec:
    zone = convert(value, where, _ZoneSpec)
    if not zone.corners and not zone.squares:
        where.refuse('needs "corners" or "squares"')
    return zone


class Alteration(Struct, frozen=True):
    """What `--set` does to one door or lamp, however the map came by it."""

    name: Place  # a square, or a door's id
    to: DoorSpec | LampSpec
    setting: str  # for messages


class MapSpec(ImportOptions, frozen=True):
    grid: Annotated[tuple[str, ...], rows] = ()
    file: Annotated[str, text] = ""
    light: Annotated[tuple[str, ...], rows] = ()
    ambient: Annotated[str, one_of(LIGHT_NAMES, "light level")] = "bright"
    diagonals: Annotated[str, one_of(DIAGONAL_NAMES, "way to count diagonals")] = "equal"
    legend: Annotated[tuple[tuple[str, Symbol], ...], read_legend] = ()
    wall: Annotated[tuple[WallSpec, ...], list_of(_wall, limits.SEGMENTS)] = ()
    door: Annotated[tuple[DoorSpec, ...], list_of(_door, limits.DOORS)] = ()
    lamp: Annotated[tuple[LampSpec, ...], list_of(_lamp, limits.LAMPS)] = ()
    zone: Annotated[tuple[_ZoneSpec, ...], list_of(_zone)] = ()
    stairs: Annotated[tuple[tuple[Place, Place], ...], list_of(_stairs)] = ()
    drop: Annotated[tuple[_DropSpec, ...], list_of(_drop)] = ()
    bell: Annotated[tuple[_BellSpec, ...], list_of(struct_of(_BellSpec))] = ()
    floors: Annotated[tuple[str, ...], list_of(label)] = ()
    imported: ImportedMap | None = None
    alterations: tuple[Alteration, ...] = ()
    given: tuple[str, ...] = ()  # the keys that were written, if there is a file

    def drawn(self) -> tuple[str, ...]:
        """The signs of the file, with those of `grid` painted over them."""
        if self.imported is None:
            return self.grid
        width, height = self.imported.width, self.imported.height
        under = [row.ljust(width) for row in self.imported.grid] or ["." * width] * height
        for y, row in enumerate(self.grid):
            pairs = zip(under[y], row.ljust(width, "."), strict=True)
            under[y] = "".join(old if new == "." else new for old, new in pairs)
        return tuple(under)

    def sheets(self) -> tuple[Sheet, ...]:
        return self.imported.sheets if self.imported else ()

    def assumptions(self) -> list[Assumption]:
        """What was assumed of the file, less what the scenario has settled."""
        assumed = self.imported.assumed if self.imported else ()
        return [each for each in assumed if each.key not in self.given]

    def assumed(self) -> list[str]:
        return [str(each) for each in self.assumptions()]


_ALTERABLE = {"door": ("closed", "secret_dc", "locked", "force"), "lamp": ("bright", "dim", "lit")}


def alter_map(spec: MapSpec, kind: str, key: str, value: Any, where: Where) -> MapSpec:
    """`key` is X,Y.FIELD or, for a door, ID.FIELD. X,Y alone, with a table, adds a lamp."""
    if kind == "lamp" and isinstance(value, dict) and (at := _square(key, where)):
        added = _lamp({**entries(value, where, _ALTERABLE[kind]), "at": at}, where)
        return replace(spec, lamp=(*spec.lamp, added))
    name, _, field = key.rpartition(".")
    at = _square(name, where)
    if not at and (kind == "lamp" or not name):
        example = "door.7,9.locked=15" if kind == "door" else "lamp.7,9.lit=false"
        where.refuse(f"write {kind}.X,Y.FIELD, as in {example}")
    fields = entries({field: value}, where, _ALTERABLE[kind])
    to = convert(fields, where, DoorSpec) if kind == "door" else convert(fields, where, LampSpec)
    return replace(spec, alterations=(*spec.alterations, Alteration(at or name, to, where.source)))


def _square(written: str, where: Where) -> Place | None:
    found = re.fullmatch(r"\[?\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\]?", written)
    return place([int(found[1]), int(found[2])], where) if found else None


def read_map_table(value: Any, where: Where) -> MapSpec:
    return revise_map(MapSpec(), value, Path(where.source).parent, where)


def revise_map(spec: MapSpec, changes: Any, folder: Path, where: Where) -> MapSpec:
    """Reads the file again if a change bears on that. A new `file` counts from `folder`."""
    keys = entries(changes, where, readers(MapSpec))
    spec = revise(spec, keys, where)
    options = [key for key in keys if key in readers(ImportOptions)]
    if not spec.file:
        if not spec.grid:
            where.refuse('"grid" is missing. Draw one, or name a map, as in file = "keep.dd2vtt".')
        if options:
            (where / options[0]).refuse("is only for a map that comes from a file")
        return replace(spec, imported=None)
    if "file" in keys:
        spec = replace(spec, file=str(find_file(spec.file, "map", folder, where / "file")))
    imported = spec.imported
    if imported is None or options or "file" in keys:
        chosen = ImportOptions(**{key: getattr(spec, key) for key in readers(ImportOptions)})
        imported = shelf().recalled(read_map, Path(spec.file), chosen)
    kind = imported.kind
    for key in options:
        if key not in kind.options:
            (where / key).refuse(
                f"is not for {Path(spec.file).name}. {kind.name} maps take "
                f"{', '.join(kind.options) or 'no such key'}."
            )
    size = max(map(len, spec.grid), default=0), len(spec.grid)
    if spec.grid and (size[0] > imported.width or size[1] != imported.height):
        (where / "grid").refuse(
            f"is {size[0]} by {size[1]} squares, but the file's map is "
            f"{imported.width} by {imported.height}"
        )
    given = tuple(dict.fromkeys([*spec.given, *keys]))
    ambient = spec.ambient if "ambient" in given else imported.ambient
    return replace(spec, imported=imported, given=given, ambient=ambient)
