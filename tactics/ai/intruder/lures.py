"""The means of making a noise somewhere else: a pebble, or a spell that needs no words."""

from typing import Final, final

from mypy_extensions import i64

from tactics.ai.memory.mind import Mind
from tactics.engine.actions.verb import casting_cost
from tactics.engine.interface.rules import whispers
from tactics.engine.model.actions import CAST, STANDARD, THROW, Action
from tactics.engine.model.spell import ITS_CASTING, NO_VEIL, POINT


@final
class Lure:
    def __init__(self, verb: i64, item: i64, feet: i64, noise: i64, keeps_hiding: bool) -> None:
        self.verb: Final = verb
        self.feet: Final = feet
        self.noise: Final = noise
        self.keeps_hiding: Final = keeps_hiding
        self._item: Final = item

    def at(self, square: i64) -> Action:
        return Action(self.verb, square, item=self._item)


def would_break_a_spell(mind: Mind) -> bool:
    """Whether it is under one that ends if it casts another."""
    view = mind.view
    return any(
        c.spell.ends_on & ITS_CASTING and view.holds(c, mind.me) for c in view.own_castings()
    )


def best_lure(mind: Mind) -> Lure:
    """A cantrip, where it is no worse than the pebble in any way."""
    rules, me, house = mind.view.rules, mind.me, mind.view.rules.house_options
    feet = i64(0) if me.creature.animal else house.throw_range
    best = Lure(THROW, 0, feet, house.speech, rules.keeps_hiding(me.creature, THROW))
    for number, spell in enumerate(me.creature.magic.spells):
        whispered = whispers(rules, me.creature, spell)
        only_noise = spell.aim == POINT and spell.change is None and spell.veil == NO_VEIL
        quiet = whispered or not spell.verbal
        if only_noise and spell.noise and quiet and not spell.level and not spell.teleports:
            hidden = whispered or rules.keeps_hiding(me.creature, CAST)
            as_good = spell.feet >= best.feet and (hidden or not best.keeps_hiding)
            as_good = as_good and casting_cost(rules, me, number) <= STANDARD
            if (as_good or not best.feet) and not would_break_a_spell(mind):
                best = Lure(CAST, number, spell.feet, spell.noise, hidden)
    return best
