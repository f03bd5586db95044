"""Combat in the fifth edition: an action, a bonus action, and movement to split at will."""

from typing import final

from mypy_extensions import i64

from tactics.engine.dice.rolling import ADVANTAGE, STRAIGHT, Dice
from tactics.engine.interface.checks import edge_of
from tactics.engine.interface.combat import Combat
from tactics.engine.interface.table import Table
from tactics.engine.interface.terms import COVERED, Terms
from tactics.engine.model.actions import DISENGAGE, MINOR, STANDARD
from tactics.engine.model.contact import SEEN
from tactics.engine.model.conventions import Conventions
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.roll import Roll
from tactics.engine.model.turn import Turn
from tactics.engine.model.unit import Unit
from tactics.world.measure import FOOT, HALF_COVER, NO_COVER


@final
class FifthEdition(Combat):
    def __init__(self, options: Options) -> None:
        conventions = Conventions(advantage=True, darkvision_is_clear=False, tremors_see=False)
        super().__init__("5e", options, conventions)
        self.free_interaction = True
        self.allies_hinder = True
        self.quick_spell_cost = MINOR
        self.surprise_lasts_round = options.reading(
            "surprise_lasts_round",
            True,
            "The surprised have no reaction until the round ends, and not just their lost turn",
        )

    def fill(self, turn: Turn, creature: Creature, surprise_round: bool) -> None:
        turn.standard, turn.minor = 1, True
        turn.movement = creature.speed * FOOT

    def stand_up(self, unit: Unit) -> None:
        unit.turn.movement -= unit.creature.speed // 2 * FOOT

    def pace_cost(self, creature: Creature, verb: i64) -> i64:
        quick = creature.nimble if verb == DISENGAGE else creature.cunning
        return MINOR if quick else STANDARD

    def movement_from(self, creature: Creature, verb: i64) -> i64:
        return i64(0) if verb == DISENGAGE else creature.speed * FOOT

    def change_pace(self, unit: Unit, verb: i64) -> str:
        return "disengage" if verb == DISENGAGE else "dash"

    def provokes(self, adjacent: bool, leaves_reach: bool) -> bool:
        return leaves_reach

    def weigh(self, battle: Table, terms: Terms) -> None:
        attacker, target = terms.attacker, terms.target
        if terms.unseen_attacker:
            terms.favour("unseen attacker")
        if terms.unseen_target:
            terms.hamper("unseen target")
        cover = terms.cover(enemies_count=True, allies_count=True)
        if cover != NO_COVER:
            terms.defend(2 if cover == HALF_COVER else 5, COVERED[cover])
        if attacker.prone:
            terms.hamper("prone")
        if target.creature.outlined and not terms.unseen_target:
            terms.favour("target outlined")
        if target.creature.asleep:
            terms.favour("target asleep")
            terms.deadly = terms.adjacent
        if target.prone and terms.adjacent:
            terms.favour("target prone")
        elif target.prone:
            terms.hamper("target prone")
        if terms.at_long_range():
            terms.hamper("long range")
        if not terms.attack.melee and self.crowded_shots and _crowded(battle, attacker):
            terms.hamper("an enemy beside it")
        terms.edge = edge_of(terms.favoured, terms.hampered)

    def critical_face(self, terms: Terms) -> i64:
        return self.hit_face(terms) if terms.deadly else i64(20)

    def sneak_attacks(self, battle: Table, terms: Terms) -> bool:
        if terms.edge != STRAIGHT:
            return terms.edge == ADVANTAGE
        for contact in battle.watched[terms.target.index]:
            other = contact.observer
            able = other is not terms.attacker and other.active and other.creature.can_act
            if able and battle.in_touch(other, terms.target):
                return True
        return False

    def damage(self, dice: Dice, stream: i64, roll: Roll, critical: bool) -> i64:
        count = roll.count * 2 if critical else roll.count
        return dice.total(stream, count, roll.sides) + roll.bonus


def _crowded(battle: Table, unit: Unit) -> bool:
    for contact in battle.watched[unit.index]:
        enemy = contact.observer
        watches = (
            enemy.active
            and contact.known.level == SEEN
            and not enemy.surprised
            and not enemy.unheeded
        )
        if watches and enemy.creature.can_act and battle.apart(enemy, unit) <= 1:
            return True
    return False
