"""The maps that a page's scripts draw on. Batches that share a map or a picture store it once."""

from functools import partial
from typing import Any

from tactics.engine.battle import Battle
from tactics.engine.model.unit import Unit
from tactics.formats.building.encounter import build_encounter, chart_of
from tactics.formats.specs.scenario import Scenario
from tactics.report.maps.backdrop import backdrop
from tactics.report.maps.svg import ground, line_through, sample
from tactics.study.looking.floor_plan import FloorPlan, span_of, walks


class Grounds:
    """`page/stage.js` reads `data`, and fills the groups that are left empty here."""

    def __init__(self) -> None:
        self.data: dict[str, list[Any]] = {"pictures": [], "maps": []}
        self._maps: dict[object, int] = {}
        self._pictures: dict[object, int] = {}

    def number(self, scenario: Scenario) -> int:
        key = scenario.map, scenario.units, scenario.objective
        if key not in self._maps:
            self._maps[key] = len(self._maps)
            self.data["maps"].append(self._drawn(scenario))
        return self._maps[key]

    def _picture(self, scenario: Scenario) -> int:
        sheets = scenario.map.sheets()
        if sheets not in self._pictures:
            self._pictures[sheets] = len(self._pictures)
            self.data["pictures"].append(backdrop(sheets))
        return self._pictures[sheets]

    def _drawn(self, scenario: Scenario) -> dict[str, Any]:
        battle, number = Battle(build_encounter(scenario)), self._picture(scenario)
        pictured = bool(self.data["pictures"][number])
        drawn = stage_of(scenario, battle, pictured, over='<g class="m-over"/>')
        return drawn | {"picture": number, "cast": [_member(battle, unit) for unit in battle.units]}


def stage_of(
    scenario: Scenario, battle: Battle, pictured: bool, *, over: str = "", under: str = ""
) -> dict[str, Any]:
    """One map, for `page/stage.js`. `over` and `under` go into it as the battle starts."""
    plan, picture = FloorPlan(battle), '<g class="m-picture"/>' * pictured
    draw = partial(ground, battle.encounter, picture=picture, floors=chart_of(scenario).floors)
    return {
        "width": battle.board.width,
        "height": battle.board.height,
        "start": draw(over=over, under=under),
        "bare": draw(light=False, doors=False),
        "legend": [(kind, plan.meaning(kind), sample(kind)) for kind in plan.kinds()],
    }


def _member(battle: Battle, unit: Unit) -> dict[str, Any]:
    return {
        "name": unit.name,
        "intruder": battle.is_intruder(unit),
        "square": unit.role.start,
        "span": span_of(battle, unit),
        "awaited": unit.awaited,
        "round": route_line(battle, unit) if unit.team != battle.side else "",
    }


def route_line(battle: Battle, unit: Unit) -> str:
    return "".join(line_through(piece, battle.board.width) for piece in walks(battle, unit))
