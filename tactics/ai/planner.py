"""Choosing where to move by the ruleset's forecast, so that one script plays any ruleset.

Each move is scored in squares: the way still to go, plus the chance of being noticed times
the script's caution, plus the attacks it invites times its fear.
"""

from typing import Final, final

from mypy_extensions import i64

from tactics.ai import moves, weapons
from tactics.ai.mind import Mind
from tactics.ai.moves import Move
from tactics.ai.walking import next_way
from tactics.ai.watchers import Watcher, watchers
from tactics.engine.actions import DASH, FREE, HIDE, STANDARD
from tactics.engine.ruleset import CERTAIN, Footing, Ruleset
from tactics.engine.senses import Sensing
from tactics.engine.state import NO_RESULT, Foe
from tactics.world.measure import BRIGHT, FAR, FOOT, NO_COVER, SQUARE, UNOBSCURED
from tactics.world.paths import Field

_PERCENT: Final = CERTAIN // 100


def needs_cover(rules: Ruleset) -> bool:
    """Whether standing in the open, in bright light, rules out hiding."""
    in_the_open = Sensing(10 * SQUARE)
    in_the_open.line_of_sight = in_the_open.visible = in_the_open.sees_in_gloom = True
    in_the_open.cover = in_the_open.screen = NO_COVER
    in_the_open.light = BRIGHT
    in_the_open.obscurement = UNOBSCURED
    return not rules.conceals(in_the_open)


