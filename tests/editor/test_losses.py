"""Each way in which work could be lost."""

import json
import os
import stat
from pathlib import Path

import pytest

import tactics
from tactics.editor.desk import Outdated

from ..formats.samples import CELLAR, write
from .harness import Tab, tower

THEIRS = CELLAR + "# from a text editor\n"
MINE = CELLAR.replace('at = "A"', "at = [8, 2]")


def move(tab):
    tab.edit("move", piece="unit/1", to=[8, 2])


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_change_on_disk_is_followed_when_there_is_nothing_to_lose(cellar, folder):
    write(folder, THEIRS)
    cellar.call("news")
    assert cellar.text == THEIRS and not cellar.draft["edited"]
    assert cellar.notices == ["cellar.toml changed on disk, and is shown as it now is."]


def test_a_change_on_disk_is_not_saved_over_even_if_no_tab_has_heard_of_it(cellar, folder):
    move(cellar)
    path = write(folder, THEIRS)
    with pytest.raises(tactics.InputError, match="was changed elsewhere"):
        cellar.call("save")
    with pytest.raises(tactics.InputError, match="was changed elsewhere"):
        cellar.call("export", kind="run")
    assert path.read_text() == THEIRS and cellar.text == MINE and cellar.draft["clash"]


@pytest.mark.parametrize(
    ("keeping", "kept", "lost"), [("load", THEIRS, MINE), ("save", MINE, THEIRS)]
)
def test_whichever_version_is_chosen_undo_has_the_other(cellar, folder, keeping, kept, lost):
    move(cellar)
    path = write(folder, THEIRS)
    cellar.call("news")
    cellar.call(keeping, over=cellar.draft["clash"])
    assert path.read_text() == cellar.text == kept and not cellar.draft["clash"]
    cellar.call("undo")
    assert cellar.text == lost


def test_leave_to_save_over_one_version_does_not_cover_the_next(cellar, folder):
    move(cellar)
    write(folder, THEIRS)
    cellar.call("news")
    path = write(folder, THEIRS + "# and more\n")
    with pytest.raises(tactics.InputError, match="was changed elsewhere"):
        cellar.call("save", over=cellar.draft["clash"])
    assert path.read_text().endswith("# and more\n")


def test_a_file_that_appears_under_a_new_scenarios_name_is_not_saved_over(start, folder):
    tab = start("manor")
    path = write(folder, THEIRS, "manor.toml")
    with pytest.raises(tactics.InputError, match="was changed elsewhere"):
        tab.call("save")
    assert path.read_text() == THEIRS
    assert start("manor").draft["file"] == "manor-2.toml"


def test_a_file_that_is_deleted_or_garbled_takes_nothing_with_it(cellar, folder):
    path = folder / "cellar.toml"
    path.write_bytes(b"\xff\xfe\x00")
    cellar.call("news")
    assert cellar.text == CELLAR and cellar.draft["clash"]
    path.unlink()
    cellar.call("news")
    assert not cellar.draft["on_disk"]
    cellar.call("save")
    assert path.read_text() == CELLAR


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("edit", {"edit": {"do": "remove", "piece": "unit/1"}}),
        ("retype", {"text": THEIRS}),
        ("undo", {}),
        ("save", {}),
    ],
)
def test_a_tab_that_is_behind_changes_nothing(cellar, folder, name, fields):
    other = Tab(cellar.desk)
    move(cellar)
    with pytest.raises(Outdated, match="another tab"):
        other.call(name, **fields)
    assert other.text == MINE and (folder / "cellar.toml").read_text() == CELLAR


def test_two_editors_of_one_file_keep_their_work_apart(cellar, start, folder):
    other = start()
    move(cellar)
    other.call("retype", text=THEIRS)
    other.call("save")
    with pytest.raises(tactics.InputError, match="was changed elsewhere"):
        cellar.call("save")
    again = start()
    assert again.text == MINE and again.draft["clash"]


def test_a_second_editor_that_sets_the_work_aside_does_not_lose_the_firsts(cellar, start):
    move(cellar)
    start().call("undo")
    cellar.call("news")
    assert start().text == MINE


