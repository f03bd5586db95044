"""One creature's step changes what two others see of each other."""

import pytest

# A torch sheds dim light to 40 ft, which is eight squares. The rogue's nearest is eight from a.
CORRIDORS = {"medium": "G...R.......aH", "large": "G..R........aH"}
DEAF = {"conditions": ["deafened"]}


@pytest.mark.parametrize("size", ["medium", "large"])
def test_a_torch_that_comes_near_shows_a_creature_to_a_third_and_hides_it_on_leaving(scene, size):
    grid = CORRIDORS[size] + "\n.............."
    night = scene("5e-2014", grid, ambient="dark", G=DEAF, H={"light": "torch"}, R={"size": size})
    assert night.level() == "unaware"
    assert night.do("H move a").level() == "seen"
    assert not night.do("H move @H").contact().known.in_contact


def test_so_does_an_intruders_torch_to_its_ally(scene):
    grid = "R...G.......aS"
    night = scene("5e-2014", grid, ambient="dark", R=DEAF, S={"light": "torch"})
    assert night.level("R", "G") == "unaware"
    assert night.do("S move a").level("R", "G") == "seen"


def test_a_halfling_is_found_when_the_ally_that_it_hides_behind_steps_away(scene):
    halfling = {"size": "small", "traits": ["naturally-stealthy"]}
    yard = scene("5e-2014", "G...SR\n......\n....a.", ambient="bright", R=halfling)
    assert yard.turn("R hide", 20).hidden()
    assert not yard.do("S move a").hidden()
