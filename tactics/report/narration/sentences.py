"""The sentence for each event."""

import re

from msgspec.structs import replace

from tactics.engine.dice.degrees import DEGREE_NAMES
from tactics.engine.dice.rolling import ADVANTAGE, DISADVANTAGE, STRAIGHT
from tactics.engine.events import attacks, noticing, objects, stealth, turns
from tactics.engine.events.event import Event, Said
from tactics.engine.events.rolls import signed
from tactics.engine.events.stealth import Manner
from tactics.engine.events.turns import Intent
from tactics.engine.model.contact import (
    BEARING_NAMES,
    BODY,
    CLATTER,
    DOUSED_LAMP,
    LIT_LAMP,
    LOCATED,
    MAGIC,
    MISSING_LOOT,
    MOVED_DOOR,
    ROUGH,
    SEEN,
)
from tactics.engine.model.tally import OUTCOME_NAMES
from tactics.report.narration.magic import magic_sentence
from tactics.report.narration.names import Names, against
from tactics.world.measure import NOWHERE

_PACES = {
    "dash": "dashes",
    "run": "runs",
    "disengage": "disengages",
    "shift": "shifts",
    "step": "steps",
    "sneak": "sneaks",
}
_INTENTS = {
    Intent.INVESTIGATE: "goes to look at",
    Intent.END_SEARCH: "gives up the search",
    Intent.HOLD: "goes to hold",
    Intent.RING: "runs for the bell",
    Intent.ABANDON_PLAN: "abandons the plan",
    Intent.WAIT: "waits, as planned",
    Intent.AWAIT_CLEAR: "waits for the way to be clear",
    Intent.AWAIT_PASSING: "waits for the guard to pass",
    Intent.AWAIT_SIGNAL: "waits for the signal",
    Intent.AWAIT_ALLIES: "waits for the moment to strike",
    Intent.STOP_WAITING: "has waited long enough",
    Intent.FLEE: "gives up, and makes for the exit",
}
_MANNERS = {
    Manner.SEARCH: "searches",
    Manner.SCAN: "scans",
    Manner.LOOK: "looks around",
    Manner.SEEK: "seeks",
    Manner.FREE: "has a free roll",
    Manner.SPOT: "rolls Spot",
    Manner.LISTEN: "rolls Listen",
}
_PERCEIVES = {SEEN: "sees", LOCATED: "locates", ROUGH: "roughly places"}
_SIGNS = {
    CLATTER: "hears something",
    MOVED_DOOR: "notices that someone has been at the door",
    DOUSED_LAMP: "notices that the lamp is out",
    LIT_LAMP: "notices that the lamp is lit",
    BODY: "finds a body",
    MISSING_LOOT: "sees that the loot is gone",
    MAGIC: "notices magic at work",
}
_CRIES = {
    r"\w*(?:dog|hound|wolf)|mastiff|jackal": "barks",
    "owl": "hoots",
    "hawk|eagle": "screeches",
}
_EDGES = {DISADVANTAGE: " (disadvantage)", STRAIGHT: "", ADVANTAGE: " (advantage)"}


