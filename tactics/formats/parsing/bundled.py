"""Finds a file by its path, or a bundled one by its name."""

from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Literal

from tactics.formats.parsing.errors import Where, fold, shown
from tactics.formats.parsing.python_classes import names_python
from tactics.formats.parsing.shelf import shelf

Kind = Literal["scenario", "agent", "creature", "spell"]

NO_CODE = "a file may come from anyone, so only --rules and --agent run code"

_PACKAGE = Path(__file__).parents[2]
# A wheel holds maps/ and agents/ inside the package; a checkout, beside it.
_DATA = _PACKAGE if (_PACKAGE / "maps").is_dir() else _PACKAGE.parent
_FOLDERS = {
    "scenario": _DATA / "maps",
    "agent": _DATA / "agents",
    "creature": _PACKAGE / "formats" / "creatures",
    "spell": _PACKAGE / "formats" / "spells",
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
    return known[choose_bundled(name, known, kind, folder, where)]


def choose_bundled(name: str, known: Collection[str], kind: str, folder: Path, where: Where) -> str:
    if fold(name) not in map(fold, known) and (advice := _fuller_name(name, folder, where)):
        where.refuse(f"unknown {kind} {shown(name)}{advice}")
    return where.choose(name, known, kind)


def find_file(name: str, kind: str, folder: Path, where: Where) -> Path:
    if names_python(name):
        where.refuse(f"{shown(name)} is Python, and {NO_CODE}")
    path = folder / name.replace("\\", "/")
    shelf().admit(path, where)
    if not _is_file(path, name, where):
        where.refuse(f"there is no {kind} file {path}{_fuller_name(name, folder, where)}")
    return path


def _fuller_name(name: str, folder: Path, where: Where) -> str:
    """Windows hides a file's ending, and Notepad adds one."""
    for fuller in (f"{name}.toml", f"{name}.txt", f"{name}.toml.txt"):
        if _is_file(folder / fuller.replace("\\", "/"), name, where):
            return f". Did you mean the file {shown(fuller)}?"
    return ""


def _is_file(path: Path, name: str, where: Where) -> bool:
    try:
        return path.is_file()
    except OSError as error:
        where.refuse(f"{shown(name)} cannot be read: {error.strerror}")
