"""A guard's behaviours."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.combat import fighting, weapons
from tactics.ai.guard.belief import place_of
from tactics.ai.memory.mind import AGAIN, DONE, PASS, Mind, is_slight
from tactics.ai.navigation import walking
from tactics.ai.navigation.rooms import round_of_rooms
from tactics.engine.events.turns import Intent
from tactics.engine.model.actions import DOUSE, FREE, LIGHT, MINOR, SEARCH, SHOUT, STANDARD, Action
from tactics.engine.model.contact import DOUSED_LAMP, LOCATED, ROUGH, Foe
from tactics.engine.model.vicinity import beside
from tactics.world.measure import FAR, FOOT, NOWHERE, SQUARE

_BETWEEN_GUESSES: Final = 4  # rounds, or one who shoots and ducks away would hold it there for good


def shout(mind: Mind) -> i64:
    if mind.shouted or not mind.view.has_allies or mind.memory.shouted >= mind.view.round:
        return PASS
    lead = mind.lead()
    if lead is None or lead.square == NOWHERE or is_slight(lead):
        return PASS
    if lead.square == mind.memory.shouted_of and mind.view.round - mind.memory.shouted < 3:
        return PASS
    news = mind.view.round if lead.in_contact else lead.when
    if news <= mind.memory.shouted or mind.view.round - news > 1 or not mind.act(SHOUT):
        return PASS
    mind.memory.shouted, mind.memory.shouted_of = news, lead.square
    mind.shouted = True
    return PASS


def look_first(mind: Mind) -> bool:
    """Search before anything else, where that costs only a minor action."""
    turn = mind.me.turn
    ends_a_move = turn.movement > 0 and mind.view.rules.combat_system.buys_movement
    cheap = mind.view.cost(SEARCH) == MINOR and turn.minor and not ends_a_move
    return cheap and not turn.searched and mind.act(SEARCH)


def guess(mind: Mind) -> i64:
    """Attack a hider that it has roughly placed, or has only just lost."""
    lead = mind.lead() if weapons.can_attack(mind) else None
    if lead is None or lead.level >= LOCATED or lead.square == NOWHERE or lead.sign:
        return PASS
    if not _worth_a_guess(mind, lead):
        return PASS
    if mind.board.apart(mind.me.square, lead.square) <= 6 and look_first(mind):
        return AGAIN
    if not lead.in_contact:
        # Walking into the square tests it for nothing, so a guess is for when that is too far.
        too_far = mind.toward(lead.square).cost(mind.me.square) > walking.one_move(mind)
        acted = too_far and weapons.strike(mind, lead)
    elif _close_on(mind, lead):
        return AGAIN
    else:
        acted = fighting.engage(mind, lead)
    if mind.attacked and not mind.me.turn.attacks:
        mind.memory.guessed = lead.when
    return AGAIN if acted else PASS


def _close_on(mind: Mind, lead: Foe) -> bool:
    """Go to the square by which it places an enemy, since a blow from there reaches all round."""
    me, goal = mind.me, lead.square
    if mind.view.rules.aim_refusal(lead):
        # It may not strike blind, so it feels about: walking into an enemy finds it.
        around = beside(mind.board, goal, me.square, me.scenery)
        goal = around[mind.view.pick(len(around))]
    route = mind.toward(goal)
    near = 0 < route.cost(me.square) <= min(walking.one_move(mind), mind.view.reach(STANDARD))
    free = near and me.creature.reach > 0 and mind.view.free(goal)
    return free and walking.walk(mind, route, route.cost(me.square))


def _worth_a_guess(mind: Mind, lead: Foe) -> bool:
    view, me = mind.view, mind.me
    if lead.in_contact:
        return lead.level == ROUGH
    too_soon = lead.when < mind.memory.guessed + _BETWEEN_GUESSES
    if too_soon or view.round - lead.when > 1 or lead.when <= mind.memory.visited:
        return False
    # If nobody could be hiding there, it has plainly gone.
    return view.rules.conceals(view.sensing(me.creature, me.square, lead.creature, lead.square))


def investigate(mind: Mind) -> i64:
    """Go to the last known square, or the way that a hint points, and search on arriving."""
    view, memory, me = mind.view, mind.memory, mind.me
    lead = mind.lead()
    if lead is None or mind.news_round(lead) <= memory.visited:
        return PASS
    place = place_of(mind, lead)
    route = mind.toward(place)
    to_go = route.cost(me.square)
    there = to_go == 0 or (to_go <= 2 * SQUARE and (lead.in_contact or not view.free(place)))
    if there or to_go == FAR or walking.is_held_back(mind, route):
        if lead.in_contact:
            return search(mind)
        memory.visited = mind.news_round(lead)
        return PASS
    if not memory.searching:
        memory.searching = True
        view.think(Intent.INVESTIGATE, place)
    if to_go > walking.one_move(mind) + 3 * SQUARE and not me.turn.moved:
        walking.sprint(mind, route)
    else:
        short = SQUARE if lead.in_contact else 0
        walking.walk(mind, route, min(walking.one_move(mind), to_go - short))
    return i64(AGAIN) if me.startled or me.square == place else search(mind)


def search(mind: Mind) -> i64:
    me = mind.me
    me.startled = False
    if not me.turn.searched:
        mind.act(SEARCH)
    return AGAIN if me.startled else DONE


def patrol(mind: Mind) -> i64:
    route = mind.me.role.route or _own_round(mind)
    memory = mind.memory
    if memory.waypoint < 0:
        memory.waypoint = mind.me.first_stop
    if _arrived(mind, route[memory.waypoint]):
        memory.waypoint = (memory.waypoint + 1) % len(route)
    return _stroll(mind, route[memory.waypoint])


def _own_round(mind: Mind) -> list[int]:
    """Chosen once a battle, by the doors that it can pass at the time."""
    me, memory = mind.me, mind.memory
    if memory.own_round is None:
        memory.own_round = round_of_rooms(mind.view.routes, me.role.start, me.barred)
    return memory.own_round


def relight(mind: Mind) -> i64:
    """Light again the lamp that it came to look at."""
    lead = mind.lead() if mind.board.lamp_squares else None
    if lead is None or lead.sign != DOUSED_LAMP or not mind.view.has_hand_free():
        return PASS
    return AGAIN if mind.view.attempt(Action(LIGHT, lead.square)) else PASS


def keep_post(mind: Mind) -> i64:
    return _stroll(mind, mind.me.role.start)


def _arrived(mind: Mind, square: i64) -> bool:
    here = mind.me.square
    if here == square or mind.toward(square).cost(here) in (0, FAR):
        return True
    return mind.board.apart(here, square) <= 1 and not mind.view.free(square)


def _stroll(mind: Mind, square: i64) -> i64:
    view, memory, me = mind.view, mind.memory, mind.me
    if memory.searching:
        memory.searching, memory.post = False, NOWHERE
        view.think(Intent.END_SEARCH)
        if me.torch.square != NOWHERE and not me.role.creature.dim_light:
            mind.act(DOUSE)
    if me.square != square:
        route = mind.toward(square)
        budget = min(walking.one_move(mind), mind.weights.pace - me.turn.moved)
        moved = walking.walk(mind, route, budget)
        if not moved and not me.turn.moved:
            moved = walking.walk(mind, route, walking.one_move(mind))
        halted = moved and not me.turn.movement and not view.has_hand_free()
        if halted and not me.startled and not _search_is_due(mind):
            # Where a door ends a move, the rest of its pace takes another.
            left = min(mind.weights.pace, me.creature.speed * FOOT) - me.turn.moved
            walking.walk(mind, route, min(left, view.reach(FREE)))
        if moved and me.startled:
            return AGAIN
    if _search_is_due(mind):
        memory.search_due = view.round + mind.weights.search_every
        return search(mind)
    return DONE


def _search_is_due(mind: Mind) -> bool:
    view, memory = mind.view, mind.memory
    every = mind.weights.search_every
    if every and memory.search_due < 0:
        memory.search_due = view.round + view.pick(every)
    return every > 0 and view.round >= memory.search_due
