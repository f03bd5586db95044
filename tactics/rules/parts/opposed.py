"""Opposed checks that come with each move: Hide against Spot, and Move Silently against Listen."""

from typing import ClassVar, Final, final

from mypy_extensions import i64

from tactics.engine.dice.odds import CERTAIN
from tactics.engine.events.stealth import Checked, Manner, RolledAgainstTotal
from tactics.engine.interface.checks import Check, check_by, edge_of, roll_perception, roll_stealth
from tactics.engine.interface.hooks import Footing, Outlook
from tactics.engine.interface.table import Table
from tactics.engine.model.actions import FREE
from tactics.engine.model.attack import Attack
from tactics.engine.model.contact import ROUGH, UNAWARE, Contact
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.unit import Unit
from tactics.rules.parts.described import SearchCheck, Test
from tactics.rules.parts.part import HIDE_CHECK, Part, Parts
from tactics.rules.parts.passive import Ties
from tactics.rules.parts.totals import chance_of_enough
from tactics.rules.parts.two_dice_odds import listens
from tactics.world.measure import FOOT, SQUARE

_UNMODIFIED: Final = 1 << 20  # a mark holds a modifier above this, so that 0 can stand for none


def _spot_edge(observer: Creature) -> i64:
    helped = observer.perception_advantage or observer.keen_sight
    return edge_of(helped, observer.perception_disadvantage)


def _listen_edge(observer: Creature) -> i64:
    helped = observer.perception_advantage or observer.keen_hearing or observer.keen_smell
    return edge_of(helped, observer.perception_disadvantage)


def _is_moving(battle: Table, unit: Unit) -> bool:
    return battle.state.acting == unit.index and unit.turn.moving


@final
class HideOnTheMove(Part):
    """A noisy floor bears on Move Silently, and not on this."""

    name: ClassVar[str] = "hide-on-the-move"
    slot: ClassVar[str] = HIDE_CHECK
    meaning: ClassVar[str] = "Hide is free, once a turn. Its total stands until each move ends"

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._tried: Final = parts.unit_mark("tried to hide")

    def hide_cost(self, creature: Creature) -> i64:
        return FREE

    def hide_refusal(self, view: Outlook) -> str:
        if view.hidden() and not self.rules.hide_first:
            return "its total stands until it moves"
        return "it can Hide only once a turn" if view.me.marks[self._tried] else ""

    def hide(self, battle: Table, unit: Unit) -> None:
        unit.marks[self._tried] = i64(battle.state.acting == unit.index)
        total = self._roll(battle, unit)
        self.parts.start_hiding(battle, unit, total)
        self.parts.after_hide(battle, unit, total)

    def end_move(self, battle: Table, unit: Unit) -> None:
        if unit.hiding:
            unit.stealth_total = self._roll(battle, unit)
            battle.look_again(unit)

    def _roll(self, battle: Table, unit: Unit) -> i64:
        total = roll_stealth(battle, unit, self.parts.stealth(unit, False, unit.turn.moved))
        if battle.narrating:
            battle.tell(Checked(unit.index, "Hide", battle.roll_told()))
        return total

    def end_turn(self, battle: Table, unit: Unit) -> None:
        unit.marks[self._tried] = 0

    def rolls_again(self, hider: Unit, moved: i64) -> bool:
        return moved > 0

    def _chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, moved: i64, staying: bool
    ) -> i64:
        check = self.parts.stealth(hider, False, hider.turn.moved + moved)
        return chance_of_enough(self.parts, check, observer, sensing, staying=staying)

    def hide_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        return self._chance(hider, observer, sensing, footing.moved, True)

    def pass_chance(self, hider: Unit, observer: Creature, sensing: Sensing) -> i64:
        return self._chance(hider, observer, sensing, SQUARE, False)

    def stay_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        if not footing.moved:
            return CERTAIN
        return self._chance(hider, observer, sensing, footing.moved, True)


