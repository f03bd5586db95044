"""Opening, closing, picking and forcing doors."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from tactics.engine.actions import locks
from tactics.engine.actions.knowledge import Knowledge
from tactics.engine.actions.verb import A_DOOR, Interaction, Verb
from tactics.engine.battlefield import Battlefield
from tactics.engine.events.objects import DoorWorked
from tactics.engine.model.actions import Action
from tactics.engine.model.contact import LOCATED, MOVED_DOOR
from tactics.engine.model.unit import Unit
from tactics.engine.perception import awareness, signs, voices
from tactics.world.board import Board
from tactics.world.measure import NOWHERE


@final
class WorkDoor(Interaction):
    def __init__(self, name: str, *, close: bool) -> None:
        super().__init__(name, A_DOOR, planned=True)
        self._close: Final = close

    def refusal(self, known: Knowledge, action: Action) -> str:
        if not self._close and known.me.locked_out(action.item):
            return "the door is locked"
        return _door_refusal(known, action.item, self._close)

    def perform(self, battle: Battlefield, unit: Unit, action: Action) -> None:
        _work_door(battle, unit, action.item, self._close)


@final
class Unlock(Verb):
    def __init__(self) -> None:
        super().__init__("unlock", A_DOOR, planned=True)
        self.handy = True

    def refusal(self, known: Knowledge, action: Action) -> str:
        if action.item in known.me.jammed and action.item not in known.me.keys:
            return "it has already failed to pick that lock"
        return _door_refusal(known, action.item, False)

    def perform(self, battle: Battlefield, unit: Unit, action: Action) -> None:
        locks.attempt(battle, unit, action.item, False)


@final
class Force(Verb):
    """A forced door flies open, and forcing is heard either way."""

    def __init__(self) -> None:
        super().__init__("force", A_DOOR, planned=True)
        self.reveals = self.handy = True

    def refusal(self, known: Knowledge, action: Action) -> str:
        return _door_refusal(known, action.item, False)

    def perform(self, battle: Battlefield, unit: Unit, action: Action) -> None:
        locks.attempt(battle, unit, action.item, True)
        if action.item not in battle.state.locked:
            _work_door(battle, unit, action.item, False)
        voices.crash(battle, unit, battle.house.force_noise)


def _door_refusal(known: Knowledge, door: i64, close: bool) -> str:
    me = known.me
    secret = door in me.barred and door not in me.known_locked
    if door not in known.doors_at_hand() or secret:
        return "it knows of no door within reach"
    if (me.scenery.closed[door] != 0) == close:
        return "the door is already closed" if close else "the door is already open"
    doorway = known.board.door_square(door)
    if close and doorway != NOWHERE and known.is_taken(doorway):
        return "someone stands in the doorway"
    if close and any(_is_astride(known.board, unit, door) for unit in [me, *known.allies()]):
        return "someone stands in the doorway"
    return ""


def _is_astride(board: Board, unit: Unit, door: i64) -> bool:
    """Whether the door would close through a large body."""
    if unit.span == 1 or not unit.active:
        return False
    closed = vec[u8](bytes(board.door_count))
    closed[door] = 1
    return board.room(unit.square, unit.span, unit.scenery.with_doors(closed)) < unit.span


def _work_door(battle: Battlefield, unit: Unit, door: i64, close: bool) -> None:
    board, state = battle.board, battle.state
    doorway = board.door_square(door)
    if not close and state.locked and locks.holds(battle, unit, door):
        return
    occupant = i64(-1) if doorway == NOWHERE else battle.occupant(doorway)
    for blocker in battle.units if close else []:
        if blocker.index == occupant or _is_astride(board, blocker, door):
            if blocker.team != unit.team and not blocker.unheeded:
                awareness.find(battle, battle.contact(unit, blocker), "walked into")
            return
    if battle.narrating:
        battle.tell(DoorWorked(unit.index, door, close))
    if (battle.scenery.closed[door] != 0) != close:
        signs.toggle(battle, unit, MOVED_DOOR, board.door_place(door), door)
    battle.scenery.closed[door] = 1 if close else 0
    unit.scenery.closed[door] = battle.scenery.closed[door]
    # Whoever has it located hears the door, even without seeing it.
    for contact in battle.watched[unit.index]:
        if contact.known.level >= LOCATED and door not in contact.observer.barred:
            contact.observer.scenery.closed[door] = battle.scenery.closed[door]
    state.disturbed = True
    awareness.refresh_all(battle)
