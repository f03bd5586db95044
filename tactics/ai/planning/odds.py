"""The chance of going unnoticed through each glimpse, in each state of hiding."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from tactics.ai.planning.exposure import UNSENSED
from tactics.ai.planning.glimpses import Glimpse, Glimpses
from tactics.ai.planning.pairs import CLEAR, last_of, worst_of
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.interface.hooks import Footing
from tactics.engine.interface.rules import Rules
from tactics.engine.model.unit import NO_RESULT, Unit
from tactics.world.measure import SQUARE
from tactics.world.memo import Memo
from tactics.world.serials import next_serial

# What is asked of a glimpse. The first three are of standing there while the observer has its
# turn, after no move, a short one or a long one.
STILL: Final = 0
SHORT: Final = 1
LONG: Final = 2
PASSING: Final = 3  # a step on the square
CROSSING: Final = 4  # the same in the middle of a move, where each move is judged as it ends
STOPPED: Final = 5  # all that comes of the observer's ending its turn so placed
HUNTING: Final = 6  # the same, if it is sure to search
_QUESTIONS: Final = 7
_FAILURES_KEPT: Final = 2048


def failure_key(pair: i64, question: i64, wary: i64) -> i64:
    return (2 * pair + wary) * (CROSSING + 1) + question


class Odds:
    """As it stands, for one who is not hiding. Chances are out of CERTAIN."""

    def __init__(self, glimpses: Glimpses) -> None:
        self.serial: Final = next_serial()
        self.hidden = False
        self.glimpses: Final = glimpses
        self._known = vec[i32]()
        self.failures: Final = Memo(1 << 40, _FAILURES_KEPT)  # what `fails` has answered

    def holds(self, glimpse: i64, question: i64) -> i64:
        at = glimpse * _QUESTIONS + question
        known = i64(self._known[at]) if at < len(self._known) else i64(-1)
        return known if known >= 0 else self._work_out(glimpse, question)

    def _work_out(self, glimpse: i64, question: i64) -> i64:
        at, each = glimpse * _QUESTIONS + question, self.glimpses.every[glimpse]
        while at >= len(self._known):
            self._known = append(self._known, -1)
        self._known[at] = 0 if each.bumps else i32(self.forecast(each, question))
        return i64(self._known[at])

    def fails(self, pair: i64, question: i64, wary: i64) -> i64:
        """The chance of being noticed from a walk.

        If `wary` is 1, the walker searches where it stops or, as to a step, may have stopped short.
        """
        key = failure_key(pair, question, wary)
        fails = self.failures.get(key)
        if fails < 0:
            fails = CERTAIN - self._outlasts(pair, question, wary != 0)
            self.failures.put(key, fails)
        return fails

    def _outlasts(self, pair: i64, question: i64, wary: bool) -> i64:
        pairs = self.glimpses.pairs
        if pair == CLEAR or (self.hidden and not pairs.is_risky(pair)):
            return CERTAIN
        worst, last = worst_of(pairs.both(pair)), last_of(pairs.both(pair))
        if question < PASSING:
            stops = self.holds(last, HUNTING if wary else STOPPED)
            return self.holds(worst, question) * stops // CERTAIN
        holds = self.holds(last, question)
        return holds + (self.holds(worst, question) - holds) // 4 if wary else holds

    def forecast(self, glimpse: Glimpse, question: i64) -> i64:
        if question >= STOPPED:
            return CERTAIN
        return (
            0 if (glimpse.plain_still if question == STILL else glimpse.plain_moving) else CERTAIN
        )


class HiddenOdds(Odds):
    """For `hider` as it is hidden. `moves` has the length of each of the three kinds of move."""

    def __init__(
        self, glimpses: Glimpses, rules: Rules, hider: Unit, moves: list[int], searches: i64
    ) -> None:
        super().__init__(glimpses)
        self.hidden = True
        self.rules: Final = rules
        self.hider: Final = hider
        self._moves: Final = moves
        self._searches: Final = searches  # percent of an enemy's quiet turns

    def footing(self, glimpse: Glimpse, move: i64) -> Footing:
        return glimpse.footing.after(self._moves[move])

    def forecast(self, glimpse: Glimpse, question: i64) -> i64:
        if question <= LONG:
            moved = self._moves[question]
            return self.stays(glimpse, question) * self._moves_on(glimpse, moved) // CERTAIN
        if question <= CROSSING:
            holds = self.passes(glimpse) if question == PASSING else self.crosses(glimpse)
            return holds * self._moves_on(glimpse, SQUARE) // CERTAIN
        rules, hider = self.rules, self.hider
        found = rules.search_chance(glimpse.observer, hider.creature, glimpse.sensing, self.total())
        holds = CERTAIN - (found if question == HUNTING else found * self._searches // 100)
        if rules.hide_first and glimpse.plain_still:
            # The next Hide may fail. What the observer does meanwhile has been counted.
            renews = rules.hide_chance(hider, glimpse.observer, glimpse.sensing, glimpse.footing)
            holds = holds * min(CERTAIN, renews * CERTAIN // max(1, self.stays(glimpse, STILL)))
            return holds // CERTAIN
        return holds

    def _moves_on(self, glimpse: Glimpse, length: i64) -> i64:
        parts, footing = self.rules.hooks_of_parts, glimpse.footing.after(length)
        return parts.move_chance(self.hider, glimpse.observer, glimpse.sensing, footing)

    def total(self) -> i64:
        return self.hider.stealth_total

    def passes(self, glimpse: Glimpse) -> i64:
        return self.rules.pass_chance(self.hider, glimpse.observer, glimpse.sensing)

    def crosses(self, glimpse: Glimpse) -> i64:
        parts = self.rules.hooks_of_parts
        return parts.cross_chance(self.hider, glimpse.observer, glimpse.sensing)

    def stays(self, glimpse: Glimpse, move: i64) -> i64:
        footing = self.footing(glimpse, move)
        return self.rules.stay_chance(self.hider, glimpse.observer, glimpse.sensing, footing)


@final
class UsualOdds(HiddenOdds):
    """For a Hide that is yet to be rolled, given that it does not fail outright."""

    def total(self) -> i64:
        return NO_RESULT

    def passes(self, glimpse: Glimpse) -> i64:
        return self._with_no_total(glimpse, super().passes(glimpse))

    def crosses(self, glimpse: Glimpse) -> i64:
        return self._with_no_total(glimpse, super().crosses(glimpse))

    def _with_no_total(self, glimpse: Glimpse, passes: i64) -> i64:
        """The stand-in has none, so what lets it pass asks for none."""
        sure = passes == CERTAIN or not self.rules.hooks_of_parts.keeps_total
        return passes if sure else self.stays(glimpse, STILL)

    def stays(self, glimpse: Glimpse, move: i64) -> i64:
        rules, footing = self.rules, self.footing(glimpse, move)
        if not rules.hooks_of_parts.keeps_total:
            return super().stays(glimpse, move)
        holds = rules.hide_chance(self.hider, glimpse.observer, glimpse.sensing, footing)
        unopposed = rules.hide_chance(self.hider, glimpse.observer, UNSENSED, footing)
        if not unopposed:
            return Odds.forecast(self, glimpse, move)
        return min(CERTAIN, holds * CERTAIN // unopposed)
