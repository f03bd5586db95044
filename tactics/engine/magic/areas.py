"""The squares that a spell covers."""

from mypy_extensions import i64

from tactics.engine.model.spell import Spell
from tactics.world.board import Board
from tactics.world.measure import FOOT, STAIRS, TOTAL_COVER
from tactics.world.scenery import Scenery
from tactics.world.sight import cover_of
from tactics.world.veils import DARKNESS, FOG


def area_of(board: Board, spell: Spell, slot: i64, centre: i64, scenery: Scenery) -> list[int]:
    """Only fog and darkness spread round corners, and nothing does through a closed door."""
    squares, met = [int(centre)], {int(centre)}
    feet = spell.radius + max(0, slot - spell.level) * spell.more_radius
    for square in squares:
        for way in range(i64(STAIRS)):
            there = board.beside(square, way)
            if there in met or not board.airy_ways(square) >> way & 1:
                continue
            inside = _in_cube(board, centre, spell.cube // 5, there) if spell.cube else False
            inside = inside or board.distance(centre, there) <= feet * FOOT
            if inside and board.closed_door(square, way, scenery) < 0:
                met.add(there)
                squares.append(there)
    if spell.veil in (FOG, DARKNESS):
        return sorted(squares)
    return sorted(
        [s for s in squares if cover_of(board.sight.between(centre, s, scenery)) != TOTAL_COVER]
    )


def _in_cube(board: Board, centre: i64, side: i64, square: i64) -> bool:
    """One of an even side reaches a square farther east and south."""
    east = board.x(square) - board.x(centre) + (side - 1) // 2
    south = board.y(square) - board.y(centre) + (side - 1) // 2
    return 0 <= east < side and 0 <= south < side
