"""The edits that the page asks for. Each gives the name of the piece to pick next, if any."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tactics.editor.edits import cast, doors, filling, fixtures, grids, painting, walls
from tactics.editor.edits.contents import Contents
from tactics.editor.edits.pieces import name_at, piece_named
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where

_Whole = Annotated[int, Meta(ge=0, le=limits.SIDE)]
_Fraction = Annotated[float, Meta(ge=0, le=limits.SIDE)]
_Square = tuple[_Whole, _Whole]
Point = tuple[_Fraction, _Fraction]


class _Edit(Struct, tag_field="do", tag=str.lower):
    pass


class Move(_Edit):
    piece: str
    to: _Square

    def apply(self, contents: Contents) -> str:
        piece = piece_named(contents, self.piece)
        if piece.at == self.to:
            return piece.name
        if piece.kind == "stop":
            cast.move_stop(contents, piece.keys, self.to)
        elif piece.kind in ("stairs", "drop"):
            contents.put(piece.keys, list(self.to))
        elif piece.kind in ("door", "wall"):
            Where("").refuse(f"A {piece.kind} cannot be moved. Remove it, and draw another.")
        else:
            return fixtures.move(contents, piece, self.to)
        return piece.name


class Remove(_Edit):
    piece: str

    def apply(self, contents: Contents) -> str:
        piece = piece_named(contents, self.piece)
        if piece.kind == "stop":
            cast.remove_stops(contents, piece.keys)
            return name_at(piece.keys[:2])
        if piece.kind == "unit":
            cast.remove_unit(contents, piece.keys)
        elif piece.kind in ("stairs", "drop"):
            contents.remove(piece.keys[:-1])
        else:
            (doors if piece.kind == "door" else fixtures).remove(contents, piece)
        return ""


class Place(_Edit):
    kind: Literal["loot", "exit", "lamp", "bell"]
    at: _Square

    def apply(self, contents: Contents) -> str:
        return fixtures.add(contents, self.kind, self.at)


class Recruit(_Edit):
    creature: str
    party: bool
    at: _Square

    def apply(self, contents: Contents) -> str:
        return cast.add_unit(contents, self.creature, self.party, self.at)


class Stop(_Edit):
    """With no square, the route is cleared."""

    unit: str
    at: _Square | None = None

    def apply(self, contents: Contents) -> str:
        unit = piece_named(contents, self.unit)
        if unit.kind != "unit":
            Where("").refuse("Only a creature has a route.")
        if self.at:
            cast.add_stop(contents, unit, self.at)
        else:
            cast.remove_stops(contents, (*unit.keys, "route"))
        return unit.name


class Stairs(_Edit):
    ends: tuple[_Square, _Square]

    def apply(self, contents: Contents) -> str:
        flight = {"from": list(self.ends[0]), "to": list(self.ends[1])}
        return name_at((*contents.append(("map", "stairs"), flight), "to"))


class Paint(_Edit):
    brush: str
    squares: list[_Square]

    def apply(self, contents: Contents) -> str:
        painting.paint(contents, self.brush, self.squares)
        return ""


class Wall(_Edit):
    ends: tuple[Point, Point]

    def apply(self, contents: Contents) -> str:
        return walls.add_wall(contents, *self.ends)


class Door(_Edit):
    near: Point

    def apply(self, contents: Contents) -> str:
        return walls.add_door(contents, self.near)


class Resize(_Edit):
    size: _Square

    def apply(self, contents: Contents) -> str:
        if contents.map.imported:
            Where("").refuse("A map from a file keeps its size.")
        grids.resize(contents, *self.size)
        return ""


class Fill(_Edit):
    """A field of a form. With no value, it is cleared."""

    piece: str
    field: list[str | Annotated[int, Meta(ge=0)]]
    value: str | bool | list[str] | None = None

    def apply(self, contents: Contents) -> str:
        return filling.fill(contents, self.piece, tuple(self.field), self.value)


Edit = Move | Remove | Place | Recruit | Stop | Stairs | Paint | Wall | Door | Resize | Fill
