"""Reads an attack as any book prints it: a roll, then distances, then amounts of damage.

Labels such as "reach", "Hit:" and "damage" may be missing, and so may any punctuation.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from tactics.formats.parsing.values import Dice
from tactics.formats.specs.monsters.prose import Notes, Record

THROWS = 5  # a spear is the exception: a guard has one
_UNPRINTED_RANGE = 30

_ROLL = re.compile(
    r"attack(?: roll)?[:.] ?([+-]? ?\d{1,4})(?![\d/]| ?ft)"
    r"|^.{0,60}?([+-] ?\d{1,4}) to hit(?! with spell)"
)
_TYPES = (
    "acid|bludgeon|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing"
    "|thunder|magical|damage"
)
_DIE = r"\d{0,3} ?d ?\d{1,4}"
_AMOUNT = re.compile(
    rf"(?<![\w/])(?:(?P<mean>\d{{1,5}}) ?\( ?(?P<dice>{_DIE}[^()]{{0,30}})\)"
    rf"|\((?P<bracketed>{_DIE}[^()]{{0,30}})\)"
    rf"|(?P<bare>\d{{1,3}}d\d{{1,4}}(?: ?[+-] ?\d{{1,4}}(?![\dd]| ?\())*)"
    rf"|(?P<flat>\d{{1,5}})(?: ?\(\d{{1,5}}\))?(?= (?:{_TYPES})))"
)
_TERM = re.compile(r"([+-]?)(?:(\d*)d(\d+)|(\d+))")
_DISTANCE = re.compile(
    r"(?:(?P<label>reach|ranged?):? ?)?(?<![\d/])(?P<near>\d{1,5})(?P<unit>\.? ?(?:ft|feet|'))?"
    r"(?:\.? ?/ ?(?P<far>\d{1,3},\d{3}|\d{1,5}))?"
)
_ASIDE = re.compile(r"\([^()]*\)")
_SENTENCE_END = re.compile(r"(?<!\bft)(?<!\bvs)\.(?: |$)")
# What makes an amount something other than the damage of the hit itself.
_OTHER_MATTER = re.compile(r"\bdc ?\d|\btak(?:es?|ing)\b|\bmust\b|gains?\b|\bloses?\b|reduced")
_NOT_NOW = re.compile(
    r"^ ?(?:ongoing|strength|dexterity|constitution|intelligence|wisdom|charisma)"
)
_CONDITION = re.compile(r"\b(?:if|when|while|against|to|at the|on a|for each|per|each)\b")
_JOINT = re.compile(
    r"(?P<pause>[,—;])? ?(?P<word>\bplus|\band|\+|\bor)(?: an (?:extra|additional))? ?$"
)
_ADVANTAGE = re.compile(r"attack(?: roll)? (?:had|has|(?:is|was) made with) advantage")
_HELPLESS = re.compile(
    r"(?<!not )(?<!isn't )\b(?:prone|grappled|grappling|incapacitated|restrained|unconscious)\b"
)
_FURTHER = re.compile(
    r"\bdc ?\d|grappl|\bprone\b|restrain|ongoing|\battach|\bpush|\bpull|condition\b|\bregains?\b"
    r"|\btakes?\b|\bif (?!used|wielded)|\buntil\b|reduced|\bwhile\b"
)


class _Part(NamedTuple):
    """An amount, the word that joins it to those before, and what is said of it."""

    joint: str
    after_pause: bool
    rolls: list[Dice]
    said: str


class _Damage(NamedTuple):
    near: list[Dice]
    far: list[Dice]
    with_advantage: list[Dice]


class PrintedAttack:
    """`attacks` are as a creature file has them: two if it is both melee and ranged."""

    def __init__(self, name: str, prose: str, throws: int = 0) -> None:
        self.attacks: list[Record] = []
        self.needs_helpless_target = False
        self.notes = Notes()
        self._name = name
        roll = _ROLL.search(prose)
        first = roll and _AMOUNT.search(prose, roll.end())
        if not roll or not first:
            return
        heading, hit, lead = _ASIDE.sub("", prose[roll.end() : first.start()]).partition("hit:")
        if not re.fullmatch(r"\W*(?:(?:the )?\w+ takes )?", lead) or _OTHER_MATTER.search(heading):
            return
        parts = self._parts(prose[first.start() :])
        if not parts or (not hit and re.search(r"\b(?:is|has the) \w+ed\b(?! by)", heading)):
            return
        self.needs_helpless_target = bool(_HELPLESS.search(heading))
        self._arm(
            int((roll[1] or roll[2]).replace(" ", "")), prose, heading, _damage(parts), throws
        )
        if _FURTHER.search(re.sub(rf"if the {_ADVANTAGE.pattern}", "", prose[first.end() :])):
            self.notes.left_out.append(f"the further effects of {name}")

    def _parts(self, text: str) -> list[_Part]:
        text = _SENTENCE_END.split(text, maxsplit=1)[0]
        found, parts = list(_AMOUNT.finditer(text)), []
        joint, pause = "", False
        for amount, following in pairwise([*found, None]):
            assert amount
            said = text[amount.end() : following.start() if following else None]
            if not _NOT_NOW.match(said):
                parts.append(_Part(joint, pause, self._rolls(amount), said))
            joined = _JOINT.search(said)
            if not joined or _OTHER_MATTER.search(said):
                break
            joint, pause = joined["word"], bool(joined["pause"])
        return parts

    def _rolls(self, amount: re.Match[str]) -> list[Dice]:
        """The printed average checks the dice, and stands in for any that cannot be read."""
        if amount["flat"]:
            return [(0, 0, int(amount["flat"]))]
        written = amount["dice"] or amount["bracketed"] or amount["bare"]
        terms = written.replace("plus", "+").replace(" ", "")
        rolls: list[Dice] = []
        for sign, count, sides, flat in _TERM.findall(terms):
            bonus = int(f"{sign}{flat[:5] or 0}")
            rolls.append((int(count[:3] or 1), int(sides[:4]), 0) if sides else (0, 0, bonus))
        if amount["mean"]:
            mean = int(amount["mean"])
            if _TERM.sub("", terms):
                self.notes.changes.append(f"{self._name} does its average of {mean}, not {written}")
                return [(0, 0, mean)]
            if abs(sum(count * (sides + 1) / 2 + plus for count, sides, plus in rolls) - mean) >= 1:
                self.notes.changes.append(
                    f"{self._name} rolls {written}, whose average is not {mean}"
                )
        return rolls

    def _arm(self, to_hit: int, prose: str, heading: str, damage: _Damage, throws: int) -> None:
        kind = prose[: prose.find(heading[:12])] if heading else prose[:80]
        reach, normal, long = _distances(heading, "melee" in kind, "ranged" in kind)
        name = self._name.lower()
        attack: Record = {"name": name, "to_hit": to_hit}
        if damage.with_advantage:
            attack["advantage_damage"] = _summed(damage.with_advantage)
        if reach:
            self.attacks.append(attack | {"damage": _summed(damage.near), "reach": reach})
        elif not normal:
            normal = _UNPRINTED_RANGE
            self.notes.changes.append(f"{self._name} has no range, and is given {normal} ft")
        if not normal:
            return
        attack |= {"damage": _summed(damage.far), "range": [normal, max(normal, long)]}
        if reach and long and "spell" not in kind and not re.search(r"\breturns\b", prose):
            uses = throws or (1 if "spear" in name else THROWS)
            attack |= {"name": f"thrown {name}", "uses": uses}
        elif reach:
            attack["name"] = f"ranged {name}"
        self.attacks.append(attack)


def _distances(heading: str, melee: bool, ranged: bool) -> tuple[int, int, int]:
    """Its reach, its range and its long range, each 0 if it has none."""
    reaches: list[int] = []
    ranges: list[tuple[int, int]] = []
    heading = re.sub(r"within \d+", "", heading)
    for found in _DISTANCE.finditer(heading):
        near, far = int(found["near"]), int((found["far"] or "0").replace(",", ""))
        label = found["label"] or ""
        if not (label or far or found["unit"]):
            continue
        # One distance without a label is a reach if it comes first in a melee attack.
        in_melee = not reaches and (not ranged or (melee and not label))
        if not far and (label == "reach" or (in_melee and (melee or not label))):
            reaches.append(max(5, near))
        elif near and (far or label or ranged):
            ranges.append((near, far))
    reach = reaches[0] if reaches else 5 * (melee or not (ranged or ranges))
    return reach, *(ranges[0] if ranges else (0, 0))


def _damage(parts: list[_Part]) -> _Damage:
    """An "or" starts another case, and what is added after a pause is added to every case."""
    cases: list[tuple[list[Dice], list[str]]] = []
    always: list[Dice] = []
    with_advantage: list[Dice] = []
    for part in parts:
        own = re.split(r",|—|;| and | or (?!half)", _ASIDE.sub("", part.said))[0]
        if not cases or part.joint == "or":
            cases.append((list(part.rolls), [part.said]))
        elif len(cases) > 1 and not part.after_pause and not _CONDITION.search(cases[-1][1][-1]):
            cases[-1][0].extend(part.rolls)
            cases[-1][1].append(part.said)
        elif _ADVANTAGE.search(own):
            with_advantage += part.rolls
        elif not _CONDITION.search(own):
            (always if len(cases) > 1 else cases[0][0]).extend(part.rolls)
    near = far = cases[0][0]
    for rolls, said in cases[1:]:
        if re.search(r"at range|ranged attack|if thrown", said[-1]):
            far = rolls
        elif re.search(r"melee", said[-1]) and not re.search("hand", said[-1]):
            near = rolls
        elif _ADVANTAGE.search(said[-1]):
            with_advantage += _beyond(rolls, near)
    return _Damage(near + always, far + always, with_advantage)


def _total(rolls: list[Dice]) -> Dice:
    """An attack has one kind of die, so further dice of another kind add their average."""
    count, sides, bonus = rolls[0]
    for more, faces, plus in rolls[1:]:
        if faces == sides or not count:
            count, sides, bonus = count + more, faces, bonus + plus
        else:
            bonus += more * (faces + 1) // 2 + plus
    return count, sides, bonus


def _beyond(more: list[Dice], less: list[Dice]) -> list[Dice]:
    (count, sides, bonus), (fewer, faces, plus) = _total(more), _total(less)
    if sides == faces and count > fewer:
        return [(count - fewer, sides, bonus - plus)]
    return [(0, 0, (count * (sides + 1) - fewer * (faces + 1)) // 2 + bonus - plus)]


def _summed(rolls: list[Dice]) -> str:
    count, sides, bonus = _total(rolls)
    return f"{count}d{sides}{bonus:+d}" if count else str(max(0, bonus))
