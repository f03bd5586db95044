"""Ways past an enemy who will not move: a lamp, a pebble or a knife. Each must beat the plan."""

from typing import Final

from mypy_extensions import i64

from tactics.ai.combat import weapons
from tactics.ai.intruder import creeping, goals, journeys, orders, showing, watching
from tactics.ai.intruder.lures import Lure, best_lure
from tactics.ai.memory.mind import AGAIN, PASS, Mind
from tactics.ai.navigation.moves import moves_within
from tactics.ai.planning.exposure import needs_cover
from tactics.ai.planning.plan import ARRIVES
from tactics.ai.planning.risk import PERCENT, risk_of
from tactics.ai.planning.search import best_plan
from tactics.ai.planning.study import NOWHERE_TO_GO
from tactics.ai.planning.values import Values
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.model.actions import DOUSE, FREE, Action
from tactics.engine.model.contact import LOCATED, Foe
from tactics.engine.model.creature import Creature
from tactics.world.measure import FAR, FOOT, NOTICE_SQUARES, NOWHERE
from tactics.world.scenery import Scenery
from tactics.world.sight import in_sight

A_STIR: Final = 25 * PERCENT  # the risk that comes of putting the household on its guard
_THROW_EVERY: Final = 6  # rounds
_LURE_LASTS: Final = 5  # rounds that it looks ahead


def is_free_to_scheme(mind: Mind) -> bool:
    unnoticed = mind.view.hidden() and not mind.hunted()
    if not unnoticed or (mind.me.role.plan and orders.lies_in_wait(mind)):
        return False
    return journeys.is_mapped(mind, goals.goal(mind))


def from_here(mind: Mind, values: Values) -> i64:
    return values.ahead(mind.me.square, watching.study_of(mind).hiding.pace, 0)


def _whole_way(mind: Mind, posts: list[tuple[Creature, int]], scenery: Scenery) -> Values:
    prices = watching.prices_with(mind, posts, scenery)
    return journeys.values(mind, prices, mind.memory.goal)


def _cost_of_posts(mind: Mind, others: list[tuple[Creature, int]]) -> i64:
    """How much safer the whole way would be with only the `others` standing."""
    now = _whole_way(mind, watching.posts(mind), mind.me.scenery)
    return from_here(mind, now) - from_here(mind, _whole_way(mind, others, mind.me.scenery))


def douse(mind: Mind) -> i64:
    """Put out a lamp nearby, if the whole way is then safer by more than the errand costs."""
    lamp = _best_lamp(mind)
    if lamp == NOWHERE:
        return PASS
    view, study, prices = mind.view, watching.study_of(mind), watching.prices(mind)
    if view.at_hand(lamp) and showing.unnoticed(mind, Action(DOUSE, lamp)):
        _expect_onlookers(mind, lamp)
        return AGAIN
    places = _places_to_douse(mind, lamp)
    at = creeping.situation(mind, prices, study.prospects(view, places, NOWHERE_TO_GO, prices))
    at.leaves = mind.me.square not in places
    return creeping.creep(mind, at)


def _places_to_douse(mind: Mind, lamp: i64) -> list[int]:
    reach = watching.study_of(mind).casing.floor.within_reach(lamp)
    return showing.places_for(mind, DOUSE, reach)


def _best_lamp(mind: Mind) -> i64:
    view, board, me = mind.view, mind.board, mind.me
    lamps = [
        lamp
        for lamp, square in enumerate(board.lamp_squares)
        if me.scenery.lit[lamp] and board.distance(me.square, square) <= mind.weights.douse_range
    ]
    if not lamps or not needs_cover(view.rules) or not is_free_to_scheme(mind):
        return NOWHERE
    study, posts = watching.study_of(mind), watching.posts(mind)
    # Strangers are feared by the lamps as they start, so only those it knows of can gain it any.
    if not posts and not view.objective.cased:
        return NOWHERE
    best: i64 = NOWHERE
    least = from_here(mind, _whole_way(mind, posts, me.scenery)) - A_STIR
    for lamp in lamps if least > 0 else []:
        dark = me.scenery.with_own_lamps()
        dark.lit[lamp] = 0
        reach = _places_to_douse(mind, board.lamp_squares[lamp])
        if not reach:
            continue
        errand = study.prospects(view, reach, _whole_way(mind, posts, dark), watching.prices(mind))
        if from_here(mind, errand) < least:
            best, least = board.lamp_squares[lamp], from_here(mind, errand)
    return best


