"""Tells real changes from luck, against results that `--json` saved."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import msgspec

from tactics.formats.parsing import versions
from tactics.formats.parsing.errors import InputError, Where, fold, shown
from tactics.formats.parsing.reading import opening
from tactics.study.execution.stored import check_format
from tactics.study.results import Baseline, Change
from tactics.study.statistics.intervals import Estimate, gap

T = TypeVar("T")
Figures = Mapping[str, Estimate]

RISK = 0.01  # of a false alarm, shared among all the figures that one command compares
_ROUNDING = 1e-6
_MOST_BYTES = 50_000_000


@dataclass(frozen=True)
class _Batch:
    rules: str
    metrics: dict[str, Estimate]


@dataclass(frozen=True)
class _Study:
    scenario: str
    results: list[_Batch]


@dataclass(frozen=True)
class _Scene:
    file: str
    figures: dict[str, Estimate] = field(default_factory=dict)


@dataclass(frozen=True)
class _Checks:
    scenes: list[_Scene]


def saved_batch(path: Path, scenario: str, rules: str) -> Figures:
    """The file's only batch or, of a comparison, the one under `rules`."""
    where, study = Where(str(path)), _read(path, _Study, "run")
    if fold(study.scenario) != fold(scenario):
        where.refuse(f"holds results of {shown(study.scenario)}, not of {shown(scenario)}")
    batches = [each for each in study.results if each.rules == rules or len(study.results) == 1]
    if len(batches) != 1:
        where.refuse(f"must hold one batch under {rules}, and holds {len(batches)}")
    if "success" not in batches[0].metrics:
        where.refuse("has no figure for success. Save it again with: tactics run ... --json")
    return batches[0].metrics


def saved_scenes(path: Path) -> dict[str, Figures]:
    return {scene_key(each.file): each.figures for each in _read(path, _Checks, "test").scenes}


def scene_key(file: str) -> str:
    """The same on every system, however the path was typed."""
    path = Path(file.replace("\\", "/")).absolute()
    return (path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path).as_posix()


def judged(path: Path, before: Figures, after: Figures) -> Baseline:
    """Figures that only one side has are left out."""
    keys = [key for key in after if key in before]
    uncertain = sum(_is_uncertain(before[key]) or _is_uncertain(after[key]) for key in keys)
    changes = []
    for key in keys:
        rise = gap(before[key], after[key], RISK / max(1, uncertain))
        real = rise.low is not None and rise.low > _ROUNDING
        real |= rise.high is not None and rise.high < -_ROUNDING
        changes.append(Change(key, before[key], after[key], rise, real))
    return Baseline(str(path), not any(change.real for change in changes), changes)


def _is_uncertain(estimate: Estimate) -> bool:
    return estimate.low != estimate.high


def _read(path: Path, kind: type[T], command: str) -> T:
    where = Where(str(path))
    with opening(where), path.open("rb") as file:
        content = file.read(_MOST_BYTES + 1)
    if not content.strip():
        where.refuse(f"is empty. Save results with: tactics {command} ... --json")
    if len(content) > _MOST_BYTES:
        where.refuse(f"is longer than the limit of {_MOST_BYTES:,} bytes")
    try:
        # From bytes, since PowerShell's `>` writes UTF-16. As text, NaN fails the check of types.
        document = json.loads(content, parse_constant=str)
        check_format(document, versions.RESULTS, where)
        return msgspec.convert(document, kind)
    except InputError:
        raise
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        where.refuse(f"is not what `tactics {command} --json` prints: {error}")
