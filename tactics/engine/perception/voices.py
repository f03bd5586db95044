"""Speech, shouts and the din of a fight."""

from mypy_extensions import i64

from tactics.engine.battlefield import Battlefield
from tactics.engine.events.noticing import Signalled, Spoke
from tactics.engine.interface.rules import whispers
from tactics.engine.model.contact import LOCATED, ROUGH, UNAWARE
from tactics.engine.model.unit import Unit
from tactics.engine.perception import awareness, hearsay


def call_out(battle: Battlefield, unit: Unit, shout: bool) -> None:
    """Allies who hear learn what it knows; enemies who hear learn where it is."""
    unit.turn.spoke = unit.stirred = True
    feet = battle.house.din if shout else battle.house.speech
    warns = shout and battle.combat.shouts_warn
    told: list[int] = []
    for other in battle.units:
        if other is unit or not _would_gain(battle, unit, other, warns):
            continue
        if not battle.hears(other, unit.square, feet):
            continue
        other.wary = other.wary or warns
        awareness.wake(battle, other)
        if tell(battle, unit, other):
            told.append(other.index)
    if battle.narrating:
        battle.tell(Spoke(unit.index, shout, feet, told, unit.creature.animal))
    make_noise(battle, unit, feet)


def _would_gain(battle: Battlefield, speaker: Unit, listener: Unit, warns: bool) -> bool:
    """Asked first because it is cheaper than how sound carries, and most shouts are repeats."""
    if listener.creature.asleep or (warns and not listener.wary):
        return True
    if listener.team != speaker.team or speaker.creature.animal or listener.creature.animal:
        return listener.team == speaker.team
    theirs = battle.watching[listener.index]
    for number, contact in enumerate(battle.watching[speaker.index]):
        known = contact.known
        when = battle.state.round if known.in_contact else known.when
        if known.out or (known.level and hearsay.is_news(theirs[number], known.square, when)):
            return True
    return speaker.loot_missing and not listener.loot_missing


def tell(battle: Battlefield, speaker: Unit, listener: Unit) -> bool:
    """Only allies are told, and only they have the same enemies in the same order."""
    if listener.team != speaker.team:
        return False
    if speaker.creature.animal or listener.creature.animal:
        return _draw(battle, speaker, listener)
    news = False
    listener.loot_missing = listener.loot_missing or speaker.loot_missing
    theirs = battle.watching[listener.index]
    for number, contact in enumerate(battle.watching[speaker.index]):
        known = contact.known
        if known.out:
            theirs[number].known.out = True
        elif known.level != UNAWARE:
            when = battle.state.round if known.in_contact else known.when
            news = hearsay.report(battle, theirs[number], known.square, when, known.sign) or news
    return news


def _draw(battle: Battlefield, speaker: Unit, listener: Unit) -> bool:
    """With no words between them, it learns only that something is amiss where the other is."""
    blamed, now = hearsay.suspect(battle, listener), battle.state.round
    if blamed is None or listener.team == battle.side:
        return False
    # Or two who answer each other would keep a search going for good.
    news = [
        now if foe.in_contact else foe.when for foe in battle.foes[speaker.index] if not foe.out
    ]
    when = max(news) if news else now
    fresher = blamed.known.level == UNAWARE or blamed.known.when < when - 1
    return fresher and hearsay.report(battle, blamed, speaker.square, when)


def say_spell(battle: Battlefield, unit: Unit, number: i64) -> None:
    """Its words, if it has any, are speech."""
    spell = unit.creature.magic.spells[number]
    if not spell.verbal or whispers(battle.rules, unit.creature, spell):
        return
    unit.turn.spoke = unit.stirred = True
    for contact in battle.watched[unit.index]:
        if battle.hears(contact.observer, unit.square, battle.house.speech):
            awareness.wake(battle, contact.observer)
    make_noise(battle, unit, battle.house.speech)


def signal(battle: Battlefield, unit: Unit) -> None:
    """To the allies who hear or see it."""
    heard_by: list[int] = []
    for ally in battle.units:
        if ally.team == unit.team and ally is not unit and ally.active:
            heard = battle.hears(ally, unit.square, battle.house.signal_range)
            if (heard and not unit.creature.silenced) or battle.sense_between(ally, unit).sees():
                ally.signals = (*ally.signals, unit.index)
                heard_by.append(ally.index)
    if battle.narrating:
        battle.tell(Signalled(unit.index, heard_by))


def crash(battle: Battlefield, unit: Unit, feet: i64) -> None:
    """A noise that is no voice, but wakes sleepers and gives its maker away."""
    unit.stirred = True
    _rouse(battle, unit.square, feet)
    battle.unhide(unit, "noise")
    _locate_by_ear(battle, unit, feet)


def _rouse(battle: Battlefield, square: i64, feet: i64) -> None:
    if battle.encounter.inattentive:
        for unit in battle.units:
            if unit.creature.asleep and battle.hears(unit, square, feet):
                awareness.wake(battle, unit)


def make_noise(battle: Battlefield, unit: Unit, feet: i64) -> None:
    _locate_by_ear(battle, unit, feet)
    if unit.hiding:
        battle.rules.noise(battle, unit, feet)


def _locate_by_ear(battle: Battlefield, unit: Unit, feet: i64, blow: bool = False) -> None:
    pinpoints = blow or battle.house.hearing_locates  # by the rules, an attack gives its maker away
    cause = "own attack" if blow else "noise"
    for contact in battle.watched[unit.index]:
        if (
            not contact.hidden
            and contact.known.level < LOCATED
            and battle.hears(contact.observer, unit.square, feet)
        ):
            if pinpoints or battle.sense(contact).visible:
                awareness.find(battle, contact, cause)
            else:
                awareness.learn(battle, contact, ROUGH, cause)


def blame_blow(battle: Battlefield, unit: Unit, square: i64) -> None:
    """It knows of a blow on this square, but not who struck it."""
    blamed, now = hearsay.suspect(battle, unit), battle.state.round
    if blamed is not None:
        known = blamed.known
        if known.level == UNAWARE or known.when < now or known.sign or square == unit.square:
            hearsay.report(battle, blamed, square, now)


def din(battle: Battlefield, attacker: Unit, target: Unit | None, aim: i64, feet: i64) -> None:
    """An attack on `aim` is heard at both of its ends."""
    _rouse(battle, aim, feet)
    if not attacker.creature.silenced:
        _rouse(battle, attacker.square, feet)
        _locate_by_ear(battle, attacker, feet, blow=True)
    now = battle.state.round
    for contact in battle.watched[attacker.index]:
        if not contact.known.in_contact and battle.hears(contact.observer, aim, feet):
            blame_blow(battle, contact.observer, aim)
    if target is not None and target.active and not attacker.creature.silenced:
        # A blow at a guessed square is no fresher news than the guess.
        known = battle.contact(attacker, target).known
        now = now if known.in_contact else known.when
        for contact in battle.watched[target.index]:
            news = contact.observer is not attacker and hearsay.is_news(contact, aim, now)
            if news and battle.hears(contact.observer, attacker.square, feet):
                hearsay.report(battle, contact, aim, now)
