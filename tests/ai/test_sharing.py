"""What agents keep between battles must not change how a later battle goes."""

from pathlib import Path

import pytest
from msgspec.structs import replace

import tactics
from tactics.ai.intruder import journeys
from tactics.ai.memory.mind import Mind
from tactics.ai.planning.situation import Situation
from tactics.engine.battle import Battle
from tactics.formats.building.encounter import build_encounter
from tactics.formats.parsing.bundled import bundled
from tactics.study.arguments import one_variant
from tactics.world.register import Register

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


@pytest.mark.parametrize("rules", ["5e-2014", "action-tags"])
def test_so_do_battles_that_are_played_by_a_timetable(rules):
    scenario = one_variant("crypt", rules, None, {"objective.knows": "patrols"})
    encounter, numbers = build_encounter(scenario), range(BATTLES)
    battles = [Battle(encounter, 1, number) for number in numbers]
    assert any(battle.run() and battle.agents[0].memory.timetable for battle in battles)
    assert stories(scenario, "up", numbers) == stories(scenario, "down", reversed(numbers))


@pytest.mark.parametrize("rules", ["5e-2014", "5e-2024", "miss-chance"])
def test_so_do_battles_that_start_alike_and_so_share_their_plans(rules):
    heist = Path(__file__).parents[2] / "benchmarks" / "heist-33x25.toml"
    scenario, numbers = one_variant(heist, rules, None, {}), range(30)
    assert stories(scenario, "up", numbers) == stories(scenario, "down", reversed(numbers))


def test_every_number_of_a_situation_is_in_the_row_that_its_plan_is_kept_by(tmp_path):
    units = {"R": "agent = 'ghost'", "A": "agent = 'sentry'"}
    room = Scene(tmp_path, "5e-2014", ">R....$#A", "steal", "dim", units).begin()
    agent = room.battle.agents[0]
    mind = Mind(room.battle.view(room.units["R"]), agent.script.weights, agent.memory, True)
    at, row = journeys.toward(mind, room.square("$")), Register(1000)

    def written():
        row.begin()
        at.write(row)
        return row

    written().keep("plan")
    fields = getattr(Situation, "__mypyc_attrs__", None) or vars(at)
    numbers = {name: getattr(at, name) for name in fields if isinstance(getattr(at, name), int)}
    assert len(numbers) > 20
    for name, value in numbers.items():
        setattr(at, name, not value if isinstance(value, bool) else value + 1)
        assert written().find() is None, name
        setattr(at, name, value)
    assert written().find() == "plan"


SECRET_WAY = """
max_rounds = 40
[map]
ambient = "dark"
legend = { "?" = { door = "closed", secret_dc = 12 } }
grid = '''
#####################
#>R..#......#.......#
#....?..A...+...B...#
#.D..#..C...#.....$.#
#####################
'''
[objective]
team = "intruders"
kind = "steal"
knows = "patrols"
[[unit]]
id = "rogue"
team = "intruders"
creature = "rogue"
agent = "ghost"
at = "R"
[[unit]]
id = "guard"
team = "guards"
creature = "guard"
agent = "patrol"
at = "A"
route = ["A", "B", "C", "D"]
random_start = true
"""


def test_so_do_battles_in_which_a_secret_door_is_found(tmp_path):
    (tmp_path / "secret.toml").write_text(SECRET_WAY)
    scenario, numbers = tactics.load(tmp_path / "secret.toml"), range(12)
    alone = {number: stories(scenario, f"alone {number}", [number])[number] for number in numbers}
    assert stories(scenario, "together", numbers) == alone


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
