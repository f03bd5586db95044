"""What `tune` and `compare --tuned` print."""

import shlex
from collections.abc import Iterator

from rich.console import RenderableType

from tactics.report.terminal import plain, table
from tactics.study.intervals import Estimate
from tactics.study.results import Study, TunedSide, Tuning
from tactics.study.tuning import points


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
    metric = tuning.metric.replace("_", " ").capitalize()
    yield plain(f"{metric}: {_share(tuning.before)} before, {_share(tuning.after)} after.")
    if tuning.target is not None:
        assert tuning.after.low is not None and tuning.after.high is not None
        side = "within" if tuning.after.low <= tuning.target <= tuning.after.high else "outside"
        yield plain(f"The target of {tuning.target:.1%} is {side} that last interval.")
    for tuned in tuning.sides:
        yield ""
        yield from _side(tuned, "points" if tuning.target is None else "points toward the target")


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


def _side(side: TunedSide, unit: str) -> Iterator[RenderableType]:
    verdict = "A real gain" if side.improved else "No real gain"
    against = ", against the tuned enemy" if side.best_response else ""
    yield plain(f"{verdict} for {side.team}: {points(side.gain)} {unit}{against}.", "bold")
    if side.best_response:
        yield plain(f"A fresh best response still gains {points(side.best_response)} points.")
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
            yield plain(f"  --agent {shlex.quote(f'{unit_id}={script.file}')}")
        if rows:
            yield table(("Weight", "Before", "After"), rows)


def _share(share: Estimate) -> str:
    assert share.low is not None
    return f"{share.mean:.1%} ({share.low * 100:.1f}-{share.high:.1%})"
