"""the CPU time of one battle that is large in one way, over what the job needs"""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.cliff_scenarios import long_routes, patrols, stalemate, torch_bearers
from benchmarks.speed.figures import Figure, Options
from benchmarks.speed.timing import cold_call

GROWTH = 15  # ten times the job, and half as much again for noise and colder memory
PATIENCE = 120  # seconds on the clock


def measure(options: Options) -> Iterator[Figure]:
    def sizes(usual: int, least: int) -> tuple[int, int]:
        small = max(least, min(usual, options.batch(usual)))  # the large is at a file's limit
        return small, 10 * small

    few, many = sizes(50, least=4)
    small, large = _seconds(torch_bearers(few)), _seconds(torch_bearers(many))
    yield _ratio(f"{many} torch-bearers, over {few}", large, small, GROWTH)

    few, many = sizes(4, least=1)
    small, large = _seconds(patrols(few)), _seconds(patrols(many))
    yield _ratio(f"{many} patrols, over {few}", large, small, GROWTH)

    # These two can grow evenly and still be far too slow, so each also has a plainer job beside it.
    few, many = sizes(100, least=2)
    small, large = _seconds(long_routes(few)), _seconds(long_routes(many))
    yield _ratio(f"Random starts among {many:,} waypoints, over {few}", large, small, GROWTH)
    fixed = _seconds(long_routes(many, random_start=False))
    yield _ratio("The same, over fixed starts", large, fixed, 10)

    few, many = sizes(1000, least=1)
    small, large = (_seconds(stalemate(rounds), report=True) for rounds in (few, many))
    yield _ratio(f"A report of {many:,} rounds, over {few:,}", large, small, GROWTH)
    told = _seconds(stalemate(many), function="play")
    yield _ratio("The same, over telling that battle", large, told, 3)


def _seconds(text: str, function: str = "run", report: bool = False) -> float:
    with TemporaryDirectory() as folder:
        scenario = Path(folder, "cliff.toml")
        scenario.write_text(text, encoding="utf-8")
        keywords = {"battles": 1, "jobs": 1} if function == "run" else {}
        if report:
            keywords["report"] = str(Path(folder, "report.html"))
        return cold_call(function, scenario, patience=PATIENCE, **keywords)


def _ratio(name: str, seconds: float, needed: float, most: int) -> Figure:
    def spent(seconds: float) -> str:
        return f"{seconds:.2f} s" if seconds < PATIENCE else f"no end in {PATIENCE} s"

    return Figure(
        name, seconds / needed, "x", f"{spent(seconds)} against {spent(needed)}", most=most
    )
