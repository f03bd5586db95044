"""What a replay shows of viewpoints, large maps, the alarm and the first find."""

import re

import pytest

import tactics

from ..report.staged import GUARD, ROGUE, WARDEN, WIZARD, rounds, step
from .viewer import Viewer

SWORD = {"attacks": [{"name": "sword", "to_hit": 0, "damage": 7}]}
BLOW = step("guard", "attack", target="rogue", dice=[19])
PHONE = {"width": 360, "height": 700}
HALL = """
max_rounds = 6
objective = {{ team = "party", kind = "reach", exits = [[104, 0]] }}
map.grid = '''
{grid}
'''
unit = [
    {{ id = "rogue", team = "party", creature = "rogue", agent = "rusher", at = [40, 40] }},
    {guards}
]
"""


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """A fence keeps 40 guards, who are listed from the last, away from the rogue."""
    folder = tmp_path_factory.mktemp("large")
    guards = (
        f'{{ id = "guard{40 - n}", team = "guards", creature = "commoner", agent = "patrol", '
        f"at = [{2 * n}, 80] }},"
        for n in range(40)
    )
    grid = "\n".join(("#" if y == 78 else ".") * 105 for y in range(81))
    (folder / "hall.toml").write_text(HALL.format(grid=grid, guards="\n".join(guards)))
    tactics.play(folder / "hall.toml", report=folder / "hall.html")
    return (folder / "hall.html").as_uri()


@pytest.fixture(scope="module")
def embassy(tmp_path_factory):
    """A battle in which the alarm is rung and the loot is taken."""
    path = tmp_path_factory.mktemp("embassy") / "embassy.html"
    for battle in range(30):
        text = " ".join(event.text for event in tactics.play("embassy", battle=battle).events)
        if all(deed in text for deed in ("rings the alarm", "takes the loot", "is distracted")):
            return path.as_uri(), tactics.play("embassy", battle=battle, report=path)


def units_shown(page):
    tokens = page.locator(".rp-map [data-unit]")
    return sorted(map(int, tokens.evaluate_all("(all) => all.map((token) => token.dataset.unit)")))


def test_hit_points_are_fresh_beside_the_blow_in_every_viewpoint(replay):
    viewer = replay(BLOW, *rounds(1), rogue={"at": [11, 1]}, guard=SWORD)
    for name in ("Rogue", "Wizard", "Guard"):
        assert "20/20 hp" in viewer.as_known_to(name).at("Guard attacks").row("Rogue")
        assert "13/20 hp" in viewer.at("Damage 7").row("Rogue")
        assert viewer.page.inner_text(".rp-caption") == "Damage 7 (7): Rogue has 13 hp."


def test_a_viewpoint_has_its_check_a_lost_hit_and_being_walked_into(replay):
    steps = step("rogue", "hide"), step("rogue", "end-turn", dice=[20])
    steps += (step("guard", "attack", target="rogue", dice=[19, 1]),)
    dark = {"ground": {"ambient": "dark"}, "rules": "miss-chance"}
    viewer = replay(*steps, rogue={"at": [11, 1]}, guard=SWORD, **dark).as_known_to("Rogue")
    log = viewer.page.inner_text(".rp-log")
    assert "Rogue checks Stealth: 20" in log and "the hit is lost" in log
    steps = step("rogue", "hide"), step("rogue", "end-turn", dice=[20])
    viewer = replay(*steps, step("guard", "move", to="a"), rogue={"at": "a"}, **dark)
    assert "walks into Rogue" in viewer.as_known_to("Rogue").page.inner_text(".rp-log")


def test_the_fallen_see_nothing_more(replay, page):
    steps = BLOW, step("guard", "end-turn"), step("wizard", "move", to=[3, 1]), *rounds(1)
    viewer = replay(*steps, rogue={"at": [11, 1], "hp": 5}, guard=SWORD).as_known_to("Rogue")
    assert units_shown(page) == [ROGUE]
    assert "Wizard moves" not in page.inner_text(".rp-log")
    viewer.at("Guard attacks")
    assert units_shown(page) == [WIZARD, ROGUE, GUARD]


def test_a_sleeper_sees_nothing(replay, page):
    viewer = replay(step("wizard", "move", to=[3, 1]), *rounds(1), warden={"asleep": True})
    viewer.as_known_to("Warden")
    assert units_shown(page) == [WARDEN]
    assert "Guard" not in page.inner_text(".rp-panes")


