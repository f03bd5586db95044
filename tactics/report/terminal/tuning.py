"""What `tune` and `compare --tuned` print."""

from collections.abc import Iterator

from rich.console import RenderableType

from tactics.formats.parsing.typing_out import typed
from tactics.report.terminal import findings
from tactics.report.terminal.console import plain, table
from tactics.study.results import Study, TunedSide, Tuning
from tactics.study.tuning.best_responses import points


def outcome(tuning: Tuning) -> Iterator[RenderableType]:
    yield plain(
        f"{', '.join(tuning.scenarios)}: tuned under {', '.join(tuning.rules)} "
        f"in {tuning.battles:,} battles, seed {tuning.seed}",
        "bold",
    )
    yield plain(
        f"Measured on {tuning.confirmed_on:,} battles that the search never saw. "
        "Brackets hold 95% intervals."
    )
    yield ""
    yield from map(plain, findings.before_and_after(tuning))
    for side in tuning.sides:
        yield ""
        yield plain(findings.gain(tuning, side), "bold")
        yield from map(plain, findings.still_to_gain(side))
        yield from _scripts(side)


def behind(study: Study) -> Iterator[RenderableType]:
    """The tunings that a comparison rests on, if any."""
    if not study.tunings:
        return
    yield ""
    yield plain(
        f"Both sides were tuned for each ruleset, within {study.tunings[0].budget:,} battles."
    )
    rows = (
        (tuning.rules[0], side.team, points(side.gain), points(side.best_response))
        for tuning in study.tunings
        for side in tuning.sides
        if side.best_response
    )
    yield table(("Ruleset", "Side", "Points gained", "A fresh search gains"), rows, labels=2)


def _scripts(side: TunedSide) -> Iterator[RenderableType]:
    for script in side.scripts:
        rows = [
            (name, f"{was:g}", f"{script.after[name]:g}")
            for name, was in script.before.items()
            if was != script.after[name]
        ]
        yield ""
        yield plain(
            f"Wrote {script.name} to {script.file}{'' if rows else ', unchanged'}. Use it with:"
        )
        for unit_id in script.units:
            yield plain(f"  --agent {typed([f'{unit_id}={script.file}'])}")
        if rows:
            yield table(("Weight", "Before", "After"), rows)
