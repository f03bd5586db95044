"""Plays generated scenarios, and reports every exception, refusal, crash, hang and broken
invariant, and every difference between one job, two jobs, a narrated battle and a fork. The exit
status is 1 if there was any.
With PYTHONMALLOC=debug, compiled code that writes out of bounds crashes at once, and not by luck.
"""

import argparse
import shutil
import tempfile
import textwrap
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import closing
from importlib import import_module
from pathlib import Path

import tactics
from benchmarks.random_scenarios.runner import Verdict, try_all
from tactics.study.execution.provenance import ENGINE
from tactics.study.execution.workers import cores

_PROGRESS_EVERY = 500
_WATCHDOG = 300 if ENGINE == "compiled" else 3000  # the slowest take about a fifth of it


def _arguments(given: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.random_scenarios", description=__doc__, allow_abbrev=False
    )
    parser.add_argument("--count", type=int, default=200, help="scenarios (200)")
    parser.add_argument("--first", type=int, default=0, help="the first one's number (0)")
    parser.add_argument("--battles", type=int, default=6, help="in each batch (6)")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep all files, in DIR/NUMBER")
    parser.add_argument("--at-once", type=int, default=cores(), help="scenarios (one a core)")
    parser.add_argument("--watchdog", type=float, default=_WATCHDOG, help=f"seconds ({_WATCHDOG})")
    parser.add_argument("--source", action="store_true", help="play the checkout, not the install")
    options = parser.parse_args(given)
    if min(options.count, options.at_once) < 1 or options.first < 0 or options.watchdog <= 0:
        parser.error("--count, --at-once and --watchdog must be above 0, and --first at least 0")
    if options.battles < 2:
        parser.error("two jobs need at least two --battles")
    return options


def main(given: Sequence[str] | None = None) -> int:
    options = _arguments(given)
    numbers = range(options.first, options.first + options.count)
    build = f"the {ENGINE} build in {Path(tactics.__file__).parent}"
    print(f"Scenarios {numbers[0]} to {numbers[-1]}, on {build}", flush=True)
    for slow in ("api", "formats.imports.fitting", "formats.imports.tiled"):
        import_module(f"tactics.{slow}")  # once, and not in every child

    root = options.keep or Path(tempfile.mkdtemp(prefix="random-scenarios-"))
    faults: dict[str, dict[int, Verdict]] = defaultdict(dict)
    happenings: Counter[str] = Counter()
    began, slowest = time.monotonic(), (0.0, 0)
    trials = try_all(numbers, root, options.battles, options.at_once, options.watchdog)
    with closing(trials):
        for done, (number, verdict, seconds) in enumerate(trials, 1):
            happenings.update(verdict.happenings)
            slowest = max(slowest, (seconds, number))
            if verdict.fault:
                faults[verdict.fault][number] = verdict
                print(f"{number}: {verdict.fault}", flush=True)
            elif not options.keep:
                shutil.rmtree(root / str(number))
            if done % _PROGRESS_EVERY == 0:
                print(f"{done:,} done in {time.monotonic() - began:.0f} s", flush=True)
    if not faults and not options.keep:
        root.rmdir()

    again = f"--battles {options.battles}" + " --source" * options.source
    for fault, verdicts in faults.items():
        first = min(verdicts)
        print(f"\n{fault}\n  Scenarios: {' '.join(map(str, sorted(verdicts)))}")
        print(textwrap.indent(verdicts[first].details.rstrip(), "    "))
        print(f"  python -m benchmarks.random_scenarios --first {first} --count 1 {again}")
        print(f"  tactics run {root / str(first) / 'scenario.toml'} -n {options.battles} --jobs 1")
    failed = sum(map(len, faults.values()))
    shares = (f"{name} {n / (len(numbers) - failed):.0%}" for name, n in happenings.most_common())
    print(f"\nOf those that passed, in some battle: {', '.join(shares)}")
    print(f"{time.monotonic() - began:.0f} s; the slowest was {slowest[1]}, at {slowest[0]:.1f} s")
    print(f"{failed:,} of {len(numbers):,} scenarios failed on the {ENGINE} build")
    return int(failed > 0)
