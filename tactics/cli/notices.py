"""Shows warnings. What a file of monsters leaves out never changes, so it is said only once."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import typer

from tactics.formats.parsing.errors import LeftOutWarning


def show_warning(always: bool, message: Warning | str, *_source: object, **_more: object) -> None:
    from tactics.report.terminal.console import warn

    if not isinstance(message, LeftOutWarning):
        warn(f"warning: {message}")
    elif lines := [line for line in str(message).split("\n") if _is_new(line) or always]:
        advice = [] if always else ["This is said once. `tactics look` says it again."]
        warn(f"warning: {lines[0]}", *(f"  {line}" for line in (*lines[1:], *advice)))


def _is_new(line: str) -> bool:
    """An empty file remembers it. Where none can be written, it is said every time."""
    with suppress(OSError):
        name = sha256(ascii((Path.cwd(), line)).encode()).hexdigest()[:32]
        mark = Path(typer.get_app_dir("tactics"), "said", name)
        if mark.exists():
            return False
        mark.parent.mkdir(parents=True, exist_ok=True)
        mark.touch()
    return True
