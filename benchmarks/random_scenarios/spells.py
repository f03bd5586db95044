"""A creature's magic: bundled spells, and files that combine the general effects."""

from benchmarks.random_scenarios.files import Folder, Table
from benchmarks.random_scenarios.luck import Luck
from tactics.engine.model.creature import CONDITIONS, SENSES, TAGS, TRAITS
from tactics.engine.model.spell import ABILITIES, AIM_NAMES, ENDING_NAMES, TIME_NAMES
from tactics.formats.parsing import limits, versions
from tactics.formats.parsing.bundled import bundled
from tactics.world.veils import VEIL_NAMES

_LEVELS = 9
_QUICK, _SLOW = (*TIME_NAMES[:2], "1 bonus action"), (TIME_NAMES[2], "1 hour")
_CONDITIONS = [name for name in CONDITIONS if name != "asleep"]
_INBORN = ("flying", "animal", "spare-torch", "naturally-stealthy")
_TRAITS = [name for name in TRAITS if name not in _INBORN]
# What a spell may do, by its target. Damage goes with nothing else.
_EFFECTS = {
    "self": ("gives", "gives", "noise"),
    "ally": ("gives",),
    "enemy": ("gives", "gives", "damage"),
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
    shape = _Shape(luck)
    head = {
        "format": versions.SPELL,
        "name": luck.maybe(0.5, luck.name(f"charm {luck.getrandbits(40)}")),  # no two alike
        "description": luck.maybe(0.2, "Made at random"),
        "target": shape.target,
    }
    first, second = _fields(luck, shape), _fields(luck, shape)
    return folder.add("spell", head | first | {"revised": luck.maybe(0.4, second)})


class _Shape:
    """All that settles which keys a spell may have, so that a revision fits over its original."""

    def __init__(self, luck: Luck) -> None:
        self.target = target = luck.choice((*AIM_NAMES, "point", "point", "ally"))
        first, *others = luck.some(_EFFECTS[target], 3)
        self.effects = {first} if first == "damage" else {first, *others} - {"damage"}
        self.area = luck.choice(VEIL_NAMES) if "area" in self.effects else None
        if self.area == "ward" or "teleport" in self.effects:
            self.effects.discard("gives")
        self.lasts = not self.effects.isdisjoint(("gives", "area"))
        self.hostile = "gives" in self.effects and target in ("enemy", "point")
        self.is_cantrip = luck.chance(0.2)
        self.extent = ""
        if target == "point" and first == "damage":
            self.extent = "radius"
        elif self.lasts and target == "point":
            self.extent = luck.choice(("radius", "radius", "radius", "cube", "cube", ""))
        elif self.lasts and target == "self":
            self.extent = luck.choice(("radius", ""))


def _fields(luck: Luck, shape: _Shape) -> Table:
    target, effects = shape.target, shape.effects
    slow = shape.lasts and not shape.hostile and "teleport" not in effects
    level = luck.amount("spells", luck.choice((1, 1, 2, 3)), 1, _LEVELS)
    feet = luck.choice(("touch", *[max(5, luck.feet(120))] * 3))
    fields: Table = {
        "level": luck.choice((0, "cantrip")) if shape.is_cantrip else level,
        "time": luck.maybe(0.4, luck.choice((*_QUICK, *_SLOW) if slow else _QUICK)),
        "range": luck.maybe(0.3, "self") if target == "self" else feet,
        "verbal": luck.flag(0.4),
        "tags": luck.maybe(0.2, luck.some(TAGS, 2)),
        "area": shape.area,
        "teleport": "teleport" in effects or None,
        "noise": luck.feet(120, low=1) if "noise" in effects else None,
    }
    if shape.extent:
        usual = max(5, min(limits.SPELL_RADIUS, luck.feet(30)))
        fields[shape.extent] = luck.amount("spells", usual, 5, limits.SPELL_RADIUS)
    if shape.lasts:
        fields |= {"duration": _duration(luck), "concentration": luck.flag(0.9)}
    if "damage" in effects:
        save = luck.maybe(0.6, luck.choice(ABILITIES))
        fields |= {"damage": luck.dice(1), "save": save, "half": save and luck.flag(0.7)}
    if "gives" in effects:
        fields |= _hold(luck, shape)
    widens = shape.lasts and (target, shape.extent) == ("point", "radius")
    per_slot = {
        "targets": luck.choice((0, 1, 1, 2))
        if shape.lasts and target in ("ally", "enemy")
        else None,
        "radius": luck.choice((0, 5, 20)) if widens else None,
        "dice": luck.randint(0, 2) if "damage" in effects or fields.get("hit_points") else None,
    }
    return fields | {"per_slot": None if shape.is_cantrip else luck.maybe(0.7, per_slot)}


def _duration(luck: Luck) -> int | str:
    count = max(1, luck.rounds(4))
    return luck.choice((count, count, f"{count} rounds", "up to 1 minute", "8 hours", "1 day"))


def _hold(luck: Luck, shape: _Shape) -> Table:
    gift = _gift(luck, shape.hostile)
    allowed = {
        "check": "bonus_die" in gift or "stealth_die" in gift,
        "shaking": not {"unconscious", "incapacitated"}.isdisjoint(gift.get("conditions", ())),
    }
    endings = luck.some((name for name in ENDING_NAMES if allowed.get(name, True)), 3)
    is_aura = shape.target == "self" and shape.extent
    hold = {"gives": gift, "ends_on": [] if is_aura or luck.chance(0.5) else endings}
    if not shape.hostile:
        return hold
    save, pool = luck.maybe(0.6, luck.choice(ABILITIES)), luck.dice()
    return hold | {
        "save": save,
        "onset": save and luck.maybe(0.4, _gift(luck, True)),
        "hit_points": luck.maybe(0.3, pool if isinstance(pool, str) else "5d8"),
        "spares_allies": luck.flag(0.5) if shape.target == "point" else None,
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
