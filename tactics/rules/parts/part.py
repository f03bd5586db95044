"""A part is one clause of a rulebook, with its own options, state, range and forecast."""

from __future__ import annotations

from typing import ClassVar, Final, TypeVar

from librt.vecs import vec
from mypy_extensions import i64

from tactics.engine.dice.odds import CERTAIN
from tactics.engine.dice.rolling import EVERY_FACE
from tactics.engine.interface.checks import Check, stealth_check
from tactics.engine.interface.hooks import Footing, Hooks
from tactics.engine.interface.rules import Rules
from tactics.engine.interface.table import Table
from tactics.engine.model.contact import Contact
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.senses import Sensing
from tactics.engine.model.unit import Unit

NO_SENSE: Final = -2  # below any edge: nothing to perceive the hider with
ANY_TOTAL: Final = -1_000_000

# A ruleset has at most one part in each slot.
CONCEALMENT: Final = "what conceals"
CLEAR_VIEW: Final = "what a clear view does"
HIDE_CHECK: Final = "the check to hide"
SEARCH_CHECK: Final = "the search"
TARGETING: Final = "how the hidden are targeted"

P = TypeVar("P", bound="Part")


class Part(Hooks):
    """It overrides only the hooks where it acts, and is called for no others.

    Besides the engine's hooks, there are those below, by which parts ask one another.
    """

    name: ClassVar[str] = ""
    slot: ClassVar[str] = ""

    def __init__(self, parts: Parts, options: Options) -> None:
        self.parts: Final = parts
        self.rules: Final = parts.rules  # ask it, not a part, for a subclass may have the answer
        self.advantage: Final[bool] = parts.rules.combat_system.conventions.advantage
        self.idle = False  # its options have turned it off

    def sees_it_hide(self, battle: Table, contact: Contact) -> bool:
        """Whether the observer finds at once one who starts hiding where it now is."""
        return False

    def began_hiding(self, battle: Table, unit: Unit) -> None:
        pass

    def hidden_step(self, battle: Table, unit: Unit, length: i64, cost: i64) -> None:
        """As `step`, but only for one who is hiding."""

    def after_hide(self, battle: Table, unit: Unit, total: i64) -> None:
        """After a Hide action's check, whatever came of it. A harder DC counts against `total`."""

    def in_clear_view(self, sensing: Sensing) -> bool:
        """Whether one who is already hidden is found without a check."""
        return False

    def sense_edge(self, observer: Creature, sensing: Sensing) -> i64:
        """The edge that the observer has on Perception here, or NO_SENSE."""
        return NO_SENSE

    def least_total(self, observer: Creature, edge: i64) -> i64:
        """The lowest Stealth total that this part lets stay hidden from such an observer."""
        return ANY_TOTAL

    def stealth_modifier(self, hider: Unit, moved: i64) -> i64:
        """To its check to hide, after moving this far in its turn."""
        return 0

    def passive_modifier(self, battle: Table, observer: Unit) -> i64:
        return 0

    def dc_change(self, battle: Table, hider: Unit) -> i64:
        """To the DC of a Hide made now."""
        return 0

    def dc_change_near(self, observer: Creature, sensing: Sensing) -> i64:
        """The forecast of that, for one observer."""
        return 0

    def second_dc(self) -> i64:
        """Another DC that it compares a Hide's total with."""
        return EVERY_FACE


