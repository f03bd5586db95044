"""Checks that a scenario's parts fit together, and builds the encounter that the engine plays."""

from functools import lru_cache

from msgspec.structs import replace

from tactics.engine.encounter import Encounter, Objective, Role, Waypoint
from tactics.formats import floors
from tactics.formats.chart import Chart
from tactics.formats.errors import Where, fold, shown
from tactics.formats.imports.doubts import doubts_about
from tactics.formats.map import MapSpec
from tactics.formats.party import without_absentees
from tactics.formats.route import StopSpec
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
    if unsettled := scenario.map.unsettled():
        (Where(scenario.file) / "map").warn(
            f"assumed {', '.join(unsettled)}. Give these keys to confirm or change them; "
            "`tactics look` says what they mean."
        )
    for cause in doubts_about(scenario.map, build_encounter(scenario).board):
        Where(scenario.map.file).warn(cause)
    for where, cause in _build(scenario)[1]:
        where.warn(cause)


@lru_cache(maxsize=8)
def _build(scenario: Scenario) -> tuple[Encounter, list[tuple[Where, str]]]:
    scenario = without_absentees(scenario)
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
        if unit.agent is None and not unit.absent:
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
        self._ids = {unit.id: n for n, unit in enumerate(scenario.units)}
        self._follows = {fold(unit.id): fold(unit.follow) for unit in scenario.units}
        self._check_fittings()
        for unit in scenario.units:
            self.cast.append(self._role(unit))

    def _role(self, unit: UnitSpec) -> Role:
        where = self._scenario.where(unit)
        start = self._standing(self._chart.square(unit.at, where / "at"), where / "at")
        for other in self.cast:
            if other.id == fold(unit.id):
                where.refuse("another unit has this id")
            if other.start == start and not (unit.arrives_after or other.arrives_after):
                (where / "at").refuse(f"{other.name} already stands on {self._chart.name(start)}")

        goal = self._scenario.objective
        intrudes = goal is not None and fold(goal.team) == fold(unit.team)
        self._check_part(unit, intrudes, where)
        stops = tuple(
            self._stop(stop, start, intrudes, (where / "route").item(n))
            for n, stop in enumerate(unit.route, 1)
        )
        bonus = goal.stealth_bonus if goal and intrudes else 0
        return Role(
            fold(unit.id),  # dice follow the id, and must not follow its letter case
            self._teams.setdefault(fold(unit.team), unit.team),
            replace(unit.creature, stealth=unit.creature.stealth + bonus).build(),
            start,
            name=unit.title(),
            agent=unit.agent.build().agent if unit.agent else None,
            route=tuple(stop.square for stop in stops),
            random_start=unit.random_start,
            plan=stops if intrudes else (),
            follow=self._leader(unit, where / "follow") if unit.follow else -1,
            follow_gap=unit.follow_gap,
            keys=self._keys(unit, where / "keys"),
            facing=unit.facing,
            arrives_after=unit.arrives_after,
        )

    def _check_part(self, unit: UnitSpec, intrudes: bool, where: Where) -> None:
        for key in ("arrives_after", "random_start"):
            if intrudes and getattr(unit, key):
                (where / key).refuse("is not for the objective's own team")
        if unit.follow and not intrudes:
            (where / "follow").refuse("is only for the objective's team. Give it a route.")
        if unit.random_start and len({stop.at for stop in unit.route}) < 2:
            (where / "random_start").refuse("needs a route of two places or more")
        if unit.arrives_after and not self.board.layout.bells:
            self.doubts.append((where / "arrives_after", "it never comes: the map has no bell"))

    def _stop(self, stop: StopSpec, start: int, intrudes: bool, where: Where) -> Waypoint:
        chart, board = self._chart, self.board
        square = self._standing(chart.square(stop.at, where), where)
        if self._region(square) != self._region(start):
            where.refuse(f"{chart.name(square)} cannot be reached from {chart.name(start)}")
        if (stop.wait or stop.do) and not intrudes:
            where.refuse('only the objective\'s team can "wait" or "do" things on a route')
        to = NOWHERE if stop.to is None else chart.square(stop.to, where / "to")
        if stop.do in ("open", "close", "unlock", "force"):
            sides = [
                board.door_sides(door) if board.door_square(door) < 0 else [board.door_square(door)]
                for door in board.doors_beside(square)
            ]
            if not any(to == NOWHERE or to in squares for squares in sides):
                which = "" if to == NOWHERE else f" on {chart.name(to)}"
                where.refuse(f"no door{which} is within reach of {chart.name(square)}")
        elif to != NOWHERE:
            if board.apart(square, to) > (6 if stop.do == "throw" else 1):
                (where / "to").refuse(f"{chart.name(to)} is out of reach of {chart.name(square)}")
            if stop.do in ("douse", "light") and to not in board.lamp_squares:
                (where / "to").refuse(f"there is no lamp on {chart.name(to)}")
        return Waypoint(square, stop.wait, stop.do, to)

    def _index(self, name: str, where: Where) -> int:
        return self._ids[where.choose(name, self._ids, "unit")]

    def _leader(self, unit: UnitSpec, where: Where) -> int:
        units = self._scenario.units
        leader = self._index(unit.follow, where)
        if fold(units[leader].team) != fold(unit.team):
            where.refuse(f"{shown(unit.follow)} is on another team")
        chain = [fold(unit.id)]
        while (ahead := self._follows.get(chain[-1])) and ahead not in chain:
            chain.append(ahead)
        if ahead == chain[0]:
            where.refuse(f"nobody leads: {' follows '.join([*chain, ahead])}")
        return leader

    def _keys(self, unit: UnitSpec, where: Where) -> tuple[int, ...]:
        keys: list[int] = []
        for name in dict.fromkeys(unit.keys):
            doors = self._chart.doors(name, where)
            locked = [door for door in doors if self.board.layout.doors[door].locked_dc]
            if not locked:
                where.refuse(f"the door {shown(name)} has no lock. Give it one, as in locked = 15.")
            keys += locked
        return tuple(dict.fromkeys(keys))

    def _check_fittings(self) -> None:
        where, layout = Where(self._scenario.file) / "map", self.board.layout
        for n, bell in enumerate(layout.bells, 1):
            self._standing(bell, (where / "bell").item(n))
        for n, flight in enumerate(layout.stairs, 1):
            for end in flight:
                self._standing(end, (where / "stairs").item(n))
        for n, gap in floors.crowded(self._scenario.map.drawn(), layout.stairs):
            cause = (
                f"its floors are drawn {gap} blank square{'' if gap == 1 else 's'} apart. "
                f"Leave {floors.GAP}, or senses that pass through walls will reach across."
            )
            self.doubts.append(((where / "stairs").item(n + 1), cause))

    def objective(self, spec: ObjectiveSpec) -> Objective:
        where = Where(self._scenario.file) / "objective"
        team = (where / "team").choose(spec.team, self._teams.values(), "team")
        members = [role for role in self.cast if role.team == team]
        loot = self._squares(spec.loot, where / "loot") or self._chart.loot
        exits = self._squares(spec.exits, where / "exits") or self._chart.exits

        needed = self._must_escape(spec, team, where / "escape")
        if spec.fail_on == "alarm" and not self.board.layout.bells:
            self.doubts.append((where / "fail_on", "no alarm can be rung: the map has no bell"))
        if spec.kind == "steal":
            self._check_goals(loot, "$", members, where / "loot")
        if spec.kind in ("steal", "reach"):
            self._check_goals(exits, ">", members, where / "exits")
            leavers = members if spec.escape == "all" else [self.cast[n] for n in needed]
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
            escape="any" if spec.escape == "any" else "all",
            must_escape=needed,
            fail_on="" if spec.fail_on == "nothing" else spec.fail_on,
        )

    def _must_escape(self, spec: ObjectiveSpec, team: str, where: Where) -> tuple[int, ...]:
        if isinstance(spec.escape, str):
            return ()
        if spec.kind not in ("steal", "reach"):
            where.refuse(f'nobody has to get out when the kind is "{spec.kind}"')
        needed = {self._index(name, where): name for name in spec.escape}
        for index, name in needed.items():
            if self.cast[index].team != team:
                where.refuse(f"{shown(name)} is not on the objective's team")
        return tuple(needed)

    def _target(self, spec: ObjectiveSpec, team: str, where: Where) -> int:
        if not spec.target:
            where.refuse("is missing. Give the id of the unit to assassinate.")
        target = self._index(spec.target, where)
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
