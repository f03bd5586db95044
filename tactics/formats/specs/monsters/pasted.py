"""Stat blocks pasted into a text file, in the 2014 or 2024 layout, plain or as Markdown."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tactics.engine.model.creature import SIZES
from tactics.engine.model.spell import ABILITIES
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where
from tactics.formats.specs.monsters.prose import Record, unmarked

_LONGEST_LINE = 4_000
_LABELS = {
    "armor_class": r"armou?r class|ac(?=:? ?\d)",
    "initiative_bonus": "initiative",
    "hit_points": r"hit points|hp(?=:? ?\d)",
    "speed": "speed",
    "abilities": r"(?:(?:stat|ability|score|mod|save) ?)+$|(?=s ?tr(?:ength)?(?![a-z]))",
    "saving_throws": "saving throws|saves",
    "skills": "skills",
    "damage_vulnerabilities": "(?:damage )?vulnerabilities",
    "damage_resistances": "(?:damage )?resistances",
    "damage_immunities": "damage immunities",
    "condition_immunities": "(?:condition )?immunities",
    "senses": "senses",
    "languages": "languages",
    "gear": "gear",
    "challenge_rating": r"challenge(?: rating)?|cr(?=:? ?[\dn—-])",
    "proficiency": "proficiency bonus",
}
_LABEL = re.compile(
    "|".join(f"(?P<{key}>{words})" for key, words in _LABELS.items()), re.IGNORECASE
)
_BESIDE_AC = re.compile(r"(?i) (?=(?:initiative|hit points|hp|speed):? ?[+-]?\d)")
_SECTIONS = {
    **{"traits": "traits", "actions": "actions", "bonus actions": "bonus_actions"},
    **{"reactions": "reactions", "legendary actions": "legendary_actions"},
    **dict.fromkeys(("mythic actions", "lair actions"), "legendary_actions"),
    **dict.fromkeys(("description", "regional effects"), "lore"),
}
_SIZE = re.compile(rf"(?i)({'|'.join(SIZES)})\b(?: or \w+)?(.*)")
_ENTRY = re.compile(
    r"([^\W\d](?:[^\W\d]|\+\d|['/ ,&-]){0,50}?(?: ?\([^()]{1,70}\))?)(?:[.!?]|(:))(?: (.*)|$)"
)
_ROLLS = re.compile(r"(?i)(?:melee|ranged)[a-z ]{1,24}attack")
_SMALL_WORDS = {
    "a",
    "an",
    "and",
    "at",
    "by",
    "for",
    "from",
    "in",
    "of",
    "on",
    "or",
    "the",
    "to",
    "with",
}


def records_in(text: str, where: Where) -> list[Record]:
    lines = list(_lines(text))
    armour = [n for n, line in enumerate(lines) if _key(line) == "armor_class"]
    if len(armour) > limits.MONSTER_RECORDS:
        where.refuse(f"has {len(armour):,} stat blocks; the limit is {limits.MONSTER_RECORDS:,}")
    starts = [n for n in armour if any(_key(line) == "hit_points" for line in lines[n : n + 8])]
    if not starts:
        where.refuse(
            'holds no stat block: it needs a line that begins "Armor Class" or "AC", and then one '
            'that begins "Hit Points" or "HP"'
        )
    tops = [_top(lines, before + 1, start) for before, start in pairwise([-1, *starts])]
    spans = zip(tops, starts, [*tops[1:], len(lines)], strict=True)
    return [_record(lines[top:start], lines[start:end], where) for top, start, end in spans]


def _lines(text: str) -> Iterator[str]:
    for written in text.splitlines():
        line = re.sub(r"<[^<>]*>|\{\{\S*|\}\}|::|\\(?!\w)", "", written[:_LONGEST_LINE])
        line = " ".join(unmarked(line).replace("|", " ").replace("&nbsp;", " ").split())
        line = re.sub(r"^(?:[>#•:]\s*|-(?!\d)\s*)+", "", line)
        yield from _BESIDE_AC.split(line) if _key(line) == "armor_class" else [line]


def _key(line: str) -> str:
    label = _LABEL.match(line)
    return label.lastgroup or "" if label else ""


def _top(lines: list[str], first: int, start: int) -> int:
    """Where its name is: above the line with its size or, if there is none, just above its AC."""
    filled = [n for n in range(max(first, start - 16), start) if lines[n]][::-1]
    for n, above in list(pairwise(filled))[:3]:
        if _SIZE.match(lines[n]):
            return above
    return filled[0] if filled else start


def _record(head: list[str], body: list[str], where: Where) -> Record:
    name, *kind = [line for line in head if line] or [""]
    if not name or (not kind and _SIZE.match(name) and "," in name):
        name, kind = "Monster", [name]
    name = name.title() if name.isupper() else name
    said, rest = _header(body)
    record: Record = {"name": name, **said, **_entries(rest)}
    if size := _SIZE.match(" ".join(kind)):
        record |= {"size": size[1], "type": size[2]}
    if worn := re.match(r"(\d+) ?(.*)", said["armor_class"]):
        record |= {"armor_class": int(worn[1][:9]), "armor_desc": worn[2]}
    if initiative := re.match(r"[+-] ?\d+", said.get("initiative_bonus", "")):
        record["initiative_bonus"] = initiative[0].replace(" ", "")
    record["skills"] = _bonuses(said.get("skills", ""))
    saves = {name[:3]: bonus for name, bonus in _bonuses(said.get("saving_throws", "")).items()}
    record["saving_throws"] = {name: saves.get(name[:3]) for name in ABILITIES}
    if re.search(r"(?i);|acid|cold|fire|poison\b|necrotic", said.get("condition_immunities", "")):
        record["damage_immunities"] = True  # the 2024 layout has both in one line
    return record | _abilities(said.get("abilities", ""), Where(f"{where.source}#{name[:60]}"))


def _header(lines: list[str]) -> tuple[dict[str, str], list[str]]:
    """The labelled lines, each with any that it wraps on to, and the lines after them."""
    said: dict[str, str] = {}
    key = ""
    for n, line in enumerate(lines):
        label = _LABEL.match(line)
        found = label.lastgroup or "" if label else ""
        if label and found not in said and not _is_entry(line, "."):
            key = found
            said[key] = line[label.end() :].strip(" :.")
        elif (
            _section(line)
            or _is_entry(line, ".")
            or (line and key == "challenge_rating" and said[key])
        ):
            return said, lines[n:]
        else:
            said[key] = f"{said.get(key, '')} {line}".strip()[:_LONGEST_LINE]
    return said, []


def _bonuses(text: str) -> dict[str, str]:
    found = re.findall(r"([a-z]+):? ?([+-]) ?(\d+)", text.lower())
    return {name: sign + digits for name, sign, digits in found}


def _abilities(text: str, where: Where) -> Record:
    """Six scores, in a row under their names or each after its own. A second bonus is a save."""
    if not text:
        return {}
    text = re.sub(r"([+-]) (?=\d)", r"\1", text)
    after_names = re.findall(r"[A-Za-z]:? ?(\d+)((?: ?\(?[+-]?\d+\)?){0,2})", text)
    scores = after_names if len(after_names) == 6 else re.findall(r"(?<![+(\d-])(\d+)()", text)
    if len(scores) != 6:
        (where / "abilities").refuse(f"has {len(scores)} scores from STR to CHA, and needs six")
    record: Record = {}
    for name, (score, bonuses) in zip(ABILITIES, scores, strict=True):
        record[name] = score
        record[f"{name}_save"] = next(iter(re.findall(r"[+-]?\d+", bonuses)[1:]), None)
    return record


def _section(line: str) -> str:
    return _SECTIONS.get(line.lower().rstrip(":."), "")


def _is_entry(line: str, before: str) -> bool:
    """Whether it starts with a name, rather than going on from the line `before`."""
    entry = _ENTRY.match(line)
    if not entry:
        return False
    name = entry[1].partition("(")[0]
    if _ROLLS.match(entry[3] or "") or name.lower() == "multiattack":
        return not _ROLLS.match(name)
    words = name.split()
    if line.islower() or line.isupper():
        words = name.lower().split()
        titled = (
            len({*words} - _SMALL_WORDS) <= 3
            and bool(entry[3])
            and words[0] not in ("the", "it", "if")
        )
    else:
        titled = (
            all(word[0].isupper() or word in _SMALL_WORDS for word in words) and line[0].isupper()
        )
    # A list of spells ends without a stop.
    ended = not before or before.endswith((".", ")", "!")) or (":" in before and bool(entry[3]))
    return titled and ended and not entry[2] and not before.endswith(("ft.", ","))


def _entries(lines: list[str]) -> dict[str, list[Record]]:
    found: dict[str, list[Record]] = {}
    entries = found["traits"] = []
    before = ""
    for line in lines:
        if section := _section(line):
            entries, line = found.setdefault(section, []), ""
        elif _is_entry(line, before) and (entry := _ENTRY.match(line)):
            entries.append({"name": entry[1], "desc": entry[3] or ""})
        elif entries and line and len(entries[-1]["desc"]) < _LONGEST_LINE:
            prose = entries[-1]["desc"]
            broken = re.search(r"(?<!\d)[a-z]{2}-$", prose) and line[0].islower()
            joint = "\n" if not before else " "
            entries[-1]["desc"] = prose[:-1] + line if broken else f"{prose}{joint}{line}".strip()
        listing = entries and re.search(
            r"(?i)(?:will|day|each|slots?)\)?: [^.]*$", entries[-1]["desc"]
        )
        before = f":{line}" if listing and line else line
    if "actions" not in found:  # its heading was lost
        traits = found["traits"]
        acts = (_ROLLS.match(e["desc"]) or e["name"].lower() == "multiattack" for e in traits)
        first = next((n for n, is_action in enumerate(acts) if is_action), len(traits))
        found |= {"traits": traits[:first], "actions": traits[first:]}
    return found
