"""Actions drawn at random, of which a fair share are legal."""

from random import Random

from librt.vecs import append, vec
from mypy_extensions import i32

from tactics.engine.actions.verb import A_DOOR, A_SQUARE
from tactics.engine.actions.verbs import ACTION_NAMES, VERBS
from tactics.engine.model.actions import (
    ATTACK,
    CAST,
    HIDE,
    MOVE,
    NOBODY,
    SEARCH,
    WAKE,
    Action,
    move_along,
)
from tactics.engine.model.spell import ALLY, ENEMY, LOCK, SELF
from tactics.engine.view import View
from tactics.world.measure import NOWHERE, WAYS
from tactics.world.stride import NO_STRIDE, OFF_THE_GROUND, end_of

_DRAWN = [*range(len(ACTION_NAMES)), *[MOVE] * 12, *[HIDE] * 10, *[SEARCH] * 5, *[ATTACK] * 4]
_DRAWN_BY_CASTERS = [*_DRAWN, *[CAST] * 20]
_CLIMB_WEIGHT = 6  # against a step on the ground, of which there are far more
_NEAR = 6  # squares


def random_action(random: Random, view: View) -> Action:
    board, me = view.board, view.me
    verb = random.choice(_DRAWN_BY_CASTERS if me.creature.casts else _DRAWN)
    if verb == MOVE:
        return _move(random, view)
    if verb == CAST and me.creature.casts:
        return _cast(random, view)
    if VERBS[verb].names == A_DOOR:
        return Action(verb, item=random.choice([*view.doors_at_hand()] or [-1]))
    if verb == WAKE:
        return Action(verb, random.choice([ally.square for ally in view.allies()] or [-1]))
    if VERBS[verb].names == A_SQUARE:
        things = [square for square in (*view.loot(), *board.lamp_squares) if view.at_hand(square)]
        return Action(verb, random.choice([NOWHERE, me.square, *things]))
    target = random.choice([NOBODY, *[foe.index for foe in view.foes] * 3])
    attack = random.randrange(len(me.creature.attacks) or 1)
    action = Action(verb, _near(random, view) if target == NOBODY else NOWHERE, target, attack)
    action.slot = random.choice((0, 0, 4))  # of a spell that does damage
    return action


def _move(random: Random, view: View) -> Action:
    path, here = vec[i32](), view.me.square
    for _ in range(random.randint(1, 5)):
        strides = [view.board.stride(here, way) for way in range(WAYS)]
        if onward := [stride for stride in strides if stride != NO_STRIDE]:
            weights = [_CLIMB_WEIGHT if stride & OFF_THE_GROUND else 1 for stride in onward]
            here = end_of(random.choices(onward, weights)[0])
            path = append(path, i32(here))
    return move_along(path, hurry=random.random() < 0.3)


def _cast(random: Random, view: View) -> Action:
    board, spells = view.board, view.me.creature.magic.spells
    number = random.randrange(len(spells))
    spell = spells[number]
    square, targets = NOWHERE, [NOBODY]
    if spell.aim in (ALLY, ENEMY):
        friends = [unit.index for unit in (view.me, *view.allies())]
        known = friends if spell.aim == ALLY else [foe.index for foe in view.foes] or [NOBODY]
        targets = random.choices(known, k=random.choice((1, 1, 2)) if spell.more_targets else 1)
    elif spell.aim == LOCK and board.door_count:
        square = board.door_place(random.randrange(board.door_count))
    elif spell.aim != SELF:
        square = _near(random, view)
    action = Action(CAST, square, targets[0], number)
    action.slot, action.others = random.choice((0, 0, spell.level + 1)), tuple(targets[1:])
    return action


def _near(random: Random, view: View) -> int:
    board = view.board
    x, y = board.x(view.me.square), board.y(view.me.square)
    x = random.randint(max(0, x - _NEAR), min(board.width - 1, x + _NEAR))
    y = random.randint(max(0, y - _NEAR), min(board.height - 1, y + _NEAR))
    return y * board.width + x
