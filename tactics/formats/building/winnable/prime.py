"""Creatures at the best that the spells in a battle could make them."""

from tactics.engine.model.cast import Role
from tactics.engine.model.change import Change
from tactics.engine.model.creature import Creature

_HINDRANCES = ("perception-disadvantage", "heavy-armour")


def at_their_best(cast: list[Role]) -> dict[Role, Creature]:
    """Under all that helps in every spell at once, whoever casts it and on whom."""
    spells = [spell for role in cast for spell in role.creature.magic.spells]
    gifts = {gift.bit: gift for s in spells for gift in (s.change, s.onset) if gift is not None}
    boons = [
        Change(
            traits=tuple(trait for trait in gift.traits if trait not in _HINDRANCES),
            perception=max(0, gift.perception),
            bonus_die=gift.bonus_die,
        )
        for gift in gifts.values()
    ]
    return {role: role.creature.altered(boons) if boons else role.creature for role in cast}


def teleports(role: Role) -> bool:
    return any(spell.teleports for spell in role.creature.magic.spells)
