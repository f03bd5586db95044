"""Works out what an actor's sheet shows, since an export holds only what was entered."""

import math
import re
from typing import Any

from tactics.formats.parsing.errors import fold, shown
from tactics.formats.specs.monsters.actors.documents import Document, changes_of, flattened, tables
from tactics.formats.specs.monsters.actors.formulas import FormulaError, rolled
from tactics.formats.specs.monsters.prose import Notes, Record, proficiency_at

SHORT_NAMES = ("str", "dex", "con", "int", "wis", "cha")
_UNARMOURED = {
    **dict.fromkeys(("mage", "draconic"), "13 + @abilities.dex.mod"),
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}
_PLAYED = re.compile(
    r"abilities\.\w+\.(?:value|proficient|bonuses)|skills\.(?:ste|prc|ath)|tools\.thief|bonuses\."
    r"|attributes\.(?:ac|hp|init\.bonus|senses|movement\.(?:walk|fly|bonus))"
    r"|flags\.dnd5e\.(?:initiativeAlert|jackOfAllTrades|observantFeat|diamondSoul)"
)
_FEET = {"m": 5 / 1.5, "mi": 5280, "km": 5000 / 1.5}


class Sheet:
    def __init__(self, source: Record, notes: Notes) -> None:
        self.notes = notes
        self.actor = actor = Document(source)
        self.items = [Document(each) for each in tables(source.get("items"))]
        self.is_npc = actor.type == "npc"
        self.classes = self.of_type("class")
        self.in_figures: set[str] = set()  # the items whose effects change any that are played
        self._known: dict[str, Any] = {}
        self._take_on_species()
        self._take_on_effects()
        self.levels = {each.identifier(): self.number(each.get("levels")) for each in self.classes}
        self.level = sum(self.levels.values())
        self.challenge = self.number(actor.get("details.cr"))
        self.proficiency = proficiency_at(max(self.level, self.challenge))
        self._known |= {"prof": self.proficiency, "attributes.prof": self.proficiency}
        self._known |= {"details.level": self.level, **self._scales()}
        self._known |= {f"classes.{name}.levels": level for name, level in self.levels.items()}
        self.scores = {n: self.number(actor.get(f"abilities.{n}.value")) or 10 for n in SHORT_NAMES}
        self.mods = {name: score // 2 - 5 for name, score in self.scores.items()}
        self._known |= {f"abilities.{name}.mod": mod for name, mod in self.mods.items()}
        self._known["attributes.spell.mod"] = self.mods[self.casting_ability()]
        self._known["attributes.movement.speed"] = "@attributes.movement.walk"

    def of_type(self, *types: str) -> list[Document]:
        return [item for item in self.items if item.type in types]

    def _take_on_species(self) -> None:
        for species in self.of_type("race"):
            for key, value in species.values.items():
                if key.startswith(("movement.", "senses.")) and value:
                    own = self.actor.get(f"attributes.{key}")
                    self.actor.values[f"attributes.{key}"] = own or value
            self.actor.values["details.type.value"] = species.get("type.value")

    def _take_on_effects(self) -> None:
        """Before version 3, an item's effects were copied to the actor."""
        effects: dict[str, list[Record]] = {}  # by their item's id
        origins = {item.id: item for item in self.items}
        for effect in self.actor.effects:
            item = origins.get(str(effect.get("origin")).rpartition(".")[2])
            if item is None or item.is_in_use():
                effects.setdefault(item.id if item else "", []).append(effect)
        for item in self.items:
            enchantments = [each for each in item.effects if each.get("type") == "enchantment"]
            item.apply([each for each in enchantments if each.get("origin")])
            own = [e for e in item.effects if e.get("transfer") and e not in enchantments]
            if item.is_in_use() and item.type != "spell":
                effects.setdefault(item.id, own)
        self.actor.apply([effect for each in effects.values() for effect in each])
        for origin, each in effects.items():
            if any(_PLAYED.match(key) for _, key, _ in changes_of(each)):
                self.in_figures.add(origin)

    def _scales(self) -> dict[str, Any]:
        """What grows with a class's level, such as "scale.rogue.sneak-attack"."""
        scales = {}
        for item in self.of_type("class", "subclass", "race"):
            level = self.levels.get(
                str(item.get("classIdentifier") or item.identifier()), self.level
            )
            for step in self._advancement(item, "ScaleValue"):
                values = dict(flattened(step.get("configuration")))
                name = values.get("identifier") or fold(str(step.get("title")))
                for n in range(1, min(level, 20) + 1):
                    count = values.get(f"scale.{n}.number", values.get(f"scale.{n}.n")) or ""
                    sides = values.get(f"scale.{n}.faces", values.get(f"scale.{n}.die"))
                    value = f"{count}d{sides}" if sides else values.get(f"scale.{n}.value")
                    if value is not None:
                        scales[f"scale.{item.identifier()}.{name}"] = value
        return scales

    def _advancement(self, item: Document, kind: str) -> list[Record]:
        return [each for each in tables(item.system.get("advancement")) if each.get("type") == kind]

    def roll(self, formula: Any, **more: Any) -> tuple[list[tuple[int, int]], int]:
        """Nothing, with a note, if it cannot be worked out."""

        def look_up(key: str) -> Any:
            for table in (more, self._known, self.actor.values):
                if key in table:
                    return table[key]
            raise FormulaError(key)

        try:
            return rolled(formula, look_up)
        except FormulaError:
            self.notes.left_out.append(f"the formula {shown(formula)}")
            return [], 0

    def number(self, formula: Any, **more: Any) -> int:
        """Dice count as their average."""
        dice, bonus = self.roll(formula, **more)
        if dice:
            self.notes.changes.append(f"a bonus of {shown(formula)} counts as its average")
        return sum(count * (sides + 1) for count, sides in dice) // 2 + bonus

    def total(self, *keys: str) -> int:
        return sum(self.number(self.actor.get(key)) for key in keys)

    def feet(self, formula: Any, units: Any) -> int:
        tenths = self.number(f"({formula or 0}) * 10")
        return round(tenths * _FEET.get(str(units), 1) / 10)

    def check(self, ability: Any, training: Any, *bonuses: str) -> int:
        """`training` is how many times its proficiency counts."""
        halves = self.number(f"({training or 0}) * 2")
        halves = halves or self.actor.is_on("flags.dnd5e.jackOfAllTrades")
        bonus = self.total(
            *bonuses, f"abilities.{ability}.bonuses.check", "bonuses.abilities.check"
        )
        return self.mods.get(str(ability), 0) + halves * self.proficiency // 2 + bonus

    def skill(self, name: str, usual: str) -> int:
        ability, training = (self.actor.get(f"skills.{name}.{key}") for key in ("ability", "value"))
        bonuses = f"skills.{name}.bonuses.check", "bonuses.abilities.skill"
        return self.check(ability or usual, training, *bonuses)

    def edge(self, skill: str) -> int:
        """Above 0 for advantage, and below for disadvantage."""
        return self.total(f"skills.{skill}.roll.mode")

    def passive_perception(self) -> int:
        observant = 5 * self.actor.is_on("flags.dnd5e.observantFeat")
        edge = 5 * max(-1, min(self.edge("prc"), 1))
        return (
            10
            + self.skill("prc", "wis")
            + self.total("skills.prc.bonuses.passive")
            + observant
            + edge
        )

    def lockpick(self) -> int:
        """A lock is picked by Dexterity, whatever ability the sheet has for the tools."""
        tools = [t.get("proficient") for t in self.of_type("tool") if "thieves" in fold(t.name)]
        training = self.actor.get("tools.thief.value") or next(iter(tools), 0)
        return self.check("dex", training, "tools.thief.bonuses.check")

    def save(self, name: str) -> int:
        trained = self.number(self.actor.get(f"abilities.{name}.proficient"))
        trained = trained or self.actor.is_on("flags.dnd5e.diamondSoul")
        bonus = self.total(f"abilities.{name}.bonuses.save", "bonuses.abilities.save")
        return self.mods[name] + trained * self.proficiency + bonus

    def is_revised(self) -> bool:
        return any(each.get("source.rules") == 2024 for each in (self.actor, *self.classes))

    def initiative(self) -> int:
        ability = self.actor.get("attributes.init.ability") or "dex"
        alert = self.actor.is_on("flags.dnd5e.initiativeAlert")
        bonuses = "attributes.init.bonus", "attributes.init.value"
        if not self.is_revised():
            return self.check(ability, 0, *bonuses) + 5 * alert
        # Jack of All Trades no longer adds to it.
        return self.check(ability, 1, *bonuses) - self.proficiency * (not alert)

    def hit_points(self) -> Any:
        if (entered := self.actor.get("attributes.hp.max")) is not None:
            return self.number(entered)
        total = self.total("attributes.hp.bonuses.level") * self.level
        total += self.total("attributes.hp.bonuses.overall")
        gained = []
        for item in self.classes:
            sides = self.number(str(item.get("hd.denomination", "hitDice")).removeprefix("d"))
            named = {"max": sides, "avg": sides // 2 + 1}
            for step in self._advancement(item, "HitPoints"):
                rolls = [roll for _, roll in flattened(step.get("value")) if roll]
                gained += [named.get(str(roll)) or self.number(roll) for roll in rolls]
        if not gained:
            return self.actor.get("attributes.hp.value")
        return total + sum(max(1, roll + self.mods["con"]) for roll in gained)

    def worn(self, *kinds: str) -> Document | None:
        worn = (item for item in self.of_type("equipment") if item.is_on("equipped"))
        return next((item for item in worn if item.get("type.value", "armor.type") in kinds), None)

    def armour(self) -> Document | None:
        return self.worn("light", "medium", "heavy", "natural")

    def armour_class(self) -> int:
        way, flat = self.actor.get("attributes.ac.calc"), self.actor.get("attributes.ac.flat")
        if way not in ("natural", "default", "custom", *_UNARMOURED):
            return self.number(flat or self.actor.get("attributes.ac.value") or 10)
        armour, dexterity = self.armour(), self.mods["dex"]
        if armour and armour.get("type.value", "armor.type") == "heavy":
            dexterity = 0
        elif armour and (most := armour.get("armor.dex")) is not None:
            dexterity = min(dexterity, self.number(most))
        parts = {
            "attributes.ac.armor": self._protection(armour) or 10,
            "attributes.ac.dex": dexterity,
        }
        formulas = _UNARMOURED | {
            "natural": flat,
            "custom": self.actor.get("attributes.ac.formula"),
        }
        base = self.number(formulas.get(way), **parts) or sum(parts.values())
        total = base + self._protection(self.worn("shield")) + self.total("attributes.ac.bonus")
        return max(total, self.total("attributes.ac.min"))

    def _protection(self, item: Document | None) -> int:
        if item is None:
            return 0
        return self.number(item.get("armor.value")) + self.magic(item, "armor.magicalBonus")

    def magic(self, item: Document, key: str) -> int:
        return self.number(item.get(key)) * (item.has("mgc") and item.is_attuned_if_need_be())

    def casting_ability(self) -> str:
        """Its first casting class's, since a sheet's own is often left at the default."""
        named = [each.get("spellcasting.ability") for each in self.of_type("class", "subclass")]
        named.append(self.actor.get("attributes.spellcasting"))
        return next((name for name in named if name in SHORT_NAMES), "int")

    def spell_dc(self) -> int:
        return (
            8
            + self.proficiency
            + self.mods[self.casting_ability()]
            + self.total("bonuses.spell.dc")
        )

    def caster_level(self) -> int:
        given = self.number(self.actor.get("attributes.spell.level", "details.spellLevel"))
        return self.level or given or max(1, math.floor(self.challenge))
