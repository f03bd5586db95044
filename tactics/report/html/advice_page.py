"""The values for the sections of an advice's report, and the marks on their maps."""

from string import ascii_uppercase
from typing import Any

from tactics.report.html import charts
from tactics.report.terminal import advice as words
from tactics.study.advising.advice import Advice, Tweak


def values(advice: Advice) -> dict[str, Any]:
    scale, letters = charts.SignedScale([each.effect for each in advice.changes]), _letters(advice)
    levels = {
        words.heading(advice, name): charts.bars(
            {words.level_name(level): level.metrics[name] for level in advice.levels}
        )
        for name in words.columns(advice)
    }
    groups = {
        title: [
            (
                letters.get(each.description),
                each,
                scale.bar(each.description, each.effect, faint=False),
            )
            for each in tweaks
        ]
        for title, tweaks in words.groups(advice).items()
    }
    return {"advice": advice, "words": words, "levels": levels, "groups": groups}


def marks(advice: Advice) -> dict[str, Any]:
    """For `page/advice.js`."""
    letters = _letters(advice)
    return {
        "ways": [
            {
                "path": way.path,
                "out": way.way_out,
                "breaks": way.breaks and way.breaks.at,
                "dcs": [(each.at, each.dc) for each in way.dcs],
            }
            for way in advice.ways
        ],
        "pins": [(letters[each.description], each.at) for each in _on_the_map(advice)],
    }


def _on_the_map(advice: Advice) -> list[Tweak]:
    return [each for group in words.groups(advice).values() for each in group if each.by == "gm"]


def _letters(advice: Advice) -> dict[str, str]:
    return dict(
        zip((each.description for each in _on_the_map(advice)), ascii_uppercase, strict=False)
    )
