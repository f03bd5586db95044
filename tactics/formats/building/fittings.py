"""A map's thin walls and lamps: those imported, as the scenario changes them, then its own."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from tactics.formats.building.places import Places
from tactics.formats.imports.model import ImportedMap
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.values import Place
from tactics.formats.specs.map import LampSpec, WallSpec
from tactics.world.layout import Lamp, Wall


def _imported(name: str, known: Mapping[str, object], noun: str, where: Where) -> str:
    if not known:
        (where / "id").refuse(f"is for changing an imported {noun}, and this map has none")
    return (where / "id").choose(name, known, f"imported {noun}")


def walls_of(
    imported: ImportedMap, written: Iterable[WallSpec], places: Places, where: Where
) -> tuple[Wall, ...]:
    named = {wall.id: [wall.fine()] for wall in imported.walls}
    own: list[Wall] = []
    for n, spec in enumerate(written, 1):
        here = where.item(n)
        ends = places.segments(spec.points, here / "points") if spec.points else []
        if not spec.id:
            own += [Wall(*each, **spec.said()) for each in ends]
            continue
        name = _imported(spec.id, named, "wall", here)
        walls = [] if spec.remove else named[name]
        if walls and ends:
            walls = [replace(walls[0], x0=a, y0=b, x1=c, y1=d) for a, b, c, d in ends]
        named[name] = [replace(wall, **spec.said()) for wall in walls]
    return (*(wall for walls in named.values() for wall in walls), *own)


def relit(lamp: Lamp, spec: LampSpec) -> Lamp:
    """With the light that `spec` gives it."""
    if spec.bright is not None:
        lamp = replace(lamp, bright=spec.bright, dim=2 * spec.bright)
    if spec.dim is not None:
        lamp = replace(lamp, bright=min(lamp.bright, spec.dim), dim=spec.dim)
    return lamp if spec.lit is None else replace(lamp, lit=spec.lit)


def lamps_of(
    imported: ImportedMap,
    written: Iterable[LampSpec],
    square: Callable[[Place, Where], int],
    where: Where,
) -> list[Lamp]:
    named = {x.id: Lamp(imported.square(x.at), x.bright, x.dim, x.lit) for x in imported.lamps}
    own = []
    for n, spec in enumerate(written, 1):
        name = spec.id and _imported(spec.id, named, "lamp", where.item(n))
        lamp = named[name] if name else Lamp(0)
        if spec.at is not None:
            lamp = replace(lamp, square=square(spec.at, where.item(n) / "at"))
        lamp = relit(lamp, spec)
        if spec.remove:
            del named[name]
        elif name:
            named[name] = lamp
        else:
            own.append(lamp)
    return [*named.values(), *own]
