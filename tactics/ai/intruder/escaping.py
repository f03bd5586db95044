"""One turn on the run. Each end of it is judged by the wounds it invites and the chase to come."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from tactics.ai.intruder import pursuers, watching
from tactics.ai.intruder.chase import USUAL_CAUTION, Chase
from tactics.ai.intruder.pursuers import Pursuer
from tactics.ai.intruder.pursuit import CLEAR, Leg
from tactics.ai.memory.mind import Mind
from tactics.ai.navigation.runs import Enemies, Runs, Start
from tactics.ai.planning.plan import ARRIVES, HIDES, STOPS, Plan
from tactics.ai.planning.risk import PERCENT, chance_of
from tactics.ai.planning.values import Values
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.interface.hooks import Footing
from tactics.engine.model.actions import DISENGAGE, FREE, HIDE
from tactics.world.frontier import Frontier
from tactics.world.links import cut_off
from tactics.world.measure import FAR, SQUARE

_MOST_ENDS: Final = 40  # that it judges. With 14, it is caught a good deal more often
_MOST_RETREATS: Final = 12  # the same, of those that only gain a lead
_PLAYED_ON: Final = 6  # of each kind
_STILL_CHASED: Final = 25 * PERCENT  # in the chase's prices
_HEAD_START: Final = 3 * PERCENT
_LONG_CHASE: Final = 3  # turns; with fewer to go, shaking them off is worth less
_ROW: Final = 1 << 16
# Percents.
_OUT_OF_HEARING: Final = 30  # of being chased
_MOVED_ON: Final = 45
_STAYED: Final = 15
_CHASED_AGAIN: Final = 40  # of this chase, in the next. It will choose its moment for that


@final
class _Gait:
    """How far it can go, how much of that provokes nobody, and how far if it is to Hide."""

    def __init__(self, farthest: i64, covered: i64, to_hide: i64, disengages: bool) -> None:
        self.farthest: Final = farthest
        self.covered: Final = covered
        self.to_hide: Final = to_hide
        self.disengages: Final = disengages


@final
class _End:
    def __init__(self, gait: _Gait, runs: Runs, number: i64) -> None:
        self.gait: Final = gait
        self.runs: Final = runs
        self.number: Final = number
        self.square: Final[i64] = runs.square(number)
        self.arrives = False
        self.left: i64 = -1  # the movement that it has after taking the loot there
        self.caught: i64 = 0  # the price of stopping there unhidden
        self.hides: i64 = 0  # the chance that a Hide there shakes them off


@final
class Escape:
    """With no `leg` it only seeks safety for this round, as it may mean to fight on.

    `stealth` has the risk of creeping on, once it has shaken them off. With none it will not hide.
    """

    def __init__(self, mind: Mind, leg: Leg | None, stealth: Values | None) -> None:
        view, me = mind.view, mind.me
        self.disengages = False
        self._mind: Final = mind
        self._leg: Final = leg
        self._stealth: Final = stealth if not view.rules.hide_first or mind.can(HIDE) else None
        self._chase: Final = Chase(
            mind, [Pursuer(mind, foe, foe.square) for foe in pursuers.nearest(mind)]
        )
        self._scenery: Final = me.scenery.with_doors(me.scenery.closed[:])
        self._scenery.torches = me.scenery.torches
        chase = _LONG_CHASE * self._chase.pace
        to_go = min(chase, leg.to_go(me.square)) if leg is not None and leg.leaves else chase
        self._chased: Final[i64] = (
            _STILL_CHASED * mind.weights.hunted_caution // USUAL_CAUTION * to_go // chase
        )
        self._best = Plan(vec[i32](), STOPS, 1 << 60)

    def plan(self) -> Plan:
        if self._leg is not None:
            self._choose(False)
        if self._leg is None or (self._stealth is not None and self._chase.pursuers):
            self._choose(True)
        return self._best

    def _choose(self, retreats: bool) -> None:
        """The best few by this round alone are played on for another."""
        ends, queue, pressing_on = self._ends(retreats), Frontier(), self._best.risk
        for number, end in enumerate(ends):
            later = self._chase.running(self._leg, end.square)
            later += self._crowding(end.square) if retreats else i64(0)
            queue.push(self._price(end, later), number)
        for _ in range(min(_PLAYED_ON, queue.count)):
            if queue.least_cost() >= self._best.risk and not retreats:
                break
            end = ends[queue.pop()]
            risk = self._put_off(pressing_on, end.square) if retreats else i64(0)
            if retreats and risk + self._retreat_at_best(end) >= self._best.risk:
                continue
            risk += self._price(end, self._later(end, retreats))
            if risk < self._best.risk:
                # Where it has arrived already, all that is left to do is to Hide.
                arrives = end.arrives and (end.number > 0 or not end.hides)
                then = ARRIVES if arrives else HIDES if end.hides else STOPS
                self._best = Plan(end.runs.path(end.number), then, risk)
                self.disengages = end.gait.disengages

    def _retreat_at_best(self, end: _End) -> i64:
        leg = self._leg
        if leg is None or end.arrives:
            return 0
        return self._price(end, self._chase.breaking_off_at_best(leg, end.square))

    def _later(self, end: _End, retreats: bool) -> i64:
        chase, leg = self._chase, self._leg
        if leg is None:
            return self._crowding(end.square)
        if end.arrives and leg.leaves:
            return 0
        if retreats:
            return chase.breaking_off(leg, end.square)
        return chase.pressing_on(leg, end.square, end.left)

    def _put_off(self, pressing_on: i64, square: i64) -> i64:
        """To break off only puts the chase off, if it would be found again on its way back."""
        if self._leg is None or self._stealth is None:
            return 0
        again = self._stealth.ahead(square, watching.study_of(self._mind).hiding.pace, 0)
        chase = max(0, pressing_on - self._chase.running(self._leg, self._mind.me.square))
        return min(100 * CERTAIN, chase) * chance_of(again) // CERTAIN * _CHASED_AGAIN // 100

    def _crowding(self, square: i64) -> i64:
        """With nowhere to go, a lead of more than one move is worth only a little."""
        if self._leg is not None:
            return self._chase.crowding(square) // 2
        lead = pace = self._chase.pace
        for each in self._chase.pursuers:
            lead = min(lead, each.head_start(square))
        return (pace - lead) * _HEAD_START // pace

    def _price(self, end: _End, later: i64) -> i64:
        unhidden = (end.caught + later) * (CERTAIN - end.hides)
        hidden = self._chase.running(self._leg, end.square) * end.hides
        return end.runs.risk(end.number) + (unhidden + hidden) // CERTAIN

    def _ends(self, retreats: bool) -> list[_End]:
        mind, view, turn = self._mind, self._mind.view, self._mind.me.turn
        hide, slip = view.cost(HIDE), view.cost(DISENGAGE)
        may_hide = self._stealth is not None and turn.can_pay(hide)
        to_hide = view.reach(hide) if may_hide else i64(-1)
        gait = _Gait(view.reach(FREE), FAR if turn.disengaged else 0, to_hide, False)
        runs = self._runs(gait, retreats)
        ends = self._promising(gait, runs, retreats)
        if runs.provokes and mind.can(DISENGAGE):
            # A Disengage that is a step of its own covers no more than that.
            step = view.rules.combat_system.movement_from(mind.me.creature, DISENGAGE)
            both = may_hide and (hide == FREE or turn.times_payable(hide, slip) > 0)
            to_hide = step + (view.reach(slip) if hide == FREE else turn.movement)
            gait = _Gait(view.reach(slip) + step, step or FAR, to_hide if both else i64(-1), True)
            ends += self._promising(gait, self._runs(gait, retreats), retreats)
        return ends

    def _runs(self, gait: _Gait, retreats: bool) -> Runs:
        view, enemies = self._mind.view, Enemies()
        for each in self._chase.pursuers:
            if view.noticed_by(each.foe):
                enemies.add(each.square, each.foe.span, each.parting_blow)
        start = Start(view.me.square, view.me.turn.diagonals, view.has_hand_free(), True)
        way = None if self._leg is None or retreats else self._leg.way
        runs = Runs(view, start, way, gait.farthest, gait.covered, enemies)
        runs.go_everywhere()
        return runs

    def _promising(self, gait: _Gait, runs: Runs, retreats: bool) -> list[_End]:
        """The most promising ends first, and of the rest only some that lie apart."""
        chase, queue, tried = self._chase, Frontier(), vec[i64](capacity=_MOST_ENDS)
        for number in range(runs.count):
            square = runs.square(number)
            ahead = self._crowding(square) if retreats else chase.running(self._leg, square)
            queue.push(runs.risk(number) + ahead, number)
        ends: list[_End] = []
        most = _MOST_RETREATS if retreats and self._leg is not None else _MOST_ENDS
        while queue.count and len(ends) < most:
            number = queue.pop()
            square, board = runs.square(number), self._mind.board
            # Those from which it could still Hide count as if on another floor.
            x = board.x(square) + _ROW // 2 * i64(runs.spent(number) <= gait.to_hide)
            if not _is_near(tried, x, board.y(square)) and not self._mind.view.ally_on(square):
                tried = append(tried, board.y(square) * _ROW + x)
                ends.append(self._judged(_End(gait, runs, number)))
        return ends

    def _judged(self, end: _End) -> _End:
        leg, door, spent = self._leg, end.runs.door(end.number), end.runs.spent(end.number)
        if leg is not None and not leg.to_go(end.square):
            end.arrives = True
            if leg.then is not None:
                hand_free = door < 0 and self._mind.view.has_hand_free()
                end.left = self._chase.left_with_loot(end.gait.farthest, spent, hand_free)
            if leg.leaves or end.left >= 0:
                return end
        if door >= 0:
            self._scenery.closed[door] = 0
        end.caught, end.hides = self._caught(end.square, spent, end.gait.to_hide - spent)
        if door >= 0:
            self._scenery.closed[door] = 1
        return end

    def _caught(self, square: i64, moved: i64, to_spare: i64) -> tuple[i64, i64]:
        """The price of ending there, and the chance of a Hide with so much movement to spare."""
        view, me, scenery = self._mind.view, self._mind.me, self._scenery
        wounds, hides, heard = i64(0), i64(CERTAIN if to_spare >= 0 else 0), False
        for each in self._chase.pursuers:
            near = each.lead(square) < CLEAR
            if not near and cut_off(view.senses.links.between(each.square, square, scenery)):
                continue
            sensing = each.sensing(each.square, square, scenery)
            heard = heard or sensing.audible or sensing.sees()
            wounds += each.turn(square, scenery)[0]
            if hides:
                footing = Footing(view.board, square, moved)
                holds = view.rules.hide_chance(me, each.foe.creature, sensing, footing)
                if near:
                    holds = holds * self._outlasts(each, square, to_spare) // 100
                hides = hides * holds // CERTAIN
        return wounds + (self._chased if heard else self._chased * _OUT_OF_HEARING // 100), hides

    def _outlasts(self, pursuer: Pursuer, square: i64, to_spare: i64) -> i64:
        """The percent that hiding there holds when that one comes to where it last heard it."""
        if self._leg is not None:  # or else it gives up no run, and hides for the chance of it
            place = pursuer.comes_to(square, pursuer.pace)
            if not self._mind.view.rules.conceals(pursuer.sensing(place, square, self._scenery)):
                return 0
        return _MOVED_ON if to_spare >= 2 * SQUARE else _STAYED


def _is_near(tried: vec[i64], x: i64, y: i64) -> bool:
    gap = (len(tried) + 3) // 6
    for number in range(i64(len(tried)) - 1, -1, -1):
        east, south = (tried[number] & _ROW - 1) - x, tried[number] // _ROW - y
        if max(max(east, -east), max(south, -south)) <= gap:
            return True
    return False
