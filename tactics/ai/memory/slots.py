"""The spell slots that a creature must keep back."""

from mypy_extensions import i64

from tactics.ai.memory.mind import Mind
from tactics.engine.model.actions import CAST
from tactics.engine.model.unit import Unit
from tactics.world.measure import FAR


def knows(unit: Unit, aim: i64) -> bool:
    """Whether it could still cast a spell at that kind of thing."""
    spells = unit.creature.magic.spells
    return any(spells[n].aim == aim and unit.slot_for(n, 0) >= 0 for n in range(len(spells)))


def can_spare(mind: Mind, number: i64, least: i64) -> bool:
    """Whether casting this leaves it as well able to cast what the job itself calls for."""
    me, magic = mind.me, mind.me.creature.magic
    slot = me.slot_for(number, least)
    if slot <= 0:
        return slot == 0
    needed = _needed(mind, number)
    return _met(mind, magic.after(me.spent, number, slot), needed) == _met(mind, me.spent, needed)


def _met(mind: Mind, spent: tuple[int, ...], needed: list[tuple[int, int]]) -> i64:
    magic, met = mind.me.creature.magic, i64(0)
    for number, least in needed:
        slot = magic.slot_for(spent, number, least)
        if slot >= 0:
            spent, met = magic.after(spent, number, slot), met + 1
    return met


def _needed(mind: Mind, but: i64) -> list[tuple[int, int]]:
    """Those of its plan, and a teleport for each part of its way that cannot be walked."""
    view, me, memory = mind.view, mind.me, mind.memory
    needed: list[tuple[int, int]] = []
    for stop in [] if memory.plan_broken else me.role.plan[memory.stop :]:
        if stop.casting is not None and stop.casting.verb == CAST:
            needed.append((stop.casting.item, stop.casting.slot))
    for number, spell in enumerate(me.creature.magic.spells):
        if spell.teleports and number != but and view.intruding and view.objective.exits:
            walled_in = [s for s in view.loot() if view.toward(s).cost(me.square) == FAR]
            start = walled_in[0] if walled_in else me.square
            trapped = all(view.toward(out).cost(start) == FAR for out in view.objective.exits)
            return needed + [(number, 0)] * (int(len(walled_in) > 0) + int(trapped))
    return needed
