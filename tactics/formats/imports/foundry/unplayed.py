"""What bears on play in a scene, and is not played as Foundry has it."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from tactics.formats.imports.document import Document
from tactics.formats.imports.foundry.areas import SHAPES
from tactics.formats.imports.foundry.edges import SURFACE
from tactics.formats.imports.foundry.ground import SLOWING
from tactics.formats.imports.foundry.lighting import DARKENING
from tactics.formats.imports.foundry.records import Light, Records, Region, Tile, inside
from tactics.formats.imports.foundry.stairs import CHANGE_LEVEL, SCRIPT, TELEPORT, is_stair
from tactics.formats.imports.model import Assumption, ImportOptions, tallied
from tactics.formats.parsing.errors import counted, shown

NEWEST = 14
_PLAYED = (DARKENING, CHANGE_LEVEL, TELEPORT, SURFACE, *SLOWING)
_COSMETIC = ("suppressWeather", "displayScrollingText", "pauseGame")


def of_scene(document: Document, records: Records) -> Iterator[Assumption]:
    stamp = inside(document.get("_stats", Any, None), "coreVersion")
    stamp = stamp or inside(records.flags, "exportSource", "coreVersion")
    if (major := re.match(r"\d{1,4}", str(stamp))) and int(major[0]) > NEWEST:
        said = f"It is from Foundry {major[0]}, and is read as if from {NEWEST}, the newest known"
        yield Assumption(f"{said}. Check it with `tactics look`", warns=True)
    for noun, count in records.unread.items():
        yield Assumption(f"{counted(count, noun)} could not be read, and will be left out")
    if weather := document.get("weather", Any, ""):
        yield Assumption(f"The weather, {shown(weather)}, hides and drowns nothing")
    templates = document.get("templates", Any, [])
    linked = [
        drawing
        for drawing in records.drawings
        if inside(drawing.flags, "multilevel-tokens", "in")
        or inside(drawing.flags, "multilevel-tokens", "level")
    ]
    yield from tallied(
        ImportOptions(),
        (len(templates) if isinstance(templates, list) else 0, "template", "will do nothing", ""),
        (len(linked), "Multilevel Tokens teleport", "will do nothing. Add [[map.stairs]]", ""),
    )


def of_levels(
    regions: list[Region], lights: list[Light], tiles: list[Tile]
) -> Iterator[Assumption]:
    glows = [light.glow() for light in lights]
    unwalled = sum(light.ignores_walls() and light.glow().shines() for light in lights)
    behaviours = Counter(
        each.type
        for region in regions
        for each in region.behaviors
        if not (each.disabled or each.type in _PLAYED or each.type in _COSMETIC)
        if not (each.type == SCRIPT and is_stair(each.system))
    )
    shapes = sum(shape.type not in SHAPES for r in regions if r.behaviors for shape in r.shapes)
    roofs = sum(bool(inside(tile.restrictions, "light")) for tile in tiles)
    triggers = sum(bool(tile.flag("monks-active-tiles", "actions")) for tile in tiles)
    yield from tallied(
        ImportOptions(),
        (
            sum(0 < (g.angle or 0) < 360 for g in glows),
            "directed light",
            "will shine all round",
            "",
        ),
        (sum(bool(light.hidden) for light in lights), "hidden light", "will start unlit", ""),
        (sum(not glow.shines() for glow in glows), "darkness source", "will be left out", ""),
        (unwalled, "light", "will shine through walls, and cannot be put out", ""),
        (shapes, "region shape", "will be left out: a cone, a ring, a line or the like", ""),
        (roofs, "roof tile", "will cast no shade", ""),
        (triggers, "tile trigger", "will do nothing", ""),
        *(
            (count, f"{shown(kind)} region", "will do nothing", "")
            for kind, count in behaviours.most_common(10)
        ),
    )
