"""What intruders leave behind them, and the household's noticing of it."""

from typing import Final

from mypy_extensions import i64

from tactics.engine.battlefield import Battlefield
from tactics.engine.events.noticing import SignNoticed
from tactics.engine.model.contact import BODY, CLATTER, MAGIC, MISSING_LOOT, MOVED_DOOR
from tactics.engine.model.creature import THING
from tactics.engine.model.state import Sign
from tactics.engine.model.unit import Unit
from tactics.engine.perception import awareness, hearsay
from tactics.world.measure import DARK, FOOT, NOTICE_SQUARES
from tactics.world.scenery import Scenery
from tactics.world.veils import SILENCE, WARD, Veil

LOOT_SQUARES: Final = 6
_FRESH: Final = 2  # rounds for which news of an intruder itself is worth more than a sign


def leave(battle: Battlefield, unit: Unit, kind: i64, square: i64) -> None:
    if unit.team == battle.side and battle.house.signs_noticed:
        battle.state.signs.append(Sign(kind, square, -1))


def toggle(battle: Battlefield, unit: Unit, kind: i64, square: i64, item: i64) -> None:
    """A door or a lamp is amiss only while it is not as the household left it."""
    signs = battle.state.signs
    for sign in signs:
        if sign.item == item and (sign.kind == MOVED_DOOR) == (kind == MOVED_DOOR):
            signs.remove(sign)
            return
    if unit.team == battle.side and battle.house.signs_noticed:
        signs.append(Sign(kind, square, item))


def notice(battle: Battlefield, unit: Unit) -> None:
    """Called once the creature's idea of the doors and lamps is up to date."""
    if unit.team == battle.side or not unit.active:
        return
    for sign in battle.state.signs:
        # A door or a lamp sets off one search, not one by each passer-by.
        if sign.kind < BODY and len(sign.noticed_by):
            continue
        near = battle.board.apart(unit.square, sign.square) <= NOTICE_SQUARES
        if near and unit.index not in sign.noticed_by and _makes_out(battle, unit, sign):
            sign.noticed_by = (*sign.noticed_by, unit.index)
            unit.loot_missing = unit.loot_missing or sign.kind == MISSING_LOOT
            if not _has_fresh_news(battle, unit):
                suspect(battle, unit, sign.kind, sign.square)


def _has_fresh_news(battle: Battlefield, unit: Unit) -> bool:
    for foe in battle.foes[unit.index]:
        recent = foe.in_contact or (not foe.sign and battle.state.round - foe.when <= _FRESH)
        if recent and not foe.out and battle.units[foe.index].team == battle.side:
            return True
    return False


def _makes_out(battle: Battlefield, unit: Unit, sign: Sign) -> bool:
    board, real, eyes = battle.board, battle.scenery, unit.creature
    if eyes.view_angle and not board.within_cone(
        unit.square, eyes.facing, eyes.view_cosine, sign.square
    ):
        return False
    reach: i64 = LOOT_SQUARES if sign.kind == MISSING_LOOT else NOTICE_SQUARES
    if board.apart(unit.square, sign.square) > reach or unit.creature.distracted:
        return False
    if sign.kind >= BODY:
        return battle.senses.between(unit.creature, unit.square, THING, sign.square, real).sees()
    if unit.creature.blinded:
        return False
    if sign.kind == MOVED_DOOR:
        near = board.distance(unit.square, sign.square) <= max(5, eyes.darkvision) * FOOT
        lit = near or board.light.at(sign.square, real) != DARK
        return lit and board.door_in_view(unit.square, sign.item, real)
    return battle.senses.between(unit.creature, unit.square, THING, sign.square, real).line_of_sight


def notice_veils(battle: Battlefield, unit: Unit) -> None:
    """It knows of its own side's, and keeps in mind each other that it has come upon.

    It learns that one has ended only where it would have noticed it.
    """
    gone = [veil for veil in unit.scenery.veils if veil not in battle.scenery.veils]
    known = [veil for veil in gone if not _meets(battle, unit, veil)]
    for casting in battle.state.castings:
        veil = casting.veil
        if veil is None or veil.kind == WARD:
            continue
        if veil in unit.scenery.veils or battle.units[casting.caster].team == unit.team:
            known.append(veil)
        elif _meets(battle, unit, veil):
            known.append(veil)
            if unit.team != battle.side:
                suspect(battle, unit, MAGIC, casting.square)
    unit.scenery.veils = tuple(known)


def _meets(battle: Battlefield, unit: Unit, veil: Veil) -> bool:
    """A silence is known only from inside, and the others from where there was light before."""
    if unit.creature.asleep or not unit.active:
        return False
    if veil.holds(unit.square) or veil.kind == SILENCE:
        return veil.holds(unit.square)
    bare = Scenery(battle.scenery.closed, battle.scenery.lit)
    bare.torches = battle.scenery.torches
    return any(
        battle.board.apart(unit.square, square) <= NOTICE_SQUARES
        and battle.senses.between(unit.creature, unit.square, THING, square, bare).sees()
        for square in veil.squares
    )


def clatter(battle: Battlefield, unit: Unit, square: i64, feet: i64) -> None:
    """It has made a noise on a square where it is not."""
    for contact in battle.watched[unit.index]:
        if battle.hears(contact.observer, square, feet):
            awareness.wake(battle, contact.observer)
            if not contact.known.in_contact:  # or it knows what made the noise
                suspect(battle, contact.observer, CLATTER, square)


def suspect(battle: Battlefield, unit: Unit, kind: i64, square: i64) -> None:
    blamed = hearsay.suspect(battle, unit)
    if blamed is not None and hearsay.report(battle, blamed, square, battle.state.round, kind):
        unit.startled = True
        if battle.narrating:
            battle.tell(SignNoticed(unit.index, kind, square))