def test_unsaved_work_outlasts_the_editor_and_saving_leaves_no_litter(cellar, start, folder):
    move(cellar)
    again = start()
    assert again.text == MINE and again.draft["edited"] and "is back" in again.notices[0]
    again.call("undo")
    assert again.text == CELLAR and names(folder) == ["cellar.toml"]
    again.call("redo")
    again.call("save")
    assert names(folder) == ["cellar.toml"]


@pytest.mark.parametrize("source", [None, "manor", "tower.dd2vtt", "new.toml"])
def test_work_that_was_never_saved_comes_back_by_its_source_or_its_name(start, folder, source):
    write(folder, tower(), "tower.dd2vtt")
    tab = start(source)
    tab.fill("scenario", "name", "Mine")
    for again in (source, tab.draft["file"], None):
        assert start(again).text == tab.text


def test_work_with_a_broken_text_comes_back_too(cellar, start):
    cellar.call("retype", text=CELLAR + "[[")
    again = start()
    assert again.text == CELLAR + "[[" and again.draft["drawing"]


def test_opening_another_scenario_keeps_the_unsaved_work(cellar):
    move(cellar)
    cellar.call("blank", size=[8, 8])
    assert cellar.call("files")["unsaved"] == ["cellar.toml"] and not cellar.mistakes
    cellar.call("open", name="cellar.toml")
    assert cellar.text == MINE


def test_a_draft_of_format_1_opens(start, folder):
    kept = {"format": 1, "text": MINE, "saved": CELLAR, "on_disk": True}
    write(folder, json.dumps(kept), ".cellar.toml.0123abcd.draft")
    assert start(text=CELLAR).text == MINE


@pytest.mark.parametrize(("content", "why"), [('{"format": 2}', "Upgrade"), ('{"form', "damaged")])
def test_a_draft_that_cannot_be_read_is_left_whole(start, folder, content, why):
    draft = write(folder, content, ".cellar.toml.0123abcd.draft")
    tab = start(text=CELLAR)
    move(tab)
    tab.call("save")
    assert why in tab.notices[0] and draft.read_text() == content


def test_a_full_disk_leaves_the_file_and_the_work_and_says_so(cellar, folder, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    move(cellar)
    assert "No space left" in cellar.draft["unkept"]
    with pytest.raises(tactics.InputError, match="No space left"):
        cellar.call("save")
    assert (folder / "cellar.toml").read_text() == CELLAR and cellar.text == MINE
    assert names(folder) == ["cellar.toml"]


def test_saving_keeps_a_link_and_a_mode_and_heeds_read_only(start, folder):
    target = write(folder, CELLAR, "real.toml")
    Path("cellar.toml").symlink_to(target)
    tab = start()
    move(tab)
    target.chmod(0o440)
    with pytest.raises(tactics.InputError, match="is read-only"):
        tab.call("save")
    target.chmod(0o640)
    tab.call("save")
    assert Path("cellar.toml").is_symlink() and target.read_text() == MINE
    assert stat.S_IMODE(target.stat().st_mode) == 0o640


def test_save_as_replaces_no_file(cellar, folder):
    other = write(folder, THEIRS, "other.toml")
    move(cellar)
    with pytest.raises(tactics.InputError, match="exists already"):
        cellar.call("save", name="other")
    cellar.call("save", name="third")
    texts = [(folder / name).read_text() for name in names(folder)]
    assert texts == [CELLAR, THEIRS, MINE] and other.exists()


def test_a_change_to_a_file_that_it_names_is_followed(start, folder):
    write(folder, "hp = 7\n", "rat.toml")
    tab = start(text=CELLAR.replace('creature = "guard"', 'creature = "rat.toml"'))
    write(folder, "hp = 70\n", "rat.toml")
    tab.call("news")
    known = tab.desk.table.odds.known
    assert [batch.scenario.units[1].creature.hp for batch in known()] == [70]
    move(tab)  # which parts the draft from the saved version
    assert [batch.scenario.units[1].creature.hp for batch in known()] == [70, 70]
