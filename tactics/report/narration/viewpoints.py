"""What each creature could know of a line of narration.

A line is withheld unless it is of a kind that the creature is known to perceive, so the wording
of a new ruleset gives nothing away.
"""

import re

from tactics.engine import awareness
from tactics.engine.battle import Battle
from tactics.engine.events import Event
from tactics.engine.state import LOCATED, SEEN, Unit

# These match what follows the name of the creature who acts.
_SEARCH = re.compile(r" (scans|searches|looks around)[:,]")
_UNFELT = re.compile(r"'s passive Perception| has a free roll| checks Stealth| breaks cover")
_VOICE = re.compile(r" (shouts|speaks)[:.]")
_MOVE = re.compile(r" moves \d+ ft( to .*)")
_DEED = re.compile(
    r" (opens|closes|lights|puts out|takes|leaves|is down|wakes|arrives|dashes|runs|shifts"
    r"|disengages|throws|aims|attacks|makes an opportunity|picks the lock|forces the lock"
    r"|turns a key|stands up|cannot stop)\b"
)


class Witnesses:
    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        names = sorted({unit.name for unit in battle.units}, key=len, reverse=True)
        self._names = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")

    def versions(self, event: Event) -> dict[str, list[int]]:
        """Each wording of the event, with the creatures who know it so."""
        versions: dict[str, list[int]] = {}
        for unit in self._battle.units:
            if text := self._version(event, unit):
                versions.setdefault(text, []).append(unit.index)
        return versions

    def _version(self, event: Event, me: Unit) -> str:
        if event.kind in ("round", "end"):
            return event.text
        if event.unit < 0 or not me.active:
            return ""
        actor = self._battle.units[event.unit]
        if event.kind == "turn":
            return event.text if actor.team == me.team or self._locates(me, actor) else ""
        if not event.text.startswith(actor.name):
            return self._aftermath(event.text, me, actor)
        deed = event.text.removeprefix(actor.name)
        deed = self._own(deed, me) if actor is me else self._observed(deed, me, actor)
        known = actor.team == me.team or self._locates(me, actor)
        return deed and (actor.name if known else "Someone") + self._masked(deed, me)

    def _own(self, deed: str, me: Unit) -> str:
        if search := _SEARCH.match(deed):
            return f" {search[1]}."  # even that a die was rolled shows that a hider is near
        if _UNFELT.match(deed) or (deed.startswith(" is no longer hidden") and me.hiding):
            return ""
        voice = _VOICE.match(deed)
        return f" {voice[1]}." if voice else deed

    def _observed(self, deed: str, me: Unit, actor: Unit) -> str:
        if voice := _VOICE.match(deed):
            house = self._battle.house
            feet = house.din if voice[1] == "shouts" else house.speech
            heard = self._battle.hears(me, actor.square, feet)
            return f" {voice[1]}." if heard else ""
        if deed == " rings the alarm.":
            return deed
        if deed.startswith(f" attacks {me.name} with "):
            return deed
        if move := _MOVE.match(deed):
            if actor.team == me.team:
                return deed
            return f" moves{move[1]}" if self._locates(me, actor) else ""
        if not self._sees(me, actor):
            return ""
        if search := _SEARCH.match(deed):
            return f" {search[1]}."
        return deed if _DEED.match(deed) else ""

    def _aftermath(self, text: str, me: Unit, actor: Unit) -> str:
        """The lines that do not begin with a name."""
        if text.startswith("Damage "):
            for victim in self._battle.units:
                if text.endswith(f": {victim.name} has {victim.hp} hp."):
                    return text if self._sees(me, victim) else ""
        if text.startswith("The fight starts."):
            return "The fight starts." if self._sees(me, actor) else ""
        return text if actor is me and text.startswith(("Hidden movement", "Miss chance")) else ""

    def _masked(self, text: str, me: Unit) -> str:
        known = {unit.name for unit in self._battle.units if unit.team == me.team}
        known |= {foe.name for foe in self._battle.foes[me.index] if foe.met}
        return self._names.sub(lambda name: name[0] if name[0] in known else "someone", text)

    def _locates(self, me: Unit, enemy: Unit) -> bool:
        foe = self._battle.contact(me, enemy).known
        return foe.in_contact and foe.level >= LOCATED

    def _sees(self, me: Unit, other: Unit) -> bool:
        if other.team == me.team:
            return other is me or awareness.sense(self._battle, me, other).sees()
        foe = self._battle.contact(me, other).known
        return foe.in_contact and foe.level == SEEN
