"""How several intruders share a job. Each works it out alike, from where its allies are."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.memory.mind import Mind
from tactics.engine.model.cast import STEAL
from tactics.engine.model.unit import Unit
from tactics.world.measure import FAR, FOOT, NOWHERE, SQUARE

_AT_HAND: Final = 12 * SQUARE
_WITHIN_CALL: Final = 24 * SQUARE
_SCOUTS_AHEAD: Final = 6 * SQUARE  # of a follower, beyond its gap
_ALMOST_OUT: Final = 8 * SQUARE


def my_loot(mind: Mind) -> list[int]:
    """The pieces that fall to it. They are dealt out in turn, the stealthiest thief first."""
    view = mind.view
    loot = list(view.loot())
    if not view.has_allies or mind.me.creature.animal:
        return [] if mind.me.creature.animal else loot
    better: i64 = 0
    thieves: i64 = 1
    for ally in view.allies():
        if ally.active and not ally.creature.animal:
            thieves += 1
            better += 1 if _rank(ally) > _rank(mind.me) else 0
    return sorted(loot)[better::thieves]


def _rank(unit: Unit) -> i64:
    creature = unit.role.creature  # or the job would change hands as spells come and go
    stealth = creature.stealth - (5 if creature.heavy_armour else 0)
    stealth += 100 if unit.role.plan else -100 if unit.role.follow >= 0 else 0
    # One who has had its piece goes to the back, or what is left would be dealt to it again.
    return (stealth - 1024 * unit.loot) * 1024 - unit.index


def job_unfinished(mind: Mind, way_out: i64) -> bool:
    """Whether it should stay within reach, for loot that may be dropped or a friend to wake."""
    view = mind.view
    if view.loot():
        return True
    if mind.me.loot or not view.has_allies or way_out == NOWHERE:
        return False
    if not mind.hurt() and any(_is_helpless(ally) for ally in view.allies()):
        return True
    route = view.toward(way_out)
    return any(ally.loot and route.cost(ally.square) > _ALMOST_OUT for ally in view.allies())


def job_done(mind: Mind) -> bool:
    """Whether all the loot is taken, and no ally has any still to get out."""
    view = mind.view
    taken = view.intruding and view.objective.kind == STEAL and not view.loot()
    return taken and not any(ally.active and ally.loot for ally in view.allies())


def ally_in_trouble(mind: Mind) -> bool:
    view = mind.view
    return view.has_allies and any(_needs_help(mind, ally) for ally in view.allies())


def would_help(mind: Mind) -> bool:
    """The one with the loot leaves that to the others."""
    return ally_in_trouble(mind) and not mind.me.loot


def _needs_help(mind: Mind, ally: Unit) -> bool:
    struck = mind.is_under_attack(ally)
    return (struck and ally.active and not ally.unheeded) or _is_helpless(ally)


def _is_helpless(ally: Unit) -> bool:
    return ally.active and not ally.unheeded and not ally.creature.can_act


def friend_to_help(mind: Mind) -> Unit | None:
    """The nearest ally in trouble, if it could get there in time."""
    view, best, least = mind.view, None, i64(_WITHIN_CALL)
    for ally in view.allies():
        if _needs_help(mind, ally):
            cost = view.toward(ally.square).cost(mind.me.square)
            if cost < least:
                best, least = ally, cost
    return best


def has_straggler(mind: Mind) -> bool:
    """Whether one who follows it has fallen farther behind than it scouts ahead."""
    view, me = mind.view, mind.me
    return view.has_allies and any(
        ally.active
        and ally.role.follow == me.index
        and not ally.loot
        and ally.role.follow_gap * FOOT + _SCOUTS_AHEAD
        < view.toward(me.square).cost(ally.square)
        < FAR
        for ally in view.allies()
    )


def thief(mind: Mind) -> Unit | None:
    """The ally who goes for the loot, if there is loot and none of it falls to this one."""
    view = mind.view
    if not view.has_allies or not view.intruding or not view.loot() or my_loot(mind):
        return None
    best: Unit | None = None
    for ally in view.allies():
        if ally.active and not ally.creature.animal and (best is None or _rank(ally) > _rank(best)):
            best = ally
    return best


def can_win(mind: Mind) -> bool:
    """Whether it has allies at hand, and with them a quarter more hit points than the enemy."""
    view, me = mind.view, mind.me
    ours: i64 = 0
    for ally in view.allies():
        if (
            ally.active
            and ally.role.master < 0
            and view.toward(me.square).cost(ally.square) <= _AT_HAND
        ):
            ours += ally.hp
    theirs: i64 = 0
    for foe in view.foes:
        if foe.in_contact and not foe.out and foe.creature.can_act:
            theirs += foe.hp
    return ours > 0 and 0 < 5 * theirs <= 4 * (ours + me.hp)
