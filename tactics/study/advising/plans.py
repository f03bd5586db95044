"""Turns walks into plans: the stops that keep the team to a way in, and to the best way out."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tactics.engine.actions.locks import dc_of
from tactics.engine.dice.rolling import STRAIGHT
from tactics.engine.interface.checks import check_by
from tactics.engine.model.cast import ASSASSINATE, STEAL
from tactics.formats.building.encounter import build_encounter
from tactics.formats.specs.scenario import Scenario
from tactics.study.advising.walks import Risks, Walk, around, at, distinct_walks

_STRAY = 3  # steps by which the team's own way may leave the walk
_CHOICE = 5  # squares among which a stop is the safest
_STALKING = 6  # squares from a target, within which the script needs no plan


class Plan(NamedTuple):
    way_in: Walk
    way_out: Walk | None
    route: list[Any]  # as a scenario has it


class Planner:
    def __init__(self, scenario: Scenario, leader: int) -> None:
        assert scenario.objective
        self._encounter = build_encounter(scenario)
        self._own = Risks(scenario, leader, scenario.objective.knows)
        # The GM knows where the guards are, but the team will balk at whatever it fears.
        self._risks = Risks(scenario, leader, "patrols")
        self._risks.add(self._own)
        self._board = self._risks.board
        self._doorways = {door.square for door in self._board.layout.doors}
        self._secret = set(self._encounter.secret_doors)

    def plans(self) -> Iterator[Plan]:
        for walk in distinct_walks(self._risks, list(self._hopeless_doors())):
            if self._encounter.objective.kind == ASSASSINATE:
                walk = walk.short_by(_STALKING)
            # Until a stop past this, it could still go in by another way.
            entry = walk.gates[0].step if walk.gates else len(walk.squares) // 3
            unknown = self._secret - {gate.door for gate in walk.gates}
            searches = {gate.step: gate.place for gate in walk.gates if gate.door in self._secret}
            route: list[Any] = []
            for step in self._stops(walk, entry, list(searches), unknown):
                stop: Any = at(self._board, walk.squares[step])
                if step in searches:
                    stop = {"at": stop, "do": "search", "to": at(self._board, searches[step])}
                route.append(stop)
            if out := self._way_out(walk):
                stops = (out.squares[step] for step in self._stops(out, -1, [], unknown))
                route += ({"at": at(self._board, square), "after_loot": True} for square in stops)
            if route:
                yield Plan(walk, out, route)

    def _way_out(self, way_in: Walk) -> Walk | None:
        """Left to itself, it might leave past a guard that it never met. It opens no new lock."""
        goal, risks = self._encounter.objective, self._risks
        if goal.kind != STEAL or len(goal.loot) > 1:
            return None
        shut = {*self._secret, *self._encounter.locked_doors} - {g.door for g in way_in.gates}
        return risks.walk(way_in.squares[-1], goal.exits, risks.tolls, sorted(shut))

    def _hopeless_doors(self) -> Iterator[int]:
        team = [r for r in self._encounter.cast if r.team == self._encounter.objective.team]

        def best(skill: str) -> int:
            creatures = (role.creature for role in team)
            return max(check_by(c, getattr(c, skill), STRAIGHT).highest() for c in creatures)

        for number, door in enumerate(self._board.layout.doors):
            opens = (
                any(number in role.keys for role in team)
                or best("lockpick") >= dc_of(self._board, number, False)
                or best("strength") >= dc_of(self._board, number, True)
            )
            if not opens or best("perception") < door.secret_dc:
                yield number

    def _stops(self, walk: Walk, entry: int, searches: list[int], unknown: set[int]) -> list[int]:
        """Places in the walk. They are few, since each costs the team some freedom to dodge.

        One comes soon after the `entry`, unless that is -1, and one at each of the `searches`.
        """
        last, needed = len(walk.squares) - 1, max([entry + (entry >= 0), *searches])
        stops, here = [], -1
        while here < needed or not self._keeps(walk, here, last, unknown):
            limits = [last, *(step for step in searches if step > here)]
            limits += [entry + _CHOICE] * (here <= entry and entry >= 0)
            steps: list[int] = []
            for step in range(here + 1, min(limits) + 1):
                if steps and not self._keeps(walk, here, step, unknown):
                    break
                steps += [step] * (walk.squares[step] not in self._doorways)
            if not steps:
                break
            risks = {step: self._risks.staying[walk.squares[step]] for step in steps[-_CHOICE:]}
            safest = min(reversed(risks), key=risks.__getitem__)
            stops.append(here := steps[-1] if steps[-1] in searches else safest)
        return stops

    def _keeps(self, walk: Walk, first: int, last: int, unknown: set[int]) -> bool:
        """Whether the team would go from the one place in it to the other much as it does.

        That must hold whether it is wary or in a hurry, and whatever it has learnt of the guards.
        """
        squares = walk.squares[max(0, first) : last + 1]
        moods = ((), self._own.tolls, self._risks.tolls)
        own = (self._own.walk(squares[0], squares[-1:], tolls, unknown) for tolls in moods)
        ground = around(self._board, squares, _STRAY)
        return all(each and ground.issuperset(each.squares) for each in own)
