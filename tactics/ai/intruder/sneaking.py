"""An intruder's behaviours."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.combat import fighting, weapons
from tactics.ai.intruder import (
    burglary,
    creeping,
    goals,
    journeys,
    orders,
    running,
    teamwork,
    watching,
)
from tactics.ai.memory.mind import AGAIN, DONE, PASS, Mind
from tactics.ai.navigation import walking
from tactics.ai.navigation.moves import moves_within
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.events.turns import Intent
from tactics.engine.interface.hooks import Footing
from tactics.engine.model.actions import (
    FREE,
    HIDE,
    INSPECT,
    LEAVE,
    STANDARD,
    TAKE,
    WAKE,
    Action,
)
from tactics.engine.model.cast import REACH, STEAL
from tactics.engine.model.contact import LOCATED
from tactics.engine.model.unit import Unit
from tactics.world.measure import FAR, FOOT, NOWHERE, SQUARE

_IN_THE_FIGHT: Final = 6  # squares from the ally


def hide(mind: Mind) -> i64:
    """Hide where it stands, unless it is being chased and should get clear first."""
    view = mind.view
    if mind.me.unheeded:
        return PASS
    if view.rules.hide_first:
        return AGAIN if not mind.me.turn.acted and mind.act(HIDE) else PASS
    if view.hidden():
        return AGAIN if _is_worth_rolling_again(mind) and mind.act(HIDE) else PASS
    if mind.attacked or (mind.hunted() and view.cost(HIDE) != FREE):
        return PASS
    return AGAIN if _hide_if_useful(mind) else PASS


def _is_worth_rolling_again(mind: Mind) -> bool:
    """Where the rules allow it, a total that is worse than usual is."""
    if mind.view.cost(HIDE) == FREE or not mind.can(HIDE):
        return False
    hiding = watching.study_of(mind).hiding
    return hiding.shortfall(hiding.present(mind.view)) > 0


def _hide_if_useful(mind: Mind) -> bool:
    view, me = mind.view, mind.me
    if view.hidden() and not (view.rules.hide_first and not me.turn.acted):
        return False
    if view.cost(HIDE) != FREE:
        footing = Footing(mind.board, me.square, 0)
        hopeless = hopeful = False
        for foe in view.foes:
            if foe.level >= LOCATED and not foe.out:
                sensing = view.sensed_by(foe, me.square)
                if view.rules.hide_chance(me, foe.creature, sensing, footing) < CERTAIN // 10:
                    hopeless = True
                elif not view.hidden_from(foe):
                    hopeful = True
        if hopeless and not hopeful:
            return False
    return mind.act(HIDE)


def grab(mind: Mind) -> i64:
    view, me = mind.view, mind.me
    kind = view.objective.kind
    if not mind.memory.fleeing and (not view.intruding or kind not in (STEAL, REACH)):
        return PASS
    on_exit = me.square in view.objective.exits or (me.span > 1 and mind.can(LEAVE))
    if mind.memory.fleeing:
        return DONE if on_exit and mind.act(LEAVE) else PASS
    if on_exit and (kind == REACH or not teamwork.job_unfinished(mind, me.square)):
        return DONE if mind.act(LEAVE) else PASS
    for square in view.loot():
        if view.at_hand(square):
            verb = INSPECT if square in view.concealed_loot() else TAKE
            # Next turn it will be free, and will not cost the hiding.
            if verb == TAKE and journeys.wants_a_whole_move(mind, square):
                return PASS
            costly = not view.has_hand_free() and not view.rules.keeps_hiding(me.creature, verb)
            if not (verb == TAKE and costly and view.hidden()) and view.attempt(
                Action(verb, square)
            ):
                mind.memory.stalled = mind.memory.blocked = 0
                if verb == TAKE and view.rules.house_options.signs_noticed:
                    mind.memory.robbed = square
                return AGAIN
    return PASS


def _on_the_way(mind: Mind) -> i64:
    """What comes before walking to its goal: its plan's chores, its team, and hidden ways in."""
    answer = orders.attend(mind) if mind.me.role.plan else i64(PASS)
    stop = orders.next_stop(mind) if answer == DONE and mind.sneaks else None
    if stop is not None and mind.memory.waited + mind.memory.awaited:
        return journeys.near(mind, stop.square, 0)  # it does not wait to be walked into
    if answer == DONE and mind.sneaks and _hide_if_useful(mind):
        return DONE
    if answer != PASS:
        return answer
    goal = goals.goal(mind)
    if goal != NOWHERE and goals.waits_for_team(mind):
        return _stand_by(mind)
    if mind.memory.probing and mind.is_under_attack(mind.me):
        # It knows no way on to run by, and one more search is unlikely to find one.
        return AGAIN if running.turns_at_bay(mind) else take_cover(mind)
    if mind.memory.probing and goal == mind.me.square:
        return burglary.probe(mind)
    return PASS


def _leader(mind: Mind) -> Unit | None:
    if mind.me.role.follow < 0 or (mind.me.role.plan and orders.next_stop(mind)):
        return None
    return orders.leader(mind)


def sneak(mind: Mind) -> i64:
    leader = _leader(mind)
    if leader is not None:
        return keep_behind(mind, leader, mind.me.role.follow_gap * FOOT)
    answer = _on_the_way(mind)
    goal = mind.memory.goal
    if answer != PASS or goal == NOWHERE:
        return answer
    if _waits_for_followers(mind):
        return journeys.near(mind, mind.me.square, 2 * SQUARE)
    answer = journeys.to_goal(mind, goal)
    return AGAIN if answer == DONE and mind.me.role.plan and orders.has_just_come(mind) else answer


