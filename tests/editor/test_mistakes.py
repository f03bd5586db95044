import pytest

import tactics

from ..formats.samples import CELLAR, edited, write


def test_every_mistake_is_shown_where_it_is_and_editing_goes_on(cellar):
    cellar.edit("move", piece="unit/1", to=[4, 2])
    cellar.edit("place", kind="bell", at=[3, 3])
    cellar.edit("paint", brush="wall", squares=[[5, 2]])
    assert cellar.mistakes == [
        ("Bell: [3, 3] is on a low obstacle", [3, 3], True),
        ("Guard: [4, 2] is in a wall", [4, 2], True),
        (
            "Objective, loot: [5, 3] cannot be reached by intruders: walls, windows or low "
            "obstacles close every way",
            [5, 3],
            False,
        ),
    ]
    assert [each["piece"] for each in cellar.draft["mistakes"]] == [
        "map/bell/0",
        "unit/1",
        "loot@5,3",
    ]
    assert cellar.news["odds"] is None

    cellar.edit("move", piece="unit/1", to=[8, 2])
    cellar.edit("remove", piece="map/bell/0")
    assert [grave for *_, grave in cellar.mistakes] == [False] and cellar.news["odds"]


def test_a_later_mistake_keeps_its_own_piece_when_an_earlier_one_is_left_out(cellar):
    for at in ([0, 0], [3, 1], [0, 4]):
        cellar.edit("place", kind="lamp", at=at)
    assert [each["piece"] for each in cellar.draft["mistakes"]] == ["map/lamp/0", "map/lamp/2"]


def test_a_leader_in_a_wall_is_one_mistake_and_not_its_followers(start):
    tab = start("embassy")
    tab.edit("move", piece="unit/0", to=[0, 0])
    assert tab.mistakes == [("Rogue: [0, 0] is in a wall", [0, 0], True)]


def test_a_mistake_in_the_objective_is_not_blamed_on_its_team(start):
    tab = start("embassy")
    tab.fill("objective", "loot_dc", "hard")
    tab.edit("move", piece="loot@43,3", to=[0, 0])
    assert [words.split(":")[0] for words, *_ in tab.mistakes] == [
        "Objective, loot dc",
        "Objective, loot",
    ]


@pytest.mark.parametrize(
    ("change", "words", "at"),
    [
        (('["A", "B"]', '["A", [0, 0]]'), "Guard, stop 2: [0, 0] is in a wall", [0, 0]),
        (('at = "A"', "at = [40, 1]"), "Guard: [40, 1] is off the map", [40, 1]),
        (('at = "A"', 'at = "R"'), "Guard: Rogue already stands on [2, 1]", [2, 1]),
        (("darkvision = 60", "darkvision = -1"), "Guard, senses, darkvision: must be", [9, 1]),
        (('"guard"\nagent', '"gaurd"\nagent'), 'creature: unknown creature "gaurd"', [9, 1]),
        (('agent = "patrol"', ""), "Guard: has no agent. Choose a script for it.", [9, 1]),
        (("$", "."), "this objective needs some. Add it with the Loot tool.", None),
        ((">", "."), "this objective needs some. Add one with the Exit tool.", None),
        (('"intruders"\ncreature', '"guards"\ncreature'), "nobody is in intruders. Add", None),
        (("max_rounds = 40", "max_rounds = 0"), "Max rounds: must be a whole number", None),
        (("max_rounds = 40", "colour = 1"), 'unknown key "colour"', None),
        (('"dark"', '"dark"\ncolour = 1'), 'Map, colour: unknown key "colour"', None),
        (('"dark"', '"night"'), 'Map, ambient: unknown light level "night"', None),
        (('"5e-2014"', '"broken.toml"'), "broken.toml: a house rule needs", None),
        (('"guard"\nagent', '"broken.toml"\nagent'), "broken.toml: hp: must be", [9, 1]),
    ],
)
def test_a_file_with_a_mistake_opens_and_shows_it(start, folder, change, words, at):
    write(folder, "hp = 0", "broken.toml")
    tab = start(text=edited(CELLAR, change))
    ((said, square, grave),) = tab.mistakes
    assert words in said and square == at and grave
    assert tab.draft["drawn"] and len(tab.pieces("unit")) == 2


def test_a_patrol_that_a_lock_shuts_out_is_pointed_at(cellar):
    cellar.edit("stop", unit="unit/1", at=[5, 3])
    cellar.fill("door@5,2", "locked", "10")
    ((words, at, grave),) = cellar.mistakes
    assert "a locked door is in its way" in words and at == [5, 3] and not grave
    cellar.fill("door@5,2", "keys", ["guard"])
    assert not cellar.mistakes


def test_a_text_that_is_no_toml_keeps_the_last_drawing_and_is_not_saved(cellar, folder):
    drawing = cellar.draft["drawing"]
    cellar.call("retype", text=CELLAR.replace('"Cellar"', "Cellar"))
    assert "line 2" in cellar.mistakes[0][0] and "Words need quotes" in cellar.mistakes[0][0]
    assert cellar.draft["drawing"] == drawing and not cellar.draft["drawn"]
    with pytest.raises(tactics.InputError, match="is not valid TOML"):
        cellar.call("save")
    assert (folder / "cellar.toml").read_text() == CELLAR
    cellar.call("undo")
    assert cellar.draft["drawn"] and not cellar.mistakes


def test_the_overlays_are_those_of_look(cellar):
    def area(band):
        """From the rectangles M x y h n v m."""
        boxes = [part.replace("h", " ").replace("v", " ").split() for part in band.split("M")[1:]]
        return sum(int(box[2]) * int(box[3]) for box in boxes)

    seen = tactics.look("cellar.toml", senses="guard").to_dict()["senses"]
    bands = cellar.call("overlay", kind="senses", piece="unit/1")["bands"]
    assert area(bands[0][2]) == sum(row.count("clear") for row in seen) > 0
    chances = tactics.look("cellar.toml", hiding="rogue").to_dict()["hiding"]
    bands = cellar.call("overlay", kind="hiding")["bands"]
    assert area(bands[-1][2]) == sum(row.count(1) for row in chances) > 0
