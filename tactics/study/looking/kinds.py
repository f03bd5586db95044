"""The kinds of thing that a map is drawn with."""

from tactics.study.looking.climbs import way_past
from tactics.world.layout import Door, Terrain, Wall
from tactics.world.measure import HALF_COVER, HEAVILY_OBSCURED, LIGHTLY_OBSCURED

# Each kind of thing: its sign (upright then level, if it lies between squares) and its meaning.
KINDS = {
    "bright": (".", "bright light"),
    "dim": (",", "dim light"),
    "dark": ("`", "darkness"),
    "wall": ("#", "wall"),
    "thin": ("│─", "thin wall"),
    "pane": ("╎╌", "see-through wall"),
    "limited": ("┆┄", "limited wall"),
    "curtain": ("┊┈", "curtain"),
    "window": ("=", "window"),
    "wall-climb": ("╬", "wall to climb"),
    "thin-climb": ("║═", "thin wall to climb"),
    "pane-climb": ("╫╪", "fence to climb"),
    "window-climb": ("≠", "window to climb through"),
    "crates-climb": ("‰", "half cover to climb"),
    "statue-climb": ("¶", "three-quarters cover to climb"),
    "wall-fly": ("∩", "wall to fly over"),
    "thin-fly": ("┇┅", "thin wall to fly over"),
    "pane-fly": ("╏╍", "fence to fly over"),
    "window-fly": ("÷", "window to fly through"),
    "door": ("+", "closed door"),
    "open": ("/", "open door"),
    "lock": ("±", "locked door"),
    "secret": ("§", "secret door"),
    "crates": ("%", "half cover"),
    "statue": ("&", "three-quarters cover"),
    "foliage": ('"', "lightly obscured"),
    "fog": ("^", "fog"),
    "water": ("~", "noisy ground"),
    "rubble": (":", "difficult ground"),
    "lamp": ("*", "lamp"),
    "unlit": ("°", "unlit lamp"),
    "stairs": ("≡", "stairs"),
    "top": ("▼", "top of a drop"),
    "bottom": ("▽", "foot of a drop"),
    "bell": ("Ω", "bell"),
    "loot": ("$", "loot"),
    "exit": (">", "exit"),
    "veil-fog": ("f", "magical fog"),
    "veil-darkness": ("d", "magical darkness"),
    "veil-silence": ("s", "silence"),
    "veil-ward": ("w", "ward"),
    "chain": ("∞", "a chain's reach"),
    "route": ("o", "route"),
    "line": ("•", "the line"),
    "from": ("(", "its start"),
    "to": (")", "its end"),
}


def terrain_kind(terrain: Terrain) -> str:
    if terrain.solid or terrain.window:
        return "wall" if terrain.solid else "window"
    if terrain.cover:
        return "crates" if terrain.cover == HALF_COVER else "statue"
    if terrain.obscures == HEAVILY_OBSCURED:
        return "fog"
    if terrain.obscures == LIGHTLY_OBSCURED:
        return "foliage"
    return "water" if terrain.noisy else "rubble" if terrain.difficult else "floor"


def wall_kind(wall: Wall) -> str:
    if wall.limited and wall.blocks_sight and not way_past(wall):
        return "limited"
    if not wall.blocks_movement:
        return "curtain"
    return "thin" if wall.blocks_sight else "pane"


def with_way_past(kind: str, barrier: Terrain | Wall) -> str:
    return f"{kind}-{way}" if (way := way_past(barrier)) else kind


def door_kind(door: Door, closed: bool, locked: bool) -> str:
    if not closed:
        return "open"
    return "secret" if door.secret_dc else "lock" if locked else "door"
