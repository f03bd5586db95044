"""An item's attack, in the words of a stat block."""

import re
from typing import Any

from tactics.formats.specs.monsters.actors.documents import Document, tables
from tactics.formats.specs.monsters.actors.sheet import Sheet

_TRAINING = {"simpleM": "sim", "simpleR": "sim", "martialM": "mar", "martialR": "mar"}
_ENCHANTED = "activities[attack]."  # how an effect on an item names a key of its attack
_ATTACK_TYPES = ("mwak", "rwak", "msak", "rsak")


def activities(item: Document) -> list[Document]:
    """From version 4, an item has several ways to be used. Before, it was its own."""
    found = [Document({"system": each}) for each in tables(item.system.get("activities"))]
    found.sort(key=lambda each: (str(each.get("type")) != "attack", bool(each.get("name"))))
    return found or [item]


def damage_parts(holder: Document) -> list[str]:
    parts = holder.members("damage.parts")
    old = [str(part[0]) for part in parts if isinstance(part, list) and part]
    return old + [_formula(Document({"system": part}), "") for part in tables(parts)]


def _formula(holder: Document, prefix: str) -> str:
    if holder.is_on(f"{prefix}custom.enabled"):
        return str(holder.get(f"{prefix}custom.formula") or "")
    count, sides, bonus = (holder.get(prefix + key) for key in ("number", "denomination", "bonus"))
    return " + ".join([f"{count}d{sides}"] * bool(count and sides) + [str(bonus)] * bool(bonus))


class ItemAttack:
    def __init__(self, item: Document, sheet: Sheet) -> None:
        self._item, self._sheet = item, sheet
        self._use = use = activities(item)[0]
        for key in [key for key in item.values if key.startswith(_ENCHANTED)]:
            use.values[key.removeprefix(_ENCHANTED)] = item.values[key]
        self._kind = str(item.get("type.value", "weaponType"))
        self._way = self._action_type()
        self._is_spell = self._way[1:2] == "s"
        self._mod = self._modifier()
        self.damage = self._damage() if self._way else ""  # empty if it is no attack that does any
        self.activation = str(use.get("activation.type") or item.get("activation.type") or "")

    def printed(self, description: str = "") -> str:
        """A description may say whom it can be aimed at, and checks the bonus."""
        heading = re.match(r"(?s)(.{0,200})Hit:", description)
        aim = heading and re.search(r"\bone [^.]*", heading[1])
        target = aim[0] if aim else self._use.get("target.affects.special", "activation.condition")
        (ways, distances), to_hit = self._distances(), self._to_hit()
        if (said := re.search(r"([+-]\d{1,3}) to hit", description)) and int(said[1]) != to_hit:
            self._sheet.notes.changes.append(
                f"{self._item.name} is {to_hit:+} to hit, as its sheet rolls it, and not {said[1]}"
            )
        kind = f"{ways}{' Spell' * self._is_spell}"
        return (
            f"{kind} Attack: {to_hit:+}, {distances}, {target or 'one target'}. Hit: {self.damage}"
        )

    def _action_type(self) -> str:
        item, use = self._item, self._use
        if use is item:
            return way if (way := str(item.get("actionType"))) in _ATTACK_TYPES else ""
        if use.get("type") != "attack":
            return ""
        usual = "ranged" if self._kind.endswith("R") or item.type == "spell" else "melee"
        is_spell = (use.get("attack.type.classification") or item.type) == "spell"
        return f"{str(use.get('attack.type.value') or usual)[0]}{'s' if is_spell else 'w'}ak"

    def _modifier(self) -> int:
        sheet, named = self._sheet, self._item.get("ability") or self._use.get("attack.ability")
        if named == "none" or str(named) in sheet.mods:
            return sheet.mods.get(named, 0)
        if named == "spellcasting" or self._is_spell:
            return sheet.mods[sheet.casting_ability()]
        either = self._item.has("fin") or (self._kind == "natural" and self._use is not self._item)
        if either:
            return max(sheet.mods["str"], sheet.mods["dex"])
        return sheet.mods["dex" if self._way == "rwak" else "str"]

    def _to_hit(self) -> int:
        item, use, sheet = self._item, self._use, self._sheet
        bonus = sheet.number(use.get("attack.bonus", "attackBonus"), mod=self._mod)
        if use.is_on("attack.flat"):
            return bonus
        trained: Any = item.get("proficient")
        if trained is None:
            known = sheet.actor.members("traits.weaponProf.value")
            named = _TRAINING.get(self._kind) in known or item.get("type.baseItem") in known
            trained = named or sheet.is_npc or item.type != "weapon" or self._kind == "natural"
        bonus += sheet.magic(item, "magicalBonus") + sheet.total(f"bonuses.{self._way}.attack")
        return self._mod + sheet.proficiency * bool(trained) + bonus

    def _damage(self) -> str:
        item, use, sheet = self._item, self._use, self._sheet
        parts = damage_parts(use)
        base = _formula(item, "damage.base.") if use.get("damage.includeBase") is not False else ""
        if base:
            adds = item.type == "weapon" and not (self._is_spell and self._kind == "natural")
            rolls = bool(sheet.roll(base, mod=0)[0])
            parts.insert(0, base + " + @mod" * (adds and rolls and "@mod" not in base))
        if not any(parts):
            return ""
        parts += [sheet.actor.get(f"bonuses.{self._way}.damage"), item.get("damageBonus")]
        rolled = [sheet.roll(part, mod=self._mod) for part in parts]
        # A cantrip grows at levels 5, 11 and 17.
        times = 1 + (sheet.caster_level() + 1) // 6 * (item.type == "spell")
        dice = [f"{count * times}d{sides}" for each, _ in rolled for count, sides in each if count]
        bonus = sum(plus for _, plus in rolled) + sheet.magic(item, "magicalBonus")
        if not dice:
            return f"{max(0, bonus)} damage" if bonus > 0 or self._kind == "natural" else ""
        return " plus ".join(f"{roll} damage" for roll in [f"{dice[0]}{bonus:+}", *dice[1:]])

    def _distances(self) -> tuple[str, str]:
        item, use, sheet = self._item, self._use, self._sheet
        holders = (use, item) if use.is_on("range.override") else (item, use)
        holder = next((each for each in holders if each.get("range.value")), item)
        units = holder.get("range.units")
        near, far = (sheet.feet(holder.get(f"range.{key}"), units) for key in ("value", "long"))
        ranged = f"range {near}/{far} ft." if far > near else f"range {near} ft."
        if self._way[0] == "r":
            return "Ranged", ranged if near else ""
        reach = sheet.feet(item.get("range.reach"), units)
        thrown = far > near > 0 or near > (reach or (5 if item.has("thr") else near))
        reach = reach or (0 if thrown else near)
        melee = f"reach {max(reach, 10 if item.has('rch') else 5)} ft."
        return ("Melee or Ranged", f"{melee} or {ranged}") if thrown else ("Melee", melee)
