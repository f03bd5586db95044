"""Tells scenes from the other TOML files in a folder."""

import re
import tomllib
from pathlib import Path

from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, fold

_UNITS = re.compile(r"(?im)^[ \t]*(\[\[[ \t]*units?[ \t]*\]\]|unit[ \t]*=[ \t]*\[)")
_MAP_OR_EXPECT = re.compile(r"(?im)^[ \t]*(\[[ \t]*)?(map|expect)[ \t]*[].=]")


def is_scene(path: Path) -> bool:
    """Whether it looks like a scenario, and is not a plain one.

    A broken scene still counts, so that a slip of the pen fails rather than going untested.
    """
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(limits.FILE_CHARACTERS)
    except OSError:
        return False
    letters = text.replace("\0", "")  # a scene saved as UTF-16 is a broken one
    if not (_UNITS.search(letters) and _MAP_OR_EXPECT.search(letters)):
        return False
    from tactics.formats.specs.scenario import PLAIN_KEYS  # slow, and seldom needed

    try:
        return not set(map(fold, tomllib.loads(text))) <= set(map(fold, PLAIN_KEYS))
    except (ValueError, RecursionError):
        return True


def scenes_under(path: Path) -> list[Path]:
    """The file itself, or a folder's scenes at any depth but those in hidden folders."""
    where = Where(str(path))
    try:
        if not path.is_dir():
            return [path]
    except OSError as error:
        where.refuse(f"cannot be read: {error.strerror}")
    found = [
        file
        for file in sorted(path.rglob("*.[tT][oO][mM][lL]"))
        if not any(part.startswith(".") for part in file.relative_to(path).parts) and is_scene(file)
    ]
    if not found:
        where.refuse("holds no scene: no .toml file with a map, units and an [expect] table")
    return found
