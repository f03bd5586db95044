"""The kinds of change that are tried, before any is judged."""

import pytest

from tactics.formats.building.encounter import build_encounter
from tactics.study.advising.changes import Changes
from tactics.study.advising.traffic import Traffic
from tactics.study.advising.trials import AS_WRITTEN, Trials
from tactics.study.arguments import one_variant
from tactics.study.execution.batch import Pool

from .planted import saved

THIN = """
objective = { team = "party", kind = "steal" }
unit = [
    { id = "rogue", team = "party", creature = "rogue", agent = "rusher", at = "R" },
    { id = "guard", team = "guards", creature = "guard", agent = "sentry", at = "G" },
]
[map]
door = [{ points = [[4, 1], [4, 2]], closed = false }]
grid = '''
###########
#>R.....$##
#########G#
'''
"""


def tried(source):
    scenario = one_variant(source, None, None, None)
    with Pool(1) as pool:
        trials = Trials(pool, scenario, 1, None)
        traffic = Traffic(scenario, *trials.scout([AS_WRITTEN], 6)[AS_WRITTEN])
    ideas = Changes(scenario, traffic).all()
    return {idea.description: trials.scenario(idea) for idea in trials.sound(ideas)}


@pytest.fixture(scope="module")
def embassy():
    return tried("embassy")


@pytest.mark.parametrize(
    "words",
    [
        "Move Porter to",
        "Add a sentry like",
        "Remove Steward",
        "Wake Captain",
        "Let Porter fall asleep",
        "Keep Steward still",
        "Take Steward's round on to",
        "from Hall guard's round",
        "Put out the lamp at",
        "Light a torch at",
        "Lock the door at",
        "Paladin stays outside",
        "Invisibility on Rogue",
        "Pass without Trace on the team",
    ],
)
def test_each_kind_is_playable(embassy, words):
    assert any(words in description for description in embassy)


def test_a_door_is_unlocked_along_with_its_keys(embassy):
    assert not build_encounter(embassy["Unlock the door at [50, 5]"]).locked_doors


def test_an_open_thin_door_with_no_id_can_be_locked(tmp_path):
    changes = tried(saved(tmp_path, THIN))
    (locked,) = (each for words, each in changes.items() if words.startswith("Lock"))
    assert build_encounter(locked).locked_doors == (0,)
