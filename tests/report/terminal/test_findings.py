from dataclasses import replace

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
