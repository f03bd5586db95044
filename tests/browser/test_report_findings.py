"""What a report says first, and what its heat maps and axes show."""

import colorsys
import re
import shlex
import signal
import subprocess
import sys
from collections import Counter
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

import tactics

from ..study.advising.planted import EASY, saved
from .test_report_page import press, visit

BATTLES = 40
PHONE = {"width": 360, "height": 700}
WIDTH, HEIGHT = 19, 7
SECOND = {"unit.second": {"like": "watchman", "at": [14, 2]}}


@pytest.fixture(scope="module")
def heist(tmp_path_factory):
    return saved(tmp_path_factory.mktemp("heist"), EASY)


@pytest.fixture(scope="module")
def batch(heist):
    path, round_of = heist.with_name("run.html"), {"unit.watchman.route": [[7, 2], [2, 4]]}
    options = {"settings": SECOND | round_of, "agents": {"watchman": "patrol"}}
    study = tactics.run(heist, battles=BATTLES, jobs=1, report=path, **options)
    return path, study.results[0], options


def centre(page, x, y, width=WIDTH):
    box = page.locator("#heat-map .stage-sheet > svg").bounding_box()
    return tuple(box[side] + (n + 0.5) * box["width"] / width for side, n in (("x", x), ("y", y)))


def point_at(page, x, y):
    page.locator("#heat-map").scroll_into_view_if_needed()
    page.mouse.move(*centre(page, x, y))
    return page.inner_text("#heat-reading")


def colour(page, variable):
    code = page.evaluate(f"getComputedStyle(document.body).getPropertyValue('{variable}')")
    return tuple(bytes.fromhex(code.strip()[1:]))


def test_the_finding_is_the_same_in_any_order_and_gives_the_paired_gap(page, heist, tmp_path):
    rules, said = ["5e-2014", "adventure-song", "5e-2024"], []
    for order in (rules, rules[::-1]):
        path = tmp_path / f"{order[0]}.html"
        study = tactics.compare(
            heist, rules=order, settings=SECOND, battles=BATTLES, jobs=1, report=path
        )
        visit(page, path)
        said.append(page.inner_text("#finding") + page.inner_text("#pairs"))
    assert said[0] == said[1] and said[0].startswith("The chance of success is highest under")
    low, *_, high = sorted(each.metrics["success"].mean for each in study.results)
    assert f": {100 * (high - low):+.1f} (" in page.inner_text(".lead")


def test_few_charts_lead_and_none_is_all_zeros(page, batch):
    path, result, _ = batch
    visit(page, path)
    leading = page.locator("#metrics h3:visible").all_text_contents()
    assert leading == ["Success", "Never found", "Alarm rung"]
    assert result.metrics["timeout"].mean == 0
    assert "Out of time" not in page.locator("#lesser h3").all_text_contents()
    assert "Rounds" in page.locator("#lesser h3").all_text_contents()


def test_the_finding_names_the_finder_with_its_cause_and_what_was_changed(page, batch):
    path, result, _ = batch
    visit(page, path)
    finding, first = page.inner_text("#finding"), result.finds[0]
    assert re.search(
        f"{first.unit.title()}, through [A-Za-z ]+, in {first.share.mean:.1%}", finding
    )
    assert "watchman played by patrol" in finding
    assert "unit.watchman.route = [[7, 2], [2, 4]]" in finding


def test_a_square_gives_its_own_finders_and_an_empty_one_says_so(page, batch, heist, tmp_path):
    path, result, options = batch
    tactics.run(heist, battles=BATTLES, jobs=1, out=tmp_path / "rows.csv", **options)
    rows = pytest.importorskip("pandas").read_csv(tmp_path / "rows.csv").dropna(subset="found_by")
    finds = Counter()
    for row in rows.itertuples():
        told = " ".join(e.text for e in tactics.play(heist, battle=row.battle, **options).events)
        x, y = re.search(r"(?:sees|locates) Rogue at \[(\d+), (\d+)\]", told).groups()
        finds[int(x), int(y), row.found_by, row.found_how] += 1
    pairs = Counter(zip(rows.found_by, rows.found_how, strict=True))
    assert {(f.unit, f.cause): round(f.share.mean * BATTLES) for f in result.finds} == pairs
    assert len({unit for unit, _ in pairs}) == 2
    visit(page, path)
    press(page, "#heat", "Are found")
    for x, y in {find[:2] for find in finds}:
        listed = re.findall(r"by (\w+), through .*: ([\d.]+) per", point_at(page, x, y))
        here = [(f[2].title(), 100 * n / BATTLES) for f, n in finds.items() if f[:2] == (x, y)]
        assert sorted((name, float(rate)) for name, rate in listed) == sorted(here)
    assert point_at(page, 15, 5).strip() == "[15, 5]: none."


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_heat_shows_on_an_exit_and_a_door_and_is_no_walls_colour(page, batch, theme):
    page.emulate_media(color_scheme=theme)
    visit(page, batch[0])
    page.get_by_label("Guards, rounds and starts").uncheck()
    page.locator("#heat-map").scroll_into_view_if_needed()
    shades = [colour(page, f"--heat-{n}") for n in range(5)]
    drawn = Image.open(BytesIO(page.screenshot())).convert("RGB")
    assert drawn.getpixel(centre(page, 1, 1)) in shades
    order = page.locator("#heat-map :is(.m-door, #heat-squares)").evaluate_all(
        "(all) => all.map((node) => node.id)"
    )
    assert order == ["", "heat-squares"]
    hottest, wall = (colorsys.rgb_to_hsv(*each) for each in (shades[4], colour(page, "--map-wall")))
    assert hottest[1] - wall[1] > 0.6 and hottest[2] > 200


