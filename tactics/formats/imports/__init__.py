"""Maps made in other programs."""

from pathlib import Path

from tactics.formats.imports.document import Document
from tactics.formats.imports.model import ImportedMap, ImportOptions
from tactics.formats.parsing.errors import Where

ENDINGS = (".dd2vtt", ".uvtt", ".df2vtt", ".json", ".tmx", ".tmj", ".map")


def is_map(path: Path) -> bool:
    return path.suffix.lower() in ENDINGS


def read_map(path: Path, options: ImportOptions | None = None) -> ImportedMap:
    """Trimmed to its edges, with doors and lamps where the grid can use them."""
    from tactics.formats.imports.fitting import fit  # slow, and workers read no files

    where, options = Where(str(path)), options or ImportOptions()
    return fit(_read(path, options, where), options, where)


def _read(path: Path, options: ImportOptions, where: Where) -> ImportedMap:
    from tactics.formats.imports import movingai, tiled, uvtt
    from tactics.formats.imports.foundry import scene

    if not is_map(path):
        where.refuse(
            f"a map's name must end in one of {', '.join(ENDINGS)}. A picture alone has no "
            "walls: export the map as Universal VTT, or draw it as a grid."
        )
    if path.suffix.lower() == ".map":
        return movingai.read(path, where)
    if path.suffix.lower() in (".tmx", ".tmj"):
        return tiled.read(path, options, where)
    document = Document(path, where)
    if "resolution" in document or "line_of_sight" in document:
        return uvtt.read(document, options)
    if "layers" in document or "orientation" in document:
        return tiled.read(path, options, where)
    if "tilecount" in document:
        where.refuse("is a Tiled tileset. Give the map that uses it.")
    if "walls" in document or "grid" in document:
        return scene.read(document, options)
    where.refuse(
        'is no map that tactics knows: Universal VTT has "resolution", a Foundry scene "walls" '
        'and a Tiled map "layers"'
    )
