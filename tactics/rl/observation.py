"""A creature's view as numbers from -1 to 1.

Policies are stored with this layout. A new field takes a spare place, and none ever moves.
"""

from math import prod

import numpy as np
from numpy.typing import NDArray

from tactics.engine.model.cast import OBJECTIVE_NAMES
from tactics.engine.model.contact import DIRECTION, LOCATED, SEEN, Foe
from tactics.engine.model.creature import Creature
from tactics.engine.model.unit import Unit
from tactics.engine.view import View
from tactics.rl.choices import ATTACK_SLOTS, HEADINGS
from tactics.rl.knowledge import (
    ALLY_SLOTS,
    FOE_SLOTS,
    ally_slots,
    foe_slots,
    offset,
    place_of,
    secret_doors,
)
from tactics.world.measure import FAR, NOWHERE, SQUARE, STAIRS, TOTAL_COVER

_Numbers = NDArray[np.float32]

_RADIUS = 7
_SIDE = 2 * _RADIUS + 1
_WINDOW = [(x, y) for y in range(-_RADIUS, _RADIUS + 1) for x in range(-_RADIUS, _RADIUS + 1)]
_SQUARES = 64  # the distance that counts as 1
_WAYS = ("north", "east", "south", "west")
_ANYONE = Creature()

_SHAPES = {
    "self": (64,),
    "goals": (8, 12),
    "allies": (ALLY_SLOTS, 16),
    "foes": (FOE_SLOTS, 24),
    "map": (_SIDE, _SIDE, 24),
}
SIZE = sum(map(prod, _SHAPES.values()))


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# The names along the last axis of each part. The places after them are spare, and hold 0.
FIELDS = {
    "self": _names(
        "active my_turn x y round hp_share hp ac speed stealth perception hidden hiding "
        "stealth_total wary attacked loot torch loot_missing standard move minor interaction "
        "movement moved attacks_owed disengaged spoke searched intruding "
        "steal reach assassinate fight attack_0 attack_1 attack_2 attack_3 "
        "asleep distracted view_angle facing_east facing_south lockpick strength keys alarm "
        "must_escape"
    ),
    "goals": _names("present east south walk step_east step_south step_stairs"),
    "allies": _names("present east south hp_share hidden loot wary victim asleep leader"),
    "foes": _names(
        "present placed east south located seen in_contact age sign noticed_me "
        "hint_north hint_east hint_south hint_west hp_share ac victim "
        "asleep facing_east facing_south"
    ),
    "map": _names(
        "floor way_north way_east way_south way_west closed_door stairs difficult noisy "
        "obscured light visible cover lamp lamp_lit exit loot ally foe rumour locked key bell"
    ),
}
_PLANES = {name: number for number, name in enumerate(FIELDS["map"])}


def split(observation: _Numbers) -> dict[str, _Numbers]:
    """The parts of an observation, each in its own shape. They share its memory."""
    parts, start = {}, 0
    for name, shape in _SHAPES.items():
        parts[name] = observation[start : start + prod(shape)].reshape(shape)
        start += prod(shape)
    return parts


def observe(view: View, max_rounds: int) -> _Numbers:
    observation = np.zeros(SIZE, np.float32)
    parts = split(observation)
    _fill(parts["self"], "self", _self(view, max_rounds))
    if view.me.active:
        for row, squares in zip(parts["goals"], _goals(view), strict=False):
            _fill(row, "goals", _goal(view, squares))
        for row, ally in zip(parts["allies"], ally_slots(view), strict=False):
            _fill(row, "allies", _ally(view, ally))
        for row, foe in zip(parts["foes"], foe_slots(view), strict=False):
            _fill(row, "foes", _foe(view, foe))
        _draw_ground(view, parts["map"])
        _draw_things(view, parts["map"])
    return observation.clip(-1, 1)


def _fill(row: _Numbers, part: str, values: dict[str, float]) -> None:
    for name, value in values.items():
        row[FIELDS[part].index(name)] = value


def _self(view: View, max_rounds: int) -> dict[str, float]:
    me, board = view.me, view.board
    creature, turn = me.creature, me.turn
    values: dict[str, float] = {
        "active": me.active,
        "my_turn": view.my_turn(),
        "x": int(board.x(me.square)) / board.width,
        "y": int(board.y(me.square)) / board.height,
        "round": int(view.round) / max_rounds,
        "hp_share": max(0, int(me.hp)) / creature.hp,
        "hp": max(0, me.hp) / 200,
        "ac": creature.ac / 30,
        "speed": creature.speed / 120,
        "stealth": creature.stealth / 20,
        "perception": creature.perception / 20,
        "hidden": view.hidden(),
        "hiding": me.hiding,
        "stealth_total": me.stealth_total / 40 if me.hiding else 0,
        "wary": me.wary,
        "attacked": view.round - me.attacked_in <= 1,
        "loot": me.loot > 0,
        "torch": me.torch.square != NOWHERE,
        "loot_missing": me.loot_missing,
        "standard": turn.standard > 0,
        "move": turn.move,
        "minor": turn.minor,
        "interaction": turn.interaction,
        "movement": turn.movement / SQUARE / 24,
        "moved": turn.moved / SQUARE / 24,
        "attacks_owed": turn.attacks / 4,
        "disengaged": turn.disengaged,
        "spoke": turn.spoke,
        "searched": turn.searched,
        "intruding": view.intruding,
        OBJECTIVE_NAMES[view.objective.kind]: 1,
        "asleep": creature.asleep,
        "distracted": creature.distracted,
        "view_angle": creature.view_angle / 360,
        "lockpick": creature.lockpick / 20,
        "strength": creature.strength / 20,
        "keys": len(me.keys) > 0,
        "alarm": view.alarm() > 0,
        "must_escape": view.intruding and me.index in view.objective.must_escape,
    }
    values |= _facing(creature)
    for number, attack in enumerate(creature.attacks[:ATTACK_SLOTS]):
        values[f"attack_{number}"] = attack.long_range / 5 / _SQUARES
    return values


