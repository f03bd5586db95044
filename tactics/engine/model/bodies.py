"""Creatures that fill several squares. A body is its top left square and its `span`."""

from mypy_extensions import i64

from tactics.world.board import Board


def squares_of(board: Board, corner: i64, span: i64) -> list[int]:
    return [corner + south * board.width + east for south in range(span) for east in range(span)]


def nearest(board: Board, corner: i64, span: i64, square: i64) -> i64:
    """The body's own square that is nearest to another."""
    if span == 1:
        return corner
    east = max(0, min(span - 1, board.x(square) - board.x(corner)))
    south = max(0, min(span - 1, board.y(square) - board.y(corner)))
    return corner + south * board.width + east


def closest(board: Board, a: i64, a_span: i64, b: i64, b_span: i64) -> tuple[i64, i64]:
    """A square of each of two bodies, as near together as any."""
    here = nearest(board, a, a_span, b)
    return here, nearest(board, b, b_span, here)


def gap(board: Board, a: i64, a_span: i64, b: i64, b_span: i64) -> i64:
    """As `Board.apart`, between two bodies."""
    if a_span + b_span == 2:
        return board.apart(a, b)
    here, there = closest(board, a, a_span, b, b_span)
    return min(board.apart(a, b), board.apart(here, there))  # stairs join only their own squares
