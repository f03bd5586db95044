"""Who takes part: a scenario without the units that are marked `absent`."""

from msgspec.structs import replace

from tactics.formats.parsing.errors import Where, fold
from tactics.formats.specs.route import StopSpec
from tactics.formats.specs.scenario import Scenario, UnitSpec


def without_absentees(scenario: Scenario) -> Scenario:
    if not any(unit.absent for unit in scenario.units):
        return scenario
    units = list(scenario.units)
    while gone := next((unit for unit in units if unit.absent), None):
        units.remove(gone)
        _close_ranks(units, gone)
        units = [_doing_without(unit, fold(gone.id)) for unit in units]
    if not units:
        (Where(scenario.file) / "unit").refuse("every unit is absent")

    goal = scenario.objective
    if goal and not isinstance(goal.escape, str):
        absent = {fold(unit.id) for unit in scenario.units if unit.absent}
        escape = tuple(name for name in goal.escape if fold(name) not in absent)
        if not escape:
            (Where(scenario.file) / "objective" / "escape").refuse("everyone in it is absent")
        goal = replace(goal, escape=escape)
    return replace(scenario, units=tuple(units), objective=goal)


def _doing_without(unit: UnitSpec, gone: str) -> UnitSpec:
    """A familiar stays away with its master. Nothing waits for the absent, or is done to them."""
    route = []
    for stop in unit.route:
        waits = stop.until is not None and fold(stop.until.who) == gone
        kept = replace(stop, until=None if waits else stop.until, also=_but(stop.also, gone))
        idle = StopSpec(stop.at, stop.wait, until=kept.until, at_most=stop.at_most)
        route.append(idle if fold(stop.target) == gone else kept)
    spells = [replace(s, also=_but(s.also, gone)) for s in unit.active_spells]
    return replace(
        unit,
        absent=unit.absent or fold(unit.familiar_of) == gone,
        route=tuple(route),
        active_spells=tuple(cast for cast in spells if fold(cast.target) != gone),
    )


def _but(names: tuple[str, ...], gone: str) -> tuple[str, ...]:
    return tuple(name for name in names if fold(name) != gone)


def _close_ranks(units: list[UnitSpec], gone: UnitSpec) -> None:
    """Its followers follow its leader. If it led, the first of them takes over, with its route."""
    leader = gone.follow
    for n, unit in enumerate(units):
        if fold(unit.follow) == fold(gone.id):
            route = unit.route if leader else unit.route or gone.route
            units[n] = replace(unit, follow=leader, route=route)
            leader = leader or unit.id
