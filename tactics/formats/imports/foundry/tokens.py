"""Who stands in a scene, as far as a token says without its actor."""

from typing import Any

from tactics.formats.imports.foundry.canvas import Canvas
from tactics.formats.imports.foundry.records import Token, figure, inside
from tactics.formats.imports.model import ImportedToken
from tactics.formats.parsing import limits

_SIDES = {1: "friendly", 0: "neutral"}  # the rest are hostile, or secretly so
_CONDITIONS = {
    **dict.fromkeys(("sleep", "sleeping", "unconscious"), "asleep"),
    **dict.fromkeys(("blind", "blinded"), "blinded"),
    **dict.fromkeys(("deaf", "deafened"), "deafened"),
    "invisible": "invisible",
}
# A token that is not turned looks south, and turns clockwise.
_FACINGS = (
    "south",
    "south-west",
    "west",
    "north-west",
    "north",
    "north-east",
    "east",
    "south-east",
)


def token_of(token: Token, canvas: Canvas) -> ImportedToken | None:
    """None for the dead."""
    changes = token.delta or token.actor_data
    statuses = _statuses(inside(changes, "effects"))
    if "dead" in statuses:
        return None
    # The middle of a small token, or of a large one's top left square.
    across, down = (min(side, 1) * canvas.grid_pixels / 2 for side in (token.width, token.height))
    glow = token.light
    light = (glow.bright, glow.dim) if glow else (token.bright_light, token.dim_light)
    bright, dim = (min(max(0, radius), limits.FEET) for radius in canvas.radii(*light))
    angle = round(figure(inside(token.sight, "angle") or token.sight_angle) or 0)
    names = (token.name, inside(changes, "name"), token.flag("ddbActorFlags", "name"))
    return ImportedToken(
        canvas.at(token.x + across, token.y + down),
        tuple(name[: limits.NAME_CHARACTERS] for name in names if isinstance(name, str) and name),
        _SIDES.get(-1 if token.disposition is None else token.disposition, "hostile"),
        actor=token.actor_id or "",
        linked=token.actor_link,
        span=min(max(1, round(max(token.width, token.height))), 4),
        light=(bright, dim) if not glow or glow.shines() else (0, 0),
        view_angle=angle if 0 < angle < 360 else 0,
        facing=_FACINGS[round((token.rotation or 0) / 45) % 8],
        conditions=tuple(sorted({_CONDITIONS[name] for name in statuses & _CONDITIONS.keys()})),
    )


def _statuses(effects: Any) -> set[str]:
    found = set()
    for effect in effects if isinstance(effects, list) else []:
        listed = inside(effect, "statuses") or [inside(effect, "flags", "core", "statusId")]
        if isinstance(listed, list) and not inside(effect, "disabled"):
            found |= {str(name) for name in listed}
    return found
