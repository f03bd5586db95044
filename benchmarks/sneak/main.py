"""Holds the sneak to its targets, on fresh seeds and maps. Exit status 1 unless all hold."""

import argparse
import secrets
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.sneak.parts import PARTS, Line
from benchmarks.sneak.trial import Trial
from tactics.rules import RULESETS

MIXES = {file.stem: str(file) for file in sorted(Path(__file__).with_name("mixes").glob("*.toml"))}
SLOW = ("spells", "search")
KNOWN = {name: name for name in RULESETS} | MIXES


def measure(trial: Trial, part: str, rules: str) -> list[Line]:
    with TemporaryDirectory() as folder:
        return list(PARTS[part](replace(trial, folder=Path(folder)), KNOWN.get(rules, rules)))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sneak", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; default: the quick four")
    parser.add_argument("-n", type=int, default=100, help="battles a batch; default: 100")
    parser.add_argument("--maps", type=int, default=12, help="generated maps; default: 12")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="default: fresh")
    parser.add_argument(
        "--rules", default=",".join(KNOWN), help="or files; default: all, and mixes/"
    )
    parser.add_argument("--budget", type=int, default=100_000, help="battles a search")
    options = parser.parse_args()
    parts, rules = options.parts or [p for p in PARTS if p not in SLOW], options.rules.split(",")
    if options.maps < 2 or not set(parts) <= set(PARTS):
        parser.error("give at least 2 maps, and only known parts")
    trial = Trial(Path(), options.seed, options.n, options.maps, options.budget)
    print(f"Seed {trial.seed}. Figures are in points, and brackets hold 95% intervals.", flush=True)
    verdicts = []
    with ProcessPoolExecutor() as pool:
        jobs = {job: pool.submit(measure, trial, *job) for job in product(parts, rules)}
        for (part, ruleset), job in jobs.items():
            if ruleset == rules[0]:
                print(f"\n{part}: {PARTS[part].__doc__}")
            for label, figure, verdict in job.result():
                print(f"  {ruleset:20}{label:40}{figure!s:24}{verdict}", flush=True)
                verdicts += [verdict == "holds"] if verdict else []
    print(f"\n{sum(verdicts)} of {len(verdicts)} hold.")
    sys.exit(not all(verdicts))
