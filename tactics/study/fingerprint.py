"""A hashable copy of all that can change in a battle, so that two states can be compared.

It walks attributes rather than naming them, so it also covers the notes of a user's ruleset and
the memory of a user's agent.
"""

from collections.abc import Callable, Hashable
from functools import cache
from operator import attrgetter
from types import FunctionType, MethodType, ModuleType, NoneType
from typing import Any

from tactics.ai.script import Script
from tactics.engine.battle import Battle
from tactics.engine.creature import Creature
from tactics.engine.encounter import Objective, Role
from tactics.engine.ruleset import Ruleset
from tactics.world.board import Board
from tactics.world.paths import Field

_PLAIN = frozenset({int, bool, float, str, bytes, NoneType})
# These outlive a battle and stand for themselves.
_SHARED = (Role, Script, Field, Board, Objective, Ruleset)
_CODE = (type, FunctionType, MethodType, ModuleType)


def fingerprint(battle: Battle) -> Hashable:
    """Leaves out the dice, and the tally but for the outcome."""
    return _copy([battle.state, battle.agents, battle.foes, battle.tally.outcome], {})


def _copy(value: Any, met: dict[int, tuple[int, object]]) -> Hashable:
    kind: type = type(value)
    if kind is list or kind is tuple:
        parts = value
    elif kind is dict:
        parts = [*value.keys(), *value.values()]
    elif kind is set or kind is frozenset:
        return frozenset([_copy(part, met) for part in value])
    elif kind in _PLAIN:
        return value  # type: ignore[no-any-return]
    elif kind is Creature:
        # Each encounter makes its own variants of a stat block, which differ only in these.
        return value.name, value.conditions, value.perception, value.facing, value.view_angle
    elif id(value) in met:
        return ("same as", met[id(value)][0])
    else:
        met[id(value)] = len(met), value
        parts = _reader(kind)(value)
        if parts is None:
            return value if isinstance(value, Hashable) else object()
    return (kind, *[part if type(part) in _PLAIN else _copy(part, met) for part in parts])


@cache
def _reader(kind: type) -> Callable[[Any], Any]:
    """Gives an object's parts, or None if it cannot or need not be opened."""
    if issubclass(kind, _SHARED + _CODE):
        return lambda value: None
    if kind.__name__.startswith("vec"):
        return list
    # A compiled class lists its attributes; an interpreted one has slots or a dictionary.
    names = [
        name
        for base in kind.__mro__
        for name in (*vars(base).get("__mypyc_attrs__", ()), *vars(base).get("__slots__", ()))
        if name not in ("__dict__", "__weakref__")
    ]
    if issubclass(kind, (list, tuple, dict, set)):
        return lambda value: [*(value.items() if isinstance(value, dict) else value)]
    if kind.__dictoffset__:
        return lambda value: [*(getattr(value, name, None) for name in names), vars(value)]
    if hasattr(kind, "__mypyc_attrs__") or names:
        return attrgetter("__class__", "__class__", *dict.fromkeys(names))
    return lambda value: None
