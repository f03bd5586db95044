"""The risk that is still to come from each square, worked back from the goal."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, u8

from tactics.ai.planning.prices import HALF, HAND, NO_ROOM, Prices
from tactics.ai.planning.risk import NO_WAY
from tactics.ai.prediction.floorplan import shut
from tactics.world.board import Board
from tactics.world.field import Field
from tactics.world.frontier import Frontier
from tactics.world.measure import FAR, WAYS
from tactics.world.serials import next_serial
from tactics.world.stride import NO_STRIDE

_NEEDS_MASK: Final = 0xFFFF
_TURN_BITS: Final = 12
_TURN_MASK: Final = 0xFFF


class Values:
    """As it stands, it has nowhere to go, and only keeps safe."""

    def __init__(self) -> None:
        self.serial: Final[i64] = next_serial()
        self.lasting = True  # it outlives the plan, so what follows from it is worth keeping

    def arrived(self, square: i64) -> bool:
        return True

    def ahead(self, square: i64, left: i64, haste: i64) -> i64:
        """With so much movement left in the turn, and `haste` more for each turn that ends."""
        return 0

    def turns(self, square: i64) -> i64:
        """That it should take from there."""
        return 0


class Nearness(Values):
    """For a goal that moves: only the length of the way counts, less the last `short`."""

    def __init__(self, way: Field, short: i64, pace: i64) -> None:
        super().__init__()
        self._way: Final = way
        self._short: Final = short
        self._pace: Final = pace

    def arrived(self, square: i64) -> bool:
        return self._way.cost(square) <= self._short

    def ahead(self, square: i64, left: i64, haste: i64) -> i64:
        length = self._way.cost(square)
        if length == FAR:
            return NO_WAY
        length = max(0, length - self._short)
        return length // 32 + haste * max(0, length - left) // self._pace

    def turns(self, square: i64) -> i64:
        return max(0, self._way.cost(square) - self._short) // self._pace


@final
class Prospects(Values):
    """The best way turn by turn, with its pace and the places where it can stop.

    A square has a short list of ways on: the safest first, then those that need less before the
    next stop. They need movement, and may need the turn's one free hand. `then` is what follows
    the goal, where there is something to handle.
    """

    def __init__(
        self,
        board: Board,
        goals: list[int],
        then: Values,
        prices: Prices,
        barred: tuple[int, ...],
    ) -> None:
        super().__init__()
        self._goals: Final = vec[u8](bytes(board.size))
        self._first: Final = vec[i32]([-1] * board.size)
        self._risks = vec[i64]()  # with the count of turns below
        self._needs = vec[i32]()
        self._next = vec[i32]()
        self._queue = Frontier()
        self._offers = vec[i64]()
        self._last = vec[i32]([-1] * board.size)
        self._least = vec[i32]([_NEEDS_MASK] * (2 * board.size))  # without a hand, and with one
        for goal in goals:
            self._goals[goal] = 1
            if isinstance(then, Prospects):
                then._lead_on(self, goal)
            else:
                self._offer(goal, 0, 0, 0)
        self._spread(board, prices, barred)
        self._queue, self._offers = Frontier(), vec[i64]()
        self._last = self._least = vec[i32]()

    def _lead_on(self, before: "Prospects", goal: i64) -> None:
        """Offer it each way on from its goal that leaves a hand for what is there."""
        place = i64(self._first[goal])
        if place < 0:
            before._offer(goal, HAND, NO_WAY // 2, 0)
        while place >= 0:
            needs, risk = i64(self._needs[place]), self._risks[place]
            if not needs & HAND:
                turns = min(risk & _TURN_MASK, _TURN_MASK // 2)
                before._offer(goal, needs | HAND, min(risk >> _TURN_BITS, NO_WAY // 2), turns)
            place = i64(self._next[place])

    def _is_new(self, square: i64, needs: i64) -> bool:
        """Whether it needs less than every safer way does."""
        return needs < i64(self._least[2 * square + (needs & HAND)])

    def _offer(self, square: i64, needs: i64, risk: i64, turns: i64) -> None:
        if risk < NO_WAY and self._is_new(square, needs):
            self._queue.push(risk, len(self._offers))
            self._offers = append(self._offers, (square << 16 | needs) << _TURN_BITS | turns)

    def _spread(self, board: Board, prices: Prices, barred: tuple[int, ...]) -> None:
        walls, pace = shut(board, barred), prices.pace // HALF
        while self._queue.count:
            risk = self._queue.least_cost()
            offer = self._offers[self._queue.pop()]
            turns, needs = offer & _TURN_MASK, offer >> _TURN_BITS & _NEEDS_MASK
            square = offer >> (_TURN_BITS + 16)
            if not self._is_new(square, needs):
                continue
            if self._last[square] < 0:
                stay = prices.turn + prices.staying(square)
                self._offer(square, 0, risk + stay, min(_TURN_MASK, turns + 1))
            self._settle(square, needs, risk << _TURN_BITS | turns)
            for way in range(i64(WAYS)):
                stride, before = board.stride_from(square, way), board.neighbour(square, way)
                if stride == NO_STRIDE or board.door_barring(before, stride, walls) >= 0:
                    continue
                more = prices.joined(prices.needs(board, before, stride), needs, pace)
                if more != NO_ROOM:
                    toll = prices.step_past_posts(board, before, stride)
                    self._offer(before, more, risk + toll, turns)

    def _settle(self, square: i64, needs: i64, risk: i64) -> None:
        place = i32(len(self._risks))
        if self._last[square] < 0:
            self._first[square] = place
        else:
            self._next[i64(self._last[square])] = place
        self._last[square] = place
        self._least[2 * square + (needs & HAND)] = i32(needs)
        self._least[2 * square + 1] = min(self._least[2 * square + 1], i32(needs))
        self._risks = append(self._risks, risk)
        self._needs = append(self._needs, i32(needs))
        self._next = append(self._next, -1)

    def size(self) -> i64:
        return len(self._first) + 4 * len(self._risks)

    def arrived(self, square: i64) -> bool:
        return self._goals[square] != 0

    def ahead(self, square: i64, left: i64, haste: i64) -> i64:
        place = i64(self._first[square])
        best: i64 = NO_WAY
        while place >= 0:
            if (i64(self._needs[place]) >> 1) * HALF <= left:
                risk = self._risks[place]
                return (risk >> _TURN_BITS) + haste * (risk & _TURN_MASK)
            place = i64(self._next[place])
        return best

    def turns(self, square: i64) -> i64:
        place = i64(self._first[square])
        return self._risks[place] & _TURN_MASK if place >= 0 else i64(0)