class Teller(Names):
    """Words events as the GM knows them."""

    def sentence(self, event: Event) -> str:
        """Empty for an event that the narration passes over, such as a single step."""
        match event:
            case turns.Stepped():  # the commonest, which would otherwise try every case
                return ""
            case Said():
                return event.text
            case turns.RoundBegan():
                return f"Round {event.round}"
            case turns.Ended():
                return f"{OUTCOME_NAMES[event.outcome].capitalize()} in round {event.round}."
            case turns.InitiativeRolled():
                totals = ", ".join(f"{self.name(unit)} {total}" for unit, total in event.totals)
                return f"Initiative: {totals}."
            case turns.TurnBegan():
                return self.subject(event.unit)
            case attacks.FightStarted():
                names = self.names(event.surprised)
                return "The fight starts." + (f" Surprised: {names}." if names else "")
            case attacks.MissChanceRolled():
                result = "the hit is lost" if event.face <= event.chance else "the hit stands"
                return f"Miss chance of {event.chance}%: rolls {event.face}: {result}."
            case attacks.Damaged():
                return f"Damage {damage_of(event)}: {self.name(event.target)} has {event.hp} hp."
            case stealth.MovementRolled():
                return f"Hidden movement: {event.squares} on {event.dice}d4, so {event.feet} ft."
            case stealth.GroupTotalUsed():
                return f"The group of {event.size} uses its median total, {event.total}."
            case stealth.DegreeReached():
                cover = f"With +{event.cover} for cover, against" if event.cover else "Against"
                return (
                    f"{cover} {self.name(event.observer)}'s Perception DC of {event.dc}: "
                    f"{DEGREE_NAMES[event.degree]}."
                )
            case stealth.ClockTicked():
                return f"The alert clock ticks to {event.ticks} of {event.limit}."
            case objects.AlarmRaised():
                return "The alarm is raised."
            case stealth.PassiveCompared():
                return (
                    f"{self.subject(event.unit)}'s passive Perception of {event.score} "
                    f"{'beats' if event.decisive else 'meets'} "
                    f"{self.name(event.target)}'s Stealth of {event.stealth}."
                )
        if spoken := magic_sentence(self, event):
            return spoken
        for tell in (self._turn, self._object, self._attack, self._noticing, self._stealth):
            if predicate := tell(event):
                return f"{self.subject(event.unit)} {predicate}."
        return ""

    def outline(self, event: Event) -> str:
        """The same, without what only the GM could know of it."""
        match event:
            case stealth.Searched():
                return f"{self.subject(event.unit)} {_MANNERS[event.manner]}."
            case noticing.Spoke() | stealth.PointedOut():
                return self.sentence(replace(event, told=[]))
            case noticing.Signalled():
                return self.sentence(replace(event, heard_by=[]))
            case attacks.FightStarted():
                return self.sentence(replace(event, surprised=[]))
        return self.sentence(event)

    def _turn(self, event: Event) -> str:
        match event:
            case turns.StartedOnRoute():
                return f"starts at {self.place(event.square)}"
            case turns.Arrived():
                return f"arrives at {self.place(event.square)}"
            case turns.StoodUp():
                return "stands up"
            case turns.PaceChanged():
                return _PACES.get(event.pace, f"takes the {event.pace} action")
            case turns.Moved():
                return f"moves {event.feet} ft to {self.place(event.square)}"
            case turns.ClimbTried():
                result = against(event.roll, event.dc)
                return f"tries the climb to {self.place(event.square)}: Athletics {result}"
            case turns.Fell():
                harm = f", takes {event.damage} damage and has {event.hp} hp" * bool(event.damage)
                return f"{'falls' if event.damage else 'drops'} {event.feet} ft{harm}"
            case turns.FellBack():
                return f"cannot stop there, and falls back to {self.place(event.square)}"
            case turns.Refused():
                return f"cannot {event.step}: {event.reason}"
            case turns.Decided():
                place = "" if event.square == NOWHERE else f" {self.place(event.square)}"
                return _INTENTS[event.intent] + place
        return ""

    def _object(self, event: Event) -> str:
        match event:
            case objects.Acted():
                return f"takes the {event.verb} action"
            case objects.DoorWorked():
                return (
                    f"{'closes' if event.closed else 'opens'} the door at {self.door(event.door)}"
                )
            case objects.KeyTurned():
                return f"turns a key in the door at {self.door(event.door)}"
            case objects.LockFound():
                return f"finds the door at {self.door(event.door)} locked"
            case objects.LockTried():
                does, result = "forces" if event.forced else "picks", against(event.roll, event.dc)
                return f"{does} the lock at {self.door(event.door)}: {result}"
            case objects.KeysTaken():
                return f"takes {self.name(event.body)}'s keys"
            case objects.LampWorked():
                carried = event.square == NOWHERE
                what = "its light" if carried else f"the lamp at {self.place(event.square)}"
                return f"{'lights' if event.lit else 'puts out'} {what}"
            case objects.Inspected():
                found = [f"a secret door at {self.door(door)}" for door in event.doors]
                finds = " and ".join(found + ["the loot"] * event.loot) or "nothing"
                return (
                    f"searches the place at {self.place(event.square)}: {event.roll}: finds {finds}"
                )
            case objects.LootTaken():
                return "takes the loot"
            case objects.Left():
                return "leaves with the loot" if event.loot else "leaves"
            case objects.PebbleThrown():
                return f"throws a pebble to {self.place(event.square)}"
            case objects.BellRung():
                return "rings the alarm"
        return ""

    def _attack(self, event: Event) -> str:
        match event:
            case attacks.OpportunityTaken():
                return "makes an opportunity attack"
            case attacks.Aimed():
                ending = ": nobody is there" if event.empty else ""
                return f"aims its {event.weapon} at {self.place(event.square)}{ending}"
            case attacks.OutOfReach():
                return "finds nothing within reach to attack"
            case attacks.AttackRolled():
                why = f" ({', '.join(event.circumstances)})" if event.circumstances else ""
                result = "critical hit" if event.critical else "hit" if event.hit else "miss"
                return (
                    f"attacks {self.name(event.target)} with its {event.weapon}{why}: "
                    f"{event.roll} against AC {event.armour}: {result}"
                )
            case attacks.FlatChecked():
                result = "passed" if event.face >= event.dc else "the attack is lost"
                return (
                    f"aims its {event.weapon} at {self.name(event.target)}: "
                    f"{event.face} on a DC {event.dc} flat check: {result}"
                )
            case attacks.Downed():
                return "is down"
        return ""

    def _noticing(self, event: Event) -> str:
        match event:
            case noticing.Perceived():
                place = f"{'near' if event.level == ROUGH else 'at'} {self.place(event.square)}"
                perceives = _PERCEIVES.get(event.level, _PERCEIVES[ROUGH])
                return f"{perceives} {self.name(event.target)} {place}"
            case noticing.LostTrack():
                return f"loses track of {self.name(event.target)}"
            case noticing.Found():
                return f"finds {self.name(event.target)} ({event.cause})"
            case noticing.Unhid():
                return f"is no longer hidden ({event.cause})"
            case noticing.WalkedInto():
                return f"walks into {self.name(event.target)}"
            case noticing.Hinted():
                return f"senses someone to the {BEARING_NAMES[event.bearing]}"
            case noticing.SignNoticed():
                return f"{_SIGNS[event.sign]} at {self.place(event.square)}"
            case noticing.Spoke() if event.bark:
                alerts = f", and alerts {self.names(event.told)}" if event.told else ""
                return self._cry(event.unit) + alerts
            case noticing.Spoke():
                news = f": news to {self.names(event.told)}" if event.told else ""
                return ("shouts" if event.shout else "speaks") + news
            case noticing.Signalled():
                hearers = f" to {self.names(event.heard_by)}" if event.heard_by else ""
                return f"gives the signal{hearers}"
            case noticing.Reported():
                seen = f"{self.name(event.target)} at {self.place(event.square)}"
                return f"reports {seen} to {self.name(event.master)}"
            case noticing.AttentionChanged():
                return "is distracted" if event.distracted else "pays attention again"
            case noticing.Woke():
                return "wakes"
        return ""

    def _cry(self, animal: int) -> str:
        """A stat block does not say what noise it makes, so this goes by its name."""
        role = self._cast[animal]
        called = f"{role.creature.name} {role.name}".lower()
        cries = (cry for kind, cry in _CRIES.items() if re.search(rf"\b(?:{kind})\b", called))
        return next(cries, "cries out")

    def _stealth(self, event: Event) -> str:
        match event:
            case stealth.Checked():
                return f"checks {event.skill}: {event.roll}"
            case stealth.HideRolled():
                return f"hides: Stealth {_hide_result(event)}"
            case stealth.TwoDiceHideRolled():
                dice = _two_dice(event.dice, event.bonus, event.edge)
                return f"hides: {dice}: Spot DC {event.spot_dc}, Listen DC {event.listen_dc}"
            case stealth.SecretlyRolled():
                return f"has a secret roll to {event.purpose}: Stealth {event.roll}"
            case stealth.PointedOut():
                news = f": news to {self.names(event.told)}" if event.told else ""
                return f"points out {self.name(event.target)}{news}"
            case stealth.BrokeCover():
                return "breaks cover, and will not be hidden after this turn"
            case stealth.RollAlreadyHad():
                return f"{_MANNERS[event.manner]}, but has had its one roll this turn"
            case stealth.Searched():
                return f"{_MANNERS[event.manner]}: {self._search_result(event)}"
        return ""

    def _search_result(self, event: stealth.Searched) -> str:
        match event:
            case stealth.RolledAgainstDc():
                return against(event.roll, event.dc)
            case stealth.RolledAgainstTotal():
                result = {None: "", True: ": found", False: ": not found"}[event.found]
                hider = self.name(event.target)
                return f"{event.roll} against {hider}'s Stealth of {event.stealth}{result}"
            case stealth.RolledForDegree():
                dc = f"{self.name(event.target)}'s Stealth DC of {event.dc}"
                return f"{event.roll} against {dc}: {DEGREE_NAMES[event.degree]}"
            case stealth.RolledShort():
                return f"{event.roll}, short of {event.threshold}"
            case stealth.RolledOpposed():
                result = "found" if event.stealth.total < event.roll.total else "still hidden"
                return (
                    f"{event.roll}. {self.name(event.target)}'s Stealth {event.stealth}: {result}"
                )
            case stealth.RolledTwoDice():
                return (
                    f"{_two_dice(event.dice, event.bonus, event.edge)}: "
                    f"Spot {event.spot} against {self.name(event.target)}'s DC {event.spot_dc}, "
                    f"Listen {event.listen} against DC {event.listen_dc}"
                )
        return "no hider is within reach"


def damage_of(event: attacks.Damaged) -> str:
    sneak = f" + {event.sneak_damage} (Sneak Attack {event.sneak_dice})"
    return f"{event.damage} ({event.dice}){sneak if event.sneak_dice else ''}"


def _hide_result(event: stealth.HideRolled) -> str:
    roll, dc, move_dc = event.roll, event.dc, event.move_dc
    if dc is None:
        return str(roll)
    if move_dc is None:
        return against(roll, dc)
    success = "success" if roll.total >= move_dc else "success, in place"
    return (
        f"{roll} against DC {dc} ({move_dc} to move): {success if roll.total >= dc else 'failure'}"
    )


def _two_dice(dice: tuple[int, int], bonus: int, edge: int) -> str:
    return f"{dice[0]} and {dice[1]}{signed(bonus)}{_EDGES[edge]}"
