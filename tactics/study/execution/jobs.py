"""A job of battles, its chunks, and the command that plays one of them again."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from tactics.formats.parsing.bundled import bundled
from tactics.formats.parsing.typing_out import toml_value, typed
from tactics.formats.specs.scenario import Scenario
from tactics.formats.specs.settings import sets_an_option

# A chunk is long enough to hide the cost of sending it, and short enough to show progress.
_UNIT_BATTLES_A_CHUNK = 1250
_FEWEST_CHUNKS = 16  # so that a short batch is shared out too


@dataclass(frozen=True)
class Job:
    """`label` tells its rows from other jobs'. `flags` are its own `play_flags`.

    A `whole` one is played by one worker, since each would first have to study its map.
    """

    scenario: Scenario
    seed: int
    numbers: range
    label: str = ""
    flags: tuple[str, ...] = ()
    whole: bool = False


def chunks_of(jobs: Sequence[Job]) -> Iterator[tuple[int, Job]]:
    """Each with its job's position. They do not depend on the number of workers."""
    longest = ceil(sum(len(job.numbers) for job in jobs) / _FEWEST_CHUNKS)
    for position, job in enumerate(jobs):
        size = max(1, min(ceil(_UNIT_BATTLES_A_CHUNK / len(job.scenario.units)), longest))
        size = max(size, len(job.numbers) * job.whole)
        for start in range(0, len(job.numbers), size):
            yield position, replace(job, numbers=job.numbers[start : start + size])


def play_flags(
    agents: Mapping[str, Any] | None, settings: Mapping[str, Any] | None
) -> tuple[str, ...]:
    """The `--agent` and `--set` that make these changes. Rules are read from the scenario."""
    flags = []
    for who, source in (agents or {}).items():
        named = isinstance(source, (str, PathLike))
        flags += ["--agent", f"{who}={fspath(source) if named else _class_flag(source)}"]
    for key, value in (settings or {}).items():
        if not sets_an_option(key):
            flags += ["--set", f"{key}={toml_value(value)}"]
    return tuple(flags)


def replay_command(job: Job, shared: Sequence[str]) -> str:
    """All but the battle's number, which comes last."""
    file, rules = Path(job.scenario.file), job.scenario.rules
    ruleset = rules.base or rules.name
    if rules.code and rules.code.file:
        ruleset = f"{rules.code.file}:{rules.code.name}"
    source = file.stem if bundled("scenario").get(file.stem) == file else str(file)
    words = ["tactics", "play", source, "--rules", ruleset]
    for name, value in (*rules.mix.keys().items(), *rules.options):
        words += ["--set", f"rules.{name}={toml_value(value)}"]
    return typed([*words, *shared, *job.flags, "--seed", str(job.seed), "--battle"])


def _class_flag(source: object) -> str:
    """A class given from Python has to be put in a file first."""
    return f"FILE.py:{getattr(source, '__name__', 'CLASS')}"
