"""Painting squares with a terrain, a door or a level of light."""

from collections.abc import Sequence

from tactics.editor.edits import doors, fixtures, grids, pieces
from tactics.editor.edits.contents import Contents, Square
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.legend import FLOOR, NAMED_SIGNS, Symbol

LEVELS = {"bright": "b", "dim": "d", "dark": "k", "ambient": grids.UNCHANGED}
_STANDARD = (
    "floor",
    "wall",
    "door",
    "window",
    "crates",
    "statue",
    "foliage",
    "fog",
    "water",
    "rubble",
)


def brushes(contents: Contents) -> dict[str, Symbol]:
    """The standard terrains by name, then the scenario's own by their characters."""
    own = {
        character: symbol
        for character, symbol in contents.map.legend
        if symbol not in NAMED_SIGNS.values()
        and symbol.door == "none"
        and not fixtures.is_floor(symbol)
    }
    return {name: NAMED_SIGNS[name] for name in _STANDARD} | own


def paint(contents: Contents, brush: str, squares: Sequence[Square]) -> None:
    """Doors are painted away. Loot, exits and lamps stay, and so does a letter's meaning."""
    if brush in LEVELS:
        return grids.shade(contents, squares, LEVELS[brush])
    known = brushes(contents)
    symbol = known[Where("").choose(brush, known, "brush")]
    painted = set(squares)
    filling = [d for d in pieces.doors(contents) if d.at in painted and not d.line]
    if symbol.door != "none":
        painted -= {door.at for door in filling}
    else:
        # From the last table, so that the others keep their numbers.
        for door in sorted(filling, key=lambda door: door.keys, reverse=True):
            doors.remove(contents, door)
    if symbol == FLOOR:
        painted = {square for square in painted if not fixtures.is_floor(contents.symbol(square))}
    for square in sorted(painted):
        fixtures.spare(contents, square)
    if painted:
        sign = grids.sign_for(contents, brush) if brush in NAMED_SIGNS else brush
        grids.draw(contents, dict.fromkeys(painted, sign))
