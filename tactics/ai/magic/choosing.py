"""The behaviour that casts spells. Those that do damage are attacks, and are chosen as such."""

from mypy_extensions import i64

from tactics.ai.intruder import goals, teamwork
from tactics.ai.magic import battling, passing, scheming
from tactics.ai.memory.mind import AGAIN, PASS, Mind


def cast(mind: Mind) -> i64:
    fights = _is_in_a_fight(mind)
    action = (battling.best_spell(mind) if fights else None) or passing.best_spell(mind)
    unnoticed = not fights and mind.view.intruding and mind.view.hidden()
    if action is None and unnoticed and not mind.me.loot:
        action = scheming.best_spell(mind)
    if action is None or not mind.view.attempt(action):
        return PASS
    mind.study, mind.daunted = None, 0
    return AGAIN


def _is_in_a_fight(mind: Mind) -> bool:
    """A hidden sneak joins one only to help an ally."""
    view = mind.view
    if not view.intruding:
        return True
    if teamwork.would_help(mind):
        return True
    return not view.hidden() and (mind.hunted() or goals.must_fight(mind))
