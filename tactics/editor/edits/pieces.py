"""What can be picked on the map, however the scenario came by it: written, drawn or imported."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from tactics.editor.edits.contents import Contents, Square
from tactics.formats.building.doors import SHUT, sign_of
from tactics.formats.imports.model import WALL_KEYS, ImportedWall, Point
from tactics.formats.parsing.errors import InputError, Where, fold
from tactics.formats.parsing.legend import Symbol
from tactics.formats.parsing.schema import convert
from tactics.formats.rewriting.document import Table, listed
from tactics.formats.rewriting.spans import Keys
from tactics.formats.specs.map import LAMP_FEET, WallSpec

GOALS = {"loot": "loot", "exit": "exits"}  # the objective's key for each kind


@dataclass
class Piece:
    """It is written at `keys`, if anywhere. A table to change it by would begin as `stub`.

    `usual` holds what its sign or its file says of it. A thin one has a `line`.
    """

    kind: str
    at: Square | None
    keys: Keys = ()
    stub: Table = field(default_factory=dict)
    usual: Table = field(default_factory=dict)
    line: tuple[Point, ...] = ()
    drawn: bool = False

    @property
    def imported(self) -> bool:
        return "id" in self.stub

    @property
    def name(self) -> str:
        """By which the page knows it."""
        if self.imported:
            return f"{self.kind}#{self.stub['id']}"
        if self.at and (self.drawn or self.stub or self.kind in GOALS):
            return spot(self.kind, self.at)
        return name_at(self.keys)

    def said(self, contents: Contents, key: str) -> Any:
        own = contents.get(*self.keys, key) if self.keys else None
        return self.usual.get(key) if own is None else own


def name_at(keys: Keys) -> str:
    return "/".join(map(str, keys))


def spot(kind: str, square: Square) -> str:
    return f"{kind}@{square[0]},{square[1]}"


def pieces(contents: Contents) -> Iterator[Piece]:
    """But for walls, which may be very many."""
    yield from doors(contents)
    for kind in GOALS:
        yield from goals(contents, kind)
    for kind in ("stairs", "drop"):
        for keys, flight in contents.tables("map", kind):
            for end in ("from", "to"):
                yield Piece(kind, contents.square(flight.get(end)), (*keys, end))
    yield from lamps(contents)
    for keys, bell in contents.tables("map", "bell"):
        yield Piece("bell", contents.square(bell.get("at")), keys)
    for keys, unit in contents.tables("unit"):
        for n, stop in enumerate(listed(unit.get("route"))):
            at = stop.get("at") if isinstance(stop, dict) else stop
            yield Piece("stop", contents.square(at), (*keys, "route", n))
        yield Piece("unit", contents.square(unit.get("at")), keys)


def find_piece(contents: Contents, name: str) -> Piece | None:
    among = walls(contents) if name.startswith(("wall#", "map/wall/")) else pieces(contents)
    # One that has gone from the grid to a table still answers to its square.
    found = (p for p in among if name == p.name or (p.at and name == spot(p.kind, p.at)))
    return next(found, None)


def piece_named(contents: Contents, name: str) -> Piece:
    return find_piece(contents, name) or Where("").refuse("That is no longer on the map.")


def table_of(contents: Contents, piece: Piece) -> Table:
    """The table that says more of a door, a lamp or a wall. It is added if there is none."""
    piece.keys = piece.keys or contents.append(("map", piece.kind), dict(piece.stub))
    found: Table = contents.get(*piece.keys)
    return found


def _drawn(contents: Contents, wanted: Callable[[Symbol], object]) -> list[Square]:
    signs = (character for character, symbol in contents.legend.items() if wanted(symbol))
    return list(map(contents.places.xy, contents.places.holding(signs)))


def goals(contents: Contents, kind: str) -> list[Piece]:
    written = enumerate(listed(contents.get("objective", GOALS[kind])))
    return [
        Piece(kind, square, ("objective", GOALS[kind], n))
        for n, place in written
        for square in contents.squares(place)
    ] or [Piece(kind, at, drawn=True) for at in _drawn(contents, lambda sign: getattr(sign, kind))]


def _changed(contents: Contents, kind: str, imported: list[Piece], own: str) -> Iterator[Piece]:
    """The imported ones that are left, each with the last table that changes it."""
    by_id = {fold(piece.stub["id"]): piece for piece in imported}
    for keys, entry in contents.tables("map", kind):
        name = fold(str(entry.get("id")))
        if name in by_id and not any(key in entry for key in own.split()):
            by_id[name].keys = keys
            if entry.get("remove"):
                del by_id[name]
    yield from by_id.values()


def lamps(contents: Contents) -> Iterator[Piece]:
    for at in _drawn(contents, lambda sign: sign.light[1]):
        bright, dim = contents.symbol(at).light
        yield Piece("lamp", at, usual={"bright": bright, "dim": dim, "lit": True}, drawn=True)
    imported = [
        Piece(
            "lamp",
            (int(lamp.at[0]), int(lamp.at[1])),
            stub={"id": lamp.id},
            usual={"bright": lamp.bright, "dim": lamp.dim, "lit": lamp.lit},
        )
        for lamp in (contents.map.imported.lamps if contents.map.imported else ())
    ]
    for piece in _changed(contents, "lamp", imported, ""):
        piece.at = contents.square(piece.said(contents, "at")) or piece.at
        yield piece
    for keys, lamp in contents.tables("map", "lamp"):
        if "id" not in lamp:
            usual = {"bright": LAMP_FEET, "lit": True}
            yield Piece("lamp", contents.square(lamp.get("at")), keys, usual=usual)


def doors(contents: Contents) -> Iterator[Piece]:
    filled = {
        at: Piece("door", at, stub={"at": list(at)}, usual=_lock(contents.symbol(at)), drawn=True)
        for at in _drawn(contents, lambda sign: sign.door != "none")
    }
    for keys, door in contents.tables("map", "door"):
        if at := contents.square(door.get("at")):
            filled.setdefault(at, Piece("door", at, (), {"at": list(at)}, _lock(SHUT))).keys = keys
        elif line := _line(door):
            yield Piece("door", _middle(line), keys, usual=_lock(SHUT), line=line)
    yield from filled.values()
    imported = [
        _thin("door", door.id, door.wall, _lock(sign_of(door)))
        for door in (contents.map.imported.doors if contents.map.imported else ())
    ]
    yield from _changed(contents, "door", imported, "at points")


def walls(contents: Contents) -> Iterator[Piece]:
    imported = [
        _thin("wall", wall.id, wall, _makeup(wall))
        for wall in (contents.map.imported.walls if contents.map.imported else ())
    ]
    for piece in _changed(contents, "wall", imported, ""):
        piece.line = (_line(contents.get(*piece.keys)) if piece.keys else ()) or piece.line
        yield piece
    for keys, wall in contents.tables("map", "wall"):
        if "id" not in wall and (line := _line(wall)):
            yield Piece("wall", _middle(line), keys, usual=PLAIN_WALL, line=line)


def _thin(kind: str, name: str, wall: ImportedWall, usual: Table) -> Piece:
    line = wall.start, wall.end
    return Piece(kind, _middle(line), stub={"id": name}, usual=usual, line=line)


def _makeup(wall: ImportedWall) -> Table:
    return {key: getattr(wall, key) for key in WALL_KEYS}


PLAIN_WALL = _makeup(ImportedWall((0, 0), (0, 0)))


def _lock(sign: Symbol) -> Table:
    said = {key: getattr(sign, key) for key in ("locked", "force", "secret_dc", "id")}
    return {"closed": sign.door == "closed", **said}


def _line(entry: Table) -> tuple[Point, ...]:
    with suppress(InputError):
        points = convert({"points": entry.get("points", [])}, Where(""), WallSpec).points
        return points if len(points) > 1 else ()
    return ()


def _middle(line: tuple[Point, ...]) -> Square:
    (x0, y0), (x1, y1) = next(pairwise(line))
    return int((x0 + x1) / 2), int((y0 + y1) / 2)
