"""The best of the castings that a creature has thought of."""

from typing import final

from mypy_extensions import i64

from tactics.ai.memory.mind import Mind
from tactics.ai.memory.slots import can_spare
from tactics.engine.actions.aiming import casting_refusal
from tactics.engine.actions.verb import casting_cost
from tactics.engine.model.actions import CAST, Action
from tactics.engine.model.casting import Casting
from tactics.engine.model.spell import MINUTES


@final
class Offers:
    """A casting must be worth more than `least`."""

    def __init__(self, least: i64) -> None:
        self.best: Action | None = None
        self.worth = least

    def add(self, action: Action, worth: i64) -> None:
        if worth > self.worth:
            self.best, self.worth = action, worth


def castable(mind: Mind) -> list[int]:
    """The spells that it could cast now, but for those that are attacks."""
    me = mind.me
    return [
        number
        for number, spell in enumerate(me.creature.magic.spells)
        if not spell.hurts
        and spell.time != MINUTES
        and me.turn.can_pay(casting_cost(mind.view.rules, me, number))
        and not casting_refusal(mind.view, number, 0)
        and can_spare(mind, number, 0)
    ]


def reach_after(mind: Mind, number: i64) -> i64:
    """The movement that it would have left in this turn, having cast that spell."""
    rules = mind.view.rules
    return rules.combat_system.reach_after(mind.me, CAST, casting_cost(rules, mind.me, number))


def concentration(mind: Mind) -> Casting | None:
    for casting in mind.view.own_castings():
        if casting.caster == mind.me.index and casting.spell.concentration:
            return casting
    return None
