"""A sneak's pursuers where they stand, and its best run from them."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from tactics.ai.intruder import watching
from tactics.ai.intruder.pursuers import Pursuer
from tactics.ai.memory.mind import Mind
from tactics.ai.navigation.runs import Enemies, Runs, Start
from tactics.ai.planning.risk import PERCENT
from tactics.world.field import Field
from tactics.world.frontier import Frontier
from tactics.world.measure import FAR, SQUARE, SQUARE_BITS, SQUARE_MASK
from tactics.world.register import Register

CLEAR: Final = 4 * SQUARE  # the lead at which it has shaken them off

# Here CERTAIN is all its hit points, at the usual `fear`.
_A_TURN: Final = 20 * PERCENT  # more of running, while the house gathers
_MOST_CIRCLING: Final = 8  # turns, each of which makes the next dearer
_LAST_RUN: Final = 1 << 27  # runs are queued counting down from it, and so the newest first


@final
class Leg:
    """A stretch of the job, over within `short` of the way's end. After the last it `leaves`."""

    def __init__(self, way: Field, short: i64, leaves: bool) -> None:
        self.way: Final = way
        self.leaves: Final = leaves
        self.short: Final = short
        self.then: Leg | None = None  # once it has taken the loot
        self.beyond: i64 = 0  # the length of that

    def to_go(self, square: i64) -> i64:
        return max(0, min(FAR // 128, self.way.cost(square)) - self.short)


class Pursuit:
    def __init__(self, mind: Mind, pursuers: list[Pursuer]) -> None:
        combat, creature = mind.view.rules.combat_system, mind.me.creature
        self.pursuers: Final = pursuers
        self.pace: Final[i64] = max(SQUARE, combat.top_pace(creature))
        self._mind: Final = mind
        self._slip: Final[i64] = watching.study_of(mind).hiding.slip
        self._known: Final = watching.study_of(mind).runs
        # Or it would always rather face a danger in the next round than in this one.
        self._turn: Final[i64] = _A_TURN * (2 + min(_MOST_CIRCLING, mind.memory.circling)) // 2

    def running(self, leg: Leg | None, square: i64) -> i64:
        """The price of the rest of the job at a run, with nobody in the way."""
        return i64(0) if leg is None else self._time(leg.to_go(square) + leg.beyond)

    def crowding(self, square: i64) -> i64:
        """The price of the lead that it lacks there."""
        return self._time(self._short_of(None, square))

    def _time(self, length: i64) -> i64:
        return length * self._turn // self.pace

    def _wounds(self, square: i64) -> i64:
        wounds: i64 = 0
        for each in self.pursuers:
            wounds += each.wounds(square)
        return wounds

    def _best_run(self, leg: Leg | None, start: Start, left: i64) -> tuple[i64, i64]:
        """Its end, and the blows that it provokes. With no `leg`, it makes for the best lead."""
        row = self._known
        self._write(row, leg, start, left)
        known = row.find()
        if known is None:
            square, struck = self._find_run(leg, start, left)
            known = row.keep(struck << SQUARE_BITS | square)
        return i64(known) & SQUARE_MASK, i64(known) >> SQUARE_BITS

    def _write(self, row: Register[int], leg: Leg | None, start: Start, left: i64) -> None:
        """All that a run in a turn to come depends on, but for what its study is kept by."""
        view = self._mind.view
        row.begin()
        row.add(i64(0) if leg is None else leg.way.serial)
        row.add(i64(0) if leg is None else leg.short)
        row.add((left << SQUARE_BITS | start.square) * 2 + i64(start.hand_free))
        row.add(self._turn)
        row.add(view.me.hp)
        row.add(view.me.creature.serial)
        row.add_bits(view.me.scenery.closed)
        for door in view.me.barred:
            row.add(door)
        row.add(-len(self.pursuers) - 1)
        for each in self.pursuers:
            row.add(each.foe.creature.serial)
            row.add((each.square * 8 + each.foe.span) * 2 + i64(each.foe.in_contact))
        if view.has_allies and view.rules.combat_system.allies_hinder:
            row.add(view.me.square)  # which of them is itself, and so no hindrance
            for taken in view.taken_squares():
                row.add(taken)

    def _find_run(self, leg: Leg | None, start: Start, left: i64) -> tuple[i64, i64]:
        enemies, queue = Enemies(), Frontier()
        for each in self.pursuers:
            enemies.add(each.square, each.foe.span, each.parting_blow)
        way, slip = None if leg is None else leg.way, self._slip - (self.pace - left)
        runs = Runs(self._mind.view, start, way, left, 0, enemies)
        best, struck, least = start.square, i64(0), i64(1 << 60)
        queue.push(0, _LAST_RUN)
        while queue.count and queue.least_cost() < least:
            number = _LAST_RUN - queue.pop()
            square, spent = runs.square(number), runs.spent(number)
            provoked = i64(0) if spent <= slip else runs.risk(number)
            ahead = self._time(self._short_of(leg, square))
            risk = provoked + spent // 64 + ahead
            if risk < least and (leg is None or ahead):
                risk += self._wounds(square)
            if risk < least:
                best, struck, least = square, provoked, risk
            known = runs.count
            runs.go_on(number)
            for longer in range(known, runs.count):
                queue.push(self._at_best(leg, runs, longer, left, slip), _LAST_RUN - longer)
        runs.close()
        return best, struck

    def _at_best(self, leg: Leg | None, runs: Runs, number: i64, left: i64, slip: i64) -> i64:
        """The price of going on from that run, if every step gained ground and none drew a blow."""
        short, spent = self._short_of(leg, runs.square(number)), runs.spent(number)
        short = max(0, short - leg.way.tolls) if leg else short  # those who took them have moved
        gained = min(short, left - spent)
        price = runs.risk(number) + self._time(short - gained)
        if spent <= slip:
            price = min(price, self._time(max(0, short - (slip - spent))))
        # Steps still to come count a trifle over, so that of equal runs only one is followed.
        return price + (spent + 3 * gained) // 64

    def _short_of(self, leg: Leg | None, square: i64) -> i64:
        """The length that it has still to go or, with no `leg`, the lead that it lacks."""
        if leg is not None:
            return leg.to_go(square)
        lead: i64 = CLEAR
        for each in self.pursuers:
            lead = min(lead, each.lead(square))
        return CLEAR - lead
