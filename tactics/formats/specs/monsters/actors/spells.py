"""An actor's spells and slots, in the words of a stat block."""

import math
from collections import Counter

from tactics.formats.specs.monsters.actors.documents import Document
from tactics.formats.specs.monsters.actors.sheet import Sheet

# The caster levels at which each slot is gained, by the slot's level.
_SLOTS_AT = (
    *((1, 1, 2, 3), (3, 3, 4), (5, 5, 6), (7, 8, 9), (9, 10, 18)),
    *((11, 19), (13, 20), (15,), (17,)),
)
_PACT_SLOTS_AT = (1, 2, 11, 17)
_SHARES = {"full": 1, "half": 2, "artificer": 2, "third": 3}


def castable(sheet: Sheet) -> list[Document]:
    """Not those that an item or a feature casts. If none is prepared, the sheet does not say."""
    own = [spell for spell in sheet.of_type("spell") if not spell.get("flags.dnd5e.cachedFor")]
    to_prepare = [s for s in own if s.get("level") and _method(s) in ("spell", "prepared")]
    idle = [s for s in to_prepare if not s.get("prepared", "preparation.prepared")]
    idle = [] if len(idle) == len(to_prepare) or sheet.is_npc else idle
    return [spell for spell in own if spell not in idle and _method(spell) != "ritual"]


def _method(spell: Document) -> str:
    return str(spell.get("method", "preparation.mode") or "spell")


def printed(spells: list[Document], sheet: Sheet) -> str:
    slots = _slots(sheet)
    lists: dict[str, list[str]] = {f"{n}th level ({slots[n]} slots)": [] for n in sorted(slots)}
    for spell in spells:
        uses, method = sheet.number(spell.get("uses.max")), _method(spell)
        by_slot = slots and method not in ("innate", "atwill")
        if not spell.get("level") or (not uses and not by_slot and method in ("innate", "atwill")):
            heading = "At will"
        else:
            heading = next(iter(lists)) if by_slot else f"{max(1, uses)}/day"
        lists.setdefault(heading, []).append(spell.name.partition("(")[0].replace(",", ""))
    opening = f"A {sheet.caster_level()}th-level spellcaster (spell save DC {sheet.spell_dc()})."
    return "\n".join([opening, *(f"{key}: {', '.join(names)}" for key, names in lists.items())])


def _slots(sheet: Sheet) -> Counter[int]:
    shares, pact = [], 0
    progressions = {  # a subclass's replaces its class's
        str(item.get("classIdentifier") or item.identifier()): progression
        for item in (*sheet.classes, *sheet.of_type("subclass"))
        if (progression := str(item.get("spellcasting.progression", "spellcasting") or "none"))
        != "none"
    }
    for name, progression in progressions.items():
        level = sheet.levels.get(name, 0)
        pact += level * (progression == "pact")
        if share := _SHARES.get(progression):
            rounds_up = progression == "artificer" or (share == 2 and sheet.is_revised())
            shares.append((level / share, rounds_up))
    # One casting class alone rounds up too, once it casts at all.
    level = sum(math.ceil(n) if up or (len(shares) == 1 and n >= 1) else int(n) for n, up in shares)
    if not sheet.classes:
        level = sheet.number(sheet.actor.get("attributes.spell.level", "details.spellLevel"))
    slots: Counter[int] = Counter()
    for n, gained in enumerate(_SLOTS_AT, 1):
        usual = sum(at <= level for at in gained)
        entered = sheet.actor.get(f"spells.spell{n}.override")
        if entered is None and not level and not sheet.classes:
            entered = sheet.actor.get(f"spells.spell{n}.value")
        slots[n] = usual if entered is None else sheet.number(entered)
    slots[max(1, min(5, (pact + 1) // 2))] += sum(at <= pact for at in _PACT_SLOTS_AT)
    return +slots
