"""Finds a file by its path, or a bundled one by its name."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal

from tactics.formats.code import names_python
from tactics.formats.errors import Where, shown

Kind = Literal["scenario", "agent", "creature"]

NO_CODE = "a file may come from anyone, so only --rules and --agent run code"

_PACKAGE = Path(__file__).parent.parent
# A wheel holds maps/ and agents/ inside the package; a checkout, beside it.
_DATA = _PACKAGE if (_PACKAGE / "maps").is_dir() else _PACKAGE.parent
_FOLDERS = {
    "scenario": _DATA / "maps",
    "agent": _DATA / "agents",
    "creature": _PACKAGE / "formats" / "creatures",
}


@cache
def bundled(kind: Kind) -> Mapping[str, Path]:
    return {path.stem: path for path in sorted(_FOLDERS[kind].glob("*.toml"))}


def is_path(name: str) -> bool:
    return bool(set(name) & set("./\\"))


def locate(name: str, kind: Kind, folder: Path, where: Where) -> Path:
    """The file at that path from `folder` if there is one, else the bundled one of that name."""
    if is_path(name) or _is_file(folder / name, name, where):
        return find_file(name, kind, folder, where)
    known = bundled(kind)
    return known[where.choose(name, known, kind)]


def find_file(name: str, kind: str, folder: Path, where: Where) -> Path:
    if names_python(name):
        where.refuse(f"{shown(name)} is Python, and {NO_CODE}")
    path = folder / name.replace("\\", "/")
    if not _is_file(path, name, where):
        where.refuse(f"there is no {kind} file {path}")
    return path


def _is_file(path: Path, name: str, where: Where) -> bool:
    try:
        return path.is_file()
    except OSError as error:
        where.refuse(f"{shown(name)} cannot be read: {error.strerror}")
