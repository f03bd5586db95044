"""Walks to the goal that are cheap by the sneak's own prices, and really differ from each other.

Rooms are what doors, stairs and climbs part, so a walk is known by the gates that it passes.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from librt.vecs import vec
from msgspec.structs import replace
from mypy_extensions import i32

from tactics.ai.intruder import watching
from tactics.ai.memory.mind import Memory, Mind
from tactics.ai.prediction.floorplan import shut
from tactics.ai.script.runner import Script
from tactics.engine.battle import Battle
from tactics.engine.model.cast import ASSASSINATE, STEAL
from tactics.formats.building.encounter import build_encounter
from tactics.formats.parsing.errors import Where
from tactics.formats.specs.scenario import Scenario
from tactics.formats.specs.script import ScriptSpec, read_agent
from tactics.world.board import Board
from tactics.world.measure import FAR, SQUARE, STAIRS
from tactics.world.stride import OFF_THE_GROUND

_DEAREST = 1500 * SQUARE  # the toll of one square, such that no sum overflows
_POST_SQUARES = 4  # a walk past a post is risked once, over about so many squares
_GATES_SHUT = 5  # one after another, from each end of the best walk
_DETOURS = (1, 3, 9, 27)  # times the best walk's usual toll, on the ground that is already taken
_NEAR = 2  # steps within which two walks are on the same ground
_APART = 0.2  # the share of a walk that must be off another's ground; twice that by the same gates
_MOST = 6


class Gate(NamedTuple):
    kind: str  # "door", "stairs", "climb", "drop" or "flight"
    place: int
    step: int  # the place in the walk of the square before it
    door: int = -1
    dc: int = 0


@dataclass(frozen=True)
class Walk:
    squares: list[int]
    gates: list[Gate]

    def places(self) -> list[int]:
        return [gate.place for gate in self.gates]

    def passes(self, gate: Gate) -> bool:
        """In either direction: stairs have a place at each end."""
        return gate.place in (self.places() if gate.door >= 0 else self.squares)

    def short_by(self, count: int) -> "Walk":
        squares = self.squares[: max(1, len(self.squares) - count)]
        return Walk(squares, [gate for gate in self.gates if gate.step + 1 < len(squares)])


class Risks:
    """What each square costs one member, if it has or has not cased the place."""

    def __init__(self, scenario: Scenario, member: int, knows: str) -> None:
        assert scenario.objective
        told = replace(scenario, objective=replace(scenario.objective, knows=knows))
        battle = Battle(build_encounter(told))
        battle.begin()
        own = scenario.units[member].agent
        script = (own if own and own.sneaks and not own.code else _ghost()).build()
        assert isinstance(script, Script)
        view = battle.view(battle.units[member])
        mind = Mind(view, script.weights, Memory(script.tidy), True)
        prices, goal = watching.prices(mind), battle.encounter.objective
        self.board = board = view.board
        self.start = view.me.square
        self.goals = [goal.target_start] if goal.kind == ASSASSINATE else goal.exits
        if goal.kind == STEAL:
            floor = watching.study_of(mind).casing.floor
            self.goals = [square for loot in goal.loot for square in floor.within_reach(loot)]
        self.staying = [prices.staying(square) for square in range(board.size)]
        passing = (
            int(ground + post // _POST_SQUARES) * prices.pace + stay * SQUARE
            for ground, post, stay in zip(
                prices.ground.step, prices.posts.step, self.staying, strict=True
            )
        )
        # As the length of the detour that it would rather make.
        self.tolls = [min(_DEAREST, risk // prices.turn) for risk in passing]
        self._all_shut = shut(board, tuple(range(board.door_count)))

    def add(self, other: "Risks") -> None:
        self.tolls = [min(_DEAREST, a + b) for a, b in zip(self.tolls, other.tolls, strict=True)]
        self.staying = [a + b for a, b in zip(self.staying, other.staying, strict=True)]

    def walk(
        self, start: int, goals: list[int], tolls: Sequence[int], barred: Iterable[int]
    ) -> Walk | None:
        board = self.board
        field = board.paths.custom(goals, vec[i32](tolls), tuple(barred))
        if field.cost(start) == FAR:
            return None
        squares = [start]
        gates: list[Gate] = []
        while (way := field.way(squares[-1])) >= 0:
            gate = self._gate(squares[-1], way, len(squares) - 1)
            if gate and not (gates and gates[-1].place == gate.place):
                gates.append(gate)
            squares.append(board.neighbour(squares[-1], way))
        return Walk(squares, gates)

    def _gate(self, square: int, way: int, step: int) -> Gate | None:
        board, stride = self.board, self.board.stride(square, way)
        if stride & OFF_THE_GROUND:
            passage = board.passage(square, stride)
            kind = "climb" if passage.dc else "drop" if passage.fall else "flight"
            return Gate(kind, square, step, dc=passage.dc)
        if way == STAIRS:
            return Gate("stairs", square, step)
        door = board.closed_door(square, way, self._all_shut)
        return Gate("door", board.door_place(door), step, door) if door >= 0 else None


def _ghost() -> ScriptSpec:
    return read_agent("ghost", Where("advise"))


def distinct_walks(risks: Risks, barred: Sequence[int]) -> list[Walk]:
    """The best comes first. `barred` are the doors that the team could never get through."""
    best = risks.walk(risks.start, risks.goals, risks.tolls, barred)
    if best is None or len(best.squares) < 2:
        return []
    kept, grounds = [best], [around(risks.board, best.squares, _NEAR)]
    rivals = (
        _by_other_gates(risks, best, barred, 1),
        _by_other_gates(risks, best, barred, -1),
        _by_other_ground(risks, best, barred, grounds),
    )
    for walks in rivals:
        for walk in walks:
            ground = around(risks.board, walk.squares, _NEAR)
            others = zip(kept, grounds, strict=True)
            if len(kept) < _MOST and all(_differ(walk, ground, *other) for other in others):
                kept.append(walk)
                grounds.append(ground)
    return kept


def _by_other_gates(risks: Risks, best: Walk, barred: Sequence[int], order: int) -> Iterator[Walk]:
    """Shuts the first gate or the last, again and again, but for those that every walk needs."""
    walk, tolls, doors, tried = best, risks.tolls, list(barred), set()
    for _ in range(_GATES_SHUT):
        for gate in (each for each in walk.gates[::order] if each.place not in tried):
            tried.add(gate.place)
            beyond = [] if gate.door >= 0 else walk.squares[gate.step + 1 : gate.step + 2]
            dearer = _dearer(tolls, around(risks.board, beyond, _NEAR), _DEAREST)
            other = risks.walk(risks.start, risks.goals, dearer, [*doors, gate.door])
            if other and gate.place not in other.places():
                walk, tolls, doors = other, dearer, [*doors, gate.door]
                yield walk
                break
        else:
            return


def _by_other_ground(
    risks: Risks, best: Walk, barred: Sequence[int], taken: Sequence[set[int]]
) -> Iterator[Walk]:
    """For yards and archways, where there is no gate to shut. `taken` grows meanwhile."""
    usual = SQUARE + sum(risks.tolls[square] for square in best.squares) // len(best.squares)
    for times in _DETOURS:
        tolls = _dearer(risks.tolls, set().union(*taken), times * usual)
        if walk := risks.walk(risks.start, risks.goals, tolls, barred):
            yield walk


def _dearer(tolls: Sequence[int], squares: Iterable[int], more: int) -> list[int]:
    raised = list(tolls)
    for square in squares:
        raised[square] = min(_DEAREST, raised[square] + more)
    return raised


def _differ(one: Walk, its_ground: set[int], other: Walk, other_ground: set[int]) -> bool:
    apart = max(
        sum(square not in ground for square in walk.squares) / len(walk.squares)
        for walk, ground in ((one, other_ground), (other, its_ground))
    )
    return apart >= _APART * (2 if one.places() == other.places() else 1)


def around(board: Board, squares: Iterable[int], steps: int) -> set[int]:
    """The squares within so many steps on the ground, on the same side of every door."""
    all_shut = shut(board, tuple(range(board.door_count)))
    found = edge = set(squares)
    for _ in range(steps):
        edge = {
            board.neighbour(square, way)
            for square in edge
            for way in range(STAIRS)
            if board.ways(square) >> way & 1
            and not board.stride(square, way) & OFF_THE_GROUND
            and board.closed_door(square, way, all_shut) < 0
        } - found
        found = found | edge
    return found


def at(board: Board, square: int) -> list[int]:
    return [board.x(square), board.y(square)]
