"""Scripted steps, which replace initiative and agents in a scene."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from tactics.engine.actions.casting import aimed
from tactics.engine.actions.moving import move_refusal
from tactics.engine.actions.verb import A_DOOR
from tactics.engine.actions.verbs import ACTION_NAMES, VERBS, perform
from tactics.engine.battle import Battle
from tactics.engine.events.turns import Refused
from tactics.engine.model.actions import (
    ATTACK,
    HIDE,
    INSPECT,
    MOVE,
    NOBODY,
    SEARCH,
    TAKE,
    Action,
    move_along,
)
from tactics.engine.model.bodies import squares_of
from tactics.engine.model.contact import LOCATED
from tactics.engine.model.unit import Unit
from tactics.engine.view import View
from tactics.world.measure import FAR, NOWHERE, SQUARE

STEP_NAMES: Final = (*ACTION_NAMES, "end-turn", "agent")


@final
class Step:
    """`unit` and `target` index the cast. With no `attack`, the first legal one is made."""

    def __init__(
        self,
        unit: i64,
        do: str,
        to: i64 = NOWHERE,
        target: i64 = NOBODY,
        attack: i64 = -1,
        dice: tuple[int, ...] = (),
    ) -> None:
        self.unit: Final = unit
        self.do: Final = do
        self.to: Final = to
        self.target: Final = target
        self.attack: Final = attack
        self.dice: Final = dice
        self.casting: Action | None = None


def play_step(battle: Battle, step: Step) -> str:
    """Play one step of a scene. Gives the reason if it was refused and so skipped."""
    state, unit = battle.state, battle.units[step.unit]
    if state.acting >= 0 and (state.acting != step.unit or step.do == "agent"):
        _end_turn(battle, ())
    battle.dice.fixed = list(step.dice)
    if state.acting < 0:
        battle.start_turn(unit)
    refused = ""
    if step.do == "end-turn" or step.do == "agent":
        if step.do == "agent":
            battle.play_turn(unit)
        _end_turn(battle, tuple(battle.dice.fixed))
    else:
        refused = _act(battle, unit, step)
    battle.dice.fixed = []
    if refused and battle.narrating:
        battle.tell(Refused(unit.index, step.do, refused))
    battle.flush()
    return refused


def _end_turn(battle: Battle, dice: tuple[int, ...]) -> None:
    battle.dice.fixed = list(battle.state.kept_dice + dice)
    battle.state.kept_dice = ()
    battle.end_turn()


def _act(battle: Battle, unit: Unit, step: Step) -> str:
    view, verb = battle.view(unit), ACTION_NAMES.index(step.do)
    if VERBS[verb].travels and step.to != NOWHERE:
        refused = _move(view, verb, step.to)
        battle.end_move(unit)
        return refused
    action = _action(view, verb, step) if step.casting is None else aimed(view, step.casting)
    refused = view.refusal(action)
    if refused:
        return refused
    if action.verb == ATTACK:
        battle.dice.fixed = [*battle.state.kept_dice, *battle.dice.fixed]
        battle.state.kept_dice = ()
    perform(battle, unit, action)
    if verb == HIDE and len(battle.dice.fixed) == len(step.dice):
        # This Hide only declared an intent, so its dice wait for the check.
        battle.state.kept_dice = step.dice
    return ""


def _action(view: View, verb: i64, step: Step) -> Action:
    if verb == ATTACK and step.attack < 0:
        for number in range(len(view.me.creature.attacks)):
            action = Action(ATTACK, step.to, step.target, number)
            if not view.refusal(action):
                return action
    if VERBS[verb].names == A_DOOR:
        return Action(verb, item=view.door_at(step.to))
    if verb == TAKE and step.to == NOWHERE:
        for square in view.loot():
            if view.at_hand(square):
                return Action(TAKE, square)
    if verb == SEARCH and step.to != NOWHERE:
        return Action(INSPECT, step.to)
    return Action(verb, step.to, step.target, max(0, step.attack))


def _move(view: View, verb: i64, goal: i64) -> str:
    board, me = view.board, view.me
    tolls = vec[i32]([0] * board.size)
    for foe in view.foes:
        if foe.level >= LOCATED and not foe.out:
            for square in squares_of(board, foe.square, foe.span):
                tolls[square] = 100_000_000
    for ally in view.allies():
        if (
            ally.active
            and view.rules.combat_system.allies_hinder
            and not board.difficult(ally.square)
        ):
            tolls[ally.square] = SQUARE
    field = board.paths.custom([goal], tolls, me.barred)
    if field.cost(me.square) == FAR:
        return "there is no way there"
    path, here = vec[i32](), me.square
    while field.way(here) >= 0:
        here = board.neighbour(here, field.way(here))
        path = append(path, i32(here))
    move = move_along(path)
    move.openly = True
    if verb == MOVE:
        refused = view.refusal(move)
    else:
        left = view.rules.combat_system.movement_after(me, verb)
        refused = view.refusal(Action(verb)) or move_refusal(view, move, left)
    if not refused:
        if verb != MOVE:
            view.do(Action(verb))
        view.attempt(move)
    return refused
