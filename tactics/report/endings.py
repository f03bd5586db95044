"""How battles ended, in a GM's words, and the warning that success hides losses."""

from collections.abc import Iterator, Sequence

from tactics.engine.encounter import Encounter
from tactics.engine.model.cast import ASSASSINATE, FIGHT
from tactics.engine.model.tally import UNFINISHED
from tactics.formats.parsing.errors import counted
from tactics.report.wording import listing
from tactics.study.results import Result
from tactics.study.statistics.endings import ENDING_NAMES

# The endings that each outcome is made of.
PARTS = {
    "success": ("out_unseen", "out_standing", "out_with_losses"),
    "defeat": ("driven_off", "all_down"),
}
_MOST_NAMED = 4  # batches in one warning


def labels(*objectives: str) -> dict[str, str]:
    """By metric. Nobody goes out to win a fight or to bring down a target."""
    return _labels(leaves={"fight", "assassinate"}.isdisjoint(objectives))


def _labels(*, leaves: bool) -> dict[str, str]:
    won = "Out" if leaves else "Won"
    return {
        "out_unseen": f"{won} unseen",
        "out_standing": f"{won} with everyone standing",
        "out_with_losses": f"{won} with someone down",
        "driven_off": "Driven off",
        "all_down": "All down",
    }


def last_line(sentence: str, encounter: Encounter, ending: int) -> str:
    """The `sentence` that ends a battle's narration, with how it ended for the team."""
    if ending == UNFINISHED:
        return sentence
    label = _labels(leaves=encounter.objective.kind not in (FIGHT, ASSASSINATE))
    return f"{sentence.removesuffix('.')}: {label[ENDING_NAMES[ending]].lower()}."


def warning(batches: Sequence[tuple[str, Result]]) -> Iterator[str]:
    """One sentence or none. Each batch comes with the words that place it, as "under pf2e"."""
    costly = [(place, result) for place, result in batches if result.costly_successes]
    if not costly:
        return
    named = [f"{_tally(result)} {place}".rstrip() for place, result in costly[:_MOST_NAMED]]
    if more := len(costly) - len(named):
        named.append(f"over half in {counted(more, 'more batch', 'es')}")
    yield f"Most successes leave someone down: {listing(named)}."


def warning_by_ruleset(results: Sequence[Result]) -> Iterator[str]:
    return warning([(f"under {each.rules}" * (len(results) > 1), each) for each in results])


def _tally(result: Result) -> str:
    """In battles, since "most" may be of very few."""
    costly, successes = (
        round((result.metrics[name].mean or 0) * result.battles)
        for name in ("out_with_losses", "success")
    )
    return f"{costly:,} of {successes:,}"
