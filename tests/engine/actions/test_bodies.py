"""A large creature acts from any of its squares, and an animal from none."""

import pytest

FIFTH = "5e-2014"
LARGE = {"size": "large"}


def test_it_rings_a_bell_beside_any_square(scene):
    played = scene(FIFTH, "G..#R\n..b##", G=LARGE, bell={"at": "b"})
    assert played.do("G ring").battle.state.alarm == 1


def test_it_opens_and_closes_a_door_beside_any_square(scene):
    played = scene(FIFTH, "G.##R\n..+.#", G=LARGE)
    assert list(played.do("G open +").battle.scenery.closed) == [0]
    assert list(played.do("G close +").battle.scenery.closed) == [1]


def test_it_cannot_close_a_door_on_itself(scene):
    assert "doorway" in scene(FIFTH, "G/#R\n..##", G=LARGE).refusal("G close /")


def test_it_leaves_by_an_exit_under_any_square(scene):
    assert (
        scene(FIFTH, "R.#G\n.>##", {"kind": "reach"}, R=LARGE).do("R leave").outcome() == "success"
    )


@pytest.mark.parametrize(("gap", "damage"), [(11, 1), (12, None)])
def test_a_burst_is_aimed_at_a_square_of_it_that_is_in_range(scene, gap, damage):
    played = scene(FIFTH, f"G.{'.' * gap}R\n..{'.' * gap}.", G=LARGE)
    if damage:
        assert played.damage("R bomb G", 19) == damage
    else:
        assert "range" in played.refusal("R bomb G")


def test_a_bark_tells_the_dogs_square_and_a_shout_the_intruders(scene):
    for traits, square in ((["animal"], "H"), ([], "R")):
        played = scene(FIFTH, "R.H............G", H={"traits": traits}, ambient="dark")
        assert played.do("H shout").contact("G", "R").known.square == played.square(square)
