"""Measures the simulator's speed side by side with its peers, and prints ratios.

Method: docs/benchmarks.md.
"""

import argparse
import os
import platform
import sys
from collections.abc import Collection

import tactics
from benchmarks.speed import (
    cliffs,
    cold,
    command,
    compare,
    fight,
    first_result,
    heist,
    large,
    sight,
    subclass,
)
from benchmarks.speed.figures import Options, Skipped
from benchmarks.speed.released import COMMIT
from benchmarks.speed.timing import BUILD

PARTS = {
    "heist": heist,
    "compare": compare,
    "fight": fight,
    "cold": cold,
    "subclass": subclass,
    "cliffs": cliffs,
    "large": large,
    "sight": sight,
    "command": command,
    "first-result": first_result,
}


def parsed(parser: argparse.ArgumentParser, known: Collection[str]) -> argparse.Namespace:
    """With the arguments that `docs.figures` takes too."""
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(known)}")
    parser.add_argument(
        "--size", type=float, default=1, help="multiplies every batch, as in 0.1 for a trial"
    )
    parser.add_argument(
        "--peer-python",
        metavar="PATH",
        default=sys.executable,
        help="a Python that has dnd5e-engine; default: this one",
    )
    parser.add_argument(
        "--released-python", metavar="PATH", help=f"a Python that has tactics at commit {COMMIT}"
    )
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.parts if name not in known]:
        parser.error(f"there is no part {unknown[0]!r}. Choose from {', '.join(known)}.")
    if not 0 < arguments.size <= 1000:
        parser.error("--size must be above 0, and at most 1000")
    return arguments


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    arguments = parsed(parser, PARTS)
    options = Options(arguments.size, arguments.peer_python, arguments.released_python)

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
