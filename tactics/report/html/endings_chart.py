"""How each batch's battles ended, as one bar that they share out."""

from collections.abc import Sequence
from typing import Any

from tactics.report.figures import ending_headings
from tactics.report.wording import percent
from tactics.study.survey import Exhibit


def stacked(exhibits: Sequence[Exhibit]) -> dict[str, Any]:
    """The values of `page/sections/endings.html`."""
    goals = (each.scenario.objective for each in exhibits)
    labels = ending_headings(*(goal.kind for goal in goals if goal))
    rows = [["", *labels.values()]]
    rows += (
        [each.label, *(percent(each.result.metrics[name]) for name in labels)] for each in exhibits
    )
    return {"labels": labels, "exhibits": exhibits, "rows": rows, "percent": percent}
