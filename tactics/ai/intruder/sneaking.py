"""An intruder's behaviours."""

from mypy_extensions import i64

from tactics.ai.combat import weapons
from tactics.ai.intruder import burglary, goals, orders, teamwork
from tactics.ai.intruder.planner import Planner
from tactics.ai.intruder.watchers import track_foes
from tactics.ai.memory.mind import AGAIN, CORNERED, DONE, PASS, Mind
from tactics.ai.navigation import moves, walking
from tactics.ai.navigation.moves import Move
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.events.turns import Intent
from tactics.engine.interface.hooks import Footing
from tactics.engine.model.actions import (
    DISENGAGE,
    FREE,
    HIDE,
    INSPECT,
    LEAVE,
    STANDARD,
    TAKE,
    Action,
)
from tactics.engine.model.cast import REACH, STEAL
from tactics.engine.model.contact import LOCATED
from tactics.engine.model.unit import Unit
from tactics.engine.perception.signs import LOOT_SQUARES
from tactics.world.measure import FAR, FOOT, NOWHERE, SQUARE
from tactics.world.paths import Field
from tactics.world.stride import AT_DOOR, door_of


def hide(mind: Mind) -> i64:
    """Hide where it stands, unless it is being chased and should get clear first."""
    view = mind.view
    if view.rules.hide_first:
        return AGAIN if not mind.me.turn.acted and mind.act(HIDE) else PASS
    if view.hidden() or mind.attacked or (mind.hunted() and view.cost(HIDE) != FREE):
        return PASS
    return AGAIN if _hide_if_useful(mind) else PASS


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
    on_exit = me.square in view.objective.exits
    if mind.memory.fleeing:
        return DONE if on_exit and mind.act(LEAVE) else PASS
    if not view.intruding or kind not in (STEAL, REACH):
        return PASS
    if on_exit and (kind == REACH or not teamwork.job_unfinished(mind, me.square)):
        return DONE if mind.act(LEAVE) else PASS
    for square in view.loot():
        if view.at_hand(square):
            verb = INSPECT if square in view.concealed_loot() else TAKE
            # Next turn it will be free, and will not cost the hiding.
            costly = view.cost(verb) != FREE and not view.rules.keeps_hiding(me.creature, verb)
            if verb == TAKE and costly and view.hidden():
                return DONE
            missed = verb == TAKE and _watched(mind, square)
            waits = missed and view.hidden() and not view.rules.hide_first
            if waits and me.turn.moved and not mind.hunted():
                return DONE  # it will want a whole move to get away
            if view.attempt(Action(verb, square)):
                if missed:
                    mind.memory.robbed, mind.memory.noticed_on = view.round, square
                mind.memory.stalled = mind.memory.blocked = 0
                return AGAIN
    return PASS


def _watched(mind: Mind, square: i64) -> bool:
    """Whether an enemy that it knows of would see at once that something there had gone."""
    view = mind.view
    return any(
        foe.in_contact
        and mind.board.apart(foe.square, square) <= LOOT_SQUARES
        and view.sensed_by(foe, square).line_of_sight
        for foe in view.foes
    )


def _on_the_way(mind: Mind) -> i64:
    """What comes before walking to its goal: its plan's chores, its team, and hidden ways in."""
    answer = orders.attend(mind) if mind.me.role.plan else i64(PASS)
    if answer == DONE and mind.sneaks and _hide_if_useful(mind):
        return DONE
    if answer != PASS:
        return answer
    goal = goals.goal(mind)
    if goal != NOWHERE and goals.waits_for_team(mind):
        return _stand_by(mind)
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
    track_foes(mind)
    if mind.hunted() and walking.should_disengage(mind):
        mind.act(DISENGAGE)
    planned = len(mind.me.role.plan) > 0 and orders.next_stop(mind) is not None
    direct = mind.hunted() or planned or goals.must_fight(mind)
    return creep(mind, mind.view.toward(goal) if direct else goals.quiet_route(mind, goal))


