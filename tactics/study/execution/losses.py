"""Whether a batch's successes are mostly ones that a table would not call a success."""

from tactics.study.statistics.intervals import Estimate, proportion
from tactics.study.statistics.metrics import Totals


def costly_successes(totals: Totals) -> Estimate | None:
    """The share of the successes that leave someone down, if that is more than half."""
    costly, successes = totals.count("out_with_losses"), totals.count("success")
    return proportion(costly, successes) if 2 * costly > successes else None
