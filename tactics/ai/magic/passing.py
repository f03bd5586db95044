"""Spells that get a creature past what bars its way: a lock, a wall or an enemy."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.combat import weapons
from tactics.ai.combat.stands import is_pressed
from tactics.ai.intruder import burglary, goals, orders
from tactics.ai.magic import scheming
from tactics.ai.magic.contest import Contest
from tactics.ai.magic.offers import Offers, castable, reach_after
from tactics.ai.memory.mind import Mind
from tactics.ai.planning.risk import NO_WAY
from tactics.engine.actions.verb import casting_cost
from tactics.engine.model.actions import CAST, FREE, MINOR, Action
from tactics.engine.model.cast import REACH, STEAL
from tactics.engine.model.spell import LOCK, Spell
from tactics.world.field import Field
from tactics.world.measure import FAR, SQUARE

_EVEN_ODDS: Final = 10  # faces of a d20
_WORTH_A_SLOT: Final = 2 * SQUARE  # of lead, beyond what the same action would gain
_A_BLOW: Final = 4 * SQUARE  # the lead that it is worth to be out of an enemy's reach


def best_spell(mind: Mind) -> Action | None:
    offers = Offers(0)
    for number, spell in enumerate(mind.me.creature.magic.spells):
        if (spell.aim == LOCK or spell.teleports) and number in castable(mind):
            if spell.teleports:
                _teleport(mind, offers, number, spell)
            else:
                _unlock(mind, offers, number)
    return offers.best


def _unlock(mind: Mind, offers: Offers, number: i64) -> None:
    """One that an ally stands at, and that none of them can open in the time that there is."""
    view, me, board = mind.view, mind.me, mind.board
    party = [unit for unit in [me, *view.allies()] if unit.active]
    enough = _EVEN_ODDS if mind.hunted() or view.alarm() else 1
    for door in me.known_locked if view.intruding else ():
        if door in me.barred or not any(door in board.doors_beside(u.square) for u in party):
            continue
        best = max(
            [
                max(burglary.faces(mind, u, door, False), burglary.faces(mind, u, door, True))
                for u in party
            ]
        )
        action = Action(CAST, board.door_place(door), item=number)
        if best < enough and not any(door in u.keys for u in party) and not view.refusal(action):
            offers.add(action, FAR)


def _teleport(mind: Mind, offers: Offers, number: i64, spell: Spell) -> None:
    view, me = mind.view, mind.me
    fetches = view.intruding and (view.objective.kind in (STEAL, REACH) or mind.memory.fleeing)
    if not fetches:
        if is_pressed(mind, me.square) and casting_cost(view.rules, me, number) == MINOR:
            _break_away(mind, offers, number)
        return
    if me.role.plan and orders.next_stop(mind) is not None:
        return
    way = view.toward(goals.errand(mind))
    if way.cost(me.square) == FAR:
        waited = mind.hunted() or mind.memory.blocked > 0 or len(mind.memory.probed) > 0
        if waited or not mind.sneaks or scheming.risk_of_casting(mind, spell, []) < NO_WAY:
            _gain_ground(mind, offers, number, way, 0)
    elif (
        mind.hunted() and not view.hidden() and (me.loot or not view.loot() or not view.has_allies)
    ):
        forgone = view.reach(FREE) - reach_after(mind, number)
        _gain_ground(mind, offers, number, way, _WORTH_A_SLOT + forgone)


def _landings(mind: Mind, number: i64) -> list[Action]:
    board, here = mind.board, mind.me.square
    far = mind.me.creature.magic.spells[number].feet // 5
    return [
        Action(CAST, y * board.width + x, item=number)
        for y in range(max(0, board.y(here) - far), min(board.height, board.y(here) + far + 1))
        for x in range(max(0, board.x(here) - far), min(board.width, board.x(here) + far + 1))
        if board.standable(y * board.width + x)
    ]


def _would_be_struck(mind: Mind, square: i64) -> bool:
    """If it left on foot."""
    view = mind.view
    return any(
        view.noticed_by(foe)
        and view.apart(square, foe) <= 1
        and view.rules.combat_system.reacts(foe.creature)
        for foe in view.foes
    )


def _gain_ground(mind: Mind, offers: Offers, number: i64, way: Field, least: i64) -> None:
    here = mind.me.square
    now = way.cost(here) + _A_BLOW * i64(_would_be_struck(mind, here)) - least
    for action in _landings(mind, number):
        gain = now - way.cost(action.square) - _A_BLOW * i64(is_pressed(mind, action.square))
        reached = way.cost(action.square) != FAR
        if reached and gain > offers.worth and not mind.view.refusal(action):
            offers.add(action, gain)


def _break_away(mind: Mind, offers: Offers, number: i64) -> None:
    """For one who does better from afar: to the farthest square that still has a shot."""
    view, me, quarry = mind.view, mind.me, mind.quarry()
    if quarry is None or not weapons.can_attack(mind) or Contest(mind).chasing:
        return
    ours, theirs = me.creature, quarry.creature
    if weapons.harm(ours, theirs, False) <= weapons.harm(ours, theirs, True) * ours.multiattack:
        return
    for action in _landings(mind, number):
        lead = (
            min([view.apart(action.square, foe) for foe in view.foes if view.noticed_by(foe)]) - 1
        )
        if lead > offers.worth and not view.refusal(action):
            offers.add(action, lead if weapons.best_attack(mind, action.square, quarry) >= 0 else 0)
