"""Finds a file by its path, or a bundled one by its name."""

from pathlib import Path
from typing import Literal

from tactics.formats.errors import Where, shown

Kind = Literal["scenario", "agent", "creature"]

_PACKAGE = Path(__file__).parent.parent
# A wheel holds maps/ and agents/ inside the package; a checkout, beside it.
_DATA = _PACKAGE if (_PACKAGE / "maps").is_dir() else _PACKAGE.parent
_FOLDERS = {
    "scenario": _DATA / "maps",
    "agent": _DATA / "agents",
    "creature": _PACKAGE / "formats" / "creatures",
}


def bundled(kind: Kind) -> dict[str, Path]:
    return {path.stem: path for path in sorted(_FOLDERS[kind].glob("*.toml"))}


def locate(name: str, kind: Kind, folder: Path, where: Where) -> Path:
    """The file at that path from `folder` if there is one, else the bundled one of that name."""
    path = folder / name.replace("\\", "/")
    try:
        if path.is_file():
            return path
    except OSError as error:
        where.refuse(f"{shown(name)} cannot be read: {error.strerror}")
    if set(name) & set("./\\"):
        where.refuse(f"there is no {kind} file {path}")
    known = bundled(kind)
    return known[where.choose(name, known, kind)]
