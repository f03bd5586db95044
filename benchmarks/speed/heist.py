"""turns per CPU second on the small heist, over the yardstick's"""

from collections.abc import Iterator

from benchmarks import yardstick
from benchmarks.speed.figures import Figure, Options
from benchmarks.speed.timing import FOLDER, rulesets, side_by_side, warmed

SMALL = FOLDER.parent / "heist-33x25.toml"
BATTLES = 2000


def measure(options: Options) -> Iterator[Figure]:
    for rules in rulesets():
        ours = warmed(SMALL, rules, options.batch(BATTLES))
        ratio, speeds = side_by_side(
            ours, lambda _: yardstick.turns_per_second(options.batch(1500))
        )
        yield Figure(rules, ratio, "x", speeds, least=10)
