"""the CPU time of a turn under an interpreted subclass of 5e-2014, over that under 5e-2014"""

from collections.abc import Iterator

from benchmarks.speed.figures import Figure, Options
from benchmarks.speed.heist import SMALL
from benchmarks.speed.timing import FOLDER, side_by_side, warmed
from tactics.extend import Fifth2014


class Unchanged(Fifth2014):
    name = "unchanged"


class EachStep(Fifth2014):
    """It plays the same battles, so the difference is the cost of the calls."""

    name = "each-step"

    def step(self, battle, unit, length, cost):
        super().step(battle, unit, length, cost)

    def watch(self, battle, contact, sensing):
        return super().watch(battle, contact, sensing)


SUBCLASSES = {
    "Overrides nothing": Unchanged,
    "sure_search.py": f"{FOLDER.parents[1] / 'docs' / 'examples' / 'sure_search.py'}:SureSearch",
    "Overrides step and watch": EachStep,
}


def measure(options: Options) -> Iterator[Figure]:
    battles = options.batch(1000)
    compiled = warmed(SMALL, "5e-2014", battles)
    for name, rules in SUBCLASSES.items():
        ratio, speeds = side_by_side(compiled, warmed(SMALL, rules, battles))
        yield Figure(name, ratio, "x", f"turns per CPU second: {speeds}")
