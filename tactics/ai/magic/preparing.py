"""The spells that are cast before the first turn."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.magic import boons
from tactics.ai.magic.offers import Offers, concentration
from tactics.ai.memory.mind import Mind
from tactics.ai.planning.risk import PERCENT
from tactics.engine.model.actions import CAST, Action
from tactics.engine.model.cast import ASSASSINATE, STEAL
from tactics.world.measure import NOWHERE
from tactics.world.veils import WARD

_ALL_NIGHT: Final = 4800  # rounds. A household does not know when they will come


def next_spell(mind: Mind) -> Action | None:
    offers, party = Offers(PERCENT), [mind.me, *mind.view.allies()]
    for number, spell in enumerate(mind.me.creature.magic.spells):
        busy = spell.concentration and (
            concentration(mind) is not None or _plans_to_concentrate(mind)
        )
        # A second casting of a cantrip ends its first.
        kept_up = not spell.level and any(
            c.spell is spell and c.caster == mind.me.index for c in mind.view.own_castings()
        )
        if busy or kept_up or mind.me.slot_for(number, 0) < 0:
            continue
        if mind.view.intruding and mind.sneaks:
            boons.offer(mind, offers, number, party)
        elif spell.veil == WARD and spell.rounds >= _ALL_NIGHT and not mind.view.intruding:
            square = _unwarded(mind)
            if square != NOWHERE and not _has_warded(mind):
                return Action(CAST, square, item=number)
    return offers.best


def _plans_to_concentrate(mind: Mind) -> bool:
    spells, planned = mind.me.creature.magic.spells, [stop.casting for stop in mind.me.role.plan]
    return any(c is not None and c.verb == CAST and spells[c.item].concentration for c in planned)


def _has_warded(mind: Mind) -> bool:
    """One each, or it would have no slot left for a fight."""
    return any(c.caster == mind.me.index and c.spell.veil == WARD for c in mind.view.own_castings())


def _unwarded(mind: Mind) -> i64:
    """The first place that it expects intruders to make for, and that has no ward yet."""
    goal = mind.view.objective
    places = list(goal.loot) if goal.kind == STEAL else goal.exits
    for place in [goal.target_start] if goal.kind == ASSASSINATE else places:
        veils = [c.veil for c in mind.view.own_castings() if c.spell.veil == WARD]
        if not any(veil is not None and veil.holds(place) for veil in veils):
            return place
    return NOWHERE
