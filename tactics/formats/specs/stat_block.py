"""Makes a creature of one stat block, and says what it had to leave out.

The sources disagree on their fields but share the printed prose, so attacks are read from that.
"""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from tactics.engine.model.creature import SENSES
from tactics.engine.model.spell import ABILITIES
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import InputError, Where, fold
from tactics.formats.parsing.schema import label, list_of, revise, table, text, whole
from tactics.formats.parsing.values import Dice, dice, feet, modifier
from tactics.formats.specs.creature import CreatureSpec
from tactics.formats.specs.monster_magic import MonsterMagic
from tactics.formats.specs.printed_spells import Passage

Record = dict[str, Any]

_SCORE = whole(0, 100)
_LONGEST_PROSE = 2_000
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
_COUNT = "|".join(_COUNTS)
_AMOUNT = r"(\d{1,9})(?: ?\(([^)]{1,20})\))? (?:[a-z]+ )?damage"
_TO_HIT = re.compile(r"attack(?: roll)?: ?([+-]? ?\d{1,9})")
_NOISY_ARMOUR = re.compile(r"\b(padded|scale mail|ring mail|chain ?mail|splint|plate)\b")
_HIDES_QUICKLY = ("cunning-action", "nimble-escape")
_NEVER_SLEEPS = re.compile(r"magic can.?(?:no)?t put [\w' ]{1,30} to sleep")
_NO_SPEECH = re.compile(r"\W*(?:none)?\W*$|understands")
_THROWS = 5  # a spear is the exception: a guard has one


