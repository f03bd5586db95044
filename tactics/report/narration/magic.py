"""The sentence for each event of a spell."""

from tactics.engine.events import magic
from tactics.engine.events.event import Event
from tactics.engine.events.magic import Cause
from tactics.engine.model.spell import ABILITIES
from tactics.report.narration.names import Names, against
from tactics.report.wording import lasting, listing
from tactics.world.measure import NOWHERE

_CAUSES = {
    Cause.TIME: "its time is up",
    Cause.CONCENTRATION: "concentration is lost",
    Cause.ANOTHER_SPELL: "another spell takes its place",
    Cause.ATTACK: "it attacked",
    Cause.CASTING: "it cast a spell",
    Cause.CHECK: "it has used the die",
    Cause.DAMAGE: "it took damage",
    Cause.SHAKING: "shaken awake",
    Cause.SAVE: "it made the save",
    Cause.DISTANCE: "too far from the caster",
    Cause.DARKNESS: "magical darkness puts it out",
}
_BECOMES = {"invisible": "turns", "unconscious": "falls"}


def magic_sentence(names: Names, event: Event) -> str:
    """Empty for any other event."""
    match event:
        case magic.SpellCast():
            return f"{names.subject(event.unit)} {_cast(names, event)}."
        case magic.Fizzled():
            return f"{names.subject(event.unit)}'s {event.spell} fails: something is in the way."
        case magic.SaveRolled():
            return f"{names.subject(event.unit)} {_save(event)}."
        case magic.PoolRolled():
            return f"The spell can overcome {event.total} hit points ({event.dice})."
        case magic.TookHold() if event.conditions:
            return f"{names.subject(event.unit)} {comes_to_be(event.conditions)} ({event.spell})."
        case magic.TookHold():
            return f"{names.subject(event.unit)} is under {event.spell}."
        case magic.SpellEnded() if event.wholly:
            return f"{names.subject(event.unit)}'s {event.spell} ends ({_CAUSES[event.cause]})."
        case magic.SpellEnded():
            cause = _CAUSES[event.cause]
            return f"{names.subject(event.unit)} is no longer under {event.spell} ({cause})."
        case magic.Teleported():
            return f"{names.subject(event.unit)} teleports to {names.place(event.square)}."
        case magic.Unlocked():
            return f"The lock at {names.door(event.door)} springs open."
        case magic.WardTripped():
            place = names.place(event.square)
            return f"{names.subject(event.unit)} sets off the {event.spell} at {place}."
    return ""


def comes_to_be(conditions: list[str]) -> str:
    verb = _BECOMES.get(conditions[0], "is") if len(conditions) == 1 else "is"
    return f"{verb} {listing(conditions)}"


def _save(event: magic.SaveRolled) -> str:
    save = f"{ABILITIES[event.ability].capitalize()} save"
    why = f"against {event.against}" if event.against else "to keep concentrating"
    if event.roll is None:
        return f"is helpless, and fails its {save} {why}"
    return f"rolls its {save} {why}: {against(event.roll, event.dc)}"


def _cast(names: Names, event: magic.SpellCast) -> str:
    words = f"{'has already cast' if event.beforehand else 'casts'} {event.spell}"
    if event.targets:
        on_itself = event.targets == [event.unit]
        words += f" on {'itself' if on_itself else names.names(event.targets)}"
    if event.square != NOWHERE:
        words += f" at {names.place(event.square)}"
    terms = [f"level {event.slot} slot"] * bool(event.slot)
    terms += [lasting(event.rounds)] * bool(event.rounds)
    return f"{words} ({', '.join(terms)})" if terms else words