def _facing(creature: Creature) -> dict[str, float]:
    east, south = HEADINGS[creature.facing] if creature.view_angle else (0, 0)
    return {"facing_east": east, "facing_south": south}


def _toward(view: View, square: int) -> tuple[int, int]:
    board, here = view.board, view.me.square
    return board.x(square) - board.x(here), board.y(square) - board.y(here)


def _place(view: View, square: int) -> dict[str, float]:
    east, south = _toward(view, square)
    return {"east": east / _SQUARES, "south": south / _SQUARES}


def _goals(view: View) -> list[list[int]]:
    goal = view.objective
    victim = [] if goal.target_start == NOWHERE else [goal.target_start]
    return [list(view.loot()), goal.exits, victim, [view.me.role.start], view.bells]


def _goal(view: View, squares: list[int]) -> dict[str, float]:
    if not squares:
        return {}
    here = view.me.square
    walk, square = min((view.toward(square).cost(here), square) for square in squares)
    values = {"present": 1, "walk": walk / SQUARE / (4 * _SQUARES)} | _place(view, square)
    way = view.toward(square).way(here) if walk < FAR else -1
    if way == STAIRS:
        values["step_stairs"] = 1
    elif way >= 0:
        values["step_east"], values["step_south"] = _toward(view, view.board.neighbour(here, way))
    return values


def _ally(view: View, ally: Unit) -> dict[str, float]:
    return _place(view, ally.square) | {
        "present": 1,
        "hp_share": int(ally.hp) / ally.creature.hp,
        "hidden": ally.hiding and not ally.exposed,
        "loot": ally.loot > 0,
        "wary": ally.wary,
        "victim": ally.index == view.objective.target,
        "asleep": ally.creature.asleep,
        "leader": ally.index == view.me.role.follow,
    }


def _foe(view: View, foe: Foe) -> dict[str, float]:
    values: dict[str, float] = {
        "present": 1,
        "located": foe.level >= LOCATED,
        "in_contact": foe.in_contact,
        "age": 0 if foe.in_contact else (view.round - foe.when) / 20,
        "sign": foe.sign != 0,
        "noticed_me": view.noticed_by(foe),
    }
    if foe.square != NOWHERE:
        values |= {"placed": 1} | _place(view, place_of(view.board, foe))
    if foe.level == DIRECTION:
        values[f"hint_{_WAYS[foe.bearing]}"] = 1
    # A sound does not say what made it.
    if foe.level == SEEN:
        values |= {
            "seen": 1,
            "hp_share": int(foe.hp) / foe.creature.hp,
            "ac": foe.creature.ac / 30,
            "victim": foe.index == view.objective.target,
            "asleep": foe.creature.asleep,
        }
        values |= _facing(foe.creature)
    return values


def _draw_ground(view: View, planes: _Numbers) -> None:
    """The first planes, in order, by the doors and lights that it knows of."""
    board, me = view.board, view.me
    here, scenery, barred = me.square, me.scenery, secret_doors(view)
    walled = {board.door_square(door) for door in barred}
    for east, south in _WINDOW:
        square = offset(board, here, east, south)
        if square == NOWHERE or not board.standable(square) or square in walled:
            continue
        ways = board.ways(square)
        walkable, door_beside = [False] * 4, False
        for way in range(4):
            if ways >> way & 1:
                door = board.closed_door(square, way, scenery)
                walkable[way] = door not in barred
                door_beside = door_beside or (door >= 0 and walkable[way])
        sensing = view.sensing(me.creature, here, _ANYONE, square)
        values: tuple[float, ...] = (
            1,
            *walkable,
            door_beside,
            ways >> STAIRS & 1 != 0,
            board.difficult(square),
            board.noisy(square),
            board.obscures(square) / 2,
            board.light.at(square, scenery) / 2,
            sensing.visible,
            sensing.cover / TOTAL_COVER,
        )
        planes[south + _RADIUS, east + _RADIUS, : len(values)] = values


def _draw_things(view: View, planes: _Numbers) -> None:
    board, lit = view.board, view.me.scenery.lit
    foes = [foe for foe in view.foes if not foe.out and foe.square != NOWHERE]
    for name, squares in {
        "lamp": board.lamp_squares,
        "lamp_lit": [square for lamp, square in enumerate(board.lamp_squares) if lit[lamp]],
        "exit": view.objective.exits,
        "loot": list(view.loot()),
        "ally": [ally.square for ally in view.allies() if ally.active],
        "foe": [foe.square for foe in foes if foe.level >= LOCATED],
        "rumour": [place_of(board, foe) for foe in foes if foe.level < LOCATED],
        "locked": [board.door_place(door) for door in view.me.known_locked],
        "key": [board.door_place(door) for door in view.me.keys if door not in secret_doors(view)],
        "bell": view.bells,
    }.items():
        for square in squares:
            east, south = _toward(view, square)
            if max(abs(east), abs(south)) <= _RADIUS:
                planes[south + _RADIUS, east + _RADIUS, _PLANES[name]] = 1
