"""A tab of the Chromium on PATH, which must stay quiet and offline, and a replay in it."""

import os
import shutil

import pytest

import tactics
from tactics.report.html import replay_page

from ..report.staged import recorded, written
from .viewer import Viewer

NAMES = ("chromium", "chromium-browser", "google-chrome")


def missing(reason):
    if os.environ.get("TACTICS_REQUIRE_BROWSER") == "1":
        pytest.fail(f"TACTICS_REQUIRE_BROWSER is set, but {reason}")
    pytest.skip(reason)


@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, NAMES)), None)
    if not found:
        missing(f"no browser is on PATH (looked for {', '.join(NAMES)})")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("playwright is not installed")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(
            executable_path=found, args=["--disable-gpu", "--disable-quic"]
        )
        yield launched
        launched.close()


@pytest.fixture
def page(browser):
    """Open a file with `page.goto(path.as_uri())`. Any other request, or any error, fails."""
    context = browser.new_context(viewport={"width": 1200, "height": 900}, offline=True)
    tab = context.new_page()
    tab.set_default_timeout(15_000)
    faults = []

    def on_console(message):
        if message.type == "error":
            faults.append(f"console: {message.text}")

    def on_request(request):
        if not (request.is_navigation_request() and request.url.startswith("file:")):
            faults.append(f"request: {request.url}")

    tab.on("console", on_console)
    tab.on("request", on_request)
    tab.on("pageerror", lambda error: faults.append(f"exception: {error}"))
    yield tab
    tab.evaluate("0")  # lets the last events arrive
    context.close()
    assert not faults


@pytest.fixture
def replay(page, tmp_path, monkeypatch):
    """Opens the page of these steps, or of a stored recording, at its last moment."""

    def opened(*steps, stored=None, **changes):
        path = written(tmp_path, list(steps), **changes)
        monkeypatch.setattr(replay_page, "record", lambda *_: stored or recorded(path))
        replay_page.write_replay(tmp_path / "hall.html", tactics.load(path), 1, 0)
        page.goto((tmp_path / "hall.html").as_uri())
        page.keyboard.press("End")
        return Viewer(page)

    return opened
