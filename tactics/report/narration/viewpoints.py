"""What each creature could know of an event, and in what words."""

import re

from tactics.engine.battle import Battle
from tactics.engine.events.event import Audience, Event, Reach, Said
from tactics.engine.events.turns import Moved
from tactics.engine.model.contact import LOCATED, SEEN, Foe
from tactics.engine.model.unit import Unit
from tactics.report.narration.sentences import Teller


class Witness(Teller):
    """Words events as one creature knows them, as the battle now stands."""

    def __init__(self, battle: Battle, me: Unit) -> None:
        super().__init__(battle.encounter)
        self._battle = battle
        self._me = me

    def version(self, event: Event) -> str:
        """Empty if it knows nothing of it."""
        if not self._is_among(event.audience()):
            return ""
        if isinstance(event, Said):
            return self._masked(event.text)
        if isinstance(event, Moved) and self._battle.units[event.unit].team != self._me.team:
            return f"{self.subject(event.unit)} moves to {self.place(event.square)}."
        return self.outline(event)

    def name(self, unit: int) -> str:
        other = self._battle.units[unit]
        met = other.team == self._me.team or self._foe(other).met
        return other.name if met else "someone"

    def subject(self, unit: int) -> str:
        other = self._battle.units[unit]
        return other.name if self._tracks(other) else "Someone"

    def _is_among(self, audience: Audience) -> bool:
        me, reach = self._me, audience.reach
        if reach is Reach.EVERYONE:
            return True
        if reach is Reach.NOBODY or not me.active:
            return False
        if reach is Reach.MAP or me.index in (audience.of, audience.also):
            return True
        other = self._battle.units[audience.of]
        if reach is Reach.HEARING:
            return self._battle.hears(me, other.square, audience.feet)
        if reach is Reach.TRACKING:
            return self._tracks(other)
        return reach is Reach.SIGHT and self._sees(other)

    def _foe(self, enemy: Unit) -> Foe:
        return self._battle.contact(self._me, enemy).known

    def _tracks(self, other: Unit) -> bool:
        if other.team == self._me.team:
            return True
        return self._foe(other).in_contact and self._foe(other).level >= LOCATED

    def _sees(self, other: Unit) -> bool:
        if other.team == self._me.team:
            return self._battle.sense_between(self._me, other).sees()
        return self._foe(other).in_contact and self._foe(other).level == SEEN

    def _masked(self, text: str) -> str:
        """Of a user's lines, it knows those that begin with its name, less strangers' names."""
        if not text.startswith(self._me.name):
            return ""
        names = {unit.name: self.name(unit.index) for unit in self._battle.units}
        any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)(?:{any_name})(?!\w)", lambda name: names[name[0]], text)
