"""Prints an actor as a stat block, so that it is read as any other is."""

import re
from collections.abc import Iterator

from tactics.engine.model.creature import SENSES, SIZES
from tactics.engine.model.spell import ABILITIES
from tactics.formats.parsing.bundled import bundled
from tactics.formats.parsing.errors import Where, fold, shown
from tactics.formats.specs.monsters.actors import spells
from tactics.formats.specs.monsters.actors.attacks import ItemAttack, activities, damage_parts
from tactics.formats.specs.monsters.actors.descriptions import DAMAGE, described
from tactics.formats.specs.monsters.actors.documents import Document, flattened, tables
from tactics.formats.specs.monsters.actors.sheet import Sheet
from tactics.formats.specs.monsters.prose import Notes, Record

_NEWEST = 5  # of the dnd5e system
_SIZES = dict(zip(("tiny", "sm", "med", "lg", "huge", "grg"), SIZES, strict=True))
_KINDS = {"bonus": "BONUS_ACTION", "reaction": "REACTION", "legendary": "LEGENDARY_ACTION"}
_EXTRA_ATTACKS = {"extra-attack": 2, "thirsting-blade": 2, "two-extra-attacks": 3}
_EXTRA_ATTACKS |= {"three-extra-attacks": 4, "devouring-blade": 3}
# Features that do all that they do through the sheet's figures.
_ON_THE_SHEET = re.compile(
    r"expertise|ability-score|darkvision|spellcasting|pact-magic|proficienc|languages|skill"
    r"|keen-senses$|extra-attack|^(?:age|size|speed|alignment)$|thieves.-cant|toughness"
)


def is_actor(row: Record) -> bool:
    return "type" in row and isinstance(row.get("system", row.get("data")), dict)


def record_of(source: Record, notes: Notes, where: Where) -> Record:
    _check(source, notes, where)
    sheet = Sheet(source, notes)
    actor, armour = sheet.actor, sheet.armour()
    radii = [(name, _distance(sheet, "senses", name)) for name in SENSES[:4]]
    record: Record = {
        "name": source["name"],
        "type": actor.get("details.type.value", "details.type"),
        "size": _SIZES.get(str(actor.get("traits.size")), actor.get("traits.size")),
        "hit_points": sheet.hit_points(),
        "armor_class": {"value": sheet.armour_class()},
        "speed": _speeds(sheet),
        "initiative_bonus": sheet.initiative(),
        "lockpick_bonus": sheet.lockpick(),
        "skills": {"stealth": sheet.skill("ste", "dex"), "athletics": sheet.skill("ath", "str")},
        "senses": ", ".join(f"{name} {feet}" for name, feet in radii if feet)
        + f", {actor.get('attributes.senses.special') or ''}",
        "passive_perception": sheet.passive_perception(),
        "languages": ", ".join(map(str, actor.members("traits.languages.value")))
        or actor.get("traits.languages.custom"),
        "challenge_rating": sheet.level or sheet.challenge,
        "condition_immunities": actor.members("traits.ci.value"),
        "damage_resistances": actor.members("traits.dr.value") + actor.members("traits.di.value"),
        "damage_vulnerabilities": actor.members("traits.dv.value"),
        "traits": [],
        "actions": [],
    }
    for name in ABILITIES:
        record |= {name: sheet.scores[name[:3]], f"{name}_save": sheet.save(name[:3])}
    noisy = armour and (armour.has("stealthDisadvantage") or armour.is_on("stealth"))
    if noisy or sheet.edge("ste") < 0:
        record["traits"].append({"name": "Heavy Armour"})
    if sheet.edge("ste") > 0:
        record["traits"].append({"name": "Stealth Advantage"})
    notes.left_out += [
        item.name
        for item in sheet.of_type("equipment")
        if item.has("mgc") and item.is_in_use() and item.id not in sheet.in_figures
        if item not in (armour, sheet.worn("shield"))
    ]
    for key, entry in (*_weapons(sheet), *_features(sheet), *_magic(sheet)):
        record[key].append(entry)
    return record


def _check(source: Record, notes: Notes, where: Where) -> None:
    stamps = dict(flattened({key: source.get(key) for key in ("_stats", "flags")}))
    system = stamps.get("_stats.systemId") or stamps.get("flags.exportSource.system") or "dnd5e"
    if system != "dnd5e":
        where.refuse(f"is for Foundry's {shown(system)} system, and only dnd5e actors are read")
    actor = Document(source)
    if actor.type not in ("character", "npc"):
        where.refuse(f"is of the type {shown(source['type'])}. Export a character or an NPC.")
    if actor.get("abilities.dex.value") is None:
        where.refuse("is no actor of Foundry's dnd5e system: it has no ability scores")
    major = re.match(r"\d{1,4}", str(stamps.get("_stats.systemVersion")))
    if major and int(major[0]) > _NEWEST:
        notes.changes.append(f"it is from dnd5e {major[0]}, and is read as if from {_NEWEST}")


