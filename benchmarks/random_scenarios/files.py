"""Writes a scenario's files."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.writing import quoted

Table = dict[str, Any]


def pruned(value: Any) -> Any:
    """Without the keys whose value is None."""
    if isinstance(value, dict):
        return {key: pruned(part) for key, part in value.items() if part is not None}
    return [pruned(part) for part in value] if isinstance(value, (list, tuple)) else value


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.where = Where(str(path / "scenario.toml"))
        self._counts: Counter[str] = Counter()
        path.mkdir(parents=True, exist_ok=True)

    def write(self, name: str, text: str) -> str:
        (self.path / name).write_text(text, encoding="utf-8")
        return name

    def add(self, kind: str, table: Table) -> str:
        """Gives the new file's name."""
        self._counts[kind] += 1
        return self.write(f"{kind}-{self._counts[kind]}.toml", toml(table))


def toml(table: Table) -> str:
    return "\n".join(_lines(pruned(table), "")) + "\n"


def _lines(table: Table, prefix: str) -> list[str]:
    """Tables get headings two levels down, as people write them, and are inline below that."""
    plain, headed = [], []
    for key, value in table.items():
        if not prefix and isinstance(value, dict):
            headed += ["", f"[{key}]", *_lines(value, f"{key}.")]
        elif prefix in ("", "map.") and _is_tables(value):
            for entry in value:
                headed += ["", f"[[{prefix}{key}]]", *_lines(entry, f"{prefix}{key}.")]
        else:
            plain.append(_pair(key, value))
    return plain + headed


def _is_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def _pair(key: str, value: Any) -> str:
    return f"{key if re.fullmatch('[A-Za-z_-]+', key) else quoted(key)} = {_value(value)}"


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_pair(key, part) for key, part in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, str) and "\n" in value:
        return f"'''\n{value}'''"
    return quoted(value)
