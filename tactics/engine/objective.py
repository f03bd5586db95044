"""When a battle is won or lost."""

from mypy_extensions import i64

from tactics.engine.battlefield import Battlefield
from tactics.engine.events.noticing import Perceived
from tactics.engine.model.cast import ASSASSINATE, FIGHT, STEAL
from tactics.engine.model.contact import LOCATED
from tactics.engine.model.tally import DEFEAT, RUNNING, SUCCESS
from tactics.engine.model.unit import Unit


def is_first_detection(battle: Battlefield, target: Unit, level: i64) -> bool:
    return level >= LOCATED and target.team == battle.side and not battle.tally.first_detection


def detected(battle: Battlefield, first: Perceived) -> None:
    battle.tally.note_detection(first, battle.state.round)
    if battle.encounter.objective.fails_if_detected:
        battle.finish(DEFEAT)


def judge(battle: Battlefield) -> None:
    """Called when a creature has dropped or left."""
    if battle.side >= 0 and not battle.in_a_burst:
        outcome = _outcome(battle)
        if outcome != RUNNING:
            battle.finish(outcome)


def _outcome(battle: Battlefield) -> i64:
    goal = battle.encounter.objective
    inside = escaped = opposed = False
    for unit in battle.units:
        if unit.role.master >= 0:
            continue  # a familiar neither wins nor loses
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
