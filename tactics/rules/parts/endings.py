"""What ends hiding, besides being noticed."""

from typing import ClassVar, Final, final

from mypy_extensions import i64

from tactics.engine.actions.verbs import VERBS
from tactics.engine.interface.table import Table
from tactics.engine.model.actions import ATTACK, CAST, DASH, HIDE, MOVE, SIGNAL, SNEAK, THROW, WAIT
from tactics.engine.model.attack import Attack
from tactics.engine.model.contact import Contact
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.unit import Unit
from tactics.rules.parts.part import NOISE, OWN_ATTACK, Part, Parts


@final
class OneState(Part):
    name: ClassVar[str] = "one-state"
    meaning: ClassVar[str] = (
        "A creature is hidden from everyone or from nobody, so one find ends it for all"
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self.rules.one_state = True


class AttackEndsHiding(Part):
    name: ClassVar[str] = "attack-ends-hiding"
    meaning: ClassVar[str] = "An attack ends its maker's hiding, once it is resolved"
    slot: ClassVar[str] = OWN_ATTACK

    def after_attack(self, battle: Table, unit: Unit, attack: Attack) -> None:
        battle.unhide(unit, "own attack")

    def keeps_hiding(self, creature: Creature, verb: i64) -> bool:
        return verb != ATTACK

    def hides_through(self, creature: Creature, attack: Attack) -> bool:
        return False


@final
class OpenAttackEndsHiding(AttackEndsHiding):
    name: ClassVar[str] = "open-attack-ends-hiding"
    meaning: ClassVar[str] = "An attack ends its maker's hiding, unless it is subtle"

    def after_attack(self, battle: Table, unit: Unit, attack: Attack) -> None:
        if not attack.subtle:
            super().after_attack(battle, unit, attack)

    def hides_through(self, creature: Creature, attack: Attack) -> bool:
        return attack.subtle


class NoiseFinds(Part):
    name: ClassVar[str] = "noise-finds"
    meaning: ClassVar[str] = "Each enemy who hears a hider's voice finds it"
    slot: ClassVar[str] = NOISE

    def noise(self, battle: Table, unit: Unit, feet: i64) -> None:
        for contact in battle.hidden_from(unit):
            if contact.hidden and battle.hears(contact.observer, unit.square, feet):
                battle.find(contact, "noise")

    def keeps_hiding(self, creature: Creature, verb: i64) -> bool:
        return not VERBS[verb].loud


@final
class NoiseEndsHiding(NoiseFinds):
    name: ClassVar[str] = "noise-ends-hiding"
    meaning: ClassVar[str] = "A hider's voice ends its hiding, whether or not anyone hears it"

    def noise(self, battle: Table, unit: Unit, feet: i64) -> None:
        battle.unhide(unit, "noise")


@final
class HitFinds(Part):
    name: ClassVar[str] = "hit-finds"
    meaning: ClassVar[str] = "Hitting a hider finds it"

    def hit(self, battle: Table, contact: Contact) -> None:
        battle.find(contact, "a hit")


@final
class RenewEachTurn(Part):
    name: ClassVar[str] = "renew-each-turn"
    meaning: ClassVar[str] = "Hiding ends unless the hider's next turn begins with another Hide"

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self.rules.hide_first = True
        self._due: Final = parts.unit_mark("must renew")

    def start_turn(self, battle: Table, unit: Unit) -> None:
        unit.marks[self._due] = i64(unit.hiding)

    def before_action(self, battle: Table, unit: Unit, verb: i64) -> None:
        if unit.marks[self._due]:
            unit.marks[self._due] = 0
            if verb != HIDE:
                battle.unhide(unit, "not renewed")

    def end_turn(self, battle: Table, unit: Unit) -> None:
        self.before_action(battle, unit, WAIT)


@final
class SneakTags(Part):
    name: ClassVar[str] = "sneak-tags"
    meaning: ClassVar[str] = "Any action ends hiding unless it has the sneak tag"

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._ambush_advantage: Final = options.reading(
            "ambush_advantage", True, "Hiding ends after an attack rather than before it"
        )
        self._throw_sneaks: Final = options.reading(
            "throw_sneaks", True, "Throwing a pebble is a sneak action"
        )
        parts.whispers_sneak_spells = True
        self.rules.interaction_shows |= options.reading(
            "interaction_utilizes",
            False,
            "The free door, lamp or loot is a utilize action, and so ends hiding",
        )

    def _tagged(self, creature: Creature, verb: i64) -> bool:
        if verb in (HIDE, SNEAK) or (verb == THROW and self._throw_sneaks):
            return True
        return len(creature.tags) > 0 and "sneak" in creature.tags.get(VERBS[verb].name, ())

    def before_attack(self, battle: Table, unit: Unit, attack: Attack) -> None:
        if not self._ambush_advantage:
            self.after_attack(battle, unit, attack)

    def after_attack(self, battle: Table, unit: Unit, attack: Attack) -> None:
        if not self.hides_through(unit.creature, attack):
            battle.unhide(unit, "own attack")

    def hides_through(self, creature: Creature, attack: Attack) -> bool:
        return "sneak" in attack.tags or self._tagged(creature, ATTACK)

    def before_action(self, battle: Table, unit: Unit, verb: i64) -> None:
        rules = self.rules
        if rules.interaction_shows and unit.turn.interaction and VERBS[verb].is_interaction(rules):
            self.after_action(battle, unit, verb)

    def after_action(self, battle: Table, unit: Unit, verb: i64) -> None:
        if unit.hiding and verb != ATTACK and not self._is_excused(unit, verb):
            battle.unhide(unit, "an action without the sneak tag")

    def _is_excused(self, unit: Unit, verb: i64) -> bool:
        """A turn's move and its first door take no action in 5e, for which this was written."""
        rules, combat = self.rules, self.rules.combat_system
        if verb == DASH and combat.buys_movement and unit.turn.dashes == 1:
            return True
        in_passing = VERBS[verb].is_interaction(rules) and not combat.free_interaction
        if verb == CAST and unit.turn.whispered:
            return True
        if in_passing and unit.turn.handled == 1 and not rules.interaction_shows:
            return True
        return self._tagged(unit.creature, verb)

    def keeps_hiding(self, creature: Creature, verb: i64) -> bool:
        return verb in (MOVE, WAIT, SIGNAL) or self._tagged(creature, verb)
