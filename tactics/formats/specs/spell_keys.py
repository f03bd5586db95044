"""Which keys of a spell file go together. A key that would have no effect is refused."""

from collections.abc import Iterable, Mapping
from typing import Any

from tactics.formats.parsing.errors import Where, shown

# The targets with which each key has a meaning.
_AIMED_AT = {
    "range": ("ally", "enemy", "point", "lock"),
    "gives": ("self", "ally", "enemy", "point"),
    "area": ("point",),
    "cube": ("point",),
    "radius": ("self", "point"),
    "teleport": ("point",),
    "noise": ("self", "point", "lock"),
    "damage": ("enemy", "point"),
    "save": ("enemy", "point"),
    "hit_points": ("enemy", "point"),
    "spares_allies": ("point",),
    "per_slot.targets": ("ally", "enemy"),
    "per_slot.radius": ("point",),
}
# What each cannot go with.
_CLASHES = {
    "damage": (
        "gives",
        "area",
        "teleport",
        "noise",
        "cube",
        "duration",
        "per_slot.targets",
        "per_slot.radius",
    ),
    "teleport": ("gives",),
    "radius": ("cube",),
}
# And the keys that each needs beside it: one of every group.
_NEEDS: dict[str, list[tuple[str, ...]]] = {
    "gives": [("duration",)],
    "area": [("duration",)],
    "concentration": [("duration",)],
    "duration": [("gives", "area")],
    "radius": [("gives", "area", "damage")],
    "cube": [("gives", "area")],
    "onset": [("gives",), ("save",)],
    "half": [("damage",), ("save",)],
    "save": [("gives", "damage")],
    "hit_points": [("gives",)],
    "spares_allies": [("gives",)],
    "ends_on": [("gives",)],
    "per_slot.radius": [("radius",)],
    "per_slot.dice": [("hit_points", "damage")],
}
_EFFECTS = ("gives", "area", "teleport", "damage", "noise")

Given = Mapping[str, Any]


def check_keys(given: Given, where: Where) -> None:
    """`given` holds the keys that are not at their defaults."""
    target = given["target"]
    for key in given:
        if target not in _AIMED_AT.get(key, [target]):
            (where / key).refuse(f"is for a target of {_either(_AIMED_AT[key])}")
        for other in (other for other in _CLASHES.get(key, ()) if other in given):
            (where / other).refuse(f"cannot go with {shown(key)}")
    for key in given:
        for group in _NEEDS.get(key, ()):
            if given.keys().isdisjoint(group):
                (where / key).refuse(f"needs {_either(group)} as well")
    _check_whole(given, target, where)
    _check_endings(given, target, where / "ends_on")


def _check_whole(given: Given, target: str, where: Where) -> None:
    if target != "lock" and given.keys().isdisjoint(_EFFECTS):
        where.refuse(f"does nothing. Give it one of {', '.join(_EFFECTS)}.")
    if target != "self" and "range" not in given:
        where.refuse('needs a range, as in range = 60 or range = "touch"')
    if target == "point" and "damage" in given and "radius" not in given:
        where.refuse('needs a radius, or else target = "enemy"')
    if "per_slot" in given and "level" not in given:
        (where / "per_slot").refuse("is not for a cantrip, which takes no slot")
    if given.get("area") == "ward" and "gives" in given:
        (where / "gives").refuse("cannot go with a ward, which only warns")
    hostile = "gives" in given and target in ("enemy", "point")
    if given.get("time") == "minutes" and (
        "duration" not in given or "teleport" in given or hostile
    ):
        (where / "time").refuse(
            "only a spell that lasts, and is not cast on enemies, takes minutes"
        )


def _check_endings(given: Given, target: str, where: Where) -> None:
    endings = given.get("ends_on", ())
    if endings and target == "self" and "radius" in given:
        where.refuse("is not for an aura, which takes hold again of whoever is within it")
    if "check" in endings and given.keys().isdisjoint(("gives.bonus_die", "gives.stealth_die")):
        where.refuse('"check" needs a die to add to one, as in gives = { bonus_die = "1d4" }')
    helpless = {"unconscious", "incapacitated"}.intersection(given.get("gives.conditions", ()))
    if "shaking" in endings and not helpless:
        where.refuse('"shaking" needs it to give the condition "unconscious" or "incapacitated"')


def _either(names: Iterable[str]) -> str:
    return " or ".join(map(shown, names))
