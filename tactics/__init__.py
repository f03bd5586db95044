"""Plays thousands of square-grid stealth encounters to compare tabletop hiding rules.

These names, `tactics.extend` and `tactics.rl` are public, and every other module is internal.
See "What is public" in docs/commands.md.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tactics.api import (
        advise,
        check,
        compare,
        explain,
        look,
        play,
        run,
        solve,
        sweep,
        tournament,
        tune,
    )
    from tactics.editor.command import edit
    from tactics.formats.parsing.errors import InputError, InputWarning
    from tactics.formats.specs.scenario import Scenario
    from tactics.study.advising.advice import Advice
    from tactics.study.arguments import load
    from tactics.study.catalogue import catalogue, describe_rules
    from tactics.study.comparing.conditions import Comparison
    from tactics.study.comparing.solving import Solution
    from tactics.study.comparing.sweeps import Sweep
    from tactics.study.comparing.tournament import Tournament
    from tactics.study.conformance.checks import conform
    from tactics.study.exact.odds import Odds, odds
    from tactics.study.exact.odds_table import odds_table
    from tactics.study.exact.scene_checks import Checks
    from tactics.study.explaining.explanation import Explanation
    from tactics.study.looking.new_scenario import new
    from tactics.study.results import Replay, Result, Study, Tuning
    from tactics.study.statistics.intervals import Estimate

__all__ = [
    "Advice",
    "Checks",
    "Comparison",
    "Estimate",
    "Explanation",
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
    "advise",
    "catalogue",
    "check",
    "compare",
    "conform",
    "describe_rules",
    "edit",
    "explain",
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
    "Advice": "study.advising.advice",
    "Checks": "study.exact.scene_checks",
    "Comparison": "study.comparing.conditions",
    "Estimate": "study.statistics.intervals",
    "Explanation": "study.explaining.explanation",
    "InputError": "formats.parsing.errors",
    "InputWarning": "formats.parsing.errors",
    "Odds": "study.exact.odds",
    "Replay": "study.results",
    "Result": "study.results",
    "Scenario": "formats.specs.scenario",
    "Solution": "study.comparing.solving",
    "Study": "study.results",
    "Sweep": "study.comparing.sweeps",
    "Tuning": "study.results",
    "Tournament": "study.comparing.tournament",
    "advise": "api",
    "catalogue": "study.catalogue",
    "check": "api",
    "compare": "api",
    "conform": "study.conformance.checks",
    "describe_rules": "study.catalogue",
    "edit": "editor.command",
    "explain": "api",
    "load": "study.arguments",
    "look": "api",
    "new": "study.looking.new_scenario",
    "odds": "study.exact.odds",
    "odds_table": "study.exact.odds_table",
    "play": "api",
    "run": "api",
    "solve": "api",
    "sweep": "api",
    "tune": "api",
    "tournament": "api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tactics' has no attribute {name!r}")
    return getattr(import_module(f"tactics.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
