"""Turns each walk into a plan for the team, and says what lies on it and where it breaks."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Any

from tactics.engine.actions.locks import dc_of
from tactics.engine.dice.rolling import STRAIGHT
from tactics.engine.interface.checks import check_by, passive_perception
from tactics.engine.model.cast import ASSASSINATE, FIGHT, STEAL
from tactics.formats.building.encounter import build_encounter
from tactics.formats.specs.scenario import Scenario
from tactics.study.advising.advice import Break, Hurdle, Way
from tactics.study.advising.trials import Idea
from tactics.study.advising.walks import Gate, Risks, Walk, around, distinct_walks
from tactics.study.statistics.intervals import Estimate
from tactics.study.survey import Survey
from tactics.world.measure import STAIRS

_STRAY = 3  # steps by which the team's own way may leave the walk
_CHOICE = 5  # squares among which a stop is the safest
_STALKING = 6  # squares from a target, within which the script needs no plan
_ONE_PLACE = 2  # squares within which finds count as one break
_WATCHERS = 3
_TAKEN = 0.15  # of the battles


class Ways:
    def __init__(self, scenario: Scenario) -> None:
        assert scenario.objective
        self._scenario = scenario
        self._encounter = encounter = build_encounter(scenario)
        self._team = [role for role in encounter.cast if role.team == encounter.objective.team]
        self._leaders = [
            encounter.cast.index(role) for role in self._team if role.follow < 0 and role.master < 0
        ]
        self._walks: dict[Idea, Walk] = {}
        self._inside: dict[Idea, int] = {}  # the first stop past its way in
        if encounter.objective.kind == FIGHT or not self._leaders:
            return
        self._risks = Risks(scenario, self._leaders[0], "patrols")
        self._own = Risks(scenario, self._leaders[0], scenario.objective.knows)
        # The GM knows where the guards are, but the team will balk at whatever it fears.
        self._risks.add(self._own)
        self._board = self._risks.board
        self._doorways = {door.square for door in self._board.layout.doors}
        for walk in distinct_walks(self._risks, list(self._hopeless_doors())):
            if stops := self._stops(walk):
                route = [self._stop(walk, step) for step in stops]
                entrance = walk.gates[0].place if walk.gates else -1
                idea = Idea(self._described(walk), self._settings(route), square=entrance)
                inside = next((step for step in stops if step > _entry(walk)), stops[-1])
                self._walks[idea], self._inside[idea] = walk, walk.squares[inside]

    def ideas(self) -> list[Idea]:
        """Each one's square is that of its first gate, if it has any."""
        return list(self._walks)

    def is_taken(self, idea: Idea, survey: Survey) -> bool:
        """Whether the team gets in by it, at times. It may balk, and find another way."""
        return survey.walked[self._inside[idea]] >= _TAKEN * survey.battles

    def way(self, idea: Idea, metrics: dict[str, Estimate], survey: Survey) -> Way:
        walk = self._walks[idea]
        path = [[self._at(walk.squares[0])]]
        for here, there in pairwise(walk.squares):
            path += [[]] * (self._board.neighbour(here, STAIRS) == there)
            path[-1].append(self._at(there))
        found = self._break(survey), list(self._hurdles(walk)), dict(self._watchers(survey))
        return Way(idea.description, idea.settings, metrics, path, *found)

    # The plan

    def _hopeless_doors(self) -> Iterator[int]:
        def best(skill: str) -> int:
            creatures = (role.creature for role in self._team)
            return max(check_by(c, getattr(c, skill), STRAIGHT).highest() for c in creatures)

        for number, door in enumerate(self._board.layout.doors):
            opens = (
                any(number in role.keys for role in self._team)
                or best("lockpick") >= dc_of(self._board, number, False)
                or best("strength") >= dc_of(self._board, number, True)
            )
            if not opens or best("perception") < door.secret_dc:
                yield number

    def _settings(self, route: list[Any]) -> dict[str, Any]:
        """Others who lead go the same way, unless they have a plan of their own."""
        units = [self._scenario.units[number] for number in self._leaders]
        return {f"unit.{u.id}.route": route for u in units if u is units[0] or not u.route}

    def _stops(self, walk: Walk) -> list[int]:
        """The fewest that keep the team to the walk: each costs it some freedom to dodge."""
        last, entry = len(walk.squares) - 1, _entry(walk)
        latest = last - (_STALKING if self._encounter.objective.kind == ASSASSINATE else 0)
        searches = [gate.step for gate in walk.gates if self._is_secret(gate)]
        stops, here = [], -1
        while here < max([entry + 1, *searches]) or not self._keeps(walk, here, last):
            limits = [latest, *(step for step in searches if step > here)]
            steps = self._within_reach(
                walk, here, min(limits + [entry + _CHOICE] * (here <= entry))
            )
            if not steps:
                break
            risks = {step: self._risks.staying[walk.squares[step]] for step in steps[-_CHOICE:]}
            here = (
                steps[-1] if steps[-1] in searches else min(reversed(risks), key=risks.__getitem__)
            )
            stops.append(here)
        return stops

    def _stop(self, walk: Walk, step: int) -> Any:
        at = self._at(walk.squares[step])
        secret = [gate for gate in walk.gates if gate.step == step and self._is_secret(gate)]
        return {"at": at, "do": "search", "to": self._at(secret[0].place)} if secret else at

    def _within_reach(self, walk: Walk, here: int, limit: int) -> list[int]:
        """The places in the walk where it could stop next, and would come to by the walk."""
        steps: list[int] = []
        for step in range(here + 1, limit + 1):
            if steps and not self._keeps(walk, here, step):
                break
            if walk.squares[step] not in self._doorways:
                steps.append(step)
        return steps

    def _keeps(self, walk: Walk, first: int, last: int) -> bool:
        """Whether the team would go from the one place in it to the other much as it does."""
        first = max(0, first)
        gates = [gate for gate in walk.gates if first <= gate.step < last]
        unknown = set(self._encounter.secret_doors) - {gate.door for gate in gates}
        own = self._own.walk(walk.squares[first], [walk.squares[last]], self._own.tolls, unknown)
        ground = around(self._board, walk.squares[first : last + 1], _STRAY)
        return own is not None and ground.issuperset(own.squares)

    def _is_secret(self, gate: Gate) -> bool:
        return gate.door in self._encounter.secret_doors

    # What is said of it

    def _described(self, walk: Walk) -> str:
        place = self._board.place
        if not walk.gates:
            thirds = (walk.squares[n * len(walk.squares) // 3] for n in (1, 2))
            return f"With no door to pass, by {' and '.join(map(place, thirds))}"
        runs = []
        for noun, gates in groupby(walk.gates, self._noun):
            *places, final = (place(gate.place) for gate in gates)
            several = f"{noun.removesuffix('s')}s at {', '.join(places)} and"
            runs.append(f"the {several if places else f'{noun} at'} {final}")
        return f"By {', then '.join(runs)}"

    def _noun(self, gate: Gate) -> str:
        if self._is_secret(gate):
            return "secret door"
        return "locked door" if gate.door in self._encounter.locked_doors else gate.kind

    def _hurdles(self, walk: Walk) -> Iterator[Hurdle]:
        goal = self._encounter.objective
        for gate in walk.gates:
            at = self._at(gate.place)
            if gate.dc:
                yield Hurdle("climb", gate.dc, at)
            if self._is_secret(gate):
                yield Hurdle("find the door", self._board.layout.doors[gate.door].secret_dc, at)
            if gate.door in self._encounter.locked_doors:
                yield Hurdle("pick the lock", dc_of(self._board, gate.door, False), at)
                yield Hurdle("force the lock", dc_of(self._board, gate.door, True), at)
        if goal.kind == STEAL and goal.loot_dc:
            loot = min(goal.loot, key=lambda square: self._board.apart(square, walk.squares[-1]))
            yield Hurdle("find the loot", goal.loot_dc, self._at(loot))

    def _watchers(self, survey: Survey) -> Iterator[tuple[str, int]]:
        finders: Counter[int] = Counter()
        for find, count in sorted(survey.finds.items()):
            finders[find.finder] += count
        for finder, _ in finders.most_common(_WATCHERS):
            role = self._encounter.cast[finder]
            yield role.name, passive_perception(role.creature, STRAIGHT, True)

    def _break(self, survey: Survey) -> Break | None:
        finds = sorted(survey.finds.items())

        def near(finder: int, square: int) -> Counter[str]:
            causes: Counter[str] = Counter()
            for find, count in finds:
                if find.finder == finder and self._board.apart(find.square, square) <= _ONE_PLACE:
                    causes[find.cause] += count
            return causes

        if not finds:
            return None
        worst, _ = max(finds, key=lambda at: (near(at[0].finder, at[0].square).total(), at[1]))
        causes, unit = near(worst.finder, worst.square), self._scenario.units[worst.finder]
        ((cause, _),) = causes.most_common(1)
        share = survey.share(causes.total())
        return Break(unit.id, unit.title(), cause, self._at(worst.square), share)

    def _at(self, square: int) -> list[int]:
        return [self._board.x(square), self._board.y(square)]


def _entry(walk: Walk) -> int:
    """The last place in it at which the team could still go in by another way."""
    return walk.gates[0].step if walk.gates else len(walk.squares) // 3
