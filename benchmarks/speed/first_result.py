"""the whole of `tactics run` for one battle on a 300 by 300 map, on the clock"""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.figures import Figure, Options
from benchmarks.speed.fortress import fortress
from benchmarks.speed.heist import SMALL
from benchmarks.speed.timing import whole_command


def measure(options: Options) -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        scenario = Path(folder, "fortress.toml")
        scenario.write_text(fortress(), encoding="utf-8")
        large, small = (
            whole_command("run", each, "-n", 1, "--jobs", 1) for each in (scenario, SMALL)
        )
    (battle,) = large.results
    detail = (
        f"{large.cpu:.1f} s of CPU, {battle['seconds']:.1f} s of it in {battle['turns']:,} turns; "
        f"{large.megabytes:.0f} MB"
    )
    yield Figure("First result", large.clock, "s", detail)
    yield Figure("Over the small heist's", large.clock / small.clock, "x", f"{small.clock:.2f} s")
