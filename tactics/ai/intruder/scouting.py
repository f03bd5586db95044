"""A familiar's part: to be where its side will need eyes next."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.intruder import journeys, orders, sneaking, teamwork
from tactics.ai.memory.mind import DONE, PASS, Mind
from tactics.ai.navigation import walking
from tactics.engine.model.unit import Unit
from tactics.engine.perception.hearsay import TELEPATHY
from tactics.world.measure import FAR, FOOT, NOWHERE, SQUARE

_AHEAD: Final = (6, 12)  # squares, in one round and the next
_SLACK: Final = 15  # feet that its master may move off before it does


def scout(mind: Mind) -> i64:
    me = mind.me
    if me.role.plan and orders.next_stop(mind):
        return sneaking.rush(mind) if me.unheeded else sneaking.sneak(mind)
    master = next((ally for ally in mind.view.allies() if ally.index == me.role.master), None)
    leader = teamwork.thief(mind) or master
    if leader is None or not leader.active:
        return PASS
    post = _post(mind, leader, master if master is not None and master.active else leader)
    if not me.unheeded and mind.sneaks:
        return journeys.near(mind, post, SQUARE)
    walking.walk(mind, mind.view.toward(post), walking.one_move(mind))
    return DONE


def _post(mind: Mind, leader: Unit, master: Unit) -> i64:
    """On the leader's way to the loot, and then on its way out."""
    view, post = mind.view, leader.square
    goals = (list(view.loot()) or view.objective.exits) if view.intruding else []
    goal = view.objective.target_start if view.intruding and not view.loot() else i64(NOWHERE)
    goal = goals[0] if goal == NOWHERE and goals else goal
    if goal != NOWHERE and view.toward(goal).cost(mind.me.square) != FAR:
        for square in view.toward(goal).squares_after(post, _AHEAD[view.round & 1]):
            if mind.board.distance(square, master.square) <= (TELEPATHY - _SLACK) * FOOT:
                post = square
    return post
