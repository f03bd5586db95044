"""Universal VTT, which Dungeondraft, Dungeon Alchemist and others export."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from tactics.formats.imports.document import Coordinate, Document, Length
from tactics.formats.imports.model import (
    Assumption,
    Box,
    ImportedDoor,
    ImportedLamp,
    ImportedMap,
    ImportedWall,
    ImportOptions,
    Kind,
    Picture,
    Point,
    Sheet,
    squares_across,
)
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import counted, shown

_KIND = Kind(
    "Universal VTT", ("square_feet", "keep_lights", "open_portals", "objects", "light_range")
)
_PATH_BYTES = 1_000  # an "image" that is shorter, and has a dot in it, is a file's name


class _Point(Struct, gc=False):
    x: Coordinate
    y: Coordinate


class _Size(Struct):
    x: Length
    y: Length


class _Resolution(Struct):
    map_size: _Size
    map_origin: _Point | None = None


class _Portal(Struct):
    bounds: Annotated[list[_Point], Meta(min_length=2)]
    closed: bool = True


class _Light(Struct):
    position: _Point
    range: Coordinate = 0


class _Environment(Struct):
    ambient_light: str | None = None


def read(document: Document, options: ImportOptions) -> ImportedMap:
    resolution = document.get("resolution", _Resolution)
    origin = resolution.map_origin or _Point(0, 0)
    feet = options.square_feet or 5
    scale = feet / 5
    across, down = resolution.map_size.x * scale, resolution.map_size.y * scale
    width, height = squares_across(across, down, document.where)

    def at(point: _Point) -> Point:
        return (point.x - origin.x) * scale, (point.y - origin.y) * scale

    lines = document.get("line_of_sight", list[list[_Point]], [])
    objects = document.get("objects_line_of_sight", list[list[_Point]], [])
    portals = document.get("portals", list[_Portal], [])
    lights = document.get("lights", list[_Light], [])
    lines += objects if options.objects == "walls" else []
    segments = sum(len(line) - 1 for line in lines if line)
    limits.check_counts(document.where, walls=segments, doors=len(portals), lamps=len(lights))

    walls = [ImportedWall(at(a), at(b)) for line in lines for a, b in pairwise(line)]
    doors, unclosed = [], 0
    for portal in portals:
        start, end = at(portal.bounds[0]), at(portal.bounds[-1])
        x, y = ImportedWall(start, end).middle()
        unclosed += not portal.closed and 0 <= x <= width and 0 <= y <= height
        if portal.closed or options.open_portals != "windows":
            closed = portal.closed or options.open_portals == "closed"
            doors.append(ImportedDoor(ImportedWall(start, end), closed))
        else:
            walls.append(ImportedWall(start, end, blocks_sight=False, blocks_sound=False))

    reach = feet * (2 if options.light_range == "bright" else 1)
    lamps = tuple(
        ImportedLamp(at(light.position), round(light.range * reach / 2), round(light.range * reach))
        for light in lights
    )
    ambient, picture = _ambient(document), _picture(document, (0, 0, across, down))
    assumed = [
        Assumption(f"A square of the file is {feet:g} ft", "square_feet", feet),
        Assumption(f"The ambient light is {ambient}, going by its colour", "ambient", ambient),
        *_readings(options, unclosed, bool(objects), bool(lights)),
    ]
    return ImportedMap(
        _KIND,
        width,
        height,
        walls=tuple(walls),
        doors=tuple(doors),
        lamps=lamps,
        ambient=ambient,
        assumed=tuple(assumed),
        sheets=(Sheet(picture.box, (picture,)),) if picture else (),
    )


def _readings(
    options: ImportOptions, unclosed: int, objects: bool, lights: bool
) -> Iterator[Assumption]:
    if unclosed:
        means = "windows" if options.open_portals == "windows" else f"{options.open_portals} doors"
        said = f"Portals that are not closed are {means}: {counted(unclosed, 'portal')}"
        yield Assumption(said, "open_portals", options.open_portals)
    if objects:
        yield Assumption(f"Outlines of objects are {options.objects}", "objects", options.objects)
    if lights and options.keep_lights:
        rest = "bright for half" if options.light_range == "dim" else "dim for twice"
        said = f"A light is {options.light_range} to its range, and {rest} that"
        yield Assumption(said, "light_range", options.light_range)


def _ambient(document: Document) -> str:
    written = document.get("environment", _Environment, _Environment()).ambient_light
    colour = (written or "").strip().removeprefix("#") or "ffffff"
    if not re.fullmatch(r"([0-9a-fA-F]{2}){3,4}", colour):
        where = document.where / "environment" / "ambient_light"
        where.refuse(f'must be a colour such as "ffffffff", not {shown(written)}')
    red, green, blue = bytes.fromhex(colour[-6:])
    luma = (0.299 * red + 0.587 * green + 0.114 * blue) / 255
    return "bright" if luma >= 2 / 3 else "dim" if luma >= 1 / 3 else "dark"


def _picture(document: Document, box: Box) -> Picture | None:
    if "image" not in document or len(document.raw("image")) <= len('""'):
        return None
    if len(document.raw("image")) < _PATH_BYTES and b"." in bytes(document.raw("image")):
        return Picture.beside(document.path, document.get("image", str), box, [document.path.stem])
    return Picture(str(document.path.absolute()), box, embedded=True)
