"""The order of turns, and how the first attack changes it."""

from mypy_extensions import i64

from tactics.engine.battlefield import Battlefield
from tactics.engine.dice.rolling import DISADVANTAGE, INITIATIVE, STRAIGHT
from tactics.engine.events.attacks import FightStarted
from tactics.engine.events.turns import InitiativeRolled
from tactics.engine.model.actions import NOBODY
from tactics.engine.model.unit import Unit


def start_fight(battle: Battlefield, attacker: Unit) -> None:
    state, units = battle.state, battle.units
    state.fighting = battle.tally.fought = True
    surprises = battle.combat.has_surprise
    caught = [u for u in units if surprises and u.active and u.team != attacker.team and not u.wary]
    if battle.narrating:
        battle.tell(FightStarted(attacker.index, [unit.index for unit in caught]))
    if battle.rules.surprise_loses_turn:
        for unit in caught:
            unit.surprised = True
            unit.reaction = False
        if caught and battle.combat.has_surprise_round:
            state.surprise_round = True
            units[state.acting].turn.forfeit()
        caught = []
    else:
        caught += [unit for unit in units if unit.creature.asleep]
    if battle.scripted:
        state.order = (state.acting,)
    elif battle.combat.fresh_initiative:
        others = [unit for unit in units if unit.active and unit.index != state.acting]
        state.order = (state.acting, *roll_order(battle, others, caught))
    else:
        state.order = state.order[state.position :] + state.order[: state.position]
    state.position = 0


def roll_order(battle: Battlefield, units: list[Unit], slow: list[Unit]) -> tuple[int, ...]:
    ranks: list[int] = []  # as single numbers, which sort faster than tuples
    for unit in units:
        edge = i64(DISADVANTAGE) if slow and unit in slow else i64(STRAIGHT)
        edge = max(i64(DISADVANTAGE), edge + battle.rules.initiative_edge(battle, unit))
        bonus = unit.creature.initiative
        total = battle.dice.d20(unit.dice + INITIATIVE, edge) + bonus
        ranks.append((-total << 32) + ((0x8000 - bonus) << 16) + unit.index)
    ranks.sort()
    if battle.narrating and ranks:
        battle.announce(InitiativeRolled(NOBODY, [(r & 0xFFFF, -(r >> 32)) for r in ranks]))
    return tuple([rank & 0xFFFF for rank in ranks])
