"""the CPU time of the whole of `tactics compare manor`, over the earlier release's"""

import sys
from collections.abc import Iterator
from functools import partial

from benchmarks.speed.figures import Figure, Options
from benchmarks.speed.released import RULESETS, released_python
from benchmarks.speed.timing import side_by_side, whole_command

BATTLES = 2000


def measure(options: Options) -> Iterator[Figure]:
    released, battles = released_python(options), options.batch(BATTLES)
    turns: dict[str, float] = {}

    def seconds(python: str, seed: int) -> float:
        # One job, as not every way of starting workers reports their CPU time to the parent.
        flags = "--rules", ",".join(RULESETS), "-n", battles, "--seed", seed, "--jobs", 1
        usage = whole_command("compare", "manor", *flags, python=python)
        turns[python] = sum(result["turns"] for result in usage.results) / battles / len(RULESETS)
        return usage.cpu

    ratio, times = side_by_side(
        partial(seconds, sys.executable), partial(seconds, released), "{:.1f} s"
    )
    yield Figure("From start to exit", ratio, "x", times, most=2)
    yield Figure("Turns a battle", turns[sys.executable], "", f"against {turns[released]:.0f}")
