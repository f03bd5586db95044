"""What a verb's handler must offer."""

from typing import Final, final

from mypy_extensions import i64

from tactics.engine.actions.knowledge import Knowledge
from tactics.engine.battlefield import Battlefield
from tactics.engine.events.objects import Acted
from tactics.engine.interface.rules import Rules
from tactics.engine.model.actions import FREE, STANDARD, Action
from tactics.engine.model.spell import A_BONUS_ACTION
from tactics.engine.model.unit import Unit

# What an action names.
NOTHING: Final = 0
A_SQUARE: Final = 1  # one that is at hand
A_DOOR: Final = 2
ANYTHING: Final = 3  # a path, an enemy or a far square, which the verb's own code makes up


class Verb:
    """As it stands, a standard action that is always allowed and does nothing."""

    def __init__(self, name: str, names: i64 = NOTHING, *, planned: bool = False) -> None:
        self.name: Final = name
        self.names: Final = names
        self.planned: Final = planned  # a stop in a plan can ask for it
        self.loud = False  # a noise that the ruleset judges: a voice, or a bell
        self.reveals = False  # it ends hiding under any rules
        self.travels = False  # it is part of moving, so the creature does not fall still
        self.effortless = False  # even the sleeping and the surprised can
        self.handy = False  # it takes hands or words, which an animal lacks

    def is_interaction(self, rules: Rules) -> bool:
        """Whether it is a small use of the hands, like working a door."""
        return False

    def cost(self, rules: Rules, unit: Unit) -> i64:
        if not self.is_interaction(rules):
            return STANDARD
        return i64(FREE) if unit.turn.interaction else rules.combat_system.handling_cost

    def price(self, rules: Rules, unit: Unit, action: Action) -> i64:
        """The `cost` of this very action."""
        return self.cost(rules, unit)

    def refusal(self, known: Knowledge, action: Action) -> str:
        """Why it is not allowed, or nothing. By knowledge alone, so that it betrays no secret."""
        return ""

    def perform(self, battle: Battlefield, unit: Unit, action: Action) -> None:
        """It has been paid for. It may still fizzle."""
        if battle.narrating:
            battle.tell(Acted(unit.index, self.name))


def casting_cost(rules: Rules, unit: Unit, spell: i64) -> i64:
    quick = unit.creature.magic.spells[spell].time == A_BONUS_ACTION
    return rules.combat_system.quick_spell_cost if quick else rules.combat_system.spell_cost


class Interaction(Verb):
    def __init__(self, name: str, names: i64, *, planned: bool) -> None:
        super().__init__(name, names, planned=planned)
        self.handy = True

    def is_interaction(self, rules: Rules) -> bool:
        return True


class FreeVerb(Verb):
    def cost(self, rules: Rules, unit: Unit) -> i64:
        return FREE


@final
class Wait(FreeVerb):
    def __init__(self) -> None:
        super().__init__("wait")
        self.effortless = True

    def perform(self, battle: Battlefield, unit: Unit, action: Action) -> None:
        pass
