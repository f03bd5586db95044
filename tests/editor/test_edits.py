import random

import msgspec
import pytest

import tactics
from tactics.formats.building.encounter import build_encounter
from tactics.formats.parsing.bundled import bundled
from tactics.formats.parsing.schema import readers
from tactics.formats.specs.creature import CreatureSpec
from tactics.formats.specs.scenario import UnitSpec

from ..formats.samples import CELLAR, edited, write
from .harness import difference

pytestmark = pytest.mark.filterwarnings("ignore::tactics.InputWarning")
ROGUE, GUARD = "unit/0", "unit/1"


def saved(tab):
    tab.call("save")
    return tactics.load(tab.draft["file"])


def line_between(tab, start, end):
    return tactics.look(saved(tab), start=start, end=end).line


@pytest.mark.parametrize("name", bundled("scenario"))
def test_a_bundled_scenario_is_copied_whole_and_a_moved_guard_changes_one_line(name, start, folder):
    original, tab = bundled("scenario")[name].read_bytes(), start(name)
    tab.call("save")
    copy = folder / f"{name}.toml"
    assert copy.read_bytes() == original

    tab = start(copy.name)
    guard = next(unit for unit in tab.pieces("unit") if not unit["intruder"])
    tab.edit("move", piece=guard["name"], to=[3, 2])
    tab.call("save")
    gone, come = difference(original.decode(), copy.read_text())
    assert gone.startswith("- at = ") and come.startswith("+ at = [3, 2]")
    assert bundled("scenario")[name].read_bytes() == original
    assert list(folder.iterdir()) == [copy]


def test_a_file_as_windows_saves_it_keeps_its_mark_its_line_ends_and_its_spelling(start, folder):
    typed = edited(CELLAR, ("[[unit]]", "[[Unit]]"), ('at = "A"', '  AT = "A"  # his post'))
    typed = "\ufeff" + typed.replace("\n", "\r\n").rstrip()
    tab = start(text=typed)
    tab.edit("move", piece=GUARD, to=[8, 2])
    tab.call("save")
    assert (folder / "cellar.toml").read_bytes() == typed.replace(
        'AT = "A"', "AT = [8, 2]"
    ).encode()


def test_drawn_loot_stays_on_the_grid_while_it_can(cellar):
    assert cellar.edit("move", piece="loot@5,3", to=[7, 3]) == ["- #..%#$#..B#", "+ #..%#.#$.B#"]
    assert set(cellar.edit("move", piece="loot@7,3", to=[9, 3])) == {
        *("- #..%#.#$.B#", "+ #..%#.#..B#", "+ loot = [[9, 3]]")
    }
    assert cellar.picked == "loot@9,3"


def test_paint_spares_letters_loot_exits_and_lamps(cellar):
    before = build_encounter(saved(cellar))
    cellar.edit("paint", brush="foliage", squares=[[x, 1] for x in range(1, 10)] + [[5, 3]])
    after = build_encounter(saved(cellar))
    assert '#"""""""""#' in cellar.text
    assert [(r.start, r.route) for r in after.cast] == [(r.start, r.route) for r in before.cast]
    assert after.board.layout.lamps == before.board.layout.lamps
    assert list(after.objective.loot) == [3 * 11 + 5] and list(after.objective.exits) == [11 + 1]


def test_paint_keeps_a_grids_indent_and_blank_rows(start):
    grid = CELLAR.split("'''")[1]
    roomy = grid.replace("\n", "  \n\n\t")
    tab = start(text=CELLAR.replace(grid, roomy))
    tab.edit("paint", brush="water", squares=[[1, 2]])
    assert tab.text == CELLAR.replace(grid, roomy.replace("#...#+#", "#~..#+#"))


def test_paint_finds_another_sign_for_one_that_the_legend_has_taken(start):
    tab = start(text=edited(CELLAR, ("[objective]", '[map.legend]\n"%" = "statue"\n\n[objective]')))
    tab.edit("paint", brush="crates", squares=[[4, 1]])
    assert line_between(tab, (1, 1), (5, 1)).cover == "half"


def test_painted_light_shows_and_can_be_taken_back(cellar):
    cellar.edit("paint", brush="bright", squares=[[1, 3]])
    assert line_between(cellar, (1, 1), (1, 3)).light == "bright"
    cellar.edit("paint", brush="ambient", squares=[[1, 3]])
    assert line_between(cellar, (1, 1), (1, 3)).light == "dark"


def test_a_map_grows_and_shrinks_at_its_far_edges(cellar):
    cellar.edit("resize", size=[13, 6])
    assert saved(cellar).map.grid[-2:] == ("###########..", "." * 13)
    cellar.edit("resize", size=[11, 5])
    assert cellar.text == CELLAR


