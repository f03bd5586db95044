"""What a learner is told of other creatures. A view holds a little more than that."""

from tactics.engine.model.actions import Action
from tactics.engine.model.contact import LOCATED, Foe
from tactics.engine.model.unit import Unit
from tactics.engine.view import View
from tactics.world.board import Board
from tactics.world.measure import FAR, NOWHERE

FOE_SLOTS = 16
ALLY_SLOTS = 8


def offset(board: Board, square: int, east: int, south: int) -> int:
    x, y = board.x(square) + east, board.y(square) + south
    return y * board.width + x if 0 <= x < board.width and 0 <= y < board.height else NOWHERE


def place_of(board: Board, foe: Foe) -> int:
    """Its square if it is located, else the middle of the 3 by 3 block that holds it.

    Stored policies were trained on such blocks.
    """
    if foe.level >= LOCATED or foe.square == NOWHERE:
        return foe.square
    x = min(board.x(foe.square) // 3 * 3 + 1, board.width - 1)
    y = min(board.y(foe.square) // 3 * 3 + 1, board.height - 1)
    return y * board.width + x


def possible_squares(board: Board, foe: Foe) -> list[int]:
    """Every square that `place_of` would report alike."""
    place = place_of(board, foe)
    if foe.level >= LOCATED or place == NOWHERE:
        return [place]
    left, top = board.x(place) // 3 * 3, board.y(place) // 3 * 3
    block = [offset(board, 0, left + x, top + y) for y in range(3) for x in range(3)]
    return [square for square in block if square != NOWHERE and board.standable(square)]


def seems_legal(view: View, action: Action) -> bool:
    foe = view.foe(action.target) if action.target >= 0 else None
    if foe is None or foe.level >= LOCATED:
        return not view.refusal(action)
    # Range and cover to the true square would give it away, so each that it might be is tried.
    true_square = foe.square
    try:
        for square in possible_squares(view.board, foe):
            foe.square = square
            if not view.refusal(action):
                return True
        return False
    finally:
        foe.square = true_square


def secret_doors(view: View) -> list[int]:
    """Those that it has not found. It may also be barred by a lock, but it knows of that door."""
    return [door for door in view.me.barred if door not in view.me.known_locked]


def foe_slots(view: View) -> list[Foe]:
    """Nearest first, then as it learnt of them: the cast's order would tell who is who."""

    def distance(foe: Foe) -> int:
        place = place_of(view.board, foe)
        return FAR if place == NOWHERE else view.board.apart(view.me.square, place)

    return sorted([foe for foe in view.foes if not foe.out], key=distance)[:FOE_SLOTS]


def ally_slots(view: View) -> list[Unit]:
    allies = [ally for ally in view.allies() if ally.active]
    return sorted(allies, key=lambda a: view.board.apart(view.me.square, a.square))[:ALLY_SLOTS]
