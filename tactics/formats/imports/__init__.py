"""Maps made in other programs."""

from pathlib import Path

from tactics.formats.errors import Where
from tactics.formats.imports.model import ImportedMap, ImportOptions

ENDINGS = (".dd2vtt", ".uvtt", ".df2vtt", ".json", ".tmx", ".tmj", ".map")


def is_map(path: Path) -> bool:
    return path.suffix.lower() in ENDINGS


def read_map(path: Path, options: ImportOptions = ImportOptions()) -> ImportedMap:
    from tactics.formats.imports import movingai, tiled

    where, ending = Where(str(path)), path.suffix.lower()
    if ending == ".map":
        return movingai.read(path, where)
    return tiled.read(path, options, where)
