"""5etools' bestiaries: its short keys, its {@tags}, and monsters that are copies of others."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from tactics.engine.model.creature import SIZES
from tactics.engine.model.spell import ABILITIES
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, fold, shown
from tactics.formats.specs.monsters.prose import (
    Notes,
    Record,
    challenge_of,
    count_in,
    proficiency_at,
)

Finder = Callable[[str, str], Record | None]  # a monster, by its name and its source

_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_LISTS = {"trait": "traits", "action": "actions", "bonus": "bonus_actions", "reaction": "reactions"}
_COPIES = 10
_DEPTH = 8


def record_of(monster: Record, find: Finder, notes: Notes, where: Where) -> Record:
    monster = _uncopied(monster, find, notes, where)
    worn, hp = _listed(monster.get("ac")), _table(monster.get("hp"))
    ac = worn[0] if worn else None
    challenge = _table(monster.get("cr")).get("cr", monster.get("cr"))
    record: Record = {
        "name": monster["name"],
        "type": _words(monster.get("type")),
        "size": _size(monster.get("size")),
        "hit_points": hp.get("average", hp.get("special")) if hp else monster.get("hp"),
        "armor_class": _table(ac).get("ac", _table(ac).get("special", ac)),
        "armor_desc": _words(_table(ac).get("from")),
        "gear": _words([_table(each).get("item", each) for each in _listed(monster.get("gear"))]),
        "speed": _speed(monster.get("speed")),
        "skills": monster.get("skill"),
        "senses": ", ".join(map(_words, _listed(monster.get("senses")))),
        "passive_perception": monster.get("passive"),
        "languages": _words(monster.get("languages")),
        "challenge_rating": challenge,
        "condition_immunities": _words(monster.get("conditionImmune")),
        "damage_resistances": monster.get("resist") or monster.get("immune"),
        "damage_vulnerabilities": monster.get("vulnerable"),
        "legendary_actions": monster.get("legendary"),
        "initiative_bonus": _initiative(monster, challenge),
    }
    for name in ABILITIES:
        record[name] = monster.get(name[:3])
        record[f"{name}_save"] = _table(monster.get("save")).get(name[:3])
    for short, key in _LISTS.items():
        record[key] = [
            {"name": _words(_table(each).get("name")), "desc": _words(_table(each).get("entries"))}
            for each in _listed(monster.get(short))
        ]
    for casting in map(_table, _listed(monster.get("spellcasting"))):
        key = _LISTS.get(str(casting.get("displayAs")), "traits")
        prose = "\n".join(_spell_lines(casting))
        record[key].append({"name": _words(casting.get("name")), "desc": prose})
    return record


def _table(value: Any) -> Record:
    return value if isinstance(value, dict) else {}


def _listed(value: Any) -> list[Any]:
    return (
        [] if value is None else value[: limits.LIST_LENGTH] if isinstance(value, list) else [value]
    )


def _words(value: Any, depth: int = 0) -> str:
    """All the text in nested entries, as it would be printed."""
    if isinstance(value, dict):
        value = [part for key, part in value.items() if key != "type" or "entries" not in value]
    if isinstance(value, list):
        return " ".join(_words(each, depth + 1) for each in value) if depth < _DEPTH else ""
    text = str(value or "")
    for _ in range(_DEPTH):  # tags nest
        text = _TAG.sub(_printed, text)
    return text


def _printed(tag: re.Match[str]) -> str:
    name, (text, *more) = tag[1], tag[2].split("|")
    if name in ("atk", "atkr"):
        ways = [way for letter, way in (("m", "Melee"), ("r", "Ranged")) if letter in text]
        spell = " Spell" * ("s" in text and "w" not in text)
        return f"{' or '.join(ways)}{spell} Attack{' Roll' * (name == 'atkr')}:"
    if name == "hit":
        return text if text.startswith(("+", "-")) else f"+{text}"
    fixed = {"h": "Hit: ", "dc": f"DC {text}", "recharge": f"(Recharge {text or 6})"}
    fixed |= {"actSave": f"{text} Saving Throw:", "actSaveFail": "Failure:"}
    return fixed.get(name, text if name == "spell" or len(more) < 2 else more[1])


def _size(value: Any) -> Any:
    letters = {size[0].upper(): size for size in SIZES}
    sizes = [letters.get(str(each).upper(), each) for each in _listed(value)]
    return "medium" if "medium" in sizes or not sizes else sizes[0]


def _speed(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {way: _table(speed).get("number", speed) for way, speed in value.items()}


def _initiative(monster: Record, challenge: Any) -> Any:
    given, dexterity = monster.get("initiative"), count_in(monster.get("dex"))
    if not isinstance(given, dict):
        return given
    times = count_in(given.get("proficiency"))
    if "initiative" not in given and times and dexterity:
        return dexterity // 2 - 5 + times * proficiency_at(challenge_of(challenge))
    return given.get("initiative")


def _spell_lines(casting: Record) -> Iterator[str]:
    """Lists that are `hidden` are named in the opening words already."""

    def names(spells: Any) -> str:
        return ", ".join(_words(_table(each).get("entry", each)) for each in _listed(spells))

    yield _words(casting.get("headerEntries"))
    shown_lists = {
        key: v for key, v in casting.items() if key not in _listed(casting.get("hidden"))
    }
    for key in ("constant", "will"):
        if shown_lists.get(key):
            yield f"At will: {names(casting[key])}"
    for key in ("daily", "rest", "restLong", "weekly", "recharge"):
        for uses, spells in _table(shown_lists.get(key)).items():
            yield f"{1 if key == 'recharge' else uses.removesuffix('e')}/day: {names(spells)}"
    for level, known in _table(shown_lists.get("spells")).items():
        slots = _table(known).get("slots", 0)
        heading = "Cantrips" if level == "0" else f"{level}th level ({slots} slots)"
        yield f"{heading}: {names(_table(known).get('spells'))}"


def _uncopied(monster: Record, find: Finder, notes: Notes, where: Where) -> Record:
    chain = [monster]
    while copy := _table(chain[-1].get("_copy")):
        name, source = str(copy.get("name")), str(copy.get("source"))
        if len(chain) > _COPIES:
            where.refuse("is a copy of a copy, round and round")
        if (original := find(name, source)) is None:
            file = shown(f"bestiary-{source.lower()}.json")
            where.refuse(
                f"is a copy of {shown(name)}. Put {file}, which has that, beside its file."
            )
        chain.append(original)
    whole = chain.pop()
    for each in reversed(chain):
        whole = whole | each
        for template in _listed(each["_copy"].get("_templates") or each["_copy"].get("_trait")):
            notes.left_out.append(f"its template {shown(_table(template).get('name'))}")
        for key, edits in _table(each["_copy"].get("_mod")).items():
            for edit in _listed(edits):
                _edit(whole, key, edit, notes)
    return whole


def _edit(monster: Record, key: str, edit: Any, notes: Notes) -> None:
    mode, edit = str(_table(edit).get("mode", edit)), _table(edit)
    old, items = _listed(monster.get(key)), _listed(edit.get("items"))
    names = [fold(_words(_table(each).get("name", each))) for each in old]
    if mode == "remove":
        monster.pop(key, None)
    elif mode in ("appendArr", "appendIfNotExistsArr", "insertArr"):
        monster[key] = old + items
    elif mode == "prependArr":
        monster[key] = items + old
    elif mode == "removeArr":
        gone = {fold(_words(each)) for each in _listed(edit.get("names")) + items}
        monster[key] = [each for each, name in zip(old, names, strict=True) if name not in gone]
    elif mode in ("replaceArr", "replaceOrAppendArr"):
        name = fold(_words(edit.get("replace")))
        index = count_in(_table(edit.get("replace")).get("index"))
        at = index if index is not None else names.index(name) if name in names else len(old)
        monster[key] = old[:at] + items + old[at + 1 :]
    # Most changes of text only rename the creature.
    elif mode != "replaceTxt" or re.search(r"(?<!\$)\d", str(edit.get("with"))):
        notes.left_out.append(f"a change to the monster that it copies ({mode[:30]})")
