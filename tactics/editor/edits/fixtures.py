"""Loot, exits, lamps and bells. One that is drawn stays on the grid for as long as it can."""

from msgspec.structs import replace

from tactics.editor.edits import grids
from tactics.editor.edits.contents import Contents, Square
from tactics.editor.edits.pieces import GOALS, Piece, goals, name_at, spot, table_of
from tactics.formats.parsing.errors import Where, shown
from tactics.formats.parsing.legend import FLOOR, Symbol


def add(contents: Contents, kind: str, square: Square) -> str:
    """Each of these gives the name of what is then to be picked."""
    if kind not in GOALS:
        return name_at(contents.append(("map", kind), {"at": list(square)}))
    others = goals(contents, kind)
    if all(piece.at != square for piece in others):
        if all(piece.drawn for piece in others) and grids.is_bare(contents, square):
            grids.draw(contents, {square: grids.sign_for(contents, kind)})
        else:
            _list_goals(contents, kind, [*others, Piece(kind, square)])
    return spot(kind, square)


def move(contents: Contents, piece: Piece, square: Square) -> str:
    if piece.drawn and piece.at and grids.is_bare(contents, square):
        sign = contents.character(piece.at)
        grids.erase(contents, [piece.at])
        grids.draw(contents, {square: sign})
    elif piece.kind in GOALS:
        _change_goal(contents, piece, square)
    else:
        written = lifted(contents, piece) if piece.drawn else piece
        table_of(contents, written)["at"] = list(square)
        return written.name
    return spot(piece.kind, square)


def remove(contents: Contents, piece: Piece) -> None:
    if piece.drawn and piece.at:
        grids.erase(contents, [piece.at])
    elif piece.kind in GOALS:
        _change_goal(contents, piece, None)
    else:
        discard(contents, piece)


def discard(contents: Contents, piece: Piece) -> None:
    """A door, a lamp or a wall that is written or imported."""
    if piece.imported:
        table = table_of(contents, piece)
        for key in set(table) - {"id"}:
            del table[key]
        table["remove"] = True
    elif piece.keys:
        contents.remove(piece.keys)


def is_floor(symbol: Symbol) -> bool:
    """Whatever stands on it."""
    return replace(symbol, light=(0, 0), loot=False, exit=False) == FLOOR


def is_only_a_fixture(contents: Contents, square: Square) -> bool:
    symbol = contents.symbol(square)
    return symbol != FLOOR and is_floor(symbol)


def lifted(contents: Contents, lamp: Piece) -> Piece:
    """A drawn lamp, as a table."""
    assert lamp.at
    if not is_only_a_fixture(contents, lamp.at):
        Where("").refuse(
            f"This light is part of the sign {shown(contents.character(lamp.at))}, which stands "
            "only on bare floor. Its light is set in the legend, in the text."
        )
    bright, dim = contents.symbol(lamp.at).light
    table = {"at": list(lamp.at), "bright": bright} | ({"dim": dim} if dim != 2 * bright else {})
    grids.erase(contents, [lamp.at])
    return Piece("lamp", lamp.at, contents.append(("map", "lamp"), table), usual={"lit": True})


def spare(contents: Contents, square: Square) -> None:
    """Before it is painted over, whatever is drawn on this square is written down instead."""
    if not is_only_a_fixture(contents, square):
        return
    symbol = contents.symbol(square)
    drawn = {kind: goals(contents, kind) for kind in GOALS if getattr(symbol, kind)}
    if symbol.light[1]:
        lifted(contents, Piece("lamp", square))
    for kind, found in drawn.items():
        if any(piece.drawn for piece in found):
            _list_goals(contents, kind, found)


def _change_goal(contents: Contents, piece: Piece, square: Square | None) -> None:
    changed = Piece(piece.kind, square)
    found = [changed if each == piece else each for each in goals(contents, piece.kind)]
    _list_goals(contents, piece.kind, found)
    if piece.drawn and piece.at and is_only_a_fixture(contents, piece.at):
        grids.erase(contents, [piece.at])


def _list_goals(contents: Contents, kind: str, found: list[Piece]) -> None:
    """Once there is a list, the grid's signs mean nothing, and would mislead."""
    places = []
    for piece in (piece for piece in found if piece.at):
        written = contents.get(*piece.keys) if piece.keys else None
        places.append(written if contents.squares(written) == [piece.at] else list(piece.at or ()))
    drawn = (piece.at for piece in found if piece.drawn and piece.at)
    grids.erase(contents, [at for at in drawn if is_only_a_fixture(contents, at)])
    if not isinstance(contents.get("objective"), dict):
        contents.start_objective()
    contents.put(("objective", GOALS[kind]), places)
    if not places:
        contents.remove(("objective", GOALS[kind]))
