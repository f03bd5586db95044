"""The numbered actions, and which of them a creature may take.

Policies are stored with these numbers. A new action takes a spare one, and none ever moves.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from librt.vecs import vec
from mypy_extensions import i32
from numpy.typing import NDArray

from tactics.engine.actions.verb import A_DOOR, A_SQUARE, NOTHING
from tactics.engine.actions.verbs import ACTION_NAMES, VERBS
from tactics.engine.model.actions import (
    ATTACK,
    CAST,
    MOVE,
    SEARCH,
    SIGNAL,
    THROW,
    WAIT,
    Action,
    move_along,
)
from tactics.engine.view import View
from tactics.rl import aiming
from tactics.rl.aiming import ATTACK_SLOTS, NEAR_SQUARES, Chosen
from tactics.rl.knowledge import FOE_SLOTS, foe_slots, offset, secret_doors, seems_legal
from tactics.world.measure import NOWHERE, STAIRS

END_TURN = 0

_COMPASS = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
    "north-east": (1, -1),
    "south-east": (1, 1),
    "south-west": (-1, 1),
    "north-west": (-1, -1),
}
HEADINGS = tuple(_COMPASS.values())  # by way
_PLAIN = (
    "dash",
    "run",
    "disengage",
    "hide",
    "search",
    "leave",
    "speak",
    "shout",
    "focus",
    "influence",
    "utilize",
    "douse",
    "light",
    "ring",
)
_AT_HAND = ("open", "close", "douse", "light", "take", "inspect", "unlock", "force", "wake")
_LATER = list(VERBS)[WAIT + 1 :]  # these take the spare numbers that follow those above

_Maker = Callable[[View], Action | None]
_Choice = tuple[str, int, _Maker]  # its name, the engine's verb, and how to make it


def _step(way: int, view: View) -> Action | None:
    """One step of its own, which may pass a wall, or on past allies: it cannot stop among them."""
    board, here = view.board, view.me.square
    path: list[i32] = []
    while not path or view.ally_on(here):
        here = NOWHERE if path and way == STAIRS else board.neighbour(here, way)
        if here == NOWHERE:
            return None
        path.append(i32(here))
    return move_along(vec[i32](path))


def _plain(verb: int, view: View) -> Action | None:
    return None if verb == SIGNAL and not view.has_allies else Action(verb)


def _side(east: int, south: int, view: View) -> list[int]:
    """The squares next to its body that way. A large one has several."""
    span = view.me.span
    sides = {-1: [-1], 0: range(span), 1: [span]}
    squares = [offset(view.board, view.me.square, x, y) for y in sides[south] for x in sides[east]]
    return [square for square in squares if square != NOWHERE]


def _beside(verb: int, east: int, south: int, view: View) -> Action | None:
    actions = (Action(verb, square) for square in _side(east, south, view))
    return next((action for action in actions if not view.refusal(action)), None)


def _on_square(verb: int, item: int, east: int, south: int, view: View) -> Action | None:
    square = offset(view.board, view.me.square, east, south)
    return None if square == NOWHERE else Action(verb, square, item=item)


def _on_door(verb: int, east: int, south: int, view: View) -> Action | None:
    board = view.board
    for door in view.doors_at_hand():
        thin = board.door_square(door) == NOWHERE
        sides = board.door_sides(door) if thin else [board.door_square(door)]
        there = any(square in sides for square in _side(east, south, view))
        if there and not (thin and east == south == 0) and door not in secret_doors(view):
            return Action(verb, item=door)
    return None


def _on_foe(verb: int, item: int, slot: int, view: View) -> Action | None:
    foes = foe_slots(view) if slot < len(view.foes) else []
    return Action(verb, target=foes[slot].index, item=item) if slot < len(foes) else None


def _steps() -> Iterator[_Choice]:
    for way, name in enumerate((*_COMPASS, "stairs")):
        yield f"step {name}", MOVE, partial(_step, way)


def _plain_choices() -> Iterator[_Choice]:
    for name in [*_PLAIN, *(verb.name for verb in _LATER if verb.names == NOTHING)]:
        verb = ACTION_NAMES.index(name)
        yield name, verb, partial(_plain, verb)


def _at_hand() -> Iterator[_Choice]:
    for name in [*_AT_HAND, *(verb.name for verb in _LATER if verb.names in (A_SQUARE, A_DOOR))]:
        verb = ACTION_NAMES.index(name)
        on_door = VERBS[verb].names == A_DOOR
        make = partial(_on_door, verb) if on_door else partial(_beside, verb)
        for way, (east, south) in (_COMPASS | {"here": (0, 0)}).items():
            yield f"{name} {way}", verb, partial(make, east, south)


def _on_foes() -> Iterator[_Choice]:
    attacks = [(f"attack {item}", ATTACK, item) for item in range(ATTACK_SLOTS)]
    for name, verb, item in [*attacks, ("search", SEARCH, 0)]:
        for slot in range(FOE_SLOTS):
            yield f"{name} foe {slot}", verb, partial(_on_foe, verb, item, slot)


def _aimed() -> Iterator[_Choice]:
    attacks = [(f"attack {item}", ATTACK, item) for item in range(ATTACK_SLOTS)]
    for name, verb, item in [*attacks, ("throw", THROW, 0)]:
        for east, south in NEAR_SQUARES:
            yield f"{name} at {east} {south}", verb, partial(_on_square, verb, item, east, south)


_COUNT = 1344
_CHOICES = {
    number: choice
    for first, block in (
        (1, _steps()),
        (16, _plain_choices()),
        (48, _at_hand()),
        (192, _on_foes()),
        (320, _aimed()),
    )
    for number, choice in enumerate(block, first)
}
_IN_TWO_STEPS = {
    number: choice
    for first, block in (
        (144, aiming.choosing()),
        (272, aiming.on_creatures()),
        (1165, aiming.on_places()),
    )
    for number, choice in enumerate(block, first)
}
_NAMES = {number: each[0] for table in (_CHOICES, _IN_TWO_STEPS) for number, each in table.items()}
# The name of each action, or nothing for a spare number.
ACTIONS = ("end turn", *(_NAMES.get(number, "") for number in range(1, _COUNT)))


def offered(view: View, number: int, chosen: Chosen | None = None) -> Action | Chosen | None:
    """The engine's action for a number, or what it chooses, if the creature sees nothing amiss."""
    if number in _IN_TWO_STEPS:
        return _IN_TWO_STEPS[number][1](view, chosen)
    action = _CHOICES[number][2](view) if number in _CHOICES else None
    return action if action is not None and seems_legal(view, action) else None


def mask(view: View, chosen: Chosen | None = None) -> NDArray[np.int8]:
    allowed = np.zeros(_COUNT, np.int8)
    allowed[END_TURN] = 1
    if view.my_turn():
        payable = [view.me.turn.can_pay(view.cost(verb)) for verb in range(len(ACTION_NAMES))]
        payable[ATTACK] |= view.me.creature.casts and payable[CAST]  # a spell may cost less
        numbers = [number for number, (_, verb, _) in _CHOICES.items() if payable[verb]]
        for number in [*numbers, *_IN_TWO_STEPS]:
            if offered(view, number, chosen) is not None:
                allowed[number] = 1
    return allowed
