"""The moves that a plan is made of: from each square, a few dozen that end in good places."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from tactics.ai.planning.kept import Kept
from tactics.ai.planning.prices import Prices
from tactics.ai.planning.risk import NO_WAY, PERCENT
from tactics.ai.planning.values import Values
from tactics.ai.prediction.floorplan import shut
from tactics.world.board import Board
from tactics.world.frontier import Frontier
from tactics.world.ledger import Ledger
from tactics.world.measure import FAR, SQUARE, WAYS
from tactics.world.serials import next_serial
from tactics.world.stride import NO_STRIDE, average_cost, end_of

_A_TURN: Final = 3 * PERCENT // 2  # what movement is worth, against the tolls of a longer way
_WIDEST_GAP: Final = 3  # squares between the ends of long hops
_LONGEST: Final = 30 * SQUARE  # however fast the creature


@final
class Hop:
    """A way to `end`, by these strides, and what it costs whatever the enemies do."""

    def __init__(self, end: i64, strides: vec[i64], cost: i64, toll: i64) -> None:
        self.end: Final = end
        self.strides: Final = strides
        self.cost: Final = cost  # in movement
        self.toll: Final = toll

    def longer(self, stride: i64, toll: i64) -> "Hop":
        strides = append(self.strides[:], stride)
        return Hop(end_of(stride), strides, self.cost + average_cost(stride), self.toll + toll)

    def first(self, steps: i64) -> "Hop":
        """It keeps the toll of the whole."""
        hop = Hop(self.end, vec[i64](), 0, self.toll)
        for number in range(steps):
            hop = hop.longer(self.strides[number], 0)
        return hop


@final
class Hops:
    """At one set of prices, for one who can go so far in a turn and cannot pass these doors."""

    def __init__(
        self, board: Board, prices: Prices, farthest: i64, barred: tuple[int, ...], kept: Kept
    ) -> None:
        self.serial: Final = next_serial()
        self._kept: Final = kept
        self._board: Final = board
        self._prices: Final = prices
        self._farthest: Final[i64] = min(farthest, _LONGEST)
        self._walls: Final = shut(board, barred)
        self._places: Final = Ledger()
        self._lists = vec[vec[Hop]]()

    def _keep(self, key: i64, hops: vec[Hop]) -> vec[Hop]:
        self._places.put(key, len(self._lists))
        self._lists = append(self._lists, hops)
        self._kept.numbers += 50 * len(hops)
        return hops

    def _stride(self, square: i64, way: i64) -> i64:
        stride = self._board.stride(square, way)
        barred = stride != NO_STRIDE and self._board.door_barring(square, stride, self._walls) >= 0
        return i64(NO_STRIDE) if barred else stride

    def onward(self, values: Values, square: i64, left: i64, hurry: i64) -> vec[Hop]:
        """Along the way that the values like best, and on past where they would stop."""
        left, hurry = min(left // SQUARE, 255), min(hurry // SQUARE, 31)
        key = (((values.serial * self._board.size + square) * 256 + left) * 32 + hurry) * 2 + 1
        place = self._places.get(key) if values.lasting else i64(-1)
        if place >= 0:
            return self._lists[place]
        way = self._way_on(values, square, left * SQUARE)
        hops = self._best_stops(values, way, left * SQUARE, (left + hurry) * SQUARE)
        return self._keep(key, hops) if values.lasting else hops

    def _way_on(self, values: Values, square: i64, left: i64) -> vec[Hop]:
        prices = self._prices
        hops, hop, visited = vec[Hop](), Hop(square, vec[i64](), 0, 0), [square]
        while not values.arrived(hop.end) and hop.cost < self._farthest:
            here = hop.end
            best, least = i64(NO_STRIDE), i64(NO_WAY)
            stopping = values.ahead(here, 0, 0)
            for way in range(i64(WAYS)):
                stride = self._stride(here, way)
                if stride != NO_STRIDE and end_of(stride) not in visited:
                    rest = prices.left_after(self._board, here, stride, left)
                    if rest >= 0 or left >= prices.pace:
                        risk = prices.step_past_posts(self._board, here, stride)
                        risk += values.ahead(end_of(stride), max(0, rest), 0)
                        if risk < least:
                            best, least = stride, risk
            if least > stopping and left < prices.pace:
                left = prices.pace
            elif best == NO_STRIDE:
                break
            else:
                hop = hop.longer(best, prices.step(self._board, here, best))
                left = prices.left_after(self._board, here, best, left)
                hops = append(hops, hop)
                visited.append(hop.end)
        return hops

    def _best_stops(self, values: Values, hops: vec[Hop], left: i64, hurried: i64) -> vec[Hop]:
        """The last, the last in each reach, and any better stop than its neighbours."""
        risks = [
            h.toll + values.ahead(h.end, 0, 0) + (NO_WAY if h.cost > hurried else 0) for h in hops
        ]
        best = vec[Hop]()
        for n, hop in enumerate(hops):
            dips = risks[n] <= min(risks[max(0, n - 1) : n + 2])
            farther = hops[n + 1].cost if n + 1 < len(hops) else i64(FAR)
            edge = hop.cost <= left < farther or hop.cost <= hurried < farther
            if dips or edge or farther == FAR:
                best = append(best, hop)
        return best

    def around(self, square: i64) -> vec[Hop]:
        """Shortest first. Near at hand they end everywhere, and farther off in safe places."""
        place = self._places.get(2 * square)
        return (
            self._lists[place]
            if place >= 0
            else self._keep(2 * square, self._thinned(self._all(square)))
        )

    def _all(self, square: i64) -> list[Hop]:
        prices = self._prices
        hops, least = [Hop(square, vec[i64](), 0, 0)], Ledger(512)
        offers, queue = vec[i64](), Frontier()
        least.put(square, 0)
        risk: i64 = 0
        while True:
            hop = hops[-1]
            for way in range(i64(WAYS)):
                stride = self._stride(hop.end, way)
                if stride != NO_STRIDE and hop.cost + average_cost(stride) <= self._farthest:
                    there = end_of(stride)
                    more = risk + prices.step_past_posts(self._board, hop.end, stride)
                    more += average_cost(stride) * _A_TURN // prices.pace
                    if not 0 <= least.get(there) <= more:
                        least.put(there, more)
                        queue.push(more, len(offers))
                        offers = append(append(offers, len(hops) - 1), stride)
            while True:
                if not queue.count:
                    return hops[1:]
                risk = queue.least_cost()
                offer = queue.pop()
                before, stride = hops[offers[offer]], offers[offer + 1]
                if least.get(end_of(stride)) == risk:
                    hops.append(before.longer(stride, prices.step(self._board, before.end, stride)))
                    break

    def _thinned(self, hops: list[Hop]) -> vec[Hop]:
        prices, safest, nearest = self._prices, Frontier(), Frontier()
        for number, hop in enumerate(hops):
            safest.push(
                prices.staying(hop.end) + i64(prices.ground.linger[hop.end]) + hop.toll // 4, number
            )
        kept: list[Hop] = []
        while safest.count:
            hop = hops[safest.pop()]
            gap = (
                min(_WIDEST_GAP, (hop.cost // SQUARE + 1) // 3)
                if hop.cost >= 2 * SQUARE
                else i64(0)
            )
            if not any(self._is_near(hop, other, gap) for other in kept):
                nearest.push(hop.cost, len(kept))
                kept.append(hop)
        return vec[Hop]([kept[nearest.pop()] for _ in kept])

    def _is_near(self, hop: Hop, other: Hop, gap: i64) -> bool:
        """`other` stands in for it, unless it is past a wall or out of a hidden move's reach."""
        beyond = hop.cost <= self._prices.pace < other.cost
        alike = abs(hop.cost - other.cost) <= (gap + 1) * SQUARE
        return self._board.apart(hop.end, other.end) <= gap and alike and not beyond
