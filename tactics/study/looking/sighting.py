"""The function behind `tactics look`."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tactics.engine.actions.casting import cast_beforehand
from tactics.engine.battle import Battle
from tactics.engine.model.unit import Unit
from tactics.engine.perception import attention
from tactics.formats.building.encounter import build_encounter
from tactics.formats.building.map_doubts import doubts_about
from tactics.formats.building.stage import Stage
from tactics.formats.imports import is_map
from tactics.formats.parsing import versions
from tactics.formats.parsing.errors import Where, fold, shown
from tactics.formats.parsing.values import place
from tactics.formats.specs.map import MapSpec
from tactics.formats.specs.rules import RulesSource
from tactics.formats.specs.scenario import Scenario
from tactics.formats.specs.settings import variants
from tactics.study.arguments import Source, loaded, one_ruleset
from tactics.study.looking.floor_plan import body_of, light_of
from tactics.study.looking.kinds import terrain_kind
from tactics.study.looking.new_scenario import imported_map, map_key
from tactics.study.looking.overlays import Overlay, hiding_of, senses_of
from tactics.world.blockers import NO_DOOR, Segment
from tactics.world.measure import COVER_NAMES, FINE, FOOT, LIGHT_NAMES, NOWHERE
from tactics.world.sight import cover_of, in_sight
from tactics.world.veils import DARKNESS, FOG, screens

if TYPE_CHECKING:
    import pandas

Spot = str | tuple[int, int]
_COORDINATES = re.compile(r"[\[(]?\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*[\])]?")


@dataclass(frozen=True)
class Line:
    """Cover and light are those at the far end. Sight is line of sight, whatever the light."""

    feet: float
    walk_feet: float | None
    sight: bool
    cover: str
    light: str


@dataclass(frozen=True)
class Sighting:
    """A map as the battle starts. Fields that begin with an underscore are for drawing it."""

    scenario: str
    rules: str
    width: int
    height: int
    doors: int
    lights: int
    line: Line | None
    assumed: tuple[str, ...]
    _map: MapSpec = field(repr=False)
    _floors: list[tuple[str, int, int]] = field(repr=False)
    _battle: Battle = field(repr=False)
    _door_ids: tuple[str, ...] = field(repr=False)
    _ends: tuple[int, ...] = field(repr=False)
    _overlay: Overlay | None = field(repr=False)

    @property
    def _walls_on_line(self) -> list[str]:
        """The ids of those that were imported, and are not removed."""
        if not (self._map.imported and self._ends):
            return []
        removed = {fold(wall.id) for wall in self._map.wall if wall.remove}
        squares = (divmod(end, self.width) for end in self._ends)
        ax, ay, bx, by = (n * FINE + FINE // 2 for y, x in squares for n in (x, y))
        return [
            named.id
            for named in self._map.imported.walls
            for wall in [named.fine()]
            if named.id not in removed
            and Segment(wall.x0, wall.y0, wall.x1, wall.y1, 0, NO_DOOR, NOWHERE).touches(
                ax, ay, bx, by
            )
        ]

    def to_dict(self) -> dict[str, Any]:
        found: dict[str, Any] = {"format": versions.RESULTS}
        found |= {key: getattr(self, key) for key in ("width", "height", "doors", "lights")}
        if self._map.imported:
            found["assumed"] = list(self.assumed)
        if self.line:
            found["line"] = asdict(self.line)
            if self._map.imported:
                found["line"]["walls"] = self._walls_on_line
        for name, values in self._overlaid().items():
            found[name] = [values[at : at + self.width] for at in range(0, len(values), self.width)]
        return found

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each square, with `senses` or `hiding` if it was asked for. Needs pandas."""
        import pandas

        layout, squares = self._battle.board.layout, range(self.width * self.height)
        kinds = list(map(terrain_kind, layout.terrains))
        columns = {
            "x": [square % self.width for square in squares],
            "y": [square // self.width for square in squares],
            "terrain": [kinds[terrain] for terrain in layout.squares],
            "light": [LIGHT_NAMES[level] for level in light_of(self._battle)],
        }
        return pandas.DataFrame(columns | self._overlaid())

    def _overlaid(self) -> dict[str, list[Any]]:
        """By square, under the overlay's key."""
        if self._overlay is None:
            return {}
        if self._overlay.chances:
            return {"hiding": self._overlay.chances}
        return {"senses": [band or None for band in self._overlay.bands]}


def look(
    scenario: Source,
    *,
    start: Spot | None = None,
    end: Spot | None = None,
    senses: str | None = None,
    hiding: str | None = None,
    rules: RulesSource | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Sighting:
    """See `tactics.look`."""
    if (start is None) != (end is None):
        Where("--from" if end is None else "--to").refuse("a line needs both --from and --to")
    if not isinstance(scenario, Scenario) and is_map(path := Path(scenario)):
        read = Scenario(str(path), imported_map(path, settings or {}), name=path.stem)
        for cause in doubts_about(read.map, build_encounter(read).board):
            Where(str(path)).warn(cause)
        settings = {key: value for key, value in (settings or {}).items() if not map_key(key)}
    else:
        read = loaded(scenario)
    stage = Stage(variants(read, [one_ruleset(rules, read)], {}, settings or {})[0])
    battle = Battle(stage.encounter)
    # Sleepers sleep and sentries face their way, but nobody rolls or looks yet.
    battle.scripted = True
    for unit in battle.units:
        attention.settle(battle, unit)
    for unit in battle.units:
        for action in unit.role.cast_before:
            cast_beforehand(battle, unit, action)
    spots = (("--from", start), ("--to", end))
    bodies = [_body(stage, battle, spot, Where(name)) for name, spot in spots if spot is not None]
    line, ends = _line(battle, *bodies) if bodies else (None, ())
    layout = battle.board.layout
    return Sighting(
        stage.scenario.name,
        stage.scenario.rules.name,
        layout.width,
        layout.height,
        len(layout.doors),
        len(layout.lamps),
        line,
        tuple(stage.scenario.map.assumed()),
        stage.scenario.map,
        stage.chart.floors,
        battle,
        stage.chart.door_ids,
        ends,
        _overlay(stage, battle, senses, hiding),
    )


def _body(stage: Stage, battle: Battle, spot: Spot, where: Where) -> list[int]:
    if isinstance(spot, str):
        spot, ids = spot.strip(), [fold(name) for name in stage.ids]
        if found := _COORDINATES.fullmatch(spot):
            spot = int(found[1]), int(found[2])
        elif fold(spot) in ids:
            return body_of(battle, battle.units[ids.index(fold(spot))])
        elif not spot.isalpha() or len(spot) > 1:
            where.refuse(
                f"takes X,Y as in 3,4, a letter on the grid or a unit's id, not {shown(spot)}"
            )
    return [stage.chart.square(place(spot, where), where)]


def _line(battle: Battle, near: list[int], far: list[int]) -> tuple[Line, tuple[int, ...]]:
    """With its ends. Distances are by two bodies' nearest squares, and the rest by their best."""
    board, scenery = battle.board, battle.scenery
    lines = {pair: board.sight.between(*pair, scenery) for pair in product(near, far)}
    start, end = min(
        lines,
        key=lambda pair: (not in_sight(lines[pair]), cover_of(lines[pair]), board.apart(*pair)),
    )
    walks = [board.paths.walk_feet(*pair) for pair in lines if all(map(board.standable, pair))]
    walk = min((feet for feet in walks if feet is not None), default=None)
    veiled = any(screens(scenery.veils, kind, start, end) for kind in (FOG, DARKNESS))
    line = Line(
        feet=_feet(min(board.distance(*pair) for pair in lines) / FOOT),
        walk_feet=None if walk is None else _feet(walk),
        sight=in_sight(lines[start, end]) and not veiled,
        cover=COVER_NAMES[cover_of(lines[start, end])],
        light=LIGHT_NAMES[board.light.at(end, scenery)],
    )
    return line, (start, end)


def _feet(feet: float) -> float:
    return int(feet) if feet.is_integer() else round(feet, 2)


def _overlay(
    stage: Stage, battle: Battle, senses: str | None, hiding: str | None
) -> Overlay | None:
    if hiding is None:
        if senses is None:
            return None
        return senses_of(battle, battle.units[stage.unit(senses, Where("--senses"))])
    hider = battle.units[stage.unit(hiding, Where("--hiding"))]
    observers: list[Unit] = [u for u in battle.units if u.active and u.team != hider.team]
    if senses is not None:
        observers = [battle.units[stage.enemy(senses, hider.index, Where("--senses"))]]
    if not observers:
        Where("--hiding").refuse(f"{shown(hiding)} has no enemy on the map to hide from")
    return hiding_of(battle, hider, observers)