def test_the_heat_map_shows_guards_rounds_and_starts(page, batch):
    visit(page, batch[0])
    assert page.locator("#heat-map title").all_text_contents() == [
        "Rogue starts at [2, 1]",
        "Watchman starts at [7, 5]",
        "Second starts at [14, 2]",
    ]
    assert page.locator("#heat-map .plan-round").evaluate("(line) => line.getBBox().x") == 2.5


def test_the_heat_map_zooms_on_a_phone_and_a_tap_reads_the_square(page, batch):
    page.set_viewport_size(PHONE)
    visit(page, batch[0])
    before = page.locator("#heat-map .stage-sheet > svg").bounding_box()["width"]
    for _ in range(2):
        press(page, "#heat", "Zoom in")
    assert page.locator("#heat-map .stage-sheet > svg").bounding_box()["width"] > 2 * before
    page.locator("#heat-map").scroll_into_view_if_needed()
    page.mouse.click(*centre(page, 9, 2))
    assert page.inner_text("#heat-reading").startswith("[9, 2]: ")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_each_batch_of_a_sweep_is_drawn_on_its_own_map(page, heist, tmp_path):
    vary, path = {"map.ambient": ["dark", "bright"]}, tmp_path / "sweep.html"
    tactics.sweep(heist, vary=vary, settings=SECOND, battles=10, jobs=1, report=path)
    visit(page, path)
    assert page.locator("#heat-map .m-dark").evaluate("(dark) => dark.isPointInFill({x: 4, y: 2})")
    page.locator("#heat [data-key=batch]").last.click()
    assert not page.locator("#heat-map .m-dark").evaluate("(d) => d.isPointInFill({x: 4, y: 2})")
    assert "bright light" in page.inner_text("#heat-legend")


def test_a_sweeps_axis_marks_the_values_played(page, heist, tmp_path):
    path, values = tmp_path / "sweep.html", [0, 4, 5, 22]
    tactics.sweep(heist, vary={"unit.rogue.stealth": values}, battles=2, jobs=1, report=path)
    visit(page, path)
    ticks = page.locator("#sweep .x-axis span")
    assert ticks.all_text_contents() == ["0", "4", "", "22"]
    places = ticks.evaluate_all("(all) => all.map((tick) => parseFloat(tick.style.left))")
    dots = re.findall(r"M([\d.]+),", page.get_attribute("#sweep .dots", "d"))
    assert places == list(map(float, dots)) == [round(100 * value / 22, 2) for value in values]


def test_a_right_to_left_name_leaves_the_figure_after_it_in_order(page, heist, tmp_path):
    house, path = tmp_path / "house.toml", tmp_path / "names.html"
    house.write_text('extends = "5e-2014"\nname = "بيت"', encoding="utf-8")
    settings = {"unit.watchman.name": "שומר", "unit.rogue.name": "גנב"}
    tactics.run(heist, rules=house, settings=settings, battles=10, jobs=1, report=path)
    visit(page, path)
    page.locator(".rp").press("End")
    # The left edge of each letter that is not in a right-to-left script.
    edges = """(node) => {
        const walk = document.createTreeWalker(node, NodeFilter.SHOW_TEXT), found = [];
        const range = document.createRange();
        while (walk.nextNode())
            for (const { index } of walk.currentNode.data.matchAll(/[!-~]/g)) {
                range.setStart(walk.currentNode, index);
                range.setEnd(walk.currentNode, index + 1);
                found.push(range.getBoundingClientRect().left);
            }
        return found;
    }"""
    initiative = page.locator(".rp-log li", has_text="Initiative").first
    for line in (initiative, page.locator(".rp-roster li > span").first, page.locator(".lead")):
        line.evaluate("(node) => (node.style.whiteSpace = 'nowrap')")
        assert line.evaluate(edges) == sorted(line.evaluate(edges))


def test_the_command_has_a_line_for_windows_only_if_it_must(page, batch, heist, tmp_path):
    visit(page, batch[0])
    assert not page.locator("#on-windows").count()
    assert "'" not in re.sub('".*?"', "", page.inner_text("#command"))
    path, name = tmp_path / "odd.html", "$ilk & co"
    tactics.run(heist, settings={"unit.rogue.name": name}, battles=1, jobs=1, report=path)
    visit(page, path)
    assert f"unit.rogue.name={name}" in shlex.split(page.inner_text("#command"))
    assert '--set ^"unit.rogue.name=$ilk ^& co^"' in page.inner_text("#on-windows")


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_ctrl_c_says_that_no_page_was_written(heist, tmp_path):
    agent, path = tmp_path / "stop.py", tmp_path / "never.html"
    agent.write_text(
        "import signal\nfrom tactics.extend import Agent\n"
        "class Stop(Agent):\n    def take_turn(self, view):\n"
        f"        signal.raise_signal({int(signal.SIGINT)})\n"
    )
    line = ["run", heist, "-j", "1", "--agent", f"rogue={agent}:Stop", "--report", path]
    done = subprocess.run(
        [sys.executable, "-m", "tactics", *line],
        cwd=Path(tactics.__file__).parents[1],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 130 and not path.exists()
    assert f"no page was written to {path}" in done.stderr
