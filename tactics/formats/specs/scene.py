"""What makes a scenario a scene: `[[step]]`, `[expect]` and `[batch]`."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Struct

from tactics.engine.steps import STEP_NAMES
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.schema import (
    convert,
    label,
    list_of,
    number,
    one_of,
    pair_of,
    table,
    whole,
)
from tactics.formats.specs.casts import CastSpec, check_cast

_DEEPEST = 8
_TAKE_A_PLACE = (
    *("move", "dash", "run", "disengage", "sneak", "search", "inspect", "attack"),
    *("open", "close", "unlock", "force", "douse", "light", "take", "throw", "wake", "cast"),
)
_NEED_A_PLACE = ("move", "inspect", "douse", "light", "throw", "wake")
_value = number(0, 10**9)


class ExpectSpec(Struct, frozen=True):
    """One line of an `expect` table, under its keys as written. A number has no `high`."""

    keys: tuple[str, ...]
    low: float
    high: float | None = None


def expectations(value: Any, where: Where) -> tuple[ExpectSpec, ...]:
    found = tuple(_flatten(table(value, where), (), where))
    if len(found) > limits.EXPECTATIONS:
        where.refuse(f"has {len(found):,} entries; the limit is {limits.EXPECTATIONS:,}")
    return found


def _flatten(branch: dict[str, Any], above: tuple[str, ...], top: Where) -> Iterator[ExpectSpec]:
    for key, value in branch.items():
        keys = (*above, key)
        where = top / ".".join(keys)
        if isinstance(value, dict):
            if not value or len(keys) == _DEEPEST:
                where.refuse("needs a number, or a [low, high] range")
            yield from _flatten(value, keys, top)
        elif isinstance(value, list):
            low, high = pair_of(_value, "a number, or a [low, high] range")(value, where)
            if low > high:
                where.refuse(f"the range runs backwards. Write [{high:g}, {low:g}].")
            yield ExpectSpec(keys, low, high)
        else:
            yield ExpectSpec(
                keys, float(value) if isinstance(value, bool) else _value(value, where)
            )


class StepSpec(CastSpec, frozen=True):
    unit: Annotated[str, label]
    do: Annotated[str, one_of(STEP_NAMES, "step")]
    attack: Annotated[str, label] = ""
    dice: Annotated[tuple[int, ...], list_of(whole(1, limits.DIE_SIDES))] = ()
    expect: Annotated[tuple[ExpectSpec, ...], expectations] = ()


def _step(value: Any, where: Where) -> StepSpec:
    step = convert(value, where, StepSpec)
    check_cast(step, step.do, where)
    for key, given, takers in (
        ("to", step.to, _TAKE_A_PLACE),
        ("target", step.target, ("attack", "search", "point-out", "cast")),
        ("attack", step.attack, ("attack",)),
    ):
        if given and step.do not in takers:
            (where / key).refuse(f'"{step.do}" takes no "{key}"')
    if step.do in _NEED_A_PLACE and step.to is None:
        where.refuse(f'"{step.do}" needs a place, as in to = "A" or to = [3, 2]')
    if step.do == "attack" and not step.target and step.to is None:
        where.refuse('"attack" needs a target, as in target = "guard"')
    return step


steps = list_of(_step, limits.STEPS)


class BatchSpec(Struct, frozen=True):
    """What is left out takes the default of `tactics run`."""

    battles: Annotated[int | None, whole(1, limits.BATTLES)] = None
    seed: Annotated[int | None, whole(0, limits.SEED)] = None
