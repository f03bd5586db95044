"""The risk on each square from all the enemies' turns between two of the sneak's."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i16, i64

from tactics.ai.planning.gazes import Gazes
from tactics.ai.planning.odds import PASSING, Odds, failure_key
from tactics.ai.planning.pairs import HEARD, UNASKED
from tactics.ai.planning.plan import Plan
from tactics.ai.planning.risk import risk_of
from tactics.ai.planning.sheets import Binders, Sheet
from tactics.ai.prediction.whereabouts import SURE, Whereabouts
from tactics.engine.model.creature import Creature
from tactics.world.rack import Rack
from tactics.world.register import Register
from tactics.world.scenery import Scenery

# A sheet's chance has two flags below it, and the corner of its window above.
_ALERT: Final = 0
_VAGUE: Final = 1  # it may have stopped short of the end
_CHANCE_MASK: Final = 0xFFFFF
_CORNER_SHIFT: Final = 22
_MOST_ROUNDS: Final = 16


@final
class Watch:
    """Round 0 is the enemies as they stand. A round is laid out only if a plan gets to it."""

    def __init__(self, binders: Binders, gazes: Gazes, scenery: Scenery) -> None:
        self._binders: Final = binders
        self._gazes: Final = gazes
        self._scenery: Final = scenery
        self._binder: Rack[Sheet] | None = None
        # What it has been told to expect.
        self._places = vec[Whereabouts](capacity=32)
        self._observers = vec[Creature](capacity=32)
        self._terms = vec[i64](capacity=32)  # the share, and below it the round
        # The same, course by course. Each round has a span of these.
        self._sheets = vec[Sheet]()
        self._entries = vec[vec[i16]]()
        self._chances = vec[i64]()
        self._spans = vec[i64]()

    def add(self, round: i64, observer: Creature, may: Whereabouts, share: i64) -> None:
        """`share` is the percent of a guess that counts."""
        if len(may.courses):
            self._places = append(self._places, may)
            self._observers = append(self._observers, observer)
            self._terms = append(self._terms, share * _MOST_ROUNDS + round)

    def write(self, row: Register[Plan]) -> None:
        """All that its risks depend on, but for the doors."""
        row.add(self._gazes.serial)
        row.add(len(self._terms))
        for number in range(i64(len(self._terms))):
            row.add(self._places[number].serial)
            row.add(self._observers[number].serial << 16 | self._terms[number])

    def _lay_out(self, round: i64) -> None:
        binder = self._binder
        if binder is None:
            binder = self._binder = self._binders.of(self._gazes, self._scenery)
            self._sheets, self._chances = vec[Sheet](capacity=96), vec[i64](capacity=96)
            self._entries = vec[vec[i16]](capacity=96)
            self._spans = vec[i64]([-1] * (2 * _MOST_ROUNDS))
        self._spans[2 * round] = len(self._sheets)
        for number in range(i64(len(self._terms))):
            if self._terms[number] % _MOST_ROUNDS == round:
                self._add_courses(binder, number, not round)
        self._spans[2 * round + 1] = len(self._sheets)

    def _add_courses(self, binder: Rack[Sheet], term: i64, over: bool) -> None:
        """Of a turn that is `over`, only the end counts."""
        may, share = self._places[term], self._terms[term] // _MOST_ROUNDS
        for number in range(i64(len(may.courses))):
            course, chance = may.courses[number], may.chances[number]
            vague = course.guessed and chance < SURE
            walk = self._gazes.end_of(course.walk) if over and not vague else course.walk
            sheet = self._binders.sheet(binder, self._gazes, walk, self._observers[term])
            chance = chance * share // 100 if vague else chance
            self._sheets = append(self._sheets, sheet)
            self._entries = append(self._entries, sheet.entries)
            terms = chance << 2 | i64(vague) << _VAGUE | i64(course.alert) << _ALERT
            self._chances = append(self._chances, sheet.window.corner << _CORNER_SHIFT | terms)

    def risk(self, round: i64, square: i64, opened: i64, odds: Odds, question: i64) -> i64:
        """Of standing there through that round's turns, or of a step once they are over.

        `opened` is a closed door to take for open, or -1.
        """
        if self._binder is None or self._spans[2 * round] < 0:
            self._lay_out(round)
        if opened >= 0:
            return self._past_a_door(round, square, opened, odds, question)
        # The planner's inner loop. It does not branch on the answers, which are hard to guess.
        board, flag = self._gazes.board, _flag_for(question)
        x, y, chance = board.x(square), board.y(square), i64(0)
        failures, chances, entries = odds.failures, self._chances, self._entries
        corner = place = i64(-1)
        for number in range(self._spans[2 * round], self._spans[2 * round + 1]):
            terms = chances[number]
            if terms >> _CORNER_SHIFT != corner:
                corner, place = terms >> _CORNER_SHIFT, self._sheets[number].window.place(x, y)
            pair = i64(entries[number][place]) if place >= 0 else i64(UNASKED)
            fails = failures.get(failure_key(pair, question, terms >> flag & 1))
            if fails < 0:
                if pair == UNASKED or (pair == HEARD and not odds.hidden):
                    pair = self._sheets[number].fill(square, x, y, self._scenery, odds)
                fails = odds.fails(pair, question, terms >> flag & 1)
            chance += (terms >> 2 & _CHANCE_MASK) * fails
        return risk_of(chance // SURE) if chance else i64(0)

    def _past_a_door(self, round: i64, square: i64, door: i64, odds: Odds, question: i64) -> i64:
        """The sheets are for the doors as they are, so it asks the gazes."""
        board, scenery = self._gazes.board, self._scenery.with_doors(self._scenery.closed[:])
        scenery.closed[door] = 0
        x, y, chance, flag = board.x(square), board.y(square), i64(0), _flag_for(question)
        for number in range(self._spans[2 * round], self._spans[2 * round + 1]):
            terms = self._chances[number]
            pair = self._sheets[number].pair(square, x, y, scenery, odds)
            chance += (terms >> 2 & _CHANCE_MASK) * odds.fails(pair, question, terms >> flag & 1)
        return risk_of(chance // SURE)


def _flag_for(question: i64) -> i64:
    return i64(_ALERT) if question < PASSING else i64(_VAGUE)
