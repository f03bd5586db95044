"""the CPU time of a turn under 5e-2014 with one part in Python, over that without it"""

from collections.abc import Iterator
from runpy import run_path

from benchmarks.speed.figures import Figure, Options
from benchmarks.speed.heist import SMALL
from benchmarks.speed.timing import FOLDER, side_by_side, warmed
from tactics.extend import Fifth2014, Part

BATTLES = 1000
EXAMPLES = FOLDER.parents[1] / "docs" / "examples"


class Bystander(Part):
    """It is asked at each step and each roll, and changes nothing: the battles are the same."""

    name = "bystander"

    def step(self, battle, unit, length, cost):
        pass

    def stealth_modifier(self, hider, moved):
        return 0

    def perception_modifier(self, observer, sensing):
        return 0

    def after_check(self, battle, check):
        pass


PARTS = {
    "nerves.py": run_path(str(EXAMPLES / "nerves.py"))["Nerves"],
    "sixth_sense.py": run_path(str(EXAMPLES / "sixth_sense.py"))["SixthSense"],
    "Asked at each step and each roll": Bystander,
}


def with_part(part: type[Part]) -> type[Fifth2014]:
    class WithPart(Fifth2014):
        name = "with-part"
        added_parts = (part,)

    return WithPart


def measure(options: Options) -> Iterator[Figure]:
    battles = options.batch(BATTLES)
    compiled = warmed(SMALL, "5e-2014", battles)
    for name, part in PARTS.items():
        ratio, speeds = side_by_side(compiled, warmed(SMALL, with_part(part), battles))
        yield Figure(name, ratio, "x", f"turns per CPU second: {speeds}", most=2)
