"""What happens before anyone has looked: places on rounds, lasting spells and the free Hide."""

from tactics.engine.actions.casting import cast_beforehand
from tactics.engine.agent import Agent
from tactics.engine.battlefield import Battlefield
from tactics.engine.dice.rolling import INITIATIVE
from tactics.engine.events.turns import StartedOnRoute
from tactics.engine.model.unit import Unit
from tactics.engine.perception import attention
from tactics.world.measure import NOWHERE


def set_on_routes(battle: Battlefield) -> None:
    if not battle.encounter.beats:
        return
    placed = [
        unit for unit in battle.units if unit.role.random_start and _set_on_route(battle, unit)
    ]
    for unit in placed if battle.narrating else []:
        battle.tell(StartedOnRoute(unit.index, unit.square))


def _set_on_route(battle: Battlefield, unit: Unit) -> bool:
    if not unit.active:
        return False
    square, leg = battle.encounter.beats[unit.index].pick(battle.dice, unit.dice + INITIATIVE)
    if square == NOWHERE or battle.occupant(square) >= 0:
        return False
    battle.set_down(unit, square)
    unit.first_stop = leg
    return True


def settle(battle: Battlefield) -> None:
    """Each is asleep, facing its way and under its `active_spells`, as the scenario has it."""
    if battle.encounter.inattentive:
        for unit in battle.units:
            attention.settle(battle, unit)
    for unit in battle.units:
        for action in unit.role.cast_before:
            cast_beforehand(battle, unit, action)


def hide(battle: Battlefield, unit: Unit, agent: Agent | None) -> None:
    if _starts_hidden(battle, unit, agent) and not _stared_at(battle, unit):
        battle.rules.hide_at_start(battle, unit)


def _starts_hidden(battle: Battlefield, unit: Unit, agent: Agent | None) -> bool:
    if unit.role.hidden is not None:
        return unit.role.hidden and unit.active
    sneaks = unit.team == battle.side and agent is not None and agent.sneaks()
    return sneaks and battle.rules.opening_hide and not unit.unheeded


def _stared_at(battle: Battlefield, unit: Unit) -> bool:
    """Whether it can see for itself that there is nobody whom it could hide from."""
    for contact in battle.watchers(unit):
        if battle.rules.lets_vanish(battle.sense(contact)):
            return False
        if not battle.sense_between(unit, contact.observer).sees():
            return False
    return len(battle.watchers(unit)) > 0
