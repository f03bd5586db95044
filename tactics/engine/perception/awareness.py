"""What each creature perceives of its enemies: looking again, finding and losing."""

from mypy_extensions import i64

from tactics.engine import objective
from tactics.engine.battlefield import Battlefield
from tactics.engine.events.noticing import Found, LostTrack, Perceived, Unhid, Woke
from tactics.engine.model import vicinity
from tactics.engine.model.contact import LOCATED, ROUGH, SEEN, UNAWARE, Contact
from tactics.engine.model.creature import Creature
from tactics.engine.model.effects import WAKING
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.unit import NO_RESULT, Unit
from tactics.engine.perception import hearsay
from tactics.world.links import cut_off, out_of_touch, walled_off


def refresh_all(battle: Battlefield) -> None:
    # Every pair of enemies has a member outside the last team.
    last = battle.units[-1].team
    for unit in battle.units:
        if unit.team != last:
            refresh_around(battle, unit, "")


def refresh_around(battle: Battlefield, unit: Unit, cause: str) -> None:
    """Look again both ways between `unit` and each enemy. `cause` is why it may be noticed."""
    if not unit.active:
        return
    for back in battle.watched[unit.index]:
        other = back.observer
        if not other.active:
            continue
        link = battle.link(other, unit)
        contact = battle.contact(unit, other)
        keen = unit.creature.past_walls or other.creature.past_walls
        if walled_off(link) and not keen:
            _listen(battle, contact, link, "")
            _listen(battle, back, link, cause)
        else:
            if not _glance(battle, contact, link, ""):
                refresh(battle, contact, "")
            if not _glance(battle, back, link, cause):
                _look(battle, back, link, cause)


def refresh(battle: Battlefield, contact: Contact, cause: str) -> None:
    _look(battle, contact, battle.link(contact.observer, contact.target), cause)


def _listen(battle: Battlefield, contact: Contact, link: i64, cause: str) -> None:
    """What `_look` comes to through a wall, which is most of the time."""
    if contact.hidden:
        if contact.known.in_contact or not out_of_touch(link):
            _look(battle, contact, link, cause)
    elif not cut_off(link) and _audible(battle, contact.observer, contact.target, link):
        learn(battle, contact, _heard_level(battle), cause or "footsteps")
    elif contact.known.in_contact:
        _lose(battle, contact)


def _audible(battle: Battlefield, observer: Unit, target: Unit, link: i64) -> bool:
    return battle.senses.audible(
        link,
        observer.creature,
        observer.square,
        target.creature,
        target.square,
        battle.scenery,
        not target.stirred,
    )


def _heard_level(battle: Battlefield) -> i64:
    return LOCATED if battle.house.hearing_locates else ROUGH


def _glance(battle: Battlefield, contact: Contact, link: i64, cause: str) -> bool:
    """What `_look` comes to for one who is plain to see. False if it is not so simple."""
    target = contact.target
    if contact.hidden or not battle.senses.plain_to_see(
        link, contact.observer.creature, target.creature, target.square, battle.scenery
    ):
        return False
    learn(battle, contact, SEEN, cause or "plain sight")
    return True


def _look(battle: Battlefield, contact: Contact, link: i64, cause: str) -> None:
    sensing = battle.sense_along(link, contact.observer, contact.target)
    if contact.hidden:
        level = battle.rules.watch(battle, contact, sensing)
        if not contact.hidden:
            return
        cause = "hearing" if sensing.in_earshot else "scent" if sensing.smelt else "a glimpse"
    else:
        level = _plain_level(battle, contact, sensing)
        scented = sensing.smelt and not sensing.audible
        cause = cause or ("plain sight" if level == SEEN else "scent" if scented else "footsteps")
    if level != UNAWARE:
        learn(battle, contact, level, cause)
    elif contact.known.in_contact:
        _lose(battle, contact)


def _plain_level(battle: Battlefield, contact: Contact, sensing: Sensing) -> i64:
    noticed = sensing.audible or sensing.felt or sensing.smelt
    # One who is not looking still turns toward what it hears, or has already seen.
    turns = noticed or contact.known.level >= LOCATED or not battle.house.inattention_blinds
    if sensing.visible and (sensing.looking or turns):
        return SEEN
    if sensing.felt:
        return LOCATED
    return _heard_level(battle) if noticed else i64(UNAWARE)


def learn(battle: Battlefield, contact: Contact, level: i64, cause: str) -> None:
    """The observer itself perceives the target, at `rough` or better."""
    observer, target, known = contact.observer, contact.target, contact.known
    if target.unheeded:
        return
    before = known.level if known.in_contact else i64(UNAWARE)
    square = target.square if level >= LOCATED else _rough_place(battle, contact, before)
    moved = known.square != square
    # To a hider, hearing an enemy where it was before is no news.
    news = moved or level == SEEN or not observer.hiding
    if not known.in_contact:
        known.entered = square
    hearsay.note(battle, contact, level, square)
    known.in_contact, known.span = True, target.span if level >= LOCATED else i64(1)
    if level >= LOCATED and not known.met:
        known.met, known.creature, known.hp = True, target.creature, target.creature.hp
    if level >= LOCATED and target.creature is not target.role.creature:
        known.creature = target.creature if level == SEEN else _by_ear(battle, contact)
    if level == SEEN:
        known.hp = target.hp
    if level >= LOCATED and observer.hiding and not battle.contact(target, observer).hidden:
        _expose(battle, observer)
    if level > before:
        _gain(battle, contact, level, before < LOCATED and news, cause)
    if battle.house.team_sharing:
        _share(battle, contact)
    if observer.role.master >= 0:
        hearsay.relay(battle, contact)
    if observer.creature.asleep:
        wake(battle, observer)


