"""Values as the bundled scenarios spell them."""

import re
import tomllib
from contextlib import suppress
from typing import Any

from tactics.formats.parsing.writing import quoted

_WIDTH = 88  # of a value that stays on its line


def key_literal(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else quoted(key)


def literal(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{key_literal(key)} = {literal(part)}" for key, part in value.items())
        return f"{{ {pairs} }}" if value else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    return quoted(value) if isinstance(value, str) else str(value).lower()


def roomy_literal(value: Any, before: str = "") -> str:
    """For a key with lines to itself. Rows of text keep the quotes that they had `before`."""
    if isinstance(value, str) and "\n" in value:
        own = re.match(r"""('{3}|"{3})\n?|""", before)
        for opening in filter(None, (own and own[0], "'''\n")):
            for body in (value, quoted(value)[1:-1].replace("\\n", "\n")):
                with suppress(tomllib.TOMLDecodeError):
                    written = f"{opening}{body}{opening[:3]}"
                    if tomllib.loads(f"rows = {written}") == {"rows": value}:
                        return written
    if isinstance(value, list) and len(literal(value)) > _WIDTH:
        return "[\n" + "".join(f"    {literal(entry)},\n" for entry in value) + "]"
    return literal(value)
