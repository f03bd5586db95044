"""Where a guard thinks that an intruder may be: a handful of guesses, each on a square.

News gathers them, each round moves them on, and looking rules them out.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from tactics.ai.memory.mind import Belief, Mind
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.model.cast import ASSASSINATE, FIGHT, STEAL
from tactics.engine.model.contact import Foe
from tactics.world.measure import FAR, NOWHERE, SQUARE, STAIRS
from tactics.world.stride import NO_STRIDE, end_of

GUESSES: Final = 12
_USUAL_TOTAL: Final = 16  # a guard cannot know the Stealth that it is up against
_CASTS: Final = 60  # squares tried, of which many are walls
_MOST_ROUNDS: Final = 3  # of spreading at once


def belief_of(mind: Mind, lead: Foe) -> vec[i32]:
    """Brought up to date. Empty once it has ruled out every guess."""
    belief, now, news = mind.memory.belief, mind.view.round, mind.news_round(lead)
    place = place_of(mind, lead)
    rounds = now - belief.round
    if news != belief.news or place != belief.place or lead.index != belief.about:
        sharpened = is_hinted(lead) and lead.index == belief.about and _heed_hint(mind, lead)
        if not sharpened:
            belief.squares = vec[i32]([i32(place)] * GUESSES)
            belief.homeward = 0
            rounds = now - news + (2 if lead.sign else 1)
        belief.news, belief.place, belief.about = news, place, lead.index
    belief.round = now
    if not lead.in_contact:
        for _ in range(min(rounds, _MOST_ROUNDS)):
            _spread(mind, belief)
        if rounds or belief.looked_from != mind.me.square:
            rule_out(mind, lead, False)
    return belief.squares


def cast_wider(mind: Mind, lead: Foe) -> vec[i32]:
    """It knows that there was someone, so when every guess is wrong it looks farther off."""
    belief, board = mind.memory.belief, mind.board
    way, guesses = mind.toward(belief.place), vec[i32]()
    far = 2 * mind.weights.search_radius
    side = 2 * (far // SQUARE) + 1
    for _ in range(_CASTS):
        choice = mind.view.pick(side * side)
        x = board.x(belief.place) + choice % side - side // 2
        y = board.y(belief.place) + choice // side - side // 2
        inside = 0 <= x < board.width and 0 <= y < board.height
        if inside and len(guesses) < GUESSES and way.cost(y * board.width + x) <= far:
            guesses = append(guesses, i32(y * board.width + x))
    if len(guesses):
        belief.squares = vec[i32]([guesses[n % len(guesses)] for n in range(GUESSES)])
        belief.homeward = 0
        rule_out(mind, lead, False)
    return belief.squares if len(belief.squares) else guesses


def is_hinted(lead: Foe) -> bool:
    return not lead.in_contact and lead.bearing_from != NOWHERE and lead.bearing_round >= lead.when


def place_of(mind: Mind, lead: Foe) -> i64:
    """The last known square, or one the way that a hint points."""
    if not is_hinted(lead):
        return lead.square if lead.square != NOWHERE else mind.me.square
    # The nearest floor to a point 20 ft that way, even if a wall lies between.
    board = mind.board
    x = board.x(lead.bearing_from) + (4 if lead.bearing == 1 else -4 if lead.bearing == 3 else 0)
    y = board.y(lead.bearing_from) + (4 if lead.bearing == 2 else -4 if lead.bearing == 0 else 0)
    best = lead.bearing_from
    least: i64 = 16
    for row in range(max(0, y - 3), min(board.height, y + 4)):
        for column in range(max(0, x - 3), min(board.width, x + 4)):
            off = (row - y) * (row - y) + (column - x) * (column - x)
            if off < least and board.standable(row * board.width + column):
                best, least = row * board.width + column, off
    return best


def _heed_hint(mind: Mind, lead: Foe) -> bool:
    """Keep the guesses that lie the hinted way. False if none does."""
    board, belief = mind.board, mind.memory.belief
    kept: i64 = 0
    for number in range(len(belief.squares)):
        square = i64(belief.squares[number])
        near = board.apart(lead.bearing_from, square) <= 7
        if near and board.bearing(lead.bearing_from, square) == lead.bearing:
            kept |= 1 << number
    _resample(belief, kept)
    return kept != 0


def prize(mind: Mind, square: i64, homeward: bool) -> i64:
    """What an intruder on `square` would make for, as far as the household knows."""
    view, goal = mind.view, mind.view.objective
    if view.intruding or goal.kind == FIGHT:
        return NOWHERE
    if goal.kind == ASSASSINATE:
        for ally in view.allies():
            if ally.index == goal.target:
                return ally.square
        return NOWHERE
    robbing = goal.kind == STEAL and not homeward and not mind.me.loot_missing
    best: i64 = NOWHERE
    least: i64 = FAR
    for place in list(goal.loot) if robbing else goal.exits:
        if view.toward(place).cost(square) < least:
            best, least = place, view.toward(place).cost(square)
    return best


def _spread(mind: Mind, belief: Belief) -> None:
    view = mind.view
    purposeful = mind.weights.foresight * GUESSES // 100
    for number in range(len(belief.squares)):
        here = i64(belief.squares[number])
        goal = i64(NOWHERE)
        if number < purposeful:
            goal = prize(mind, here, belief.homeward >> number & 1 != 0)
        if goal == NOWHERE:
            here = _wander(mind, here, belief.place)
        else:
            route = view.toward(goal)
            for square in route.squares_after(here, 1 + view.pick(8)):
                here = square
            if route.cost(here) <= SQUARE:
                belief.homeward |= 1 << number
        belief.squares[number] = i32(here)


def _wander(mind: Mind, here: i64, centre: i64) -> i64:
    """Up to five squares, turning at walls, and within the search radius."""
    board, choice = mind.board, mind.view.pick(6 * STAIRS)
    way = choice % STAIRS
    steps, turns = choice // STAIRS, i64(0)
    while steps and turns < STAIRS:
        stride = board.stride(here, way)
        if stride == NO_STRIDE:
            way, turns = (way + 3) % STAIRS, turns + 1
        elif board.distance(centre, end_of(stride)) <= mind.weights.search_radius:
            here, steps, turns = end_of(stride), steps - 1, i64(0)
        else:
            break
    return here


def rule_out(mind: Mind, lead: Foe, searched: bool) -> None:
    """Drop guesses where nobody could be hiding and, by its chance, those that a search reached."""
    view, me, belief = mind.view, mind.me, mind.memory.belief
    belief.looked_from = me.square
    hider = lead.creature
    kept: i64 = 0
    judged, possible, found = i64(NOWHERE), False, i64(0)
    for number in range(len(belief.squares)):
        square = i64(belief.squares[number])
        if square != judged:
            sensing = view.sensing(me.creature, me.square, hider, square)
            judged, possible = square, square != me.square and view.rules.conceals(sensing)
            if possible and searched:
                found = view.rules.search_chance(me.creature, hider, sensing, _USUAL_TOTAL)
        if possible and (found == 0 or view.pick(100) * (CERTAIN // 100) >= found):
            kept |= 1 << number
    _resample(belief, kept)


def _resample(belief: Belief, kept: i64) -> None:
    """Each guess that was dropped becomes a copy of the next that was kept."""
    if not kept:
        belief.squares = vec[i32]()
    for number in range(len(belief.squares)):
        other = number
        while kept >> other & 1 == 0:
            other = (other + 1) % GUESSES
        belief.squares[number] = belief.squares[other]
        homeward = belief.homeward >> other & 1
        belief.homeward = belief.homeward & ~(1 << number) | homeward << number


def crowd(mind: Mind, squares: vec[i32], centre: i64, radius: i64) -> i64:
    """How many of the guesses lie within so many squares."""
    count: i64 = 0
    for square in squares:
        if mind.board.apart(centre, i64(square)) <= radius:
            count += 1
    return count
