"""The functions behind `tactics look` and `tactics new`."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any

from tactics.engine import attention
from tactics.engine.battle import Battle
from tactics.engine.state import Unit
from tactics.formats.errors import Where, fold, shown
from tactics.formats.rules import RulesSource
from tactics.formats.scenario import Scenario
from tactics.formats.schema import FORMAT
from tactics.formats.settings import variants
from tactics.formats.stage import Stage
from tactics.formats.starter import write_starter
from tactics.formats.values import place
from tactics.study.commands import Source, load, read_rulesets
from tactics.study.overlays import Overlay, hiding_of, senses_of
from tactics.world.measure import COVER_NAMES, FOOT, LIGHT_NAMES
from tactics.world.sight import cover_of, in_sight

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
class Look:
    """A map as the battle starts. Fields that begin with an underscore are for drawing it."""

    scenario: str
    rules: str
    width: int
    height: int
    doors: int
    lights: int
    line: Line | None
    _battle: Battle = field(repr=False)
    _ends: tuple[int, ...] = field(repr=False)
    _overlay: Overlay | None = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        found: dict[str, Any] = {"format": FORMAT}
        found |= {key: getattr(self, key) for key in ("width", "height", "doors", "lights")}
        if self.line:
            found["line"] = asdict(self.line)
        if overlay := self._overlay:
            bands = [band or None for band in overlay.bands]
            values = overlay.chances or bands
            rows = [values[at : at + self.width] for at in range(0, len(values), self.width)]
            found["hiding" if overlay.chances else "senses"] = rows
        return found

    def save(self, path: str | PathLike[str]) -> None:
        """Write a picture: SVG or PNG, by the name's ending."""
        # By name, because drawing is a layer above this one and is seldom needed.
        import_module("tactics.report.map_picture").save(self, Path(path))


def look(
    scenario: Source,
    *,
    start: Spot | None = None,
    end: Spot | None = None,
    senses: str | None = None,
    hiding: str | None = None,
    rules: RulesSource | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Look:
    """Survey a map, and the line from `start` to `end`: each (x, y), a letter or a unit's id.

    `senses` names a unit, to mark what it sees and hears. `hiding` names one, to mark its chance
    of hiding on each square: from its enemies, or from the one that `senses` names.
    """
    if (start is None) != (end is None):
        Where("--from" if end is None else "--to").refuse("a line needs both --from and --to")
    read = scenario if isinstance(scenario, Scenario) else load(scenario)
    rulesets = [read.rules] if rules is None else read_rulesets(rules)
    if len(rulesets) != 1:
        Where("--rules").refuse("takes one ruleset here")
    stage = Stage(variants(read, rulesets, {}, settings or {})[0])
    battle = Battle(stage.encounter)
    # Sleepers sleep and sentries face their way, but nobody rolls or looks yet.
    battle.scripted = True
    for unit in battle.units:
        attention.settle(battle, unit)
    spots = (("--from", start), ("--to", end))
    ends = tuple(_square(stage, spot, Where(name)) for name, spot in spots if spot is not None)
    layout = battle.board.layout
    return Look(
        stage.scenario.name,
        stage.scenario.rules.name,
        layout.width,
        layout.height,
        len(layout.doors),
        len(layout.lamps),
        _line(battle, *ends) if ends else None,
        battle,
        ends,
        _overlay(stage, battle, senses, hiding),
    )


def new(path: str | PathLike[str] = "scenario.toml") -> Path:
    """Write a short scenario that runs as it is, and give its path. It replaces no file."""
    return write_starter(Path(path))


def _square(stage: Stage, spot: Spot, where: Where) -> int:
    if isinstance(spot, str):
        spot, ids = spot.strip(), [fold(name) for name in stage.ids]
        if found := _COORDINATES.fullmatch(spot):
            spot = int(found[1]), int(found[2])
        elif fold(spot) in ids:
            return stage.encounter.cast[ids.index(fold(spot))].start
        elif not spot.isalpha() or len(spot) > 1:
            where.refuse(
                f"takes X,Y as in 3,4, a letter on the grid or a unit's id, not {shown(spot)}"
            )
    return stage.chart.square(place(spot, where), where)


def _line(battle: Battle, start: int, end: int) -> Line:
    board = battle.board
    line = board.sight.between(start, end, battle.scenery)
    walkable = board.standable(start) and board.standable(end)
    walk = board.paths.walk_feet(start, end) if walkable else None
    return Line(
        feet=_feet(board.distance(start, end) / FOOT),
        walk_feet=None if walk is None else _feet(walk),
        sight=in_sight(line),
        cover=COVER_NAMES[cover_of(line)],
        light=LIGHT_NAMES[board.light.at(end, battle.scenery)],
    )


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