@final
class Planner:
    """With no `route` it only seeks safety. With `prey` it seeks a square to strike from."""

    def __init__(self, mind: Mind, route: Field | None, prey: Foe | None = None) -> None:
        view, me, rules = mind.view, mind.me, mind.view.rules
        self.mind: Final = mind
        self.rules: Final = rules
        self.route: Final = route
        self.prey: Final = prey
        self.watchers: Final = watchers(mind)
        self.caution: Final = _caution(mind)
        self.unknown: Final = 0 if mind.hunted() else mind.weights.unknown_risk * _PERCENT
        self.shuns_light: Final = needs_cover(rules)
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

        self.best = moves.stay(mind)
        self.least: i64 = FAR

    def choose(self) -> Move:
        mind, route = self.mind, self.route
        start = self.best
        line = [start]
        while route is not None:
            way = next_way(mind, route, line[-1].square)
            longer = None if way < 0 else moves.extend(mind, line[-1], way, self.farthest)
            if longer is None:
                break
            line.append(longer)
        for number in range(len(line) - 1, -1, -1):
            self._consider(line[number])
        # Looking all round is the dear part, and is skipped when the straight way is safe.
        if route is None or self.least >= self._to_go(self.best) + SQUARE or self.best is start:
            budget = min(self.farthest, max(mind.me.turn.movement, mind.me.creature.speed * FOOT))
            if self.quiet >= 0 and not mind.hunted():
                budget = min(budget, self.quiet, self.quiet_move)
            for move in moves.moves_within(mind, budget):
                self._consider(move)
        return self.best

    def is_quiet(self, move: Move) -> bool:
        return move.cost <= self.quiet and move.cost <= self.quiet_move

    def more_to_spend(self, move: Move) -> bool:
        """Whether a move that it has made leaves room for another of the same kind."""
        limit = min(self.quiet, self.quiet_move) if self.is_quiet(move) else self.farthest
        return limit - move.cost >= SQUARE

    def _to_go(self, move: Move) -> i64:
        # The small charge for moving keeps it from fidgeting between equal squares.
        return (0 if self.route is None else self.route.cost(move.square)) + move.cost // 32

    def _consider(self, move: Move) -> None:
        mind, prey = self.mind, self.prey
        score = self._to_go(move)
        strikes = prey is not None and weapons.best_attack(mind, move.square, prey) >= 0
        if prey is not None:
            score = move.cost // 32 if strikes else score + 4 * SQUARE
        if score >= self.least or mind.view.ally_on(move.square):
            return
        closed = mind.me.scenery.closed
        if move.door >= 0:
            closed[move.door] = 0
        self._walk(move)
        risk = move.risk
        score += move.blows * mind.weights.fear
        if not self.is_quiet(move) and move.cost:
            risk += self.unknown
        if not strikes and score + self._price(risk) < self.least:
            score += self._rest(move, risk)
        else:
            score += self._price(risk)
        if move.door >= 0:
            closed[move.door] = 1
        if score < self.least:
            self.best, self.least = move, score

    def _price(self, risk: i64) -> i64:
        return self.caution * min(risk, CERTAIN) // CERTAIN

    def _sensing(self, watcher: Watcher, square: i64) -> Sensing:
        view = self.mind.view
        if watcher.now:
            return view.sensed_by(watcher.foe, square)
        return view.sensing(watcher.foe.creature, watcher.square, view.me.creature, square)

    def _walk(self, move: Move) -> None:
        """Work out the risks on the way to this square."""
        before = move.before
        if move.risk >= 0 or before is None:
            return
        self._walk(before)
        me, board = self.mind.me, self.mind.board
        risk: i64 = 0
        move.blows = before.blows
        for watcher in self.watchers:
            if watcher.onto_me:
                leaves = self.rules.fourth_edition or board.apart(watcher.square, move.square) > 1
                if leaves and board.apart(watcher.square, before.square) <= 1:
                    move.blows = max(move.blows, 0 if me.turn.disengaged else 1)
            elif watcher.now:
                sensing = self._sensing(watcher, move.square)
                if self.is_quiet(move):
                    holds = self.rules.pass_chance(me, watcher.foe.creature, sensing)
                else:
                    holds = 0 if _plain(sensing) else CERTAIN
                risk += (CERTAIN - holds) * watcher.share // 100
        move.risk = max(before.risk, risk)

    def _rest(self, move: Move, on_the_way: i64) -> i64:
        """The price of ending the turn on this square."""
        mind, board = self.mind, self.mind.board
        footing = Footing(board, move.square, move.length)
        risk: i64 = 0
        attacks: i64 = 0
        for watcher in self.watchers:
            sensing = self._sensing(watcher, move.square)
            fails = CERTAIN - self._holds(move, watcher, sensing, footing)
            apart = board.apart(watcher.square, move.square)
            if watcher.moving and apart <= 2:
                fails += (CERTAIN - fails) // (2 + 2 * apart)  # it may be walked into
            risk += fails * watcher.share // 100
            if watcher.now and mind.hunted() and weapons.menaces(watcher.foe, sensing, apart):
                attacks += fails * watcher.share // 100
        lit = board.light.usual(move.square) == BRIGHT and not board.obscures(move.square)
        unknown = self.unknown // 4 if lit and self.shuns_light else 0
        price = self._price(max(risk, on_the_way) + unknown)
        return price + mind.weights.fear * attacks // CERTAIN

    def _holds(self, move: Move, watcher: Watcher, sensing: Sensing, footing: Footing) -> i64:
        mind, rules, observer = self.mind, self.rules, watcher.foe.creature
        me = mind.me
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
        if holds == 0:
            return 0
        found = rules.search_chance(observer, me.creature, sensing, total or NO_RESULT)
        searches = 100 if mind.hunted() else mind.weights.search_risk
        return holds * (CERTAIN - found * searches // 100) // CERTAIN


def _plain(sensing: Sensing) -> bool:
    """Whether a creature that is not hiding would be noticed."""
    return sensing.audible or sensing.sees() or sensing.felt


def _caution(mind: Mind) -> i64:
    """Waiting wears caution down, by halves, until it goes anyway."""
    weights = mind.weights
    caution = weights.hunted_caution if mind.hunted() else weights.caution
    return caution >> min(20, mind.memory.stalled * 3 // weights.patience)
