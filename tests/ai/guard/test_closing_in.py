"""The square that a guard picks to strike from."""

import pytest

from ..drawn import Scene

SPEAR = "agent = 'sentry'; attacks = [{ name = 'spear', to_hit = 3, damage = '1d6', reach = 5 }]"
ROGUE = "agent = 'rusher'"

# The pillar's corner gives the rogue half cover from A, and none from the square east of A.
PILLAR = """
    ......
    ..#R..
    ..A...
    ......
"""


def turn_of_a(tmp_path, rules, grid, **others):
    units = {"R": ROGUE, "A": SPEAR, **others}
    return Scene(tmp_path, rules, grid, "fight", "bright", units).begin().turn("A")


@pytest.mark.parametrize("rules", ["5e-2014", "pf2e"])
@pytest.mark.parametrize(
    ("grid", "others"),
    [
        ("..#R.. ...B.. ...... ..A...", {"B": SPEAR}),
        (".R#... ...... ...... ....A.", {}),
        ("...#R. ...... ...... .A....", {}),
    ],
)
def test_it_walks_up_to_a_side_of_the_enemy_that_has_no_cover(tmp_path, rules, grid, others):
    story = turn_of_a(tmp_path, rules, grid.replace(" ", "\n"), **others)
    assert "attacks" in story and "cover" not in story


def test_it_steps_round_a_corner_where_that_provokes_nothing(tmp_path):
    story = turn_of_a(tmp_path, "5e-2014", PILLAR)
    assert "moves 5 ft to [3, 2]" in story and "attacks" in story and "cover" not in story


def test_it_strikes_past_the_corner_where_any_step_provokes(tmp_path):
    story = turn_of_a(tmp_path, "pf2e", PILLAR)
    assert "moves" not in story and "half cover" in story


def test_it_keeps_the_corner_while_another_enemy_is_near(tmp_path):
    story = turn_of_a(tmp_path, "5e-2014", PILLAR.replace("R..", "R.S"), S=ROGUE)
    assert "moves" not in story and "half cover" in story


def test_it_gets_round_its_allies_by_the_shortest_way(tmp_path):
    grid = """
        ......
        ...R..
        ...BC.
        ......
        ....A.
    """
    story = turn_of_a(tmp_path, "5e-2024", grid, B=SPEAR, C=SPEAR)
    assert "moves 10 ft to [2, 2]" in story and "attacks" in story
