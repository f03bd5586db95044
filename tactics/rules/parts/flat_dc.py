"""Checks to hide that are unopposed, and leave a total only if another part reads it."""

from typing import ClassVar, Final, final

from mypy_extensions import i64

from tactics.engine.dice.rolling import EVERY_FACE
from tactics.engine.events.stealth import HideRolled
from tactics.engine.interface.checks import roll_stealth
from tactics.engine.interface.hooks import Footing, Outlook
from tactics.engine.interface.table import Table
from tactics.engine.model.actions import MOVE_ACTION, STANDARD
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.unit import Unit
from tactics.rules.parts.part import HIDE_CHECK, Part, Parts
from tactics.rules.parts.totals import chance_of_enough
from tactics.world.measure import FOOT


class _Unopposed(Part):
    slot: ClassVar[str] = HIDE_CHECK

    def __init__(self, parts: Parts, options: Options, dc: i64) -> None:
        super().__init__(parts, options)
        self.dc: Final = dc
        parts.keeps_total = any(kind.reads_total for kind in parts.kinds)

    def roll(self, battle: Table, unit: Unit, dc: i64, second: i64) -> i64:
        check = self.parts.stealth_now(battle, unit)
        if self.parts.keeps_total:
            total = roll_stealth(battle, unit, check)
        else:
            total = roll_stealth(battle, unit, check, dc, second)
        battle.tally.comparisons += 1
        if battle.narrating:
            move_dc = None if second == EVERY_FACE else int(second)
            battle.tell(HideRolled(unit.index, battle.roll_told(), dc, move_dc))
        return total

    def start_hiding(self, battle: Table, unit: Unit, total: i64) -> None:
        self.parts.start_hiding(battle, unit, total if self.parts.keeps_total else i64(0))

    def total_unfound(self, hider: Creature, observer: Creature, sensing: Sensing) -> i64:
        return self.dc + self.parts.dc_change_near(observer, sensing)

    def chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing, change: i64
    ) -> i64:
        dc = self.total_unfound(hider.creature, observer, sensing) + change
        return chance_of_enough(
            self.parts, self.parts.stealth_at(hider, footing), observer, sensing, dc
        )


@final
class FlatDc(_Unopposed):
    name: ClassVar[str] = "flat-dc"
    meaning: ClassVar[str] = (
        "Hide is against one DC, which the map can move. A failure costs nothing"
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        dc = options.number("hide_dc", 15, "The DC to hide; a map zone can move it")
        super().__init__(parts, options, dc)

    def hide(self, battle: Table, unit: Unit) -> None:
        dc = self.dc + battle.board.hide_dc_change(unit.square) + self.parts.dc_change(battle, unit)
        total = self.roll(battle, unit, dc, EVERY_FACE)
        if total < dc and self.rules.hide_first:
            battle.unhide(unit, "a failed Hide")
        elif total >= dc and battle.concealed_from_all(unit):
            self.start_hiding(battle, unit, total)
        elif total >= dc:
            unit.hiding = True  # so it thinks, not knowing that it is watched
        if total >= dc:
            self.parts.after_hide(battle, unit, total)

    def hide_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        return self.chance(hider, observer, sensing, footing, footing.hide_dc_change)


@final
class HideAsMove(_Unopposed):
    name: ClassVar[str] = "hide-as-move"
    meaning: ClassVar[str] = (
        "Once a turn, Hide takes the place of a move, against a DC. A failure ends hiding"
    )
    clashes: ClassVar[tuple[tuple[str, str], ...]] = (
        ("sneak", "each has its own way for a hider to move"),
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        hide_action = options.choice(
            "hide_action",
            "move",
            "The part of the turn that Hide takes, its movement included",
            ("move", "standard"),
            rivals=("standard",),
        )
        super().__init__(parts, options, options.number("hide_dc", 10, "The DC to hide in place"))
        self._cost: Final[i64] = MOVE_ACTION if hide_action == "move" else STANDARD
        self._tried: Final = parts.unit_mark("tried to hide")

    def hide_cost(self, creature: Creature) -> i64:
        return self._cost

    def hide_refusal(self, view: Outlook) -> str:
        return "it can Hide only once a turn" if view.me.marks[self._tried] else ""

    def hide(self, battle: Table, unit: Unit) -> None:
        unit.marks[self._tried] = 1
        total = self._roll(battle, unit)
        unit.turn.movement = unit.creature.speed * FOOT
        unit.turn.dashes += 1
        self.parts.after_hide(battle, unit, total)

    def hide_at_start(self, battle: Table, unit: Unit) -> None:
        self._roll(battle, unit)

    def _roll(self, battle: Table, unit: Unit) -> i64:
        change, second = self.parts.dc_change(battle, unit), self.parts.second_dc()
        dc = self.dc + change
        total = self.roll(battle, unit, dc, second if second == EVERY_FACE else second + change)
        if total < dc:
            battle.unhide(unit, "a failed Hide")
        else:
            self.start_hiding(battle, unit, total)
        return total - change

    def end_turn(self, battle: Table, unit: Unit) -> None:
        unit.marks[self._tried] = 0

    def hide_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        return self.chance(hider, observer, sensing, footing, 0)
