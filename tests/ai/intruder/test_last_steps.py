"""The end of a way: a thin door before the goal, and loot that must still be searched for."""

import pytest

import tactics

from ...formats.samples import write

CUPBOARD = """
max_rounds = 12
objective = { team = "rogues", kind = "steal", loot = [[6, 0]], exits = [[0, 0]] }
unit = [
    { id = "rogue", team = "rogues", creature = "rogue", agent = "ghost", at = [2, 0], hp = 200 },
    { id = "guard", team = "guards", creature = "guard", agent = "sentry", at = [3, 2] },
]
[map]
grid = '''
.......
......#
......#
'''
door = [{ points = [[6, 0], [6, 1]] }]
"""

SLEEPER = """
max_rounds = 6
objective = { team = "rogues", kind = "reach", exits = [[0, 0]], escape = "all" }
unit = [
    { id = "rogue", team = "rogues", creature = "rogue", agent = "ghost", at = [2, 0] },
    { id = "friend", team = "rogues", creature = "rogue", agent = "ghost", at = [3, 0], \
asleep = true },
    { id = "guard", team = "guards", creature = "guard", agent = "sentry", at = [5, 0] },
]
[map]
grid = "....#."
door = [{ points = [[3, 0], [3, 1]] }]
"""

LONG_HALL = (
    """
max_rounds = 14
objective = { team = "rogues", kind = "steal", loot = [[20, 1]], loot_dc = 15, exits = [[0, 0]] }
unit = [
    { id = "rogue", team = "rogues", creature = "rogue", agent = "ghost", at = [1, 0], hp = 200 },
    { id = "guard", team = "guards", creature = "guard", agent = "patrol", at = [20, 2], \
route = [[20, 2], [20, 4]] },
]
[map]
grid = '''
.....................
"""
    + ("#" * 18 + "...\n") * 10
    + "'''"
)


def share(folder, text, metric, rules, battles=10):
    (result,) = tactics.run(write(folder, text), rules=rules, battles=battles, jobs=1).results
    return result.metrics[metric].mean


@pytest.mark.parametrize("rules", ["5e-2014", "5e-2024"])
def test_a_runner_opens_the_door_between_it_and_the_loot(tmp_path, rules):
    assert share(tmp_path, CUPBOARD, "success", rules) == 1


@pytest.mark.parametrize("rules", ["5e-2014", "5e-2024"])
def test_it_opens_the_door_between_it_and_a_sleeping_friend(tmp_path, rules):
    assert share(tmp_path, SLEEPER, "success", rules) == 1


def test_it_keeps_time_in_hand_to_search_for_hidden_loot(tmp_path):
    # A search at +3 fails 55% of the time, so six in a row fail in under 3% of battles.
    assert share(tmp_path, LONG_HALL, "timeout", "5e-2024", battles=60) < 0.03
