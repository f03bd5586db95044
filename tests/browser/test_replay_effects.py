"""Spells, large bodies, climbs and chains in the replay viewer."""

import json
from pathlib import Path

import pytest

from ..report.staged import GUARD, ROGUE, WIZARD, cast, rounds, step
from .viewer import BOX


def test_a_spell_shows_with_its_end_its_keeper_and_the_slot(replay):
    viewer = replay(cast("invisibility", target="rogue"), *rounds(1), cast("fog-cloud", to="d"))
    assert "slots 1st 4/4, 2nd 3/3" in viewer.at("Wizard sees").row("Wizard")
    viewer.at("turns invisible")
    held = "under Wizard's Invisibility (60 min left, or until it attacks or casts)"
    assert held in viewer.row("Rogue")
    assert "concentrating on Invisibility (60 min left) · slots 1st 4/4, 2nd 2/3" in viewer.row(
        "Wizard"
    )
    assert "rp-invisible" in viewer.looks(ROGUE)
    assert viewer.token(WIZARD).locator(".rp-concentrating").count() == 1
    assert {"invisible", "under a spell", "concentrating"} <= set(viewer.legend())
    viewer.at("Invisibility ends")
    assert "rp-invisible" not in viewer.looks(ROGUE)
    assert "nvisib" not in viewer.row("Rogue") + viewer.row("Wizard")


def test_rounds_count_down_to_the_end(replay):
    viewer = replay(cast("faerie-fire", to="G", dice=[1]), *rounds(10))
    for moment, left in [("is outlined", "10 rounds left"), ("Round 10", "1 round left")]:
        assert f"Faerie Fire ({left})" in viewer.at(moment).row("Guard")
    assert "Faerie Fire (ends this round)" in viewer.at("Round 11").row("Guard")
    assert "rp-outlined" in viewer.looks(GUARD)
    assert "rp-outlined" not in viewer.at("Faerie Fire ends").looks(GUARD)


def test_the_newer_sleep_first_incapacitates(replay):
    steps = cast("sleep", to="G", dice=[1]), step("guard", "end-turn", dice=[1])
    viewer = replay(*steps, rules="5e-2024")
    badge = viewer.token(GUARD).locator(".rp-badge")
    assert "is shaken or saves" in viewer.at("is incapacitated").row("Guard")
    assert badge.text_content() == "\N{EN DASH}"
    assert "saves" not in viewer.at("falls unconscious").row("Guard")
    assert "unconscious" in viewer.row("Guard") and "asleep" not in viewer.row("Guard")
    assert badge.text_content() == "Z"


@pytest.mark.parametrize(
    ("spell", "kind", "radius", "left"),
    [
        ("fog-cloud", "fog", 4, "60 min left"),
        ("darkness", "darkness", 3, "10 min left"),
        ("silence", "silence", 4, "10 min left"),
    ],
)
def test_an_area_is_drawn_from_its_casting_to_its_end(replay, spell, kind, radius, left):
    viewer = replay(cast(spell, to="b"), *rounds(1), cast("guidance"))
    area = f'[data-area="{kind}"]'
    viewer.at("Wizard casts")
    inside = [x for x in range(20) if viewer.fills(area, x, 2)]
    assert inside == list(range(10 - radius, 10 + radius + 1))
    assert viewer.page.locator(".rp-tag text").last.text_content() == left
    assert "until concentration is lost" in viewer.page.inner_text(".rp-area")
    assert viewer.at("another spell").count(area) == 0


def test_a_creature_knows_neither_an_enemys_ward_nor_a_veil_that_it_has_not_met(replay):
    ward = {"active_spells": [{"spell": "alarm", "to": [5, 2]}]}
    viewer = replay(cast("fog-cloud", to="c"), *rounds(1), wizard=ward)
    assert viewer.count("[data-area]") == viewer.as_known_to("Rogue").count("[data-area]") == 2
    assert viewer.as_known_to("Warden").count("[data-area]") == 0
    assert viewer.as_known_to("Guard").count("[data-area]") == viewer.count("[data-area=fog]") == 1
    shown = viewer.page.inner_text(".rp-panes") + viewer.page.text_content(".rp-map")
    secrets = ("Alarm", "Fog Cloud", "min left", "slots", "concentrating")
    assert [word for word in secrets if word in shown] == []


