"""What agents keep between battles must not change how a later battle goes."""

import pytest
from msgspec.structs import replace

import tactics
from tactics.engine.battle import Battle
from tactics.formats.building.encounter import build_encounter
from tactics.formats.parsing.bundled import bundled

from .drawn import Scene

BATTLES = 8


def stories(scenario, name, numbers):
    # A new name makes a new encounter, with nothing kept.
    encounter = build_encounter(replace(scenario, name=name))
    told = {}
    for number in numbers:
        events = []
        Battle(encounter, 1, number, events.append).run()
        told[number] = events
    return told


@pytest.mark.parametrize("name", bundled("scenario"))
def test_battles_go_the_same_way_in_either_order(name):
    scenario, numbers = tactics.load(name), range(BATTLES)
    assert stories(scenario, "up", numbers) == stories(scenario, "down", reversed(numbers))


LOCKED_WING = """
    #################
    #.....#.....#####
    #A....!.....##R>#
    #.....#.....#####
    #################
"""


@pytest.mark.filterwarnings("ignore::tactics.InputWarning")
def test_a_guards_own_round_takes_in_a_room_only_in_battles_where_it_can_get_in(tmp_path):
    legend = "[map.legend]; '!' = { door = 'closed', locked = 15 }"
    units = {"R": "", "A": f"agent = 'patrol'; {legend}"}
    farthest = []
    for unlocked in (False, True):
        wing = Scene(tmp_path, "5e-2014", LOCKED_WING, "fight", "bright", units).begin()
        guard = wing.units["A"]
        if unlocked:
            wing.battle.state.locked = guard.known_locked = guard.barred = ()
        wing.turns("A", 8)
        farthest.append(max(map(wing.battle.board.x, wing.trail("A"))))
    assert farthest[0] < 6 < farthest[1]
