"""The ways in, as ideas to try: what lies on each, and where it breaks."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise
from statistics import fmean
from typing import Any

from tactics.engine.actions.locks import dc_of
from tactics.engine.dice.rolling import STRAIGHT
from tactics.engine.interface.checks import passive_perception
from tactics.engine.model.cast import FIGHT, STEAL
from tactics.formats.building.encounter import build_encounter
from tactics.formats.specs.scenario import Scenario
from tactics.study.advising.advice import Break, Hurdle, Way
from tactics.study.advising.plans import Plan, Planner
from tactics.study.advising.trials import Idea
from tactics.study.advising.walks import Gate, Walk, around, at
from tactics.study.statistics.intervals import Estimate
from tactics.study.survey import Survey
from tactics.world.measure import STAIRS

_ONE_PLACE = 2  # squares within which finds count as one break
_WATCHERS = 3
_TAKEN = 0.25  # steps a battle, just past each gate
_LONG_APPROACH = 16  # squares


class Ways:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._encounter = encounter = build_encounter(scenario)
        self._board = encounter.board
        self._leaders = [
            number
            for number, role in enumerate(encounter.cast)
            if role.team == encounter.objective.team and role.follow < 0 and role.master < 0
        ]
        plannable = self._leaders and encounter.objective.kind != FIGHT
        plans = Planner(scenario, self._leaders[0]).plans() if plannable else ()
        self._plans = {self._idea(plan): plan for plan in plans}

    def ideas(self) -> list[Idea]:
        """Each one's square is that of its first gate, if it has any."""
        return list(self._plans)

    def worth_telling(self, scouted: Mapping[Idea, Survey]) -> list[Idea]:
        """Those that the team goes all of, at times. It may balk, or always be found first.

        Failing those, there is the one that it gets farthest along before it is found.
        """
        # Plans that are dropped before they part give the very same battles.
        steps = [survey.walked for survey in scouted.values()]
        gone = {
            idea: self._share_gone(idea, survey)
            for n, (idea, survey) in enumerate(scouted.items())
            if survey.walked not in steps[:n]
        }
        whole = [idea for idea in gone if gone[idea] == 1]
        cut = [i for i in gone if scouted[i].finds.total() > (1 - _TAKEN) * scouted[i].battles]
        return whole or sorted(cut, key=lambda idea: -gone[idea])[:1]

    def _share_gone(self, idea: Idea, survey: Survey) -> float:
        walk = self._plans[idea].way_in
        marks = [gate.step + 1 for gate in walk.gates] or [len(walk.squares) // 2]
        return fmean(
            sum(survey.walked[square] for square in around(self._board, [walk.squares[step]], 1))
            >= _TAKEN * survey.battles
            for step in marks
        )

    def way(self, idea: Idea, metrics: dict[str, Estimate], survey: Survey) -> Way:
        way_in, way_out, _ = self._plans[idea]
        return Way(
            idea.description,
            idea.settings,
            metrics,
            path=self._pieces(way_in),
            way_out=self._pieces(way_out) if way_out else [],
            breaks=self._break(survey),
            dcs=list(self._hurdles(way_in)),
            passive=dict(self._watchers(survey)),
        )

    def _idea(self, plan: Plan) -> Idea:
        way_in, way_out, route = plan
        words = f"In {self._described(way_in)}"
        if way_out and (gates := [gate for gate in way_out.gates if not way_in.passes(gate)]):
            words += f", and out {self._described(Walk(way_out.squares, gates))}"
        entrance = way_in.gates[0].place if way_in.gates else -1
        return Idea(words, self._settings(route, way_in.squares[0]), square=entrance)

    def _settings(self, route: list[Any], start: int) -> dict[str, Any]:
        """Others who lead go the same way, unless they have a plan, which may wait on a signal."""
        units = [self._scenario.units[number] for number in self._leaders]
        settings = {f"unit.{unit.id}.route": route for unit in units if not unit.route}
        signals = any(stop.do == "signal" for stop in units[0].route)
        opening = [{"at": at(self._board, start), "do": "signal"}] * signals
        return settings | {f"unit.{units[0].id}.route": [*opening, *route]}

    def _pieces(self, walk: Walk) -> list[list[list[int]]]:
        pieces = [[at(self._board, walk.squares[0])]]
        for here, there in pairwise(walk.squares):
            pieces += [[]] * (self._board.neighbour(here, STAIRS) == there)
            pieces[-1].append(at(self._board, there))
        return pieces

    def _described(self, walk: Walk) -> str:
        place = self._board.place
        if not walk.gates:
            thirds = (walk.squares[n * len(walk.squares) // 3] for n in (1, 2))
            return f"past {' and '.join(map(place, thirds))}"
        approach = walk.gates[0].step
        runs = [f"way of {place(walk.squares[approach // 2])}"] * (approach > _LONG_APPROACH)
        for noun, gates in groupby(walk.gates, self._noun):
            *places, final = (place(gate.place) for gate in gates)
            several = f"{noun.removesuffix('s')}s at {', '.join(places)} and"
            runs.append(f"the {several if places else f'{noun} at'} {final}")
        return f"by {', then '.join(runs)}"

    def _noun(self, gate: Gate) -> str:
        if gate.door in self._encounter.secret_doors:
            return "secret door"
        return "locked door" if gate.door in self._encounter.locked_doors else gate.kind

    def _hurdles(self, walk: Walk) -> Iterator[Hurdle]:
        goal = self._encounter.objective
        for gate in walk.gates:
            place = at(self._board, gate.place)
            if gate.dc:
                yield Hurdle("climb", gate.dc, place)
            if gate.door in self._encounter.secret_doors:
                yield Hurdle("find the door", self._board.layout.doors[gate.door].secret_dc, place)
            if gate.door in self._encounter.locked_doors:
                yield Hurdle("pick the lock", dc_of(self._board, gate.door, False), place)
                yield Hurdle("force the lock", dc_of(self._board, gate.door, True), place)
        if goal.kind == STEAL and goal.loot_dc:
            loot = min(goal.loot, key=lambda square: self._board.apart(square, walk.squares[-1]))
            yield Hurdle("find the loot", goal.loot_dc, at(self._board, loot))

    def _watchers(self, survey: Survey) -> Iterator[tuple[str, int]]:
        for finder, _ in survey.finders().most_common(_WATCHERS):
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
        worst, _ = max(finds, key=lambda f: (near(f[0].finder, f[0].square).total(), f[1]))
        causes, unit = near(worst.finder, worst.square), self._scenario.units[worst.finder]
        ((cause, _),) = causes.most_common(1)
        share = survey.share(causes.total())
        return Break(unit.id, unit.title(), cause, at(self._board, worst.square), share)