class StatBlock:
    def __init__(self, record: Record, where: Where) -> None:
        self._where = where
        self._record = _unpacked(record, where)
        self._left_out: list[str] = []
        self._changes: list[str] = []
        self._traits: list[str] = []
        self._conditions: list[str] = []
        self._magic = MonsterMagic()
        dexterity = self._ability("dexterity")
        strength = self._ability("strength")
        self._fields: Record = {
            "hp": self._required("hit_points"),
            "ac": self._armour(),
            "speed": self._speed(),
            "size": self._size(),
            "senses": self._senses(),
            "initiative": self._record.get("initiative_bonus", dexterity),
            "stealth": self._skill("stealth", dexterity),
            "perception": self._perception(),
            "lockpick": dexterity,
            "strength": strength,
            "athletics": self._if_sound(
                "Athletics", partial(self._skill, "athletics", strength), strength
            ),
            "saves": {
                name: self._if_sound(name.title(), partial(self._save, name)) for name in ABILITIES
            },
        }
        self._read_kind()
        self._read_traits()
        self._read_actions()
        self._fields |= {
            "traits": list(dict.fromkeys(self._traits)),
            "conditions": self._conditions,
        }
        name = label(record["name"], where / "name")
        self.creature = replace(revise(CreatureSpec(name), self._fields, where), **self._spells())

    def notes(self) -> str:
        names = [name for name in dict.fromkeys(self._left_out) if not self._magic.has(name)]
        lists = {"left out": names, "spells left out": self._magic.left_out()}
        missing = [f"{kind}: {', '.join(names)}" for kind, names in lists.items() if names]
        return "; ".join(self._changes + self._magic.changes() + missing)

    def _required(self, key: str) -> Any:
        if key not in self._record:
            self._where.refuse(f'"{key}" is missing')
        return self._record[key]

    def _table(self, key: str) -> Record:
        return table(self._record.get(key, {}), self._where / key)

    def _tables(self, key: str) -> tuple[Record, ...]:
        return list_of(table)(self._record.get(key, []), self._where / key)

    def _ability(self, name: str) -> int:
        score = self._record.get(f"ability_score_{name}", self._table("ability_scores").get(name))
        return _SCORE(self._required(name) if score is None else score, self._where / name) // 2 - 5

    def _if_sound(self, what: str, read: Callable[[], int], otherwise: int = 0) -> int:
        """For a figure so seldom used that a slip in it should not cost the whole monster."""
        try:
            return read()
        except InputError:
            self._left_out.append(f"its {what}")
            return otherwise

    def _skill(self, name: str, untrained: int) -> int:
        totals = [self._record.get(f"skill_bonus_{name}")]
        for key in ("skills", "skill_bonuses"):
            totals += [total for skill, total in self._table(key).items() if fold(skill) == name]
        totals += [self._proficiency(f"skill-{name}"), self._record.get(name), untrained]
        return modifier(next(total for total in totals if total is not None), self._where / name)

    def _save(self, name: str) -> int:
        totals = [self._record.get(key) for key in (f"saving_throw_{name}", f"{name}_save")]
        totals += [self._table("saving_throws").get(name)]
        totals += [self._proficiency(f"saving-throw-{name[:3]}")]
        printed = next((total for total in totals if total is not None), None)
        return self._ability(name) if printed is None else modifier(printed, self._where / name)

    def _proficiency(self, index: str) -> Any:
        for entry in self._tables("proficiencies"):
            kind = table(entry.get("proficiency", {}), self._where / "proficiencies")
            if kind.get("index") == index:
                return entry.get("value")
        return None

    def _read_kind(self) -> None:
        kind, immune = (
            str(self._record.get(key, "")).lower() for key in ("type", "condition_immunities")
        )
        if "undead" in kind or re.search("charmed|unconscious", immune):
            self._traits.append("sleepless")
        languages = self._record.get("languages_desc") or self._record.get("languages") or ""
        if "beast" in kind and _NO_SPEECH.match(str(languages).lower()):
            self._traits.append("animal")

    def _spells(self) -> Record:
        written = self._record.get("challenge_rating", self._record.get("cr", 0))
        whole_part = re.fullmatch(r"(\d{1,2})(?:\.\d*)?", str(written))  # "1/2" has none
        challenge = int(whole_part[1]) if whole_part else 0
        modifiers = {
            name[:3]: self._if_sound(name.title(), partial(self._ability, name))
            for name in ABILITIES[3:]
        }
        return self._magic.fields(modifiers, 2 + max(0, challenge - 1) // 4, challenge)

    def _gives_spells(self, name: str, entry: Record) -> bool:
        kind = entry.get("action_type") or "ACTION"
        quick = kind == "BONUS_ACTION" or entry in self._tables("bonus_actions")
        passage = Passage(name, entry.get("desc") or "", entry)
        return (quick or kind == "ACTION") and self._magic.take(passage, quick)

    def _perception(self) -> int:
        bonus = self._skill("perception", self._ability("wisdom"))
        printed = re.search(r"passive perception (\d{1,9})", self._senses_prose())
        if printed and int(printed[1]) != 10 + bonus:
            self._changes.append(f"passive Perception is {10 + bonus}, not {printed[1]}")
        return bonus

    def _armour(self) -> Any:
        worn = self._required("armor_class")
        if isinstance(worn, list) and worn:
            worn = worn[0]  # the others hold while prone, under a spell or in another shape
        detail = [worn, self._record.get("armor_desc"), self._record.get("armor_detail")]
        if _NOISY_ARMOUR.search(str(detail).lower()):
            self._traits.append("heavy-armour")
        return worn.get("value") if isinstance(worn, dict) else worn

    def _speed(self) -> int:
        given = self._table("speed") or self._record
        speeds = {
            way: feet(limits.SPEED)(_bare(given.get(way) or 0), self._where / "speed" / way)
            for way in ("fly", "walk", "swim", "climb", "burrow")
        }
        way = max(("fly", "walk"), key=speeds.__getitem__)
        if not speeds[way]:
            way = max(speeds, key=speeds.__getitem__)
            if speeds[way]:
                self._changes.append(f"walks at its {way} speed")
        elif way == "fly":
            self._traits.append("flying")
        self._left_out += [f"{w} speed" for w in speeds if speeds[w] and w not in (way, "walk")]
        return speeds[way]

    def _size(self) -> str:
        given = self._record.get("size", "medium")
        size = label(given.get("name") if isinstance(given, dict) else given, self._where / "size")
        return size.lower().split()[0]  # as in "Medium or Small"

    def _senses_prose(self) -> str:
        senses = self._record.get("senses")
        if senses is None:
            keys = {f"{sense}_range": sense for sense in SENSES}
            keys["passive_perception"] = "passive perception"
            senses = {keys[key]: self._record[key] for key in keys if key in self._record}
        if isinstance(senses, dict):
            senses = ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in senses.items())
        return _prose(senses, self._where / "senses")

    def _senses(self) -> dict[str, str]:
        prose = self._senses_prose()
        if "blind beyond" in prose:
            self._conditions.append("blinded")
        senses = dict(re.findall(rf"({'|'.join(SENSES)}):? (\d+)", prose))
        if "darkvision" in senses and "magical darkness" in prose:
            senses["devils_sight"] = senses["darkvision"]
        return senses

    def _entries(self, *keys: str) -> list[tuple[str, str, Record]]:
        return [
            (
                label(entry.get("name"), (self._where / key).item(n) / "name"),
                _prose(entry.get("desc") or "", (self._where / key).item(n) / "desc"),
                entry,
            )
            for key in keys
            for n, entry in enumerate(self._tables(key), 1)
        ]

    def _read_traits(self) -> None:
        for name, prose, entry in self._entries("special_abilities", "traits", "bonus_actions"):
            kind = fold(name)
            keen = re.findall("sight|hearing|smell", f"{kind} {prose.partition('.')[0]}")
            extra = re.search(r"\d+d\d+", prose)
            if kind.startswith("keen-") and keen:
                self._traits += [f"keen-{sense}" for sense in dict.fromkeys(keen)]
            elif kind in _HIDES_QUICKLY:
                self._traits.append(kind)
            elif kind.startswith("sneak-attack") and extra:
                self._fields["sneak_attack"] = extra[0]
            elif kind == "invisibility" and re.fullmatch(r"the [\w -]+ is invisible\.", prose):
                self._conditions.append("invisible")
            elif re.fullmatch("devil.?s-sight", kind):
                senses = self._fields["senses"]
                senses["devils_sight"] = senses.get("darkvision", 120)
            elif kind == "evasion":
                self._traits.append(kind)
            elif _NEVER_SLEEPS.search(prose):
                self._traits.append("sleepless")
            elif not self._gives_spells(name, entry):
                self._left_out.append(name)

    def _read_actions(self) -> None:
        attacks: list[Record] = []
        armed = 0
        routine = ""
        for name, prose, entry in self._entries("actions"):
            ordinary = (entry.get("action_type") or "ACTION") == "ACTION"
            if fold(name).startswith("multiattack"):
                routine = routine or prose
            elif fold(name) in _HIDES_QUICKLY:
                self._traits.append(fold(name))
            elif ordinary and (found := _attacks(name, prose, self._where / name)):
                if entry.get("usage") or re.search(r"(?i)recharge|/day", name):
                    found = [attack | {"uses": 1} for attack in found]
                    self._changes.append(f"uses {name} once")
                if re.search(r"saving throw|grappled|prone", prose):
                    self._left_out.append(f"the further effects of {name}")
                attacks += found
                armed += 1
            elif not self._gives_spells(name, entry):
                self._left_out.append(name)
        self._fields["attacks"] = attacks
        if self._record.get("model") == "api_v2.creature" and "actions" not in self._record:
            self._changes.append("has no attacks: put Open5e's CreatureAction.json beside its file")
        elif not attacks:
            self._changes.append("has no attack that can be played")
        elif routine:
            self._multiattack(routine, attacks, armed)
        self._left_out += [name for name, _, _ in self._entries("reactions")]
        if self._record.get("legendary_actions"):
            self._left_out.append("legendary actions")
        if any(self._record.get(f"damage_{key}") for key in ("resistances", "immunities")):
            self._left_out.append("damage resistances and immunities")
        if self._record.get("damage_vulnerabilities"):
            self._left_out.append("damage vulnerabilities")

    def _multiattack(self, prose: str, attacks: list[Record], armed: int) -> None:
        """The first routine that it names: "two claw attacks and one bite attack" is three."""
        made = re.search(rf"makes? (?:either )?((?:{_COUNT})\b.*?)(?:[.:]|--|—| or |$)", prose)
        counts = re.findall(rf"\b({_COUNT})(?: [\w'-]+){{0,3}}? attacks?", made[1]) if made else []
        if not counts:
            self._left_out.append("Multiattack")
            return
        count = self._fields["multiattack"] = sum(_COUNTS[word] for word in counts)
        if armed > 1 and count > 1 and not _share_out(count, prose, attacks):
            self._changes.append(f"its Multiattack is played as {count} of its best attack")


