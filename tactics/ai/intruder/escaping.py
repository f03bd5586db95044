"""One turn on the run. Each end of it is judged by the wounds it invites and the way to go."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from tactics.ai.combat import weapons
from tactics.ai.memory.mind import Mind
from tactics.ai.navigation.runs import Runs
from tactics.ai.planning.risk import PERCENT
from tactics.ai.planning.situation import ARRIVES, HIDES, STOPS, Plan
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.interface.hooks import Footing
from tactics.engine.model.actions import DISENGAGE, FREE, HIDE
from tactics.engine.model.contact import Foe
from tactics.engine.model.senses import Sensing
from tactics.world.frontier import Frontier
from tactics.world.links import cut_off
from tactics.world.measure import FAR, FOOT, NOWHERE, SQUARE
from tactics.world.paths import Field
from tactics.world.scenery import Scenery

_RECALL: Final = 2  # rounds for which a pursuer's last known square is worth fearing
_MOST_PURSUERS: Final = 8
_MOST_ENDS: Final = 40  # that it judges. With 14, it is caught a good deal more often

# Here CERTAIN is all its hit points, at the usual `fear` and `hunted_caution`.
_USUAL_FEAR: Final = 500
_USUAL_CAUTION: Final = 600
_A_TURN: Final = 20 * PERCENT  # more of running, while the house gathers
_HEAD_START: Final = 3 * PERCENT
_STILL_CHASED: Final = 15 * PERCENT
_LONG_CHASE: Final = 3  # turns; with fewer to go, shaking them off is worth less
# Percents.
_AT_A_DASH: Final = 30  # of a blow, from one who can come up only by dashing
_OUT_OF_HEARING: Final = 30  # of being chased
_PAST_COVER: Final = (100, 80, 50, 0)  # of a shot
_MOVED_ON: Final = 75  # that hiding holds when they come to where they last heard it
_STAYED: Final = 25


@final
class _Pursuer:
    def __init__(self, mind: Mind, foe: Foe) -> None:
        me = mind.me
        wound = PERCENT * mind.weights.fear // _USUAL_FEAR  # for harm in hundredths
        self.foe: Final = foe
        self.way: Final = mind.view.toward(foe.square)
        self.speed: Final[i64] = foe.creature.speed * FOOT
        self.blow: Final[i64] = min(
            CERTAIN * 100, weapons.harm(foe.creature, me.creature, True) * wound // me.hp
        )
        self._shot: Final[i64] = min(
            CERTAIN * 100, weapons.harm(foe.creature, me.creature, False) * wound // me.hp
        )

    def wounds(self, walk: i64, sensing: Sensing) -> i64:
        """That it would deal in its next turn to one so far off."""
        blow = shot = i64(0)
        if walk <= 2 * self.speed + SQUARE:
            blow = self.blow if walk <= self.speed + SQUARE else self.blow * _AT_A_DASH // 100
        if sensing.visible or walk <= 2 * self.speed:
            shot = (
                self._shot * _PAST_COVER[sensing.cover] // 100
                if sensing.visible
                else self._shot // 2
            )
        wounds = max(blow, shot) * self.foe.creature.multiattack
        return wounds if self.foe.in_contact else wounds // 2


@final
class Escape:
    """With no `way` it only seeks safety. It is there within `short` of the end, and `leaves`."""

    def __init__(
        self, mind: Mind, way: Field | None, short: i64, leaves: bool, may_hide: bool
    ) -> None:
        view, me = mind.view, mind.me
        self.disengages = False
        self._mind: Final = mind
        self._way: Final = way
        self._short: Final = short
        self._leaves: Final = leaves
        self._may_hide: Final = may_hide and (not view.rules.hide_first or mind.can(HIDE))
        self._pursuers: Final = [_Pursuer(mind, foe) for foe in pursuers(mind)]
        self._scenery: Final = Scenery(me.scenery.closed[:], me.scenery.lit)
        self._scenery.torches = me.scenery.torches
        self._pace: Final[i64] = max(SQUARE, view.rules.combat_system.top_pace(me.creature))
        chase = _LONG_CHASE * self._pace
        to_go = min(chase, way.cost(me.square)) if way is not None and leaves else chase
        self._chased: Final[i64] = (
            _STILL_CHASED * mind.weights.hunted_caution // _USUAL_CAUTION * to_go // chase
        )
        self._best = Plan(vec[i32](), STOPS, 1 << 60)

    def plan(self) -> Plan:
        mind, view, turn = self._mind, self._mind.view, self._mind.me.turn
        hide, slip = view.cost(HIDE), view.cost(DISENGAGE)
        may_hide = self._may_hide and turn.can_pay(hide)
        runs = self._runs(view.reach(FREE), FAR if turn.disengaged else 0)
        self._weigh(runs, view.reach(hide) if may_hide else i64(-1))
        if runs.provokes and mind.can(DISENGAGE):
            best = self._best
            # A Disengage that is a step of its own covers no more than that.
            step = view.rules.combat_system.movement_from(mind.me.creature, DISENGAGE)
            both = may_hide and (hide == FREE or turn.times_payable(hide, slip) > 0)
            to_hide = step + (view.reach(slip) if hide == FREE else turn.movement)
            self._weigh(
                self._runs(view.reach(slip) + step, step or FAR), to_hide if both else i64(-1)
            )
            self.disengages = self._best is not best
        return self._best

    def _runs(self, farthest: i64, covered: i64) -> Runs:
        view, squares, blows = self._mind.view, vec[i64](), vec[i64]()
        for each in self._pursuers:
            if view.noticed_by(each.foe):
                squares, blows = append(squares, each.foe.square), append(blows, each.blow)
        return Runs(view, self._way, farthest, covered, squares, blows)

    def _to_go(self, square: i64) -> i64:
        if self._way is None:
            # With nowhere to go, a lead of more than one move is worth a little.
            lead = self._pace
            for each in self._pursuers:
                lead = min(lead, max(0, each.way.cost(square) - each.speed))
            return (self._pace - lead) * _HEAD_START // self._pace
        length = max(0, min(FAR // 64, self._way.cost(square)) - self._short)
        return length * _A_TURN // self._pace

    def _weigh(self, runs: Runs, to_hide: i64) -> None:
        """The most promising ends first, and of the rest only some that lie apart."""
        view, queue, tried = self._mind.view, Frontier(), vec[i64]()
        for number in range(i64(len(runs.squares))):
            queue.push(runs.risks[number] + self._to_go(runs.squares[number]), number)
        while queue.count and queue.least_cost() < self._best.risk and len(tried) < _MOST_ENDS:
            risk = queue.least_cost()
            number = queue.pop()
            square, hides = runs.squares[number], runs.spent[number] <= to_hide
            if not view.ally_on(square) and not self._is_near(tried, square, hides):
                tried = append(tried, 2 * square + i64(hides))
                self._consider(runs, number, risk, to_hide - runs.spent[number])

    def _is_near(self, tried: vec[i64], square: i64, hides: bool) -> bool:
        gap = (len(tried) + 3) // 6
        for other in tried:
            if other & 1 == i64(hides) and self._mind.board.apart(other >> 1, square) <= gap:
                return True
        return False

    def _consider(self, runs: Runs, number: i64, risk: i64, to_spare: i64) -> None:
        square, door, hides = runs.squares[number], runs.doors[number], False
        arrives = self._way is not None and self._way.cost(square) <= self._short
        if not (arrives and self._leaves):
            if door >= 0:
                self._scenery.closed[door] = 0
            caught, hides = self._caught(square, runs.spent[number], to_spare)
            risk += caught
            if door >= 0:
                self._scenery.closed[door] = 1
        if risk < self._best.risk:
            self._best = Plan(
                runs.path(number), ARRIVES if arrives else HIDES if hides else STOPS, risk
            )

    def _caught(self, square: i64, moved: i64, to_spare: i64) -> tuple[i64, bool]:
        """The price of ending there, and whether it should Hide, with so much movement to spare."""
        view, me, scenery = self._mind.view, self._mind.me, self._scenery
        wounds, hides, heard = i64(0), i64(CERTAIN if to_spare >= 0 else 0), False
        for each in self._pursuers:
            foe, walk = each.foe, each.way.cost(square)
            link = view.senses.links.between(foe.square, square, scenery)
            if cut_off(link) and walk > 2 * each.speed + SQUARE:
                continue
            sensing = view.senses.given(
                link, foe.creature, foe.square, me.creature, square, scenery
            )
            heard = heard or sensing.audible or sensing.sees()
            wounds += each.wounds(walk, sensing)
            if hides:
                holds = view.rules.hide_chance(
                    me, foe.creature, sensing, Footing(view.board, square, moved)
                )
                if walk <= 2 * each.speed:
                    holds = holds * (_MOVED_ON if to_spare >= 2 * SQUARE else _STAYED) // 100
                hides = hides * holds // CERTAIN
        chased = self._chased if heard else self._chased * _OUT_OF_HEARING // 100
        return (wounds + chased) * (CERTAIN - hides) // CERTAIN, hides > 0


def pursuers(mind: Mind) -> list[Foe]:
    view = mind.view
    ranked = [
        (int(mind.board.apart(mind.me.square, foe.square)), number)
        for number, foe in enumerate(view.foes)
        if foe.square != NOWHERE
        and not foe.out
        and not foe.creature.asleep
        and (foe.in_contact or view.round - foe.when <= _RECALL)
    ]
    return [view.foes[number] for _, number in sorted(ranked)[:_MOST_PURSUERS]]
