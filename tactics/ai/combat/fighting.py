"""Open fighting, for either side."""

from mypy_extensions import i64

from tactics.ai.combat import weapons
from tactics.ai.combat.stands import best_stand
from tactics.ai.memory.mind import AGAIN, DONE, PASS, Mind
from tactics.ai.navigation import walking
from tactics.ai.navigation.moves import moves_within
from tactics.engine.model.actions import ATTACK, FREE, STANDARD
from tactics.engine.model.bodies import nearest
from tactics.engine.model.contact import LOCATED, Foe
from tactics.world.measure import FAR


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
    return best_stand(mind, foe)[0] >= 0


def harm_at_hand(mind: Mind, foe: Foe) -> i64:
    """The mean damage, in hundredths, of the best attack that it could make in this turn."""
    number = best_stand(mind, foe)[0]
    return weapons.mean_harm(mind.me.creature.attacks[number], foe.creature) if number >= 0 else 0


def engage(mind: Mind, foe: Foe) -> bool:
    """Attack this enemy, or move to where a better attack can be made in this turn."""
    attack, path = best_stand(mind, foe)
    if len(path):
        return walking.follow(mind, path, True)
    return weapons.strike_with(mind, foe, attack)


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
