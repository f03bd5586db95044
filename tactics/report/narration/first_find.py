"""Why a battle's first find was made, from the events that led up to it."""

from collections.abc import Sequence
from itertools import takewhile

from tactics.engine.events import attacks, noticing, stealth, turns
from tactics.engine.events.event import Event, Said
from tactics.report.narration.sentences import Teller

_MOST_REASONS = 3
_OF_THE_FINDER = (stealth.PassiveCompared, stealth.Searched, noticing.WalkedInto, Said)
_OF_THE_HIDER = (
    stealth.Checked,
    stealth.HideRolled,
    stealth.TwoDiceHideRolled,
    stealth.SecretlyRolled,
    stealth.DegreeReached,
    attacks.AttackRolled,
    Said,
)


def reason(teller: Teller, find: noticing.Perceived, earlier: Sequence[Event]) -> str:
    """`earlier` are the events before it. Only those since anyone last moved can be its cause."""
    moves = (turns.Stepped, turns.TurnBegan, turns.RoundBegan)
    since = takewhile(lambda event: not isinstance(event, moves), reversed(earlier))
    causes = [event for event in since if _bears_on(event, find)][:_MOST_REASONS]
    found = (
        f"{teller.subject(find.unit)} finds {teller.name(find.target)} "
        f"at {teller.place(find.square)} ({find.cause})."
    )
    return " ".join([found, *map(teller.sentence, reversed(causes))])


def _bears_on(event: Event, find: noticing.Perceived) -> bool:
    if isinstance(event, _OF_THE_FINDER) and event.unit == find.unit:
        return getattr(event, "target", find.target) == find.target
    theirs = isinstance(event, _OF_THE_HIDER) and event.unit == find.target
    return theirs and getattr(event, "observer", find.unit) == find.unit
