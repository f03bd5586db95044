"""A record's fields, wherever each source keeps them. One odd field costs only itself."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import InputError, Where, fold, shown
from tactics.formats.parsing.schema import whole
from tactics.formats.parsing.values import modifier
from tactics.formats.specs.monsters.prose import (
    Notes,
    Record,
    challenge_of,
    plain,
    proficiency_at,
    title,
)

_T = TypeVar("_T")
_SCORE = whole(0, 100)


class Entry(NamedTuple):
    """A trait or an action. `kind` is ACTION, BONUS_ACTION, or another of Open5e's."""

    name: str
    prose: str
    kind: str
    record: Record


class Fields:
    def __init__(self, record: Record, notes: Notes) -> None:
        self._notes = notes
        self._record: Record = {}
        for key, value in record.items():
            if key.endswith("_json") and value and isinstance(value, str):  # Open5e's v1 fixtures
                key = key.removesuffix("_json")
                try:
                    value = json.loads(value)
                except (ValueError, RecursionError):
                    value = self._unread(key, value, None)
            if value is not None and value != "":
                self._record[key] = value
        self.challenge = challenge_of(self.first("challenge_rating", "cr"))
        self.proficiency = proficiency_at(self.challenge)

    def first(self, *keys: str) -> Any:
        return next((self._record[key] for key in keys if key in self._record), None)

    def read(self, what: str, reader: Callable[[Any, Where], _T], value: Any, otherwise: _T) -> _T:
        try:
            return reader(value, Where(""))
        except InputError:
            return self._unread(what, value, otherwise)

    def _unread(self, what: str, value: Any, otherwise: _T) -> _T:
        cause = "is missing" if value is None else f"cannot be read from {shown(value)}"
        taken = f", and is taken as {otherwise}" if isinstance(otherwise, (int, str)) else ""
        self._notes.changes.append(f"its {what} {cause}{taken}")
        return otherwise

    def table(self, key: str) -> Record:
        value = self._record.get(key) or {}
        return value if isinstance(value, dict) else self._unread(key, value, {})

    def tables(self, key: str) -> list[Record]:
        value = self._record.get(key) or []
        listed = value[: limits.LIST_LENGTH] if isinstance(value, list) else [value]
        found = [
            each if isinstance(each, dict) else self._unread(key, each, None) for each in listed
        ]
        return [each for each in found if each]

    def entries(self, key: str, kind: str = "ACTION") -> list[Entry]:
        return [
            Entry(title(e.get("name")), plain(e.get("desc")), str(e.get("action_type") or kind), e)
            for e in self.tables(key)
        ]

    def ability(self, name: str) -> int:
        score = self.first(f"ability_score_{name}", name)
        score = self.table("ability_scores").get(name) if score is None else score
        return self.read(name.title(), _SCORE, score, 10) // 2 - 5

    def skill(self, name: str) -> int | None:
        """The total that is listed, if one is."""
        # Open5e fills some records' untrained skills with 0.
        totals = [self.first(f"skill_bonus_{name}") or None, self._proficiency(f"skill-{name}")]
        for key in ("skills", "skill_bonuses"):
            totals += [total for skill, total in self.table(key).items() if fold(skill) == name]
        return self._modifier(name.title(), totals)

    def save(self, name: str) -> int | None:
        totals = [self.first(f"saving_throw_{name}", f"{name}_save")]
        totals += [self.table("saving_throws").get(name)]
        totals += [self._proficiency(f"saving-throw-{name[:3]}")]
        return self._modifier(f"{name.title()} save", totals)

    def modifier(self, what: str, key: str) -> int | None:
        return self._modifier(what, [self.first(key)])

    def _modifier(self, what: str, totals: list[Any]) -> int | None:
        total = next((total for total in totals if total is not None), None)
        return None if total is None else self.read(what, modifier, total, None)

    def _proficiency(self, index: str) -> Any:
        for entry in self.tables("proficiencies"):
            if isinstance(kind := entry.get("proficiency"), dict) and kind.get("index") == index:
                return entry.get("value")
        return None
