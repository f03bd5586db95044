"""Writing files, so that a failure leaves what was there."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryFile

from tactics.ai.weights import WEIGHTS
from tactics.formats.errors import Where
from tactics.formats.schema import FORMAT
from tactics.formats.script import ScriptSpec


def quoted(value: object) -> str:
    """Text, a flag or a list of them, as TOML spells it: on one line, so fit for a comment too."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def script_text(script: ScriptSpec, comments: Iterable[str] = ()) -> str:
    lines = [f"# {comment}" for comment in comments]
    lines += [
        f"format = {FORMAT}",
        f"name = {quoted(script.name)}",
        f"description = {quoted(script.description)}",
        f"sneaks = {quoted(script.sneaks)}",
        "",
        "[weights]",
    ]
    for weight in script.weights:
        value = _number(weight.value)
        if weight.range:
            value = f"{{ value = {value}, range = [{', '.join(map(_number, weight.range))}] }}"
        lines += [f"# {WEIGHTS[weight.name].meaning}", f"{weight.name} = {value}"]
    for rule in script.priority:
        lines += ["", "[[priority]]", f"do = {quoted(rule.do)}"]
        for key, names in (("when", rule.when), ("unless", rule.unless)):
            if names:
                lines.append(f"{key} = {quoted(names if len(names) > 1 else names[0])}")
    return "\n".join(lines) + "\n"


def _number(value: float) -> str:
    return repr(value).removesuffix(".0")


def check_writable(path: Path) -> None:
    """For refusing before long work, not after it."""
    try:
        if path.exists() and not path.is_file():
            Where(str(path)).refuse("is not a file. Give a file's name, such as tuned.toml.")
        TemporaryFile(dir=path.parent).close()
    except OSError as error:
        Where(str(path)).refuse(f"cannot be written: {error.strerror}")


def write_files(contents: Mapping[Path, str | bytes]) -> None:
    """No file is replaced until all have been written."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            drafts[path] = path.with_name(f".tactics-{os.getpid()}-{len(drafts)}.tmp")
            if isinstance(content, bytes):
                drafts[path].write_bytes(content)
            else:
                drafts[path].write_text(content, encoding="utf-8", errors="replace")
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        Where(str(path)).refuse(f"cannot be written: {error.strerror}")
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
