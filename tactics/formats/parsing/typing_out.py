"""Values and commands as a user would type them, in a Unix shell or Windows' Command Prompt."""

import os
import re
import shlex
from collections.abc import Iterable, Mapping
from subprocess import list2cmdline
from typing import Any

from tactics.formats.parsing.writing import quoted

_BARE = re.compile(r"[\w@+=:,./-]+")
# Between double quotes, one shell or the other gives these a meaning.
_UNPORTABLE = re.compile(r'["$`!\x00-\x1f]|%.*%|\\(\\|$)')


def toml_value(value: Any) -> str:
    """Text goes in single quotes if it can, since both shells need the double ones."""
    if isinstance(value, Mapping):
        pairs = (f"{_key(key)} = {toml_value(part)}" for key, part in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, (str, os.PathLike)):
        text = os.fspath(value)
        return f"'{text}'" if text.isprintable() and "'" not in text else quoted(text)
    return str(value).lower()


def _key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else toml_value(key)


def for_unix(words: Iterable[str]) -> str:
    return " ".join(_for_both(word) or shlex.quote(word) for word in words)


def for_windows(words: Iterable[str]) -> str:
    """Carets take a word past the Command Prompt, and the program then splits its own line."""
    return " ".join(
        _for_both(word) or re.sub(r'[()%!^"<>&|]', r"^\g<0>", list2cmdline([word]))
        for word in words
    )


def typed(words: Iterable[str]) -> str:
    """For this system. Few lines differ."""
    return for_windows(words) if os.name == "nt" else for_unix(words)


def _for_both(word: str) -> str:
    """Empty if no one spelling serves."""
    if _BARE.fullmatch(word):
        return word
    return "" if _UNPORTABLE.search(word) else f'"{word}"'
