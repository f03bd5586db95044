"""The ways from one level or place to another: regions, and the Levels module's drawings."""

import math
import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any, NamedTuple

from tactics.formats.imports.document import Document
from tactics.formats.imports.foundry.areas import Areas
from tactics.formats.imports.foundry.canvas import Canvas
from tactics.formats.imports.foundry.levels import Level, Levels
from tactics.formats.imports.foundry.records import Drawing, Records, Region, figure, inside
from tactics.formats.imports.model import Point
from tactics.formats.parsing import limits

CHANGE_LEVEL, TELEPORT, SCRIPT = "changeLevel", "teleportToken", "executeScript"
_CALL = re.compile(r"RegionHandler\.(stair|stairUp|stairDown|elevator)\(([^)]*)")
_MODES = {2: "stair", 21: "stairDown", 22: "stairUp", 3: "elevator"}


class Landing(NamedTuple):
    level: Level
    at: Point


class Flight(NamedTuple):
    start: Landing
    end: Landing
    one_way: bool = False


def is_stair(script: Any) -> bool:
    return bool(_CALL.search(str(inside(script, "source"))))


class Stairs:
    """`elsewhere` counts the teleports to other scenes."""

    def __init__(
        self, document: Document, records: Records, levels: Levels, canvas: Canvas, areas: Areas
    ) -> None:
        self._scene_id = str(document.get("_id", Any, ""))
        self._levels = levels
        self._canvas = canvas
        self._areas = areas
        self._regions = {region.id: region for region in records.regions}
        self._teleports: dict[tuple[str, str], None] = {}
        self.elsewhere = 0
        found = []
        sources = *map(self._of_region, records.regions), *map(self._of_drawing, records.drawings)
        for flight in chain(*sources, self._of_teleports()):
            found.append(flight)
            if len(found) > limits.STAIRS:
                document.where.refuse(f"has more than the limit of {limits.STAIRS:,} stairs")
        self.flights = [
            flight for flight in found if all(canvas.holds(end.at) for end in flight[:2])
        ]

    def _of_region(self, region: Region) -> Iterator[Flight]:
        levels = self._levels
        if region.doing(CHANGE_LEVEL) and (at := self._areas.middle(region)):
            yield from _through([level for level in levels.all if levels.cuts(region, level)], at)
        for script in region.doing(SCRIPT):
            call = _CALL.search(str(inside(script, "source")))
            if call and (at := self._areas.middle(region)):
                yield from self._of_module(call[1], call[2], *region.heights(), at)
        for teleport in region.doing(TELEPORT):
            several = inside(teleport, "destinations")
            for uuid in several if isinstance(several, list) else [inside(teleport, "destination")]:
                scene, _, name = str(uuid).removeprefix("Scene.").rpartition(".")
                is_here = scene.partition(".")[0] in ("", self._scene_id) or not self._scene_id
                if is_here and name in self._regions:
                    self._teleports[region.id, name] = None
                else:
                    self.elsewhere += 1

    def _of_drawing(self, drawing: Drawing) -> Iterator[Flight]:
        kind = _MODES.get(int(figure(drawing.flag("levels", "drawingMode")) or 0))
        bottom, top = drawing.heights()
        if kind and top is not None and not drawing.flag("levels", "stairLocked"):
            size = drawing.shape or drawing
            x, y = drawing.x + (size.width or 0) / 2, drawing.y + (size.height or 0) / 2
            stops = str(drawing.flag("levels", "elevatorFloors"))
            # A drawing's range ends one unit under the floor that it leads to.
            yield from self._of_module(kind, stops, bottom, top + 1, self._canvas.at(x, y))

    def _of_module(
        self, kind: str, stops: str, bottom: float | None, top: float | None, at: Point
    ) -> Iterator[Flight]:
        low, high = -math.inf if bottom is None else bottom, math.inf if top is None else top
        served = self._levels.between(low, high)
        if kind == "elevator":  # its stops read "0,Hall|10,Loft"
            heights = {
                float(n) for n in re.findall(r"(?:^|[|\"'])\s*(-?[\d]+(?:\.\d+)?)\s*,", stops)
            }
            return _through([level for level in self._levels.all if level.floor in heights], at)
        return _through(served[:1] + served[1:][-1:], at, one_way=kind != "stair")

    def _of_teleports(self) -> Iterator[Flight]:
        for start, end in self._teleports:
            back = (end, start) in self._teleports
            if start < end or not back:
                near, far = (self._landing(self._regions[name]) for name in (start, end))
                if near and far:
                    yield Flight(near, far, one_way=not back)

    def _landing(self, region: Region) -> Landing | None:
        levels, at = self._levels, self._areas.middle(region)
        on = [level for level in (levels.initial, *levels.all) if levels.cuts(region, level)]
        return Landing(on[0], at) if on and at else None


def _through(levels: list[Level], at: Point, one_way: bool = False) -> Iterator[Flight]:
    for lower, upper in pairwise(levels):
        yield Flight(Landing(lower, at), Landing(upper, at), one_way)
