import json
import re
from collections import Counter

import pytest
from typer.testing import CliRunner

import tactics
from tactics.cli.app import app

RULES = ["5e-2014", "listen-spot"]
BATTLES = 10
ODD = "</script><b>\"Ж'&amp; [red]影[/] {{7*7}}"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "manor.html"
    tactics.compare("manor", battles=BATTLES, rules=RULES, jobs=1, report=path)
    return path


def visit(page, path):
    page.goto(path.as_uri())
    page.wait_for_selector("#replay-viewer svg")


def press(page, section, label):
    page.locator(section).get_by_role("button", name=label, exact=True).click()


def heat(page):
    squares = page.locator("#heat-squares [data-count]").evaluate_all(
        "all => all.map(e => [e.x.baseVal.value | 0, e.y.baseVal.value | 0, +e.dataset.count])"
    )
    return {(x, y): count for x, y, count in squares}


def test_each_heat_map_holds_the_steps_that_play_narrates(page, report):
    visit(page, report)
    for rules in reversed(RULES):
        press(page, "#heat", rules)
        assert heat(page) == Counter(
            tuple(event.at)
            for battle in range(BATTLES)
            for event in tactics.play("manor", rules=rules, battle=battle).events
            if event.kind == "step" and event.unit == "rogue"
        )
    metrics = tactics.run("manor", battles=BATTLES, jobs=1).results[0].metrics
    press(page, "#heat", "Are found")
    assert sum(heat(page).values()) == round(BATTLES * (1 - metrics["undetected"].mean))


def test_a_replay_is_the_battle_that_its_caption_names(page, report):
    visit(page, report)
    press(page, "#replays", "listen-spot")
    assert page.locator('#found [data-batch="1"]').is_visible()
    assert page.locator('#found [data-batch="0"]').is_hidden()
    page.locator("#replay-caption").evaluate("caption => caption.replaceChildren()")
    press(page, "#replays", "Longest battle")
    played = [tactics.play("manor", rules="listen-spot", battle=n) for n in range(BATTLES)]
    rounds = max(each.rounds for each in played)
    caption = page.locator("#replay-caption", has_text=f"in round {rounds},").inner_text()
    replay = played[int(re.match(r"Battle (\d+)", caption)[1])]
    assert f"{replay.outcome} in round {replay.rounds}," in caption

    page.locator(".rp-viewpoint").select_option(label="Rogue")
    page.locator(".rp").press("End")
    page.locator(".rp-viewpoint").select_option(index=0)
    ended_at = {event.unit: event.at for event in replay.events if event.kind == "step"}
    units = tactics.load("manor").units
    guards = {
        f"{u.title()} at {ended_at[u.id]}" for u in units if u.id in ended_at.keys() - {"rogue"}
    }
    assert guards and guards <= set(page.locator(".rp-map title").all_text_contents())


def test_it_fits_a_phone_in_both_themes(page, report):
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")
    visit(page, report)
    for summary in page.locator("section > details > summary").all():
        summary.click()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    red = "parseInt(getComputedStyle(document.body).backgroundColor.slice(4))"
    assert page.evaluate(red) < 50
    page.click("#theme")
    assert page.evaluate(red) > 200


def test_odd_names_show_as_typed(page, tmp_path):
    house, path = tmp_path / "house.toml", tmp_path / "odd.html"
    name = json.dumps(ODD, ensure_ascii=False)
    house.write_text(f'extends = "5e-2024"\nname = {name}', encoding="utf-8")
    arguments = ["compare", "manor", "-n", "4", "-j", "1", "--rules", f"5e-2014,{house}"]
    arguments += ["--set", f"unit.guards.name={name}", "--set", "rules.earshot=35"]
    printed = CliRunner().invoke(app, [*arguments, "--report", str(path)], env={"COLUMNS": "200"})
    assert ODD in printed.output
    visit(page, path)
    press(page, "#found", ODD)
    press(page, "#replays", "Longest battle")
    page.wait_for_selector("#replay-viewer svg")
    for section in ("#metrics", "#undetected", '#found [data-batch="1"]', "#replay-viewer"):
        assert ODD in page.locator(section).inner_text()
    assert page.locator("script").count() == 2


def test_a_tuning_shows_both_casts(page, tmp_path):
    found = tactics.tune("manor", budget=200, jobs=1, report=tmp_path / "tune.html")
    visit(page, tmp_path / "tune.html")
    assert ("No real gain" in page.inner_text("#finding")) != found.sides[0].improved
    before = heat(page)
    press(page, "#heat", "After")
    assert (heat(page) != before) == found.sides[0].improved


def test_a_tournament_shows_the_leaders_match(page, tmp_path):
    path = tmp_path / "tournament.html"
    sides = {"intruders": "random,ghost", "guards": "patrol"}
    played = tactics.tournament("manor", rules="5e-2014", battles=12, jobs=1, report=path, **sides)
    visit(page, path)
    success = f"{played.matrix['ghost']['patrol'].mean:.1%}"
    assert page.locator(".matrix td").first.inner_text().startswith(success)
    assert page.locator("#metrics .value").first.inner_text().startswith(success)


def test_a_robust_comparison_has_every_pair_and_level_and_fits_a_phone(page, tmp_path):
    path, house = tmp_path / "robust.html", tmp_path / "house.toml"
    house.write_text(f'extends = "5e-2014"\nname = {json.dumps(ODD)}\n', encoding="utf-8")
    options = {"battles": 2, "jobs": 1, "settings": {"max_rounds": 20}, "report": path}
    tactics.compare("crypt", robust=True, rules=[*RULES, house], **options)
    page.set_viewport_size({"width": 375, "height": 700})
    visit(page, path)
    assert page.locator("#orderings details").count() == 3
    assert page.locator("#conditions td").count() == 9 * 3
    assert page.locator("#conditions tr").first.locator("th").last.inner_text() == ODD
    assert "--robust" in page.locator("#command").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_a_sweep_draws_a_curve_for_each_ruleset_on_the_metrics_own_scale(page, tmp_path):
    path = tmp_path / "sweep.html"
    options = {"metric": "rounds", "battles": 4, "jobs": 1, "report": path}
    swept = tactics.sweep("crypt", rules=RULES, vary={"max_rounds": [12, 20]}, **options)
    visit(page, path)
    top = float(page.locator("#sweep .y-axis span").first.inner_text())
    curves = page.locator("#sweep .lines polyline").all()
    heights = [point for each in curves for point in each.get_attribute("points").split()]
    drawn = [top * (1 - float(point.split(",")[1]) / 100) for point in heights]
    assert drawn == pytest.approx([c.metrics["rounds"].mean for c in swept.results], abs=0.05)
