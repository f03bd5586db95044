"""Who knows what of whom: looking again, finding, losing and telling."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from tactics.engine import attention, objective
from tactics.engine.senses import Sensing
from tactics.engine.state import (
    DIRECTION,
    LOCATED,
    NO_RESULT,
    NO_SIGN,
    SEEN,
    SUSPICIOUS,
    UNAWARE,
    Contact,
    Unit,
)
from tactics.world.links import cut_off
from tactics.world.measure import NOWHERE

if TYPE_CHECKING:
    from tactics.engine.battle import Battle


def sense(battle: Battle, observer: Unit, target: Unit) -> Sensing:
    sensing = battle.senses.between(
        observer.creature, observer.square, target.creature, target.square, battle.scenery
    )
    if target.creature.naturally_stealthy:
        for other in battle.units:
            if other is not observer and other.shields(
                battle.board, observer.square, target, target.square
            ):
                sensing.behind_creature = True
    return sensing


def refresh_all(battle: Battle) -> None:
    # Every pair of enemies has a member outside the last team.
    last = battle.units[-1].team
    for unit in battle.units:
        if unit.team != last:
            refresh_around(battle, unit, "")


def refresh_around(battle: Battle, unit: Unit, cause: str) -> None:
    """Look again both ways between `unit` and each enemy. `cause` is why it may be noticed."""
    if not unit.active:
        return
    watched = battle.watched[unit.index]
    for number, contact in enumerate(battle.watching[unit.index]):
        back = watched[number]
        other = contact.target
        if not other.active:
            continue
        if (
            contact.known.in_contact
            or back.known.in_contact
            or battle.encounter.tremors
            or not cut_off(battle.senses.links.between(other.square, unit.square, battle.scenery))
        ):
            refresh(battle, contact, "")
            refresh(battle, back, cause)


def refresh(battle: Battle, contact: Contact, cause: str) -> None:
    sensing = sense(battle, contact.observer, contact.target)
    if contact.hidden:
        level = battle.rules.watch(battle, contact, sensing)
        if not contact.hidden:
            return
        cause = "passive Perception"
    else:
        level = _plain_level(contact, sensing)
        cause = cause or ("plain sight" if level == SEEN else "footsteps")
    if level != UNAWARE:
        learn(battle, contact, level, cause)
    elif contact.known.in_contact:
        _lose(battle, contact)


def _plain_level(contact: Contact, sensing: Sensing) -> i64:
    noticed = sensing.audible or sensing.felt
    # One who is not looking still turns toward what it hears, or has already seen.
    if sensing.visible and (sensing.looking or noticed or contact.known.level >= LOCATED):
        return SEEN
    return LOCATED if noticed else UNAWARE


def learn(battle: Battle, contact: Contact, level: i64, cause: str) -> None:
    """The observer itself perceives the target where it stands, at `rough` or better."""
    observer, target, known = contact.observer, contact.target, contact.known
    before = known.level if known.in_contact else i64(UNAWARE)
    # To a hider, an enemy who is still where it was is no news.
    news = not observer.hiding or known.square != target.square
    if known.in_contact and known.square != target.square and len(observer.trodden):
        observer.trodden[target.square] = 1
    _note(battle, contact, level, target.square)
    known.in_contact = True
    if battle.encounter.inattentive:
        known.creature = target.creature if level == SEEN else attention.by_ear(battle, target)
    if level == SEEN:
        known.hp = target.hp
    if level >= LOCATED and observer.hiding and not battle.contact(target, observer).hidden:
        _expose(battle, observer)
    if level > before:
        known.met = known.met or level >= LOCATED
        observer.wary = True
        if before < LOCATED and news:
            observer.startled = True
        if battle.narrating:
            _tell_of_contact(battle, contact, level)
        if level >= LOCATED:
            objective.detected(battle, observer, target, cause)
    if battle.rules.team_sharing:
        for other in battle.watched[target.index]:
            if other.observer.team == observer.team and other is not contact:
                report(battle, other, target.square, battle.state.round)
    if observer.creature.asleep:
        attention.wake(battle, observer)


def _tell_of_contact(battle: Battle, contact: Contact, level: i64) -> None:
    observer, target = contact.observer, contact.target
    verb = "sees" if level == SEEN else "locates" if level == LOCATED else "roughly places"
    place = battle.board.place(target.square)
    battle.say(observer, f"{observer.name} {verb} {target.name} at {place}.")


def _note(battle: Battle, contact: Contact, level: i64, square: i64) -> None:
    known = contact.known
    if known.level == UNAWARE:
        battle.foes[contact.observer.index].append(known)
        if contact.target.team == battle.side:
            battle.tally.noticed = True
    known.level = level
    known.square = square
    known.sign = NO_SIGN
    known.when = battle.state.round


def _lose(battle: Battle, contact: Contact) -> None:
    known = contact.known
    known.in_contact = False
    known.level = battle.rules.lost_level(contact)
    known.when = battle.state.round
    if battle.narrating:
        observer = contact.observer
        battle.say(observer, f"{observer.name} loses track of {contact.target.name}.")


def is_news(contact: Contact, square: i64, when: i64) -> bool:
    """Whether hearing of the target on this square in round `when` would add anything."""
    observer, known = contact.observer, contact.known
    if not observer.active or observer.creature.asleep or known.in_contact or known.out:
        return False
    if known.level == UNAWARE:
        return True
    return square != NOWHERE and (
        known.when < when or (known.when == when and known.square != square)
    )


def report(battle: Battle, contact: Contact, square: i64, when: i64, sign: i64 = NO_SIGN) -> bool:
    """Second-hand news of round `when`. False if the observer already knew as much."""
    known = contact.known
    if not is_news(contact, square, when):
        return False
    vague = square == NOWHERE or sign != NO_SIGN
    _note(battle, contact, i64(SUSPICIOUS) if vague else battle.rules.told_level(), square)
    known.sign = sign
    known.when = when
    return True


def hint(battle: Battle, contact: Contact) -> None:
    """The observer learns the target's direction, by the longer axis."""
    observer, known, board = contact.observer, contact.known, battle.board
    known.bearing = board.bearing(observer.square, contact.target.square)
    known.bearing_from = observer.square
    known.bearing_round = battle.state.round
    when = known.when
    _note(battle, contact, DIRECTION, known.square)
    known.when = when
    observer.wary = True