def test_a_lock_and_its_keys_come_and_go_together(cellar):
    assert cellar.fill("door@5,2", "locked", "15") == [
        "+ [[map.door]]",
        "+ at = [5, 2]",
        "+ locked = 15",
    ]
    assert cellar.fill("door@5,2", "keys", ["guard"]) == ["+ keys = [[5, 2]]"]
    assert cellar.form("door@5,2")["force"]["usual"] == "20"
    cellar.fill("door@5,2", "id", "vault")
    assert saved(cellar).units[1].keys == ("vault",)
    cellar.fill("door@5,2", "id", "")
    cellar.fill("door@5,2", "locked", "0")
    assert cellar.text == CELLAR


def test_ticking_one_box_keeps_the_others_however_they_are_spelt(cellar, folder):
    cellar.fill(GUARD, "id", "Night_Watch")
    cellar.fill("door@5,2", "locked", "15")
    cellar.fill("door@5,2", "keys", ["Night_Watch"])
    cellar.fill("door@5,2", "keys", [*cellar.form("door@5,2")["keys"]["own"], "rogue"])
    assert [unit.keys for unit in saved(cellar).units] == [((5, 2),)] * 2

    write(folder, bundled("spell")["knock"].read_text(), "My_Knock.toml")
    cellar.fill(ROGUE, "spells", ["My_Knock.toml", "Fog Cloud"])
    assert cellar.form(ROGUE)["spells"]["own"] == ["My_Knock.toml", "fog-cloud"]


def test_a_door_that_is_painted_over_takes_its_table_and_its_keys(cellar):
    cellar.fill("door@5,2", "locked", "15")
    cellar.fill("door@5,2", "keys", ["guard"])
    cellar.edit("paint", brush="floor", squares=[[5, 2]])
    assert cellar.text == CELLAR.replace("#+#", "#.#")


def test_imported_doors_and_lamps_are_changed_by_their_ids(imported):
    assert imported.fill("door#door-6-3", "secret_dc", "12")[1:] == [
        '+ id = "door-6-3"',
        "+ secret_dc = 12",
    ]
    imported.edit("move", piece="lamp#lamp-9-1", to=[2, 5])
    assert line_between(imported, (1, 5), (2, 5)).light == "bright"
    imported.edit("remove", piece="lamp#lamp-9-1")
    imported.edit("remove", piece="door#door-6-3")
    look = tactics.look(saved(imported))
    assert (look.doors, look.lights) == (0, 0)


def test_a_door_is_cut_in_a_thin_wall_and_the_rest_of_it_stands(imported):
    assert line_between(imported, (5, 1), (6, 1)).walk_feet == 25  # round by the old door
    imported.edit("door", near=[5.9, 1.2])
    assert line_between(imported, (5, 1), (6, 1)).walk_feet == 5
    imported.fill(imported.picked, "closed", False)
    assert [line_between(imported, (5, y), (6, y)).sight for y in range(3)] == [False, True, False]


def test_a_thin_wall_is_drawn_found_and_removed(imported):
    before = imported.text
    imported.edit("wall", ends=[[0, 3], [4, 3]])
    assert not line_between(imported, (1, 2), (1, 3)).sight
    imported.edit("remove", piece=imported.call("form", near=[2.5, 3.1])["name"])
    assert imported.text == before


def test_floor_is_painted_over_an_imported_wall(start, folder):
    write(folder, "type octile\nheight 3\nwidth 5\nmap\n.....\n.@@@.\n.....\n", "yard.map")
    tab = start("yard.map")
    tab.edit("paint", brush="floor", squares=[[2, 1]])
    assert line_between(tab, (2, 0), (2, 2)).walk_feet == 10


def test_a_new_guard_keeps_its_post_until_it_is_given_a_round(cellar):
    assert cellar.edit("recruit", creature="guard", party=False, at=[7, 3]) == [
        *("+ [[unit]]", '+ id = "guard2"', '+ team = "guards"', '+ creature = "guard"'),
        *('+ agent = "sentry"', "+ at = [7, 3]"),
    ]
    cellar.edit("stop", unit=cellar.picked, at=[3, 1])
    unit = saved(cellar).units[2]
    assert (unit.agent.name, [stop.at for stop in unit.route]) == ("patrol", [(7, 3), (3, 1)])


def test_a_stop_is_a_table_only_while_it_says_more_than_its_place(cellar):
    assert cellar.edit("stop", unit=ROGUE, at=[4, 1]) == ["+ route = [[4, 1]]"]
    stop = f"{ROGUE}/route/0"
    cellar.fill(stop, "until", cellar.form(stop)["until"]["choices"][1])
    cellar.edit("move", piece=stop, to=[3, 1])
    assert 'route = [{ at = [3, 1], until = { passed = "guard" } }]' in cellar.text
    assert cellar.fill(stop, "until", "")[1] == "+ route = [[3, 1]]"


def test_renaming_and_removing_a_unit_mend_those_who_name_it(start):
    tab = start("embassy")
    for unfit in ("Rogue", ""):
        with pytest.raises(tactics.InputError, match="id"):
            tab.fill("unit/1", "id", unfit)
    tab.fill("unit/1", "id", "scout")
    assert saved(tab).units[2].follow == "scout"
    tab.edit("remove", piece="unit/1")
    scenario = saved(tab)
    assert scenario.units[1].follow == "rogue"
    assert scenario.objective.escape == ("rogue", "paladin", "cleric")


