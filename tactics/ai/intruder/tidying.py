"""Leaving no door open behind it for a guard to notice."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.intruder import showing
from tactics.ai.memory.mind import AGAIN, DONE, PASS, Mind
from tactics.ai.planning.dangers import Dangers
from tactics.engine.model.actions import CLOSE, Action

_CLOSE_BEHIND: Final = 4  # squares


def close_door(mind: Mind) -> i64:
    """Close a door that it opened, once it and its allies are through."""
    memory, me, board = mind.memory, mind.me, mind.board
    door = memory.opened
    if door < 0 or board.door_square(door) == me.square:
        return PASS
    if door not in board.doors_beside(me.square) or me.scenery.closed[door]:
        memory.opened = -1
        return PASS
    if not memory.through or _ally_behind(mind, board.door_place(door)):
        return PASS
    if mind.quietly(Action(CLOSE, item=door)):
        return AGAIN
    mind.listening = _waits_for_a_free_hand(mind)
    return DONE if mind.listening else PASS


def _waits_for_a_free_hand(mind: Mind) -> bool:
    view, rules = mind.view, mind.view.rules
    if not view.hidden() or view.has_hand_free() or not mind.stays_hidden(CLOSE, True):
        return False
    at = showing.standing(mind)
    risk = Dangers(view, at).staying(mind.me.square, 0, at.stance, at.moved)
    return rules.house_options.signs_noticed and risk < showing.SLIGHT


def _ally_behind(mind: Mind, place: i64) -> bool:
    return any(
        ally.active and not ally.unheeded and mind.board.apart(ally.square, place) <= _CLOSE_BEHIND
        for ally in mind.view.allies()
    )
