"""Writing files, so that a failure leaves what was there."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from secrets import token_hex
from shutil import copyfileobj, copymode
from tempfile import TemporaryFile
from typing import IO

from tactics.formats.parsing.errors import Where


def quoted(value: object) -> str:
    """Text, a flag or a list of them, as TOML spells it: on one line, so fit for a comment too."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def check_writable(path: Path) -> None:
    """For refusing before long work, not after it."""
    try:
        if path.exists() and not path.is_file():
            Where(str(path)).refuse("is not a file. Give a file's name, such as tuned.toml.")
        TemporaryFile(dir=path.parent).close()
    except OSError as error:
        Where(str(path)).refuse(f"cannot be written: {error.strerror}")


def write_files(contents: Mapping[Path, str | bytes | IO[bytes]]) -> None:
    """No file is replaced until all have been written. An open file is copied from its start."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            # Threads share a process id, and so may containers that share a folder.
            drafts[path] = path.with_name(f".tactics-{token_hex(8)}.tmp")
            if isinstance(content, bytes):
                drafts[path].write_bytes(content)
            elif isinstance(content, str):
                drafts[path].write_text(content, encoding="utf-8", errors="replace")
            else:
                content.seek(0)
                with drafts[path].open("wb") as file:
                    copyfileobj(content, file)
            with drafts[path].open("r+b") as file:
                os.fsync(file.fileno())  # or a power cut could leave an empty file under the name
            if path.exists():
                copymode(path, drafts[path])
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        Where(str(path)).refuse(f"cannot be written: {error.strerror}")
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
