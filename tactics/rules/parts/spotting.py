"""Perception against a flat DC: for free within a radius, or as a minor action."""

from typing import ClassVar, Final, final

from mypy_extensions import i64

from tactics.engine.dice.odds import CERTAIN
from tactics.engine.events.stealth import Manner, NobodyInReach, RollAlreadyHad, RolledAgainstDc
from tactics.engine.interface.checks import perception_check, roll_perception
from tactics.engine.interface.hooks import Footing, Outlook
from tactics.engine.interface.table import Table
from tactics.engine.model.actions import MINOR
from tactics.engine.model.bodies import closest
from tactics.engine.model.contact import Contact
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.unit import NO_RESULT, Unit
from tactics.rules.parts.part import SEARCH_CHECK, Part, Parts
from tactics.world.measure import FOOT, TOTAL_COVER


@final
class SpotDc(Part):
    """One roll finds every hider that it reaches, or none."""

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._spot_dc: Final = options.number(
            "spot_dc", 15, "The DC to spot a hider", rivals=(10, 20)
        )

    def roll(self, battle: Table, unit: Unit, reached: list[Contact], free: bool) -> None:
        check = perception_check(unit.creature, self.advantage)
        dcs: list[int] = [self._spot_dc - self.parts.modifier_of(battle, c) for c in reached]
        total = roll_perception(battle, unit, check, dcs)
        manner = Manner.FREE if free else Manner.LOOK
        for dc in sorted(set(dcs)) if battle.narrating else []:
            told = battle.roll_told().plus(self._spot_dc - dc)
            battle.tell(RolledAgainstDc(unit.index, manner, told, self._spot_dc))
        for number, contact in enumerate(reached):
            if total >= dcs[number]:
                battle.find(contact, "free roll" if free else "search")

    def chance(self, observer: Creature, sensing: Sensing) -> i64:
        dc = self._spot_dc - self.parts.perception_modifier(observer, sensing)
        return perception_check(observer, self.advantage).chance(dc)


