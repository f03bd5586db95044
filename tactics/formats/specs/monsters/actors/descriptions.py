"""An item's description as plain words, with its links and inline rolls spelt out."""

import html
import re

from tactics.formats.specs.monsters.actors.documents import Document
from tactics.formats.specs.monsters.actors.sheet import Sheet

DAMAGE = "\N{OBJECT REPLACEMENT CHARACTER}"  # stands where the item's own damage is shown

_LONGEST = 8_000
_ENRICHER = re.compile(
    r"(?:\[\[(.{0,200}?)\]\]|[@&]\w+\[([^\[\]]{0,200})\])(?:\{([^{}]{0,100})\})?"
)


def described(item: Document, sheet: Sheet) -> str:
    def spelt(found: re.Match[str]) -> str:
        inline, reference, label = found.groups()
        command, _, rest = (inline or "").partition(" ")
        if "@attributes.spell.dc" in rest:
            return str(sheet.spell_dc())
        if not label and ".spells" in (reference or ""):
            cast = (s for s in sheet.items if f".{item.id}." in str(s.get("flags.dnd5e.cachedFor")))
            return next((spell.name for spell in cast), "")
        if label or reference is not None:
            return label or re.sub(r" \w+=\S*|.*\..*", "", reference)
        if command == "/item":
            names = (each.name for each in sheet.items if rest.strip().endswith(each.id))
            return next(names, rest)
        if command in ("/damage", "/r", "/roll"):
            dice = re.search(r"\d+d\d+(?: ?[+-] ?\d+\b)?", rest)
            return dice[0] if dice else DAMAGE if command == "/damage" else ""
        return "DC 0 saving throw" if command == "/save" else "creature" * (command == "lookup")

    text = str(item.get("description.value") or "")[:_LONGEST]
    text = re.sub(r"<[^<>]*>", "", re.sub(r"</(?:p|li|div|section)>|<br ?/?>", "\n", text))
    return _ENRICHER.sub(spelt, html.unescape(text)).strip()