def _expect_onlookers(mind: Mind, square: i64) -> None:
    """Sentries who can see the place will come to look."""
    board, tracker = mind.board, watching.tracker_of(mind)
    onlookers = [
        track
        for track in mind.memory.tracks
        if track.is_at_post()
        and not tracker.creature(track).blinded
        and board.apart(track.post, square) <= NOTICE_SQUARES
        and in_sight(board.sight.between(track.post, square, mind.me.scenery))
    ]
    if mind.view.rules.house_options.signs_noticed:
        tracker.rouse(onlookers, square, FAR // 2 // FOOT)


def distract(mind: Mind) -> i64:
    """Throw a pebble for a sentry. Walkers move on by themselves, and a stir makes them worse."""
    view, memory = mind.view, mind.memory
    if view.round - memory.thrown < _THROW_EVERY or not is_free_to_scheme(mind):
        return PASS
    tracker = watching.tracker_of(mind)
    if not any(track.is_at_post() for track in memory.tracks) or _cost_of_posts(mind, []) <= A_STIR:
        return PASS
    best, lure = i64(NOWHERE), best_lure(mind)
    least = _risk_after(mind, NOWHERE, 0) - A_STIR
    may = lure.keeps_hiding or showing.can_afford(mind, lure.verb)
    back = i64(NOWHERE)
    if not may and memory.blocked < 2 * mind.weights.patience:
        back = _place_to_throw_from(mind, lure)
    for square in _landing_places(mind, lure) if may or back != NOWHERE else []:
        risk = _risk_after(mind, square, lure.noise)
        if risk < least:
            best, least = square, risk
    if best != NOWHERE and back != NOWHERE:
        return journeys.near(mind, back, 0)  # it is too close to show itself
    if best == NOWHERE or not view.attempt(lure.at(best)):
        return PASS
    tracker.rouse(memory.tracks, best, lure.noise)
    memory.thrown, memory.blocked, mind.daunted = view.round, 0, 0
    return AGAIN


def _place_to_throw_from(mind: Mind, lure: Lure) -> i64:
    moves = moves_within(mind, mind.view.quiet_reach(FREE))
    near = [int(moves.square(move)) for move in range(moves.count)]
    places = showing.places_for(mind, lure.verb, [each for each in near if mind.view.free(each)])
    return places[0] if places else NOWHERE


def _landing_places(mind: Mind, lure: Lure) -> list[int]:
    """The farthest that it can throw in each of sixteen directions."""
    view, board, me = mind.view, mind.board, mind.me
    far = min(lure.feet // 5, max(board.width, board.height))
    places: list[int] = []
    for east in range(-2, 3):
        for south in range(-2, 3) if abs(east) == 2 else (-2, 2):
            for squares in range(far, 1, -1):
                x = board.x(me.square) + int(east * squares / 2)
                y = board.y(me.square) + int(south * squares / 2)
                on_map, square = 0 <= x < board.width and 0 <= y < board.height, y * board.width + x
                if on_map and not view.refusal(lure.at(square)):
                    if all(board.apart(other, square) > 1 for other in places):
                        places.append(square)
                    break
    return places


def _risk_after(mind: Mind, pebble: i64, noise: i64) -> i64:
    tracks = [track.copy() for track in mind.memory.tracks]
    if pebble != NOWHERE:
        watching.tracker_of(mind).rouse(tracks, pebble, noise)
    at = journeys.toward(mind, mind.memory.goal)
    at.fewest = at.rounds = _LURE_LASTS
    at.thorough = True
    watching.foresee(mind, watching.feared(mind, tracks), at)
    return best_plan(mind.view, at).risk


def silence(mind: Mind) -> i64:
    """Drop a sentry at one stroke, if that is a better gamble than passing it."""
    view = mind.view
    if not mind.daunted or not weapons.can_attack(mind) or not is_free_to_scheme(mind):
        return PASS
    for foe in view.foes:
        chance = weapons.kill_chance(mind, foe) if _bars_the_way(mind, foe) else i64(0)
        risk = risk_of(CERTAIN - chance) + A_STIR // 2
        if 3 * chance >= CERTAIN and risk < mind.daunted:
            planned = journeys.to_strike(mind, foe)
            if not len(planned.path) and weapons.strike(mind, foe):
                mind.daunted = 0
                return AGAIN
            if (
                len(planned.path)
                and planned.then == ARRIVES
                and planned.gamble + risk < mind.daunted
            ):
                return creeping.carry_out(mind, planned, True)
    return PASS


def _bars_the_way(mind: Mind, foe: Foe) -> bool:
    posts = watching.posts(mind)
    others = [post for post in posts if post[1] != foe.square]
    posted = foe.level >= LOCATED and not foe.out and len(others) < len(posts)
    return posted and 2 * _cost_of_posts(mind, others) > mind.daunted
