"""A guard with only a thin door between it and the one whom it is after."""

import pytest

from tactics.engine.battle import Battle

from ...formats.samples import encounter

PASSAGE = """
rules = "{rules}"
objective = {{ team = "rogues", kind = "fight" }}
unit = [
    {{ id = "rogue", team = "rogues", creature = "rogue", agent = "rusher", at = [1, 0] }},
    {{ id = "guard", team = "guards", creature = "guard", agent = "sentry", at = [2, 0] }},
]
[map]
grid = "...."
door = [{{ points = [[2, 0], [2, 1]] }}]
"""

BARRACKS = """
objective = { team = "rogues", kind = "fight" }
unit = [
    { id = "rogue", team = "rogues", creature = "rogue", agent = "rusher", at = [0, 0] },
    { id = "cook", team = "guards", creature = "commoner", agent = "servant", at = [5, 0] },
    { id = "sleeper", team = "guards", creature = "guard", agent = "sentry", at = [6, 0], \
conditions = ["asleep", "deafened"] },
]
[map]
grid = "......."
door = [{ points = [[6, 0], [6, 1]] }]
"""


@pytest.mark.parametrize("rules", ["5e-2014", "5e-2024"])
def test_a_guard_opens_the_door_on_a_rogue_whom_it_hears_behind_it(tmp_path, rules):
    battle = Battle(encounter(tmp_path, PASSAGE.format(rules=rules)), 1, 0)
    battle.begin_scene()
    guard = battle.units[1]
    battle.start_turn(guard)
    battle.play_turn(guard)
    assert battle.tally.units[guard.index].attacks_made == 1


def test_a_servant_opens_the_door_to_wake_the_sleeper_behind_it(tmp_path):
    battle = Battle(encounter(tmp_path, BARRACKS), 1, 0)
    battle.begin_scene()
    _, cook, sleeper = battle.units
    battle.start_turn(cook)
    battle.play_turn(cook)
    assert sleeper.creature.can_act
