"""Actions that end a sneak's hiding, and the moments at which it can afford them."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.intruder import creeping, watching
from tactics.ai.memory.mind import Mind
from tactics.ai.planning.dangers import Dangers
from tactics.ai.planning.risk import PERCENT
from tactics.ai.planning.situation import Situation
from tactics.ai.planning.study import NOWHERE_TO_GO
from tactics.engine.model.actions import FREE, HIDE, Action

SLIGHT: Final = 2 * PERCENT


def standing(mind: Mind) -> Situation:
    """With the enemies, for judging its own square."""
    at = creeping.situation(mind, watching.prices(mind), NOWHERE_TO_GO)
    watching.foresee(mind, watching.feared(mind, mind.memory.tracks), at)
    return at


def can_afford(mind: Mind, verb: i64) -> bool:
    """Whether it can do that unnoticed, and Hide again before anyone comes."""
    view, me = mind.view, mind.me
    hide = view.cost(HIDE)
    if view.rules.hide_first or (hide != FREE and not me.turn.times_payable(hide, view.cost(verb))):
        return False
    return Dangers(view, standing(mind)).showing(me.square, me.stirred) < SLIGHT


def places_for(mind: Mind, verb: i64, squares: list[int]) -> list[int]:
    """Those on which it could do that unnoticed, once it has kept still."""
    if mind.stays_hidden(verb, True):
        return squares
    if mind.view.rules.hide_first:
        return []
    dangers = Dangers(mind.view, standing(mind))
    return [s for s in squares if dangers.showing(s, False) < SLIGHT]


def unnoticed(mind: Mind, action: Action) -> bool:
    """Take the action, if it keeps its hiding or can afford to lose it."""
    return mind.quietly(action) or (can_afford(mind, action.verb) and mind.view.attempt(action))
