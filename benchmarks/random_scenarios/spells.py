"""A creature's magic: bundled spells, and files that combine the general effects."""

from benchmarks.random_scenarios.files import Folder, Table
from benchmarks.random_scenarios.luck import Luck
from tactics.engine.model.creature import CONDITIONS, SENSES, TAGS, TRAITS
from tactics.engine.model.spell import ABILITIES, AIM_NAMES, ENDING_NAMES, TIME_NAMES
from tactics.formats.parsing import limits, versions
from tactics.formats.parsing.bundled import bundled
from tactics.world.veils import VEIL_NAMES

_LEVELS = 9
_CONDITIONS = [name for name in CONDITIONS if name != "asleep"]
_TRAITS = [name for name in TRAITS if name not in ("flying", "animal", "spare-torch")]
# What a spell may do, by its target. Damage goes with nothing else.
_EFFECTS = {
    "self": ("gives", "gives", "noise"),
    "ally": ("gives", "gives", "noise"),
    "enemy": ("gives", "gives", "noise", "damage"),
    "point": ("gives", "area", "area", "teleport", "noise", "damage"),
    "lock": ("unlock", "noise"),
}


def spellbook(luck: Luck, folder: Folder) -> Table:
    count = luck.randint(1, 6)
    count = luck.amount("spells", count, 0, limits.SPELLS) if luck.chance(0.08) else count
    known = luck.some(bundled("spell"), count + 1)[:count]
    levels = range(luck.amount("spells", luck.randint(2, 5), 0, _LEVELS))
    slots = [luck.amount("spells", luck.randint(0, 4), 0, limits.SLOTS) for _ in levels]
    return {
        "spells": known + [_file(luck, folder) for _ in range(count - len(known))],
        "slots": luck.maybe(0.7, slots),
        "spell_dc": luck.maybe(0.6, luck.dc()),
        "caster_level": luck.maybe(0.5, luck.randint(1, 20)),
    }


def _file(luck: Luck, folder: Folder) -> str:
    target = luck.choice((*AIM_NAMES, "point", "point", "ally"))
    effects = luck.some(_EFFECTS[target], 3)
    effects = ["damage"] if effects[0] == "damage" else [e for e in effects if e != "damage"]
    head = {
        "format": versions.SPELL,
        "name": luck.maybe(0.5, luck.name("charm")),
        "description": luck.maybe(0.2, "Made at random"),
        "target": target,
    }
    # What a key needs is in its own draw, so the second can be laid over the first.
    first, second = _fields(luck, target, effects), _fields(luck, target, effects)
    return folder.add("spell", head | first | {"revised": luck.maybe(0.4, second)})


def _fields(luck: Luck, target: str, effects: list[str]) -> Table:
    at_once = target == "lock" or "damage" in effects or "teleport" in effects
    level = luck.amount("spells", luck.choice((0, 1, 1, 2, 3)), 0, _LEVELS)
    feet = luck.choice(("touch", *[luck.feet(120, low=1)] * 3))
    fields = {
        "level": level or luck.choice((0, "cantrip")),
        "time": luck.maybe(0.4, luck.choice(TIME_NAMES[:2] if at_once else TIME_NAMES)),
        "range": luck.maybe(0.3, "self") if target == "self" else feet,
        "verbal": luck.flag(0.4),
        "tags": luck.maybe(0.2, luck.some(TAGS, 2)),
    }
    if "damage" in effects:
        save = luck.maybe(0.6, luck.choice(ABILITIES))
        fields |= {"damage": luck.dice(1), "save": save, "half": save and luck.flag(0.7)}
        return fields | {"radius": _size(luck) if target == "point" else None}
    if target == "point":
        fields[luck.choice(("radius", "radius", "cube"))] = luck.maybe(0.9, _size(luck))
    elif target == "self":
        fields["radius"] = luck.maybe(0.5, _size(luck))
    if "gives" in effects or "area" in effects:
        fields |= {"duration": _duration(luck), "concentration": luck.flag(0.9)}
    if "gives" in effects:
        fields |= _hold(luck, hostile=target in ("enemy", "point"))
    per_slot = {"targets": luck.randint(0, 2), "dice": luck.randint(0, 2)}
    return fields | {
        "area": luck.choice(VEIL_NAMES) if "area" in effects else None,
        "teleport": "teleport" in effects or None,
        "noise": luck.feet(120, low=1) if "noise" in effects else None,
        "per_slot": luck.maybe(0.7, per_slot | {"radius": luck.choice((0, 5, 20))}),
    }


def _size(luck: Luck) -> int:
    return min(limits.SPELL_RADIUS, luck.feet(30, low=1))


def _duration(luck: Luck) -> int | str:
    count = max(1, luck.rounds(4))
    return luck.choice((count, count, f"{count} rounds", "up to 1 minute", "8 hours", "1 day"))


def _hold(luck: Luck, hostile: bool) -> Table:
    hold = {"gives": _gift(luck, hostile), "ends_on": luck.maybe(0.5, luck.some(ENDING_NAMES, 3))}
    if not hostile:
        return hold
    save = luck.maybe(0.6, luck.choice(ABILITIES))
    return hold | {
        "save": save,
        "onset": save and luck.maybe(0.4, _gift(luck, hostile)),
        "hit_points": luck.maybe(0.3, luck.choice((luck.dice(), "5d8"))),
        "spares_allies": luck.flag(0.5),
    }


def _gift(luck: Luck, hostile: bool) -> Table:
    """Never nothing."""
    gifts = {
        "conditions": luck.some(_CONDITIONS, 2),
        "traits": luck.some(_TRAITS, 4),
        "senses": {sense: luck.feet(low=1) for sense in luck.some(SENSES, 2)},
        "stealth": luck.modifier() or 1,
        "perception": luck.modifier() or 1,
        "bonus_die": luck.dice(1),
        "stealth_die": luck.dice(1),
        "light": sorted((luck.choice((0, luck.feet())), luck.feet(low=1))),
    }
    names = luck.some(gifts, 3) + ["conditions"] * luck.chance(0.7 if hostile else 0.2)
    return {name: gifts[name] for name in names}
