"""Saving throws."""

from mypy_extensions import i64

from tactics.engine.battlefield import Battlefield
from tactics.engine.dice.rolling import COMBAT, STRAIGHT
from tactics.engine.events.magic import SaveRolled
from tactics.engine.events.rolls import D20
from tactics.engine.model.creature import Creature
from tactics.engine.model.spell import DEXTERITY
from tactics.engine.model.unit import Unit
from tactics.world.measure import HALF_COVER, NO_COVER


def face_needed(creature: Creature, ability: i64, dc: i64) -> i64:
    """From 1 to 21. A sleeper fails any save of Strength or Dexterity."""
    helpless = creature.asleep and ability <= DEXTERITY
    return i64(21) if helpless else max(1, min(21, dc - creature.saves[ability]))


def cover_bonus(cover: i64, ability: i64) -> i64:
    return 0 if ability != DEXTERITY or cover == NO_COVER else 2 if cover == HALF_COVER else 5


def saves(
    battle: Battlefield, unit: Unit, ability: i64, dc: i64, against: str, bonus: i64 = 0
) -> bool:
    needed, roll = face_needed(unit.creature, ability, dc - bonus), None
    face: i64 = 0
    if not unit.creature.asleep or ability > DEXTERITY:
        face = battle.dice.d20(unit.dice + COMBAT, STRAIGHT, needed, needed)
        if battle.narrating:
            roll = D20(face, STRAIGHT, 0, unit.creature.saves[ability], bonus)
    if battle.narrating:
        battle.tell(SaveRolled(unit.index, ability, against, roll, dc))
    return face >= needed
