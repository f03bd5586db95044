"""Checks to hide whose total stands, for enemies to beat."""

from typing import ClassVar, Final, final

from mypy_extensions import i64

from tactics.engine.events.stealth import GroupTotalUsed, HideRolled
from tactics.engine.interface.checks import roll_stealth
from tactics.engine.interface.hooks import Footing, Outlook
from tactics.engine.interface.table import Table
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.unit import Unit
from tactics.rules.parts.part import HIDE_CHECK, Part, Parts
from tactics.rules.parts.totals import chance_of_enough


class StandingTotal(Part):
    name: ClassVar[str] = "standing-total"
    slot: ClassVar[str] = HIDE_CHECK
    meaning: ClassVar[str] = (
        "Hide is an action that cannot fail by itself. Its total stands, for enemies to beat"
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._retry_hide: Final = options.reading(
            "retry_hide", False, "A hider whom nobody has found may roll again"
        )

    def hide_refusal(self, view: Outlook) -> str:
        stands = view.hidden() and not self._retry_hide and not self.rules.hide_first
        return "its Stealth total stands until the hiding ends" if stands else ""

    def hide(self, battle: Table, unit: Unit) -> None:
        total = roll_stealth(battle, unit, self.parts.stealth_now(battle, unit))
        if battle.narrating:
            battle.tell(HideRolled(unit.index, battle.roll_told()))
        self.parts.start_hiding(battle, unit, total)
        self.parts.after_hide(battle, unit, total)

    def hide_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        return chance_of_enough(
            self.parts, self.parts.stealth_at(hider, footing), observer, sensing
        )


@final
class StandingTotalOverDc(StandingTotal):
    name: ClassVar[str] = "standing-total-over-dc"
    meaning: ClassVar[str] = (
        "The same as standing-total, but it must first meet a DC, out of every enemy's view"
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self.dc: i64 = options.number("hide_dc", 15, "The DC of the Stealth check to hide")

    def hide(self, battle: Table, unit: Unit) -> None:
        total = roll_stealth(battle, unit, self.parts.stealth_now(battle, unit))
        dc = self.dc + self.parts.dc_change(battle, unit)
        battle.tally.comparisons += 1
        if battle.narrating:
            battle.tell(HideRolled(unit.index, battle.roll_told(), dc))
        if total < dc:
            battle.unhide(unit, "a failed Hide")
        else:
            self.parts.start_hiding(battle, unit, total)
            if not battle.concealed_from_all(unit):
                battle.unhide(unit, "clear view", False)  # of an enemy that it does not know of
        self.parts.after_hide(battle, unit, total)

    def total_needed(self, observer: Creature, sensing: Sensing) -> i64:
        return self.dc + self.parts.dc_change_near(observer, sensing)


@final
class GroupCheck(Part):
    name: ClassVar[str] = "group-check"
    meaning: ClassVar[str] = "Allies who hide together before the fight all use their median total"
    needs: ClassVar[tuple[str, ...]] = ("standing-total", "standing-total-over-dc")
    qualifies: ClassVar[bool] = True

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._in_group: Final = parts.unit_mark("in an open group check")
        self._own_total: Final = parts.unit_mark("own total")

    def after_hide(self, battle: Table, unit: Unit, total: i64) -> None:
        if battle.state.fighting:
            return
        unit.marks[self._in_group] = 1
        unit.marks[self._own_total] = unit.stealth_total
        group = [
            u for u in battle.units if u.team == unit.team and u.hiding and u.marks[self._in_group]
        ]
        if len(group) < 2:
            return
        median = sorted([int(member.marks[self._own_total]) for member in group])[len(group) // 2]
        if battle.narrating:
            battle.tell(GroupTotalUsed(unit.index, len(group), median))
        for member in group:
            self.parts.vanish(battle, member)
            member.stealth_total = median
        if battle.state.acting >= 0:
            for member in group:
                battle.look_again(member)

    def start_turn(self, battle: Table, unit: Unit) -> None:
        # Hiding together is hiding with no enemy's turn, and no second turn, in between.
        again = unit.marks[self._in_group] != 0
        for other in battle.units:
            if again or other.team != unit.team:
                other.marks[self._in_group] = 0
