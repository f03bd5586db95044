"""Files that the GM hands to the page. They are put in the folder, and replace nothing."""

from pathlib import Path
from typing import IO

from tactics.editor.files.folder import Folder
from tactics.formats.imports import ENDINGS, read_map
from tactics.formats.imports.model import ImportOptions
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import InputError, Where
from tactics.formats.parsing.writing import write_files
from tactics.formats.specs.creature import read_creature
from tactics.formats.specs.monsters.books import MonsterFile, is_book

# By purpose: the endings, and the most bytes. A map's companions are its pictures and tilesets.
KINDS = {
    "map": (ENDINGS, limits.MAP_BYTES),
    "companion": (
        (".png", ".jpg", ".jpeg", ".webp", ".tsx", ".tsj", ".tx", ".tj", ".json"),
        limits.MAP_BYTES,
    ),
    "creatures": ((".json", ".txt", ".md", ".toml"), limits.MONSTER_CHARACTERS),
}
_BLOCK = 1 << 20


def most_bytes(name: str, kind: str) -> int:
    endings, most = KINDS[Where("").choose(kind, KINDS, "kind of file")]
    if Path(name).suffix.lower() not in endings:
        Where(name).refuse(f"must end in one of {', '.join(endings)}")
    return most


def received(folder: Folder, name: str, kind: str, content: IO[bytes]) -> dict[str, object]:
    """Its name in the folder, and any creatures in it. A file that cannot be read is not kept."""
    names = folder.names_like(folder.file(name).name)
    path = next(p for p in names if not p.is_symlink() and (not p.exists() or _holds(p, content)))
    new = not path.exists()
    if new:
        folder.written.add(path)
        write_files({path: content})
    try:
        if kind == "map":
            folder.recalled(read_map, path, ImportOptions())
        return {"name": path.name, "creatures": _creatures(path) if kind == "creatures" else []}
    except InputError:
        if new:
            path.unlink()
        raise


def _holds(path: Path, content: IO[bytes]) -> bool:
    content.seek(0)
    if not path.is_file():
        return False
    with path.open("rb") as file:
        while (block := file.read(_BLOCK)) == content.read(_BLOCK):
            if not block:
                return True
    return False


def _creatures(path: Path) -> list[str]:
    """As a unit's `creature` names them."""
    if path.suffix.lower() != ".toml" and is_book(path):
        return [f"{path.name}#{name}" for name in MonsterFile(path).names()]
    read_creature(path)
    return [path.name]
