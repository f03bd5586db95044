"""What is within a creature's reach, and where a roughly placed one may be."""

from mypy_extensions import i64

from tactics.world.board import Board
from tactics.world.measure import NOWHERE, SQUARE, STAIRS, TOTAL_COVER
from tactics.world.scenery import Scenery
from tactics.world.sight import cover_of
from tactics.world.stride import NO_STRIDE, end_of


def at_hand(board: Board, here: i64, there: i64, scenery: Scenery) -> bool:
    return (
        board.apart(here, there) <= 1
        and cover_of(board.sight.between(here, there, scenery)) != TOTAL_COVER
        and board.within_arm(here, there, scenery)
    )


def beside(board: Board, square: i64, taken: i64, scenery: Scenery) -> list[int]:
    """The squares a step of 5 ft away, less the one `taken`. With none, the square itself."""
    found: list[int] = []
    for way in range(i64(STAIRS)):
        stride = board.stride(square, way)
        if stride != NO_STRIDE and board.door_barring(square, stride, scenery) < 0:
            there = end_of(stride)
            if there != taken and board.distance(square, there) <= SQUARE:
                found.append(there)
    return found or [square]


def doors_at(board: Board, square: i64) -> list[int]:
    """Those that fill the square, or are thin and border it."""
    return [
        door
        for door in range(board.door_count)
        if board.door_square(door) == square
        or (board.door_square(door) == NOWHERE and square in board.door_sides(door))
    ]


def within_chain(board: Board, stake: i64, feet: i64, square: i64) -> bool:
    """A chain goes round walls, as sound does with every door open."""
    return board.sound.could_carry(stake, square, feet)