class Parts:
    """A ruleset's parts, and their joint answers to one another."""

    def __init__(self, rules: Rules) -> None:
        self.rules: Final = rules
        self.every: Final[list[Part]] = []
        self._unit_marks: Final[dict[str, int]] = {}
        self._contact_marks: Final[dict[str, int]] = {}
        self.index()

    # Building

    def need(self, kind: type[P]) -> P:
        """The part of this kind, which is added if there is none yet."""
        part = self.find(kind)
        if part is None:
            part = kind(self, self.rules.options)
            for other in self.every:
                if kind.slot and type(other).slot == kind.slot:
                    raise TypeError(f"{type(other).name} and {kind.name} both say {kind.slot}")
            self.every.append(part)
        return part

    def find(self, kind: type[P]) -> P | None:
        for part in self.every:
            if isinstance(part, kind):
                return part
        return None

    def unit_mark(self, name: str) -> i64:
        """A place in each `Unit.marks`, where 0 is at first. Parts share one by its name."""
        place = self._unit_marks.setdefault(name, len(self._unit_marks))
        self.rules.marks_per_unit = len(self._unit_marks)
        return place

    def contact_mark(self, name: str) -> i64:
        """The same in each `Contact.marks`, which goes back to 0 when hiding starts or ends."""
        place = self._contact_marks.setdefault(name, len(self._contact_marks))
        self.rules.marks_per_contact = len(self._contact_marks)
        return place

    def having(self, *hooks: str) -> vec[Part]:
        """The parts that act in any of these hooks."""
        return vec[Part]([part for part in self.acting() if _overrides(part, hooks)])

    def the_one(self, hook: str) -> Part:
        """For a hook that only one part can answer. With none, a blank one gives the default."""
        parts = self.having(hook)
        return parts[0] if len(parts) else Part(self, self.rules.options)

    def acting(self) -> list[Part]:
        return [part for part in self.every if not part.idle]

    def index(self) -> None:
        """Once all have been added."""
        self._sees_it_hide = self.having("sees_it_hide")
        self._began_hiding = self.having("began_hiding")
        self._after_hide = self.having("after_hide")
        self._in_clear_view = self.the_one("in_clear_view")
        self._sense_edge = self.the_one("sense_edge")
        self._least_total = self.having("least_total")
        self._stealth_modifier = self.having("stealth_modifier")
        self._passive_modifier = self.having("passive_modifier")
        self._dc_change = self.having("dc_change")
        self._dc_change_near = self.having("dc_change_near")
        self._second_dc = self.the_one("second_dc")

    # Hiding

    def start_hiding(self, battle: Table, unit: Unit, total: i64) -> None:
        self.vanish(battle, unit)
        unit.stealth_total = total
        for part in self._began_hiding:
            part.began_hiding(battle, unit)

    def vanish(self, battle: Table, unit: Unit) -> None:
        onlookers: list[Contact] = []
        for contact in battle.watched[unit.index]:
            for part in self._sees_it_hide:
                if contact.observer.active and part.sees_it_hide(battle, contact):
                    onlookers.append(contact)
                    break
        battle.conceal(unit)
        for contact in onlookers:
            battle.find(contact, "clear view")

    def after_hide(self, battle: Table, unit: Unit, total: i64) -> None:
        for part in self._after_hide:
            part.after_hide(battle, unit, total)

    def stealth(self, hider: Unit, noisy_floor: bool, moved: i64) -> Check:
        """Its check after moving this far in its turn."""
        modifier: i64 = 0
        for part in self._stealth_modifier:
            modifier += part.stealth_modifier(hider, moved)
        advantage = self.rules.combat_system.conventions.advantage
        return stealth_check(hider.creature, noisy_floor, advantage, modifier)

    def stealth_now(self, battle: Table, hider: Unit) -> Check:
        return self.stealth(hider, battle.board.noisy(hider.square), hider.turn.moved)

    def stealth_at(self, hider: Unit, footing: Footing) -> Check:
        return self.stealth(hider, footing.noisy, hider.turn.moved + footing.moved)

    def dc_change(self, battle: Table, hider: Unit) -> i64:
        change: i64 = 0
        for part in self._dc_change:
            change += part.dc_change(battle, hider)
        return change

    def dc_change_near(self, observer: Creature, sensing: Sensing) -> i64:
        change: i64 = 0
        for part in self._dc_change_near:
            change += part.dc_change_near(observer, sensing)
        return change

    def second_dc(self) -> i64:
        return self._second_dc.second_dc()

    # Noticing

    def in_clear_view(self, sensing: Sensing) -> bool:
        return self._in_clear_view.in_clear_view(sensing)

    def sense_edge(self, observer: Creature, sensing: Sensing) -> i64:
        return self._sense_edge.sense_edge(observer, sensing)

    def least_total(self, observer: Creature, edge: i64) -> i64:
        least: i64 = ANY_TOTAL
        for part in self._least_total:
            least = max(least, part.least_total(observer, edge))
        return least

    def total_needed(self, observer: Creature, sensing: Sensing) -> i64:
        return self.least_total(observer, self.sense_edge(observer, sensing))

    def chance_of_enough(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        """That a check made with this footing reaches the total needed."""
        least = self.total_needed(observer, sensing)
        return i64(CERTAIN) if least == ANY_TOTAL else self.stealth_at(hider, footing).chance(least)

    def passive_modifier(self, battle: Table, observer: Unit) -> i64:
        modifier: i64 = 0
        for part in self._passive_modifier:
            modifier += part.passive_modifier(battle, observer)
        return modifier


def _overrides(part: Part, hooks: tuple[str, ...]) -> bool:
    return any(getattr(type(part), hook) is not getattr(Part, hook) for hook in hooks)
