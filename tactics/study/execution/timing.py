"""Whether a batch hangs on one meeting, and so says more about its timing than about the rules."""

from tactics.formats.specs.scenario import Scenario
from tactics.study.results import Timing
from tactics.study.statistics.intervals import proportion
from tactics.study.statistics.metrics import Totals


def timing_of(scenario: Scenario, totals: Totals) -> Timing | None:
    """Two rounds running count as one moment, since initiative alone can part them."""
    finds = totals.finds
    if not finds or scenario.objective is None or scenario.objective.kind == "fight":
        return None
    unit, first = max(sorted(finds), key=lambda find: finds[find] + finds[find[0], find[1] + 1])
    for rounds in ([first], [first + 1], [first, first + 1]):
        share = proportion(sum(finds[unit, each] for each in rounds), totals.battles)
        if share.low is not None and share.low > 0.5:
            return Timing(scenario.units[unit].id, rounds, share)
    return None
