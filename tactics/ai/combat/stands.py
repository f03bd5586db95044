"""Where to attack from."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64, mypyc_attr

from tactics.ai.combat import weapons
from tactics.ai.memory.mind import Mind
from tactics.ai.navigation import walking
from tactics.ai.navigation.moves import NO_MOVE, Moves
from tactics.engine.model.actions import STANDARD
from tactics.engine.model.contact import Foe
from tactics.world.measure import NOWHERE, SQUARE, WAYS
from tactics.world.stride import NO_STRIDE, end_of

_STAY: Final = vec[i32]()
_OUT_OF_THE_FRAY: Final = 4  # squares to an enemy whom a step or two cannot bring beside it


def best_stand(mind: Mind, foe: Foe) -> tuple[i64, vec[i32]]:
    """The best attack on the enemy in this turn, or -1, and the way to where it is made from."""
    here = mind.me.square
    apart = mind.view.apart(here, foe)
    attack, worth = weapons.best(mind, here, foe)
    engaged = worth > 0 and (apart <= 1 or is_pressed(mind, here))
    if engaged and not (apart <= 1 and _should_circle(mind, foe)):
        return attack, _STAY
    stand = _Stand(mind, foe, attack, worth)
    if engaged:
        stand.circle()
    else:
        stand.approach(apart)
    return stand.attack, stand.path


@final
@mypyc_attr(free_list_len=1)
class _Stand:
    """The best attack so far, and the way to where it is made from."""

    def __init__(self, mind: Mind, foe: Foe, attack: i64, worth: i64) -> None:
        self._mind: Final = mind
        self._foe: Final = foe
        self._worth = worth
        self.attack = attack
        self.path = _STAY

    def circle(self) -> None:
        """Get past its cover in one step or two, and stay beside it all the way."""
        moves = Moves(self._mind, walking.one_move(self._mind))
        if not self._step_up(moves, 0, 1, self._worth + 1):
            self._side_step(moves, 0, 1, 1, self._worth + 1)

    def approach(self, apart: i64) -> None:
        mind = self._mind
        budget, in_range = mind.view.reach(STANDARD), weapons.longest_range(mind) // SQUARE
        if apart <= in_range + budget // SQUARE and self._walk_up(Moves(mind, budget), in_range):
            # A way round an ally is at most a few squares longer.
            shortest = mind.toward(self._foe.square).cost(mind.me.square)
            self._go_round(min(budget, shortest + SQUARE), in_range)

    def _walk_up(self, moves: Moves, in_range: i64) -> bool:
        """Try each square of the shortest way. True if others are in that way."""
        mind, foe, square = self._mind, self._foe, self._mind.me.square
        view, route = mind.view, mind.toward(foe.square)
        move, apart, crowded = i64(0), view.apart(square, foe), False
        while True:
            before, stride = move, walking.next_stride(mind, route, square)
            move = moves.extend(before, stride)
            if move == NO_MOVE or moves.square(move) == foe.square:
                return crowded or (stride == NO_STRIDE and apart > 1)
            square = moves.square(move)
            apart = view.apart(square, foe)
            if apart > in_range:
                continue
            attack, worth = weapons.best(mind, square, foe)
            if worth > self._worth and view.ally_on(square):
                found = self._fan_out(moves, before, apart, worth)
                crowded = not found and (not self._worth or apart <= 1)
            elif worth > self._worth:
                self.attack, self._worth, self.path = attack, worth, moves.path(move)
                crowded = False
            if apart <= 1 and worth:
                if weapons.cover_from(mind, square, foe):
                    self._fan_out(moves, before, apart, self._worth + 1)
                return crowded

    def _fan_out(self, moves: Moves, before: i64, apart: i64, worth: i64) -> bool:
        """Change the way's last step, or its last two, or else add one. It spares most searches."""
        earlier = moves.before(before)
        return (
            self._step_up(moves, before, apart, worth)
            or (before > 0 and self._side_step(moves, earlier, apart + 1, apart, worth))
            or self._side_step(moves, before, apart + 1, apart, worth)
        )

    def _side_step(self, moves: Moves, move: i64, wide: i64, apart: i64, worth: i64) -> bool:
        """To a square that is `wide` of the enemy, and then step up."""
        for way in range(i64(WAYS)):
            aside = self._step(moves, move, way, wide)
            if aside != NO_MOVE and self._step_up(moves, aside, apart, worth):
                return True
        return False

    def _step_up(self, moves: Moves, move: i64, apart: i64, worth: i64) -> bool:
        """To a free square, `apart` from the enemy, with an attack of at least that `worth`."""
        for way in range(i64(WAYS)):
            onward = self._step(moves, move, way, apart)
            if onward != NO_MOVE and self._take(moves, onward, worth):
                return True
        return False

    def _step(self, moves: Moves, move: i64, way: i64, apart: i64) -> i64:
        stride = self._mind.board.stride(moves.square(move), way)
        if stride == NO_STRIDE or self._mind.view.apart(end_of(stride), self._foe) != apart:
            return NO_MOVE
        return moves.extend(move, stride)

    def _go_round(self, budget: i64, in_range: i64) -> None:
        mind, foe, beside = self._mind, self._foe, min(2, in_range)
        within = beside if self._worth else in_range  # with an attack, only a blow is better
        moves = Moves(mind, budget)
        moves.set_out(foe, within)
        try:
            while (move := moves.next()) != NO_MOVE:
                square = moves.square(move)
                near = mind.view.apart(square, foe) <= within and square != foe.square
                if near and self._take(moves, move, self._worth + 1):
                    within = beside
                    if weapons.is_peerless(mind, self.attack):
                        break
        finally:  # a user's rules may raise
            moves.close()

    def _take(self, moves: Moves, move: i64, least: i64) -> bool:
        if not self._mind.view.free(moves.square(move)):
            return False
        attack, worth = weapons.best(self._mind, moves.square(move), self._foe)
        if worth >= least:
            self.attack, self._worth, self.path = attack, worth, moves.path(move)
        return worth >= least


def _should_circle(mind: Mind, foe: Foe) -> bool:
    """Whether the enemy has cover, and a step would cost no blow, no hiding and no held doorway."""
    view, here = mind.view, mind.me.square
    if not weapons.cover_from(mind, here, foe) or view.hidden():
        return False
    for other in view.foes:
        placed = other is not foe and not other.out and other.square != NOWHERE
        if placed and view.apart(here, other) < _OUT_OF_THE_FRAY:
            return False
    return not view.rules.combat_system.provokes(adjacent=True, leaves_reach=False)


def is_pressed(mind: Mind, square: i64) -> bool:
    """Whether an enemy who is on to it stands beside that square."""
    for foe in mind.view.foes:
        if mind.view.noticed_by(foe) and mind.view.apart(square, foe) <= 1:
            return True
    return False
