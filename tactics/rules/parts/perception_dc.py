"""Stealth that the GM rolls in secret against each observer's Perception DC, by degrees."""

from typing import ClassVar, Final, final

from mypy_extensions import i64

from tactics.engine.actions.verbs import VERBS
from tactics.engine.dice.degrees import FAILURE, SUCCESS, degree_of
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.dice.rolling import STEALTH
from tactics.engine.events.stealth import DegreeReached, SecretlyRolled
from tactics.engine.interface.checks import note_check, own_edge, passive_perception
from tactics.engine.interface.hooks import Footing
from tactics.engine.interface.table import Table
from tactics.engine.model.actions import (
    ATTACK,
    CLOSE,
    DASH,
    HIDE,
    LEAVE,
    OPEN,
    RUN,
    SHOUT,
    SIGNAL,
    SNEAK,
    SPEAK,
    STANDARD,
    WAIT,
)
from tactics.engine.model.contact import LOCATED, SEEN, UNAWARE, Contact
from tactics.engine.model.creature import Creature
from tactics.engine.model.mix import MixError
from tactics.engine.model.options import Options
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.tidings import STEALTH_SKILL
from tactics.engine.model.unit import Unit
from tactics.rules.combat.three_actions import cover_bonus
from tactics.rules.parts.joint import both
from tactics.rules.parts.located import Located, stealth_dc
from tactics.rules.parts.part import HIDE_CHECK, Part, Parts
from tactics.world.measure import NO_COVER, SQUARE, TOTAL_COVER


class _AgainstDcs(Part):
    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self.located: Final = parts.need(Located)

    def _dc(self, observer: Creature) -> i64:
        return passive_perception(observer, own_edge(observer), self.advantage)

    def degrees(
        self, battle: Table, unit: Unit, purpose: str, against: list[Contact], covers: list[int]
    ) -> list[int]:
        """Of one roll against each observer, with the cover that it has from each."""
        if not against:
            return []
        total = self.parts.stealth_now(battle, unit).roll(battle, unit.dice + STEALTH)
        note_check(battle, unit, STEALTH_SKILL, total, True)
        battle.tally.comparisons += len(against)
        if battle.narrating:
            battle.tell(SecretlyRolled(unit.index, purpose, battle.roll_told()))
        degrees: list[int] = []
        for number, contact in enumerate(against):
            observer, bonus = contact.observer, cover_bonus(covers[number])
            dc = self._dc(observer.creature) + self.parts.modifier_of(battle, contact)
            degrees.append(degree_of(battle.last_face, total + bonus, dc))
            if battle.narrating:
                battle.tell(DegreeReached(unit.index, observer.index, bonus, dc, degrees[-1]))
        return degrees

    def slip_past(
        self, battle: Table, unit: Unit, purpose: str, against: list[Contact], covers: list[int]
    ) -> None:
        """A failure locates it, and a critical one shows it to an observer who can see it."""
        for number, degree in enumerate(self.degrees(battle, unit, purpose, against, covers)):
            contact = against[number]
            if degree < FAILURE and contact.hidden and battle.sense(contact).sees():
                battle.find(contact, "a failed Sneak")
            elif degree < SUCCESS:
                self.located.locate(battle, contact, "a failed Sneak")

    def success_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing, cover: i64
    ) -> i64:
        dc = self._dc(observer) + self.parts.perception_modifier(observer, sensing)
        check = self.parts.stealth_at(hider, footing)
        return check.chance_of_degree(SUCCESS, dc - cover_bonus(cover))