@final
class SenseRadius(Part):
    name: ClassVar[str] = "sense-radius"
    meaning: ClassVar[str] = (
        "A creature that starts its turn within sense_radius of a hider rolls for free"
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._spot: Final = parts.need(SpotDc)
        self._sense_radius: Final = options.number(
            "sense_radius", 15, "Feet within which a creature rolls Perception for free"
        )
        self._radius_through_walls: Final = options.reading(
            "radius_through_walls", True, "A sense radius reaches past total cover"
        )
        self._rolled: Final = parts.unit_mark("had its free roll")

    def _feet(self, observer: Creature) -> i64:
        return max(self._sense_radius, observer.sense_radius)

    def ranges_of(self, observer: Creature) -> dict[str, int]:
        return {"sense": self._feet(observer)}

    def within(self, observer: Creature, sensing: Sensing) -> bool:
        return sensing.distance <= self._feet(observer) * FOOT and (
            self._radius_through_walls or sensing.cover != TOTAL_COVER
        )

    def inside(self, battle: Table, contact: Contact) -> bool:
        """The same, without working out all the senses of those who are far off."""
        observer, hider, board = contact.observer, contact.target, battle.board
        here, there = closest(board, observer.square, observer.span, hider.square, hider.span)
        distance = board.distance(here, there)
        return (
            observer.active
            and distance <= self._feet(observer.creature) * FOOT
            and (self._radius_through_walls or battle.sense(contact).cover != TOTAL_COVER)
        )

    def rolls_free(self, battle: Table, contact: Contact) -> bool:
        return self.inside(battle, contact) and battle.sense(contact).any_sense()

    def start_turn(self, battle: Table, unit: Unit) -> None:
        for contact in battle.watching[unit.index]:
            if contact.hidden and self.rolls_free(battle, contact):
                unit.marks[self._rolled] = 1
                reached = [c for c in battle.hiders(unit) if self.rolls_free(battle, c)]
                self._spot.roll(battle, unit, reached, True)
                return

    def has_rolled(self, unit: Unit) -> bool:
        return unit.marks[self._rolled] != 0

    def end_turn(self, battle: Table, unit: Unit) -> None:
        unit.marks[self._rolled] = 0

    def escapes(self, observer: Creature, sensing: Sensing) -> i64:
        """One free roll."""
        if not self.within(observer, sensing) or not sensing.any_sense():
            return CERTAIN
        return CERTAIN - self._spot.chance(observer, sensing)

    def hide_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        return self.escapes(observer, sensing)

    def stay_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        return self.escapes(observer, sensing)


@final
class RadiusPenalty(Part):
    name: ClassVar[str] = "radius-penalty"
    meaning: ClassVar[str] = "The DC to hide is higher inside an enemy's sense radius"
    needs: ClassVar[tuple[str, ...]] = ("sense-radius",)
    qualifies: ClassVar[bool] = True

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._radius: Final = parts.need(SenseRadius)
        self._radius_penalty: Final = options.number(
            "radius_penalty", 5, "Added to both DCs inside an enemy's sense radius", rivals=(0,)
        )

    def dc_change(self, battle: Table, hider: Unit) -> i64:
        near = any(self._radius.inside(battle, contact) for contact in battle.watched[hider.index])
        return self._radius_penalty if near else i64(0)

    def dc_change_near(self, observer: Creature, sensing: Sensing) -> i64:
        return self._radius_penalty if self._radius.within(observer, sensing) else i64(0)


@final
class RollOnEntering(Part):
    name: ClassVar[str] = "roll-on-entering"
    meaning: ClassVar[str] = "It also has that free roll as soon as a hider comes within the radius"
    needs: ClassVar[tuple[str, ...]] = ("sense-radius",)
    qualifies: ClassVar[bool] = True

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._spot: Final = parts.need(SpotDc)
        self._radius: Final = parts.need(SenseRadius)
        self._was_inside: Final = parts.contact_mark("inside")

    def began_hiding(self, battle: Table, unit: Unit) -> None:
        for contact in battle.watched[unit.index]:
            self._note_place(battle, contact)

    def step(self, battle: Table, unit: Unit, length: i64, cost: i64) -> None:
        for contact in battle.hiders(unit):
            self._note_place(battle, contact)
        for contact in battle.hidden_from(unit):
            was_inside = contact.marks[self._was_inside]
            self._note_place(battle, contact)
            if contact.hidden and not was_inside and self._radius.rolls_free(battle, contact):
                self._spot.roll(battle, contact.observer, [contact], True)

    def _note_place(self, battle: Table, contact: Contact) -> None:
        contact.marks[self._was_inside] = i64(self._radius.inside(battle, contact))

    def pass_chance(self, hider: Unit, observer: Creature, sensing: Sensing) -> i64:
        return self._radius.escapes(observer, sensing)

    def stay_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        return self._radius.escapes(observer, sensing) if footing.moved else i64(CERTAIN)


@final
class LookAround(Part):
    name: ClassVar[str] = "look-around"
    slot: ClassVar[str] = SEARCH_CHECK
    meaning: ClassVar[str] = (
        "Search is a minor action: one roll against spot_dc finds all the hiders in sight"
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._spot: Final = parts.need(SpotDc)
        self._search_needs_sight: Final = options.reading(
            "search_needs_sight", True, "A minor-action roll reaches only hiders in line of sight"
        )
        self._one_roll: Final = options.reading(
            "one_roll", True, "A creature rolls Perception once a turn at most"
        )
        self._radius: Final = parts.if_listed(SenseRadius) if self._one_roll else None

    def search_cost(self) -> i64:
        return MINOR

    def search_refusal(self, view: Outlook) -> str:
        return "it has rolled once this turn" if self._one_roll and view.me.turn.searched else ""

    def _reaches(self, searcher: Creature, sensing: Sensing) -> bool:
        in_line = sensing.visible or (sensing.line_of_sight and not searcher.blinded)
        return (in_line or not self._search_needs_sight) and sensing.any_sense()

    def search(self, battle: Table, unit: Unit, target: i64) -> None:
        # It does not know that it had a free roll, so a second is spent rather than refused.
        if self._radius is not None and self._radius.has_rolled(unit):
            if battle.narrating:
                battle.tell(RollAlreadyHad(unit.index, Manner.LOOK))
            return
        reached = [c for c in battle.hiders(unit) if self._reaches(unit.creature, battle.sense(c))]
        if reached:
            self._spot.roll(battle, unit, reached, False)
        elif battle.narrating:
            battle.tell(NobodyInReach(unit.index, Manner.LOOK))

    def search_chance(
        self, searcher: Creature, hider: Creature, sensing: Sensing, total: i64 = NO_RESULT
    ) -> i64:
        spent = self._radius is not None and self._radius.within(searcher, sensing)
        if spent or not self._reaches(searcher, sensing):
            return 0
        return self._spot.chance(searcher, sensing)
