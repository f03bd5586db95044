"""Combat in the fourth edition: a standard, a move and a minor action, and flat modifiers."""

from typing import Final, final

from mypy_extensions import i64

from tactics.engine.dice.rolling import Dice
from tactics.engine.interface.combat import Combat
from tactics.engine.interface.table import Table
from tactics.engine.interface.terms import COVERED, Terms
from tactics.engine.model.actions import DISENGAGE, MINOR, MOVE_ACTION, RUN, SNEAK
from tactics.engine.model.conventions import Conventions
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.roll import Roll
from tactics.engine.model.turn import Turn
from tactics.engine.model.unit import Unit
from tactics.rules.combat.positions import flanks, half_speed
from tactics.world.measure import FOOT, HALF_COVER, LIGHTLY_OBSCURED, NO_COVER, SQUARE

_RUN_BONUS: Final = 2 * SQUARE


@final
class FourthEdition(Combat):
    def __init__(self, options: Options) -> None:
        conventions = Conventions(advantage=False, darkvision_is_clear=True, tremors_see=True)
        super().__init__("4e", options, conventions)
        self.buys_movement = True
        self.handling_cost = MINOR
        self.shots_provoke = self.crowded_shots
        self.has_surprise_round = True
        self.free_interaction = options.reading(
            "free_interaction", False, "One door, lamp or piece of loot a turn is free, as in 5e"
        )
        self.sleepers_prone = options.reading(
            "sleepers_prone", False, "A sleeper is also prone, and must stand up on waking"
        )
        if options.reading("quick_spells", False, "A bonus-action spell takes only a minor action"):
            self.quick_spell_cost = MINOR
        self._coup_de_grace: Final = options.reading(
            "coup_de_grace", False, "An attack on an adjacent sleeper is a coup de grace"
        )

    def fill(self, turn: Turn, creature: Creature, surprise_round: bool) -> None:
        turn.standard = 1
        turn.move = turn.minor = not surprise_round

    def stand_up(self, unit: Unit) -> None:
        unit.turn.pay(MOVE_ACTION)

    def pace_cost(self, creature: Creature, verb: i64) -> i64:
        return MOVE_ACTION

    def movement_from(self, creature: Creature, verb: i64) -> i64:
        if verb == DISENGAGE:
            return SQUARE
        if verb == SNEAK:
            return half_speed(creature)
        return creature.speed * FOOT + (i64(_RUN_BONUS) if verb == RUN else i64(0))

    def change_pace(self, unit: Unit, verb: i64) -> str:
        if verb == RUN:
            unit.running = True
            return "run"
        return "shift" if verb == DISENGAGE else "sneak" if verb == SNEAK else ""

    def renew_reactions(self, battle: Table, unit: Unit) -> None:
        """An opportunity attack comes once in each enemy's turn, not once a round."""
        super().renew_reactions(battle, unit)
        for contact in battle.watching[unit.index]:
            contact.target.reaction = not contact.target.surprised

    def provokes(self, adjacent: bool, leaves_reach: bool) -> bool:
        return adjacent

    def weigh(self, battle: Table, terms: Terms) -> None:
        attacker, attack = terms.attacker, terms.attack
        if terms.unseen_attacker:
            _favour(terms, "unseen attacker")
        if not attack.radius and terms.unseen_target:
            terms.penalise(5, "unseen target")
        elif not attack.radius and terms.sensing.obscurement == LIGHTLY_OBSCURED:
            terms.penalise(2, "lightly obscured")
        cover = terms.cover(
            enemies_count=not attack.melee and not attack.radius, allies_count=False
        )
        if cover != NO_COVER:
            terms.penalise(2 if cover == HALF_COVER else 5, COVERED[cover])
        if attacker.prone:
            terms.penalise(2, "prone")
        if attacker.running:
            terms.penalise(5, "ran")
        self._weigh_target(terms)
        if terms.at_long_range():
            terms.penalise(2, "long range")
        if attack.melee and flanks(battle, attacker, terms.target):
            _favour(terms, "flanking")
        if terms.favoured:
            terms.bonus += 2

    def _weigh_target(self, terms: Terms) -> None:
        target, attack = terms.target, terms.attack
        if target.running:
            _favour(terms, "target ran")
        if target.creature.asleep:
            _favour(terms, "target asleep")
            terms.defend(-5, "helpless")
            terms.deadly = terms.adjacent and self._coup_de_grace and not attack.radius
        if target.creature.outlined and not terms.unseen_target:
            _favour(terms, "target outlined")
        if target.surprised:
            _favour(terms, "target surprised")
        if target.prone and attack.melee:
            _favour(terms, "target prone")
        elif target.prone and not terms.adjacent and not attack.radius:
            terms.defend(2, "target prone")

    def critical_face(self, terms: Terms) -> i64:
        """A 20 always hits, but is critical only if its total would hit."""
        if terms.deadly:
            return self.hit_face(terms)
        return 20 if 20 + terms.bonus >= terms.armour else 21

    def sneak_attacks(self, battle: Table, terms: Terms) -> bool:
        return terms.favoured

    def damage(self, dice: Dice, stream: i64, roll: Roll, critical: bool) -> i64:
        if critical:
            return roll.count * roll.sides + roll.bonus
        return dice.total(stream, roll.count, roll.sides) + roll.bonus

    def slays(self, terms: Terms, damage: i64) -> bool:
        """A coup de grace for half of the target's hit points."""
        return terms.deadly and damage >= max(1, terms.target.creature.hp // 2)


def _favour(terms: Terms, circumstance: str) -> None:
    """Combat advantage, which the blinded do not get."""
    if terms.sensing.visible or not terms.attacker.creature.blinded:
        terms.favour(circumstance)
