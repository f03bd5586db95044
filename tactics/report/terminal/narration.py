"""A battle as `play` tells it."""

from collections.abc import Iterator

from rich.text import Text

from tactics.report.terminal.console import plain
from tactics.study.results import Replay


def narration(replay: Replay, *, full: bool) -> Iterator[Text]:
    yield plain(
        f"{replay.scenario}: battle {replay.battle} under {replay.rules} "
        f"({replay.family} family), seed {replay.seed}",
        "bold",
    )
    indent = ""
    for event in replay.events if full else replay.story:
        if event.kind in ("round", "end"):
            yield Text()
            yield plain(event.text, "bold")
            indent = "  "
        elif event.kind == "turn":
            yield plain(f"  {event.text}", "cyan")
            indent = "    "
        elif event.text:
            yield plain(indent + event.text)
    if not full:
        yield Text()
        yield plain("Guards' rounds and repeated sightings are left out. --full prints every line.")
