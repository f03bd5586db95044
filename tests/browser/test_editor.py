"""The editor as a GM meets it. No test here types a coordinate."""

import json
import re
import signal
from contextlib import contextmanager

import pytest

import tactics

from ..editor.harness import Editor, difference, tower
from ..formats.samples import CELLAR, write

pytestmark = pytest.mark.filterwarnings("ignore::tactics.InputWarning")
MARKUP = '<img src=x onerror="document.title=1">'


class Hands:
    def __init__(self, page):
        self.page = page

    def pixel(self, x, y):
        box = self.page.locator("#surface").bounding_box()
        size = box["width"] / int(self.page.get_attribute("#surface", "viewBox").split()[2])
        return box["x"] + (x + 0.5) * size, box["y"] + (y + 0.5) * size

    def rest(self):
        self.page.wait_for_selector('body:not([data-busy]), body[data-busy="0"]')

    def drag(self, *squares):
        self.page.mouse.move(*self.pixel(*squares[0]))
        self.page.mouse.down()
        for square in squares[1:]:
            self.page.mouse.move(*self.pixel(*square), steps=2)
        self.page.mouse.up()
        self.rest()

    def click(self, x, y):
        self.drag((x, y))

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()
        self.rest()

    def keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)
            self.rest()

    def fill(self, key, words):
        self.page.fill(f"#picked [data-key={key}] input", words)
        self.keys("Enter")

    def choose_file(self, name, content):
        file = {"name": name, "mimeType": "application/json", "buffer": content.encode()}
        self.page.set_input_files("#dialog [type=file]", file)

    def sees(self, selector, words):
        self.page.locator(selector, has_text=words).first.wait_for()

    @property
    def text(self):
        return self.page.input_value("#text")