def fade_hints(battle: Battle, unit: Unit) -> None:
    """A direction is good for the turn after it was learnt."""
    for foe in battle.foes[unit.index]:
        if foe.level == DIRECTION and foe.bearing_round < battle.state.round:
            foe.level = SUSPICIOUS


def conceal(battle: Battle, unit: Unit) -> None:
    unit.hiding = True
    unit.exposed = False
    for contact in battle.watched[unit.index]:
        contact.hidden = True
        contact.result = NO_RESULT


def unhide(battle: Battle, unit: Unit, cause: str, knowingly: bool) -> None:
    if knowingly:
        unit.hiding = unit.exposed = False
        unit.stealth_total = 0
    was_hidden = False
    for contact in battle.watched[unit.index]:
        was_hidden = was_hidden or contact.hidden
        contact.hidden = False
        contact.result = NO_RESULT
    if was_hidden:
        if battle.narrating:
            battle.say(unit, f"{unit.name} is no longer hidden ({cause}).")
        refresh_around(battle, unit, cause)


def find(battle: Battle, contact: Contact, cause: str) -> None:
    observer, target = contact.observer, contact.target
    was_hidden = contact.hidden
    contact.hidden = False
    contact.result = NO_RESULT
    if was_hidden and battle.narrating:
        battle.say(observer, f"{observer.name} finds {target.name} ({cause}).")
    level: i64 = SEEN if sense(battle, observer, target).visible else LOCATED
    learn(battle, contact, level, cause)
    if was_hidden and battle.rules.one_state:
        for other in battle.hidden_from(target):
            other.hidden = False
            other.result = NO_RESULT
            refresh(battle, other, cause)
    if target.hiding and battle.contact(target, observer).known.level >= LOCATED:
        _expose(battle, target)


def _expose(battle: Battle, unit: Unit) -> None:
    if not unit.exposed:
        unit.startled = True
    unit.exposed = not battle.rules.one_state
    unit.hiding = unit.exposed


def withdraw(battle: Battle, unit: Unit) -> None:
    """`unit` is down or gone. Only those in contact with it know."""
    unit.hiding = False
    for contact in battle.watched[unit.index]:
        contact.hidden = False
        contact.known.out = contact.known.level >= LOCATED
        contact.known.in_contact = False
