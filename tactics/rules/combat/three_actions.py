"""Combat in Pathfinder's second edition: any three actions, and four degrees of success."""

from typing import Final, final

from mypy_extensions import i64

from tactics.engine.dice.degrees import CRITICAL_SUCCESS, SUCCESS, least_face
from tactics.engine.dice.rolling import Dice
from tactics.engine.interface.combat import Combat
from tactics.engine.interface.table import Table
from tactics.engine.interface.terms import COVERED, Terms
from tactics.engine.model.actions import DASH, DISENGAGE, SNEAK, STANDARD, TWO_ACTIONS
from tactics.engine.model.conventions import Conventions
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.roll import Roll
from tactics.engine.model.turn import Turn
from tactics.engine.model.unit import Unit
from tactics.rules.combat.positions import flanks, half_speed
from tactics.world.measure import FOOT, HALF_COVER, LIGHTLY_OBSCURED, NO_COVER, SQUARE

_CONCEALED_DC: Final = 5
_HIDDEN_DC: Final = 11


def cover_bonus(cover: i64) -> i64:
    """To AC and to Stealth."""
    return 0 if cover == NO_COVER else 2 if cover == HALF_COVER else 4


@final
class ThreeActions(Combat):
    """Dash and Run are Stride, and Disengage is Step."""

    def __init__(self, options: Options) -> None:
        conventions = Conventions(advantage=False, darkvision_is_clear=True, tremors_see=False)
        super().__init__("pf2e", options, conventions)
        self.buys_movement = True
        self.shots_provoke = self.crowded_shots
        self.has_multiattack = self.sneak_attacks_once = self.has_surprise = False
        if options.reading("two_action_spells", True, "A spell takes two actions, and not one"):
            self.spell_cost = self.quick_spell_cost = TWO_ACTIONS
        self._both_flat_checks: Final = options.reading(
            "both_flat_checks",
            False,
            "A target that is hidden and concealed takes the DC 5 flat check as well as the DC 11",
        )

    def fill(self, turn: Turn, creature: Creature, surprise_round: bool) -> None:
        turn.standard = 3

    def stand_up(self, unit: Unit) -> None:
        unit.turn.pay(STANDARD)

    def pace_cost(self, creature: Creature, verb: i64) -> i64:
        return STANDARD

    def movement_from(self, creature: Creature, verb: i64) -> i64:
        if verb == DISENGAGE:
            return SQUARE if creature.speed >= 10 else 0
        return half_speed(creature) if verb == SNEAK else creature.speed * FOOT

    def change_pace(self, unit: Unit, verb: i64) -> str:
        return "step" if verb == DISENGAGE else "sneak" if verb == SNEAK else ""

    def has_hand_free(self, turn: Turn) -> bool:
        """No action is set apart for that, so the first of a turn stands for one."""
        return turn.standard > 0 and not turn.handled

    def one_move(self, unit: Unit) -> i64:
        turn = unit.turn
        unspent = turn.standard > 0 and not turn.dashes
        return self.movement_after(unit, DASH) if unspent else turn.movement

    def reacts(self, creature: Creature) -> bool:
        return creature.reactive_strike

    def provokes(self, adjacent: bool, leaves_reach: bool) -> bool:
        return True

    def weigh(self, battle: Table, terms: Terms) -> None:
        attacker = terms.attacker
        if attacker.turn.struck:
            terms.penalise(5 * min(2, attacker.turn.struck), "a further Strike")
        if attacker.prone:
            terms.penalise(2, "prone")
        if terms.at_long_range():
            terms.penalise(2 * terms.ranges_past(), "long range")
        cover = terms.cover(enemies_count=False, allies_count=False)
        if cover != NO_COVER:
            terms.defend(cover_bonus(cover), COVERED[cover])
        elif terms.cover(enemies_count=True, allies_count=True) != NO_COVER:
            terms.defend(1, "a creature in the way")
        _weigh_guard(battle, terms)
        if not terms.attack.radius:
            terms.flat_checks = self._flat_checks(terms)

    def _flat_checks(self, terms: Terms) -> tuple[int, ...]:
        concealed = terms.sensing.obscurement == LIGHTLY_OBSCURED
        if not terms.unseen_target:
            return (_CONCEALED_DC,) if concealed else ()
        both = concealed and self._both_flat_checks
        return (_HIDDEN_DC, _CONCEALED_DC) if both else (_HIDDEN_DC,)

    def hit_face(self, terms: Terms) -> i64:
        return least_face(SUCCESS, terms.bonus, terms.armour)

    def critical_face(self, terms: Terms) -> i64:
        return least_face(CRITICAL_SUCCESS, terms.bonus, terms.armour)

    def sneak_attacks(self, battle: Table, terms: Terms) -> bool:
        return terms.favoured

    def damage(self, dice: Dice, stream: i64, roll: Roll, critical: bool) -> i64:
        return (dice.total(stream, roll.count, roll.sides) + roll.bonus) * (2 if critical else 1)


def _weigh_guard(battle: Table, terms: Terms) -> None:
    """A target is off-guard once, for however many causes."""
    target = terms.target
    if terms.unseen_attacker:
        terms.favour("unseen attacker")
    if terms.attack.melee and flanks(battle, terms.attacker, target):
        terms.favour("flanking")
    if target.creature.outlined and not terms.unseen_target:
        terms.favour("target outlined")
    if target.creature.asleep:
        terms.favour("target asleep")
        terms.defend(-4, "unconscious")
    elif target.prone:
        terms.favour("target prone")
    if terms.favoured:
        terms.defend(-2, "off-guard")
