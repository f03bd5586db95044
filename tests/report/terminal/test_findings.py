from dataclasses import replace
from types import SimpleNamespace

import pytest

import tactics
from tactics.report.terminal import findings
from tactics.study.results import Find
from tactics.study.statistics.intervals import proportion


@pytest.mark.parametrize(
    ("cause", "said"),
    [
        ("pointed out", "being pointed out"),
        ("moved openly", "moving openly"),
        ("Spot", "a Spot check"),
        ("a failed Sneak", "a failed Sneak"),
    ],
)
def test_the_cause_of_a_find_reads_as_a_noun(cause, said):
    (result,) = tactics.run("arena", battles=1, jobs=1).results
    found = replace(result, finds=[Find("porter", cause, proportion(5, 10))])
    sentences = findings.of_batch(found, {"porter": "Old Porter"})
    assert f"made by Old Porter, through {said}, in 50.0%" in " ".join(sentences)


@pytest.mark.parametrize(
    ("wins", "said"),
    [
        # The intervals overlap, but the gap is 2.4 standard errors of sqrt(2 * 0.25 / 300).
        (165, "is ghost, winning 55.0%"),
        (150, "is ghost or assassin, which are too close to call"),
    ],
)
def test_scripts_are_judged_by_the_interval_of_their_gap(wins, said):
    standings = [
        SimpleNamespace(script=name, wins=proportion(count, 300))
        for name, count in {"assassin": 135, "ghost": wins, "rusher": 3}.items()
    ]
    assert said in next(findings.of_tournament(SimpleNamespace(intruders=standings, guards=[])))
