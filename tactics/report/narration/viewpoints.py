"""What each creature could know of an event, and in what words."""

import re

from msgspec.structs import replace

from tactics.engine.battle import Battle
from tactics.engine.events import magic
from tactics.engine.events.attacks import Damaged
from tactics.engine.events.event import Audience, Event, Reach, Said
from tactics.engine.events.noticing import Reported, Signalled
from tactics.engine.events.turns import InitiativeRolled, Moved
from tactics.engine.model.contact import LOCATED, SEEN, Foe
from tactics.engine.model.unit import Unit
from tactics.report.narration.magic import comes_to_be
from tactics.report.narration.sentences import Teller, damage_of
from tactics.report.narration.spellbook import Spellbook


class Witness(Teller):
    """Words events as one creature knows them, as the battle now stands."""

    def __init__(self, battle: Battle, me: Unit, spells: Spellbook) -> None:
        super().__init__(battle.encounter)
        self._battle = battle
        self._me = me
        self._spells = spells

    def version(self, event: Event) -> str:
        """Empty if it knows nothing of it."""
        if self._me.active and (words := self._of_magic(event)) is not None:
            return words
        if isinstance(event, Signalled) and self._me.index in event.heard_by:
            return self.outline(event)
        if not self._is_among(event.audience()):
            return ""
        if (
            isinstance(event, Reported)
            and self._battle.contact_between(event.unit, event.target).known.met
        ):
            # Its master is about to learn who.
            return Teller(self._battle.encounter).sentence(event)
        if isinstance(event, Said):
            return self._masked(event.text)
        if isinstance(event, Moved) and self._battle.units[event.unit].team != self._me.team:
            return f"{self.subject(event.unit)} moves to {self.place(event.square)}."
        if isinstance(event, InitiativeRolled):
            totals = [(unit, total) for unit, total in event.totals if self._is_ours(unit)]
            return self.sentence(replace(event, totals=totals)) if totals else ""
        if isinstance(event, Damaged) and not self._is_among(Audience(Reach.SIGHT, event.target)):
            return f"Damage {damage_of(event)}."  # it rolled that, but cannot see what it did
        return self.outline(event)

    def _of_magic(self, event: Event) -> str | None:
        """It knows its own side's spells, and of others only what shows. None leaves it open."""
        battle, casting = self._battle, self._spells.behind(event)
        foreign = casting is not None and not self._is_ours(casting.caster)
        match event:
            case magic.SpellCast() if self._is_ours(event.unit):
                return self.sentence(event) if event.beforehand else None
            case magic.SpellCast():
                return self._if_seen(event, "casts a spell")
            case magic.Teleported() if not self._is_ours(event.unit):
                return self._of_teleport(event)
            case magic.Unlocked() | magic.SaveRolled(against="") if not self._is_ours(event.unit):
                return ""
            case magic.SaveRolled() if foreign:
                seen = self._is_among(event.audience())
                return self.sentence(replace(event, against="a spell")) if seen else ""
            case magic.TookHold() if foreign:
                shows = event.conditions
                return self._if_seen(event, comes_to_be(shows)) if shows else ""
            case magic.SpellEnded() if foreign and casting is not None:
                freed = self._spells.has_freed(casting, self._me.index)
                return f"A spell on {self._me.name} ends." if freed else ""
            case magic.TookHold() | magic.SpellEnded() if self._is_ours(event.unit):
                return None if self._me.creature.asleep else self.sentence(event)
            case magic.WardTripped() if casting is not None:
                feet = casting.spell.noise
                heard = feet and battle.hears(self._me, event.square, feet)
                return "An alarm sounds." if heard else ""
        return None

    def _of_teleport(self, event: magic.Teleported) -> str:
        """It has yet to look again, so what it knows is of the square that the enemy has left."""
        contact = self._battle.contact(self._me, self._battle.units[event.unit])
        follows = not contact.hidden and self._battle.sense(contact).sees()
        onward = f"teleports to {self.place(event.square)}" if follows else "vanishes"
        return self._if_seen(event, onward)

    def _if_seen(self, event: Event, predicate: str) -> str:
        seen = self._is_among(Audience(Reach.SIGHT, event.unit))
        return f"{self.subject(event.unit)} {predicate}." if seen else ""

    def _is_ours(self, unit: int) -> bool:
        return self._battle.units[unit].team == self._me.team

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
        if me.index == audience.of or me.creature.unconscious:
            return me.index == audience.of
        if reach is Reach.MAP:
            return True
        other = self._battle.units[audience.of]
        if reach is Reach.HEARING:
            return self._battle.hears(me, other.square, audience.feet)
        if me.creature.asleep or me.index == audience.also:
            return not me.creature.asleep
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
