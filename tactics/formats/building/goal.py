"""Puts a scenario's objective on the board, and checks that its team can meet it."""

from tactics.engine.model.cast import Objective, Role
from tactics.formats.building.site import Site
from tactics.formats.parsing.errors import Where, shown
from tactics.formats.parsing.values import Place
from tactics.formats.specs.scenario import ObjectiveSpec, UnitSpec
from tactics.world.measure import NOWHERE

# The keys that only some kinds heed. Exits serve every kind, for those who flee.
_HEEDED_BY = {
    "loot": ("steal",),
    "loot_dc": ("steal",),
    "target": ("assassinate",),
    "escape": ("steal", "reach"),
}


def build_objective(spec: ObjectiveSpec, site: Site, cast: list[Role]) -> Objective:
    return _Goal(site, cast).objective(spec)


def and_more(count: int) -> str:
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
        members = [role for role in self._cast if role.team == team and role.master < 0]
        loot = self._squares(spec.loot, where / "loot") or self._chart.loot
        exits = self._squares(spec.exits, where / "exits") or self._chart.exits

        needed = self._must_escape(spec, team, where / "escape")
        self._check_keys(spec, where)
        if spec.fail_on == "alarm" and not self._site.has_alarm:
            self._site.doubts.append(
                (where / "fail_on", "no alarm can be rung: the map has no bell")
            )
        if spec.kind == "steal":
            self._check_goals(loot, "$", members, where / "loot")
            if all(role.creature.animal for role in members):
                self._site.doubts.append((where / "loot", f"none of {team} has hands to take it"))
        if spec.kind in ("steal", "reach"):
            self._check_goals(exits, ">", members, where / "exits")
            leavers = members if spec.escape == "all" else [self._cast[n] for n in needed]
            self._check_ways_out(leavers, exits, where / "exits")
            # If any one may leave, scripts matter only when none of them would.
            anyone = spec.escape == "any" and len(self._stayers(members)) == len(members)
            self._check_scripts(members if anyone else leavers)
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
            knows=spec.knows,
        )

    def _check_keys(self, spec: ObjectiveSpec, where: Where) -> None:
        bare = ObjectiveSpec(spec.team, spec.kind)
        for key, kinds in _HEEDED_BY.items():
            if spec.kind not in kinds and getattr(spec, key) != getattr(bare, key):
                cause = (
                    f'has no part in winning when the kind is "{spec.kind}". '
                    f"It is for {' and '.join(map(shown, kinds))}."
                )
                self._site.doubts.append((where / key, cause))

    def _must_escape(self, spec: ObjectiveSpec, team: str, where: Where) -> tuple[int, ...]:
        if isinstance(spec.escape, str):
            return ()
        if spec.kind not in ("steal", "reach"):
            where.refuse(f'nobody has to get out when the kind is "{spec.kind}"')
        needed = {self._site.unit(name, where): name for name in spec.escape}
        for index, name in needed.items():
            if self._cast[index].team != team:
                where.refuse(f"{shown(name)} is not on the objective's team")
            if self._cast[index].master >= 0:
                where.refuse(f"{shown(name)} is a familiar, and has no part in winning")
        return tuple(needed)

    def _target(self, spec: ObjectiveSpec, team: str, where: Where) -> int:
        if not spec.target:
            where.refuse("is missing. Give the id of the unit to assassinate.")
        target = self._site.unit(spec.target, where)
        if self._cast[target].team == team:
            where.refuse(f"{shown(spec.target)} is on the objective's own team")
        if self._cast[target].master >= 0:
            where.refuse(f"{shown(spec.target)} is a familiar, and has no part in winning")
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
                f"{self._chart.name(cut_off[0])}{and_more(len(cut_off))} cannot be reached by "
                f"{members[0].team}: walls, windows or low obstacles close every way"
            )
            self._site.doubts.append((where.on(self._chart.xy(cut_off[0])), cause))

    def _check_ways_out(self, leavers: list[Role], exits: tuple[int, ...], where: Where) -> None:
        regions = {self._site.region(square) for square in exits}
        shut_in = [role for role in leavers if self._site.region(role.start) not in regions]
        if shut_in:
            first = f"{shut_in[0].name} at {self._chart.name(shut_in[0].start)}"
            where = where.on(self._chart.xy(shut_in[0].start))
            self._site.doubts.append((where, f"{first}{and_more(len(shut_in))} can reach no exit"))

    def _stayers(self, roles: list[Role]) -> list[UnitSpec]:
        """Those whose scripts never take an exit."""
        units = zip(self._site.scenario.units, self._cast, strict=True)
        return [u for u, role in units if u.agent and not u.agent.may("grab") and role in roles]

    def _check_scripts(self, leavers: list[Role]) -> None:
        for unit in self._stayers(leavers):
            cause = (
                'is on the objective\'s team, but will never leave: its script has no "grab". '
                'Change its team, or give it agent = "ghost".'
            )
            self._site.doubts.append((self._site.scenario.where(unit), cause))

    def _squares(self, places: tuple[Place, ...], where: Where) -> tuple[int, ...]:
        found = (self._chart.squares(place, where) for place in dict.fromkeys(places))
        return tuple(dict.fromkeys(square for squares in found for square in squares))
