"""Moving, a square at a time, and the actions that buy movement."""

from typing import Final, final

from mypy_extensions import i64

from tactics.engine.actions import climbing
from tactics.engine.actions.attacking import provoke
from tactics.engine.actions.knowledge import Knowledge
from tactics.engine.actions.looking import look_around
from tactics.engine.actions.verb import ANYTHING, FreeVerb, Verb
from tactics.engine.battlefield import Battlefield
from tactics.engine.events.noticing import WalkedInto
from tactics.engine.events.turns import FellBack, PaceChanged, Stepped, SteppedBack
from tactics.engine.interface.rules import Rules
from tactics.engine.magic import auras
from tactics.engine.model.actions import DASH, DISENGAGE, FREE, OPEN, SNEAK, Action
from tactics.engine.model.contact import LOCATED
from tactics.engine.model.unit import Unit
from tactics.engine.perception import attention, awareness, bystanders
from tactics.world.stride import (
    AT_DOOR,
    NO_STRIDE,
    OFF_THE_GROUND,
    cost_of,
    diagonals_in,
    length_of,
    way_of,
)


class Pace(Verb):
    """Dash, run or disengage. What each is worth is the combat's to say."""

    def __init__(self, name: str, number: i64) -> None:
        super().__init__(name)
        self.travels = True
        self._number: Final = number

    def cost(self, rules: Rules, unit: Unit) -> i64:
        return rules.combat_system.pace_cost(unit.creature, self._number)

    def perform(self, battle: Battlefield, unit: Unit, action: Action) -> None:
        unit.turn.movement += battle.combat.movement_from(unit.creature, self._number)
        if self._number == DISENGAGE:
            unit.turn.disengaged = True
        elif self._number != SNEAK:
            unit.turn.dashes += 1
        pace = battle.combat.change_pace(unit, self._number)
        if battle.narrating and pace:
            battle.tell(PaceChanged(unit.index, pace))


@final
class Sneak(Pace):
    """A move bought at half speed, which the ruleset judges when it ends."""

    def __init__(self) -> None:
        super().__init__("sneak", SNEAK)

    def refusal(self, known: Knowledge, action: Action) -> str:
        return "" if SNEAK in known.rules.hooks_of_parts.verbs else "these rules have no Sneak"


@final
class Move(FreeVerb):
    def __init__(self) -> None:
        super().__init__("move", ANYTHING)
        self.travels = True

    def refusal(self, known: Knowledge, action: Action) -> str:
        hurries = action.hurry or known.rules.combat_system.buys_movement
        return move_refusal(known, action, known.reach(FREE) if hurries else known.me.turn.movement)

    def perform(self, battle: Battlefield, unit: Unit, action: Action) -> None:
        _move(battle, unit, action)


def move_refusal(known: Knowledge, action: Action, left: i64) -> str:
    me, board = known.me, known.board
    if len(action.path) == 0:
        return "it is already there"
    if me.prone:
        return "it is prone"
    here, diagonals = me.square, me.turn.diagonals
    cost: i64 = 0
    opened: i64 = -1
    for place in action.path:
        square = i64(place)
        stride = board.stride_to(here, square)
        if stride == NO_STRIDE:
            return "there is no way there"
        door = board.door_barring(here, stride, me.scenery)
        if door >= 0 and door in me.barred:
            return "there is no way there"
        if door >= 0 and me.locked_out(door):
            return "a locked door is in the way"
        if door >= 0 and door != opened and not me.turn.interaction and known.has_hand_free():
            left, opened = known.rules.combat_system.left_after_pause(me, left, cost), door
        if known.bars(square):
            return "an enemy is in the way" if known.foe_on(square) else "its chain is too short"
        cost += cost_of(known.felt(stride), diagonals)
        diagonals += diagonals_in(stride)
        here = square
    if known.ally_on(here):
        return "an ally stands there"
    return "" if cost <= left else "that is farther than it can move"