def _distance(sheet: Sheet, table: str, name: str) -> int:
    value, units = (sheet.actor.get(f"attributes.{table}.{key}") for key in (name, "units"))
    return sheet.feet(value, units)


def _speeds(sheet: Sheet) -> dict[str, int]:
    ways = ("walk", "fly", "swim", "climb", "burrow")
    speeds = {way: _distance(sheet, "movement", way) for way in ways}
    bonus = _distance(sheet, "movement", "bonus")
    return {way: max(0, speed + bonus) for way, speed in speeds.items() if speed} or (
        {"walk": 0} if sheet.is_npc else {}
    )


def _entry(item: Document, attack: ItemAttack, sheet: Sheet) -> Record:
    """What follows the damage in an NPC's description may add to it, or tell of other effects."""
    entry: Record = {"name": item.name, "action_type": _KINDS.get(attack.activation, "ACTION")}
    prose = described(item, sheet) if sheet.is_npc or not attack.damage else ""
    if attack.damage:
        before, mark, after = prose.partition(DAMAGE)
        goes_on = mark and not re.search(r"\dd\d", before)
        prose = attack.printed(prose) + (after.removeprefix(" damage") if goes_on else f". {prose}")
    entry["desc"] = prose.replace(DAMAGE, " ".join(_own_dice(item, sheet)))
    limited = next((each for each in (item, *activities(item)[:1]) if each.get("uses.max")), item)
    periods = [each.get("period") for each in tables(limited.get("uses.recovery"))]
    if item.get("recharge.value") or "recharge" in periods:
        entry["uses_type"] = "RECHARGE"
    elif (sheet.is_npc or item.type != "weapon") and (
        uses := sheet.number(limited.get("uses.max"))
    ):
        entry |= {"uses_type": "PER_DAY", "uses_param": uses}
    return entry


def _own_dice(item: Document, sheet: Sheet) -> list[str]:
    parts = [part for use in activities(item) for part in damage_parts(use)]
    return [f"{n}d{sides}" for part in parts[:1] for n, sides in sheet.roll(part, mod=0)[0]]


def _weapons(sheet: Sheet) -> Iterator[tuple[str, Record]]:
    """A character can draw any that it carries, but for one that needs its shield hand."""
    for item in {item.name: item for item in sheet.of_type("weapon")}.values():
        if not sheet.is_npc and item.has("two") and sheet.worn("shield") and not item.is_in_use():
            sheet.notes.left_out.append(f"{item.name}, for the shield")
            continue
        entry = _entry(item, ItemAttack(item, sheet), sheet)
        if not sheet.is_npc:
            entry |= {
                "throws": max(1, sheet.number(item.get("quantity"))),
                "alone": item.has("lod"),
            }
        yield "actions", entry


def _features(sheet: Sheet) -> Iterator[tuple[str, Record]]:
    has_spells, attacks = bool(spells.castable(sheet)), 1
    for item in sheet.of_type("feat"):
        kind = fold(item.name.rpartition(":")[2].partition("(")[0])
        attacks = max(attacks, _EXTRA_ATTACKS.get(kind, 1))
        attack = ItemAttack(item, sheet)
        if kind == "sneak-attack":
            by_level = [f"{(sheet.levels['rogue'] + 1) // 2}d6"] if "rogue" in sheet.levels else []
            dice = " ".join(by_level or _own_dice(item, sheet)) or described(item, sheet)
            yield "traits", {"name": item.name, "desc": dice}
        elif not sheet.is_npc:
            if kind not in _EXTRA_ATTACKS and not _ON_THE_SHEET.search(kind):
                # Its spells are items of their own, so its words are not searched for any.
                entry = {"name": item.name, "desc": described(item, sheet), "action_type": "TRAIT"}
                yield "traits", entry | {"in_figures": item.id in sheet.in_figures}
        elif not (has_spells and "spellcasting" in kind):
            acts = attack.damage or attack.activation == "action" or kind == "multiattack"
            yield "actions" if acts else "traits", _entry(item, attack, sheet)
    if attacks > 1:
        fighter = sheet.levels.get("fighter", 0)
        attacks = max(attacks, 2 + (fighter >= 11) + (fighter >= 20))
        yield "actions", {"name": "Multiattack", "desc": f"It makes {attacks} attacks."}


def _magic(sheet: Sheet) -> Iterator[tuple[str, Record]]:
    """A cantrip that only rolls to hit needs no spell of ours."""
    listed = []
    for spell in spells.castable(sheet):
        plain = not spell.get("level") and fold(spell.name) not in bundled("spell")
        if plain and (attack := ItemAttack(spell, sheet)).damage:
            sheet.notes.changes.append(f"{spell.name} is played as a plain attack")
            yield "actions", {"name": spell.name, "desc": attack.printed(), "alone": True}
        else:
            listed.append(spell)
    if listed:
        yield "traits", {"name": "Spellcasting", "desc": spells.printed(listed, sheet)}
