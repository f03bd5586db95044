import json
import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

import tactics
from tactics.formats.parsing.bundled import locate
from tactics.formats.parsing.errors import Where

from ..formats.samples import STALEMATE, write

NAMES = ['</script><img src=x onerror="alert(1)">', "[bold]守衛 'Ж' &amp; (.*"]
POSITIONS = """() => Object.fromEntries([...document.querySelectorAll('.rp-map [data-unit]')]
    .map((token) => [token.dataset.unit, +token.dataset.square]))"""


def command(*arguments):
    line = [sys.executable, "-m", "tactics", "play", *map(str, arguments)]
    build = Path(tactics.__file__).parents[1]  # `-m` looks in the working folder first
    return subprocess.run(line, cwd=build, capture_output=True, encoding="utf-8", check=False)


def written(path, *arguments):
    done = command(*arguments, "--report", path)
    assert done.returncode == 0, done.stderr
    return path.as_uri()


@pytest.fixture(scope="module")
def manor(tmp_path_factory):
    return written(tmp_path_factory.mktemp("replay") / "manor.html", "manor", "--battle", 3)


def frame(page):
    return int(page.get_attribute(".rp", "data-frame"))


def log(page):
    return page.locator(".rp-log li:not([hidden])").all_text_contents()


@pytest.mark.filterwarnings("ignore:.*cannot be won")
def test_a_long_log_holds_its_latest_lines_and_leads_back_to_the_rest(page, tmp_path):
    path, rounds = tmp_path / "long.html", {"max_rounds": 750}
    replay = tactics.play(write(tmp_path, STALEMATE), settings=rounds, report=path)
    told = [
        event.text + "'s turn" * (event.kind == "turn") for event in replay.events if event.text
    ]
    page.goto(path.as_uri())
    page.keyboard.press("End")
    lines = []
    while (held := log(page))[0] == "Go back to earlier lines":
        assert len(held) <= 2001
        lines[:0] = held[1:]
        page.get_by_text(held[0]).click()
    assert lines and held + lines == told


def test_stepping_follows_the_engines_log(page, manor):
    page.goto(manor)
    seen = page.evaluate(f"""() => {{
        const step = document.querySelector('[aria-label="Step forward"]'), read = {POSITIONS};
        const start = read();
        return [start, ...tacticsData.recording.frames.map(() => (step.click(), read()))];
    }}""")
    scenario, events = tactics.load("manor"), tactics.play("manor", battle=3).events
    ids, width = [unit.id for unit in scenario.units], len(scenario.map.grid[0])
    walked = [(ids.index(e.unit), e.at[1] * width + e.at[0]) for e in events if e.kind == "step"]
    drawn = [
        (int(unit), square)
        for before, after in pairwise(seen)
        for unit, square in after.items()
        if before[unit] != square
    ]
    assert len(walked) > 50
    assert drawn == walked
    assert log(page) == [e.text + "'s turn" * (e.kind == "turn") for e in events if e.text]


def test_a_viewpoint_shows_only_what_the_creature_knows(page, manor):
    page.goto(manor)
    page.get_by_label("Next round").click()
    assert len(page.evaluate(POSITIONS)) == 5
    assert any(line.startswith("Initiative") for line in log(page))
    page.select_option(".rp-viewpoint", label="Captain")
    assert sorted(page.evaluate(POSITIONS)) == ["1", "2", "3", "4"]
    assert "Rogue" not in page.inner_text(".rp-panes") + page.inner_text(".rp-caption")
    page.select_option(".rp-viewpoint", label="Rogue")
    assert "0" in page.evaluate(POSITIONS)
    assert "1" not in page.evaluate(POSITIONS)
    page.locator(".rp").press("End")
    assert any(line.startswith("Rogue moves") for line in log(page))
    assert not any(re.match(r"(Captain|\w+ guard) (sees|locates|loses)", x) for x in log(page))


def test_keyboard_scrubber_and_play(page, manor):
    page.goto(manor)
    for key, expected in [("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1), ("Home", 0)]:
        page.keyboard.press(key)
        assert frame(page) == expected
    page.keyboard.press("Shift+ArrowRight")
    page.keyboard.press("Shift+ArrowRight")
    assert log(page)[-1] == "Round 2"
    there, squares = frame(page), page.evaluate(POSITIONS)
    page.keyboard.press("End")
    assert re.fullmatch(r"\w+ in round \d+(: [a-z ]+)?\.", log(page)[-1])
    page.get_by_label("Time").fill(str(there))
    assert page.evaluate(POSITIONS) == squares
    page.keyboard.press("Space")
    page.locator(f'.rp:not([data-frame="{there}"])').wait_for()
    page.keyboard.press("Space")
    paused = frame(page)
    page.wait_for_timeout(400)
    assert frame(page) == paused > there
    page.keyboard.press("v")
    assert page.input_value(".rp-viewpoint") == "0"


def test_it_fits_a_phone(page, manor):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(manor)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def field(folder):
    text = locate("open-field", "scenario", folder, Where("")).read_text(encoding="utf-8")
    for unit, name in zip(("rogue", "archer"), NAMES, strict=True):
        text = text.replace(f'id = "{unit}"', f'id = "{unit}"\nname = {json.dumps(name)}')
    path = folder / "field.toml"
    path.write_text(text.replace('"Open field"', json.dumps(NAMES[0])), encoding="utf-8")
    return path


def test_names_show_as_typed(page, tmp_path):
    page.goto(written(tmp_path / "field.html", field(tmp_path)))
    page.keyboard.press("End")
    assert page.inner_text("h1") == f"{NAMES[0]}: battle 0"
    assert page.locator(".rp-roster b").all_text_contents()[:2] == NAMES
    assert page.locator(".rp-viewpoint option").all_text_contents()[1:3] == NAMES
    assert f"{NAMES[0]}'s turn" in log(page)
    assert page.locator("img").count() == 0


def test_a_report_is_refused_where_it_would_fail_or_do_harm(tmp_path):
    scenario = field(tmp_path)
    before = scenario.read_bytes()
    for target in (scenario, tmp_path / "missing" / "battle.html"):
        done = command(scenario, "--report", target)
        assert (done.returncode, done.stdout) == (2, "")
        assert "Traceback" not in done.stderr
    assert scenario.read_bytes() == before
