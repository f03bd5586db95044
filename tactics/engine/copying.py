"""Copies of the notes and agents that users write, for a fork of their battle."""

import pickle
from collections.abc import Iterable
from io import BytesIO
from types import FunctionType, ModuleType
from typing import Any

from tactics.engine.agent import Agent
from tactics.engine.interface.rules import Rules
from tactics.engine.model.cast import Objective, Role
from tactics.engine.model.creature import Attack, Creature
from tactics.engine.model.unit import Notes
from tactics.world.board import Board
from tactics.world.paths import Field

# These outlive a battle and stand for themselves.
SHARED = (Role, Creature, Attack, Field, Board, Objective, Rules, type, FunctionType, ModuleType)


class ForkError(Exception):
    """A user's object holds something that cannot be copied, such as a generator."""


def copies(objects: list[Any], twins: Iterable[tuple[object, object]]) -> list[Any]:
    """Where they refer to the first of a pair in `twins`, the copies refer to the second."""
    if not any(map(object.__getstate__, objects)):
        return [_blank(type(each)) for each in objects]
    file = BytesIO()
    writer, reader = _Writer(file, twins), _Reader(file)
    reader.kept = writer.kept
    try:
        writer.dump(objects)
        file.seek(0)
        return list(reader.load())
    except (pickle.PickleError, TypeError, AttributeError, ValueError) as error:
        raise ForkError(error) from error


class _Writer(pickle.Pickler):
    """Unlike `deepcopy`, a pickler can be asked about every object that it meets."""

    def __init__(self, file: BytesIO, twins: Iterable[tuple[object, object]]) -> None:
        super().__init__(file)
        self._twins = {id(original): twin for original, twin in twins}
        self.kept: list[object] = []

    def persistent_id(self, obj: Any) -> int | None:
        if isinstance(obj, FunctionType) and obj.__closure__:
            raise pickle.PicklingError("a closure would go on changing the original")
        if id(obj) not in self._twins and not isinstance(obj, SHARED):
            return None
        self.kept.append(self._twins.get(id(obj), obj))
        return len(self.kept) - 1

    def reducer_override(self, obj: Any) -> Any:
        # A compiled base class would leave out the attributes of its subclass.
        if not isinstance(obj, (Agent, Notes)):
            return NotImplemented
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
