"""The tables of `tournament`."""

from collections.abc import Iterator

from rich.console import RenderableType

from tactics.formats.parsing.errors import counted
from tactics.report.terminal.console import plain, table
from tactics.study.comparing.tournament import Tournament
from tactics.study.statistics.intervals import Estimate


def standings(played: Tournament) -> Iterator[RenderableType]:
    matches = counted(len(played.matches), "match", "es")
    battles = counted(played.battles, "battle")
    yield plain(
        f"{', '.join(played.scenarios)}: {matches} of {battles}, seed {played.seed}", "bold"
    )
    yield plain(f"Under {', '.join(played.rules)}.")
    yield ""
    guards = [standing.script for standing in played.guards]
    matrix = table(["Success against"], [])
    for guard in guards:
        matrix.add_column(plain(guard), justify="right", overflow="fold")
    for standing in played.intruders:
        cells = (_percent(played.matrix[standing.script][guard]) for guard in guards)
        matrix.add_row(*map(plain, (standing.script, *cells)))
    yield matrix
    for side, ranked in (("Intruders", played.intruders), ("Guards", played.guards)):
        yield ""
        rows = ((s.script, rating_with_interval(s.rating), _percent(s.wins)) for s in ranked)
        yield table((side, "Rating", "Wins"), rows)
    yield ""
    yield plain("Brackets hold 95% intervals. Guards win whenever the intruders do not succeed.")
    yield plain("Each side's ratings average 0, and 400 points multiply the odds of a win by ten.")


def _percent(share: Estimate) -> str:
    return f"{share.mean:.0%} ({100 * (share.low or 0):.0f}-{100 * (share.high or 0):.0f})"


def rating_with_interval(rating: Estimate) -> str:
    return f"{rating.mean:+z.0f} ({rating.low:+z.0f} to {rating.high:+z.0f})"
