"""What agents keep between battles must not change how a later battle goes."""

import gc
from pathlib import Path

import pytest
from msgspec.structs import replace

import tactics
from tactics.ai.intruder import journeys, watching
from tactics.ai.intruder.pursuit import Leg, Pursuit
from tactics.ai.memory.mind import Mind
from tactics.ai.navigation.runs import Start
from tactics.ai.planning.odds import HiddenOdds
from tactics.ai.planning.situation import Situation
from tactics.ai.planning.vantages import Vantages
from tactics.engine.battle import Battle
from tactics.engine.encounter import Encounter
from tactics.engine.model.options import Options
from tactics.extend import CERTAIN, Fifth2014
from tactics.formats.building.encounter import build_encounter
from tactics.formats.parsing.bundled import bundled
from tactics.study.arguments import one_variant
from tactics.world.measure import SQUARE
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


def mind_of(battle, unit):
    agent = battle.agents[unit.index]
    return Mind(battle.view(unit), agent.script.weights, agent.memory, True)


def anew(encounter, rules=None):
    """On the same board."""
    return Encounter(encounter.board, rules or encounter.rules, encounter.cast, encounter.objective)


def alive(kind):
    gc.collect()
    return sum(type(each) is kind for each in gc.get_objects())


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
    mind = mind_of(room.battle, room.units["R"])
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


class Favouritism(Fifth2014):
    def hide_chance(self, hider, observer, sensing, footing):
        usual = super().hide_chance(hider, observer, sensing, footing)
        return CERTAIN if hider.name == "S" else usual


def test_like_sneaks_do_not_share_forecasts_that_tell_them_apart(tmp_path):
    units = {"R": "agent = 'ghost'", "S": "agent = 'ghost'", "A": "agent = 'sentry'"}
    room = Scene(tmp_path, "5e-2014", ">RS...$#A", "steal", "dark", units)

    def tolls(order):
        battle = Battle(anew(room.battle.encounter, Favouritism(Options())), 1, 0)
        battle.begin_scene()
        minds = {number: mind_of(battle, battle.units[number]) for number in order}
        return {number: list(watching.prices(minds[number]).ground.stay) for number in order}

    first = tolls([0, 1])
    assert first == tolls([1, 0])
    assert first[0] != first[1]


def test_a_run_is_hindered_by_an_ally_and_not_by_where_the_runner_stood(tmp_path):
    units = {"R": "", **dict.fromkeys("ABC", "agent = 'sentry'")}
    hall = Scene(tmp_path, "5e-2014", "ABC.x.y.....z.R", "fight", "bright", units).begin()
    battle, runner, ends = hall.battle, hall.units["B"], []
    # Either way, those who are left stand on x and y, in the order of the cast.
    for gone, on_x, on_y in ("CAB", "ABC"):
        for letter in "ABC":
            battle.vacate(hall.units[letter])
            hall.units[letter].active = letter != gone
        battle.place(hall.units[on_x], hall.square("x"))
        battle.place(hall.units[on_y], hall.square("y"))
        mind = mind_of(battle, runner)
        leg = Leg(mind.view.toward(hall.square("z")), 0, False)
        start = Start(hall.square("C"), 0, True, False)
        ends.append(Pursuit(mind, [])._best_run(leg, start, 3 * SQUARE)[0])
    assert ends == [hall.square("x"), hall.square("x") + 1]


def test_a_map_does_not_keep_what_bygone_encounters_worked_out(tmp_path):
    units = {"R": "agent = 'ghost'", "A": "agent = 'patrol'; route = ['A', 'B']"}
    room = Scene(tmp_path, "5e-2014", ">R..%..$\n..A...B.", "steal", "dark", units, cased=True)
    counts = []
    for _ in range(4):
        Battle(anew(room.battle.encounter), 1, 0).run()
        counts.append(alive(Vantages))
    assert 0 < counts[-1] <= counts[0]


@pytest.mark.parametrize(("numbers", "stays"), [(0, True), (10**7, False)])
def test_large_tables_make_way_for_those_of_the_next_encounter(tmp_path, numbers, stays):
    units = {"R": "agent = 'ghost'", "A": "agent = 'sentry'"}
    first = Scene(tmp_path, "5e-2014", ">R....$#A", "steal", "dim", units).battle.encounter

    def casing(encounter):
        battle = Battle(encounter, 1, 0)
        battle.run()
        return battle.agents[0].memory.casing

    before = casing(first)
    before.kept.numbers += numbers
    assert casing(first) is before
    second = anew(first, Fifth2014(Options()))
    other = casing(second)
    assert (casing(first) is before) == stays
    other.kept.numbers += numbers
    assert casing(second) is other
    casing(first)
    assert casing(second) is other  # two that alternate both stay
    casing(first)
    casing(anew(first, Fifth2014(Options())))
    assert (casing(second) is other) == stays  # but not once a third is played


def test_the_odds_of_every_state_of_hiding_are_not_kept_for_ever(tmp_path):
    units = {"R": "agent = 'ghost'", "A": "agent = 'sentry'"}
    room = Scene(tmp_path, "5e-2014", ">R....$#A", "steal", "dim", units).begin()
    mind, before = mind_of(room.battle, room.units["R"]), alive(HiddenOdds)
    for total in range(1200):
        mind.me.stealth_total = total
        watching.study_of(mind).hiding.present(mind.view)
    assert alive(HiddenOdds) - before < 600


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
