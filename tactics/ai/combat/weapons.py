"""Which attack to make, and at whom."""

from librt.vecs import vec
from mypy_extensions import i32, i64

from tactics.ai.memory.mind import Mind
from tactics.engine.actions.aiming import can_hit, fits_routine, in_burst
from tactics.engine.interface.rules import GUESS_SQUARE
from tactics.engine.model.actions import ATTACK, DISENGAGE, Action, move_along
from tactics.engine.model.contact import LOCATED, ROUGH, Foe
from tactics.engine.model.creature import Attack
from tactics.engine.model.senses import Sensing
from tactics.engine.model.vicinity import beside
from tactics.world.measure import FOOT, NOWHERE, SQUARE


def _worth(mind: Mind, number: i64, here: i64, foe: Foe) -> i64:
    """Roughly the damage of one attack that reaches, doubled; 0 if it cannot be made."""
    me, board = mind.me, mind.board
    attack = me.creature.attacks[number]
    far = not attack.melee and board.distance(here, foe.square) > attack.normal_range * FOOT
    # A spear that can be thrown once is kept for a fair shot.
    if (far and attack.uses) or not me.has_uses(number) or not fits_routine(me, number):
        return 0
    value = attack.heft()
    if attack.radius:
        # A limited attack is kept for a crowd, or for an enemy that nothing else can touch.
        caught = _caught(mind, attack, here, foe.square)
        crowded = caught >= 2 or not attack.uses or foe.level < LOCATED
        value = i64(0) if caught <= 0 else value * caught if crowded else i64(1)
    elif not attack.alone:
        value *= me.creature.multiattack
    awkward = far or (not attack.melee and is_crowded(mind, here))
    return (value + 1) // 2 if awkward else value


def is_crowded(mind: Mind, square: i64) -> bool:
    """Whether an enemy who is on to it would spoil a shot from there."""
    view = mind.view
    if view.rules.combat_system.crowded_shots:
        for foe in view.foes:
            near = foe.level >= LOCATED and mind.board.apart(square, foe.square) <= 1
            if near and view.noticed_by(foe):
                return True
    return False


def _caught(mind: Mind, attack: Attack, here: i64, aim: i64) -> i64:
    """Enemies thought to be in the burst, less two for each ally."""
    view, board, scenery = mind.view, mind.board, mind.me.scenery
    count: i64 = 0
    for foe in view.foes:
        fresh = not foe.out and foe.square != NOWHERE and view.round - mind.news_round(foe) <= 1
        if fresh and in_burst(board, attack, aim, foe.square, scenery):
            count += 1
    for ally in view.allies():
        if ally.active and in_burst(board, attack, aim, ally.square, scenery):
            count -= 2
    return count


def _best(mind: Mind, here: i64, foe: Foe) -> tuple[i64, i64]:
    best: i64 = -1
    most: i64 = 0
    singled_out = foe.level >= LOCATED or not mind.view.rules.aim_refusal(foe)
    for number, attack in enumerate(mind.me.creature.attacks):
        if (singled_out or attack.radius) and can_hit(
            mind.view.rules, mind.view.senses, attack, here, foe.square, mind.me.scenery
        ):
            value = _worth(mind, number, here, foe)
            if value > most:
                best, most = number, value
    return best, most


def best_attack(mind: Mind, here: i64, foe: Foe) -> i64:
    """The number of the best attack on the enemy from `here`, or -1."""
    return _best(mind, here, foe)[0]


def best_worth(mind: Mind, here: i64, foe: Foe) -> i64:
    return _best(mind, here, foe)[1]


def strike(mind: Mind, foe: Foe) -> bool:
    """Make the best attack on the enemy from where it stands, if there is one."""
    number = best_attack(mind, mind.me.square, foe)
    if number < 0:
        return False
    attack = mind.me.creature.attacks[number]
    if not attack.melee and is_crowded(mind, mind.me.square):
        _shift_clear(mind, foe)
    if not mind.view.attempt(Action(ATTACK, _aim(mind, attack, foe), foe.index, number)):
        return False
    mind.attacked = True
    return True


def _shift_clear(mind: Mind, foe: Foe) -> None:
    """Step out from among its enemies before a shot, where that is safe and costs no attack."""
    view, me = mind.view, mind.me
    if not me.turn.times_payable(view.cost(DISENGAGE), view.cost(ATTACK)):
        return
    if view.rules.combat_system.movement_after(me, DISENGAGE) < SQUARE:
        return
    for square in beside(mind.board, me.square, NOWHERE, me.scenery):
        clear = view.free(square) and not mind.board.difficult(square)
        if clear and not is_crowded(mind, square) and best_attack(mind, square, foe) >= 0:
            if mind.act(DISENGAGE):
                view.attempt(move_along(vec[i32]([i32(square)])))
            return


def _aim(mind: Mind, attack: Attack, foe: Foe) -> i64:
    """NOWHERE, unless it must guess the square of one who is only roughly placed."""
    view, me = mind.view, mind.me
    if foe.level != ROUGH or view.rules.targeting != GUESS_SQUARE or attack.radius:
        return NOWHERE
    squares = [
        square
        for square in beside(mind.board, foe.square, me.square, me.scenery)
        if foe.in_contact
        and can_hit(view.rules, view.senses, attack, me.square, square, me.scenery)
    ]
    return squares[view.pick(len(squares))] if squares else i64(NOWHERE)


def longest_range(mind: Mind) -> i64:
    """How far away an enemy can be for some attack that it has left to be worth making."""
    feet: i64 = 0
    for number, attack in enumerate(mind.me.creature.attacks):
        if not attack.uses:
            feet = max(feet, attack.long_range)
        elif mind.me.has_uses(number):
            feet = max(feet, attack.normal_range)
    return feet * FOOT


def can_attack(mind: Mind) -> bool:
    return len(mind.me.creature.attacks) > 0 and mind.me.turn.can_pay(mind.view.cost(ATTACK))


def menaces(foe: Foe, sensing: Sensing, apart: i64) -> bool:
    """Whether the enemy could attack a creature so placed on its next turn."""
    for attack in foe.creature.attacks:
        if attack.melee:
            if apart * 5 <= foe.creature.speed + attack.long_range and sensing.audible:
                return True
        elif sensing.line_of_sight and sensing.distance <= attack.normal_range * FOOT:
            return True
    return False
