"""Dice that take each outcome in turn, so that forks of a battle visit them all."""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import Final, final

from mypy_extensions import i64

from tactics.engine.dice.rolling import ADVANTAGE, EVERY_FACE, STRAIGHT, Dice, ways_to_roll

Branches = list[tuple[int, float]]  # outcomes, each with its chance


@final
class BranchingDice(Dice):
    """Takes the branches that `path` names, and the first of every choice after those."""

    def __init__(self, path: list[int]) -> None:
        super().__init__(0, 0, [])
        self.path: Final = path
        self.widths: Final[list[int]] = []  # of each choice met
        self.chance = 1.0

    def copy(self) -> Dice:
        twin = BranchingDice(self.path[len(self.widths) :])
        twin.fixed = self.fixed[:]
        return twin

    def _take(self, choice: Branches) -> i64:
        depth = len(self.widths)
        if depth == len(self.path):
            self.path.append(0)
        self.widths.append(len(choice))
        outcome, chance = choice[self.path[depth]]
        self.chance *= chance
        return outcome

    def next_path(self) -> list[int] | None:
        for depth in range(len(self.widths) - 1, -1, -1):
            if self.path[depth] + 1 < self.widths[depth]:
                return [*self.path[:depth], self.path[depth] + 1]
        return None

    def pick(self, stream: i64, count: i64) -> i64:
        return self._take(_sums(1, count)) - 1

    def d20(self, stream: i64, edge: i64, need: i64 = EVERY_FACE, also: i64 = EVERY_FACE) -> i64:
        if self.fixed:
            return super().d20(stream, edge, need, also)
        self.dropped = self._take(_kept_faces(edge, need, also))
        return self.dropped

    def total(self, stream: i64, count: i64, sides: i64) -> i64:
        if self.fixed:
            return super().total(stream, count, sides)
        return self._take(_sums(count, sides))

    def top_two(
        self, stream: i64, count: i64, need: i64 = EVERY_FACE, also: i64 = EVERY_FACE
    ) -> tuple[i64, i64]:
        if self.fixed:
            return super().top_two(stream, count, need, also)
        pair = self._take(_top_pairs(count, need, also))
        return pair // 100, pair % 100

    def percentile(self, stream: i64, chance: i64) -> i64:
        if self.fixed:
            return super().percentile(stream, chance)
        return self._take(_percents(chance))


def _merged(outcomes: list[int], asked: Callable[[int], object]) -> Branches:
    """Of equally likely outcomes, the first of each kind stands for those that answer alike."""
    kinds: dict[object, list[int]] = {}
    for outcome in outcomes:
        kinds.setdefault(asked(outcome), []).append(outcome)
    return [(alike[0], len(alike) / len(outcomes)) for alike in kinds.values()]


def _answers(face: int, need: int, also: int) -> object:
    return face if need == EVERY_FACE else (face >= need, face >= also)


def _rolls(count: int) -> list[list[int]]:
    return [sorted(roll) for roll in product(range(1, 21), repeat=count)]


@lru_cache(maxsize=4096)
def _kept_faces(edge: int, need: int, also: int) -> Branches:
    faces = [roll[-1 if edge == ADVANTAGE else 0] for roll in _rolls(1 if edge == STRAIGHT else 2)]
    return _merged(faces, lambda face: _answers(face, need, also))


@lru_cache(maxsize=4)
def _pairs(count: int) -> list[int]:
    return [100 * roll[-1] + (roll[-2] if count > 1 else 0) for roll in _rolls(count)]


@lru_cache(maxsize=4096)
def _top_pairs(count: int, need: int, also: int) -> Branches:
    return _merged(
        _pairs(count), lambda n: (_answers(n // 100, need, also), _answers(n % 100, need, also))
    )


@lru_cache(maxsize=128)
def _percents(chance: int) -> Branches:
    return _merged(list(range(1, 101)), lambda face: face <= chance)


@lru_cache(maxsize=256)
def _sums(count: int, sides: int) -> Branches:
    ways = ways_to_roll(count, sides)
    every = sum(ways)
    return [(total, n / every) for total, n in enumerate(ways) if n]
