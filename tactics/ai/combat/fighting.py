"""Open fighting, for either side."""

from mypy_extensions import i64

from tactics.ai.combat import weapons
from tactics.ai.memory.mind import AGAIN, DONE, PASS, Mind
from tactics.ai.navigation import moves, walking
from tactics.ai.navigation.moves import Move
from tactics.engine.model.actions import ATTACK, FREE, STANDARD
from tactics.engine.model.bodies import nearest
from tactics.engine.model.contact import LOCATED, Foe
from tactics.world.measure import FAR, SQUARE
from tactics.world.stride import NO_STRIDE


def attack(mind: Mind) -> i64:
    foe = mind.quarry()
    if foe is None or not mind.me.creature.attacks:
        return PASS
    if not weapons.can_attack(mind):
        return i64(PASS) if mind.attacked else _close_in(mind, foe)
    if engage(mind, foe) or _strike_anyone(mind):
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
    for move in moves.moves_within(mind, min(walking.one_move(mind), mind.view.reach(STANDARD))):
        if mind.view.free(move.square) and weapons.best_attack(mind, move.square, foe) >= 0:
            return AGAIN if walking.follow(mind, move.path(), False) else PASS
    return PASS


def can_engage(mind: Mind, foe: Foe) -> bool:
    return _best_stand(mind, foe) is not None


def harm_at_hand(mind: Mind, foe: Foe) -> i64:
    """The mean damage, in hundredths, of the best attack that it could make in this turn."""
    move = _best_stand(mind, foe)
    if move is None:
        return 0
    attack = mind.me.creature.attacks[weapons.best_attack(mind, move.square, foe)]
    return weapons.mean_harm(attack, foe.creature)


def engage(mind: Mind, foe: Foe) -> bool:
    """Attack this enemy, or move to where a better attack can be made in this turn."""
    move = _best_stand(mind, foe)
    if move is None:
        return False
    if move.before is None:
        return weapons.strike(mind, foe)
    return walking.follow(mind, move.path(), True)


def _best_stand(mind: Mind, foe: Foe) -> Move | None:
    view = mind.view
    budget, in_range = view.reach(STANDARD), weapons.longest_range(mind) // SQUARE
    apart = view.apart(mind.me.square, foe)
    if apart > in_range + budget // SQUARE:
        return None
    move = moves.stay(mind)
    most = weapons.best_worth(mind, move.square, foe)
    best = move if most else None
    if most and (apart <= 1 or is_pressed(mind, mind.me.square)):
        return best
    route = mind.toward(foe.square)
    crowded = False
    while True:
        stride = walking.next_stride(mind, route, move.square)
        longer = moves.extend(mind, move, stride, budget)
        if longer is None or longer.square == foe.square:
            crowded = crowded or (stride == NO_STRIDE and apart > 1)
            break
        move, apart = longer, view.apart(longer.square, foe)
        if apart > in_range:
            continue
        value = weapons.best_worth(mind, move.square, foe)
        if value > most and view.ally_on(move.square):
            crowded = not most or apart <= 1
        elif value > most:
            best, most, crowded = move, value, False
        if apart <= 1 and value:
            break
    if crowded:
        # A way round an ally is at most a few squares longer.
        budget, beside = min(budget, route.cost(mind.me.square) + SQUARE), min(2, in_range)
        within = beside if most else in_range  # once it has an attack, only a blow is better
        for move in moves.moves_within(mind, budget, foe, within):
            near = view.apart(move.square, foe) <= within
            if near and move.square != foe.square and view.free(move.square):
                value = weapons.best_worth(mind, move.square, foe)
                if value > most:
                    best, most, within = move, value, beside
    return best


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
