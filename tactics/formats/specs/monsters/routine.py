"""Reads a Multiattack: how many attacks it makes, and how many of them each weapon may be."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tactics.formats.specs.monsters.prose import plain

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNTS = {word: n for n, word in enumerate(_NUMBERS, 1)} | {"once": 1, "twice": 2, "thrice": 3}
_OTHER = -1  # an action that is no attack
_TOKEN = re.compile(r"@(-?\d+)|[\w']+|[:,;—(]|--")
_MEASURE = ("ft", "feet", "foot", "creature", "creatures", "target", "targets", "action", "hands")
_SWAP = re.compile(r"\breplace|in place of|instead of|substitut|\bforgo")
_ELSE = re.compile(r"^(?:alternat\w+|or|otherwise)\b|\binstead\b|\bform\b")
_NEXT = re.compile(r"^(?!if\b|when\b).{0,40}?\b(?:then|also)\b")
_AT_MOST_ONCE = re.compile(
    r"(?:only|no more than) one of (?:which|them|these)\b[^.@]*@(-?\d+)[^.]*"
    r"|\bbut\b[^.@]*@(-?\d+)[^.@]*only once"
)
_HEADS = re.compile(r"as many (.{1,40}?) as it has heads|once with each of its heads")
_ROLLED = re.compile(r"\b(\d)d(\d{1,2})(?: ?\+ ?(\d))?(?=.{1,30}attacks)")
_IF = re.compile(r"\b(?:if|when|while|unless|provided)\b.*?(?:[,;]|(?= (?:it|he|she|then) )|$)")


@dataclass
class _Group:
    """So many attacks, each with any of these weapons."""

    count: int
    weapons: list[int] = field(default_factory=list)
    kinds: set[str] = field(default_factory=set)  # "melee" or "ranged"
    counted: bool = True  # its count is printed
    is_attack: bool = False  # it is called one
    adds: bool = False  # an "and" leads to it


class Routine:
    """`shares` has the most of each weapon, or of "melee" or "ranged" ones; the rest are apart.

    `count` is 0 if no attack is found. Where there are several routines, it is the first one's.
    """

    def __init__(
        self, prose: str, weapons: Sequence[str], others: Sequence[str], heads: int
    ) -> None:
        self.count = 0
        self.shares: Counter[int | str] = Counter()
        counted = _with_counts(prose, weapons, heads)
        self.is_exact = counted == prose
        marked = _with_names_marked(counted, weapons, others)
        self._once = {int(first or second) for first, second in _AT_MOST_ONCE.findall(marked)}
        routines: list[list[_Group]] = []
        for sentence in re.split(r"(?<!\bft)\. ", _AT_MOST_ONCE.sub("", marked)):
            conditional = re.match(r"(?:if|when|while)\b", sentence)
            found = [each for each in _routines(_IF.sub(" ", sentence)) if _attacks(each)]
            if routines and _SWAP.search(sentence):
                for weapon in map(int, re.findall(r"@(\d+)", sentence)):
                    self.shares[weapon] = max(self.shares[weapon], 1)
            elif not routines or (_ELSE.search(sentence) and not conditional):
                routines += found
            elif found and _NEXT.search(sentence) and not conditional:
                routines[0] += found[0]
            elif found:
                self.is_exact &= not re.search(r"\bmakes?\b.*\battacks?\b", sentence)
        totals = [_attacks(each) for each in routines]
        self.count = next((total for total in totals if total > 1), max(totals, default=0))
        self.is_exact &= max(totals, default=0) == self.count
        for routine in routines:
            self.shares |= _shares(routine)

    def share(self, weapon: int, kind: str) -> int:
        return min(
            1 if weapon in self._once else self.count, self.shares[weapon] + self.shares[kind]
        )


def _with_counts(prose: str, weapons: Sequence[str], heads: int) -> str:
    """With a number in place of dice, of heads and of "each of its crossbows"."""

    def average(found: re.Match[str]) -> str:
        return str(int(found[1]) * (int(found[2]) + 1) // 2 + int(found[3] or 0))

    def each(found: re.Match[str]) -> str:
        alike = [plain(name) for name in weapons if _stem(found[1]) in plain(name)]
        return " and ".join(f"once with {name}" for name in alike) or found[0]

    prose = _HEADS.sub(lambda found: f"{heads} {found[1] or 'attacks'}", prose)
    return re.sub(r"once with each of its (\w+)", each, _ROLLED.sub(average, prose))


def _with_names_marked(prose: str, weapons: Sequence[str], others: Sequence[str]) -> str:
    """Each name becomes @ and its number. Books pluralise names, and cut them to one word."""
    numbers: dict[str, int] = {}
    named = [*enumerate(weapons), *((_OTHER, name) for name in others)]
    stems = [
        (n, [_stem(word) for word in re.findall(r"[\w']+", plain(name).partition("(")[0])])
        for n, name in named
    ]
    for n, words in stems:
        numbers.setdefault(" ".join(words), n)
    for n, words in stems[: len(weapons)]:
        for word in words[-1:] + words[:1]:
            if word not in (*COUNTS, "attack", "melee", "ranged", "weapon", "the"):
                numbers.setdefault(word, n)
    tokens = re.findall(r"[\w']+|[^\w\s']", prose.replace("@", "").replace("-", " "))
    marked, at = [], 0
    while at < len(tokens):
        for length in range(min(6, len(tokens) - at), 0, -1):
            name = " ".join(map(_stem, tokens[at : at + length]))
            # "The bite drake makes" names the creature.
            if name in numbers and not _is_subject(tokens, at, length):
                marked.append(f"@{numbers[name]}")
                at += length
                break
        else:
            marked.append(tokens[at])
            at += 1
    return " ".join(marked).replace(" .", ".")


def _is_subject(tokens: list[str], at: int, length: int) -> bool:
    before = tokens[max(0, at - 3) : at]
    after = tokens[at + length : at + length + 3]
    return "the" in before and bool({"makes", "can", "uses"} & {*after}) and "with" not in before


def _stem(word: str) -> str:
    word = re.sub(r"(?<=[lo])ves$", "f", word.replace("knives", "knife"))
    return re.sub(r"(?:ies|y|es|e|s)$", "", word) if len(word) > 3 else word


def _routines(sentence: str) -> Iterator[list[_Group]]:
    """An "or" before a count starts another routine, and before a name offers another weapon."""
    words = [found[0] for found in _TOKEN.finditer(sentence)]
    groups: list[_Group] = []
    joint = ""
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        count = COUNTS.get(word) or (int(word) if word.isdecimal() and len(word) < 3 else 0)
        if word in ("a", "an") and (after[:1] == "@" or after in ("melee", "ranged", "attack")):
            count = int(before != "be")
        last = groups[-1] if groups else None
        if count and after not in _MEASURE:
            # "Uses its bite twice", or "makes an attack against two different creatures".
            if last and ((not last.counted and before[:1] == "@") or after == "different"):
                last.count, last.counted = count, True
                continue
            if joint == "or" and last and (last.weapons or last.is_attack):
                yield groups
                groups = []
            groups.append(_Group(count, is_attack=before == "attacks", adds=joint == "and"))
            joint = ""
        elif word[0] == "@":
            offered = joint == "or" or "combination" in words or (joint == "," and "or" in words)
            if last and (not joint or offered or (not last.weapons and joint != "and")):
                last.weapons.append(int(word[1:]))
            else:
                groups.append(_Group(1, [int(word[1:])], counted=False, adds=True))
            joint = ""
        elif word in ("uses", "casts") and joint == "or":
            yield groups
            groups, joint = [], ""
        elif word in ("or", "and", "then"):
            joint = joint if joint == "or" else word.replace("then", "and")
        elif word == ",":
            joint = joint or word
        elif last and word in ("melee", "ranged"):
            last.kinds.add(word)
        elif last and word in ("attack", "attacks", "with", "times"):
            last.is_attack = True
    yield groups


def _split(groups: list[_Group]) -> tuple[_Group | None, list[_Group]]:
    """A total that comes first, as in "three attacks: one with...", and the parts."""
    parts = [g for g in groups if g.weapons or g.is_attack or g.kinds]
    if len(parts) > 1 and not parts[0].weapons and not parts[1].adds:
        return parts[0], parts[1:]
    return None, parts


def _is_weapon(group: _Group) -> bool:
    return not group.weapons or max(group.weapons) != _OTHER


def _attacks(groups: list[_Group]) -> int:
    total, parts = _split(groups)
    made = sum(part.count for part in parts if _is_weapon(part))
    if total is None:
        return made
    others = sum(part.count for part in parts if part.counted and not _is_weapon(part))
    return max(made, total.count - others) if made < total.count else total.count


def _shares(groups: list[_Group]) -> Counter[int | str]:
    total, parts = _split(groups)
    if total and (rest := total.count - sum(part.count for part in parts if part.counted)) > 0:
        parts = [*parts, _Group(rest, kinds=total.kinds)]
    shares: Counter[int | str] = Counter()
    for part in parts:
        takers: set[int | str] = {*part.weapons} or {*part.kinds} or {"melee", "ranged"}
        shares.update(dict.fromkeys(takers - {_OTHER}, part.count))
    return shares
