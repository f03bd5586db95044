"""Unsaved work, kept in a hidden file beside its scenario."""

import os
import re
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

import msgspec

from tactics.editor.files.folder import Folder
from tactics.formats.parsing import limits, versions
from tactics.formats.parsing.errors import InputError, Where
from tactics.formats.parsing.reading import read_text
from tactics.formats.parsing.writing import write_files
from tactics.study.execution.stored import check_format

_NAME = re.compile(r"(?s)\.(.+)\.[0-9a-f]{8}\.draft")


class Kept(msgspec.Struct, frozen=True):
    """`saved` is the text that the work began from, and `on_disk` says if a file held it."""

    text: str
    saved: str
    on_disk: bool


def drafts_in(folder: Folder) -> list[tuple[Path, Path]]:
    """Each with its scenario, the newest first."""
    found = []
    for file in folder.files():
        with suppress(OSError):  # another editor has just taken it over
            if named := _NAME.fullmatch(file.name):
                found.append((file.stat().st_mtime_ns, file, file.with_name(named[1])))
    return [(file, scenario) for _, file, scenario in sorted(found, reverse=True)]


def read_kept(file: Path) -> Kept:
    content, where = read_text(file, 13 * limits.FILE_CHARACTERS), Where(str(file))
    try:
        document = msgspec.json.decode(content)
        check_format(document, versions.DRAFT, where)
        return msgspec.convert(document, Kept)
    except InputError:
        raise
    except (ValueError, RecursionError):
        where.refuse("is damaged")


class Keeper:
    """Each editor has a file of its own, so two of them never write over each other's work."""

    def __init__(self, folder: Folder, scenario: Path) -> None:
        self._file = scenario.with_name(f".{scenario.name}.{token_hex(4)}.draft")
        folder.written.add(self._file)

    def take_over(self, file: Path) -> None:
        with suppress(OSError):
            os.replace(file, self._file)

    def has_gone(self) -> bool:
        """As when another editor has taken it over."""
        return not self._file.exists()

    def keep(self, work: Kept) -> None:
        fields = {"format": versions.DRAFT, **msgspec.structs.asdict(work)}
        write_files({self._file: msgspec.json.encode(fields)})

    def forget(self) -> None:
        with suppress(OSError):
            self._file.unlink()
