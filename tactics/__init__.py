"""Plays thousands of square-grid stealth encounters to compare tabletop hiding rules."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tactics.formats.errors import InputError, InputWarning
    from tactics.formats.scenario import Scenario
    from tactics.study.catalogue import catalogue, describe_rules
    from tactics.study.checks import Checks, check
    from tactics.study.commands import compare, load, play, run, tune
    from tactics.study.conformance import conform
    from tactics.study.intervals import Estimate
    from tactics.study.odds import Odds, odds
    from tactics.study.odds_table import odds_table
    from tactics.study.results import Replay, Result, Study, Tuning
    from tactics.study.tournament import Tournament, tournament

__all__ = [
    "Checks",
    "Estimate",
    "InputError",
    "InputWarning",
    "Odds",
    "Replay",
    "Result",
    "Scenario",
    "Study",
    "Tournament",
    "Tuning",
    "catalogue",
    "check",
    "compare",
    "conform",
    "describe_rules",
    "load",
    "odds",
    "odds_table",
    "play",
    "run",
    "tournament",
    "tune",
]

# Imported on first use, so that `tactics --help` does not wait for the engine.
_HOMES = {
    "Checks": "study.checks",
    "Estimate": "study.intervals",
    "InputError": "formats.errors",
    "InputWarning": "formats.errors",
    "Odds": "study.odds",
    "Replay": "study.results",
    "Result": "study.results",
    "Scenario": "formats.scenario",
    "Study": "study.results",
    "Tuning": "study.results",
    "Tournament": "study.tournament",
    "catalogue": "study.catalogue",
    "check": "study.checks",
    "compare": "study.commands",
    "conform": "study.conformance",
    "describe_rules": "study.catalogue",
    "load": "study.commands",
    "odds": "study.odds",
    "odds_table": "study.odds_table",
    "play": "study.commands",
    "run": "study.commands",
    "tune": "study.commands",
    "tournament": "study.tournament",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tactics' has no attribute {name!r}")
    return getattr(import_module(f"tactics.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
