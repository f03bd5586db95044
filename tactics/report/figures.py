"""The metrics' headings, and which few of them lead."""

from collections.abc import Collection, Iterator, Sequence

from tactics.report.endings import labels
from tactics.report.wording import listing
from tactics.study.results import Result

HEADINGS = {
    "success": "Success",
    "defeat": "Defeat",
    "timeout": "Out of time",
    "undetected": "Never found",
    "alarm": "Alarm rung",
    "unnoticed": "Never suspected",
    "clean_success": "Won unfound",
    "rounds": "Rounds",
    "first_detection": "Found in round",
    "stealth_dice_per_round": "Stealth dice/round",
    "damage_dealt": "Damage dealt",
    "damage_taken": "Damage taken",
    "wasted_attacks": "Wasted attacks",
}
_LEADING = ("success", "undetected", "alarm")


def heading_of(metric: str, objective: str) -> str:
    return (HEADINGS | labels(objective))[metric]


def ending_headings(*objectives: str) -> dict[str, str]:
    """By metric. Between them they hold every battle."""
    return labels(*objectives) | {"timeout": HEADINGS["timeout"]}


def leading(results: Sequence[Result]) -> list[str]:
    return [name for name in _LEADING if all(name in each.metrics for each in results)]


def lesser(results: Sequence[Result]) -> list[str]:
    """Those of the others that have something to show."""
    return [name for name in HEADINGS if name not in _LEADING and _comes_up(results, name)]


def of_the_rest(results: Sequence[Result], shown: Collection[str] = ()) -> Iterator[str]:
    """One sentence or none."""
    idle = [
        f'"{heading}"'
        for name, heading in HEADINGS.items()
        if name not in (*shown, *_LEADING) and not _comes_up(results, name)
    ]
    if idle:
        yield f"No battle counted toward {listing(idle, 'or')}."


def _comes_up(results: Sequence[Result], name: str) -> bool:
    return any(each.metrics[name].mean for each in results)
