"""The only way to the loot is a secret door, so the walls must be searched."""

import pytest

from tactics.engine.battle import Battle
from tactics.engine.events.attacks import AttackRolled
from tactics.engine.events.objects import Inspected

from ...formats.samples import encounter

VAULT = """
rules = "{rules}"
max_rounds = 50
objective = {{ team = "rogues", kind = "steal" }}
unit = [
    {{ id = "rogue", team = "rogues", creature = "rogue", agent = "ghost", {rogue} }},
    {{ id = "guard", team = "guards", creature = "guard", agent = "sentry", {guard} }},
    {patrol}
]
[map]
ambient = "dim"
grid = '''
####################
#>.................#
#.....############.#
#.....#.....#....#.#
#.....#.....+..$.#.#
#.....+.....#....#.#
#.....#.....######.#
#.....#..........#.#
#.....#..........+.#
#.....############.#
#..................#
####################
'''
door = [{{ at = [12, 4], secret_dc = 15 }}]
"""
PATROL = """{ id = "patrol", team = "guards", creature = "guard", agent = "patrol", at = [9, 7], \
route = [[9, 7], [15, 8], [3, 3]] }"""
RULES = ("5e-2014", "5e-2024", "pf2e")


def deeds(folder, patrol="", **blanks):
    """For each of six battles: the rounds of the rogue's searches, and of each side's attacks."""
    played = encounter(folder, VAULT.format(patrol=patrol, **blanks))
    for number in range(6):
        searches, attacks, now = [], ([], []), 0
        events = []
        Battle(played, 1, number, events.append).run()
        for event in events:
            now += event.kind == "round"
            if isinstance(event, Inspected) and event.unit == 0:
                searches.append(now)
            elif isinstance(event, AttackRolled):
                attacks[event.unit > 0].append(now)
        yield searches, *attacks


@pytest.mark.parametrize("rules", RULES)
def test_it_fights_one_who_attacks_it_and_then_searches_on(tmp_path, rules):
    cast = {"rogue": "at = [12, 1], hp = 200", "guard": "at = [11, 1], light = 'torch'"}
    for searches, blows, struck in deeds(tmp_path, rules=rules, **cast):
        assert blows and struck and searches[-1] > struck[-1]
        assert not {now + 1 for now in struck} & set(searches)


@pytest.mark.parametrize("rules", RULES)
def test_it_does_not_put_off_each_stretch_of_wall(tmp_path, rules):
    # A lap of listening is 14 rounds. That leaves 36, for three searches and a walk at a time.
    cast = {"rogue": "at = [2, 1]", "guard": "at = [14, 3]"}
    for searches, _, _ in deeds(tmp_path, rules=rules, **cast):
        assert len(searches) >= 18


def test_it_does_not_run_to_and_fro_before_a_wall_where_a_patrol_might_find_it(tmp_path):
    cast = {"rogue": "at = [2, 1]", "guard": "at = [14, 3]", "patrol": PATROL}
    for searches, _, _ in deeds(tmp_path, rules="5e-2024", **cast):
        assert searches[0] <= 20  # a lap of listening, and the walk
