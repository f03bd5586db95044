"""A unit's `route`: places, or tables that also say what to do there."""

from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from tactics.engine.actions.verbs import PLAN_VERBS
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.schema import convert, list_of, one_of, whole
from tactics.formats.parsing.values import Place, place

_NEED_A_PLACE = ("douse", "light", "throw")
_TAKE_NO_PLACE = ("hide", "speak")


class StopSpec(Struct, frozen=True):
    at: Annotated[Place, place]
    wait: Annotated[int, whole(0, limits.ROUNDS)] = 0
    do: Annotated[str, one_of(PLAN_VERBS, "thing to do")] = ""
    to: Annotated[Place | None, place] = None


def _stop(value: Any, where: Where) -> StopSpec:
    if not isinstance(value, dict):
        return StopSpec(place(value, where))
    stop = convert(value, where, StopSpec)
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
    if isinstance(value, (list, tuple)) and value and isinstance(value[0], (int, float)):
        return (_stop(value, where),)
    return list_of(_stop)(value, where)
