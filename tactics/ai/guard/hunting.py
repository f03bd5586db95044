"""Guards' behaviours that work from a belief of where the intruder is."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64

from tactics.ai.combat import weapons
from tactics.ai.guard import belief
from tactics.ai.guard.guarding import search
from tactics.ai.memory.mind import AGAIN, DONE, PASS, Mind, is_slight
from tactics.ai.navigation import walking
from tactics.ai.planning.exposure import needs_cover
from tactics.engine.actions.aiming import in_burst
from tactics.engine.events.turns import Intent
from tactics.engine.interface.rules import GUESS_SQUARE
from tactics.engine.model.actions import ATTACK, DOUSE, LIGHT, Action
from tactics.engine.model.attack import Attack
from tactics.engine.model.contact import LOCATED, MISSING_LOOT
from tactics.engine.model.unit import Unit
from tactics.world.measure import BRIGHT, FAR, NOWHERE, SQUARE

_COLD: Final = 2  # rounds without news
_CLOSE_RANKS: Final = 4 * SQUARE
_WORTH_A_BURST: Final = belief.GUESSES // 2
_WORTH_A_SHOT: Final = belief.GUESSES // 3


def sweep(mind: Mind) -> i64:
    return _comb(mind, False)


def hunt(mind: Mind) -> i64:
    return _comb(mind, True)


def _comb(mind: Mind, together: bool) -> i64:
    memory, me = mind.memory, mind.me
    lead = mind.lead()
    if lead is None:
        return PASS
    guesses = belief.belief_of(mind, lead)
    if not len(guesses) and not lead.sign:
        guesses = belief.cast_wider(mind, lead)
    if not len(guesses):
        memory.dismissed = mind.news_round(lead)
        return AGAIN
    memory.searching = True
    route = mind.toward(_likeliest(mind, guesses, together))
    to_go = route.cost(me.square) - (SQUARE if lead.in_contact else 0)
    if together and to_go > walking.one_move(mind) + 5 * SQUARE and not me.turn.moved:
        moved = walking.sprint(mind, route)
    else:
        moved = walking.walk(mind, route, min(to_go, walking.one_move(mind)))
    if moved and me.startled:
        return AGAIN
    answer = search(mind)
    if answer == DONE and me.turn.searched and not lead.in_contact:
        belief.rule_out(mind, lead, True)
    return answer


def _likeliest(mind: Mind, guesses: vec[i32], together: bool) -> i64:
    """The thickest crowd of guesses, for its distance. Together, each leaves others their own."""
    board, me = mind.board, mind.me
    others = _alerted(mind) if together else []
    best = i64(guesses[0])
    most: i64 = -FAR
    square: i64 = NOWHERE
    for guess in guesses:
        if i64(guess) == square:
            continue
        square = i64(guess)
        apart = board.apart(me.square, square)
        score = 2 * belief.crowd(mind, guesses, square, 3) - apart // 2
        for ally in others:
            if board.apart(ally.square, square) < min(apart, 5):
                score -= 8
        if score > most:
            best, most = square, score
    return best


def _alerted(mind: Mind) -> list[Unit]:
    return [
        ally for ally in mind.view.allies() if ally.active and ally.wary and ally.role.chain < 0
    ]


def cut_off(mind: Mind) -> i64:
    """Make for the first place on the intruder's likely way where it can be sooner."""
    view, me = mind.view, mind.me
    lead = mind.lead()
    if lead is None or is_slight(lead) or mind.attacked:
        return PASS
    place = belief.place_of(mind, lead)
    to_it = mind.toward(place)
    reach = weapons.longest_range(mind) // 2 + walking.one_move(mind)
    if lead.in_contact and to_it.cost(me.square) <= reach:
        return PASS
    # The chase is left to an ally who is nearer. With nobody nearer, it leaves only a cold trail.
    cold = view.round - mind.news_round(lead) > _COLD or lead.sign == MISSING_LOOT
    chased = any(to_it.cost(ally.square) < to_it.cost(me.square) for ally in _alerted(mind))
    if not chased and not (cold and me.loot_missing):
        return PASS
    post = mind.memory.post if cold else i64(NOWHERE)
    post = _ambush_point(mind, place, cold) if post == NOWHERE else post
    return i64(PASS) if post == NOWHERE else _hold(mind, post)


