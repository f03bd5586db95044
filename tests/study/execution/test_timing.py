"""`run` and `compare` say when most battles turn on one meeting."""

import pytest

import tactics
from tactics.report.terminal import results

# The rogue is slow and silent. The guard walks round into its passage.
MEETING = """
[map]
ambient = "bright"
grid = '''
####################
#A................B#
##################.#
#R...............>.#
####################
'''
[objective]
team = "intruders"
kind = "reach"
[[unit]]
id = "rogue"
team = "intruders"
creature = "rogue"
agent = "rusher"
at = "R"
speed = 5
conditions = ["silenced"]
[[unit]]
id = "watch"
team = "guards"
creature = "guard"
agent = "patrol"
at = "A"
route = [[18, 3], "A"]
"""


@pytest.fixture
def meeting(tmp_path):
    (tmp_path / "meeting.toml").write_text(MEETING)
    return tmp_path / "meeting.toml"


def test_the_same_find_in_every_battle_is_reported(meeting):
    study = tactics.run(meeting, battles=40, jobs=1)
    # It can see along the passage from the gap, which is 18 squares off, at 6 a round.
    timing = study.to_dict()["results"][0]["timing"]
    assert (timing["unit"], timing["rounds"], timing["share"]["mean"]) == ("watch", [3], 1)
    said = " ".join(map(str, results.batch(study)))
    assert "watch makes the first find in round 3 in 100% of battles" in said


def test_it_is_not_once_the_patrol_starts_anywhere(meeting):
    study = tactics.run(meeting, battles=200, jobs=1, settings={"unit.watch.random_start": True})
    assert "timing" not in study.to_dict()["results"][0]


def test_a_few_battles_show_nothing(meeting):
    assert tactics.run(meeting, battles=3, jobs=1).results[0].timing is None
