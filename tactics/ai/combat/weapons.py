"""Which attack to make, and at whom."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64

from tactics.ai.memory.mind import Mind
from tactics.ai.memory.slots import can_spare
from tactics.engine.actions.aiming import (
    body_in_burst,
    can_hit,
    can_hit_body,
    casting_refusal,
    fits_routine,
)
from tactics.engine.actions.verb import casting_cost
from tactics.engine.dice.odds import CERTAIN, at_least, spread
from tactics.engine.interface.rules import GUESS_SQUARE
from tactics.engine.magic.saves import face_needed
from tactics.engine.model.actions import ATTACK, DISENGAGE, Action, move_along
from tactics.engine.model.attack import Attack
from tactics.engine.model.contact import LOCATED, ROUGH, SEEN, Foe
from tactics.engine.model.creature import Creature
from tactics.engine.model.unit import Unit
from tactics.engine.model.vicinity import beside
from tactics.world.measure import FOOT, NOWHERE, SQUARE

PAST_COVER: Final = vec[i64]([100, 80, 50, 0])  # percents of an attack
_STAYING_HIDDEN: Final = 4  # times the worth of an attack that gives its maker away
_WORTH_THE_WALK: Final = 5  # moves, to a sleeper


def _worth(mind: Mind, number: i64, here: i64, foe: Foe) -> i64:
    """Roughly the damage of one attack that reaches, doubled; 0 if it cannot be made."""
    me, board = mind.me, mind.board
    attack = me.creature.attacks[number]
    far = not attack.melee and board.distance(here, foe.square) > attack.normal_range * FOOT
    # A spear that can be thrown once is kept for a fair shot.
    if (far and attack.uses) or not fits_routine(me, number):
        return 0
    if attack.spell >= 0 and not _can_cast(mind, attack.spell):
        return 0
    if attack.needs_sight and foe.level != SEEN:
        return 0
    if foe.creature.asleep and _would_only_wake(mind, attack, here, foe):
        return 0
    value = attack.heft()
    if attack.radius:
        # A limited attack is kept for a crowd, or for an enemy that nothing else can touch.
        caught = _caught(mind, attack, here, foe.square)
        crowded = caught >= 2 or not attack.uses or foe.level < LOCATED
        crowded = crowded or (attack.spell >= 0 and _is_alone(mind, foe))
        value = i64(0) if caught <= 0 else value * caught if crowded else i64(1)
    elif not attack.alone and mind.view.rules.combat_system.has_multiattack:
        value *= me.creature.multiattack
    if mind.view.hidden() and mind.view.rules.hides_through(me.creature, attack):
        value *= _STAYING_HIDDEN
    if value and attack.save < 0:
        value = max(1, value * PAST_COVER[cover_from(mind, here, foe)] // 100)
    awkward = far or (not attack.melee and is_crowded(mind, here))
    return (value + 1) // 2 if awkward else value


def cover_from(mind: Mind, here: i64, foe: Foe) -> i64:
    me = mind.me
    return mind.view.senses.cover(me.creature, here, foe.creature, foe.square, me.scenery)


def _would_only_wake(mind: Mind, attack: Attack, here: i64, foe: Foe) -> bool:
    """A sleeper stays for a blow from beside it, so a shot is for when it should end the matter."""
    me = mind.me
    hurts = attack.damage.twice_mean() + me.creature.sneak_attack.twice_mean()
    if hurts >= 2 * foe.hp or mind.view.apart(here, foe) <= 1 or me.role.chain >= 0:
        return False
    way = mind.toward(foe.square).cost(me.square)
    return me.creature.reach > 0 and way <= _WORTH_THE_WALK * me.creature.speed * FOOT


def _is_alone(mind: Mind, foe: Foe) -> bool:
    """Whether it is the only intruder, for all that a household knows."""
    view = mind.view
    return not view.intruding and all(each is foe or each.out or each.sign for each in view.foes)


def _can_cast(mind: Mind, spell: i64) -> bool:
    affordable = mind.me.turn.can_pay(casting_cost(mind.view.rules, mind.me, spell))
    return affordable and not casting_refusal(mind.view, spell, 0) and can_spare(mind, spell, 0)


def is_crowded(mind: Mind, square: i64) -> bool:
    """Whether an enemy who is on to it would spoil a shot from there."""
    view = mind.view
    for foe in view.foes:
        near = foe.level >= LOCATED and view.apart(square, foe) <= 1
        if near and view.noticed_by(foe) and view.rules.combat_system.spoils_shots(foe.creature):
            return True
    return False


def endangers(mind: Mind, attack: Attack, aim: i64, friend: Unit) -> bool:
    """Whether the burst could reach the friend, who may have opened a door since it looked."""
    all_open = mind.board.with_all_doors(False)
    return body_in_burst(mind.board, attack, aim, friend.square, friend.span, all_open)


def _caught(mind: Mind, attack: Attack, here: i64, aim: i64) -> i64:
    """Enemies thought to be in the burst, less two for each ally."""
    view, board, scenery = mind.view, mind.board, mind.me.scenery
    count: i64 = 0
    for foe in view.foes:
        fresh = not foe.out and foe.square != NOWHERE and view.round - mind.news_round(foe) <= 1
        if fresh and body_in_burst(board, attack, aim, foe.square, foe.span, scenery):
            count += 1
    for ally in view.allies():
        if ally.active and endangers(mind, attack, aim, ally):
            count -= 2
    if attack.spell >= 0 and body_in_burst(board, attack, aim, here, view.span_at(here), scenery):
        count -= 2
    return count


def best(mind: Mind, here: i64, foe: Foe) -> tuple[i64, i64]:
    """The number of the best attack on the enemy from `here`, or -1, and its worth."""
    chosen: i64 = -1
    most: i64 = 0
    view, span, feet = mind.view, mind.view.span_at(here), 5 * mind.view.apart(here, foe)
    singled_out = foe.level >= LOCATED or not view.rules.aim_refusal(foe)
    for number, attack in enumerate(mind.me.creature.attacks):
        if feet > attack.long_range or not mind.me.has_uses(number):
            continue
        if (singled_out or attack.radius) and can_hit_body(
            view.rules, view.senses, attack, here, span, foe.square, foe.span, mind.me.scenery
        ):
            value = _worth(mind, number, here, foe)
            if value > most:
                chosen, most = number, value
    return chosen, most


def best_attack(mind: Mind, here: i64, foe: Foe) -> i64:
    return best(mind, here, foe)[0]


def is_peerless(mind: Mind, number: i64) -> bool:
    """Whether it is a plain blow that no attack could better, from any square."""
    me = mind.me
    blow = me.creature.attacks[number]
    if not blow.melee or blow.alone or mind.view.hidden():
        return False
    return not any(each.radius or each.heft() > blow.heft() for each in me.creature.attacks)


def strike(mind: Mind, foe: Foe) -> bool:
    """Make the best attack on the enemy from where it stands, if there is one."""
    return strike_with(mind, foe, best_attack(mind, mind.me.square, foe))


def strike_with(mind: Mind, foe: Foe, number: i64) -> bool:
    if number < 0:
        return False
    attack = mind.me.creature.attacks[number]
    if not attack.melee and is_crowded(mind, mind.me.square):
        _shift_clear(mind, foe)
    if not mind.view.attempt(Action(ATTACK, _aim(mind, attack, foe), foe.index, number)):
        return False
    mind.attacked = True
    mind.memory.struck_from = i64(NOWHERE) if foe.out else mind.me.square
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


def harm(attacker: Creature, target: Creature, melee: bool) -> i64:
    """The mean damage, in hundredths, of its best attack of that kind."""
    most: i64 = 0
    for attack in attacker.attacks:
        if attack.melee == melee and not attack.uses:
            most = max(most, mean_harm(attack, target))
    return most


def threat(attacker: Creature, target: Creature, melee: bool) -> i64:
    """As `harm`, with its slots taken to last. A spell is spread over its Multiattack."""
    most = harm(attacker, target, melee)
    for attack in attacker.attacks:
        if attack.melee == melee and attack.spell >= 0:
            most = max(most, mean_harm(attack, target) // attacker.multiattack)
    return most


def harm_a_turn(attacker: Creature, target: Creature, spells: bool) -> i64:
    """As `harm`, for a whole action that it can repeat, with or without `spells`."""
    most: i64 = 0
    for attack in attacker.attacks:
        if not attack.uses and (spells or attack.spell < 0):
            most = max(
                most, mean_harm(attack, target) * (1 if attack.alone else attacker.multiattack)
            )
    return most


def mean_harm(attack: Attack, target: Creature) -> i64:
    faces = max(1, min(19, 21 + attack.to_hit - target.ac))
    if attack.save >= 0:
        fails = face_needed(target, attack.save, attack.dc) - 1
        faces = (20 + fails) // 2 if attack.half else fails
    return 5 * faces * attack.damage.twice_mean() // 2


def kill_chance(mind: Mind, foe: Foe) -> i64:
    """That its best attack from hiding drops the enemy at a stroke."""
    me, combat = mind.me, mind.view.rules.combat_system
    most: i64 = 0
    for number, attack in enumerate(me.creature.attacks):
        if me.has_uses(number) and not attack.radius and attack.spell < 0 and attack.save < 0:
            edge = combat.conventions.advantage
            face = max(2, min(20, foe.creature.ac - attack.to_hit - (0 if edge else 2)))
            times: i64 = 2 if edge and attack.melee and foe.creature.asleep else 1
            weapon, sneak = attack.damage, me.creature.sneak_attack
            enough: i64 = 0
            for one, share in spread(times * weapon.count, weapon.sides):
                for other, part in spread(times * sneak.count, sneak.sides):
                    if one + other + weapon.bonus + sneak.bonus >= foe.hp:
                        enough += share * part // CERTAIN
            most = max(most, at_least(face, i64(edge), 0, 0) * enough // CERTAIN)
    return most
