"""The risk on each square that does not change from round to round."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from tactics.ai.planning.hiding import Hiding
from tactics.ai.planning.odds import LONG, PASSING, STOPPED, Odds
from tactics.ai.planning.risk import risk_of
from tactics.ai.prediction.floorplan import USUAL_TRAFFIC, Floorplan, shut
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.model.creature import Creature
from tactics.engine.model.sensing import Sensing
from tactics.world.ledger import Ledger
from tactics.world.measure import NOWHERE, STAIRS, WAYS
from tactics.world.scenery import Scenery

# In a house of which it knows nothing, at the usual `unknown_risk` and `shadow`.
_SQUARES_A_GUARD: Final = 150
_USUAL_UNKNOWN: Final = 25
_USUAL_SHADOW: Final = 200
_MOST_LOOKOUTS: Final = 1500
_STRANGER_SEES: Final = 24  # squares
_HEARD_ANEW: Final = 8  # squares that each step brings within hearing
# The thousandths of a stranger's danger that count. Most that are near are heard in time.
_STAY_TRODDEN: Final = 100
_STAY_NEAR: Final = 30
_STEP_NEAR: Final = 3
_STEP_HEARD: Final = 10  # unless it is standing still
_STEP_FAR: Final = 30
_STEP_BLIND: Final = 120  # through a closed door
# The thousandths of a known round's watch that count. Timing avoids all but a constant one.
_WATCHED: Final = 8
_ALWAYS_WATCHED: Final = 100
_LINGERING: Final = 500


@final
class Tolls:
    def __init__(self, size: i64) -> None:
        self.stay: Final = vec[i32]([0] * size)  # of ending a turn there
        self.step: Final = vec[i32]([0] * size)
        self.linger: Final = vec[i32]([0] * size)  # of being there when the plan runs out
        self.noise: i64 = 0  # of each step taken without hiding


def sensed_from(
    floor: Floorplan, usual: Odds, observer: Creature, here: i64, scenery: Scenery, limit: i64
) -> vec[i64]:
    """Squares and their glimpses by turns, for all that the observer is any danger to."""
    board, glimpses = floor.board, usual.glimpses
    met = Ledger(1024)  # not the map's own marks, which a forecast that raised would leave set
    squares, found = vec[i64]([here]), vec[i64]()
    met.put(here, 1)
    done: i64 = 0
    while done < len(squares):
        square = squares[done]
        done += 1
        glimpse = glimpses.between(observer, here, square, scenery)
        if usual.holds(glimpse, LONG) < CERTAIN or usual.holds(glimpse, STOPPED) < CERTAIN:
            found = append(append(found, square), glimpse)
        elif not glimpses.every[glimpse].sensing.line_of_sight:
            continue
        for way in range(i64(WAYS)):
            there = board.neighbour(square, way)
            near = there != NOWHERE and (way == STAIRS or board.apart(here, there) <= limit)
            if near and met.get(there) < 0:
                met.put(there, 1)
                squares = append(squares, there)
    return found


def _found(odds: Odds, glimpse: i64) -> i64:
    return CERTAIN - odds.holds(glimpse, LONG) * odds.holds(glimpse, STOPPED) // CERTAIN


def of_strangers(
    floor: Floorplan, usual: Odds, perception: i64, unknown: i64, shadow: i64
) -> Tolls:
    """From guards who may be anywhere, as often as people walk there."""
    board, traffic = floor.board, floor.traffic()
    tolls, scenery = Tolls(board.size), shut(board, floor.secret)
    guards = CERTAIN * unknown // (_USUAL_UNKNOWN * _SQUARES_A_GUARD)  # on a usual square
    passing = _pooled(floor)
    stranger = Creature("stranger", perception=perception)
    for here in range(board.size):
        tolls.stay[here] += i32(
            guards * i64(traffic[here]) // USUAL_TRAFFIC * _STAY_TRODDEN // 1000
        )
        if passing[here]:
            weight = guards * passing[here] // USUAL_TRAFFIC
            sensed = sensed_from(floor, usual, stranger, here, scenery, _STRANGER_SEES)
            for at in range(0, i64(len(sensed)), 2):
                square, number = sensed[at], sensed[at + 1]
                sensing = usual.glimpses.every[number].sensing
                stays = weight * _found(usual, number) // CERTAIN
                steps = weight * (CERTAIN - usual.holds(number, PASSING)) // CERTAIN
                steps = steps * _step_share(floor, square, sensing) // 1000
                tolls.stay[square] += i32(
                    stays * _STAY_NEAR // 1000 if sensing.in_earshot else stays
                )
                tolls.step[square] += i32(steps * shadow // _USUAL_SHADOW)
    tolls.noise = guards * _HEARD_ANEW
    return tolls


def _pooled(floor: Floorplan) -> vec[i64]:
    """The traffic, gathered on lookouts who each stand for the strangers round them.

    One on every square may tip a near choice of ways. It wins no more, and is slow to work out.
    """
    traffic, gap = floor.traffic(), 1
    while len(floor.board.standable_squares()) > _MOST_LOOKOUTS * (gap + 1) * (gap + 1):
        gap += 1
    lookouts, passing = floor.spread_out(gap), vec[i64]([0] * floor.board.size)
    for square in range(floor.board.size):
        passing[i64(lookouts[square])] += i64(traffic[square])
    return passing


def _step_share(floor: Floorplan, square: i64, sensing: Sensing) -> i64:
    door = floor.door_on(square)
    if door >= 0 and floor.board.starting_scenery.closed[door]:
        return _STEP_BLIND
    return _STEP_NEAR if sensing.in_earshot else _STEP_HEARD if sensing.audible else _STEP_FAR


def of_beats(
    floor: Floorplan, hiding: Hiding, beats: list[tuple[Creature, list[int]]], lit: Scenery
) -> Tolls:
    """From guards whose rounds are known. Timing avoids most of it, but for a constant watch."""
    board = floor.board
    tolls, scenery = Tolls(board.size), lit.with_doors(board.scenery().closed)
    for _, beat in beats:
        for square in beat:
            for door in board.doors_beside(square):
                scenery.closed[door] = 1 if door in floor.secret else 0
    watched = vec[i64]([0] * board.size)
    for observer, beat in beats:
        for here in beat:
            sensed = sensed_from(floor, hiding.usual, observer, here, scenery, board.size)
            for at in range(0, i64(len(sensed)), 2):
                watched[sensed[at]] += _found(hiding.usual, sensed[at + 1]) // len(beat)
            watched[here] += 4 * CERTAIN // len(beat)  # it walks into whoever is there
    for square in range(board.size):
        share = min(CERTAIN, watched[square])
        constant = share * share // CERTAIN * share // CERTAIN
        tolls.stay[square] = i32((share * _WATCHED + constant * _ALWAYS_WATCHED) // 1000)
        tolls.step[square] = tolls.stay[square] // 8
        tolls.linger[square] = i32(share * _LINGERING // 1000)
    return tolls


def of_posts(
    floor: Floorplan, hiding: Hiding, posts: list[tuple[Creature, int]], lit: Scenery
) -> Tolls:
    """From those who stand still. Here `step` is the risk of passing, which `step_risk` takes."""
    board = floor.board
    tolls, scenery = Tolls(board.size), lit.with_doors(board.scenery().closed)
    usual, all_open = hiding.usual, lit.with_doors(shut(board, floor.secret).closed)
    for observer, here in posts:
        sensed = sensed_from(floor, hiding.usual, observer, here, all_open, board.size)
        for at in range(0, i64(len(sensed)), 2):
            square = sensed[at]
            glimpse = hiding.glimpses.between(observer, here, square, scenery)
            stays, passes = _found(usual, glimpse), CERTAIN - usual.holds(glimpse, PASSING)
            for door in board.doors_beside(square):
                # To go through a door is to stand before it while it is open.
                if scenery.closed[door] and door not in floor.secret:
                    scenery.closed[door] = 0
                    glimpse = hiding.glimpses.between(observer, here, square, scenery)
                    scenery.closed[door] = 1
                    shown = risk_of(CERTAIN - usual.holds(glimpse, PASSING))
                    place = board.door_place(door)
                    tolls.step[place] = max(tolls.step[place], i32(shown))
            if floor.door_on(square) >= 0:
                stays = _found(usual, sensed[at + 1])
            tolls.stay[square] += i32(risk_of(stays))
            tolls.step[square] = max(tolls.step[square], i32(risk_of(passes)))
    return tolls
