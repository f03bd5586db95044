"""Plays thousands of square-grid stealth encounters to compare tabletop hiding rules.

These names, `tactics.extend` and `tactics.rl` are public, and every other module is internal.
See "What is public" in docs/commands.md.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tactics.formats.errors import InputError, InputWarning
    from tactics.formats.scenario import Scenario
    from tactics.report.commands import compare, look, play, run, sweep, tournament, tune
    from tactics.study.catalogue import catalogue, describe_rules
    from tactics.study.checks import Checks, check
    from tactics.study.commands import load
    from tactics.study.conformance import conform
    from tactics.study.intervals import Estimate
    from tactics.study.looking import new
    from tactics.study.odds import Odds, odds
    from tactics.study.odds_table import odds_table
    from tactics.study.results import Replay, Result, Study, Tuning
    from tactics.study.solving import Solution, solve
    from tactics.study.sweeps import Sweep
    from tactics.study.tournament import Tournament

__all__ = [
    "Checks",
    "Estimate",
    "InputError",
    "InputWarning",
    "Odds",
    "Replay",
    "Result",
    "Scenario",
    "Solution",
    "Study",
    "Sweep",
    "Tournament",
    "Tuning",
    "catalogue",
    "check",
    "compare",
    "conform",
    "describe_rules",
    "load",
    "look",
    "new",
    "odds",
    "odds_table",
    "play",
    "run",
    "solve",
    "sweep",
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
    "Solution": "study.solving",
    "Study": "study.results",
    "Sweep": "study.sweeps",
    "Tuning": "study.results",
    "Tournament": "study.tournament",
    "catalogue": "study.catalogue",
    "check": "study.checks",
    "compare": "report.commands",
    "conform": "study.conformance",
    "describe_rules": "study.catalogue",
    "load": "study.commands",
    "look": "report.commands",
    "new": "study.looking",
    "odds": "study.odds",
    "odds_table": "study.odds_table",
    "play": "report.commands",
    "run": "report.commands",
    "solve": "study.solving",
    "sweep": "report.commands",
    "tune": "report.commands",
    "tournament": "report.commands",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tactics' has no attribute {name!r}")
    return getattr(import_module(f"tactics.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
