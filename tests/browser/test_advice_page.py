import re

import pytest

import tactics

from ..study.advising.planted import ONE_LAMP, VAULT, saved
from .test_report_page import ODD, press, visit


def advised(page, folder, text, **options):
    path = folder / "advice.html"
    advice = tactics.advise(saved(folder, text), battles=40, jobs=1, report=path, **options)
    visit(page, path)
    return advice


def place(pin):
    x, y = re.search(r"translate\((\S+) (\S+)\)", pin.get_attribute("transform")).groups()
    return [int(float(x)), int(float(y))]


def test_each_way_is_drawn_with_its_odds_and_dcs(page, tmp_path):
    advice = advised(page, tmp_path, VAULT)
    assert page.locator("#ways .way").count() == len(advice.ways) == 2
    for shown, way in zip(page.locator("#ways .way").all(), advice.ways, strict=True):
        line = shown.locator(".way-line:not(.way-out)").get_attribute("d")
        squares = [int(float(number)) for number in line[1:].split()]
        assert squares == [number for square in way.path[0] for number in square]
        assert [place(pin) for pin in shown.locator(".way-dc").all()] == [way.dcs[0].at, [12, 3]]
        assert f"DC {way.dcs[0].dc} to {way.dcs[0].what}" in shown.inner_text()
        assert "Success 100%" in shown.inner_text()
    press(page, "#heat", "Way 2")
    assert page.locator("#heat-squares rect").count() > 10


@pytest.mark.parametrize("width", [1200, 360])
def test_the_break_the_changes_and_the_solution_show(page, tmp_path, width):
    page.set_viewport_size({"width": width, "height": 700})
    options = {"settings": {"unit.sentry.name": ODD}, "target": {"success": 1}}
    advice = advised(page, tmp_path, ONE_LAMP, **options)
    assert place(page.locator(".way-break")) == [9, 1]
    assert f"where {ODD} finds them" in page.inner_text("#ways")
    letter = page.locator("#changes .signed", has_text="Put out the lamp").locator(".letter")
    assert place(page.locator(".change-pin", has_text=letter.inner_text())) == [9, 3]
    assert advice.solution.description in page.inner_text("#solution")
    assert page.locator("#levels .bars").first.locator(".bar").count() == 3
    assert page.inner_text("#command").startswith("tactics advise ")
    assert page.evaluate("document.documentElement.scrollWidth") == width
