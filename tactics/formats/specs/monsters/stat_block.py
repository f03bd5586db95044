"""Makes a creature of one stat block, and says what it had to change or leave out."""

import re
from typing import Any

from msgspec.structs import replace

from tactics.engine.model.creature import SIZES
from tactics.engine.model.spell import ABILITIES
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, fold
from tactics.formats.parsing.schema import one_of, revise, whole
from tactics.formats.parsing.values import dice, feet
from tactics.formats.specs.creature import CreatureSpec
from tactics.formats.specs.monsters import armour
from tactics.formats.specs.monsters.fields import Entry, Fields
from tactics.formats.specs.monsters.magic import MonsterMagic
from tactics.formats.specs.monsters.printed_spells import Passage
from tactics.formats.specs.monsters.prose import Notes, Record, plain
from tactics.formats.specs.monsters.senses import Senses
from tactics.formats.specs.monsters.weapons import Weapons

_NAMED_TRAITS = ("cunning-action", "nimble-escape", "naturally-stealthy", "evasion")
_NEVER_SLEEPS = re.compile(r"magic can.?(?:no)?t put [\w' ]{1,30} to sleep")
_ALWAYS_UNSEEN = re.compile(
    r"(?:(?:the [\w' -]{1,40}|it) )?(?:is (?:naturally |always )?invisible"
    r"|has the invisible condition)(?:\.|$)"
)
_STEALTHY = re.compile(r"(?:the [\w' -]{1,40} )?has advantage on dex\w* \(stealth\) checks\.")
_NO_SPEECH = re.compile(r"\W*(?:none)?\W*$|understands")
_WAYS = ("fly", "walk", "swim", "climb", "burrow")