def _ambush_point(mind: Mind, place: i64, cold: bool) -> i64:
    """A doorway or another narrow place if there is one, and else the end of the way."""
    view, board = mind.view, mind.board
    from_me = mind.toward(mind.me.square)
    goal = belief.prize(mind, place, False)
    if goal == NOWHERE:
        return NOWHERE
    route, here = mind.toward(goal), place
    head_start = 12 * SQUARE if cold else 0
    while route.way(here) >= 0:
        here = board.neighbour(here, route.way(here))
        narrow = board.ways(here) & 0xF0 == 0
        walked = route.cost(place) - route.cost(here)
        if narrow and 3 * from_me.cost(here) + head_start <= 2 * walked and not view.ally_on(here):
            return here
    return i64(NOWHERE) if view.ally_on(goal) or len(view.objective.exits) > 3 else goal


def _hold(mind: Mind, post: i64) -> i64:
    view, memory, me = mind.view, mind.memory, mind.me
    if memory.post != post:
        memory.post, memory.searching = post, True
        view.think(Intent.HOLD, post)
    route = mind.toward(post)
    if route.cost(me.square) > walking.one_move(mind) + 2 * SQUARE:
        moved = walking.sprint(mind, route)
    else:
        moved = walking.walk(mind, route, walking.one_move(mind))
    if moved and me.startled:
        return AGAIN
    quarry = mind.quarry()
    if quarry is not None and weapons.can_attack(mind) and weapons.strike(mind, quarry):
        return DONE
    return search(mind)


def rally(mind: Mind) -> i64:
    """Fall in with the stoutest ally who is up, so that they do not arrive one by one."""
    me, leader = mind.me, mind.me
    for ally in _alerted(mind):
        if not ally.creature.asleep and ally.hp > leader.hp:
            leader = ally
    route = mind.toward(leader.square)
    behind = route.cost(me.square) - _CLOSE_RANKS
    if leader is me or mind.attacked or not 0 < behind < FAR - _CLOSE_RANKS:
        return PASS
    if behind > walking.one_move(mind):
        return DONE if walking.sprint(mind, route) else PASS
    return AGAIN if walking.walk(mind, route, behind) else PASS


def light_torch(mind: Mind) -> i64:
    """Light up, if the places that it suspects are gloomy and gloom is what hides people."""
    view, me = mind.view, mind.me
    lead = mind.lead()
    if lead is None or not me.torch.dim or me.torch.square != NOWHERE or not view.has_hand_free():
        return PASS
    gloomy: i64 = 0
    for guess in belief.belief_of(mind, lead):
        if mind.board.light.at(i64(guess), me.scenery) != BRIGHT:
            gloomy += 1
    # Where hiding needs no cover, light still takes away the penalty to hit.
    useful = needs_cover(view.rules) or lead.level >= LOCATED
    if useful and gloomy >= _WORTH_A_SHOT and mind.act(LIGHT):
        view.note_torches()
        return AGAIN
    return PASS


def douse_torch(mind: Mind) -> i64:
    view = mind.view
    if mind.me.torch.square == NOWHERE or not view.has_hand_free() or not mind.act(DOUSE):
        return PASS
    view.note_torches()
    return AGAIN


def aim(mind: Mind) -> i64:
    """Attack the place that holds most of its belief, if that is enough to be worth an action."""
    view, me = mind.view, mind.me
    lead = mind.lead()
    if lead is None or lead.level >= LOCATED or lead.sign or not weapons.can_attack(mind):
        return PASS
    best: Action | None = None
    most: i64 = 0
    for number, attack in enumerate(me.creature.attacks):
        blind = view.rules.targeting == GUESS_SQUARE and not attack.uses
        if me.has_uses(number) and (attack.radius or blind):
            guesses = belief.belief_of(mind, lead)
            for guess in guesses:
                caught = _caught(mind, attack, guesses, i64(guess))
                action = Action(ATTACK, i64(guess), item=number)
                if caught > most and not view.refusal(action):
                    best, most = action, caught
    if best is None or not view.attempt(best):
        return PASS
    mind.attacked = True
    return AGAIN


def _caught(mind: Mind, attack: Attack, guesses: vec[i32], square: i64) -> i64:
    """The guesses that an attack on the square would cover, or 0 if it is not worth making."""
    board, me = mind.board, mind.me
    if not attack.radius:
        # A square that it can walk into is better tested that way.
        far = mind.toward(square).cost(me.square) > walking.one_move(mind)
        count = belief.crowd(mind, guesses, square, 0)
        return count if far and count >= _WORTH_A_SHOT and mind.view.free(square) else i64(0)
    for unit in [me, *mind.view.allies()]:
        if unit.active and weapons.endangers(mind, attack, square, unit):
            return 0
    count = 0
    for guess in guesses:
        if in_burst(board, attack, square, i64(guess), me.scenery):
            count += 1
    return count if count >= _WORTH_A_BURST else i64(0)
