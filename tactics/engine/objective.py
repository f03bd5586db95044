"""When a battle is won or lost."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from tactics.engine.encounter import ASSASSINATE, FIGHT, STEAL
from tactics.engine.state import Unit
from tactics.engine.tally import DEFEAT, RUNNING, SUCCESS

if TYPE_CHECKING:
    from tactics.engine.battle import Battle


def detected(battle: Battle, observer: Unit, target: Unit, cause: str) -> None:
    tally = battle.tally
    if target.team != battle.side or tally.first_detection:
        return
    tally.first_detection = max(1, battle.state.round)
    tally.found_by = observer.index
    tally.found_how = cause
    tally.found_at = target.square
    tally.units[target.index].found_first = 1
    if battle.encounter.objective.fails_if_detected:
        battle.finish(DEFEAT)


def judge(battle: Battle) -> None:
    """Called when a creature has dropped or left."""
    if battle.side >= 0:
        outcome = _outcome(battle)
        if outcome != RUNNING:
            battle.finish(outcome)


def _outcome(battle: Battle) -> i64:
    goal = battle.encounter.objective
    inside = escaped = opposed = False
    for unit in battle.units:
        if unit.team != battle.side:
            opposed = opposed or unit.active
        elif unit.active:
            inside = True
        elif unit.hp > 0:
            escaped = True
    if goal.kind == FIGHT:
        met = not opposed
    elif goal.kind == ASSASSINATE:
        met = battle.units[goal.target].hp <= 0
    else:
        met = escaped and (goal.one_escape_wins or not inside)
        if goal.must_escape:
            needed = [battle.units[index] for index in goal.must_escape]
            if any(unit.hp <= 0 for unit in needed):
                return DEFEAT
            met = not any(unit.active for unit in needed)
        if goal.kind == STEAL:
            met = met and battle.state.loot_out == len(goal.loot)
    if met:
        return SUCCESS
    return RUNNING if inside else DEFEAT
