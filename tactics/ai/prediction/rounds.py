"""The round of an enemy that the team has cased."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from tactics.ai.prediction.guesses import STROLL, Guesses
from tactics.ai.prediction.whereabouts import Course, Whereabouts, evenly
from tactics.engine.agent import TapedAgent
from tactics.engine.model.cast import Role
from tactics.engine.view import View
from tactics.world.field import Field
from tactics.world.measure import FAR, FOOT, NOWHERE
from tactics.world.stride import NO_STRIDE, cost_of, diagonals_in, end_of


@final
class Round:
    """With one stop, it is a post."""

    def __init__(self, view: View, guesses: Guesses, role: Role) -> None:
        barred, routes = view.locks_against(role), view.routes_of(role)
        agent = None if role.agent is None else role.agent()
        stops, pace = role.route, min(STROLL, role.creature.speed * FOOT)
        if isinstance(agent, TapedAgent):
            stops, pace = agent.habits(routes, role, barred)
        self.post: Final = role.start
        self.pace: Final[i64] = pace
        self._guesses: Final = guesses
        self._stops: Final[list[int]] = stops if pace and stops else [role.start]
        self._ways: Final[list[Field]] = [routes.toward(stop, barred) for stop in self._stops]
        self._turns: Final[dict[object, Course]] = {}
        self.beat: Final[list[int]] = []  # each square, as often as a lap crosses it
        self._legs: Final[dict[int, list[int]]] = {}  # of which a square is part
        self.doors: Final[set[int]] = set()  # that it goes through
        for leg in range(len(self._stops)):
            squares = self._lay_out(self._stops[leg - 1], leg)
            self.beat.extend(squares)
            self.doors.update(guesses.walk((self._stops[leg - 1], *squares)).doors)
        self.walks: Final = len(self.beat) > 0
        places = [(square, leg) for square, legs in self._legs.items() for leg in legs]
        turns = [self._turn((square,), leg) for square, leg in places]
        self.anywhere: Final = evenly(turns) if self.walks else guesses.standing(self._stops[0])
        # It may also be setting out from its post.
        setting_out = [self._turn((role.start,), 0)] * (1 + len(turns) // 4)
        stays = not self.walks and role.start == self._stops[0]
        self.at_first: Final = self.anywhere if stays else evenly(turns + setting_out)
        self._lay_out(role.start, 0)

    def _lay_out(self, here: i64, leg: i64) -> list[int]:
        squares: list[int] = []
        while (stride := self._ways[leg].stride(here)) != NO_STRIDE:
            here = end_of(stride)
            squares.append(here)
            self._legs.setdefault(here, []).append(leg)
        return squares

    def _turn(self, path: tuple[int, ...], leg: i64) -> Course:
        course = self._turns.get((path, leg))
        if course is None:
            course = self._turns[path, leg] = _Patrolling(self, self._guesses, path, leg)
        return course

    def at(self, square: i64, came_from: i64) -> Whereabouts:
        """It is on that square, going about its business. Off its round, it is on its way back."""
        if not self.walks and square == self._stops[0]:
            return self.anywhere
        legs = self._legs.get(square) or list(range(len(self._stops)))
        if came_from != NOWHERE:
            ways = self._ways
            legs = [n for n in legs if ways[n].cost(came_from) > ways[n].cost(square)] or legs
        return evenly([self._turn((square,), leg) for leg in legs])

    def crosses(self, square: i64) -> bool:
        return square in self._legs or square == self.post or square in self._stops

    def next_turn(self, here: i64, leg: i64) -> Course:
        """As the `patrol` behaviour walks it."""
        if here == self._stops[leg] or self._ways[leg].cost(here) == FAR:
            leg = (leg + 1) % len(self._stops)
        path, left, diagonals = [int(here)], self.pace, i64(0)
        while (stride := self._ways[leg].stride(path[-1])) != NO_STRIDE:
            left -= cost_of(stride, diagonals)
            if left < 0 and len(path) > 1:
                break
            diagonals += diagonals_in(stride)
            path.append(end_of(stride))
        return self._turn(tuple(path), leg)


@final
class _Patrolling(Course):
    def __init__(self, on: Round, guesses: Guesses, path: tuple[int, ...], leg: i64) -> None:
        super().__init__(guesses.walk(path), guesses.album)
        self.posted = False
        self._round: Final = on
        self._leg: Final = leg

    def choices(self) -> Whereabouts:
        return self._round.next_turn(self.walk.end, self._leg).surely()
