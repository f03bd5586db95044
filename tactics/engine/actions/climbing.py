"""The check to climb, and the harm of a fall."""

from typing import Final

from mypy_extensions import i64

from tactics.engine.actions import leaving
from tactics.engine.battlefield import Battlefield
from tactics.engine.dice.rolling import COMBAT, STRAIGHT
from tactics.engine.events.turns import ClimbTried, Fell, StoodUp
from tactics.engine.interface.checks import check_by
from tactics.engine.magic import castings
from tactics.engine.model.roll import Roll
from tactics.engine.model.unit import Unit
from tactics.world.passages import Passage

_MOST_DICE: Final = 20


def climbs(battle: Battlefield, unit: Unit, passage: Passage) -> bool:
    """One who fails gets nowhere, and may try again."""
    check, counted = (
        check_by(unit.creature, unit.creature.athletics, STRAIGHT),
        battle.tally.stealth_dice,
    )
    total = check.roll(battle, unit.dice + COMBAT, passage.dc)
    battle.tally.stealth_dice = counted  # a climb is no part of what stealth costs in dice
    if battle.narrating:
        battle.tell(ClimbTried(unit.index, passage.end, battle.roll_told(), passage.dc))
    return total >= passage.dc


def fall_dice(feet: i64) -> Roll:
    return Roll(min(_MOST_DICE, feet // 10), 6)


def land(battle: Battlefield, unit: Unit, feet: i64) -> None:
    """Prone, if the fall hurt."""
    dice = fall_dice(feet)
    damage = battle.dice.total(unit.dice + COMBAT, dice.count, dice.sides) if dice.count else i64(0)
    lost = min(unit.hp, damage)
    unit.hp, unit.prone = unit.hp - lost, damage > 0
    battle.tally.damage_taken += lost if unit.team == battle.side else 0
    if battle.narrating:
        battle.tell(Fell(unit.index, feet, damage, unit.hp))
    if unit.hp <= 0:
        leaving.drop(battle, unit)
    elif damage:
        castings.after_damage(battle, unit, damage)


def stand_up(battle: Battlefield, unit: Unit) -> None:
    """As soon as it can."""
    if not unit.creature.asleep and not unit.surprised and unit.creature.speed:
        unit.prone = False
        battle.combat.stand_up(unit)
        if battle.narrating:
            battle.tell(StoodUp(unit.index))