def _stand_by(mind: Mind) -> i64:
    mind.memory.stalled = mind.memory.blocked = 0
    if mind.me.square in mind.view.objective.exits:
        # The exit is left free for the others.
        for move in moves.moves_within(mind, 2 * SQUARE):
            if move.square not in mind.view.objective.exits and mind.view.free(move.square):
                walking.follow(mind, move.path(), False)
                break
    return take_cover(mind)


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
    track_foes(mind)
    return creep(mind, route, gap)


def flee(mind: Mind) -> i64:
    if mind.view.objective.exits and not mind.memory.fleeing:
        mind.memory.fleeing = True
        mind.view.think(Intent.FLEE)
    return sneak(mind) if mind.memory.fleeing else i64(PASS)


def take_cover(mind: Mind) -> i64:
    track_foes(mind)
    if walking.should_disengage(mind):
        planner = Planner(mind, None)
        planner.disengaged, planner.then_hides = True, -1
        if planner.choose().before is None:
            _hide_if_useful(mind)
            return DONE
        mind.act(DISENGAGE)
    return creep(mind, None)


def creep(mind: Mind, route: Field | None, short: i64 = 0) -> i64:
    """Move by the forecast risk, to within `short` of the route's end."""
    me = mind.me
    if route is not None and me.known_locked:
        answer = burglary.pass_lock(mind, route)
        if answer == DONE and _hide_if_useful(mind):
            return DONE
        if answer != PASS:
            return answer
    planner = Planner(mind, route)
    if short:
        planner.short, planner.unknown = short, 0  # whoever it follows has been this way
    planner.ends_battle = not mind.view.loot() and mind.memory.goal in mind.view.objective.exits
    move = planner.choose()
    if route is not None and planner.hunted and planner.held_at != NOWHERE:
        trapped = route.cost(move.square) >= route.cost(planner.held_at)
        if trapped and mind.memory.blocked < CORNERED:
            mind.memory.blocked = CORNERED  # while it still has an action to fight with
            return AGAIN
    memory = mind.memory
    if memory.tidy and not planner.hunted:
        if move.door >= 0:
            memory.opened, memory.through = move.door, False
        beyond = _just_through(mind, move) if memory.opened >= 0 else None
        if beyond is not None and walking.follow(mind, beyond.path(), True):
            memory.through = me.square == beyond.square
            return AGAIN
    wary = route is not None and (not planner.hunted or goals.must_fight(mind))
    if walking.follow(mind, move.path(), True, wary):
        if route is None:
            _hide_if_useful(mind)
            return DONE
        if me.startled or me.known_locked or memory.opened >= 0 or route.cost(me.square) == 0:
            return AGAIN
        if me.square != move.square:
            return AGAIN  # it stopped to open a door
        # One plan looks a single move ahead, so with more to spend it looks again.
        if mind.view.reach(FREE) > 0 and planner.more_to_spend(move):
            return AGAIN
    if mind.view.my_turn() and _hide_if_useful(mind):
        return AGAIN
    return DONE


def _just_through(mind: Mind, move: Move) -> Move | None:
    """The stop on the way that is just past the door it means to close, if it is free."""
    door = mind.memory.opened
    step: Move | None = move
    while step is not None and step.before is not None:
        passes = step.stride & AT_DOOR != 0 and door_of(step.stride) == door
        if passes and step.square != mind.board.door_square(door) and mind.view.free(step.square):
            return step
        step = step.before
    return None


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
    if prey is None or not weapons.can_attack(mind):
        return PASS
    route = view.toward(prey.square)
    in_range = weapons.best_attack(mind, me.square, prey) >= 0
    near = mind.board.distance(me.square, prey.square) if in_range else route.cost(me.square)
    if near > mind.weights.ambush_range * (2 if goals.must_fight(mind) else 1):
        return PASS
    if me.turn.attacks:
        return AGAIN if weapons.strike(mind, prey) else PASS
    cost = view.cost(HIDE)
    if cost != STANDARD and (cost == FREE or me.turn.times_payable(cost, STANDARD)):
        _hide_if_useful(mind)
    if not view.hidden_from(prey):
        return PASS
    if in_range:
        return AGAIN if weapons.strike(mind, prey) else PASS
    track_foes(mind)
    if mind.memory.goal == NOWHERE:
        goals.goal(mind)
    moved = walking.follow(mind, Planner(mind, route, prey).choose().path(), True)
    return AGAIN if moved else DONE
