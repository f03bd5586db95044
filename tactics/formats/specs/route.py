"""A unit's `route`: places, or tables that also say what to do there."""

from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from tactics.engine.actions.verbs import PLAN_VERBS
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, fold
from tactics.formats.parsing.schema import convert, entries, flag, label, list_of, one_of, whole
from tactics.formats.parsing.values import Place, is_lone_square, place
from tactics.formats.specs.casts import CastSpec, check_cast

_NEED_A_PLACE = ("douse", "light", "throw")
_TAKE_NO_PLACE = ("hide", "speak", "signal", "attack")


class Until(Struct, frozen=True):
    kind: str
    who: str = ""


def _until(value: Any, where: Where) -> Until:
    if not isinstance(value, dict) and fold(label(value, where)) == "clear":
        return Until("clear")
    named = entries(value, where, ("passed", "signal")) if isinstance(value, dict) else {}
    if len(named) != 1:
        where.refuse('must be "clear", { passed = "GUARD" } or { signal = "ALLY" }')
    ((kind, who),) = named.items()
    return Until(kind, label(who, where / kind))


class StopSpec(CastSpec, frozen=True):
    at: Annotated[Place, place]
    wait: Annotated[int, whole(0, limits.ROUNDS)] = 0
    do: Annotated[str, one_of(PLAN_VERBS, "thing to do")] = ""
    until: Annotated[Until | None, _until] = None
    at_most: Annotated[int, whole(0, limits.ROUNDS)] = 20
    together: Annotated[bool, flag] = False
    after_loot: Annotated[bool, flag] = False


def _stop(value: Any, where: Where) -> StopSpec:
    if not isinstance(value, dict):
        return StopSpec(place(value, where))
    stop = convert(value, where, StopSpec)
    check_cast(stop, stop.do, where)
    if stop.do == "attack" and not stop.target:
        where.refuse('"attack" needs a target, as in target = "sentry"')
    if stop.target and stop.do not in ("attack", "cast"):
        (where / "target").refuse('is only for do = "attack" or "cast"')
    if stop.together and stop.do != "attack":
        (where / "together").refuse('is only for do = "attack"')
    waits = stop.until or stop.do in ("attack", "cast")
    if not waits and "at-most" in map(fold, value):
        (where / "at_most").refuse('limits "until". To stay for some rounds, give "wait".')
    if stop.to is None:
        if stop.do in _NEED_A_PLACE:
            where.refuse(f'"{stop.do}" needs a place, as in to = "A" or to = [3, 2]')
        return stop
    if not stop.do:
        where.refuse('"to" needs something to do there, as in do = "unlock"')
    if stop.do in _TAKE_NO_PLACE:
        (where / "to").refuse(f'"{stop.do}" takes no "to"')
    return replace(stop, do="inspect") if stop.do == "search" else stop


def stops(value: Any, where: Where) -> tuple[StopSpec, ...]:
    """A list of stops, or a single one."""
    if is_lone_square(value):
        return (_stop(value, where),)
    return list_of(_stop)(value, where)
