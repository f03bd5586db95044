"""Retakes the README's pictures with the Chromium on PATH: python -m docs.screenshot"""

import shutil
import signal
import subprocess
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

import tactics


def report(browser, folder):
    path = Path(folder, "manor.html")
    tactics.compare("manor", report=path)
    page = browser.new_page(viewport={"width": 1100, "height": 900})
    page.goto(path.as_uri())
    page.add_style_tag(content="main > section:not(#finding, #heat) { display: none }")
    return page.screenshot(full_page=True)


def editor(browser, folder):
    """The captain is dragged from his lantern to the room before the loot."""
    command = ["tactics", "edit", "manor", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(server.stdout.readline().split()[1])
            box = page.locator("#surface").bounding_box()
            size = box["width"] / 36
            for (x, y), button in (((18, 15), page.mouse.down), ((21, 7), page.mouse.up)):
                page.mouse.move(box["x"] + (x + 0.5) * size, box["y"] + (y + 0.5) * size, steps=2)
                button()
            page.wait_for_selector("#odds[data-done=true] .change", timeout=300_000)
            return page.screenshot()
        finally:
            server.send_signal(signal.SIGINT)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for take in (report, editor):
            picture = Image.open(BytesIO(take(browser, folder)))
            small = picture.quantize(256, Image.Quantize.FASTOCTREE)
            small.save(Path(__file__).with_name(f"{take.__name__}.png"), optimize=True)
