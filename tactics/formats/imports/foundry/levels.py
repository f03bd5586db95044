"""A scene's levels, whether Foundry's own or those of the Levels module, and what is on each."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from tactics.formats.imports.document import Document
from tactics.formats.imports.foundry.canvas import Canvas
from tactics.formats.imports.foundry.records import (
    Placed,
    Records,
    Region,
    Tile,
    Token,
    Wall,
    figure,
    inside,
)
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import fold, printable

ALL = "all"
_EYE = 6  # feet, as the Wall Height module has a token
_LOWEST_STOREY = 7.5  # feet. Walls nearer than this to a floor are its pits and lintels


class Level(NamedTuple):
    name: str
    floor: float  # in the scene's units
    id: str = ""
    background: str = ""
    textures: Any = None


class Levels:
    """From the lowest. A scene without levels has one."""

    def __init__(self, document: Document, records: Records, canvas: Canvas) -> None:
        self._eye = _EYE / canvas.unit
        self._where = document.where
        self._check(len(records.levels))
        own = [
            Level(
                level.name,
                figure(inside(level.elevation, "bottom")) or 0,
                level.id,
                str(inside(level.background, "src") or ""),
                level.textures,
            )
            for level in records.levels
        ]
        self.by_id = len(own) > 1
        found = own if self.by_id else self._by_height(records, canvas, own)
        self.all = list(_named(sorted(found, key=lambda level: level.floor)))
        initial = document.get("initialLevel", Any, "") if self.by_id else None
        self.initial = next((level for level in self.all if level.id == initial), self.all[0])

    def _check(self, count: int) -> None:
        if count > limits.LEVELS:
            self._where.refuse(f"has more than the limit of {limits.LEVELS} levels")

    def _by_height(self, records: Records, canvas: Canvas, own: list[Level]) -> list[Level]:
        names: dict[float, str] = {}
        listed = inside(records.flags, "levels", "sceneLevels")
        for row in listed if isinstance(listed, list) else []:
            if isinstance(row, list) and row and (floor := figure(row[0])) is not None:
                names[floor] = names.get(floor) or str(row[2] or "" if len(row) > 2 else "")
        names = names or {0: own[0].name if own else ""}
        heights = {wall.heights() for wall in records.walls}
        for bottom, top in sorted((b, t or math.inf) for b, t in heights if b is not None):
            self._check(len(names))
            apart = min(abs(bottom - floor) for floor in names) * canvas.unit
            if apart >= _LOWEST_STOREY and bottom < top:
                names[bottom] = ""
        self._check(len(names))
        beneath = figure(inside(records.flags, "levels", "backgroundElevation")) or 0
        ground = min(names, key=lambda floor: abs(floor - beneath))
        picture = own[0][3:] if own else (canvas.background, None)
        return [
            Level(name, floor, "", *picture) if floor == ground else Level(name, floor)
            for floor, name in names.items()
        ]

    def chosen(self, name: str) -> list[Level]:
        if not name:
            return [self.initial]
        if fold(name) == ALL:
            return self.all
        known = {level.name: level for level in self.all}
        by_id = [level for level in self.all if level.id == name]
        return by_id[:1] or [known[self._where.choose(name, [*known, ALL], "level")]]

    def at(self, height: float | None) -> Level:
        """The one whose floor is under something at this height."""
        below = [level for level in self.all if level.floor <= (height or 0)]
        return below[-1] if below else self.all[0]

    def _lists(self, placed: Placed, level: Level) -> bool:
        return not (isinstance(placed.levels, list) and placed.levels) or level.id in placed.levels

    def cuts(self, thing: Wall | Region, level: Level) -> bool:
        """Whether it is where a creature on that level would meet it."""
        if self.by_id and (thing.levels or isinstance(thing, Wall)):
            return self._lists(thing, level)
        bottom, top = thing.heights()
        beneath = bottom is None or bottom < level.floor + self._eye
        return beneath and (top is None or top > level.floor or top == bottom == level.floor)

    def is_low(self, wall: Wall, level: Level) -> bool:
        top = wall.heights()[1]
        return not self.by_id and top is not None and top < level.floor + self._eye

    def holds(self, placed: Placed, level: Level) -> bool:
        """Of a light or a tile, which belongs where it stands and reaches up to any top."""
        if self.by_id:
            return self._lists(placed, level)
        bottom, top = placed.heights()
        own = self.at(min(0, top or 0) if bottom is None else bottom)
        return level == own or (top is not None and own.floor < level.floor < top)

    def underfoot(self, tiles: list[Tile], level: Level) -> list[Tile]:
        """Those that lie on its floor, the largest first."""
        found = [
            tile
            for tile in tiles
            for height in [tile.heights()[0]]
            if self.holds(tile, level) and abs((height or 0) - level.floor) < self._eye
            if not tile.hidden and not (tile.overhead and height is None)
        ]
        return sorted(found, key=lambda tile: -abs(tile.width * tile.height))

    def is_aloft(self, level: Level) -> bool:
        return level.floor > 0 and level != self.all[0]

    def of_token(self, token: Token) -> Level:
        if not self.by_id:
            return self.at(token.heights()[0])
        return next((level for level in self.all if level.id == token.level), self.initial)

    def between(self, bottom: float, top: float) -> list[Level]:
        return [level for level in self.all if bottom <= level.floor <= top]


def _named(levels: list[Level]) -> Iterator[Level]:
    """One without a name goes by its height."""
    taken = Counter([ALL])
    for level in levels:
        name = printable(level.name).strip()[:60] or f"elevation {level.floor:g}"
        taken[fold(name)] += 1
        count = taken[fold(name)]
        yield level._replace(name=f"{name} ({count})" if count > 1 else name)