@pytest.fixture
def editing(browser, tmp_path):
    """Any request to another address, or any error in a script, fails."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    context.set_default_timeout(30_000)
    faults, addresses = [], []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on(
        "request", lambda asked: asked.url.startswith(tuple(addresses)) or faults.append(asked.url)
    )

    def tab(editor):
        page = context.new_page()
        page.goto(editor.address)
        page.wait_for_selector("#surface")
        return Hands(page)

    @contextmanager
    def started(*words):
        editor = Editor(tmp_path, *words, "-j", "1")
        addresses.append(editor.address)
        try:
            yield editor, lambda: tab(editor)
        finally:
            assert editor.end()[1] == ""

    yield started
    context.close()
    assert not faults


def test_from_an_imported_map_to_a_saved_heist_and_its_report(editing, tmp_path):
    thug = {"name": MARKUP, "hit_points": 32, "armor_class": 11, "speed": {"walk": "30 ft."}}
    mace = "Melee Weapon Attack: +4 to hit, reach 5 ft., one creature. Hit: 5 (1d6 + 2) damage."
    thug["actions"] = [{"name": "Mace", "desc": mace}]
    with editing("-n", "60") as (_, tab):
        gm = tab()
        page = gm.page
        gm.press("New or open")
        gm.choose_file("tower.dd2vtt", tower())
        page.wait_for_selector("#board .m-picture image")
        while (guards := page.locator("#roster button", has_text="Guard")).count():
            guards.last.click()
            gm.keys("Delete")
            page.wait_for_selector("#roster")
        for piece, square in (
            ("unit/0", (1, 5)),
            ("loot", (11, 6)),
            ("exit", (0, 6)),
            ("lamp", (8, 1)),
        ):
            box = page.locator(f'[data-piece^="{piece}"]').bounding_box()
            page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            page.mouse.down()
            page.mouse.move(*gm.pixel(*square), steps=2)
            page.mouse.up()
            gm.rest()

        gm.press("Creature")
        page.click("#creature")
        gm.choose_file("gang.json", json.dumps([thug]))
        gm.press("From gang.json")
        gm.click(10, 1)
        gm.sees("#meaning", "sees and hears")
        gm.fill("name", MARKUP)
        gm.fill("perception", "+3")
        gm.press("Draw its round")
        gm.click(7, 5)
        gm.click(1, 5)  # the rogue, whose plan comes next
        gm.click(4, 4)
        gm.press("Terrain")
        gm.press("Crates")
        gm.drag((9, 3), (10, 3))
        gm.press("Light")
        gm.press(re.compile("Dark$"))
        gm.drag((0, 4), (5, 4))
        gm.press("Bell")
        gm.click(11, 0)
        gm.press("Select")
        gm.click(5.5, 3)
        gm.press("Locked")
        gm.press("Export report")
        page.wait_for_selector("#odds[data-done=true]")
        shown = {
            name: page.inner_text(f"[data-metric={name}] b")
            for name in ("success", "undetected", "alarm")
        }
        gm.press("These odds")
        with page.context.expect_page() as opened:
            page.click("#report a")
        opened.value.wait_for_selector(".rp")
        assert f"success is {shown['success']}" in opened.value.inner_text("#finding")

        page.select_option("#layer", "walk")
        page.wait_for_selector("#board .m-under [data-count]")
        gm.press("any")
        gm.sees(".rp-roster", MARKUP)
        assert page.locator("img").count() == 0 and "tower.toml" in page.title()

    scenario = tactics.load(tmp_path / "tower.toml")
    rogue, guard = scenario.units
    assert (rogue.at, [stop.at for stop in rogue.route]) == ((1, 5), [(4, 4)])
    assert (guard.creature.hp, guard.creature.perception, guard.agent.name) == (32, 3, "patrol")
    assert [stop.at for stop in guard.route] == [(10, 1), (7, 5)]
    assert (scenario.objective.loot, scenario.objective.exits) == (((11, 6),), ((0, 6),))
    assert (scenario.map.grid[3], scenario.map.light[4]) == (".........%%.", "kkkkkk......")
    assert (scenario.map.door[0].locked, scenario.map.lamp[0].at) == (15, (8, 1))
    metrics = tactics.run(scenario, battles=60, jobs=1).results[0].metrics
    assert {n: float(s[:-1]) for n, s in shown.items()} == {
        n: round(100 * metrics[n].mean, 1) for n in shown
    }
    assert 0 < metrics["undetected"].mean < 1
    names = {"tower.toml", "tower.dd2vtt", "gang.json", "tower-odds.html"}
    assert {path.name for path in tmp_path.iterdir()} == names


def test_keys_alone_mistakes_and_advice(editing, tmp_path):
    path = write(tmp_path)
    with editing("cellar.toml", "-n", "30") as (_, tab):
        gm = tab()
        gm.keys("n n ArrowUp")
        gm.sees("#mistakes", "Guard: [9, 0] is in a wall")
        assert gm.page.locator("#board-faults .fault.grave").count() == 1
        gm.keys("Control+z ArrowDown Escape b ArrowLeft Enter Control+z Control+y Control+s")
        gm.sees("#standing", "Saved")
        assert difference(CELLAR, path.read_text()) == [
            *("+ [[map.bell]]", "+ at = [8, 2]", '- at = "A"', "+ at = [9, 2]")
        ]
        hurried(gm)
        gm.page.get_by_role("tab", name="Advice").click()
        gm.press("Ask for advice")
        gm.page.wait_for_selector("#board-hints .way-line:not(.way-out)", state="attached")
        gm.press("Apply")
        gm.sees("#standing", "Unsaved changes")
        gm.page.wait_for_selector("#figures .change")


def hurried(gm):
    """Typing lands where it was meant, though the form changes and another piece is picked."""
    before = gm.text
    gm.keys("v")
    gm.click(5, 2)
    gm.page.click("#picked [data-key=locked] input")
    for key in ("1", "5", "Tab", "2"):
        gm.page.keyboard.press(key)
    gm.page.wait_for_selector("#picked [data-key=keys] input")
    gm.page.keyboard.type("5")
    gm.click(9, 2)
    gm.sees("#picked-title", "Guard")
    gm.page.fill("#picked [data-key=hp] input", "33")
    gm.click(8, 2)
    delete = (
        "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'Delete', bubbles: 1}))"
    )
    gm.page.evaluate(f"{delete}, {delete}")
    gm.rest()
    assert set(difference(before, gm.text)) == {
        *("+ [[map.door]]", "+ at = [5, 2]", "+ locked = 15", "+ force = 25", "+ hp = 33"),
        *("- [[map.bell]]", "- at = [8, 2]"),
    }
    gm.keys("Control+z Control+z Control+z Control+z")
    assert gm.text == before


def test_work_survives_a_reload_another_tab_the_disk_and_a_killed_server(editing, tmp_path):
    path = write(tmp_path)
    with editing("cellar.toml", "-n", "2") as (editor, tab):
        gm, other = tab(), tab()
        gm.drag((9, 1), (8, 2))
        gm.page.reload()
        gm.sees("#standing", "Unsaved changes")
        other.sees("#standing", "Unsaved changes")
        assert "at = [8, 2]" in gm.text == other.text

        # One tab's typing is still unsent when the other changes the draft.
        other.page.get_by_role("tab", name="Text").click()
        other.page.clock.install()
        other.page.clock.pause_at(2**32)
        other.page.fill("#text", other.text + "# typed\n")
        gm.drag((8, 2), (8, 3))
        other.page.clock.resume()
        other.page.wait_for_selector("#text-clash")
        assert (
            other.text.endswith("# typed\n")
            and "at = [8, 3]" in editor.call("news")["draft"]["text"]
        )

        other.keys("Control+s")
        other.sees("#toasts", "has not been taken")
        assert path.read_text() == CELLAR

        path.write_text(CELLAR + "# theirs\n")
        gm.keys("Control+s")
        gm.sees("#clash", "Nothing has been overwritten")
        mine = gm.text
        editor.end(signal.SIGKILL)
        gm.sees("#stopped", "Your work is kept. To go on, run: tactics edit cellar.toml")

    assert path.read_text().endswith("# theirs\n")
    with editing("cellar.toml", "-n", "2") as (_, tab):
        gm = tab()
        gm.sees("#toasts", "Your unsaved work is back")
        gm.press("Save mine over it")
        assert path.read_text() == mine
