"""Where each number of an observation lies.

Policies are stored with a layout. A new field takes a spare place, and none ever moves.
"""

from dataclasses import dataclass
from math import prod

import numpy as np
from numpy.typing import NDArray

from tactics.rl.aiming import SPELL_SLOTS
from tactics.rl.knowledge import ALLY_SLOTS, FOE_SLOTS

Numbers = NDArray[np.float32]
Values = dict[str, float]

RADIUS = 7  # of the map
SQUARES = 64  # the distance that counts as 1
EFFECT_SLOTS = 8
_SIDE = 2 * RADIUS + 1


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# The names along the last axis of each part. The places after them are spare, and hold 0.
FIELDS = {
    "self": _names(
        "active my_turn x y round hp_share hp ac speed stealth perception hidden hiding "
        "stealth_total wary attacked loot torch loot_missing standard move minor interaction "
        "movement moved attacks_owed disengaged spoke searched intruding "
        "steal reach assassinate fight attack_0 attack_1 attack_2 attack_3 "
        "asleep distracted view_angle facing_east facing_south lockpick strength keys alarm "
        "must_escape chosen_spell chosen_attack chosen_slot chosen_others"
    ),
    "goals": _names("present east south walk step_east step_south step_stairs"),
    "allies": _names("present east south hp_share hidden loot wary victim asleep leader"),
    "foes": _names(
        "present placed east south located seen in_contact age sign noticed_me "
        "hint_north hint_east hint_south hint_west hp_share ac victim "
        "asleep facing_east facing_south"
    ),
    "map": _names(
        "floor way_north way_east way_south way_west closed_door stairs difficult noisy "
        "obscured light visible cover lamp lamp_lit exit loot ally foe rumour locked key bell"
    ),
}

_BODY = "span flying animal invisible outlined incapacitated"
_SPELL = (
    "level concentration radius fog darkness silence ward "
    "ends_on_attack ends_on_cast ends_on_check ends_on_damage ends_on_shaking "
    "invisible outlined incapacitated sees_invisible stealth die light"
)
_ADDED = {
    "self": f"{_BODY} squeezed prone athletics familiar chained chain "
    "mute glowing concentrating slot_spent spell_dc "
    "slots_1 slots_2 slots_3 slots_4 slots_5 slots_6 slots_7 slots_8 slots_9",
    "goals": "",
    "allies": f"{_BODY} familiar master signals poised also",
    "foes": f"{_BODY} magic relayed also",
    "map": "fog darkness silence ward own_body ally_body foe_body drop "
    "over_north over_east over_south over_west over_stairs "
    "climb_north climb_east climb_south climb_west climb_stairs",
    "spells": "present chosen slot_left on_self on_ally on_enemy on_point on_lock quick range "
    f"rounds verbal damage save teleports noise more_targets {_SPELL}",
    "effects": f"present mine on_me by_enemy rounds_left placed east south {_SPELL}",
}
FIELDS_V2 = {part: FIELDS.get(part, ()) + _names(added) for part, added in _ADDED.items()}


@dataclass(frozen=True)
class Layout:
    name: str
    shapes: dict[str, tuple[int, ...]]
    fields: dict[str, tuple[str, ...]]

    @property
    def size(self) -> int:
        return sum(map(prod, self.shapes.values()))


V1 = Layout(
    "tactics_v1",
    {
        "self": (64,),
        "goals": (8, 12),
        "allies": (ALLY_SLOTS, 16),
        "foes": (FOE_SLOTS, 24),
        "map": (_SIDE, _SIDE, 24),
    },
    FIELDS,
)
V2 = Layout(
    "tactics_v2",
    {
        "self": (96,),
        "goals": (8, 12),
        "allies": (ALLY_SLOTS, 32),
        "foes": (FOE_SLOTS, 40),
        "map": (_SIDE, _SIDE, 48),
        "spells": (SPELL_SLOTS, 48),
        "effects": (EFFECT_SLOTS, 40),
    },
    FIELDS_V2,
)
LAYOUTS = (V1, V2)


def split(observation: Numbers) -> dict[str, Numbers]:
    """The parts of an observation in either layout, each in its own shape, sharing its memory."""
    parts, start = {}, 0
    for name, shape in (V2 if len(observation) == V2.size else V1).shapes.items():
        parts[name] = observation[start : start + prod(shape)].reshape(shape)
        start += prod(shape)
    return parts


def fill(row: Numbers, part: str, values: Values) -> None:
    """A field that two layouts share has the same place in both."""
    for name, value in values.items():
        row[FIELDS_V2[part].index(name)] = value