def _share_out(count: int, prose: str, attacks: list[Record]) -> bool:
    """Give each attack its part in a routine that names them all. False if it does not."""
    routine = prose.partition("make")[2].partition(".")[0].lower()
    shares = []
    for attack in attacks:
        name = re.escape(attack["name"].lower().removesuffix("s"))
        named = re.search(rf"\b({_COUNT})(?: attacks?)?(?: with (?:its|her|his))? {name}", routine)
        shares.append(_COUNTS[named[1]] if named else 0)
    if not any(shares) and "melee" in routine and "ranged" not in routine:
        shares = [count if attack.get("reach") else 0 for attack in attacks]
    elif sum(shares) < count or " or " in routine.replace(" attacks or ", ""):
        return False
    for attack, share in zip(attacks, shares, strict=True):
        attack.update({"per_turn": share} if share else {"alone": True})
    return True


def _unpacked(record: Record, where: Where) -> Record:
    """Without empty fields, and with the JSON that Open5e's v1 fixtures nest in strings."""
    fields: Record = {}
    for key, value in record.items():
        if key.endswith("_json") and value and isinstance(value, str):
            try:
                fields[key.removesuffix("_json")] = json.loads(value)
            except (ValueError, RecursionError):
                (where / key).refuse("is not valid JSON")
        else:
            fields[key] = value
    return {key: value for key, value in fields.items() if value is not None and value != ""}


