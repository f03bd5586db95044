"""Figures as the pages write them."""

from collections.abc import Iterable
from textwrap import fill

from tactics import Estimate


def block(*pieces: str) -> str:
    """Of tables and paragraphs."""
    wrapped = (
        piece if piece.startswith("|") else fill(piece, 100, break_on_hyphens=False) + "\n"
        for piece in pieces
    )
    return "\n".join(wrapped)


def code(name: str) -> str:
    return f"`{name}`"


def listed(names: Iterable[str], otherwise: str = "none") -> str:
    *most, last = [*map(code, names)] or [otherwise]
    return f"{', '.join(most)} and {last}" if most else last


def percent(share: Estimate) -> str:
    return interval(share, 100, 1)


def points(change: Estimate) -> str:
    return f"{100 * change.mean:+.1f} ({100 * change.low:.1f} to {100 * change.high:.1f})"


def interval(estimate: Estimate, scale: int = 1, places: int = 2) -> str:
    if estimate.mean is None or estimate.low is None:
        return "Too few"
    mean, low, high = (
        f"{scale * each:.{places}f}" for each in (estimate.mean, estimate.low, estimate.high)
    )
    return f"{mean} ({low}-{high})"


def moved(changes: dict[str, Estimate]) -> str:
    """What a change does to a share on each map, as the rest of a sentence."""
    ways = {
        "raises it on": [name for name, change in changes.items() if change.low > 0],
        "lowers it on": [name for name, change in changes.items() if change.high < 0],
        "moves it by no more than chance on": [
            name for name, change in changes.items() if change.low <= 0 <= change.high
        ],
    }
    return "; ".join(f"{way} {listed(names)}" for way, names in ways.items() if names)
