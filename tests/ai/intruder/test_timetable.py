"""The timetable of a sneak that has cased the place."""

from collections import Counter
from random import Random

import networkx
import pytest
from librt.vecs import vec
from mypy_extensions import i32

from tactics.ai.planning.district import District
from tactics.ai.planning.moves import Moves
from tactics.ai.planning.prices import Prices
from tactics.ai.planning.risk import NO_WAY, PERCENT
from tactics.ai.planning.tolls import Tolls
from tactics.engine.battle import Battle
from tactics.formats.building.encounter import build_encounter
from tactics.report.narration.sentences import Teller
from tactics.study.arguments import one_variant

from ...formats.samples import encounter
from ..drawn import Scene

ROOMS = """
    ##############
    #R...#...#...#
    #.##.+.#.+.#.#
    #....#.#.#.#.#
    ###.##.#.###.#
    #......#...A>#
    ##############
"""


def rooms(folder, luck):
    scene = Scene(folder, "5e-2014", ROOMS, "reach", "dark", {"R": "", "A": ""})
    board = scene.battle.board
    ground = Tolls(board.size)
    for square in range(board.size):
        ground.step[square] = luck.randrange(4) * PERCENT
    district = District(board, Prices(ground, Tolls(board.size), 0, 0), scene.square("R"), ())
    assert sorted(district.squares) == sorted(board.standable_squares())
    return district


def safest(district, reach, ends):
    """By Dijkstra, over each place with the movement and the hand that are spent from it on."""
    graph = networkx.DiGraph()
    for place in range(district.size):
        graph.add_edge("end", (place, 0, 0), weight=ends[place])
        for step in range(district.first[place], district.first[place + 1]):
            length, hand = divmod(district.needs[step], 2)
            for spent in range(reach - length + 1):
                for used in range(2 - hand):
                    before = (district.origins[step], spent + length, used + hand)
                    graph.add_edge((place, spent, used), before, weight=district.tolls[step])
    risks = networkx.single_source_dijkstra_path_length(graph, "end")
    del risks["end"]
    return [min(r for at, r in risks.items() if at[0] == place) for place in range(district.size)]


@pytest.mark.parametrize("reach", [2, 6, 12, 24])
@pytest.mark.parametrize("seed", range(3))
def test_it_finds_the_safest_move_from_every_square(tmp_path, reach, seed):
    luck = Random(seed)
    district = rooms(tmp_path, luck)
    ends = [luck.choice([0, 50, 80, 100, 200, 300]) * PERCENT for _ in range(district.size)]
    moves = Moves(district, reach, vec[i32]([0] * district.size), 0)
    for place, risk in enumerate(ends):
        moves.end_at(place, 0, risk)
    moves.spread()
    for place, best in enumerate(safest(district, reach, ends)):
        # It passes over a longer move that saves only a trifle.
        assert best <= moves.least(place) <= best + PERCENT


def test_a_move_opens_one_door_at_most(tmp_path):
    scene = Scene(tmp_path, "5e-2014", "R.+.+.A>", "reach", "dark", {"R": "", "A": ""})
    board = scene.battle.board
    district = District(board, Prices(Tolls(board.size), Tolls(board.size), 0, 0), 0, ())
    moves = Moves(district, 24, vec[i32]([0] * district.size), 0)
    moves.end_at(district.places[7], 0, 0)
    moves.spread()
    assert [s for s in range(8) if moves.least(district.places[s]) == NO_WAY] == [0, 1]


def test_with_no_gap_to_wait_for_it_does_not_dither_in_a_doorway():
    # From farther off, the partner would shoot the patrols before the wait began.
    settings = {"objective.knows": "patrols", "agent.partner.ambush_range": 30}
    cased = one_variant("warehouse", "5e-2014", None, settings)
    encounter = build_encounter(cased)
    for number in range(8):
        events = []
        Battle(encounter, 5, number, events.append).run()
        told = Counter(map(Teller(encounter).sentence, events))
        assert 0 < max(n for line, n in told.items() if line.startswith("Rogue closes")) <= 2


def test_it_does_not_run_to_where_its_timetable_says_and_straight_back():
    manor = build_encounter(one_variant("manor", "5e-2024", None, {"objective.knows": "patrols"}))
    for number in range(3):
        events = []
        found = Battle(manor, 11, number, events.append).run().first_detection
        here, ends = None, []
        for event in events:
            here = event.square if event.kind == "step" and event.unit == 0 else here
            ends += [here] if event.kind == "round" else []
        ends = ends[1 : found or None]
        assert len(ends) > 8
        for start, far, back in zip(ends, ends[1:], ends[2:], strict=False):
            assert start != back or manor.board.apart(start, far) <= 6


# The sentry sees the door open, whenever that is. The patrol takes five turns each way.
NO_GAP = """
rules = "5e-2014"
[map]
ambient = "bright"
grid = '''
####################################
#R.#A.............................B#
#..+...............................#
#..#...S...........................#
#######>############################
'''
[objective]
team = "rogues"
kind = "reach"
knows = "patrols"
[[unit]]
team = "rogues"
creature = "rogue"
agent = "ghost"
id = "R"
at = "R"
[[unit]]
team = "guards"
creature = "guard"
agent = "patrol"
id = "A"
at = "A"
route = ["A", "B"]
random_start = true
[[unit]]
team = "guards"
creature = "guard"
agent = "sentry"
id = "S"
at = "S"
"""


def test_where_it_must_be_seen_it_goes_when_the_patrol_is_far_off(tmp_path):
    hall = encounter(tmp_path, NO_GAP)
    for number in range(12):
        events = []
        battle = Battle(hall, 1, number, events.append)
        patrol = battle.units[1].square
        battle.run()
        opens = next(n for n, e in enumerate(events) if " opens " in Teller(hall).sentence(e))
        steps = [e.square for e in events[:opens] if e.kind == "step" and e.unit == 1]
        door = battle.board.door_place(0)
        assert battle.board.apart([patrol, *steps][-1], door) > 12  # farther than a Dash
