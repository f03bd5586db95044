"""Who takes part: a scenario without the units that are marked `absent`."""

from typing import TypeVar

from msgspec.structs import replace

from tactics.engine.actions.verbs import ACTION_NAMES, VERBS
from tactics.formats.parsing.errors import Where, fold, shown
from tactics.formats.specs.casts import CastSpec
from tactics.formats.specs.route import StopSpec
from tactics.formats.specs.scenario import Scenario, UnitSpec

_Cast = TypeVar("_Cast", bound=CastSpec)


def without_absentees(scenario: Scenario) -> Scenario:
    if not any(unit.absent for unit in scenario.units):
        return scenario
    units, goal = list(scenario.units), scenario.objective
    while gone := next((unit for unit in units if unit.absent), None):
        units.remove(gone)
        _close_ranks(units, gone)
        units = [_doing_without(unit, fold(gone.id)) for unit in units]
    if not units:
        (Where(scenario.file) / "unit").refuse("every unit is absent")

    absent = {fold(unit.id) for unit in scenario.units} - {fold(unit.id) for unit in units}
    if goal and goal.kind == "assassinate" and fold(goal.target) in absent:
        (Where(scenario.file) / "objective" / "target").refuse(f"{shown(goal.target)} is absent")
    if goal and not isinstance(goal.escape, str):
        escape = tuple(name for name in goal.escape if fold(name) not in absent)
        if not escape:
            (Where(scenario.file) / "objective" / "escape").refuse("everyone in it is absent")
        goal = replace(goal, escape=escape)
    return replace(scenario, units=tuple(units), objective=goal)


def _doing_without(unit: UnitSpec, gone: str) -> UnitSpec:
    """A familiar stays away with its master. Nothing waits for the absent, or is done to them."""
    route = []
    for stop in unit.route:
        kept = _not_awaiting(stop, gone)
        route.append(_sparing(kept, gone) or _idle(kept))
    return replace(
        unit,
        absent=unit.absent or fold(unit.familiar_of) == gone,
        route=tuple(route),
        active_spells=tuple(filter(None, (_sparing(cast, gone) for cast in unit.active_spells))),
    )


def _not_awaiting(stop: StopSpec, who: str) -> StopSpec:
    return replace(stop, until=None) if stop.until and fold(stop.until.who) == who else stop


def _sparing(cast: _Cast, gone: str) -> _Cast | None:
    """None if it is left with nobody to be done to."""
    others = tuple(name for name in cast.also if fold(name) != gone)
    if fold(cast.target) != gone:
        return replace(cast, also=others)
    return replace(cast, target=others[0], also=others[1:]) if others else None


def _idle(stop: StopSpec) -> StopSpec:
    return StopSpec(
        stop.at, stop.wait, until=stop.until, at_most=stop.at_most, after_loot=stop.after_loot
    )


def _close_ranks(units: list[UnitSpec], gone: UnitSpec) -> None:
    """Its followers follow its leader. If it led, the first of them takes over, with its route."""
    leader = gone.follow
    followers = [n for n, unit in enumerate(units) if fold(unit.follow) == fold(gone.id)]
    for n in sorted(followers, key=lambda n: bool(units[n].familiar_of)):
        unit = units[n]
        route = unit.route if leader else unit.route or _inherited(gone, unit)
        units[n] = replace(unit, follow=leader, route=route)
        leader = leader or unit.id


def _inherited(gone: UnitSpec, heir: UnitSpec) -> tuple[StopSpec, ...]:
    """It only calls at the stops where it cannot do as the other would have."""
    stops = (_not_awaiting(stop, fold(heir.id)) for stop in gone.route)
    return tuple(stop if _can_do(heir, stop) else _idle(stop) for stop in stops)


def _can_do(unit: UnitSpec, stop: StopSpec) -> bool:
    creature = unit.creature
    if stop.do == "attack":
        return bool(creature.attacks) and not unit.familiar_of
    if stop.do == "cast":
        has_slot = not stop.slot or any(creature.slots[stop.slot - 1 : stop.slot])
        return has_slot and any(spell.answers_to(stop.spell) for spell in creature.spells)
    handless = unit.familiar_of or "animal" in creature.traits
    return not (handless and VERBS[ACTION_NAMES.index(stop.do or "wait")].handy)