def test_spells_on_an_enemy_show_only_while_it_is_seen(replay):
    screen = {"wall": [{"points": [[9, 3], [17, 3]]}]}
    steps = (
        cast("guidance", unit="guard"),
        cast("faerie-fire", to="G", dice=[1]),
        *rounds(1),
        step("guard", "move", to=[8, 3]),
        *rounds(1),
        step("guard", "move", to=[14, 4]),
    )
    viewer = replay(*steps, ground=screen, guard={"spells": ["guidance"]}, rogue={"at": [16, 2]})
    viewer.as_known_to("Rogue")
    assert "in sight" not in viewer.row("Guard") and "Faerie" not in viewer.row("Guard")
    assert "rp-outlined" not in viewer.looks(GUARD)
    assert "Faerie Fire" in viewer.at("is outlined").row("Guard")
    assert "Guidance" not in viewer.row("Guard")


def test_a_spells_light_lights_the_map(replay):
    viewer = replay(cast("light"), ground={"ambient": "dark"})

    def row():
        dark, dim = ([viewer.fills(k, x, 1) for x in range(1, 12)] for k in (".m-dark", ".m-dim"))
        return "".join("`" if a else "," if b else "." for a, b in zip(dark, dim, strict=True))

    assert row() == ".....,,,,``"  # bright for 20 ft, and dim for 20 more
    viewer.at("Wizard casts")
    assert row() == "`" * 11


def test_tokens_follow_a_teleport_a_climb_and_a_fall(replay):
    ground = {
        "wall": [{"points": [[2, 1], [2, 5]], "climb_dc": 12, "blocks_sight": False}],
        "drop": [{"from": [2, 2], "to": [16, 4], "feet": 20}],  # too far to walk instead
    }
    steps = (
        cast("misty-step", to="c"),
        step("rogue", "move", to=[2, 2], dice=[11]),
        step("rogue", "move", to=[2, 2], dice=[12]),
        *rounds(1),
        step("rogue", "move", to=[16, 4], dice=[3, 4]),
    )
    viewer = replay(*steps, ground=ground)
    assert viewer.at("Wizard casts").box(WIZARD) == [1, 1, 2, 2]
    assert viewer.at("teleports").box(WIZARD) == [1, 4, 2, 5]
    assert viewer.page.inner_text(".rp-caption") == "Wizard teleports to [1, 4]."
    assert viewer.at("DC 12: success").box(ROGUE) == [1, 2, 2, 3]
    assert viewer.at("to [16, 4]").box(ROGUE) == [16, 4, 17, 5]
    assert "20/20 hp" in viewer.row("Rogue")
    assert "13/20 hp · prone" in viewer.at("Rogue falls 20 ft").row("Rogue")
    assert "13/20 hp" in viewer.as_known_to("Guard").row("Rogue")
    assert viewer.page.locator(".rp-map .m-note").all_text_contents() == ["DC 12", "20 ft"]
    assert {"fence to climb (DC 12)", "top of a drop", "foot of a drop"} <= set(viewer.legend())


@pytest.mark.parametrize(("size", "span"), [("large", 2), ("huge", 3)])
def test_a_large_creature_fills_its_squares(replay, size, span):
    viewer = replay(step("guard", "move", to=[9, 1]), guard={"size": size})
    assert viewer.box(GUARD) == viewer.as_known_to("Rogue").box(GUARD) == [9, 1, 9 + span, 1 + span]


def test_a_chain_shows_to_those_who_see_the_creature(replay):
    viewer = replay(step("rogue", "end-turn"), guard={"chain": 10}, warden={"chain": 5})
    assert viewer.count(".m-chain") == 2 and "a chain's reach" in viewer.legend()
    assert viewer.as_known_to("Rogue").count(".m-chain") == 1
    assert viewer.page.locator(".rp-map .m-chain").evaluate(BOX) == [10, 1, 15, 4]


def test_effects_fit_a_phone_and_a_spells_name_stays_text(replay, page, tmp_path):
    name = "<img src=x onerror=alert(1)>" + "W" * 30
    keys = 'level = 1\ntarget = "point"\nrange = 60\nradius = 5\nduration = 3\narea = "fog"'
    (tmp_path / "mist.toml").write_text(f'name = "{name}"\n{keys}')
    page.set_viewport_size({"width": 360, "height": 700})
    viewer = replay(cast("mist", to="b"), *rounds(1), wizard={"spells": ["mist.toml"]})
    assert viewer.row(name) == f"{name} cast by Wizard · 2 rounds left"
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_recording_from_before_spells_still_opens(replay, page):
    stored = json.loads((Path(__file__).parent / "format-1.json").read_text())
    viewer = replay(stored=stored)
    lines = [frame["text"] for frame in stored["frames"] if "text" in frame]
    assert page.locator(".rp-log li").count() == len(lines)
    assert page.inner_text(".rp-caption") == lines[-1]
    assert viewer.at("Round 1").as_known_to("Rogue").box(0) == [1, 2, 2, 3]
    assert viewer.box(1) == [12, 1, 13, 2]
