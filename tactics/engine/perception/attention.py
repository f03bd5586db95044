"""Sleeping, letting the mind wander, and facing one way: each is an effect."""

from mypy_extensions import i64

from tactics.engine.battlefield import Battlefield
from tactics.engine.dice.rolling import INITIATIVE
from tactics.engine.events.noticing import AttentionChanged
from tactics.engine.model.contact import LOCATED
from tactics.engine.model.effects import NEXT_TURN, TURNING, WAKING, Effect
from tactics.engine.model.unit import Unit
from tactics.engine.perception import awareness
from tactics.world.measure import STAIRS


def settle(battle: Battlefield, unit: Unit) -> None:
    """Before anyone has looked."""
    blocks, asleep = battle.encounter.stat_blocks, unit.role.creature.asleep
    battle.affect(unit, Effect(blocks.facing[unit.role.facing], unit.index, TURNING))
    if asleep:
        unit.prone = battle.combat.sleepers_prone
        battle.affect(unit, Effect(blocks.asleep, unit.index, WAKING))
    elif not battle.scripted:
        _drift(battle, unit)


def start_turn(battle: Battlefield, unit: Unit) -> None:
    before = unit.creature
    _drift(battle, unit)
    if unit.creature is not before:
        awareness.refresh_around(battle, unit, "")


def _drift(battle: Battlefield, unit: Unit) -> None:
    """End what lasted until this turn, and roll whether it is distracted until its next."""
    before = unit.creature
    chance = before.distracted_chance
    battle.end_effects(unit, NEXT_TURN)
    if not chance or before.asleep:
        return
    on_edge = battle.house.wary_stay_alert and (unit.wary or len(battle.foes[unit.index]) > 0)
    if not on_edge and battle.dice.percentile(unit.dice + INITIATIVE, chance) <= chance:
        battle.affect(unit, Effect(battle.encounter.stat_blocks.distracted, unit.index, NEXT_TURN))
    if battle.narrating and unit.creature.distracted != before.distracted:
        battle.tell(AttentionChanged(unit.index, unit.creature.distracted))


def face(battle: Battlefield, unit: Unit, way: i64) -> None:
    if way != STAIRS and way != unit.creature.facing:
        battle.end_effects(unit, TURNING)
        battle.affect(unit, Effect(battle.encounter.stat_blocks.facing[way], unit.index, TURNING))


def end_turn(battle: Battlefield, unit: Unit) -> None:
    """It turns to the nearest enemy that it has located or, at its post, the way it was set."""
    before, board = unit.creature, battle.board
    if not before.view_angle or before.asleep:
        return
    at_post = unit.square == unit.role.start and not unit.role.route
    way = unit.role.facing if at_post else before.facing
    least: i64 = board.size
    for foe in battle.foes[unit.index]:
        if foe.level >= LOCATED and not foe.out and board.apart(unit.square, foe.square) < least:
            least = board.apart(unit.square, foe.square)
            way = board.heading(unit.square, foe.square)
    face(battle, unit, way)
    if unit.creature is not before:
        awareness.refresh_around(battle, unit, "")
