"""The sentence for each event of a spell."""

from tactics.engine.events import magic
from tactics.engine.events.event import Event
from tactics.engine.events.magic import Cause
from tactics.engine.model.spell import ABILITIES
from tactics.report.narration.names import Names, against
from tactics.world.measure import NOWHERE

_CAUSES = {
    Cause.TIME: "its time is up",
    Cause.CONCENTRATION: "concentration is lost",
    Cause.ANOTHER_SPELL: "another spell takes its place",
    Cause.ATTACK: "an attack",
    Cause.CASTING: "casting a spell",
    Cause.CHECK: "its die is used",
    Cause.DAMAGE: "damage",
    Cause.SHAKING: "shaken awake",
    Cause.SAVE: "a save",
    Cause.DISTANCE: "too far from the caster",
    Cause.DARKNESS: "magical darkness",
}
_SPANS = (("hour", 600), ("minute", 10), ("round", 1))


def magic_sentence(names: Names, event: Event) -> str:
    """Empty for any other event."""
    match event:
        case magic.SpellCast():
            return f"{names.subject(event.unit)} {_cast(names, event)}."
        case magic.Fizzled():
            return f"{names.subject(event.unit)}'s {event.spell} fails: something is in the way."
        case magic.SaveRolled():
            why = f"against {event.against}" if event.against else "to keep its concentration"
            result = "it cannot, and fails" if event.roll is None else against(event.roll, event.dc)
            save = f"{ABILITIES[event.ability].capitalize()} save"
            return f"{names.subject(event.unit)} makes its {save} {why}: {result}."
        case magic.PoolRolled():
            return f"The spell can overcome {event.total} hit points ({event.dice})."
        case magic.TookHold():
            state = f"{' and '.join(event.conditions)} by" if event.conditions else "under"
            return f"{names.subject(event.unit)} is {state} {event.spell}."
        case magic.SpellEnded() if event.wholly:
            return f"{names.subject(event.unit)}'s {event.spell} ends ({_CAUSES[event.cause]})."
        case magic.SpellEnded():
            cause = _CAUSES[event.cause]
            return f"{names.subject(event.unit)} is no longer under {event.spell} ({cause})."
        case magic.Teleported():
            return f"{names.subject(event.unit)} appears at {names.place(event.square)}."
        case magic.Unlocked():
            return f"The door at {names.door(event.door)} is unlocked."
        case magic.WardTripped():
            place = names.place(event.square)
            return f"{names.subject(event.unit)} sets off the {event.spell} at {place}."
    return ""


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


def lasting(rounds: int) -> str:
    unit, length = next(span for span in _SPANS if rounds % span[1] == 0)
    return f"{rounds // length} {unit}{'s' * (rounds != length)}"
