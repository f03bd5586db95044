"""Choosing where to move by the ruleset's forecast, so that one script plays any ruleset.

Each move is scored in squares: the way still to go, plus the chance of being noticed times
the script's caution, plus the attacks it invites times its fear.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tactics.ai.combat import weapons
from tactics.ai.intruder import shortlist
from tactics.ai.intruder.watchers import Watcher, watchers
from tactics.ai.memory.mind import Mind
from tactics.ai.navigation import moves
from tactics.ai.navigation.exposure import FACE_TO_FACE, in_the_open
from tactics.ai.navigation.map_guesses import guesses_of
from tactics.ai.navigation.moves import Move
from tactics.ai.navigation.walking import next_stride
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.interface.hooks import Footing
from tactics.engine.model.actions import DASH, FREE, HIDE, STANDARD
from tactics.engine.model.contact import Foe
from tactics.engine.model.creature import STRANGER, Creature
from tactics.engine.model.senses import Sensing
from tactics.world.links import cut_off, out_of_touch
from tactics.world.measure import (
    EQUAL,
    FAR,
    FOOT,
    NOTICE_SQUARES,
    NOWHERE,
    SQUARE,
)
from tactics.world.paths import Field
from tactics.world.stride import NO_STRIDE

_PERCENT: Final = 10_000  # of CERTAIN
_BEHIND_WALLS: Final = 6  # squares; an enemy who is cut off and farther away is not feared
_BEATEN_PATH: Final = 50  # percent: that a walker nearby treads a square that one has trodden
_IN_DOORWAY: Final = 15  # percent
_ARRIVAL: Final = 30 * SQUARE
_BORNE: Final = 2  # squares' worth of risk that is no reason to look for a better move
_BORNE_HUNTED: Final = 7


@final
@mypyc_attr(free_list_len=1)
class Planner:
    """With no `route` it only seeks safety. With `prey` it seeks a square to strike from."""

    def __init__(self, mind: Mind, route: Field | None, prey: Foe | None = None) -> None:
        view, me, rules = mind.view, mind.me, mind.view.rules
        self.mind: Final = mind
        self.rules: Final = rules
        self.route: Final = route
        self.prey: Final = prey
        self.caution: Final = _caution(mind)
        self.unknown: i64 = i64(0) if mind.hunted() else mind.weights.unknown_risk * _PERCENT
        self.hunted: Final = mind.hunted()
        self.sought: Final = self.hunted or view.round - mind.memory.robbed <= 2
        self.guesses: Final = guesses_of(view)
        self.watchers = watchers(mind, self.guesses)
        self.guesses.plans += 1
        self.number: Final = self.guesses.plans
        self.short: i64 = 0  # this near to the route's end is as good as there
        self.disengaged = me.turn.disengaged
        self.ends_battle = False  # it leaves as soon as it gets to the route's end
        self.farthest: Final = view.reach(FREE if prey is None else STANDARD)

        # How far it can go and still be hidden, or else still Hide at the end.
        self.quiet: i64 = -1
        if view.hidden():
            free_to_dash = rules.keeps_hiding(me.creature, DASH)
            self.quiet = self.farthest if free_to_dash else me.turn.movement
        self.quiet_move: Final = rules.quiet_move(me)
        self.then_hides: i64 = -1
        if not (rules.hide_first and me.turn.acted and not mind.can(HIDE)) and prey is None:
            cost = view.cost(HIDE)
            if me.turn.can_pay(cost) and (cost != FREE or me.hiding or mind.can(HIDE)):
                self.then_hides = view.reach(cost)

        self.held_at: i64 = NOWHERE  # where an enemy bars the way
        self.best = moves.stay(mind)
        self.least: i64 = 4 * FAR  # the score to beat
        self._margin: i64 = 0
        self._looked: i64 = 0  # how far off the straight way it could have looked
        self.feared: i64 = 0  # the part of the best score which is risk
        # What `_rest` found: the risk from known enemies, from unknown ones, and of attack.
        self._resting: i64 = 0
        self._lurking: i64 = 0
        self._attacks: i64 = 0

    def choose(self) -> Move:
        mind, route = self.mind, self.route
        start = end = self.best
        limit, self._looked = self._limit(), self._look_ahead()
        while route is not None:
            stride = next_stride(mind, route, end.square)
            longer = moves.extend(mind, end, stride, limit)
            if longer is None:
                if stride == NO_STRIDE and route.way(end.square) >= 0:
                    self.held_at = end.square
                break
            end = longer
        if not all(self._matters(watcher, start, end) for watcher in self.watchers):
            self.watchers = [w for w in self.watchers if self._matters(w, start, end)]
        for watcher in self.watchers:
            passes = self.rules.pass_chance(mind.me, watcher.foe.creature, FACE_TO_FACE)
            watcher.bars = passes < CERTAIN
        move: Move | None = end
        while move is not None:
            self._consider(move)
            move = move.before
            # Stopping part of the way is for short ways; `_choices` samples the rest.
            if move is not None and move.cost > 4 * SQUARE:
                move = move.before
            if move is not None and move.cost > 8 * SQUARE:
                move = move.before
        # Looking all round is the dear part, and is skipped when the straight way is safe.
        settled = self.best is end and self._at_ease()
        if self.best is start or (self.watchers and not settled):
            # At leisure a detour must be clearly better, which also spares weighing near ties.
            self._margin = i64(0) if self.hunted else min(self.feared, SQUARE // 2)
            self.least -= self._margin
            for other in self._choices():
                self._consider(other)
        return self.best

    def _matters(self, watcher: Watcher, start: Move, end: Move) -> bool:
        near = self.mind.board.apart(watcher.square, start.square) <= 2 * _BEHIND_WALLS
        if near or not self._shut_out(watcher, start):
            return True
        # A window or a doorway part of the way along is enough to be seen through.
        move: Move | None = end
        while move is not None:
            if not self._shut_out(watcher, move):
                return True
            move = move.before
        return False

    def _shut_out(self, watcher: Watcher, move: Move) -> bool:
        far = self.mind.board.apart(watcher.square, move.square) > _BEHIND_WALLS
        return far and cut_off(self._link(watcher, move))

    def _limit(self) -> i64:
        """While nobody is after it, it does not think of breaking its hiding to go faster."""
        if self.quiet < 0 or self.hunted:
            return self.farthest
        return min(self.farthest, min(self.quiet, self.quiet_move))  # of three, `min` boxes

    def _choices(self) -> list[Move]:
        mind = self.mind
        # An enemy close by that seems to bar the way is worth finding ways round.
        hemmed_in = self.best.before is None and any(
            watcher.onto_me and mind.board.apart(mind.me.square, watcher.square) <= 2
            for watcher in self.watchers
        )
        if hemmed_in:
            return shortlist.fresh(mind, self.route, self.short, self._looked)
        return shortlist.shared(mind, self.guesses, self.route, self.short, self._looked)

    def _look_ahead(self) -> i64:
        """One move, which is as far as it looks off the straight way."""
        me = self.mind.me
        budget = min(self._limit(), max(me.turn.movement, me.creature.speed * FOOT))
        return budget - budget % (SQUARE if self.mind.board.diagonals == EQUAL else FOOT)

    def is_quiet(self, move: Move) -> bool:
        return move.cost <= self.quiet and move.cost <= self.quiet_move

    def more_to_spend(self, move: Move) -> bool:
        """Whether a move that it has made leaves room, and reason, for another of its kind."""
        limit = min(self.quiet, self.quiet_move) if self.is_quiet(move) else self.farthest
        stopped_by_choice = move.cost + SQUARE <= self._looked
        return limit - move.cost >= SQUARE and not (stopped_by_choice and self._at_ease())

    def _at_ease(self) -> bool:
        return self.feared < (_BORNE_HUNTED if self.hunted else _BORNE) * SQUARE

    def _consider(self, move: Move) -> None:
        mind, prey, route = self.mind, self.prey, self.route
        plain = shortlist.to_go(route, self.short, move)
        last = self.ends_battle and route is not None and route.cost(move.square) == 0
        if last:
            plain -= _ARRIVAL
        elif prey is not None:
            last = weapons.best_attack(mind, move.square, prey) >= 0
            plain = move.cost // 32 if last else plain + 4 * SQUARE
        if plain >= self.least or mind.view.ally_on(move.square):
            return
        if move.cost and (move.square == mind.began_on or move.square == mind.came_from):
            return  # no pacing to and fro within a turn
        # Where it stops matters most, so the way there is judged only for a square that may win.
        hurried = self.unknown if move.cost and not self.is_quiet(move) else i64(0)
        self._check_way(move)
        if not move.possible or plain + self._price(hurried) >= self.least:
            return
        self._lurking = self._resting = self._attacks = 0
        if not last:
            self._set_door(move, False)
            self._rest(move, self.least - plain)
            self._set_door(move, True)
        if plain + self._fear(hurried) >= self.least:
            return
        self._walk(move)
        score, blows = plain + self._fear(hurried + move.risk), move.blows
        if last and prey is None and not self.hunted:
            score += _ARRIVAL * min(move.risk, CERTAIN) // CERTAIN  # no prize for a dash in view
        while blows:
            score += mind.weights.fear
            blows &= blows - 1
        if score < self.least:
            self.best, self.least, self.feared = move, score - self._margin, score - plain

    def _fear(self, on_the_way: i64) -> i64:
        """The price of the square last judged by `_rest`, reached at this risk."""
        price = self._price(max(self._resting, on_the_way) + self._lurking)
        return price + self.mind.weights.fear * self._attacks // CERTAIN

    def _set_door(self, move: Move, closed: bool) -> None:
        """A move is judged with the door that it opens standing open."""
        if move.door >= 0:
            self.mind.me.scenery.closed[move.door] = 1 if closed else 0

    def _price(self, risk: i64) -> i64:
        # Past certainty it still rises, slowly, so that more watchers are worse than one.
        return self.caution * min(risk, CERTAIN + (risk - CERTAIN) // 8) // CERTAIN

    def _link(self, watcher: Watcher, move: Move) -> i64:
        mind = self.mind
        return mind.view.senses.links.between(watcher.square, move.square, mind.me.scenery)

    def _sensing(self, watcher: Watcher, move: Move, link: i64) -> Sensing:
        me = self.mind.me
        if watcher.now and me.creature.naturally_stealthy:
            return self.mind.view.sensed_by(watcher.foe, move.square)
        return self.mind.view.senses.given(
            link, watcher.foe.creature, watcher.square, me.creature, move.square, me.scenery
        )

    def _check_way(self, move: Move) -> None:
        """Work out whether the way to this square is open."""
        before = move.before
        if move.checked != self.number and before is not None:
            move.checked = self.number
            self._check_way(before)
            move.possible = before.possible and moves.is_open(self.mind, before, move)

    def _walk(self, move: Move) -> None:
        """Work out the risks on the way to this square."""
        before = move.before
        if move.plan == self.number or before is None:
            return
        move.plan = self.number
        self._walk(before)
        board = self.mind.board
        quiet = self.is_quiet(move)
        risk: i64 = 0
        move.blows = before.blows
        self._set_door(move, False)
        for number, watcher in enumerate(self.watchers):
            if watcher.onto_me:
                beside = board.apart(watcher.square, before.square) <= 1
                leaves = board.apart(watcher.square, move.square) > 1
                if beside and self.rules.combat_system.provokes(beside, leaves):
                    move.blows |= 0 if self.disengaged else 1 << number
            elif (
                watcher.now
                and before.risk < CERTAIN
                and (watcher.bars if quiet else not self.hunted)
            ):
                holds = self._passes(watcher, move, quiet)
                if move.door != before.door:
                    # Opening it may show the square that it is opened from.
                    holds = min(holds, self._passes(watcher, before, quiet))
                risk += (CERTAIN - holds) * watcher.share // 100
        self._set_door(move, True)
        move.risk = max(before.risk, risk)

    def _passes(self, watcher: Watcher, move: Move, quiet: bool) -> i64:
        link = self._link(watcher, move)
        if (
            quiet
            and out_of_touch(link)
            and self.mind.board.apart(watcher.square, move.square) > _BEHIND_WALLS
        ):
            return CERTAIN
        sensing = self._sensing(watcher, move, link)
        if quiet:
            return self.rules.pass_chance(self.mind.me, watcher.foe.creature, sensing)
        return 0 if _plain(sensing) else CERTAIN

    def _rest(self, move: Move, enough: i64) -> None:
        """Judge ending the turn on this square. It may stop counting at a price of `enough`."""
        mind, board, square = self.mind, self.mind.board, move.square
        footing, quiet = Footing(board, square, move.length), self.is_quiet(move)
        searches = i64(100) if self.hunted else mind.weights.search_risk
        beaten = len(mind.me.trodden) > 0 and mind.me.trodden[square] != 0 and not self.hunted
        beaten = beaten and not mind.has_lured()
        for watcher in self.watchers:
            apart = board.apart(watcher.square, square)
            link = self._link(watcher, move)
            if apart > _BEHIND_WALLS + 2 and (out_of_touch(link) if quiet else cut_off(link)):
                continue
            sensing = self._sensing(watcher, move, link)
            holds = self._holds(move, watcher.foe.creature, sensing, footing, searches)
            heading = watcher.heading
            if self.sought and apart <= 8:
                # Pursuers make for where it was last noticed.
                holds = holds * min(4, 1 + board.apart(mind.memory.noticed_on, square)) // 4
            elif heading is not None and apart <= 10:
                walked_into = heading.treads(square) + self.guesses.traffic(square) // 2
                walked_into += _BEATEN_PATH if beaten and apart <= 7 else 0
                holds = holds * max(0, 100 - walked_into) // 100
            fails = (CERTAIN - holds) * watcher.share // 100
            if fails:
                self._resting += fails
                if self.hunted and weapons.menaces(watcher.foe, sensing, apart):
                    self._attacks += fails
                if self._fear(0) >= enough:
                    return
        if move.door >= 0 and not self.hunted:
            self._resting += self._door_risk(move)
        if self.unknown:
            stranger = in_the_open(board.light.usual(square), board.obscures(square))
            unknown = CERTAIN - self._holds(move, STRANGER, stranger, footing, 0)
            unknown = unknown // 4 + self.guesses.traffic(square) * _PERCENT // 2
            unknown += _BEATEN_PATH * _PERCENT // 4 if beaten else 0
            self._lurking = unknown * self.unknown // CERTAIN

    def _door_risk(self, move: Move) -> i64:
        """An open door draws whoever notices it, and most of all to the doorway."""
        board, scenery = self.mind.board, self.mind.me.scenery
        risk: i64 = _IN_DOORWAY if board.door_square(move.door) == move.square else 0
        for watcher in self.watchers:
            near = board.apart(watcher.square, move.square) <= NOTICE_SQUARES
            if risk and near and board.door_in_view(watcher.square, move.door, scenery):
                return 3 * risk * _PERCENT
        return risk * _PERCENT

    def _holds(
        self, move: Move, observer: Creature, sensing: Sensing, footing: Footing, searches: i64
    ) -> i64:
        rules, me = self.rules, self.mind.me
        if self.is_quiet(move):
            holds = rules.stay_chance(me, observer, sensing, footing)
            total = me.stealth_total
        elif not _plain(sensing):
            return CERTAIN
        elif move.cost <= self.then_hides:
            holds = rules.hide_chance(me, observer, sensing, footing)
            total = me.creature.stealth + 12
        else:
            return 0
        if holds == 0 or searches == 0:
            return holds
        found = rules.search_chance(observer, me.creature, sensing, total)
        return holds * (CERTAIN - found * searches // 100) // CERTAIN


def _plain(sensing: Sensing) -> bool:
    """Whether a creature that is not hiding would be noticed."""
    return sensing.audible or sensing.sees() or sensing.felt


def _caution(mind: Mind) -> i64:
    """Waiting wears caution down, by halves, until it goes anyway."""
    weights = mind.weights
    caution = weights.hunted_caution if mind.hunted() else weights.caution
    if mind.view.alarm():
        caution = min(caution, 2 * weights.hunted_caution)  # time is now against it
    return caution >> min(20, mind.memory.stalled * 3 // weights.patience)