class StatBlock:
    """`notes` may hold what was lost in making the record."""

    def __init__(self, record: Record, notes: Notes, where: Where) -> None:
        self._notes = notes
        self._fields = fields = Fields(record, notes)
        self._magic = MonsterMagic()
        self._traits: list[str] = []
        self._mods = mods = {name: fields.ability(name) for name in ABILITIES}
        self._senses = senses = Senses(fields, mods["wisdom"], notes)
        self._conditions = ["blinded"] * senses.is_blind
        self._sneak_attack = "0"
        speed = self._speed()
        self._read_kind()
        passive = [*fields.entries("special_abilities"), *fields.entries("traits")]
        self._read_features([*passive, *fields.entries("bonus_actions", "BONUS_ACTION")])
        weapons = self._read_actions(passive)
        made = {
            "hp": self._hit_points(where),
            "ac": self._armour(weapons),
            "speed": speed,
            "size": self._size(),
            "senses": senses.radii,
            "perception": senses.perception,
            "initiative": _either(
                fields.modifier("initiative", "initiative_bonus"), mods["dexterity"]
            ),
            "lockpick": _either(
                fields.modifier("lockpicking", "lockpick_bonus"), mods["dexterity"]
            ),
            "stealth": _either(fields.skill("stealth"), mods["dexterity"]),
            "athletics": _either(fields.skill("athletics"), mods["strength"]),
            "strength": mods["strength"],
            "saves": {name: _either(fields.save(name), mods[name]) for name in ABILITIES},
            "attacks": weapons.attacks(),
            "multiattack": weapons.count,
            "sneak_attack": self._sneak_attack,
            "traits": list(dict.fromkeys(self._traits)),
            "conditions": list(dict.fromkeys(self._conditions)),
        }
        name = record["name"].strip()[: limits.NAME_CHARACTERS]
        casting = {name[:3]: mods[name] for name in ABILITIES[3:]}
        spells = self._magic.fields(casting, fields.proficiency, fields.challenge)
        self.creature = replace(revise(CreatureSpec(name), made, where), **spells)

    def notes(self) -> str:
        names = [name for name in dict.fromkeys(self._notes.left_out) if not self._magic.has(name)]
        lists = {"left out": names, "spells left out": self._magic.left_out()}
        missing = [f"{kind}: {', '.join(names)}" for kind, names in lists.items() if names]
        return "; ".join([*dict.fromkeys(self._notes.changes), *self._magic.changes(), *missing])

    def _leading(self, what: str, value: Any) -> Any:
        """The number that some words begin with, as in "15 (chain shirt)"."""
        found = re.match(r"\s*(\d[\d,]*)(.*)", value, re.DOTALL) if isinstance(value, str) else None
        if found and found[2].strip() and not re.match(r"\s*(?:\(|ft|feet|')", found[2]):
            self._notes.changes.append(f"its {what} is taken as {found[1][:9]}")
        return found[1].replace(",", "") if found else value

    def _hit_points(self, where: Where) -> int:
        """The one figure that nothing can stand in for, but for its dice."""
        printed = self._leading("hit points", self._fields.first("hit_points"))
        reader = whole(1, limits.HIT_POINTS)
        if not (written := self._fields.first("hit_points_roll", "hit_dice")):
            return reader(printed, where / "hit_points")
        if hp := self._fields.read("hit points", reader, printed, None):
            return hp
        count, sides, bonus = dice(written, where / "hit_dice")
        return count * (sides + 1) // 2 + bonus

    def _armour(self, weapons: Weapons) -> int:
        fields, dexterity = self._fields, self._mods["dexterity"]
        worn = fields.first("armor_class")
        if isinstance(worn, list) and worn:
            worn = worn[0]  # the others hold while prone, under a spell or in another shape
        value = self._leading("AC", worn.get("value") if isinstance(worn, dict) else worn)
        ac = fields.read("AC", whole(0, limits.MODIFIER), value, 10 + dexterity)
        said = plain(fields.first("armor_desc", "armor_detail"))
        gear = plain(fields.first("gear"))
        # The 2024 layout names armour only as gear, and a source that drops that may say "natural".
        revised = any("attack roll:" in each.prose for each in fields.entries("actions"))
        unnamed = not (gear or isinstance(worn, (dict, str))) and (revised or not said)
        soldier = re.search("humanoid|goblinoid" + "|fey" * revised, plain(fields.first("type")))
        names = [attack["name"] for attack in weapons.attacks()]
        if any(map(armour.hampers, (plain(worn), said, gear))):
            self._traits.append("heavy-armour")
        elif unnamed and soldier and armour.must_hamper(ac, dexterity, self._mods["wisdom"], names):
            self._traits.append("heavy-armour")
            self._notes.changes.append(f"by its AC of {ac}, its armour hampers Stealth")
        return ac

    def _speed(self) -> int:
        fields = self._fields
        given = fields.first("speed")
        if given is None:
            given = {way: fields.first(way) for way in _WAYS}
        elif not isinstance(given, dict):  # as it is printed
            listed = re.findall(r"([a-z]*):? ?(\d+)", re.sub(r"\([^()]*\)", "", plain(given)))
            given = {way if way in _WAYS else "walk": n for way, n in listed[::-1]} or {
                "walk": given
            }
        if all(given.get(way) is None for way in _WAYS):
            return fields.read("speed", feet(), None, 30)
        speeds = {}
        for way in _WAYS:
            value = self._leading(f"{way} speed", given.get(way) or 0)
            speeds[way] = fields.read(
                f"{way} speed", feet(limits.SPEED), value, 30 * (way == "walk")
            )
        way = max(("fly", "walk"), key=speeds.__getitem__)
        if not speeds[way]:
            way = max(speeds, key=speeds.__getitem__)
            if speeds[way]:
                self._notes.changes.append(f"walks at its {way} speed")
        elif way == "fly":
            self._traits.append("flying")
        self._notes.left_out += [
            f"{w} speed" for w in speeds if speeds[w] and w not in (way, "walk")
        ]
        return speeds[way]

    def _size(self) -> str:
        given = self._fields.first("size") or "medium"
        words = plain(given.get("name") if isinstance(given, dict) else given)
        size = words.partition(" ")[0].strip(",")  # as in "Medium or Small"
        largest = size in ("titanic", "colossal")
        return self._fields.read(
            "size", one_of(SIZES, "size"), size, SIZES[-1] if largest else "medium"
        )

    def _read_kind(self) -> None:
        kind, immune = (plain(self._fields.first(key)) for key in ("type", "condition_immunities"))
        if "undead" in kind or re.search("charmed|unconscious", immune):
            self._traits.append("sleepless")
        languages = plain(self._fields.first("languages_desc", "languages"))
        if re.search(r"\bbeasts?\b", kind) and _NO_SPEECH.match(languages):
            self._traits.append("animal")

    def _read_features(self, entries: list[Entry]) -> None:
        for entry in entries:
            if not (
                self._is_trait(entry) or self._gives_spells(entry) or entry.record.get("in_figures")
            ):
                self._notes.left_out.append(entry.name)

    def _is_trait(self, entry: Entry) -> bool:
        kind, prose = fold(entry.name.rpartition(":")[2].partition("(")[0]), entry.prose
        keen = re.findall(r"\b(?:sight|hearing|smell)\b", f"{kind} {prose.partition('.')[0]}")
        extra = re.search(r"\b([1-9]\d?) ?d ?([1-9]\d?)\b", f"{entry.name} {prose}")
        if kind.startswith(("keen-", "heightened-")) and keen:
            self._traits += [f"keen-{sense}" for sense in keen]
        elif kind in _NAMED_TRAITS or kind in ("stealth-advantage", "heavy-armour"):
            self._traits.append(kind)
        elif kind == "sneak-attack" and extra:
            self._sneak_attack = extra[0]
        elif _ALWAYS_UNSEEN.match(prose) and entry.kind != "BONUS_ACTION":
            self._conditions.append("invisible")
        elif re.fullmatch("devil.?s-sight", kind):
            self._senses.see_in_any_darkness()
        elif kind == "see-invisibility" and not re.search(r"\bcasts?\b|\(", entry.name + prose):
            self._traits.append("sees-invisible")
        elif _STEALTHY.fullmatch(prose):
            self._traits.append("stealth-advantage")
        elif _NEVER_SLEEPS.search(prose):
            self._traits.append("sleepless")
        else:
            return False
        return True

    def _gives_spells(self, entry: Entry) -> bool:
        quick = entry.kind == "BONUS_ACTION"
        passage = Passage(entry.name, str(entry.record.get("desc") or ""), entry.record)
        return (quick or entry.kind == "ACTION") and self._magic.take(passage, quick)

    def _read_actions(self, traits: list[Entry]) -> Weapons:
        fields, notes = self._fields, self._notes
        weapons = Weapons(fields.entries("actions"), traits, notes)
        for entry in weapons.others:
            if fold(entry.name) in _NAMED_TRAITS:
                self._traits.append(fold(entry.name))
            elif not self._gives_spells(entry):
                notes.left_out.append(entry.name)
        if fields.first("model") == "api_v2.creature" and fields.first("actions") is None:
            notes.changes.append("has no attacks: put Open5e's CreatureAction.json beside its file")
        elif not weapons.attacks():
            notes.changes.append("has no attack that can be played")
        notes.left_out += [entry.name for entry in fields.entries("reactions")]
        for what, keys in (
            ("legendary actions", ["legendary_actions"]),
            ("damage resistances and immunities", ["damage_resistances", "damage_immunities"]),
            ("damage vulnerabilities", ["damage_vulnerabilities"]),
        ):
            notes.left_out += [what] * any(map(fields.first, keys))
        return weapons


def _either(listed: int | None, otherwise: int) -> int:
    return otherwise if listed is None else listed
