"""The finding's words, against verdicts that are worked out here from each battle's outcome."""

import re
from itertools import permutations
from math import sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tactics
from tactics.report.ranking import Ranking
from tactics.study.results import Result
from tactics.study.statistics.intervals import difference, proportion

NAMES = ["alder", "birch", "cedar", "damson", "elm"]


def results_of(outcomes):
    return [
        Result(
            *(name, "5e", {}, len(own), 0, 0.0, {"success": proportion(sum(own), len(own))}, {}),
            leads={
                other: {"success": difference(theirs, own)}
                for other, theirs in outcomes.items()
                if other != name
            },
        )
        for name, own in outcomes.items()
    ]


def is_above(own, theirs):
    """Agresti and Min's interval, as they give it: half a pair is added to each cell."""
    pairs = list(zip(own, theirs, strict=True))
    b, c, n = pairs.count((1, 0)) + 0.5, pairs.count((0, 1)) + 0.5, len(pairs) + 2
    return (b - c) / n > 1.959964 * sqrt(b + c - (b - c) ** 2 / n) / n


@st.composite
def batches(draw):
    """Some follow the same luck closely and some do not, so close figures can still be parted."""
    random, count = draw(st.randoms(use_true_random=True)), draw(st.sampled_from([5, 30, 300]))
    luck = [random.random() for _ in range(count)]
    outcomes = {}
    for name in NAMES[: draw(st.integers(2, 5))]:
        chance, own = draw(st.integers(0, 20)) / 20, draw(st.sampled_from([0, 0.1, 1]))
        outcomes[name] = [
            int((random.random() if random.random() < own else u) < chance) for u in luck
        ]
    return outcomes


def named(pattern, text):
    found = re.search(pattern, text)
    return re.findall("|".join(NAMES), found[1]) if found else []


@settings(max_examples=300, derandomize=True, deadline=None)
@given(batches(), st.data())
def test_the_wording_says_only_what_the_paired_intervals_do(outcomes, data):
    results = results_of(outcomes)
    text = Ranking(results).verdict()
    assert Ranking(data.draw(st.permutations(results))).verdict() == text
    parted = {(a, b) for a, b in permutations(outcomes, 2) if is_above(outcomes[a], outcomes[b])}
    assert ("no clear difference" in text) == (not parted)
    if not parted:
        gaps = [sum(outcomes[a]) - sum(outcomes[b]) for a, b in permutations(outcomes, 2)]
        bound = float(re.search(r"up to ([\d.]+) points", text)[1])
        assert bound >= 100 * max(gaps) / results[0].battles - 1e-9
        return
    highest = named(r"high(?:est|er) under (.*?), at", text)
    lowest = named(r"(?:lowest|than) under (.*?), at", text)
    unplaced = named(r"cannot place (.*)", text)
    assert highest and lowest and not set(highest) & set(lowest)
    assert {*highest, *unplaced} == set(outcomes) - {b for _, b in parted}
    assert {*lowest, *unplaced} == set(outcomes) - {a for a, _ in parted}
    top, bottom = named(r"gap is (.*?):", text) or (*highest, *lowest)
    assert (top, bottom) in parted
    gap = 100 * (sum(outcomes[top]) - sum(outcomes[bottom])) / results[0].battles
    assert float(re.search(r"(\+[\d.]+) \(", text)[1]) == pytest.approx(gap, abs=0.051)


def test_overlapping_figures_are_parted_by_the_same_battles():
    text = Ranking(results_of({"a": [1] * 50 + [0] * 50, "b": [1] * 58 + [0] * 42})).verdict()
    assert text.startswith("The chance of success is higher under b, at 58.0% (48.2-67.2), than")
    assert "a gap of +8.0 (" in text


def test_leads_are_the_same_whichever_ruleset_comes_first():
    rules = ["5e-2014", "listen-spot", "miss-chance"]
    one, other = (
        {each.rules: each for each in tactics.compare("open-field", **options).results}
        for order in (rules, rules[::-1])
        for options in [{"rules": order, "battles": 30, "jobs": 1}]
    )
    for a, b in permutations(rules, 2):
        lead = one[a].leads[b]["success"]
        assert vars(lead) == pytest.approx(vars(other[a].leads[b]["success"]))
        assert lead.mean == pytest.approx(
            one[a].metrics["success"].mean - one[b].metrics["success"].mean
        )
    assert (
        one["listen-spot"].leads["5e-2014"]["success"] == one["listen-spot"].differences["success"]
    )
