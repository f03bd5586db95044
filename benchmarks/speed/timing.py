"""The ways in which the parts time the simulator."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from math import inf
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import tactics
from benchmarks.speed.figures import Skipped

FOLDER = Path(__file__).parent
BUILD = Path(tactics.__file__).parent
REPEATS = 3

Measure = Callable[[int], float]  # given a seed


def rulesets() -> list[str]:
    return [ruleset["name"] for ruleset in tactics.catalogue("rulesets")["rulesets"]]


def warmed(scenario: Path, rules: str | type | None, battles: int) -> Measure:
    """Turns per CPU second. Seed 0 fills the tables, with battles that are not played again."""
    loaded = tactics.load(scenario)

    def speed(seed: int) -> float:
        (result,) = tactics.run(loaded, rules=rules, battles=battles, seed=seed, jobs=1).results
        return result.turns / result.seconds

    speed(0)
    return speed


def side_by_side(one: Measure, other: Measure, form: str = "{:,.0f}") -> tuple[float, str]:
    """The one's figure over the other's, and both. Taking turns evens out a busy machine."""
    pairs = [(one(seed), other(seed)) for seed in range(1, REPEATS + 1)]
    first, second = map(median, zip(*pairs, strict=True))
    return median(a / b for a, b in pairs), f"{form} against {form}".format(first, second)


class Usage(NamedTuple):
    clock: float
    cpu: float
    megabytes: float
    results: list[dict[str, Any]]


def whole_command(*arguments: object, python: str = sys.executable) -> Usage:
    """A `tactics` command in a new process, from start to exit."""
    if sys.platform == "win32":
        raise Skipped("measuring a process needs Linux or macOS")
    command = [python, "-P", "-m", "tactics", *map(str, arguments), "--json"]
    stopwatch = [sys.executable, "-P", FOLDER / "stopwatch.py"]
    printed = subprocess.check_output([*stopwatch, *command], env=_environment(python))
    clock, cpu, megabytes, output = json.loads(printed)
    return Usage(clock, cpu, megabytes, json.loads(output)["results"])


def cold_call(
    function: str,
    scenario: str | Path,
    python: str = sys.executable,
    patience: float | None = None,
    **keywords: object,
) -> float:
    """CPU seconds in a new process, without imports. Infinite if it outlasts our patience."""
    command = [python, "-P", FOLDER / "cold_call.py", function, scenario, json.dumps(keywords)]
    try:
        return float(subprocess.check_output(command, env=_environment(python), timeout=patience))
    except subprocess.TimeoutExpired:
        return inf


def engine(python: str = sys.executable) -> str:
    """Whether its build is "compiled" or "interpreted". Empty if it has none."""
    command = [python, "-P", "-m", "tactics", "--version"]
    printed = subprocess.run(command, env=_environment(python), capture_output=True, text=True)
    return printed.stdout.rpartition(",")[2].strip()


def _environment(python: str) -> dict[str, str]:
    """Our own Python must find the build that we imported, and another must find its own."""
    kept = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    return kept | {"PYTHONPATH": str(BUILD.parent)} if python == sys.executable else kept
