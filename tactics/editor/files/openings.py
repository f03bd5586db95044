"""What there is to edit: a file, a bundled scenario, a map or nothing yet."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from tactics.editor.files.draft import Draft
from tactics.editor.files.folder import Folder
from tactics.editor.files.keeping import Kept, drafts_in, read_kept
from tactics.formats.imports import is_map
from tactics.formats.parsing.bundled import bundled, find_file, locate
from tactics.formats.parsing.errors import InputError, Where, gathered_warnings
from tactics.formats.parsing.reading import read_text
from tactics.formats.starters.example import STARTER, bare_room
from tactics.formats.starters.from_map import Starter
from tactics.study.looking.fair_watch import fair_watch
from tactics.study.looking.new_scenario import imported_map

_HEAD = 200_000  # bytes of a file, by which its kind is told
_SIGNS = {
    "scenario": re.compile(rb"(?im)^\W*map\s*[].=]"),
    "rules": re.compile(rb"(?im)^\W*extends\s*="),
    "agent": re.compile(rb"(?im)^\W*priority\s*[]=]"),
    "map": re.compile(rb'"(resolution|line_of_sight|layers|walls|grid)"\s*:'),
}


def source_of(given: str | None) -> Path | None:
    """A name that ends in .toml may be one that no file has yet."""
    if given is None:
        return None
    path = Path(given)
    with suppress(OSError):
        if path.suffix.lower() == ".toml" and path.parent.is_dir() and not path.exists():
            return path
    if is_map(path):
        return find_file(given, "map", Path(), Where(""))
    return locate(given, "scenario", Path(), Where(""))


def is_copied(source: Path) -> bool:
    return is_map(source) or source.resolve() in map(Path.resolve, bundled("scenario").values())


def opened(folder: Folder, source: Path | None) -> tuple[Draft, list[str], Path | None]:
    """With what to tell the GM, and the file of any unsaved work that is taken up."""
    if source is None:
        unsaved = [scenario for _, scenario in drafts_in(folder)]
        source = unsaved[0] if unsaved else folder.unused("heist.toml")
    if not is_copied(source):
        return _resumed(folder, source, lambda: STARTER)
    path, found = folder.unused(f"{source.stem}.toml"), source
    if is_map(source):
        return _resumed(folder, path, lambda: _on_map(found, path))
    return _resumed(folder, path, lambda: read_text(found))


def blank(folder: Folder, width: int, height: int) -> Draft:
    taken = {scenario for _, scenario in drafts_in(folder)}
    path = next(p for p in folder.names_like("heist.toml") if p not in taken and not p.exists())
    text = bare_room(width, height)
    return Draft(folder, path, Kept(text, text, on_disk=False))


def _resumed(
    folder: Folder, path: Path, start: Callable[[], str]
) -> tuple[Draft, list[str], Path | None]:
    said = []
    for file in (file for file, scenario in drafts_in(folder) if scenario == path):
        try:
            draft = Draft(folder, path, read_kept(file))
        except InputError as error:
            said.append(f"Some unsaved work was left unopened. {error}")
        else:
            return draft, [*said, "Your unsaved work is back. Undo sets it aside."], file
    with gathered_warnings() as doubts:
        text = read_text(path) if path.exists() else start()
    return Draft(folder, path, Kept(text, text, path.exists())), said + doubts, None


def _on_map(file: Path, path: Path) -> str:
    """Until a map has walls there is no telling how many guards are fair."""
    spec = imported_map(file, {})
    starter, walled = (
        Starter(spec, []),
        spec.imported and (spec.imported.walls or spec.imported.grid),
    )
    for cause in starter.doubts():
        Where(file.name).warn(cause)
    return starter.text(path, fair_watch(starter).guards if walled else 1)


def holding(folder: Folder, kind: str, ending: str = ".toml") -> list[str]:
    """The names of the files that look to be of this kind."""
    found = []
    for path in folder.files():
        with suppress(OSError):
            if path.suffix.lower() == ending:
                with path.open("rb") as file:
                    found += [path.name] * bool(_SIGNS[kind].search(file.read(_HEAD)))
    return found


def on_offer(folder: Folder) -> dict[str, Any]:
    maps = [path.name for path in folder.files() if is_map(path) and path.suffix.lower() != ".json"]
    return {
        "unsaved": list(dict.fromkeys(scenario.name for _, scenario in drafts_in(folder))),
        "scenarios": holding(folder, "scenario"),
        "maps": sorted(maps + holding(folder, "map", ".json")),
        "bundled": list(bundled("scenario")),
    }
