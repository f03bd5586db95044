"""Peak memory by batch size, and two cores against one. Method: docs/benchmarks.md."""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the units of ru_maxrss


def measure(scenario: str, battles: int, jobs: int, *more: str) -> tuple[float, float, str]:
    """Seconds on the clock, megabytes in the largest process, and the engine."""
    command = ["run", scenario, "-n", str(battles), "--jobs", str(jobs), "--json", *more]
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "tactics", *command], stdout=subprocess.PIPE
    ) as run:
        assert run.stdout
        printed = run.stdout.read()
        _, status, usage = os.wait4(run.pid, 0)
    if status:
        sys.exit(f"failed: tactics {' '.join(command)}")
    return time.perf_counter() - began, usage.ru_maxrss / _MEGABYTE, json.loads(printed)["engine"]


def memory(scenario: str, battles: int) -> None:
    peaks = []
    for size in (battles, 10 * battles):
        with TemporaryDirectory() as folder:
            work, rows = Path(folder, "work"), Path(folder, "rows.csv")
            _, peak, engine = measure(scenario, size, 2, "--resume", str(work), "--out", str(rows))
            kept = sum(file.stat().st_size for file in work.iterdir()) / size
        peaks.append(peak)
        print(f"{size:,} battles, {engine}: peak {peak:.1f} MB, checkpoint {kept:.1f} bytes each")
    print(f"Ten times the battles take {peaks[1] / peaks[0]:.2f} times the memory")


def cores(scenario: str, battles: int, repeats: int) -> None:
    ratios = []
    for _ in range(repeats):
        one, two = (measure(scenario, battles, jobs)[0] for jobs in (1, 2))
        ratios.append(one / two)
        print(f"{battles:,} battles: {one:.1f} s on one core, {two:.1f} s on two")
    print(f"Two cores are {median(ratios):.2f} times as fast as one")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="?", default="open-field")
    parser.add_argument("-n", type=int, default=100_000, help="battles in the smaller batch")
    parser.add_argument("--repeats", type=int, default=3, help="pairs of timed runs")
    options = parser.parse_args()
    memory(options.scenario, options.n)
    cores(options.scenario, 2 * options.n, options.repeats)


if __name__ == "__main__":
    main()
