"""Hiding that is declared for free, and checked when the turn ends."""

from typing import ClassVar, Final, final

from mypy_extensions import i64

from tactics.engine.dice.odds import CERTAIN
from tactics.engine.dice.rolling import STEALTH
from tactics.engine.events.stealth import Checked
from tactics.engine.interface.hooks import Footing, Outlook
from tactics.engine.interface.table import Table
from tactics.engine.model.actions import FREE, MOVE_ACTION
from tactics.engine.model.contact import LOCATED
from tactics.engine.model.creature import Attack, Creature
from tactics.engine.model.options import Options
from tactics.engine.model.senses import Sensing
from tactics.engine.model.unit import Unit
from tactics.rules.parts.part import HIDE_CHECK, Part, Parts
from tactics.rules.parts.pinpointing import PassiveAtTurnEnd
from tactics.world.measure import SQUARE


@final
class TurnEndCheck(Part):
    """It checks again after any turn in which it acts, and just before it attacks."""

    name: ClassVar[str] = "turn-end-check"
    slot: ClassVar[str] = HIDE_CHECK

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._passive: Final = parts.need(PassiveAtTurnEnd)
        self._declared: Final = parts.unit_mark("declared")
        self._attacked: Final = parts.unit_mark("attacked")
        self._spare: Final = parts.unit_mark("had an action left after attacking")

    def hide_cost(self, creature: Creature) -> i64:
        return FREE

    def hide_refusal(self, view: Outlook) -> str:
        marks = view.me.marks
        if marks[self._attacked] and not marks[self._spare]:
            return "it had no move or standard action left after its attack"
        return "it already means to hide" if marks[self._declared] else ""

    def hide(self, battle: Table, unit: Unit) -> None:
        unit.marks[self._declared] = 1

    def hide_at_start(self, battle: Table, unit: Unit) -> None:
        self._check(battle, unit)

    def before_attack(self, battle: Table, unit: Unit, attack: Attack) -> None:
        if (unit.hiding or unit.marks[self._declared]) and not unit.marks[self._attacked]:
            self._check(battle, unit)
            self._passive.compare(battle, unit)

    def after_attack(self, battle: Table, unit: Unit, attack: Attack) -> None:
        if battle.state.acting == unit.index:
            unit.marks[self._declared] = 0
            unit.marks[self._attacked] = 1
            unit.marks[self._spare] = i64(unit.turn.can_pay(MOVE_ACTION))

    def end_turn(self, battle: Table, unit: Unit) -> None:
        if unit.marks[self._declared] or (unit.hiding and unit.turn.acted):
            self._check(battle, unit)
        if unit.hiding:
            self._passive.compare(battle, unit)
        unit.marks[self._declared] = unit.marks[self._attacked] = unit.marks[self._spare] = 0

    def _check(self, battle: Table, unit: Unit) -> None:
        if self._is_pointless(battle, unit):
            battle.unhide(unit, "clear view")
            return
        total = self.parts.stealth_now(battle, unit).roll(battle, unit.dice + STEALTH)
        if battle.narrating:
            battle.tell(Checked(unit.index, "Stealth", battle.roll_told()))
        self.parts.start_hiding(battle, unit, total)

    def _is_pointless(self, battle: Table, unit: Unit) -> bool:
        """Only enemies that it has located can show it that."""
        for contact in battle.watched[unit.index]:
            if contact.observer.active and (
                battle.contact(unit, contact.observer).known.level < LOCATED
                or self.rules.conceals(battle.sense(contact))
            ):
                return False
        return True

    def hide_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        return self.parts.chance_of_enough(hider, observer, sensing, footing)

    def stay_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        if footing.moved or hider.turn.acted:
            return self.hide_chance(hider, observer, sensing, footing)
        return CERTAIN if hider.stealth_total >= self.parts.total_needed(observer, sensing) else 0


@final
class StealthPenalties(Part):
    """Moving far, speaking, running and having attacked each weigh on the check."""

    name: ClassVar[str] = "stealth-penalties"

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._quiet_squares: Final = options.number(
            "quiet_squares", 2, "Squares that a hider can move without penalty"
        )
        self._move_penalty: Final = options.number("move_penalty", 5, "Penalty for moving farther")
        self._speech_penalty: Final = options.number("speech_penalty", 5, "Penalty for speaking")
        self._run_penalty: Final = options.number("run_penalty", 5, "Further penalty for running")
        self._attack_penalty: Final = options.number(
            "attack_penalty", 10, "Penalty for hiding again after an attack"
        )
        self._attacked: Final = parts.unit_mark("attacked")

    def stealth_modifier(self, hider: Unit, moved: i64) -> i64:
        return -(
            (self._move_penalty if moved // SQUARE > self._quiet_squares else i64(0))
            + (self._speech_penalty if hider.turn.spoke else i64(0))
            + (self._run_penalty if hider.running else i64(0))
            + (self._attack_penalty if hider.marks[self._attacked] else i64(0))
        )