def test_each_of_40_guards_wears_its_own_number(page, large):
    page.goto(large)
    rows = page.locator(".rp-roster li").evaluate_all(
        "(all) => all.map((row) => ['text', 'b'].map((tag) => row.querySelector(tag).textContent))"
    )
    assert rows == [["R", "Rogue"], *([f"G{n}", f"Guard {n}"] for n in range(40, 0, -1))]


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["Rogue", "Ranger", "Hall guard"], ["Ro", "Ra", "HG"]),
        (["Guard", "Guard", "Guard 1"], ["Ga", "Gb", "G1"]),
        (["Gardener", "Guard", "Gunner"], ["Ga", "Gb", "Gc"]),
        (["Guard 2", "Goblin 2", "7", "!"], ["Gu2", "Go2", "7", "?"]),
    ],
)
def test_labels_that_would_clash_never_borrow_a_number(page, large, names, labels):
    page.goto(large)
    assert (
        page.evaluate("(names) => tacticsMarks.labels(names.map((name) => ({name})))", names)
        == labels
    )


def test_the_camera_stays_on_the_rogue_under_rulers_that_stay_in_view(page, large):
    def in_view(part):
        view, box = (page.locator(each).bounding_box() for each in (".stage-view", part))
        pairs = (("x", "width"), ("y", "height"))
        return all(view[at] - box[size] < box[at] < view[at] + view[size] for at, size in pairs)

    page.set_viewport_size(PHONE)
    page.goto(large)
    viewer = Viewer(page)
    for moment in ("Rogue moves", "Guard 7 moves", "Round 3"):
        viewer.at(moment)
        assert in_view('.rp-map [data-unit="0"]')
        assert in_view(".stage-across") and in_view(".stage-down")
    assert page.locator(".stage-view").evaluate("(v) => Math.min(v.scrollLeft, v.scrollTop)") > 200
    page.select_option(".rp-camera", label="the turn")
    viewer.at("Guard 7 moves")
    assert in_view('.rp-map [data-unit="34"]') and not in_view('.rp-map [data-unit="0"]')


def test_the_alarm_the_carrier_and_a_distracted_guard_show(page, embassy):
    address, battle = embassy
    page.goto(address)
    viewer, ids = Viewer(page), [unit.id for unit in tactics.load("embassy").units]
    assert not page.inner_text(".rp-alarm") and viewer.count(":is(.rp-carried, .rp-ringing)") == 0
    for deed, mark in (("is distracted", '[data-badge="~"]'), ("takes the loot", ".rp-carried")):
        unit = ids.index(next(event.unit for event in battle.events if deed in event.text))
        assert viewer.at(deed).token(unit).locator(mark).count() == 1
    viewer.at("rings the alarm")
    assert page.inner_text(".rp-alarm").split()[-1] == page.inner_text(".rp-clock").split()[1]
    assert viewer.count(".rp-ringing") == 1


def test_floors_stairs_windows_and_cover_are_named(page, embassy):
    page.goto(embassy[0])
    assert page.locator(".rp-map .m-note").all_text_contents() == [
        *("A", "A", "Ground floor", "Upper floor")
    ]
    assert {"window", "half cover", "three-quarters cover", "has the loot", "distracted"} <= set(
        Viewer(page).legend()
    )


def test_the_first_find_has_a_mark_a_key_and_its_reason(page, embassy):
    address, battle = embassy
    page.goto(address)
    page.keyboard.press("f")
    finder = re.compile(
        r"(Porter|Hall guard|Steward|Cook|Captain) (?:sees|locates) (\w+) at (.*)\."
    )
    first = next(filter(None, (finder.fullmatch(event.text) for event in battle.events)))
    assert page.inner_text(".rp-caption") == first[0]
    assert f"{first[1]} finds {first[2]} at {first[3]} (" in page.inner_text(".rp-find")
    slider, mark = (page.locator(x).bounding_box() for x in (".rp-slider", ".rp-find-mark"))
    share = page.get_by_label("Time").evaluate("(slider) => slider.value / slider.max")
    assert mark["x"] - slider["x"] == pytest.approx(share * slider["width"], abs=16)
    page.select_option(".rp-viewpoint", label="Rogue")
    assert first[1] not in page.inner_text(".rp-find")


def test_a_phone_shows_all_of_a_long_roll(replay, page):
    page.set_viewport_size(PHONE)
    changes = {"ground": {"ambient": "dark"}, "guard": {"name": "The very " + "long " * 20}}
    steps = step("rogue", "hide", dice=[12]), step("rogue", "end-turn")
    replay(*steps, step("guard", "search", dice=[19]), **changes).at("searches")
    caption = page.locator(".rp-caption")
    assert caption.inner_text().endswith(".") and "long long" in caption.inner_text()
    assert caption.evaluate("(line) => line.scrollHeight <= line.clientHeight")
    assert caption.bounding_box()["height"] > 50
