"""Checks that a scenario's parts fit together, and builds the encounter that the engine plays."""

from functools import lru_cache

from tactics.engine.encounter import Encounter, Objective, Role
from tactics.formats.chart import Chart
from tactics.formats.errors import Where, fold, shown
from tactics.formats.map import MapSpec
from tactics.formats.scenario import ObjectiveSpec, Scenario, UnitSpec
from tactics.formats.values import Place
from tactics.world.board import Board
from tactics.world.layout import Layout
from tactics.world.measure import NOWHERE


# A board's tables fill as it is played on, so a process keeps it across chunks and rulesets.
@lru_cache(maxsize=3)
def _board(layout: Layout, muffle: int) -> Board:
    return Board(layout, muffle=muffle)


@lru_cache(maxsize=3)
def _chart(spec: MapSpec, file: str) -> Chart:
    return Chart(spec, Where(file) / "map")


def chart_of(scenario: Scenario) -> Chart:
    return _chart(scenario.map, scenario.file)


def build_encounter(scenario: Scenario) -> Encounter:
    return _build(scenario)[0]


def warn_of_doubts(scenario: Scenario) -> None:
    """Apart from building, which every worker does."""
    for where, cause in _build(scenario)[1]:
        where.warn(cause)


@lru_cache(maxsize=8)
def _build(scenario: Scenario) -> tuple[Encounter, list[tuple[Where, str]]]:
    rules = scenario.rules.build()
    chart = chart_of(scenario)
    casting = _Casting(scenario, chart, _board(chart.layout, rules.muffle))
    objective = casting.objective(scenario.objective) if scenario.objective else None
    return Encounter(
        casting.board, rules, casting.cast, objective, scenario.max_rounds
    ), casting.doubts


def check_playable(scenario: Scenario) -> None:
    """A battle needs more than a drawn scene does."""
    if scenario.objective is None:
        Where(scenario.file).refuse("a battle needs an [objective], with a team and a kind")
    for unit in scenario.units:
        if unit.agent is None:
            scenario.where(unit).refuse('has no agent. Give it one, as in agent = "patrol".')
    build_encounter(scenario)


def _and_more(count: int) -> str:
    return f" and {count - 1} more" if count > 1 else ""


class _Casting:
    """Puts the cast and the objective on the board."""

    def __init__(self, scenario: Scenario, chart: Chart, board: Board) -> None:
        self.board = board
        self.cast: list[Role] = []
        self.doubts: list[tuple[Where, str]] = []
        self._scenario = scenario
        self._chart = chart
        self._teams: dict[str, str] = {}  # each as it was first spelt
        self._landmarks: list[int] = []  # one square of each separate region met so far
        for unit in scenario.units:
            self.cast.append(self._role(unit))

    def _role(self, unit: UnitSpec) -> Role:
        where = self._scenario.where(unit)
        start = self._standing(self._chart.square(unit.at, where / "at"), where / "at")
        for other in self.cast:
            if other.id == fold(unit.id):
                where.refuse("another unit has this id")
            if other.start == start:
                (where / "at").refuse(f"{other.name} already stands on {self._chart.name(start)}")

        route = []
        for n, place in enumerate(unit.route, 1):
            stop = (where / "route").item(n)
            square = self._standing(self._chart.square(place, stop), stop)
            if self._region(square) != self._region(start):
                stop.refuse(
                    f"{self._chart.name(square)} cannot be reached from {self._chart.name(start)}"
                )
            route.append(square)
        return Role(
            fold(unit.id),  # dice follow the id, and must not follow its letter case
            self._teams.setdefault(fold(unit.team), unit.team),
            unit.creature.build(),
            start,
            name=unit.title(),
            agent=unit.agent.build().agent if unit.agent else None,
            route=tuple(route),
        )

    def objective(self, spec: ObjectiveSpec) -> Objective:
        where = Where(self._scenario.file) / "objective"
        team = (where / "team").choose(spec.team, self._teams.values(), "team")
        members = [role for role in self.cast if role.team == team]
        loot = self._squares(spec.loot, where / "loot") or self._chart.loot
        exits = self._squares(spec.exits, where / "exits") or self._chart.exits

        if spec.kind == "steal":
            self._check_goals(loot, "$", members, where / "loot")
        if spec.kind in ("steal", "reach"):
            self._check_goals(exits, ">", members, where / "exits")
            leavers = members if spec.escape == "all" else []
            self._check_ways_out(leavers, exits, where / "exits")
        if spec.kind == "fight" and len(self._teams) < 2:
            (where / "kind").refuse("a fight needs units on another team")
        target = self._target(spec, team, where / "target") if spec.kind == "assassinate" else -1
        return Objective(
            team,
            spec.kind,
            loot=loot,
            loot_dc=spec.loot_dc,
            exits=exits,
            target=target,
            target_start=self.cast[target].start if target >= 0 else NOWHERE,
            escape=spec.escape,
            fail_on="" if spec.fail_on == "nothing" else spec.fail_on,
        )

    def _target(self, spec: ObjectiveSpec, team: str, where: Where) -> int:
        if not spec.target:
            where.refuse("is missing. Give the id of the unit to assassinate.")
        ids = [unit.id for unit in self._scenario.units]
        target = ids.index(where.choose(spec.target, ids, "unit"))
        if self.cast[target].team == team:
            where.refuse(f"{shown(spec.target)} is on the objective's own team")
        return target

    def _check_goals(
        self, squares: tuple[int, ...], sign: str, members: list[Role], where: Where
    ) -> None:
        if not squares:
            where.refuse(f"this objective needs some. Draw {sign} on the grid, or give [x, y].")
        regions = {self._region(member.start) for member in members}
        cut_off = [s for s in squares if self._region(self._standing(s, where)) not in regions]
        if cut_off:
            cause = (
                f"{self._chart.name(cut_off[0])}{_and_more(len(cut_off))} cannot be reached by "
                f"{members[0].team}: walls, windows or low obstacles close every way"
            )
            self.doubts.append((where, cause))

    def _check_ways_out(self, leavers: list[Role], exits: tuple[int, ...], where: Where) -> None:
        regions = {self._region(square) for square in exits}
        shut_in = [role for role in leavers if self._region(role.start) not in regions]
        if shut_in:
            first = f"{shut_in[0].name} at {self._chart.name(shut_in[0].start)}"
            self.doubts.append((where, f"{first}{_and_more(len(shut_in))} can reach no exit"))

    def _squares(self, places: tuple[Place, ...], where: Where) -> tuple[int, ...]:
        found = (self._chart.squares(place, where) for place in dict.fromkeys(places))
        return tuple(dict.fromkeys(square for squares in found for square in squares))

    def _standing(self, square: int, where: Where) -> int:
        if not self.board.standable(square):
            where.refuse(f"{self._chart.name(square)} {self._chart.obstacle(square)}")
        return square

    def _region(self, square: int) -> int:
        """The same for all squares that a walk joins. Each region is flooded only once."""
        for landmark in self._landmarks:
            if self.board.paths.walk_feet(square, landmark) is not None:
                return landmark
        self._landmarks.append(square)
        return square
