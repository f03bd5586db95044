"""The small maps and casts on which random battles are played."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tactics.formats.specs.rules import RulesSpec
from tactics.formats.specs.scenario import Scenario
from tactics.study.exact.small_scenes import drawn

_Table = Mapping[str, Any]

_WEAPONS = [
    {"name": "sword", "to_hit": 4, "damage": "1d6"},
    {"name": "bow", "to_hit": 4, "damage": "1d6", "range": [30, 90], "subtle": True},
    {"name": "bomb", "to_hit": 2, "damage": "1d4", "range": 30, "radius": 5, "uses": 1},
]
_ARMED = {"hp": 9, "attacks": _WEAPONS}
_CAST = {
    "R": _ARMED | {"stealth": 7, "sneak_attack": "1d6", "traits": ["cunning-action"]},
    "S": _ARMED
    | {"stealth": 3, "size": "small", "bonus_die": "1d4", "traits": ["naturally-stealthy"]},
    "G": _ARMED | {"perception": 2, "multiattack": 2, "light": "torch", "traits": ["heavy-armour"]},
    "H": _ARMED | {"perception": 3, "senses": {"darkvision": 30}, "traits": ["keen-hearing"]},
}
_HOUSEHOLD = _CAST | {
    "G": _CAST["G"] | {"distracted": 0.3, "view_angle": 120},
    "H": _CAST["H"] | {"asleep": True},
}
_CASTER = {"hp": 14, "slots": [4, 5, 1], "athletics": 4}
_CASTERS = {
    "R": _CAST["R"] | _CASTER | {"spells": ["invisibility", "misty-step", "sleep", "knock"]},
    "S": _CAST["S"]
    | _CASTER
    | {"spells": ["pass-without-trace", "fog-cloud", "guidance", "misty-step"]},
    "G": _CAST["G"] | _CASTER | {"spells": ["faerie-fire", "silence", "light", "sacred-flame"]},
    "H": _CAST["H"]
    | _CASTER
    | {"spells": ["darkness", "see-invisibility", "fireball", "misty-step"]},
}
_BEASTS = {
    "R": _CAST["R"] | {"athletics": 5, "hp": 14},
    "S": {"hp": 5, "size": "tiny", "stealth": 3, "traits": ["animal", "flying"]},
    "G": _CAST["G"] | {"size": "large", "hp": 20},
    "H": _ARMED | {"traits": ["animal", "keen-smell"]},
}
_LOCKED = {"door": "closed", "locked": 8, "force": 8}
_YARD = {
    "grid": "R..!..G..\n...!.....\nS..+..%..\n...!....H",
    "ambient": "dim",
    "legend": {"!": {"like": "wall", "climb_dc": 10, "open_sky": True}},
    "drop": {"from": [1, 1], "to": [5, 3], "feet": 10},
}

# A map, its cast, and what is changed in their units.
_ARENAS: tuple[tuple[_Table, Mapping[str, _Table], Mapping[str, _Table]], ...] = (
    ({"grid": 'R.%..#..G\n."".+...%\nS.&..#.~.\n..^..=..H', "ambient": "dim"}, _CAST, {}),
    (
        {"grid": "R..#....*..G\n.#.#.##.....\n.#...+..%%..\nS..#.#.....H", "ambient": "dark"},
        _CAST,
        {},
    ),
    ({"grid": 'R#..G\n.".%.\nS^.#H', "ambient": "bright", "diagonals": "alternating"}, _CAST, {}),
    (
        {
            "grid": "R!.%.G\nS!...H",
            "ambient": "dim",
            "legend": {"!": _LOCKED},
            "bell": {"at": [4, 0]},
        },
        _HOUSEHOLD,
        {},
    ),
    (
        {"grid": "R..%....G\n....!....\nS...#...H", "ambient": "dim", "legend": {"!": _LOCKED}},
        _CASTERS,
        {},
    ),
    (_YARD, _BEASTS, {"S": {"familiar_of": "R"}, "H": {"chain": 20}}),
)


def arena(rules: RulesSpec, number: int) -> Scenario:
    """The map and cast of random battle `number`."""
    chart, cast, roles = _ARENAS[number % len(_ARENAS)]
    scenario = drawn(rules, chart, cast)
    units = [replace(unit, **roles.get(unit.id, {})) for unit in scenario.units]
    return replace(scenario, units=tuple(units))
