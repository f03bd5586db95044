"""What a stop of a plan can wait for. Each is judged by what the creature itself knows."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.memory.mind import Mind
from tactics.ai.prediction.track import LONG_AGO
from tactics.engine.events.turns import Intent
from tactics.engine.model.cast import ALLY_SIGNALLED, ENEMY_PASSED, WAY_CLEAR, Waypoint
from tactics.engine.model.contact import Foe
from tactics.world.measure import FAR, NOWHERE

INTENTS: Final = {
    WAY_CLEAR: Intent.AWAIT_CLEAR,
    ENEMY_PASSED: Intent.AWAIT_PASSING,
    ALLY_SIGNALLED: Intent.AWAIT_SIGNAL,
}

# In squares.
_WAY_AHEAD: Final = 12
_PASSES_WITHIN: Final = 12
_GONE_BY: Final = 3  # farther off than it was at its nearest


def has_come(mind: Mind, stop: Waypoint) -> bool:
    if stop.until == WAY_CLEAR:
        return _is_clear(mind)
    if stop.until == ENEMY_PASSED:
        return _has_passed(mind, mind.view.foe(stop.watched))
    # One who has fallen or left will never give it.
    lost = any(ally.index == stop.watched and not ally.active for ally in mind.view.allies())
    asked = [s for s in mind.me.role.plan[: mind.memory.stop + 1] if s.watched == stop.watched]
    return lost or mind.me.signals.count(stop.watched) >= len(asked)


def _is_watched(mind: Mind, foe: Foe) -> bool:
    return not foe.out and (foe.in_contact or foe.relayed >= mind.view.round - 1)


def _is_clear(mind: Mind) -> bool:
    """No waking enemy that it perceives could see, hear or smell a hider on the next stretch."""
    view, me, memory = mind.view, mind.me, mind.memory
    later = me.role.plan[memory.stop + 1 :]
    goals = [later[0].square] if later else list(view.loot()) or view.objective.exits
    way = list(view.toward(goals[0]).squares_after(me.square, _WAY_AHEAD)) if goals else []
    for foe in view.foes:
        if _is_watched(mind, foe) and foe.creature.can_act:
            for square in [me.square, *way]:
                if view.sensed_by(foe, square).reaches():
                    return False
    return True


def _has_passed(mind: Mind, foe: Foe | None) -> bool:
    """It has come near, and is now going away or is lost."""
    memory = mind.memory
    if foe is None or foe.square == NOWHERE or foe.sign or foe.out:
        return foe is not None and foe.out
    apart, watched = mind.board.apart(mind.me.square, foe.square), _is_watched(mind, foe)
    since_arriving = mind.view.round - foe.when < memory.awaited + i64(watched)
    if apart <= _PASSES_WITHIN and (watched or since_arriving):
        memory.closest = min(memory.closest, apart)
    return memory.closest != FAR and (not watched or apart >= memory.closest + _GONE_BY)


def all_poised(mind: Mind, stop: Waypoint) -> bool:
    for ally in mind.view.allies():
        joins = any(each.together and each.victim == stop.victim for each in ally.role.plan)
        if joins and ally.active and ally.poised != stop.victim:
            return False
    return True


def is_dealt_with(mind: Mind, victim: i64) -> bool:
    """Once it is, one whom no other has noticed is no longer hunted."""
    view, foe = mind.view, mind.view.foe(victim)
    if foe is None or not foe.out:
        return False
    if not mind.memory.plan_broken and not any(view.noticed_by(other) for other in view.foes):
        mind.memory.noticed = LONG_AGO
    return True
