"""Reads the levels that are to be played, and says what it made of them."""

from collections.abc import Iterator

from msgspec.structs import replace

from tactics.formats.imports.document import Document
from tactics.formats.imports.foundry import edges, unplayed, walls
from tactics.formats.imports.foundry.areas import Areas
from tactics.formats.imports.foundry.canvas import Canvas
from tactics.formats.imports.foundry.ground import ground
from tactics.formats.imports.foundry.levels import Level, Levels
from tactics.formats.imports.foundry.lighting import DARKENING, Lighting
from tactics.formats.imports.foundry.pictures import sheet_of
from tactics.formats.imports.foundry.records import Records
from tactics.formats.imports.foundry.stairs import Landing, Stairs
from tactics.formats.imports.foundry.tokens import token_of
from tactics.formats.imports.joining import corners_for, side_by_side
from tactics.formats.imports.model import (
    Assumption,
    ImportedDoor,
    ImportedMap,
    ImportedWall,
    ImportOptions,
    Kind,
    Point,
    tallied,
)
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import shown
from tactics.world.measure import LIGHT_NAMES

_KIND = Kind(
    "Foundry", ("level", "square_feet", "keep_lights", "limited_walls", "lock_dc", "secret_dc")
)


def read(document: Document, options: ImportOptions) -> ImportedMap:
    return _Scene(document, options).map()


class _Scene:
    def __init__(self, document: Document, options: ImportOptions) -> None:
        self._document = document
        self._options = options
        self._canvas = canvas = Canvas(document, options)
        self._records = records = Records(document)
        self._levels = levels = Levels(document, records, canvas)
        self._played = levels.chosen(options.level)
        self._corners = corners_for(len(self._played), canvas.width, canvas.height, document.where)
        self._areas = Areas(canvas, document.where)
        self._lighting = Lighting(document, canvas, self._areas)
        self._lights = records.lights if options.keep_lights else []
        self._stairs = Stairs(document, records, levels, canvas, self._areas)
        self._floors = {
            level.name: edges.floor_of(level, records, levels, canvas, self._areas)
            for level in filter(levels.is_aloft, self._played)
        }
        names = {level.name for level in self._played}
        self._flights = [
            f for f in self._stairs.flights if {f[0].level.name, f[1].level.name} <= names
        ]

    def map(self) -> ImportedMap:
        maps, segments = [], 0
        for level in self._played:
            maps.append(self._map_of(level))
            segments += len(maps[-1].walls) + len(maps[-1].doors)
            limits.check_counts(self._document.where, walls=segments)
        entry = min(self._played, key=lambda level: abs(level.floor))
        corner = self._corners[self._played.index(entry)]
        names = (level.name for level in self._played)
        return replace(
            side_by_side(maps, self._corners),
            ground=(*corner, self._canvas.width, self._canvas.height) if len(maps) > 1 else None,
            floors=tuple(zip(names, self._corners, strict=True)) if len(maps) > 1 else (),
            stairs=tuple(
                (self._at(flight.start), self._at(flight.end)) for flight in self._flights
            ),
            assumed=tuple(self._assumptions()),
        )

    def _at(self, landing: Landing) -> Point:
        left, top = self._corners[self._played.index(landing.level)]
        return landing.at[0] + left, landing.at[1] + top

    def _map_of(self, level: Level) -> ImportedMap:
        canvas, records, levels = self._canvas, self._records, self._levels
        barriers = [
            walls.barrier(wall, levels.is_low(wall, level), canvas, self._options)
            for wall in records.walls
            if levels.cuts(wall, level)
        ]
        if floor := self._floors.get(level.name):
            solid = [
                each.wall if isinstance(each, ImportedDoor) else each for each in barriers if each
            ]
            ends = [end.at for f in self._stairs.flights for end in f[:2] if end.level == level]
            barriers += edges.rails(floor, ends, solid)
        regions = [region for region in records.regions if levels.cuts(region, level)]
        lights = [light for light in self._lights if levels.holds(light, level)]
        lamps, shade = self._lighting.on_level(regions, lights)
        tokens = (token_of(t, canvas) for t in records.tokens if levels.of_token(t) == level)
        sheet = sheet_of(level, self._document.path, records, levels, canvas)
        return ImportedMap(
            _KIND,
            canvas.width,
            canvas.height,
            ground(regions, canvas, self._areas),
            tuple(each for each in barriers if isinstance(each, ImportedWall)),
            tuple(each for each in barriers if isinstance(each, ImportedDoor)),
            lamps,
            LIGHT_NAMES[self._lighting.ambient],
            shade=shade,
            tokens=tuple(token for token in tokens if token and canvas.holds(token.at)),
            sheets=(sheet,) if sheet else (),
        )

    def _assumptions(self) -> Iterator[Assumption]:
        records, levels, played = self._records, self._levels, self._played
        yield from self._of_levels()
        yield from self._canvas.assumed
        ambient, reason = LIGHT_NAMES[self._lighting.ambient], self._lighting.reason
        yield Assumption(f"The ambient light is {ambient}, as {reason}", "ambient", ambient)
        met = [(w, level) for level in played for w in records.walls if levels.cuts(w, level)]
        low = sum(levels.is_low(*each) for each in met)
        yield from walls.readings([wall for wall, _ in met], low, self._options)
        regions = [r for r in records.regions if any(levels.cuts(r, level) for level in played)]
        lights = [x for x in self._lights if any(levels.holds(x, level) for level in played)]
        tiles = [x for x in records.tiles if any(levels.holds(x, level) for level in played)]
        stray = sum(not any(levels.cuts(w, level) for level in levels.all) for w in records.walls)
        railed = sum(floor is not None for floor in self._floors.values())
        outlined = "surfaces" if levels.by_id else "tiles, clear parts included,"
        darkening = sum(bool(region.doing(DARKENING)) for region in regions)
        yield from tallied(
            self._options,
            (stray, "wall", "will be left out, being overhead, underfoot or on no level", ""),
            (
                railed,
                "upper level",
                f"will end where the {outlined} do: only a flier goes beyond",
                "",
            ),
            (
                len(self._floors) - railed,
                "upper level",
                "will have floor wherever no wall bars it",
                "",
            ),
            (
                darkening,
                "darkness region",
                "will have the light set there, whatever the ambient",
                "",
            ),
            (sum(f.one_way for f in self._flights), "one-way stair", "will lead both ways", ""),
            (self._stairs.elsewhere, "teleport", "to other scenes will do nothing", ""),
        )
        yield from unplayed.of_levels(regions, lights, tiles)
        yield from unplayed.of_scene(self._document, records)

    def _of_levels(self) -> Iterator[Assumption]:
        if len(self._played) > 1:
            places = zip(self._played, self._corners, strict=True)
            listed = ", ".join(f"{shown(level.name)} from [{x}, {y}]" for level, (x, y) in places)
            yield Assumption(f"The levels lie side by side: {listed}")
            yield Assumption("Nothing passes between levels, or is seen or heard, but by stairs")
            joined = {end.level.name for flight in self._flights for end in flight[:2]}
            if alone := [shown(level.name) for level in self._played if level.name not in joined]:
                yield Assumption(f"No stairs lead to {', '.join(alone)}. Add [[map.stairs]]")
        elif len(self._levels.all) > 1:
            (played,) = self._played
            others = ", ".join(shown(level.name) for level in self._levels.all if level != played)
            said = (
                f"Only the level {shown(played.name)} is played, and not {others}. "
                'Name another, or "all"'
            )
            chosen = bool(self._options.level)
            yield Assumption(said) if chosen else Assumption(said, "level", played.name, warns=True)
