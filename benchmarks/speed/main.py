"""Measures the simulator's speed side by side with its peers, and prints ratios.

Method: docs/benchmarks.md.
"""

import argparse
import os
import platform
import sys

import tactics
from benchmarks.speed import cliffs, command, fight, first_result, heist, large, sight, subclass
from benchmarks.speed.figures import Options, Skipped
from benchmarks.speed.timing import BUILD

PARTS = {
    "heist": heist,
    "fight": fight,
    "large": large,
    "sight": sight,
    "command": command,
    "first-result": first_result,
    "subclass": subclass,
    "cliffs": cliffs,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; default: all")
    parser.add_argument(
        "--size", type=float, default=1, help="multiplies every batch, as in 0.1 for a trial"
    )
    parser.add_argument(
        "--peer-python",
        metavar="PATH",
        default=sys.executable,
        help="a Python that has dnd5e-engine; default: this one",
    )
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.parts if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}. Choose from {', '.join(PARTS)}.")
    if not 0 < arguments.size <= 1000:
        parser.error("--size must be above 0, and at most 1000")
    options = Options(arguments.size, arguments.peer_python)

    engine = tactics.run(heist.SMALL, battles=1, jobs=1).engine
    print(f"The {engine} engine in {BUILD}")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores")
    if engine == "interpreted":
        print("These are not the compiled build's figures: install it with `pip install .`")
    if options.size < 1:
        print("A trial: with smaller batches, caches are colder and start-up weighs more")
    for name in arguments.parts or PARTS:
        print(f"\n{name}: {PARTS[name].__doc__}", flush=True)
        try:
            for figure in PARTS[name].measure(options):
                print(figure, flush=True)
        except Skipped as reason:
            print(f"  Skipped: {reason}")
