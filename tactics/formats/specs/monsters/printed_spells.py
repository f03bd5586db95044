"""Reads the spells that a stat block prints: in lists under headings, or named in a sentence."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import fold
from tactics.formats.specs.monsters.prose import count_in

AT_WILL = -1
BY_SLOT = 0

_LONGEST_PROSE = 4_000
_ORDINAL = "(?:st|nd|rd|th)"
_DAILY = r"(\d{1,3})e? ?/ ?(?:day|(?:short |long )?rest)"
# Its groups are the uses a day, and the level, the number and a warlock's own level of slots.
_HEADING = re.compile(
    rf"(?:cantrips?(?: ?\([^)]{{0,20}}\))?|at[ -]will|constant|{_DAILY}(?: each| ea)?"
    rf"|(?:\d{_ORDINAL}-)?([1-9]){_ORDINAL}[ -]level ?"
    rf"\((\d{{1,3}}) (?:([1-9]){_ORDINAL}[ -]level )?slots?\)) ?:"
)
_SENTENCE = re.compile(
    r"(?<!\w)casts? (?:the )?+(?!one of|following|spells?\b|its\b|a spell|any\b)([^.:]{1,200}?)"
    r"(?= spells?\b| cantrips?\b|,? requiring|,? using|,? without (?!trace)| with no| at will"
    r"| on (?:it|her|him)self| once| twice| innately|\.|$)"
)
_CASTS_AT_ONCE = re.compile(
    r"(?!when|if |while|as a reaction)[\w' -]{1,40}? ?(?:can (?:innately )?cast|casts) "
)
_SILENT = re.compile(
    r"no (?:spell |verbal )?(?:components|or )|requir\w+ only (?:somatic|material)"
)


class Printed(NamedTuple):
    """`uses` are a day's, AT_WILL or BY_SLOT. `aside` is what stood in brackets after it."""

    name: str
    uses: int
    aside: str

    def on_itself(self) -> bool:
        return "self" in self.aside


class Passage:
    """One trait or action, which may or may not tell of spells."""

    def __init__(self, title: str, written: str, entry: dict[str, Any]) -> None:
        text = re.sub("[*_\N{DAGGER}]", "", written[:_LONGEST_PROSE].lower())
        text = re.sub(r"<br ?/?>|\N{BULLET}", "\n", text)
        text = re.sub(r"[^\S\n]+", " ", text.replace("\N{EN DASH}", "-"))
        headings = list(_HEADING.finditer(text))
        opening = " ".join(text[: headings[0].start() if headings else None].split())
        self.is_spellcasting = "spellcasting" in fold(title)
        self.slots: dict[int, int] = {}
        self.spells: list[Printed] = []
        if "coven" not in fold(title) and (self.is_spellcasting or _CASTS_AT_ONCE.match(opening)):
            self.spells += _in_sentences(opening, _uses_of(title, opening, entry))
            for heading, after in zip(headings, [*headings[1:], None], strict=False):
                self._read_list(heading, text[heading.end() : after.start() if after else None])
        self.silent = bool(_SILENT.search(opening))
        self.dc = _number(r"\bdc ?(\d{1,3})", opening)
        self.caster_level = _number(rf"(\d{{1,2}}){_ORDINAL}[ -]level spellcaster", opening)
        named = re.search("intelligence|wisdom|charisma|\\b(?:int|wis|cha)\\b", opening)
        self.ability = named[0][:3] if named else ""

    def _read_list(self, heading: re.Match[str], text: str) -> None:
        daily, level, count, own_level = heading.groups()
        if level:
            self.slots[int(own_level or level)] = min(int(count), limits.SLOTS)
        uses = BY_SLOT if level else max(1, int(daily)) if daily else AT_WILL
        self.spells += _listed(re.split(r"\n|\.(?![^()]*\))", text.strip())[0], uses)


def _number(pattern: str, text: str) -> int:
    found = re.search(pattern, text)
    return int(found[1]) if found else 0


def _uses_of(title: str, opening: str, entry: dict[str, Any]) -> int:
    """Of the whole trait or action. One that recharges is used once, as an attack is."""
    usage = entry.get("usage") or _usage_of_lone_spell(entry)
    times = usage.get("times") if isinstance(usage, dict) else None
    if entry.get("uses_type") == "PER_DAY":
        times = entry.get("uses_param")
    if count := count_in(times):
        return count
    if daily := _number(_DAILY, title.lower()):
        return daily
    once = re.search("recharge", title.lower()) or re.search(r"\bonce\b", opening)
    return 1 if usage or entry.get("uses_type") or once else AT_WILL


def _usage_of_lone_spell(entry: dict[str, Any]) -> Any:
    """5e-database moves the "(1/Day)" of a mephit's heading there."""
    match entry:
        case {"spellcasting": {"spells": [{"usage": {"times": _} as usage}]}}:
            return usage
    return None


def _in_sentences(opening: str, uses: int) -> Iterator[Printed]:
    for found in _SENTENCE.finditer(opening):
        rest = opening[found.end() :].partition(".")[0]
        names = re.sub(" as a cantrip", "", found[1])
        names = re.sub(r"(?<!evil)(?<!food)(?<!create)(?<!poison),? (?:and|or) ", ", ", names)
        for each in _listed(names, AT_WILL if "at will" in rest else uses):
            yield each._replace(aside=each.aside + " self" * bool(re.match(r" on \w+self", rest)))


def _listed(text: str, uses: int) -> Iterator[Printed]:
    for name, aside in re.findall(r"([^,;()]+)(?:\(([^()]*)\))?", text):
        name = name.strip(" -").removeprefix("and ").removeprefix("or ")
        if re.match(r"\w", name):
            yield Printed(name[: limits.NAME_CHARACTERS], uses, aside)
