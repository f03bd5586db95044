"""What a sneak does to the place itself: lamps, doors and pebbles."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.intruder import goals, sneaking
from tactics.ai.memory.mind import AGAIN, DONE, PASS, Mind
from tactics.ai.navigation import moves, walking
from tactics.ai.navigation.exposure import needs_cover
from tactics.ai.navigation.moves import Move
from tactics.engine.model.actions import CLOSE, DOUSE, THROW, Action
from tactics.engine.model.contact import Foe
from tactics.world.measure import BRIGHT, FAR, FOOT, NOWHERE, SQUARE, STAIRS

_AHEAD: Final = 14  # squares of its route that it thinks about
_LIT_SQUARES: Final = 3  # of them, that make a lamp worth putting out
_THROW_EVERY: Final = 10  # rounds
_MOST_THROWS: Final = 3


def _way_ahead(mind: Mind) -> list[int]:
    if mind.memory.goal == NOWHERE:
        return []
    route, here = goals.quiet_route(mind, mind.memory.goal), mind.me.square
    squares: list[int] = []
    while len(squares) < _AHEAD and route.way(here) >= 0:
        here = mind.board.neighbour(here, route.way(here))
        squares.append(here)
    return squares


def douse(mind: Mind) -> i64:
    """Put out a lamp nearby that lights its way, once that light has made it wait."""
    view, board, me = mind.view, mind.board, mind.me
    if not board.lamp_squares or not mind.memory.stalled or not needs_cover(view.rules):
        return PASS
    for lamp, square in enumerate(board.lamp_squares):
        if (
            me.scenery.lit[lamp]
            and board.distance(me.square, square) <= mind.weights.douse_range
            and view.toward(square).cost(me.square) <= mind.weights.douse_range
            and _lights_the_way(mind, lamp)
        ):
            if view.at_hand(square):
                return AGAIN if mind.quietly(Action(DOUSE, square)) else PASS
            start = me.square
            sneaking.creep(mind, view.toward(square))
            return AGAIN if me.square != start else PASS
    return PASS


def _lights_the_way(mind: Mind, lamp: i64) -> bool:
    lit = [
        square for square in _way_ahead(mind) if mind.board.light.reaches(lamp, square) == BRIGHT
    ]
    at_hand = mind.view.at_hand(mind.board.lamp_squares[lamp])
    return len(lit) >= (1 if at_hand else _LIT_SQUARES)


def close_door(mind: Mind) -> i64:
    """Close a door that it opened, once it is through."""
    memory, me, board = mind.memory, mind.me, mind.board
    door = memory.opened
    if door < 0 or board.door_square(door) == me.square:
        return PASS
    if door not in board.doors_beside(me.square) or me.scenery.closed[door]:
        memory.opened = -1
        return PASS
    # It stays open for whoever has yet to come through.
    place = board.door_place(door)
    if not memory.through or place in _way_ahead(mind) or _ally_behind(mind, place):
        return PASS
    if mind.quietly(Action(CLOSE, item=door)):
        return AGAIN
    # Next turn it will be free, which is worth the wait while nobody is near.
    alone = not any(f.in_contact and board.apart(f.square, place) <= 12 for f in mind.view.foes)
    spent = not mind.view.has_hand_free() and not mind.view.rules.interaction_shows
    return DONE if alone and mind.view.hidden() and spent else PASS


def _ally_behind(mind: Mind, place: i64) -> bool:
    return any(
        ally.active and mind.board.apart(ally.square, place) <= 4 for ally in mind.view.allies()
    )


def distract(mind: Mind) -> i64:
    """Throw a pebble to draw the enemy that holds it up away from its route."""
    view, board, me = mind.view, mind.board, mind.me
    if view.round - mind.memory.thrown < _THROW_EVERY or not view.hidden():
        return PASS
    if mind.memory.throws >= _MOST_THROWS:
        return PASS
    ahead = _way_ahead(mind)
    obstacle: Foe | None = None
    least: i64 = 8
    for foe in view.foes:
        clear = _clearance(mind, ahead, foe.square) if foe.in_contact and not foe.out else least
        if clear < least:
            obstacle, least = foe, clear
    if obstacle is None:
        return PASS
    best: Action | None = None
    most, heard = least + 1, view.rules.house_options.speech * FOOT
    for way in range(i64(STAIRS)):
        square = me.square
        for _ in range(view.rules.house_options.throw_range // 5):
            square = board.neighbour(square, way) if square != NOWHERE else square
            if square == NOWHERE or board.apart(me.square, square) <= most:
                continue
            action = Action(THROW, square)
            if view.refusal(action):
                continue
            clear = min(_clearance(mind, ahead, square), board.apart(me.square, square))
            if clear > most and view.toward(square).cost(obstacle.square) <= heard:
                best, most = action, clear
    aside = None if best is None else _aside(mind, obstacle, best.square)
    if best is None or aside is None or not mind.quietly(best):
        return PASS
    mind.memory.thrown = view.round
    mind.memory.throws += 1
    mind.memory.blocked = 0
    walking.follow(mind, aside.path(), True)
    return DONE


def _aside(mind: Mind, foe: Foe, goal: i64) -> Move | None:
    """The shortest move that keeps it hidden, and out of the enemy's way to the goal."""
    view, route, here = mind.view, mind.view.toward(goal), foe.square
    lane: list[int] = []
    while route.way(here) >= 0:
        here = mind.board.neighbour(here, route.way(here))
        lane.append(here)
    for move in moves.moves_within(mind, 2 * SQUARE):
        free = move.square == mind.me.square or view.free(move.square)
        clear = free and _clearance(mind, lane, move.square) > 0
        if clear and view.rules.conceals(view.sensed_by(foe, move.square)):
            return move
    return None


def _clearance(mind: Mind, route: list[int], square: i64) -> i64:
    least: i64 = FAR
    for place in route:
        least = min(least, mind.board.apart(place, square))
    return least
