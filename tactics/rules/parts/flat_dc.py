"""Checks to hide that are unopposed, and leave no total behind."""

from typing import ClassVar, Final, final

from mypy_extensions import i64

from tactics.engine.dice.rolling import EVERY_FACE, STEALTH
from tactics.engine.events.stealth import HideRolled
from tactics.engine.interface.hooks import Footing, Outlook
from tactics.engine.interface.table import Table
from tactics.engine.model.actions import MOVE_ACTION, STANDARD
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.senses import Sensing
from tactics.engine.model.unit import Unit
from tactics.rules.parts.part import HIDE_CHECK, Part, Parts
from tactics.world.measure import FOOT


@final
class FlatDc(Part):
    """One DC, which the map can move. A failure costs a hider nothing."""

    name: ClassVar[str] = "flat-dc"
    slot: ClassVar[str] = HIDE_CHECK

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._hide_dc: Final = options.number(
            "hide_dc", 15, "The DC to hide; a map zone can move it"
        )

    def hide(self, battle: Table, unit: Unit) -> None:
        change = battle.board.hide_dc_change(unit.square)
        dc = self._hide_dc + change
        total = self.parts.stealth_now(battle, unit).roll(battle, unit.dice + STEALTH, dc)
        if battle.narrating:
            battle.tell(HideRolled(unit.index, battle.roll_told(), dc))
        if total >= dc and battle.concealed_from_all(unit):
            self.parts.start_hiding(battle, unit, 0)
        elif total >= dc:
            unit.hiding = True  # so it thinks, not knowing that it is watched

    def hide_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        return self.parts.stealth_at(hider, footing).chance(self._hide_dc + footing.hide_dc_change)


@final
class HideAsMove(Part):
    """Once a turn, Hide takes the place of a move, and includes it. A failure ends hiding."""

    name: ClassVar[str] = "hide-as-move"
    slot: ClassVar[str] = HIDE_CHECK

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        hide_action = options.choice(
            "hide_action",
            "move",
            "The part of the turn that Hide takes, its movement included",
            ("move", "standard"),
            rivals=("standard",),
        )
        self._cost: Final[i64] = MOVE_ACTION if hide_action == "move" else STANDARD
        self._hide_dc: Final = options.number("hide_dc", 10, "The DC to hide in place")
        self._tried: Final = parts.unit_mark("tried to hide")

    def hide_cost(self, creature: Creature) -> i64:
        return self._cost

    def hide_refusal(self, view: Outlook) -> str:
        return "it can Hide only once a turn" if view.me.marks[self._tried] else ""

    def hide(self, battle: Table, unit: Unit) -> None:
        unit.marks[self._tried] = 1
        total = self._roll(battle, unit)
        unit.turn.movement = unit.creature.speed * FOOT
        self.parts.after_hide(battle, unit, total)

    def hide_at_start(self, battle: Table, unit: Unit) -> None:
        self._roll(battle, unit)

    def _roll(self, battle: Table, unit: Unit) -> i64:
        change, second = self.parts.dc_change(battle, unit), self.parts.second_dc()
        dc = self._hide_dc + change
        second = second if second == EVERY_FACE else second + change
        total = self.parts.stealth_now(battle, unit).roll(battle, unit.dice + STEALTH, dc, second)
        if battle.narrating:
            move_dc = None if second == EVERY_FACE else int(second)
            battle.tell(HideRolled(unit.index, battle.roll_told(), dc, move_dc))
        if total < dc:
            battle.unhide(unit, "a failed Hide")
        else:
            self.parts.start_hiding(battle, unit, 0)
        return total - change

    def end_turn(self, battle: Table, unit: Unit) -> None:
        unit.marks[self._tried] = 0

    def hide_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        dc = self._hide_dc + self.parts.dc_change_near(observer, sensing)
        return self.parts.stealth_at(hider, footing).chance(dc)
