"""The parts that take times. They run one at a time, and nothing else should."""

import os
import platform
import re
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from shutil import which
from types import ModuleType

from benchmarks.speed.figures import Figure, Skipped
from docs.figures.plan import Plan
from docs.figures.words import block
from docs.generate import table


def speed(part: ModuleType, share: float, plan: Plan) -> str:
    """A part of `benchmarks.speed`, at a share of its usual size."""
    plan = replace(plan, size=plan.size * share)
    rows = [_row(figure, whole=plan.size >= 1) for figure in part.measure(plan)]
    size = f"{plan.batch(part.BATTLES):,} battles a batch. " if hasattr(part, "BATTLES") else ""
    if plan.size < 1:
        size += f"This is {100 * plan.size:g}% of the full size, so caches are colder. "
    headings = ("", "Figure", "From", "Target")
    columns = 4 if any(row[3] for row in rows) else 3
    return block(table(headings[:columns], [row[:columns] for row in rows]), size + _machine())


def editor(_plan: Plan) -> str:
    if not find_spec("playwright") or not which("chromium"):
        raise Skipped('it needs `pip install ".[test]"`, and Chromium on PATH')
    from benchmarks.editor import MAPS, timings

    rows = [
        (name[0].upper() + name[1:], f"{small:,.0f}", f"{large:,.0f}", f"{large / small:.1f}")
        for name, (small, large) in timings().items()
    ]
    return block(table(("Milliseconds", *MAPS, "Ratio"), rows), _machine())


def _row(figure: Figure, whole: bool) -> tuple[str, ...]:
    """Small batches can flatter a figure, so only whole ones meet a target."""
    verdict = figure.verdict().capitalize().replace("missed", "**missed**")
    verdict = verdict if whole else verdict.replace(": met", ": not shown at this size")
    return figure.name, f"{figure.number()} {figure.unit}".strip(), figure.detail, verdict


def _machine() -> str:
    described = Path("/proc/cpuinfo")
    named = described.exists() and re.search(r"model name\s*: (.+)", described.read_text())
    processor = named[1] if named else platform.machine()
    return f"Python {platform.python_version()} on {os.cpu_count()} cores ({processor})."
