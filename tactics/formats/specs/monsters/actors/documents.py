"""An actor or an item as one table of dotted keys, as the effects on it leave it."""

import re
from collections.abc import Iterator
from typing import Any

from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import fold
from tactics.formats.specs.monsters.prose import Record, count_in, title

_DEPTH = 8
_LONGEST = 400
_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
# Values stay formulas, which are worked out when they are wanted.
_FORMULAS = {
    "add": "{} + {}",
    "custom": "{} + {}",
    "subtract": "{} - ({})",
    "multiply": "({}) * ({})",
    "downgrade": "min({}, {})",
    "upgrade": "max({}, {})",
}


def tables(value: Any) -> list[Record]:
    """Newer versions keep by id what older ones list."""
    listed = list(value.values()) if isinstance(value, dict) else value
    listed = listed[: limits.LIST_LENGTH] if isinstance(listed, list) else []
    return [each for each in listed if isinstance(each, dict)]


def flattened(value: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict) and prefix.count(".") < _DEPTH:
        for key, inner in value.items():
            yield from flattened(inner, f"{prefix}{key}.")
    else:
        count = count_in(value)
        yield _plain_key(prefix[:-1]), value if count is None else count


def _plain_key(key: str) -> str:
    return re.sub(r"^(?:system|data)\.", "", key).replace("senses.ranges.", "senses.")


def changes_of(effects: list[Record]) -> Iterator[tuple[str, str, Any]]:
    """Each one's mode, key and value."""
    for effect in effects:
        for change in tables(effect.get("changes") or dict(flattened(effect)).get("changes")):
            mode = change.get("type", change.get("mode"))
            number = count_in(mode)
            mode = str(mode) if number is None or number >= len(_MODES) else _MODES[number]
            yield mode, _plain_key(str(change.get("key"))), change.get("value")


class Document:
    def __init__(self, source: Record) -> None:
        system = source.get("system", source.get("data"))  # "data" before Foundry 10
        self.system: Record = system if isinstance(system, dict) else {}
        self.name = title(source.get("name"))
        self.id = str(source.get("_id"))
        self.type = fold(str(source.get("type")))
        self.values = dict(flattened(self.system)) | dict(flattened(source.get("flags"), "flags."))
        self.effects = [each for each in tables(source.get("effects")) if not each.get("disabled")]

    def get(self, *keys: str) -> Any:
        """The first that is set, as versions move them about."""
        return next((v for key in keys if (v := self.values.get(key)) not in (None, "")), None)

    def is_on(self, key: str) -> bool:
        return self.get(key) not in (None, False, "false")

    def members(self, key: str) -> list[Any]:
        listed = self.get(key)
        return listed if isinstance(listed, list) else []

    def has(self, name: str) -> bool:
        return name in self.members("properties") or self.is_on(f"properties.{name}")

    def identifier(self) -> str:
        return str(self.get("identifier") or fold(self.name))

    def is_attuned_if_need_be(self) -> bool:
        return self.get("attunement") not in ("required", 1) or self.is_on("attuned")

    def is_in_use(self) -> bool:
        return self.get("equipped") is not False and self.is_attuned_if_need_be()

    def apply(self, effects: list[Record]) -> None:
        order = {mode: n for n, mode in enumerate(_MODES)}
        for mode, key, value in sorted(
            changes_of(effects), key=lambda change: order.get(change[0], 2)
        ):
            self.values[key] = _changed(self.values.get(key), mode, str(value)[:_LONGEST])


def _changed(old: Any, mode: str, value: str) -> Any:
    if isinstance(old, list):
        kept = [each for each in old if f"-{each}" != value and mode != "override"]
        return [*kept, value.strip('"')]
    if old in (None, "") or isinstance(old, bool) or mode not in _FORMULAS or not value.strip():
        return value if value.strip() else old
    return _FORMULAS[mode].format(old, value)[: 2 * _LONGEST]
