"""Puts a scenario's units on the board, and checks their routes, leaders and keys."""

from tactics.engine.model.actions import NOBODY
from tactics.engine.model.cast import UNCHAINED, Role
from tactics.formats.building.plans import build_route
from tactics.formats.building.site import Site
from tactics.formats.building.spellcasting import active_actions, doubt_slots
from tactics.formats.parsing.errors import Where, fold, shown
from tactics.formats.specs.scenario import UnitSpec


def build_cast(site: Site) -> list[Role]:
    return _Casting(site).cast


class _Casting:
    def __init__(self, site: Site) -> None:
        self.cast: list[Role] = []
        self._site = site
        self._scenario = site.scenario
        self._chart = site.chart
        self._teams: dict[str, str] = {}  # each as it was first spelt
        self._follows = {fold(unit.id): fold(unit.follow) for unit in site.scenario.units}
        for unit in site.scenario.units:
            self.cast.append(self._role(unit))

    def _role(self, unit: UnitSpec) -> Role:
        where = self._scenario.where(unit)
        start = self._site.standing(self._chart.square(unit.at, where / "at"), where / "at")
        for other in self.cast:
            if other.id == fold(unit.id):
                where.refuse("another unit has this id")
            if other.start == start and not (unit.arrives_after or other.arrives_after):
                (where / "at").refuse(f"{other.name} already stands on {self._chart.name(start)}")

        number, intrudes = len(self.cast), self._scenario.intrudes(unit)
        self._check_part(unit, intrudes, where)
        doubt_slots(self._site, number, where / "slots")
        stops = build_route(self._site, number, start, where / "route")
        return Role(
            fold(unit.id),  # dice follow the id, and must not follow its letter case
            self._teams.setdefault(fold(unit.team), unit.team),
            self._site.creatures[number],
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
            master=self._master(unit, where / "familiar_of") if unit.familiar_of else NOBODY,
            chain=UNCHAINED if unit.chain is None else unit.chain,
            hidden=unit.hidden,
            cast_before=active_actions(self._site, number, where / "active_spells"),
        )

    def _check_part(self, unit: UnitSpec, intrudes: bool, where: Where) -> None:
        for key in ("arrives_after", "random_start"):
            if intrudes and getattr(unit, key):
                (where / key).refuse("is not for the objective's own team")
        if unit.chain is not None and (intrudes or unit.random_start):
            (where / "chain").refuse("is not for the objective's own team, nor with random_start")
        if unit.arrives_after and unit.active_spells:
            (where / "active_spells").refuse("is not for one who arrives later")
        if unit.follow and not intrudes:
            (where / "follow").refuse("is only for the objective's team. Give it a route.")
        if unit.random_start and len({stop.at for stop in unit.route}) < 2:
            (where / "random_start").refuse("needs a route of two places or more")
        if unit.arrives_after and not self._site.has_alarm:
            self._site.doubts.append(
                (where / "arrives_after", "it never comes: the map has no bell")
            )

    def _leader(self, unit: UnitSpec, where: Where) -> int:
        units = self._scenario.units
        leader = self._site.unit(unit.follow, where)
        if fold(units[leader].team) != fold(unit.team):
            where.refuse(f"{shown(unit.follow)} is on another team")
        chain = [fold(unit.id)]
        while (ahead := self._follows.get(chain[-1])) and ahead not in chain:
            chain.append(ahead)
        if ahead == chain[0]:
            where.refuse(f"nobody leads: {' follows '.join([*chain, ahead])}")
        return leader

    def _master(self, unit: UnitSpec, where: Where) -> int:
        number = self._site.unit(unit.familiar_of, where)
        master = self._scenario.units[number]
        if fold(master.team) != fold(unit.team):
            where.refuse(f"{shown(unit.familiar_of)} is on another team")
        if master.familiar_of:
            where.refuse(f"{shown(unit.familiar_of)} is a familiar itself")
        return number

    def _keys(self, unit: UnitSpec, where: Where) -> tuple[int, ...]:
        keys: list[int] = []
        for name in dict.fromkeys(unit.keys):
            doors = self._chart.doors(name, where)
            locked = [door for door in doors if self._site.board.layout.doors[door].locked_dc]
            if not locked:
                where.refuse(f"the door {shown(name)} has no lock. Give it one, as in locked = 15.")
            keys += locked
        return tuple(dict.fromkeys(keys))
