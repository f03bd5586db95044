"""Every kind of event has its words."""

import importlib
import pkgutil
from enum import Enum
from typing import get_origin, get_type_hints

import pytest

from tactics.engine import events
from tactics.engine.events import event, stealth, turns
from tactics.engine.events.rolls import D20
from tactics.report.narration.sentences import Teller

FAMILIES = {event.Event, event.Secret, event.Visible, stealth.Searched, stealth.SearchRolled}
DRAWN_NOT_TOLD = {turns.Stepped, turns.SteppedBack, turns.StayedHidden}
SAMPLES = {int: 1, str: "word", bool: True, list: [], tuple: (4, 3), D20: D20(7, 0, 0, 2)}


def kinds():
    for found in pkgutil.iter_modules(events.__path__, f"{events.__name__}."):
        for value in vars(importlib.import_module(found.name)).values():
            ours = isinstance(value, type) and value.__module__ == found.name
            if ours and issubclass(value, event.Event) and value not in FAMILIES:
                yield value


def sample(kind):
    if isinstance(kind, type) and issubclass(kind, Enum):
        return next(iter(kind))
    return SAMPLES.get(get_origin(kind) or kind)


@pytest.mark.parametrize("kind", list(kinds()), ids=lambda kind: kind.__name__)
def test_an_event_is_worded(scene, kind):
    hints = get_type_hints(kind)
    one = kind(*(sample(hints[field]) for field in kind.__struct_fields__))
    sentence = Teller(scene("5e-2014", "G+.+R").encounter).sentence(one)
    assert bool(sentence) == (kind not in DRAWN_NOT_TOLD)
