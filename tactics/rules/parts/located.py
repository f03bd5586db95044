"""Rules under which an enemy may know a hider's square, and yet not see it."""

from typing import ClassVar, Final, final

from mypy_extensions import i64

from tactics.engine.actions.verbs import VERBS
from tactics.engine.dice.degrees import CRITICAL_SUCCESS, SUCCESS, degree_of
from tactics.engine.events.stealth import Manner, NobodyInReach, PointedOut, RolledForDegree
from tactics.engine.interface.checks import perception_check, roll_perception, stealth_check
from tactics.engine.interface.table import Table
from tactics.engine.model.actions import POINT_OUT
from tactics.engine.model.contact import LOCATED, UNAWARE, Contact
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.unit import NO_RESULT, Unit
from tactics.rules.parts.part import NOISE, SEARCH_CHECK, Part, Parts
from tactics.world.measure import FOOT


def stealth_dc(creature: Creature) -> i64:
    check = stealth_check(creature, False, False)
    return 10 + check.skill + check.modifier + creature.stealth_die.bonus


@final
class Located(Part):
    """It stays located until it Sneaks or hides anew, or moves beyond the observer's senses."""

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._square: Final = parts.contact_mark("located on")  # plus 1

    def keep(self, contact: Contact) -> None:
        """For an observer who already has the square."""
        contact.marks[self._square] = contact.target.square + 1

    def forget(self, contact: Contact) -> None:
        contact.marks[self._square] = 0

    def locate(self, battle: Table, contact: Contact, cause: str) -> None:
        if contact.hidden:
            self.keep(contact)
            battle.locate(contact, cause)

    def watch(self, battle: Table, contact: Contact, sensing: Sensing) -> i64:
        hider, square = contact.target, contact.marks[self._square] - 1
        follows = square >= 0 and (square == hider.square or sensing.reaches())
        if follows:
            self.keep(contact)
            return LOCATED
        self.forget(contact)
        return UNAWARE


@final
class Seek(Part):
    name: ClassVar[str] = "seek"
    slot: ClassVar[str] = SEARCH_CHECK
    meaning: ClassVar[str] = (
        "Search is against 10 + Stealth. A success locates a hider, and a second one finds it"
    )

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._located: Final = parts.need(Located)
        self._seek_range: Final = options.number(
            "seek_range", 30, "Feet that a Seek covers", rivals=(15, 60)
        )
        parts.search_locates = True

    def ranges_of(self, observer: Creature) -> dict[str, int]:
        return {"seek": self._seek_range}

    def _reaches(self, sensing: Sensing) -> bool:
        return sensing.distance <= self._seek_range * FOOT and sensing.reaches()

    def search(self, battle: Table, unit: Unit, target: i64) -> None:
        reached = [c for c in battle.hiders(unit) if self._reaches(battle.sense(c))]
        if not reached:
            if battle.narrating:
                battle.tell(NobodyInReach(unit.index, Manner.SEEK))
            return
        total = roll_perception(battle, unit, perception_check(unit.creature, self.advantage), [])
        face, roll = battle.last_face, battle.last_roll
        battle.tally.comparisons += len(reached)
        for contact in reached:
            hider, modifier = contact.target, self.parts.modifier_of(battle, contact)
            dc = stealth_dc(hider.creature)
            degree = degree_of(face, total + modifier, dc)
            if roll is not None:
                told = roll.plus(modifier)
                battle.tell(RolledForDegree(unit.index, Manner.SEEK, told, hider.index, dc, degree))
            needed: i64 = SUCCESS if contact.known.level >= LOCATED else CRITICAL_SUCCESS
            if degree >= needed and battle.sense(contact).sees():
                battle.find(contact, "search")
            elif degree >= SUCCESS:
                self._located.locate(battle, contact, "search")

    def search_chance(
        self, searcher: Creature, hider: Creature, sensing: Sensing, total: i64 = NO_RESULT
    ) -> i64:
        """That it comes a step nearer to finding it, or more."""
        if not self._reaches(sensing):
            return 0
        dc = stealth_dc(hider) - self.parts.perception_modifier(searcher, sensing)
        return perception_check(searcher, self.advantage).chance_of_degree(SUCCESS, dc)


@final
class NoiseLocates(Part):
    name: ClassVar[str] = "noise-locates"
    slot: ClassVar[str] = NOISE
    meaning: ClassVar[str] = "Each enemy who hears a hider's voice locates it, but it stays hidden"

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._located: Final = parts.need(Located)

    def noise(self, battle: Table, unit: Unit, feet: i64) -> None:
        for contact in battle.hidden_from(unit):
            if battle.hears(contact.observer, unit.square, feet):
                self._located.locate(battle, contact, "noise")

    def keeps_hiding(self, creature: Creature, verb: i64) -> bool:
        return not VERBS[verb].loud


@final
class PointingOut(Part):
    name: ClassVar[str] = "point-out"
    meaning: ClassVar[str] = "An action shows a located hider to the allies who see or hear it done"

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._located: Final = parts.need(Located)
        parts.verbs = (*parts.verbs, POINT_OUT)

    def point_out(self, battle: Table, unit: Unit, target: Unit) -> None:
        shown = [
            contact
            for contact in battle.watchers(target)
            if contact.known.level < LOCATED and _heeds(battle, contact.observer, unit)
        ]
        if battle.narrating:
            battle.tell(PointedOut(unit.index, target.index, [c.observer.index for c in shown]))
        for contact in shown:
            if contact.hidden:
                self._located.keep(contact)
            battle.locate(contact, "pointed out")


def _heeds(battle: Table, ally: Unit, unit: Unit) -> bool:
    if ally.team != unit.team or ally.creature.asleep:
        return False
    heard = not unit.creature.silenced and battle.hears(ally, unit.square, battle.house.speech)
    return heard or battle.sense_between(ally, unit).sees()
