"""the CPU time of a turn on the large heist, over that on the small one"""

from collections.abc import Iterator

from benchmarks.speed.figures import Figure, Options
from benchmarks.speed.heist import SMALL
from benchmarks.speed.timing import FOLDER, rulesets, side_by_side, warmed, whole_command

LARGE = FOLDER.parent / "heist-105x81.toml"
BATTLES = 200


def measure(options: Options) -> Iterator[Figure]:
    for rules in rulesets():
        small = warmed(SMALL, rules, options.batch(10 * BATTLES))
        ratio, speeds = side_by_side(small, warmed(LARGE, rules, options.batch(BATTLES)))
        yield Figure(rules, ratio, "x", f"turns per CPU second: {speeds}", most=3)
    battles = options.batch(500)
    peak = whole_command("compare", LARGE, "-n", battles, "--jobs", 1).megabytes
    yield Figure("Peak memory", peak, "MB", f"{battles:,} battles under each ruleset", most=600)