def _waits_for_followers(mind: Mind) -> bool:
    calm = not mind.hunted() and not mind.view.alarm() and not mind.memory.fleeing
    return calm and mind.memory.blocked < 2 * mind.weights.patience and teamwork.has_straggler(mind)


def help(mind: Mind) -> i64:
    """Fight beside an ally who is under attack, or shake it awake, running there if need be."""
    friend = teamwork.friend_to_help(mind)
    if friend is None or mind.attacked or mind.ran:
        return PASS
    if not mind.me.creature.attacks and friend.creature.can_act:
        return PASS
    quarry, route = mind.quarry(), mind.view.toward(friend.square)
    if not friend.creature.can_act:
        if mind.view.attempt(Action(WAKE, friend.square)):
            return AGAIN
        if mind.view.at_hand(friend.square) and not mind.me.turn.can_pay(mind.view.cost(WAKE)):
            return DONE  # until it has an action again
        if route.cost(mind.me.square) <= walking.one_move(mind) + SQUARE:
            return AGAIN if walking.go_up_to(mind, route) else PASS
    if quarry is not None and mind.board.apart(quarry.square, friend.square) <= _IN_THE_FIGHT:
        return fighting.attack(mind)
    if route.cost(mind.me.square) <= 2 * SQUARE:
        return fighting.shoot(mind)
    return AGAIN if walking.sprint(mind, route) and mind.me.startled else DONE


def _stand_by(mind: Mind) -> i64:
    mind.memory.stalled = mind.memory.blocked = 0
    if mind.me.square in mind.view.objective.exits:
        # The exit is left free for the others.
        moves = moves_within(mind, 2 * SQUARE)
        for move in range(moves.count):
            square = moves.square(move)
            if square not in mind.view.objective.exits and mind.view.free(square):
                walking.follow(mind, moves.path(move), False)
                break
    return take_cover(mind) if mind.sneaks and mind.view.my_turn() else i64(DONE)


def escort(mind: Mind) -> i64:
    ordered = mind.me.role.follow >= 0 or len(mind.me.role.plan) > 0
    leader = None if ordered else teamwork.thief(mind)
    return i64(PASS) if leader is None else keep_behind(mind, leader, mind.weights.escort_gap)


def keep_behind(mind: Mind, leader: Unit, gap: i64) -> i64:
    route, memory = mind.view.toward(leader.square), mind.memory
    if route.cost(mind.me.square) <= gap:
        memory.stalled = memory.blocked = 0
        memory.nearest = FAR
    if memory.goal != leader.square:
        memory.goal, memory.nearest = leader.square, route.cost(mind.me.square)
    return journeys.near(mind, leader.square, gap)


def flee(mind: Mind) -> i64:
    if mind.view.objective.exits and not mind.memory.fleeing:
        mind.memory.fleeing = True
        mind.view.think(Intent.FLEE)
    return sneak(mind) if mind.memory.fleeing else i64(PASS)


def take_cover(mind: Mind) -> i64:
    return journeys.to_safety(mind)


def rush(mind: Mind) -> i64:
    leader, me = _leader(mind), mind.me
    if leader is not None:
        route = mind.view.toward(leader.square)
        behind = route.cost(me.square) - me.role.follow_gap * FOOT
        if behind > walking.one_move(mind):
            return AGAIN if walking.sprint(mind, route) else DONE
        walking.walk(mind, route, behind)
        return DONE
    answer = _on_the_way(mind)
    if answer != PASS or mind.memory.goal == NOWHERE:
        return answer
    route = mind.view.toward(mind.memory.goal)
    answer = burglary.pass_lock(mind, route) if me.known_locked else i64(PASS)
    if answer != PASS:
        return answer
    return AGAIN if walking.sprint(mind, route) else DONE


def ambush(mind: Mind) -> i64:
    """Strike from hiding, creeping into position first if need be."""
    view, me = mind.view, mind.me
    prey = mind.quarry()
    if not weapons.can_attack(mind):
        return PASS
    if prey is None:
        return _peek(mind)
    route = view.toward(prey.square)
    in_range = weapons.best_attack(mind, me.square, prey) >= 0
    near = mind.board.distance(me.square, prey.square) if in_range else route.cost(me.square)
    if near > mind.weights.ambush_range * (2 if goals.must_fight(mind) else 1):
        return PASS
    if me.turn.attacks:
        return AGAIN if weapons.strike(mind, prey) else PASS
    cost = view.cost(HIDE)
    if cost == FREE or me.turn.times_payable(cost, STANDARD):
        _hide_if_useful(mind)
    if not view.hidden_from(prey):
        return PASS
    if in_range:
        return AGAIN if weapons.strike(mind, prey) else PASS
    if mind.memory.goal == NOWHERE:
        goals.goal(mind)
    return creeping.carry_out(mind, journeys.to_strike(mind, prey), True)


def _peek(mind: Mind) -> i64:
    """Creep back to a shot at where it left the enemy that it came for, rather than walk up."""
    view, memory, lost = mind.view, mind.memory, mind.lead()
    if lost is None or lost.sign or lost.square == NOWHERE or lost.when <= memory.peeked:
        return PASS
    wanted = goals.came_for(mind, lost)
    near = mind.board.distance(mind.me.square, lost.square) <= 2 * mind.weights.ambush_range
    if not wanted or not near or not view.hidden() or view.rules.aim_refusal(lost):
        return PASS
    if weapons.best_attack(mind, mind.me.square, lost) >= 0:
        memory.peeked = lost.when
        return PASS
    return creeping.carry_out(mind, journeys.to_strike(mind, lost), True)
