"""the whole of `tactics compare manor`, over the CPU time in its battle loops"""

import os
from collections.abc import Iterator

from benchmarks.speed.figures import Figure, Options
from benchmarks.speed.timing import whole_command

RULES = "5e-2014,action-tags,miss-chance,adventure-song,listen-spot"
BATTLES = 10_000


def measure(options: Options) -> Iterator[Figure]:
    battles = options.batch(BATTLES)
    for jobs in sorted({1, min(2, os.cpu_count() or 1)}):
        usage = whole_command("compare", "manor", "--rules", RULES, "-n", battles, "--jobs", jobs)
        loops = sum(result["seconds"] for result in usage.results) / jobs
        times = {"clock": usage.clock}
        if jobs == 1:  # not every way of starting workers reports their CPU time to the parent
            times["CPU"] = usage.cpu
        for kind, seconds in times.items():
            detail = f"{seconds:.1f} s against {loops:.1f} s a job"
            yield Figure(f"--jobs {jobs}, {kind} time", seconds / loops, "x", detail, most=1.3)