@final
class HalfSpeed(Part):
    name: ClassVar[str] = "half-speed"
    meaning: ClassVar[str] = (
        "Stealth is harder above half speed, and far harder at a run or sniping"
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._brisk: Final = options.number(
            "brisk_penalty", 5, "Penalty for moving more than half its speed in a turn"
        )
        self._reckless: Final = options.number(
            "reckless_penalty", 20, "Penalty for moving more than its speed, or after an attack"
        )

    def stealth_modifier(self, hider: Unit, moved: i64) -> i64:
        speed = hider.creature.speed * FOOT
        if moved > speed or hider.turn.struck:
            return -self._reckless
        return -self._brisk if 2 * moved > speed else i64(0)

    def quiet_move(self, hider: Unit) -> i64:
        """Speed does not end hiding. But where a move is rolled for, it tells on the whole way."""
        if not self.parts.rolls_for_moves(hider) or not self._brisk:
            return self.hurried_move(hider)
        return max(0, hider.creature.speed * FOOT // 2 - hider.turn.moved)

    def hurried_move(self, hider: Unit) -> i64:
        return max(0, hider.creature.speed * FOOT - hider.turn.moved)


class _Reactive(Part):
    """An observer's chance is kept until the move ends, at the best moment that it had."""

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self.ties: Final = parts.need(Ties)
        self._best: Final = parts.contact_mark("")

    def give_chance(self, battle: Table, contact: Contact, sensing: Sensing) -> None:
        modifier = self.parts.modifier_now(battle, contact.observer, sensing)
        contact.marks[self._best] = max(contact.marks[self._best], _UNMODIFIED + modifier)

    def has_chance(self, contact: Contact) -> bool:
        return contact.marks[self._best] != 0 and contact.observer.active

    def beats(self, battle: Table, contact: Contact, manner: Manner, edge: i64, total: i64) -> bool:
        """It takes that chance."""
        unit, modifier = contact.observer, contact.marks[self._best] - _UNMODIFIED
        contact.marks[self._best] = 0
        check = check_by(unit.creature, unit.creature.perception, edge, modifier)
        dc = total + self.ties.margin
        beaten = roll_perception(battle, unit, check, [dc]) >= dc
        if battle.narrating:
            roll, hider = battle.roll_told(), contact.target.index
            battle.tell(RolledAgainstTotal(unit.index, manner, roll, hider, total))
        return beaten

    def forecast(self, observer: Creature, sensing: Sensing, edge: i64) -> Check:
        modifier = self.parts.perception_modifier(observer, sensing)
        return check_by(observer, observer.perception, edge, modifier)


@final
class ReactiveSpot(_Reactive):
    name: ClassVar[str] = "reactive-spot"
    meaning: ClassVar[str] = (
        "An enemy rolls against a hider's total as it comes in sight, and when either moves"
    )
    reads_total: ClassVar[bool] = True
    clashes: ClassVar[tuple[tuple[str, str], ...]] = (
        (
            "turn-end-check",
            "one tests a move at once, and the other does not roll for it until later",
        ),
        ("listen-and-spot", "each is the observer's one free roll to spot"),
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._in_sight: Final = parts.contact_mark("in sight")

    def watch(self, battle: Table, contact: Contact, sensing: Sensing) -> i64:
        moves = _is_moving(battle, contact.observer) or _is_moving(battle, contact.target)
        if sensing.sees() and (moves or not contact.marks[self._in_sight]):
            self.give_chance(battle, contact, sensing)
        contact.marks[self._in_sight] = i64(sensing.sees())
        return UNAWARE

    def _settle(self, battle: Table, unit: Unit) -> None:
        for contacts in (battle.watching[unit.index], battle.watched[unit.index]):
            for contact in contacts:
                if self.has_chance(contact) and contact.hidden:
                    edge, total = (
                        _spot_edge(contact.observer.creature),
                        contact.target.stealth_total,
                    )
                    if self.beats(battle, contact, Manner.SPOT, edge, total):
                        battle.find(contact, "Spot")

    def after_hide(self, battle: Table, unit: Unit, total: i64) -> None:
        battle.look_again(unit)
        self._settle(battle, unit)

    def start_turn(self, battle: Table, unit: Unit) -> None:
        self._settle(battle, unit)

    def after_move(self, battle: Table, unit: Unit) -> None:
        self._settle(battle, unit)

    def before_attack(self, battle: Table, unit: Unit, attack: Attack) -> None:
        self._settle(battle, unit)

    def after_turn(self, battle: Table, unit: Unit) -> None:
        self._settle(battle, unit)

    def total_holds(self, observer: Creature, sensing: Sensing, total: i64, staying: bool) -> i64:
        if not sensing.sees():
            return CERTAIN
        check = self.forecast(observer, sensing, _spot_edge(observer))
        return CERTAIN - check.chance(total + self.ties.margin)

    def pass_chance(self, hider: Unit, observer: Creature, sensing: Sensing) -> i64:
        if self.parts.rolls_again(hider, SQUARE):
            return CERTAIN
        return self.total_holds(observer, sensing, hider.stealth_total, False)

    def stay_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        """An observer is taken to move, and so to have its roll."""
        if self.parts.rolls_again(hider, footing.moved):
            return CERTAIN
        return self.total_holds(observer, sensing, hider.stealth_total, True)


@final
class MoveSilently(_Reactive):
    """One who is heard is roughly placed until it moves on. One who keeps still makes no sound."""

    name: ClassVar[str] = "move-silently"
    meaning: ClassVar[str] = (
        "Each hidden move takes a check of its own, which each enemy in earshot opposes"
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._heard_on: Final = parts.contact_mark("heard on")  # the square, plus 1

    def watch(self, battle: Table, contact: Contact, sensing: Sensing) -> i64:
        if listens(sensing) and _is_moving(battle, contact.target):
            self.give_chance(battle, contact, sensing)
        if contact.marks[self._heard_on] == contact.target.square + 1:
            return ROUGH
        contact.marks[self._heard_on] = 0
        return UNAWARE

    def after_move(self, battle: Table, unit: Unit) -> None:
        listeners = [c for c in battle.watched[unit.index] if self.has_chance(c) and c.hidden]
        if not listeners:
            return
        total = roll_stealth(battle, unit, self.parts.stealth_now(battle, unit))
        if battle.narrating:
            battle.tell(Checked(unit.index, "Move Silently", battle.roll_told()))
        for contact in listeners:
            edge = _listen_edge(contact.observer.creature)
            if contact.hidden and self.beats(battle, contact, Manner.LISTEN, edge, total):
                contact.marks[self._heard_on] = unit.square + 1
                battle.look_again_at(contact)

    def move_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        if not listens(sensing):
            return CERTAIN
        listen = self.forecast(observer, sensing, _listen_edge(observer))
        quiet = self.parts.stealth_at(hider, footing)
        return CERTAIN - listen.chance_to_beat(quiet, self.ties.margin)


@final
class SpotAgain(SearchCheck):
    name: ClassVar[str] = "spot-again"
    meaning: ClassVar[str] = "Search is a roll against the total of each hider in sight"

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._ties: Final = parts.need(Ties)

    def check(self, observer: Creature, sensing: Sensing, total: i64) -> Test | None:
        if not sensing.sees():
            return None
        return Test(observer.perception, total + self._ties.margin, _spot_edge(observer))
