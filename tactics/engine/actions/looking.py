"""Taking in the doors and lamps in passing, and searching a place on purpose."""

from typing import final

from mypy_extensions import i64

from tactics.engine.actions import locks
from tactics.engine.actions.knowledge import Knowledge
from tactics.engine.actions.verb import A_SQUARE, Verb
from tactics.engine.battlefield import Battlefield
from tactics.engine.dice.rolling import UNSEEN
from tactics.engine.events.objects import Inspected
from tactics.engine.interface.checks import perception_check
from tactics.engine.model.actions import Action
from tactics.engine.model.bodies import gap
from tactics.engine.model.contact import SEEN
from tactics.engine.model.state import without
from tactics.engine.model.unit import Unit
from tactics.engine.perception import signs
from tactics.world.measure import NOTICE_SQUARES, NOWHERE, TOTAL_COVER
from tactics.world.sight import cover_of, in_sight


@final
class Inspect(Verb):
    """Search an object: all that is secret on the square or next to it."""

    def __init__(self) -> None:
        super().__init__("inspect", A_SQUARE, planned=True)

    def refusal(self, known: Knowledge, action: Action) -> str:
        me = known.me
        near = (
            action.square != NOWHERE and gap(known.board, me.square, me.span, action.square, 1) <= 1
        )
        return "" if near else "that place is not next to it"

    def perform(self, battle: Battlefield, unit: Unit, action: Action) -> None:
        check = perception_check(unit.creature, battle.combat.conventions.advantage)
        total = check.roll(battle, unit.dice + UNSEEN)
        doors = _find_doors(battle, unit, action.square, total)
        pieces = _find_loot(battle, unit, action.square, total)
        if battle.narrating:
            battle.tell(Inspected(unit.index, action.square, battle.roll_told(), doors, pieces))


def _find_doors(battle: Battlefield, unit: Unit, square: i64, total: i64) -> list[int]:
    board = battle.board
    found: list[int] = []
    for door in unit.barred:
        needed = 0 if door in unit.known_locked else board.layout.doors[door].secret_dc
        if needed and total >= needed and board.apart(square, board.door_place(door)) <= 1:
            found.append(door)
            for ally in locks.confidants(battle, unit):
                if door in ally.barred:
                    ally.barred = without(ally.barred, door)
    return found


def _find_loot(battle: Battlefield, unit: Unit, square: i64, total: i64) -> int:
    board, state = battle.board, battle.state
    before = len(state.concealed)
    if total >= battle.encounter.objective.loot_dc:
        for piece in state.concealed:
            cover = cover_of(board.sight.between(unit.square, piece, battle.scenery))
            if board.apart(square, piece) <= 1 and cover != TOTAL_COVER:
                state.concealed = without(state.concealed, piece)
    return before - len(state.concealed)


def look_around(battle: Battlefield, unit: Unit) -> None:
    """Bring the creature's idea of the doors and lamps in its sight up to date."""
    state = battle.state
    if state.disturbed:
        _look_at_doors(battle, unit, unit.square)
    for lamp in state.doused:
        _look_at_lamp(battle, unit, lamp)
    if state.fighting and len(state.locked) and unit.active and not unit.creature.asleep:
        locks.take_keys(battle, unit)
    if len(battle.scenery.veils) or len(unit.scenery.veils):
        signs.notice_veils(battle, unit)
    if unit.creature.animal:
        unit.barred = unit.shut_doors()
    if len(state.signs):
        signs.notice(battle, unit)


def look_at_enemies(battle: Battlefield, unit: Unit) -> None:
    """It takes in the doors round each enemy that it sees, however far off."""
    if battle.state.disturbed:
        for foe in battle.foes[unit.index]:
            if foe.level == SEEN and foe.in_contact:
                _look_at_doors(battle, unit, foe.square)


def _look_at_doors(battle: Battlefield, unit: Unit, near: i64) -> None:
    for door in battle.board.doors_near(near):
        if unit.scenery.closed[i64(door)] != battle.scenery.closed[i64(door)]:
            _look_at_door(battle, unit, i64(door))


def _look_at_door(battle: Battlefield, unit: Unit, door: i64) -> None:
    board, real = battle.board, battle.scenery
    within_reach = board.apart(unit.square, board.door_place(door)) <= 1
    if (within_reach or not unit.creature.blinded) and board.door_in_view(unit.square, door, real):
        unit.scenery.closed[door] = real.closed[door]
        if door in unit.barred:
            unit.barred = without(unit.barred, door)
        if door in unit.known_locked:
            unit.known_locked = without(unit.known_locked, door)


def _look_at_lamp(battle: Battlefield, unit: Unit, lamp: i64) -> None:
    board, real = battle.board, battle.scenery
    square: i64 = board.lamp_squares[lamp]
    if (
        unit.scenery.lit[lamp] != real.lit[lamp]
        and board.apart(unit.square, square) <= NOTICE_SQUARES
        and not unit.creature.blinded
        and in_sight(board.sight.between(unit.square, square, real))
    ):
        unit.scenery.lit[lamp] = real.lit[lamp]