def test_a_units_form_has_every_key_of_the_schema(cellar):
    both = cellar.form(ROGUE).keys() | cellar.form(GUARD).keys()
    assert {*readers(UnitSpec), *readers(CreatureSpec)} - both == {"at", "route", "description"}
    form = cellar.form(GUARD)
    assert (form["hp"]["usual"], form["ac"]["usual"]) == ("11", "16")  # the SRD's guard
    assert form["size"]["choices"][0] == "tiny"


@pytest.mark.parametrize("creature", ["veteran", "wizard-5", "goblin"])
def test_changing_one_part_of_a_stat_block_keeps_the_rest(cellar, creature):
    cellar.fill(GUARD, "senses", None)
    cellar.fill(GUARD, "creature", creature)
    before = saved(cellar).units[1].creature
    cellar.fill(GUARD, ["attacks", 0, "to_hit"], "+9")
    cellar.fill(GUARD, "senses blindsight", "10 ft")
    cellar.fill(GUARD, "spells", [*cellar.form(GUARD)["spells"]["usual"], "alarm"])
    after, change = saved(cellar).units[1].creature, msgspec.structs.replace
    assert after.attacks == (change(before.attacks[0], to_hit=9), *before.attacks[1:])
    assert after.senses == change(before.senses, blindsight=10)
    assert after.spells[:-1] == before.spells and after.spells[-1].answers_to("alarm")


def test_what_is_typed_in_a_form_is_never_taken_for_more_toml(cellar):
    name = 'x"\n[[unit]]\\ \x7f'
    cellar.fill(GUARD, "name", name)
    assert saved(cellar).units[1].name == name
    cellar.fill(GUARD, "hp", "1.000")
    assert "could mean 1000 or 1" in cellar.mistakes[0][0]


def test_undo_and_redo_go_through_every_version(cellar):
    versions = [cellar.text]
    for x in (3, 4):
        cellar.edit("place", kind="bell", at=[x, 1])
        versions.append(cellar.text)
    seen = [cellar.call(step) or cellar.text for step in ("undo", "undo", "undo", "redo", "redo")]
    assert seen == [versions[n] for n in (1, 0, 0, 1, 2)]


def any_edit(tab, luck):
    drawing = tab.draft["drawing"]

    def square():
        return [luck.randrange(drawing["width"]), luck.randrange(drawing["height"])]

    piece = luck.choice([each["name"] for each in drawing["pieces"]] + ["map", "objective"])
    form = tab.call("form", piece=piece)
    field = luck.choice(form["fields"] or [{"key": "", "choices": []}])
    values = [None, "3", "0", "x", True, False, ["x"], "[1, 2]", "{ a = 1 }", "nan", "2026-01-01"]
    within = luck.choice([[], [], [], [0], [0, "damage"], ["darkvision"]])
    brushes = [name for name, *_ in drawing["brushes"]] + ["door", "dim"]
    fill = {"do": "fill", "piece": piece, "field": [field["key"], *within]}
    return luck.choice(
        [
            *[{"do": "move", "piece": piece, "to": square()}] * 3,
            *[fill | {"value": luck.choice(values + field["choices"])}] * 5,
            {"do": "remove", "piece": piece},
            {"do": "place", "kind": luck.choice(["loot", "exit", "lamp", "bell"]), "at": square()},
            {"do": "recruit", "creature": "ogre", "party": luck.random() < 0.3, "at": square()},
            {"do": "stop", "unit": piece, "at": luck.choice([square(), square(), None])},
            {"do": "stairs", "ends": [square(), square()]},
            {"do": "paint", "brush": luck.choice(brushes), "squares": [square() for _ in range(9)]},
            {"do": "wall", "ends": [square(), square()]},
            {"do": "door", "near": [value + luck.choice([0, 0.5]) for value in square()]},
            {"do": "resize", "size": [drawing["width"] + luck.randint(-1, 1), drawing["height"]]},
        ]
    )


def meddle(tab, luck, steps):
    """The page and the commands must agree on whether it can be played."""
    for _ in range(steps):
        try:
            tab.call("edit", edit=any_edit(tab, luck))
        except tactics.InputError as error:
            assert "cannot be written" not in str(error)
        if not tab.draft["drawn"] or len(tab.mistakes) > 4:
            tab.call("undo")
        tab.call("overlay", kind=luck.choice(["senses", "hiding"]), piece="unit/1")
        tab.call("save")
        try:
            tactics.play(tab.draft["file"], settings={"max_rounds": 1})
        except tactics.InputError:
            assert tab.news["odds"] is None and any(grave for *_, grave in tab.mistakes)
        else:
            assert tab.news["odds"] is not None


@pytest.mark.parametrize("opened", ["cellar", "imported"])
def test_any_edits_at_all_leave_it_fit_to_go_on(opened, request):
    meddle(request.getfixturevalue(opened), random.Random(1), 60)