def _bare(distance: Any) -> Any:
    return distance.partition("(")[0] if isinstance(distance, str) else distance


def _prose(value: Any, where: Where) -> str:
    plain = re.sub(r"[*_]", "", text(value, where)[:_LONGEST_PROSE].lower())
    return " ".join(re.sub("[\N{MINUS SIGN}\N{EN DASH}]", "-", plain).split())


def _attacks(name: str, prose: str, where: Where) -> list[Record]:
    """A thrown weapon makes two, and an action that rolls no attack or does no damage, none."""
    to_hit = _TO_HIT.search(prose)
    if not to_hit:
        return []
    # Some books print no "Hit:", and the damage starts the next sentence.
    hit = re.search(rf"(?:hit: ?|\. ){_AMOUNT}([^.]*)", prose[to_hit.end() :])
    if not hit:
        return []
    more = re.findall(rf"plus {_AMOUNT}(?! if)", hit[3])
    afar = re.search(rf"or {_AMOUNT} at range", hit[3])

    def attack(first: re.Match[str], **keys: Any) -> Record:
        rolls = [dice(roll or flat, where) for flat, roll in [(first[1], first[2]), *more]]
        damage = _summed(rolls)
        return {"name": name.lower(), "to_hit": to_hit[1].replace(" ", ""), "damage": damage} | keys

    heading = prose[: to_hit.end() + hit.start() + 1]
    reach = re.search(r"reach (\d{1,9})", heading)
    distance = re.search(r"ranged? (\d+)(?: ?ft\.?)?(?: ?/ ?(\d+))?", heading)
    ranges = [distance[1], distance[2] or distance[1]] if distance else None
    if ranges and not reach:
        return [attack(hit, range=ranges)]
    found = [attack(hit, reach=max(5, int(reach[1])) if reach else 5)]
    if ranges:
        uses = 1 if "spear" in name.lower() else _THROWS
        found.append(attack(afar or hit, name=f"thrown {name.lower()}", range=ranges, uses=uses))
    return found


def _summed(rolls: list[Dice]) -> str:
    """An attack has one kind of die, so further dice of another kind add their average."""
    count, sides, bonus = rolls[0]
    for more, faces, plus in rolls[1:]:
        if faces == sides or not count:
            count, sides, bonus = count + more, faces, bonus + plus
        else:
            bonus += more * (faces + 1) // 2 + plus
    return f"{count}d{sides}{bonus:+d}" if count else str(bonus)
