"""Puts a scenario's objective on the board, and checks that its team can meet it."""

from tactics.engine.encounter import Objective, Role
from tactics.formats.errors import Where, shown
from tactics.formats.scenario import ObjectiveSpec
from tactics.formats.site import Site
from tactics.formats.values import Place
from tactics.world.measure import NOWHERE


def build_objective(spec: ObjectiveSpec, site: Site, cast: list[Role]) -> Objective:
    return _Goal(site, cast).objective(spec)


def _and_more(count: int) -> str:
    return f" and {count - 1} more" if count > 1 else ""


class _Goal:
    def __init__(self, site: Site, cast: list[Role]) -> None:
        self._site = site
        self._chart = site.chart
        self._cast = cast
        self._teams = dict.fromkeys(role.team for role in cast)

    def objective(self, spec: ObjectiveSpec) -> Objective:
        where = Where(self._site.scenario.file) / "objective"
        team = (where / "team").choose(spec.team, self._teams, "team")
        members = [role for role in self._cast if role.team == team]
        loot = self._squares(spec.loot, where / "loot") or self._chart.loot
        exits = self._squares(spec.exits, where / "exits") or self._chart.exits

        needed = self._must_escape(spec, team, where / "escape")
        if spec.fail_on == "alarm" and not self._site.board.layout.bells:
            self._site.doubts.append(
                (where / "fail_on", "no alarm can be rung: the map has no bell")
            )
        if spec.kind == "steal":
            self._check_goals(loot, "$", members, where / "loot")
        if spec.kind in ("steal", "reach"):
            self._check_goals(exits, ">", members, where / "exits")
            leavers = members if spec.escape == "all" else [self._cast[n] for n in needed]
            self._check_ways_out(leavers, exits, where / "exits")
            self._check_scripts(leavers)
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
            target_start=self._cast[target].start if target >= 0 else NOWHERE,
            escape="any" if spec.escape == "any" else "all",
            must_escape=needed,
            fail_on="" if spec.fail_on == "nothing" else spec.fail_on,
        )

    def _must_escape(self, spec: ObjectiveSpec, team: str, where: Where) -> tuple[int, ...]:
        if isinstance(spec.escape, str):
            return ()
        if spec.kind not in ("steal", "reach"):
            where.refuse(f'nobody has to get out when the kind is "{spec.kind}"')
        needed = {self._site.unit(name, where): name for name in spec.escape}
        for index, name in needed.items():
            if self._cast[index].team != team:
                where.refuse(f"{shown(name)} is not on the objective's team")
        return tuple(needed)

    def _target(self, spec: ObjectiveSpec, team: str, where: Where) -> int:
        if not spec.target:
            where.refuse("is missing. Give the id of the unit to assassinate.")
        target = self._site.unit(spec.target, where)
        if self._cast[target].team == team:
            where.refuse(f"{shown(spec.target)} is on the objective's own team")
        return target

    def _check_goals(
        self, squares: tuple[int, ...], sign: str, members: list[Role], where: Where
    ) -> None:
        if not squares:
            where.refuse(f"this objective needs some. Draw {sign} on the grid, or give [x, y].")
        regions = {self._site.region(member.start) for member in members}
        cut_off = [
            s for s in squares if self._site.region(self._site.standing(s, where)) not in regions
        ]
        if cut_off:
            cause = (
                f"{self._chart.name(cut_off[0])}{_and_more(len(cut_off))} cannot be reached by "
                f"{members[0].team}: walls, windows or low obstacles close every way"
            )
            self._site.doubts.append((where, cause))

    def _check_ways_out(self, leavers: list[Role], exits: tuple[int, ...], where: Where) -> None:
        regions = {self._site.region(square) for square in exits}
        shut_in = [role for role in leavers if self._site.region(role.start) not in regions]
        if shut_in:
            first = f"{shut_in[0].name} at {self._chart.name(shut_in[0].start)}"
            self._site.doubts.append((where, f"{first}{_and_more(len(shut_in))} can reach no exit"))

    def _check_scripts(self, leavers: list[Role]) -> None:
        scenario = self._site.scenario
        for unit, role in zip(scenario.units, self._cast, strict=True):
            does = {rule.do for rule in unit.agent.priority} if unit.agent else set()
            if does & {"patrol", "keep-post"} and "grab" not in does and role in leavers:
                cause = (
                    "is on the objective's team, but has a guard's script and will never leave. "
                    'Change its team, or give it agent = "ghost".'
                )
                self._site.doubts.append((scenario.where(unit), cause))

    def _squares(self, places: tuple[Place, ...], where: Where) -> tuple[int, ...]:
        found = (self._chart.squares(place, where) for place in dict.fromkeys(places))
        return tuple(dict.fromkeys(square for squares in found for square in squares))
