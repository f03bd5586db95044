"""Rulesets ranked by one metric. Each pair is judged by its own interval on the same battles."""

from collections.abc import Sequence
from math import ceil

from tactics.report.wording import change, figure_with_interval, listing, mean
from tactics.study.results import Result
from tactics.study.statistics.intervals import Estimate, sign_of
from tactics.study.statistics.metrics import METRICS, PAIRED

SUBJECTS = {
    "success": "The chance of success",
    "undetected": "The chance of never being found",
    "stealth_dice_per_round": "The number of stealth dice rolled in a round",
}


class Ranking:
    """Nothing here depends on the order in which the results come."""

    def __init__(self, results: Sequence[Result], metric: str = "success") -> None:
        self._metric = metric
        self.results = sorted(results, key=lambda r: (-(r.metrics[metric].mean or 0), r.rules))
        self._parted = [(a, b) for a in self.results for b in self.results if self.sign(a, b) > 0]

    def lead(self, one: Result, other: Result) -> Estimate:
        return one.leads.get(other.rules, {}).get(self._metric, Estimate(None, None, None))

    def sign(self, one: Result, other: Result) -> int:
        return sign_of(self.lead(one, other))

    def verdict(self) -> str:
        subject = SUBJECTS[self._metric]
        if not self._parted:
            return f"{subject} shows no clear difference between the rulesets{self._bound()}."
        top, bottom = max(self._parted, key=lambda pair: self.lead(*pair).mean or 0)
        gap = change(self.lead(top, bottom), METRICS[self._metric]) + self._unit()
        if len(self.results) == 2:
            higher, lower = self._at([top]), self._at([bottom])
            return f"{subject} is higher under {higher}, than under {lower}: a gap of {gap}."
        above, below = ({pair[end].rules for pair in self._parted} for end in (0, 1))
        highest = [each for each in self.results if each.rules in above - below]
        lowest = [each for each in self.results if each.rules in below - above]
        unplaced = [each.rules for each in self.results if each.rules not in above | below]
        return (
            f"{subject} is highest under {self._at(highest)}. "
            f"It is lowest under {self._at(lowest)}. "
            f"The widest clear gap is {top.rules} over {bottom.rules}: {gap}."
        ) + f" These battles cannot place {listing(unplaced, 'or')}." * bool(unplaced)

    def _at(self, group: Sequence[Result]) -> str:
        metric, figures = METRICS[self._metric], [each.metrics[self._metric] for each in group]
        if len(group) == 1:
            return f"{group[0].rules}, at {figure_with_interval(figures[0], metric)}"
        ends = dict.fromkeys(mean(each, metric) for each in (figures[-1], figures[0]))
        names = listing([each.rules for each in group], "or")
        return f"{names}, which these battles cannot tell apart, at {' to '.join(ends)}"

    def _bound(self) -> str:
        """How large a gap could still be, since few battles show nothing."""
        leads = [self.lead(a, b) for a in self.results for b in self.results if a is not b]
        ends = [each.high for each in leads if each.high is not None]
        if not ends or len(ends) < len(leads):
            return ""
        scale = 100 if self._metric in PAIRED else 1
        return f", though a gap could be up to {ceil(10 * scale * max(ends)) / 10}{self._unit()}"

    def _unit(self) -> str:
        return " points" * (self._metric in PAIRED)
