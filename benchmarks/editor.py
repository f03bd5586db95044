"""How quickly the editor answers, in the Chromium on PATH: python benchmarks/editor.py"""

import shutil
import signal
import subprocess
import sys
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import monotonic

from playwright.sync_api import sync_playwright

MAPS = {"manor": "manor", "105x81": str(Path(__file__).with_name("heist-105x81.toml"))}
EDITS = 12
ROUGH = 30  # battles, which put success within about 15 points
FRAMES = """() => {
  window.frames_ = [];
  let last = performance.now();
  const note = (now) => (frames_.push(now - last), (last = now), requestAnimationFrame(note));
  window.noting ??= requestAnimationFrame(note);
}"""


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def timed_edit(page, act):
    """Seconds until it is drawn, and until there are rough odds."""
    text = page.input_value("#text")
    page.wait_for_timeout(500)
    began = monotonic()
    act()
    page.wait_for_function("old => document.getElementById('text').value !== old", arg=text)
    drawn = monotonic() - began
    page.wait_for_function(f"() => document.getElementById('odds').dataset.battles >= {ROUGH}")
    return drawn, monotonic() - began


def edits(page):
    """Perception leaves the map as the workers know it, and a lamp makes them study it again."""
    times = {"a guard's Perception": [], "a lamp's reach": []}
    for (piece, key), taken in zip(
        [("unit/2", "perception"), ("lamp", "bright")], times.values(), strict=True
    ):
        page.mouse.click(*middle(page.locator(f'[data-piece*="{piece}"]').first))
        field = page.locator(f"#picked [data-key={key}] input")
        for number in range(EDITS // 2):
            field.fill(str(3 + 2 * number))
            taken.append(timed_edit(page, lambda: page.keyboard.press("Enter")))
    return times


def frames(page):
    """Milliseconds between frames, while battles are being played."""
    x, y = middle(page.locator('[data-piece="unit/2"]'))

    def sweep(button):
        page.mouse.move(x, y)
        page.mouse.down(button=button)
        for offset in (-150, 150, 0):
            page.mouse.move(x + offset, y + offset / 3, steps=25)
        page.mouse.up(button=button)

    def zoom():
        for turn in [-100] * 10 + [100] * 5:
            page.mouse.wheel(0, turn)

    found = {}
    for name, act in {
        "drag": lambda: sweep("left"),
        "zoom": zoom,
        "pan": lambda: sweep("right"),
    }.items():
        page.evaluate(FRAMES)
        act()
        found[name] = page.evaluate("frames_.slice(1)")
    return found


def measure(browser, scenario):
    with TemporaryDirectory() as folder:
        source = scenario if scenario == "manor" else shutil.copy(scenario, folder)
        command = [sys.executable, "-m", "tactics", "edit", source, "--no-browser"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as editor:
            try:
                page = browser.new_page(viewport={"width": 1440, "height": 860})
                page.set_default_timeout(60_000)
                page.goto(editor.stdout.readline().split()[1])
                return edits(page), frames(page)
            finally:
                editor.send_signal(signal.SIGINT)


def timings():
    """By what was timed: milliseconds on each of the maps."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        (small, small_frames), (large, large_frames) = (measure(browser, m) for m in MAPS.values())
    rows = {}
    for name in small:
        for part, until in enumerate(("drawn", f"{ROUGH} battles")):
            rows[f"{name}: {until}"] = [
                1000 * median(t[part] for t in side[name]) for side in (small, large)
            ]
    for name in small_frames:
        sides = small_frames[name], large_frames[name]
        rows[f"{name}: median frame"] = list(map(median, sides))
        rows[f"{name}: 9th decile"] = [quantiles(side, n=10)[-1] for side in sides]
    return rows


def main():
    rows = timings()
    print(f"{'Milliseconds':42}{'manor':>8}{'105x81':>8}{'ratio':>8}")
    for name, (first, second) in rows.items():
        print(f"{name:42}{first:8.0f}{second:8.0f}{second / first:8.1f}")


if __name__ == "__main__":
    main()
