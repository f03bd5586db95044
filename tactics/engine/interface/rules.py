"""All the rules of a battle, as the engine holds them."""

from typing import ClassVar, Final

from mypy_extensions import i64, mypyc_attr

from tactics.engine.interface.combat import Combat
from tactics.engine.interface.hooks import Hooks
from tactics.engine.interface.part_hooks import PartHooks
from tactics.engine.model.creature import Creature
from tactics.engine.model.house import House
from tactics.engine.model.options import Options
from tactics.engine.model.spell import Spell
from tactics.engine.model.unit import Notes, Unit

FORBIDDEN: Final = 0
GUESS_SQUARE: Final = 1
MISS_CHANCE: Final = 2
TARGETING_NAMES: Final = ("forbidden", "guess-square", "miss-chance")


@mypyc_attr(allow_interpreted_subclasses=True)
class Rules(Hooks):
    """One object serves many battles, so it keeps nothing that changes in one.

    Users' subclasses have attributes of their own, so a new one here needs an unlikely name.
    """

    name: ClassVar[str] = ""
    family: ClassVar[str] = "5e"  # the name of its combat, unless a house rule gives it another
    summary: ClassVar[str] = ""
    credit: ClassVar[str] = ""

    def __init__(self, options: Options, combat: Combat) -> None:
        self.options = options
        self.combat_system = combat
        self.hooks_of_parts = PartHooks()
        self.house_options = House(options)
        self.opening_hide = options.reading(
            "opening_hide", True, "Sneaking intruders start with a free Hide"
        )
        self.one_state = False  # a find by one enemy ends hiding for all
        self.hide_first = False  # hiding lapses unless each turn begins by renewing it
        self.interaction_shows = False  # even the free door, lamp or loot ends hiding
        self.surprise_loses_turn = True  # else it is only disadvantage on initiative
        self.targeting: i64 = GUESS_SQUARE
        self.rough_radius: i64 = 0  # in feet, under MISS_CHANCE
        # How many numbers its parts keep on each.
        self.marks_per_unit: i64 = 0
        self.marks_per_contact: i64 = 0

    def notes(self) -> Notes:
        """Fresh bookkeeping for one creature."""
        return Notes()


def hidden_reach(rules: Rules, hider: Unit, reserve: i64) -> i64:
    """The movement that it can buy and stay hidden, keeping back an action of that cost."""
    combat, pace = rules.combat_system, rules.hooks_of_parts.hidden_pace
    if rules.keeps_hiding(hider.creature, pace):
        return combat.reach(hider, reserve, pace)
    return combat.walk(hider, reserve)


def whispers(rules: Rules, creature: Creature, spell: Spell) -> bool:
    """Whether casting it is a sneak action, where the rules have such."""
    tagged = "sneak" in spell.tags or "sneak" in creature.tags.get("cast", ())
    return tagged and rules.hooks_of_parts.whispers_sneak_spells
