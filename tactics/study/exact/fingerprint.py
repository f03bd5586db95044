"""Hashable copies of all that can change in a battle, so that two states can be compared.

Both leave out the dice, and the tally but for the outcome.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from operator import attrgetter
from types import FunctionType, MethodType, ModuleType, NoneType
from typing import Any

from tactics.ai.planning.study import Casing
from tactics.ai.prediction.whereabouts import Course, Walk, Whereabouts
from tactics.ai.script.runner import Script
from tactics.engine.battle import Battle, Snapshot
from tactics.engine.interface.rules import Rules
from tactics.engine.model.cast import Objective, Role
from tactics.engine.model.creature import Creature
from tactics.world.board import Board
from tactics.world.field import Field

_PLAIN = frozenset({int, bool, float, str, bytes, NoneType})
# These outlive a battle and stand for themselves.
_SHARED = (Role, Script, Field, Board, Objective, Rules, Casing, Course, Walk, Whereabouts)
_CODE = (type, FunctionType, MethodType, ModuleType)
_END = object()

_Met = dict[int, tuple[int, object]]  # by id: the order of meeting, and the object, kept alive


def state_key(snapshot: Snapshot) -> Hashable:
    """Quick, and good within one encounter. Only users' notes and agents are looked into."""
    theirs = snapshot.users_objects
    return tuple(snapshot.state), _flattened(theirs, {}) if theirs else ()


def fingerprint(battle: Battle) -> Hashable:
    """Walks every attribute, and so also shows one that a class has left off its tape."""
    return _flattened([battle.state, battle.agents, battle.foes, battle.tally.outcome], {})


def _flattened(parts: Iterable[Any], met: _Met) -> tuple[Hashable, ...]:
    """One flat tuple is far quicker to build and to hash than a nest of them."""
    flat: list[Hashable] = []
    _write(parts, flat, met)
    return tuple(flat)


def _write(parts: Iterable[Any], flat: list[Hashable], met: _Met) -> None:
    for part in parts:
        kind: type = type(part)
        if kind in _PLAIN:
            flat.append(part)
            continue
        if kind is tuple or kind is list:
            inner = part
        elif kind is Creature:
            # Each encounter makes its own variants of a stat block. Effects tell the rest.
            flat.append((part.name, part.conditions, part.perception, part.facing, part.view_angle))
            continue
        elif kind is dict:
            inner = [*part.keys(), *part.values()]
        elif kind is set or kind is frozenset:
            flat.append(frozenset([_flattened([member], met) for member in part]))
            continue
        elif (read := _reader(kind)) is None:
            flat.append(part if kind.__hash__ is not None else object())
            continue
        elif id(part) in met:
            flat.append(("same as", met[id(part)][0]))
            continue
        else:
            met[id(part)] = len(met), part
            inner = read(part)
        flat.append(kind)
        if inner:
            _write(inner, flat, met)
        flat.append(_END)


@cache
def _reader(kind: type) -> Callable[[Any], Sequence[Any]] | None:
    """Gives an object's parts. There is none for a kind that cannot or need not be opened."""
    if issubclass(kind, _SHARED + _CODE):
        return None
    if issubclass(kind, dict):
        return lambda value: list(value.items())
    if issubclass(kind, (list, tuple, set)) or kind.__name__.startswith("vec"):
        return list
    # A compiled class lists its attributes; an interpreted one has slots or a dictionary.
    names = dict.fromkeys(
        name
        for base in kind.__mro__
        for name in (*vars(base).get("__mypyc_attrs__", ()), *vars(base).get("__slots__", ()))
        if name not in ("__dict__", "__weakref__")
    )
    if kind.__dictoffset__:
        return lambda value: [*(getattr(value, name, None) for name in names), vars(value)]
    if len(names) > 1:  # of one name, attrgetter gives no tuple
        return attrgetter(*names)
    if names or hasattr(kind, "__mypyc_attrs__"):
        return lambda value: [getattr(value, name) for name in names]
    return None