@final
class HideAgainstDc(_AgainstDcs):
    """Its Stealth DC serves as its total, for any other part that reads one."""

    name: ClassVar[str] = "hide-against-dc"
    slot: ClassVar[str] = HIDE_CHECK
    meaning: ClassVar[str] = (
        "Hide is against 10 + Perception of each who sees it. They still know its square"
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        parts.keeps_total = False
        parts.hide_leaves_located = True

    def fixed_total(self, hider: Creature) -> i64:
        return stealth_dc(hider)

    def hide_cost(self, creature: Creature) -> i64:
        return STANDARD

    def hide(self, battle: Table, unit: Unit) -> None:
        against = [
            contact
            for contact in battle.watchers(unit)
            if _observes(battle, contact) and self.rules.lets_vanish(battle.sense(contact))
        ]
        degrees = self.degrees(battle, unit, "hide", against, _covers(battle, against))
        self.parts.start_hiding(battle, unit, stealth_dc(unit.creature))
        for contact in battle.hidden_from(unit):
            if contact.known.level >= LOCATED:
                self.located.keep(contact)
        for number, contact in enumerate(against):
            if degrees[number] < SUCCESS:
                battle.find(contact, "a failed Hide")
        self.parts.after_hide(battle, unit, unit.stealth_total)

    def hide_at_start(self, battle: Table, unit: Unit) -> None:
        """Avoid Notice, which is judged as a Sneak is."""
        self.parts.start_hiding(battle, unit, stealth_dc(unit.creature))
        against = [
            contact
            for contact in battle.hidden_from(unit)
            if battle.sense(contact).reaches() and self.rules.conceals(battle.sense(contact))
        ]
        self.slip_past(battle, unit, "avoid notice", against, _covers(battle, against))

    def before_action(self, battle: Table, unit: Unit, verb: i64) -> None:
        """It needs no Hide to Sneak from those who do not see it."""
        if verb != SNEAK:
            return
        unseeing = [c for c in battle.watchers(unit) if c.known.level < SEEN]
        if unseeing and (not self.rules.one_state or len(unseeing) == len(battle.watchers(unit))):
            unit.hiding, unit.stealth_total = True, stealth_dc(unit.creature)
            for contact in unseeing:
                contact.hidden = True

    def hide_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        total = stealth_dc(hider.creature)
        if total < self.parts.total_unfound(hider.creature, observer, sensing):
            return 0
        chance = self.parts.total_holds(observer, sensing, total, True)
        if not sensing.sees():
            return chance
        return both(chance, self.success_chance(hider, observer, sensing, footing, sensing.screen))


def _observes(battle: Table, contact: Contact) -> bool:
    return contact.known.level == SEEN and battle.sense(contact).sees()


def _covers(battle: Table, contacts: list[Contact]) -> list[int]:
    return [battle.sense(contact).screen for contact in contacts]


@final
class Sneaking(_AgainstDcs):
    """It is judged by each observer whose senses reach any square that it enters."""

    name: ClassVar[str] = "sneak"
    meaning: ClassVar[str] = (
        "A hider moves at half speed, with a check against 10 + Perception for each move"
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        combat = self.rules.combat_system
        if not combat.buys_movement:
            raise MixError(
                f"sneak and the {combat.name} combat do not mix: a Sneak takes the place of an "
                "action that buys a move, and this combat has none."
            )
        parts.verbs, parts.hidden_pace = (*parts.verbs, SNEAK), SNEAK
        self._sneaking: Final = parts.unit_mark("sneaking")
        self._sensed: Final = parts.contact_mark("sensed on the way")
        self._bared: Final = parts.contact_mark("cover lacking on the way")

    def before_action(self, battle: Table, unit: Unit, verb: i64) -> None:
        if verb in (DASH, RUN):
            battle.unhide(unit, "moved openly")

    def after_action(self, battle: Table, unit: Unit, verb: i64) -> None:
        if verb == SNEAK and unit.hiding:
            unit.marks[self._sneaking] = 1
            unit.turn.moving = True  # so that it ends, even if it gets nowhere
            for contact in battle.hidden_from(unit):
                self.located.forget(contact)
                contact.marks[self._bared] = TOTAL_COVER - battle.sense(contact).screen

    def watch(self, battle: Table, contact: Contact, sensing: Sensing) -> i64:
        if contact.target.marks[self._sneaking]:
            marks = contact.marks
            marks[self._sensed] |= i64(sensing.reaches())
            marks[self._bared] = max(marks[self._bared], TOTAL_COVER - sensing.screen)
        return UNAWARE

    def end_move(self, battle: Table, unit: Unit) -> None:
        if not unit.marks[self._sneaking]:
            return
        unit.marks[self._sneaking] = unit.turn.movement = 0
        against: list[Contact] = []
        covers: list[int] = []
        for contact in battle.hidden_from(unit):
            sensing = battle.sense(contact)
            sensed = contact.marks[self._sensed] != 0 or sensing.reaches()
            if sensed and not self.parts.in_clear_view(sensing):
                against.append(contact)
                covers.append(TOTAL_COVER - contact.marks[self._bared])
            contact.marks[self._sensed] = contact.marks[self._bared] = 0
        battle.look_again(unit)
        self.slip_past(battle, unit, "sneak", against, covers)

    def keeps_hiding(self, creature: Creature, verb: i64) -> bool:
        return verb != DASH and verb != RUN

    def move_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        if not sensing.reaches():
            return CERTAIN
        # Cover short of a wall seldom lasts a whole move.
        cover: i64 = TOTAL_COVER if sensing.screen == TOTAL_COVER else NO_COVER
        once = self.success_chance(hider, observer, sensing, footing, cover)
        length = max(SQUARE, self.rules.combat_system.movement_from(hider.creature, SNEAK))
        chance: i64 = CERTAIN
        for _ in range((footing.moved + length - 1) // length):
            chance = both(chance, once)
        return chance


@final
class ActionsReveal(_AgainstDcs):
    """Moving, speaking and attacking have parts of their own."""

    name: ClassVar[str] = "actions-reveal"
    meaning: ClassVar[str] = "Any other action ends hiding, but a door may be worked with a check"

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._quiet_doors: Final = options.reading(
            "quiet_doors", True, "A hider may work a door with a Stealth check, and stay hidden"
        )
        self.rules.interaction_shows = True

    def keeps_hiding(self, creature: Creature, verb: i64) -> bool:
        if verb in (OPEN, CLOSE):
            return self._quiet_doors
        return VERBS[verb].travels or verb in (HIDE, ATTACK, SPEAK, SHOUT, LEAVE, WAIT, SIGNAL)

    def before_action(self, battle: Table, unit: Unit, verb: i64) -> None:
        if not unit.hiding:
            return
        if not self.keeps_hiding(unit.creature, verb):
            battle.unhide(unit, "an action that shows")
        elif verb in (OPEN, CLOSE):
            against = [c for c in battle.hidden_from(unit) if battle.sense(c).reaches()]
            degrees = self.degrees(battle, unit, "work a door", against, _covers(battle, against))
            for number, contact in enumerate(against):
                if degrees[number] < SUCCESS:
                    battle.find(contact, "a door")
