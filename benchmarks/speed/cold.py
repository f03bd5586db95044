"""the CPU time of a new process's first batch on `manor`, over the earlier release's"""

import sys
from collections.abc import Iterator
from functools import partial

from benchmarks.speed.figures import Figure, Options
from benchmarks.speed.released import RULESETS, released_python
from benchmarks.speed.timing import cold_call, side_by_side

BATTLES = 200


def measure(options: Options) -> Iterator[Figure]:
    released, battles = released_python(options), options.batch(BATTLES)

    def seconds(python: str, rules: str, seed: int) -> float:
        return cold_call("run", "manor", python, rules=rules, battles=battles, seed=seed, jobs=1)

    for rules in RULESETS:
        ours, theirs = (partial(seconds, python, rules) for python in (sys.executable, released))
        ratio, times = side_by_side(ours, theirs, "{:.3f} s")
        yield Figure(rules, ratio, "x", times, most=3)