def _move(battle: Battlefield, unit: Unit, action: Action) -> None:
    """Follow a path that is legal for all the mover knows, as far as it really goes."""
    board, turn = battle.encounter.boards[unit.index], unit.turn
    footing = unit.square  # the last square that it had to itself
    fall: i64 = 0
    unit.startled = False
    pace = _pace_for(battle, unit, action)
    for place in action.path:
        square = i64(place)
        stride = battle.felt(unit, board.stride_to(unit.square, square))
        cost = cost_of(stride, turn.diagonals)
        # The door comes first: where it takes an action, that ends the move under way.
        if stride & AT_DOOR and not _open_door(battle, unit, stride):
            break
        if turn.movement < cost and battle.combat.buys_movement:
            battle.end_move(unit)
            if action.wary and unit.startled and unit.square == footing:
                break
        if pace != DASH and battle.combat.movement_from(unit.creature, pace) < cost:
            pace = DASH
        while turn.movement < cost and battle.try_action(unit, Action(pace)):
            pass
        if turn.movement < cost or _walks_into(battle, unit, square):
            break
        if not turn.disengaged:
            provoke(battle, unit, square)
        if not unit.active or unit.surprised or battle.over:
            break
        length = length_of(stride, cost)
        turn.movement -= cost
        if stride & OFF_THE_GROUND:
            passage = board.passage(unit.square, stride)
            if passage.dc and not climbing.climbs(battle, unit, passage):
                unit.stirred = unit.startled = True
                break
            fall = passage.fall
        turn.moved += length
        turn.diagonals += diagonals_in(stride)
        unit.stirred = turn.moving = True
        before = unit.body(board) if len(battle.state.castings) else None
        left = unit.square
        battle.place(unit, square)
        if unit.creature.view_angle:
            attention.face(battle, unit, way_of(stride))
        if battle.traces(unit):
            battle.announce(Stepped(unit.index, square, turn.moved))
        battle.rules.step(battle, unit, length, cost)
        if before is not None:
            auras.after_moving(battle, unit, before)
        _look_again(battle, unit, left)
        battle.pass_on_tidings()
        if battle.stands_alone(unit):
            footing = square
            if (action.wary and unit.startled) or fall:
                break
    if fall and unit.active and unit.square == footing:
        climbing.land(battle, unit, fall)
    if unit.active and unit.square == footing and not battle.stands_alone(unit):
        battle.set_down(unit, footing)  # it began squeezed by others, and has come back
        _look_again(battle, unit, footing)
    if unit.active and unit.square != footing:
        passed = unit.body(board)
        battle.set_down(unit, footing)
        auras.after_moving(battle, unit, passed)
        if battle.narrating:
            battle.announce(SteppedBack(unit.index, footing))
            battle.announce(FellBack(unit.index, footing))
        _look_again(battle, unit, passed[0])
    look_around(battle, unit)


def _pace_for(battle: Battlefield, unit: Unit, action: Action) -> i64:
    """The verb by which it buys the movement for this path."""
    pace = battle.parts.hidden_pace
    if pace == DASH or action.openly or not unit.hiding or unit.exposed:
        return DASH
    left, here, diagonals = battle.combat.reach(unit, FREE, pace), unit.square, unit.turn.diagonals
    for place in action.path:
        stride = battle.felt(unit, battle.encounter.boards[unit.index].stride_to(here, i64(place)))
        left -= cost_of(stride, diagonals)
        diagonals += diagonals_in(stride)
        here = i64(place)
    return pace if left >= 0 else i64(DASH)


def _open_door(battle: Battlefield, unit: Unit, stride: i64) -> bool:
    """Open a door in the way if it has a hand free. True if none is left."""
    door = battle.board.door_barring(unit.square, stride, battle.scenery)
    if door < 0:
        return True
    unit.scenery.closed[door] = 1
    return (
        battle.combat.has_hand_free(unit.turn)
        and battle.try_action(unit, Action(OPEN, item=door))
        and battle.board.door_barring(unit.square, stride, battle.scenery) < 0
    )


def _walks_into(battle: Battlefield, unit: Unit, square: i64) -> bool:
    if unit.creature.span == 1 and battle.occupant(square) < 0:
        return False
    span = battle.board.room(square, unit.creature.span, battle.scenery)
    enemies = [other for other in battle.others_on(unit, square, span) if other.team != unit.team]
    if not enemies:
        return False
    other = enemies[0]
    contact = battle.contact(unit, other)
    # Otherwise it has noticed the other on the way, and stops short.
    if contact.hidden or contact.known.level < LOCATED:
        if battle.narrating:
            battle.tell(WalkedInto(unit.index, other.index))
        awareness.find(battle, contact, "walked into")
    return True


def _look_again(battle: Battlefield, unit: Unit, left: i64) -> None:
    """It has come from the square that it `left`."""
    awareness.refresh_around(battle, unit, "")
    if unit.shines() or battle.encounter.body_cover:
        bystanders.look_again(battle, unit, left)
