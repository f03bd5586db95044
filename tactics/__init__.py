"""Plays thousands of square-grid stealth encounters to compare tabletop hiding rules."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tactics.formats.errors import InputError, InputWarning
    from tactics.formats.scenario import Scenario
    from tactics.study.catalogue import catalogue, describe_rules
    from tactics.study.commands import compare, load, play, run
    from tactics.study.intervals import Estimate
    from tactics.study.results import Replay, Result, Study

__all__ = [
    "Estimate",
    "InputError",
    "InputWarning",
    "Replay",
    "Result",
    "Scenario",
    "Study",
    "catalogue",
    "compare",
    "describe_rules",
    "load",
    "play",
    "run",
]

# Imported on first use, so that `tactics --help` does not wait for the engine.
_HOMES = {
    "Estimate": "study.intervals",
    "InputError": "formats.errors",
    "InputWarning": "formats.errors",
    "Replay": "study.results",
    "Result": "study.results",
    "Scenario": "formats.scenario",
    "Study": "study.results",
    "catalogue": "study.catalogue",
    "compare": "study.commands",
    "describe_rules": "study.catalogue",
    "load": "study.commands",
    "play": "study.commands",
    "run": "study.commands",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tactics' has no attribute {name!r}")
    return getattr(import_module(f"tactics.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
