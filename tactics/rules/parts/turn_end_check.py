"""Hiding that is declared for free, and checked when the turn ends."""

from typing import ClassVar, Final, final

from mypy_extensions import i64

from tactics.engine.dice.odds import CERTAIN
from tactics.engine.events.stealth import Checked
from tactics.engine.interface.checks import roll_stealth
from tactics.engine.interface.hooks import Footing, Outlook
from tactics.engine.interface.table import Table
from tactics.engine.model.actions import FREE, MOVE_ACTION
from tactics.engine.model.attack import Attack
from tactics.engine.model.contact import LOCATED
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.unit import Unit
from tactics.rules.parts.clear_view import SeenHiding
from tactics.rules.parts.part import HIDE_CHECK, Part, Parts
from tactics.rules.parts.stops import Stops
from tactics.rules.parts.totals import chance_of_enough
from tactics.world.measure import SQUARE


@final
class TurnEndCheck(Part):
    name: ClassVar[str] = "turn-end-check"
    slot: ClassVar[str] = HIDE_CHECK
    meaning: ClassVar[str] = (
        "Hide is free, and is rolled as each turn in which it acts ends, or before an attack"
    )
    clashes: ClassVar[tuple[tuple[str, str], ...]] = (
        ("renew-each-turn", "one is rolled again whenever it acts, so there is nothing to renew"),
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._stops: Final = parts.need(Stops)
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
            self._stops.judge(battle, unit)

    def after_attack(self, battle: Table, unit: Unit, attack: Attack) -> None:
        if battle.state.acting == unit.index:
            unit.marks[self._declared] = 0
            unit.marks[self._attacked] = 1
            cost = self.rules.combat_system.price(unit.turn, MOVE_ACTION)
            unit.marks[self._spare] = i64(unit.turn.can_pay(cost))

    def end_turn(self, battle: Table, unit: Unit) -> None:
        if unit.marks[self._declared] or (unit.hiding and self.rolls_again(unit, 0)):
            self._check(battle, unit)
        unit.marks[self._declared] = unit.marks[self._attacked] = unit.marks[self._spare] = 0

    def _check(self, battle: Table, unit: Unit) -> None:
        if self._is_pointless(battle, unit):
            battle.unhide(unit, "clear view")
            return
        total = roll_stealth(battle, unit, self.parts.stealth_now(battle, unit))
        if battle.narrating:
            battle.tell(Checked(unit.index, "Stealth", battle.roll_told()))
        self.parts.start_hiding(battle, unit, total)

    def _is_pointless(self, battle: Table, unit: Unit) -> bool:
        """Only enemies that it has located can show it that."""
        safe_in_view = self.parts.find(SeenHiding) is not None
        for contact in battle.watched[unit.index]:
            if contact.observer.active and (
                (contact.hidden and safe_in_view)
                or battle.contact(unit, contact.observer).known.level < LOCATED
                or self.rules.conceals(battle.sense(contact))
            ):
                return False
        return True

    def rolls_again(self, hider: Unit, moved: i64) -> bool:
        return hider.turn.acted or hider.turn.moved + moved > 0

    def hide_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        return chance_of_enough(
            self.parts, self.parts.stealth_at(hider, footing), observer, sensing
        )

    def stay_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        if self.rolls_again(hider, footing.moved):
            return self.hide_chance(hider, observer, sensing, footing)
        return CERTAIN


@final
class StealthPenalties(Part):
    name: ClassVar[str] = "stealth-penalties"
    meaning: ClassVar[str] = (
        "Moving far, speaking, running and having attacked each weigh on Stealth"
    )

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

    def stealth_modifier(self, hider: Unit, moved: i64) -> i64:
        return -(
            (self._move_penalty if moved // SQUARE > self._quiet_squares else i64(0))
            + (self._speech_penalty if hider.turn.spoke else i64(0))
            + (self._run_penalty if hider.running else i64(0))
            + (self._attack_penalty if hider.turn.struck else i64(0))
        )
