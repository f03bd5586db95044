"""The casting of one spell, as a step, a stop or a unit's `active_spells` gives it."""

from typing import Annotated, Any

from msgspec import Struct

from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.schema import convert, label, list_of, whole
from tactics.formats.parsing.values import Place, place


class CastSpec(Struct, frozen=True, kw_only=True):
    to: Annotated[Place | None, place] = None
    target: Annotated[str, label] = ""
    spell: Annotated[str, label] = ""
    slot: Annotated[int, whole(0, 9)] = 0
    also: Annotated[tuple[str, ...], list_of(label, limits.UNITS)] = ()


def check_cast(cast: CastSpec, do: str, where: Where) -> None:
    if do == "cast" and not cast.spell:
        where.refuse('needs a spell, as in spell = "invisibility"')
    for key in ("spell", "slot", "also") if do != "cast" else ():
        if getattr(cast, key):
            (where / key).refuse('is only for do = "cast"')


def _active(value: Any, where: Where) -> CastSpec:
    cast = convert(value if isinstance(value, dict) else {"spell": value}, where, CastSpec)
    check_cast(cast, "cast", where)
    return cast


cast_list = list_of(_active, limits.SPELLS)