def wake(battle: Battlefield, unit: Unit) -> None:
    if unit.creature.asleep and unit.active and not unit.creature.unconscious:
        battle.end_effects(unit, WAKING)
        if battle.narrating:
            battle.tell(Woke(unit.index))
        refresh_around(battle, unit, "")


def _by_ear(battle: Battlefield, contact: Contact) -> Creature:
    """Listening tells whether a creature sleeps, but not where it is looking.

    One who is heard where it ought to be seen is plainly invisible.
    """
    unit = contact.target
    if unit.creature.asleep or (unit.creature.invisible and battle.sense(contact).line_of_sight):
        return unit.creature
    return battle.encounter.stat_blocks.at_its_best(unit.role.creature)


def _rough_place(battle: Battlefield, contact: Contact, before: i64) -> i64:
    """A square beside the target's, which holds for as long as the target keeps its own.

    What the observer cannot know settles which. A die would multiply the branches of exact odds.
    """
    observer, target = contact.observer, contact.target
    if before == ROUGH and contact.roughly_on == target.square:
        return contact.known.square
    contact.roughly_on = target.square
    beside = vicinity.beside(battle.board, target.square, observer.square, battle.scenery)
    return beside[(target.stealth_total + target.square + observer.index) % len(beside)]


def _gain(battle: Battlefield, contact: Contact, level: i64, startling: bool, cause: str) -> None:
    observer = contact.observer
    observer.wary = True
    observer.startled = observer.startled or startling
    first = objective.is_first_detection(battle, contact.target, level)
    if first or battle.narrating:
        event = Perceived(observer.index, contact.target.index, level, contact.known.square, cause)
        if battle.narrating:
            battle.tell(event)
        if first:
            objective.detected(battle, event)


def _share(battle: Battlefield, contact: Contact) -> None:
    for other in battle.watched[contact.target.index]:
        if other.observer.team == contact.observer.team and other is not contact:
            hearsay.report(battle, other, contact.known.square, battle.state.round)


def _lose(battle: Battlefield, contact: Contact) -> None:
    known = contact.known
    known.in_contact = False
    known.level = battle.rules.lost_level(contact)
    known.when = battle.state.round
    if contact.observer.role.master >= 0:
        for other in battle.watched[contact.target.index]:
            if other.observer.team == contact.observer.team:
                other.known.relayed = NO_RESULT
    if battle.narrating:
        battle.tell(LostTrack(contact.observer.index, contact.target.index))


def fall_still(battle: Battlefield, unit: Unit) -> None:
    """Let others lose the sound of one who has not stirred again in this turn.

    It waits for the creature to do something else, or a walker would fade and return each round.
    """
    if unit.turn.hushed and not unit.stirred:
        unit.turn.hushed = False
        refresh_around(battle, unit, "")


def unhide(battle: Battlefield, unit: Unit, cause: str, knowingly: bool) -> None:
    if knowingly:
        unit.hiding = unit.exposed = False
        unit.stealth_total = 0
    was_hidden = False
    for contact in battle.watched[unit.index]:
        was_hidden = was_hidden or contact.hidden
        contact.start_over(False)
    if was_hidden:
        if battle.narrating:
            battle.tell(Unhid(unit.index, cause, knowingly))
        refresh_around(battle, unit, cause)


def find(battle: Battlefield, contact: Contact, cause: str) -> None:
    observer, target = contact.observer, contact.target
    was_hidden = contact.hidden
    contact.start_over(False)
    if was_hidden and battle.narrating:
        battle.tell(Found(observer.index, target.index, cause))
    level: i64 = SEEN if battle.sense(contact).visible else LOCATED
    learn(battle, contact, level, cause)
    if was_hidden and battle.rules.one_state:
        for other in battle.hidden_from(target):
            other.start_over(False)
            refresh(battle, other, cause)
    if target.hiding and battle.contact(target, observer).known.level >= LOCATED:
        _expose(battle, target)


def _expose(battle: Battlefield, unit: Unit) -> None:
    if not unit.exposed:
        unit.startled = True
    unit.exposed = not battle.rules.one_state
    unit.hiding = unit.exposed


def withdraw(battle: Battlefield, unit: Unit) -> None:
    """`unit` is down or gone. Only those in contact with it know."""
    unit.hiding = False
    for contact in battle.watched[unit.index]:
        contact.hidden = False
        contact.known.out = contact.known.level >= LOCATED
        contact.known.in_contact = False
