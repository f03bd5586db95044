"""Open fighting, for either side."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i32, i64, mypyc_attr

from tactics.ai.combat import weapons
from tactics.ai.memory.mind import AGAIN, DONE, PASS, Mind
from tactics.ai.navigation import walking
from tactics.ai.navigation.moves import NO_MOVE, Moves, moves_within
from tactics.engine.model.actions import ATTACK, FREE, STANDARD
from tactics.engine.model.bodies import nearest
from tactics.engine.model.contact import LOCATED, Foe
from tactics.world.measure import FAR, SQUARE, WAYS
from tactics.world.stride import NO_STRIDE, end_of


def attack(mind: Mind) -> i64:
    able = weapons.can_attack(mind)
    foe = mind.quarry() if able or not mind.attacked else None
    if foe is None or not mind.me.creature.attacks:
        return PASS
    if able and (engage(mind, foe) or _strike_anyone(mind)):
        return AGAIN
    return _close_in(mind, foe)


def shoot(mind: Mind) -> i64:
    """Attack from where it stands, or from the nearest square with a shot."""
    foe = mind.quarry()
    if foe is None or not weapons.can_attack(mind):
        return PASS
    cost = mind.view.cost(ATTACK)
    if mind.attacked and cost != FREE and not mind.view.reach(cost):
        return PASS  # its last action is for getting away
    if weapons.strike(mind, foe) or _strike_anyone(mind):
        return AGAIN
    moves = moves_within(mind, min(walking.one_move(mind), mind.view.reach(STANDARD)))
    for move in range(moves.count):
        square = moves.square(move)
        if mind.view.free(square) and weapons.best_attack(mind, square, foe) >= 0:
            return AGAIN if walking.follow(mind, moves.path(move), False) else PASS
    return PASS


def can_engage(mind: Mind, foe: Foe) -> bool:
    return _best_stand(mind, foe)[0] >= 0


def harm_at_hand(mind: Mind, foe: Foe) -> i64:
    """The mean damage, in hundredths, of the best attack that it could make in this turn."""
    number = _best_stand(mind, foe)[0]
    return weapons.mean_harm(mind.me.creature.attacks[number], foe.creature) if number >= 0 else 0


def engage(mind: Mind, foe: Foe) -> bool:
    """Attack this enemy, or move to where a better attack can be made in this turn."""
    attack, path = _best_stand(mind, foe)
    if len(path):
        return walking.follow(mind, path, True)
    return weapons.strike_with(mind, foe, attack)


@final
@mypyc_attr(free_list_len=1)
class _Stand:
    """The best attack so far, or -1, and the way to where it is made from."""

    def __init__(self, attack: i64, worth: i64) -> None:
        self.attack = attack
        self.worth = worth
        self.path = vec[i32]()


def _best_stand(mind: Mind, foe: Foe) -> tuple[i64, vec[i32]]:
    view, apart = mind.view, mind.view.apart(mind.me.square, foe)
    attack, worth = weapons.best(mind, mind.me.square, foe)
    if worth and (apart <= 1 or is_pressed(mind, mind.me.square)):
        return attack, vec[i32]()
    budget, in_range = view.reach(STANDARD), weapons.longest_range(mind) // SQUARE
    if apart > in_range + budget // SQUARE:
        return -1, vec[i32]()
    stand = _Stand(attack, worth)
    if _walk_up(mind, foe, stand, Moves(mind, budget), in_range):
        # A way round an ally is at most a few squares longer.
        budget = min(budget, mind.toward(foe.square).cost(mind.me.square) + SQUARE)
        _go_round(mind, foe, stand, budget, in_range)
    return stand.attack, stand.path


def _walk_up(mind: Mind, foe: Foe, stand: _Stand, moves: Moves, in_range: i64) -> bool:
    """Try each square of the shortest way. True if others are in that way."""
    view, route, square = mind.view, mind.toward(foe.square), mind.me.square
    move, best, apart, crowded = i64(0), i64(0), view.apart(square, foe), False
    while True:
        before, stride = move, walking.next_stride(mind, route, square)
        move = moves.extend(before, stride)
        if move == NO_MOVE or moves.square(move) == foe.square:
            crowded = crowded or (stride == NO_STRIDE and apart > 1)
            break
        square = moves.square(move)
        apart = view.apart(square, foe)
        if apart > in_range:
            continue
        attack, worth = weapons.best(mind, square, foe)
        if worth > stand.worth:
            taken = view.ally_on(square)
            spot = _fan_out(mind, foe, moves, before, apart, worth) if taken else move
            crowded = spot == NO_MOVE and (not stand.worth or apart <= 1)
            if spot != NO_MOVE:
                best, stand.attack, stand.worth = spot, attack, worth
        if apart <= 1 and worth:
            break
    if best:
        stand.path = moves.path(best)
    return crowded


def _fan_out(mind: Mind, foe: Foe, moves: Moves, before: i64, apart: i64, worth: i64) -> i64:
    """One step or two from that move to a free square that is as near and as good, or NO_MOVE.

    It spares most of the searches for a way round an ally.
    """
    move = _step_up(mind, foe, moves, before, apart, worth)
    for way in range(i64(WAYS)):
        if move != NO_MOVE:
            break
        stride = mind.board.stride(moves.square(before), way)
        if stride != NO_STRIDE and mind.view.apart(end_of(stride), foe) == apart + 1:
            aside = moves.extend(before, stride)
            move = aside if aside == NO_MOVE else _step_up(mind, foe, moves, aside, apart, worth)
    return move


def _step_up(mind: Mind, foe: Foe, moves: Moves, before: i64, apart: i64, worth: i64) -> i64:
    view, here = mind.view, moves.square(before)
    for way in range(i64(WAYS)):
        stride = mind.board.stride(here, way)
        if stride != NO_STRIDE and view.apart(end_of(stride), foe) == apart:
            move = moves.extend(before, stride) if view.free(end_of(stride)) else i64(NO_MOVE)
            if move != NO_MOVE and weapons.best(mind, end_of(stride), foe)[1] == worth:
                return move
    return NO_MOVE


def _go_round(mind: Mind, foe: Foe, stand: _Stand, budget: i64, in_range: i64) -> None:
    view, beside = mind.view, min(2, in_range)
    within = beside if stand.worth else in_range  # once it has an attack, only a blow is better
    moves = Moves(mind, budget)
    moves.set_out(foe, within)
    try:
        while (move := moves.next()) != NO_MOVE:
            square = moves.square(move)
            if view.apart(square, foe) > within or square == foe.square or not view.free(square):
                continue
            attack, worth = weapons.best(mind, square, foe)
            if worth > stand.worth:
                stand.attack, stand.worth, stand.path = attack, worth, moves.path(move)
                within = beside
                if weapons.is_peerless(mind, attack):
                    break
    finally:  # a user's rules may raise
        moves.close()


def is_pressed(mind: Mind, square: i64) -> bool:
    """Whether an enemy who is on to it stands beside that square."""
    for foe in mind.view.foes:
        if mind.view.noticed_by(foe) and mind.view.apart(square, foe) <= 1:
            return True
    return False


def _strike_anyone(mind: Mind) -> bool:
    for foe in mind.view.foes:
        if foe.level >= LOCATED and not foe.out and weapons.strike(mind, foe):
            return True
    return False


def _close_in(mind: Mind, foe: Foe) -> i64:
    route = mind.toward(foe.square)
    if route.cost(mind.me.square) == FAR:
        return PASS
    if mind.view.at_hand(nearest(mind.board, foe.square, foe.span, mind.me.square)):
        return DONE
    if walking.open_onto_someone(mind, route):
        return AGAIN
    return AGAIN if walking.sprint(mind, route) and mind.me.startled else DONE
