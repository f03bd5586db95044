"""What becomes of a hider who no longer meets the requirement for hiding."""

from typing import ClassVar, Final, final

from mypy_extensions import i64

from tactics.engine.actions.verbs import VERBS
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.events.stealth import BrokeCover
from tactics.engine.interface.hooks import Footing, Outlook
from tactics.engine.interface.table import Table
from tactics.engine.model.contact import LOCATED, UNAWARE, Contact
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.unit import Unit
from tactics.rules.parts.part import CLEAR_VIEW, Part, Parts
from tactics.rules.parts.stops import Stops
from tactics.world.measure import NO_COVER

_IN_VIEW: Final = "it is in clear view"


class ClearViewFinds(Part):
    name: ClassVar[str] = "clear-view-finds"
    slot: ClassVar[str] = CLEAR_VIEW
    meaning: ClassVar[str] = "An enemy with a clear view finds a hider at once, without a check"

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        clear_view = options.choice(
            "clear_view",
            "requirement",
            "What a hider must lose to be in clear view: the requirement for hiding, or all cover",
            ("requirement", "no-cover"),
            rivals=("no-cover",),
        )
        self._any_cover_keeps: Final = clear_view == "no-cover"

    def in_clear_view(self, sensing: Sensing) -> bool:
        if self._any_cover_keeps and sensing.screen != NO_COVER and not sensing.felt:
            return False
        return not self.rules.conceals(sensing)

    def hide_refusal(self, view: Outlook) -> str:
        return _IN_VIEW if view.in_clear_view() else ""

    def sees_it_hide(self, battle: Table, contact: Contact) -> bool:
        # Cover that would keep it hidden does not let it hide. Otherwise `watch` finds it.
        return self._any_cover_keeps and not self.rules.conceals(battle.sense(contact))

    def watch(self, battle: Table, contact: Contact, sensing: Sensing) -> i64:
        if self.parts.in_clear_view(sensing):
            battle.find(contact, "clear view")
        return UNAWARE

    def pass_chance(self, hider: Unit, observer: Creature, sensing: Sensing) -> i64:
        return 0 if self.parts.in_clear_view(sensing) else CERTAIN

    def hide_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        return self.pass_chance(hider, observer, sensing)


@final
class LookerFinds(ClearViewFinds):
    name: ClassVar[str] = "looker-finds"
    meaning: ClassVar[str] = (
        "The same as clear-view-finds, but only if the enemy is looking, or feels it"
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._clear_view_finds: Final = options.reading(
            "clear_view_finds", True, "An enemy with a clear view finds a hider without a check"
        )

    def in_clear_view(self, sensing: Sensing) -> bool:
        if sensing.felt:
            return True
        return self._clear_view_finds and sensing.looking and super().in_clear_view(sensing)


@final
class ClearViewBetweenSneaks(ClearViewFinds):
    name: ClassVar[str] = "clear-view-between-sneaks"
    meaning: ClassVar[str] = "The same as clear-view-finds, but not in the middle of a Sneak"

    def __init__(self, parts: Parts, options: Options) -> None:
        options.drop("clear_view")
        super().__init__(parts, options)
        self._sneaking: Final = parts.unit_mark("sneaking")

    def watch(self, battle: Table, contact: Contact, sensing: Sensing) -> i64:
        if contact.target.marks[self._sneaking]:
            return UNAWARE
        return super().watch(battle, contact, sensing)

    def cross_chance(self, hider: Unit, observer: Creature, sensing: Sensing) -> i64:
        return CERTAIN


@final
class SeenHiding(Part):
    """Where a clear view does nothing to a hider, it still stops a creature becoming one."""

    def hide_refusal(self, view: Outlook) -> str:
        return _IN_VIEW if not view.hidden() and view.in_clear_view() else ""

    def sees_it_hide(self, battle: Table, contact: Contact) -> bool:
        return not contact.hidden and not self.rules.conceals(battle.sense(contact))

    def pass_chance(self, hider: Unit, observer: Creature, sensing: Sensing) -> i64:
        return CERTAIN


@final
class FoundOnStopping(Part):
    name: ClassVar[str] = "found-on-stopping"
    slot: ClassVar[str] = CLEAR_VIEW
    meaning: ClassVar[str] = (
        "A clear view finds a hider, unless it is in the middle of its own turn"
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._path_counts: Final = options.reading(
            "path_counts", False, "A clear view during the hider's own move finds it"
        )
        self._stops: Final = parts.need(Stops)

    def watch(self, battle: Table, contact: Contact, sensing: Sensing) -> i64:
        stopped = self._stops.has_stopped(battle, contact.target)
        if (stopped or self._path_counts) and not self.rules.conceals(sensing):
            battle.find(contact, "clear view")
        return UNAWARE

    def pass_chance(self, hider: Unit, observer: Creature, sensing: Sensing) -> i64:
        return 0 if self._path_counts and not self.rules.conceals(sensing) else CERTAIN

    def stay_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        return CERTAIN if self.rules.conceals(sensing) else 0


@final
class BreakingCover(Part):
    name: ClassVar[str] = "breaking-cover"
    slot: ClassVar[str] = CLEAR_VIEW
    meaning: ClassVar[str] = (
        "On its own turn, a clear view or a noise ends hiding only when that turn ends"
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._lapse_sticks: Final = options.reading(
            "lapse_sticks",
            True,
            "A requirement lost on one's own turn ends hiding even if it is met again",
        )
        self._broke: Final = parts.unit_mark("broke cover")
        self._knows: Final = parts.unit_mark("knows that it broke cover")

    def hide_refusal(self, view: Outlook) -> str:
        if view.me.marks[self._knows]:
            return "it has already lost its cover this turn"
        if view.me.turn.spoke:
            return "it has been louder than a whisper this turn"
        return "it is in the light and in an enemy's sight" if view.in_clear_view() else ""

    def watch(self, battle: Table, contact: Contact, sensing: Sensing) -> i64:
        hider = contact.target
        if self.rules.conceals(sensing):
            return UNAWARE
        if battle.state.acting != hider.index:
            battle.find(contact, "clear view")
        elif self._lapse_sticks:
            knowingly = battle.contact(hider, contact.observer).known.level >= LOCATED
            self._break_cover(battle, hider, knowingly)
        return UNAWARE

    def noise(self, battle: Table, unit: Unit, feet: i64) -> None:
        self._break_cover(battle, unit, True)

    def _break_cover(self, battle: Table, unit: Unit, knowingly: bool) -> None:
        if battle.narrating and not unit.marks[self._broke]:
            battle.tell(BrokeCover(unit.index))
        unit.marks[self._broke] = 1
        if knowingly:
            unit.marks[self._knows] = 1

    def end_turn(self, battle: Table, unit: Unit) -> None:
        if unit.marks[self._broke] or (
            unit.hiding and not self._lapse_sticks and not battle.concealed_from_all(unit)
        ):
            battle.unhide(unit, "clear view", unit.marks[self._knows] != 0)
        unit.marks[self._broke] = unit.marks[self._knows] = 0

    def keeps_hiding(self, creature: Creature, verb: i64) -> bool:
        return not VERBS[verb].loud

    def pass_chance(self, hider: Unit, observer: Creature, sensing: Sensing) -> i64:
        return CERTAIN if not self._lapse_sticks or self.rules.conceals(sensing) else 0

    def stay_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        return CERTAIN if self.rules.conceals(sensing) else 0
