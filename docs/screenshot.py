"""Retakes the README's picture with the Chromium on PATH: python -m docs.screenshot"""

import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

import tactics

if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder, "manor.html")
        tactics.compare("manor", report=report)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1100, "height": 900})
        page.goto(report.as_uri())
        page.add_style_tag(content="main > section:not(#finding, #heat) { display: none }")
        picture = Image.open(BytesIO(page.screenshot(full_page=True)))
    small = picture.quantize(256, Image.Quantize.FASTOCTREE)
    small.save(Path(__file__).with_name("report.png"), optimize=True)
