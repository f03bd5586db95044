"""Remakes the figures in docs/benchmarks.md and docs/study.md, from the installed build.

Each part rewrites its block as it ends. A --size under 1 is a trial, which only prints.
"""

import argparse
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial

import tactics
from benchmarks.speed import main as speed
from benchmarks.speed.figures import Skipped
from benchmarks.speed.timing import BUILD, engine
from docs.figures import pages, questions, rankings, strength, timings
from docs.figures.plan import Plan

SHARES = {"large": 0.02}  # at full size, it would take longer than all the rest together
UNTIMED = (
    *(rankings.success, rankings.combats, rankings.robust, rankings.readings),
    *(questions.two_rolls, questions.from_hiding, questions.guessing),
    *(questions.exact_searches, questions.routine_searches),
    *(strength.mark, strength.puzzles, strength.advantages, strength.symmetry, strength.agents),
)
PARTS: dict[str, Callable[[Plan], str]] = {
    **{
        name: partial(timings.speed, part, SHARES.get(name, 1))
        for name, part in speed.PARTS.items()
    },
    "editor": timings.editor,
    **{part.__name__.replace("_", "-"): part for part in UNTIMED},
}
ONLY_IF_NAMED = ("command", "advantages", "symmetry", "agents")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m docs.figures",
        description=__doc__,
        epilog=f"With no part named, it runs all but {', '.join(ONLY_IF_NAMED)}.",
    )
    parser.add_argument("--jobs", type=int, help="for the parts that take no times; default: all")
    arguments = speed.parsed(parser, PARTS)
    if arguments.jobs is not None and arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    plan = Plan(arguments.size, arguments.peer_python, arguments.released_python, arguments.jobs)
    writing, built = plan.size >= 1, engine()
    if writing and built != "compiled":
        parser.error("the pages give the compiled build's figures: install it with `pip install .`")
    print(f"The {built} engine in {BUILD}" + "\nA trial: no page is written" * (not writing))

    skipped = []
    for name in arguments.parts or [name for name in PARTS if name not in ONLY_IF_NAMED]:
        print(f"\n{name}", flush=True)
        began = time.perf_counter()
        try:
            with warnings.catch_warnings(action="ignore", category=tactics.InputWarning):
                text = PARTS[name](plan)
        except Skipped as reason:
            skipped.append(name)
            print(f"Skipped: {reason}")
            continue
        if writing:
            pages.write(name, text)
        print(f"{text}Took {time.perf_counter() - began:.0f} s", flush=True)
    if skipped:
        sys.exit(f"\nNot remade: {', '.join(skipped)}")
