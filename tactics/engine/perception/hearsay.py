"""What a creature knows of an enemy that it does not perceive."""

from typing import Final

from mypy_extensions import i64

from tactics.engine.battlefield import Battlefield
from tactics.engine.events.noticing import Hinted, Reported
from tactics.engine.model.contact import DIRECTION, NO_SIGN, SUSPICIOUS, UNAWARE, Contact
from tactics.engine.model.tidings import Notice
from tactics.engine.model.unit import Unit
from tactics.world.measure import FOOT, NOWHERE

TELEPATHY: Final = 100  # feet, between a familiar and its master


def note(battle: Battlefield, contact: Contact, level: i64, square: i64) -> None:
    known = contact.known
    if known.level == UNAWARE:
        battle.foes[contact.observer.index].append(known)
        if contact.target.team == battle.side:
            battle.tally.noticed = True
    if battle.heeds_notices and level > known.level:
        battle.tidings.append(Notice(contact, known.level, level))
    known.level = level
    known.square = square
    known.sign = NO_SIGN
    known.when = battle.state.round


def is_news(contact: Contact, square: i64, when: i64) -> bool:
    """Whether hearing of the target on this square in round `when` would add anything."""
    observer, known = contact.observer, contact.known
    if not observer.active or observer.creature.asleep or known.in_contact or known.out:
        return False
    if known.level == UNAWARE:
        return not contact.target.unheeded
    return square != NOWHERE and (
        known.when < when or (known.when == when and known.square != square)
    )


def report(
    battle: Battlefield, contact: Contact, square: i64, when: i64, sign: i64 = NO_SIGN
) -> bool:
    """Second-hand news of round `when`. False if the observer already knew as much."""
    known = contact.known
    if not is_news(contact, square, when):
        return False
    vague = square == NOWHERE or sign != NO_SIGN
    note(battle, contact, i64(SUSPICIOUS) if vague else battle.rules.told_level(), square)
    known.sign = sign
    known.when = when
    return True


def relay(battle: Battlefield, contact: Contact) -> None:
    """A familiar's master shares its senses, and whispers what it learns to the allies near."""
    familiar, seen, now = contact.observer, contact.known, battle.state.round
    master = battle.units[familiar.role.master]
    near = battle.board.distance(familiar.square, master.square) <= TELEPATHY * FOOT
    if not near or not master.active or not master.creature.can_act:
        return
    for other in battle.watched[contact.target.index]:
        ally, known = other.observer, other.known
        if ally.team != master.team or known.in_contact or ally.creature.animal:
            continue
        if ally is master or battle.hears(ally, master.square, battle.house.earshot):
            if ally is master and battle.narrating and (not known.level or known.when < now - 1):
                battle.tell(Reported(familiar.index, seen.index, seen.square, master.index))
            report(battle, other, seen.square, now)
            known.entered = known.entered if known.relayed >= now - 1 else seen.square
            known.relayed = now
            if seen.met:
                known.met, known.creature, known.hp = True, seen.creature, seen.hp


def suspect(battle: Battlefield, observer: Unit) -> Contact | None:
    """Whom it blames for what it did not see done, by what it knows and not by who did it.

    That is the enemy that it has last lost or, failing any, an intruder that it has yet to meet.
    """
    blamed: Contact | None = None
    most: i64 = -1
    for contact in battle.watching[observer.index]:
        known = contact.known
        rank = 2 + known.when if known.level != UNAWARE else i64(contact.target.team == battle.side)
        if rank > most and not known.in_contact and not known.out and not contact.target.unheeded:
            blamed, most = contact, rank
    return blamed


def hint(battle: Battlefield, contact: Contact) -> None:
    """The observer learns the target's direction, by the longer axis, unless it perceives it."""
    if contact.known.in_contact:
        return
    observer, known, board = contact.observer, contact.known, battle.board
    known.bearing = board.bearing(observer.square, contact.target.square)
    known.bearing_from = observer.square
    known.bearing_round = battle.state.round
    when = known.when
    note(battle, contact, DIRECTION, known.square)
    known.when = when
    observer.wary = True
    if battle.narrating:
        battle.tell(Hinted(observer.index, known.bearing))


def fade_hints(battle: Battlefield, unit: Unit) -> None:
    """A direction is good for the turn after it was learnt."""
    for foe in battle.foes[unit.index]:
        if foe.level == DIRECTION and foe.bearing_round < battle.state.round:
            foe.level = SUSPICIOUS
