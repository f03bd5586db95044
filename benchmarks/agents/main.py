"""Checks that the better scripts beat the plainer ones. Exit status 1 if a claim is not shown."""

import argparse
import secrets
import sys

import tactics
from benchmarks.agents.claims import measure


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.agents", description=__doc__)
    parser.add_argument("-n", type=int, default=200, help="battles a bundled map; default: 200")
    parser.add_argument("--maps", type=int, default=16, help="generated maps; default: 16")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="default: fresh")
    parser.add_argument("--rules", help="as in 5e-2014,listen-spot; default: all")
    options = parser.parse_args()
    if options.maps < 2:
        parser.error("--maps must be at least 2")
    print(f"Seed {options.seed}. Figures are in points, and brackets hold 95% intervals.")
    held = []
    try:
        for line in measure(options.n, options.maps, options.seed, options.rules):
            held.append(line.verdict == "holds")
            print(
                f"  {line.rules:20}{line.claim:38}{line.figure:24}{line.verdict:11}{line.detail}",
                flush=True,
            )
    except tactics.InputError as error:
        parser.error(str(error))
    print(f"\n{sum(held)} of {len(held)} claims hold.")
    sys.exit(not all(held))
