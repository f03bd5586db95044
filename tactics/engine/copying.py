"""Copies of the notes that users' rulesets keep, for a fork of their battle."""

import pickle
from collections.abc import Iterable
from io import BytesIO
from typing import Any

from tactics.engine.interface.rules import Rules
from tactics.engine.model.attack import Attack
from tactics.engine.model.cast import Objective, Role
from tactics.engine.model.creature import Creature
from tactics.engine.model.unit import Notes
from tactics.world.board import Board

# These outlive a battle and stand for themselves.
_SHARED = (Role, Creature, Attack, Board, Objective, Rules, type)


class ForkError(Exception):
    """A user's object may not behave as before if it is copied."""


def copies(objects: list[Any], twins: Iterable[tuple[object, object]]) -> list[Any]:
    """Where they refer to the first of a pair in `twins`, the copies refer to the second.

    Only notes of plain data are copied. Any other object may be compared by identity, and an
    agent may keep its memory anywhere.
    """
    file = BytesIO()
    writer, reader = _Writer(file, twins), _Reader(file)
    reader.kept = writer.kept
    writer.dump(objects)
    file.seek(0)
    return list(reader.load())


class _Writer(pickle.Pickler):
    """Unlike `deepcopy`, a pickler can be asked about every object that it meets."""

    def __init__(self, file: BytesIO, twins: Iterable[tuple[object, object]]) -> None:
        super().__init__(file)
        self._twins = {id(original): twin for original, twin in twins}
        self._twins |= {id(helper): helper for helper in (_blank, _restore)}
        self.kept: list[object] = []

    def persistent_id(self, obj: Any) -> int | None:
        if id(obj) not in self._twins and not issubclass(type(obj), _SHARED):
            return None
        self.kept.append(self._twins.get(id(obj), obj))
        return len(self.kept) - 1

    def reducer_override(self, obj: Any) -> Any:
        """Called for all but the built-in numbers, strings and containers."""
        if not issubclass(type(obj), Notes):
            raise ForkError(f"{type(obj).__name__} is not plain data")
        # A compiled base class would leave out the attributes of its subclass.
        return _blank, (type(obj),), object.__getstate__(obj), None, None, _restore


class _Reader(pickle.Unpickler):
    kept: list[object]

    def persistent_load(self, pid: Any) -> object:
        return self.kept[pid]


def _blank(kind: Any) -> object:
    return kind.__new__(kind)


def _restore(obj: object, state: Any) -> None:
    """`state` is its dictionary, or that and its slots."""
    for attributes in state if isinstance(state, tuple) else [state]:
        for name, value in (attributes or {}).items():
            object.__setattr__(obj, name, value)
