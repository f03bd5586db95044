"""The function behind `tactics new`, and how it reads a map that has no scenario yet."""

from collections.abc import Mapping, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from tactics.formats.imports import is_map
from tactics.formats.imports.model import ImportOptions
from tactics.formats.parsing.bundled import find_file
from tactics.formats.parsing.errors import Where, fold
from tactics.formats.parsing.schema import readers
from tactics.formats.specs.map import MapSpec, revise_map
from tactics.formats.starters.example import write_starter
from tactics.formats.starters.from_map import Starter
from tactics.study.looking.fair_watch import fair_watch

_READINGS = ("ambient", "diagonals", *readers(ImportOptions))


def new(
    path: str | PathLike[str] = "scenario.toml",
    *,
    map: str | PathLike[str] | None = None,
    settings: Mapping[str, Any] | None = None,
    creatures: Sequence[str | PathLike[str]] = (),
) -> Path:
    """Write a short scenario that runs as it is, and give its path. It replaces no file.

    `map` names a map made in another program, and `settings` say how to read it, as in
    {"map.ambient": "dark"}. `creatures` are files of monsters, in which to find its tokens.
    """
    for key in settings or {}:
        if map is None or not map_key(key):
            keys = ", ".join(f"map.{name}" for name in _READINGS)
            Where(f"--set {key}").refuse(f"here it needs --map, and one of {keys}")
    if map is None:
        if creatures:
            Where("--creatures").refuse("is for the tokens of a map. Give that to --map.")
        if is_map(Path(path)):
            Where(fspath(path)).refuse("is a map's name. Give it to --map, after a name in .toml")
        return write_starter(Path(path))
    files = [creatures] if isinstance(creatures, (str, PathLike)) else creatures
    books = [find_file(fspath(file), "creature", Path(), Where("--creatures")) for file in files]
    starter = Starter(imported_map(map, settings or {}), books)
    watch = fair_watch(starter)
    written = write_starter(Path(path), starter.text(Path(path), watch.guards))
    for cause in starter.doubts():
        Where(fspath(map)).warn(cause)
    if watch.always_sees:
        Where(fspath(written)).warn(
            "no trial heist got out unseen, so as it stands this is a chase. For stealth, "
            "darken the way in, paint cover along it, or move a guard's route."
        )
    return written


def map_key(setting: str) -> str:
    """The key of [map] that a setting names, if it bears on how a file is read."""
    return next((key for key in _READINGS if fold(f"map.{key}") == fold(setting)), "")


def imported_map(file: str | PathLike[str], settings: Mapping[str, Any]) -> MapSpec:
    keys = {map_key(key): value for key, value in settings.items() if map_key(key)}
    return revise_map(MapSpec(), {"file": fspath(file), **keys}, Path(), Where(""))
