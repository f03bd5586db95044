"""Who is told what of spells, climbs, barks and signals."""

import pytest

import tactics
from tactics.engine.events.magic import Teleported
from tactics.formats.building.encounter import build_encounter
from tactics.report.narration.lines import happenings
from tactics.study.results import Happening

from ..staged import GUARD, ROGUE, WARDEN, WIZARD, cast, recorded, rounds, step, written


@pytest.fixture
def logs(tmp_path):
    """Plays the steps, and gives each creature's lines and then the GM's."""

    def play(*steps, **changes):
        frames = recorded(written(tmp_path, list(steps), **changes))["frames"]
        told = [[] for _ in range(5)]
        for frame in frames:
            as_written = [(frame["text"], [*frame["known"], -1])] if "text" in frame else []
            for text, units in as_written + frame.get("reworded", []):
                for unit in units:
                    told[unit].append(text)
        return told

    return play


def mentions(lines, *words):
    return [line for line in lines if any(word in line for word in words)]


def test_an_enemy_sees_a_spell_cast_but_not_what_it_is(logs):
    told = logs(cast("invisibility", target="rogue"))
    words = "Wizard casts Invisibility on Rogue (level 2 slot, 1 hour)."
    for ally in (WIZARD, ROGUE):
        assert mentions(told[ally], "Invis") == [words, "Rogue turns invisible (Invisibility)."]
    assert mentions(told[GUARD], "cast", "nvisib") == [
        "Wizard casts a spell.",
        "Rogue turns invisible.",
    ]
    assert not mentions(told[WARDEN], "cast", "nvisib")


def test_a_spell_that_does_not_show_is_unknown_to_enemies_from_start_to_end(logs):
    told = logs(cast("guidance", target="rogue"), *rounds(10))
    assert told[ROGUE][-1] == told[WIZARD][-1] == "Wizard's Guidance ends (its time is up)."
    assert mentions(told[GUARD], "Guidance", "spell", "under") == ["Wizard casts a spell."]


def test_what_was_cast_beforehand_is_known_to_its_side_alone(logs):
    ward = {"spells": ["alarm"], "active_spells": [{"spell": "alarm", "to": [5, 2]}]}
    told = logs(step("rogue", "move", to=[4, 2]), guard=ward)
    assert "Guard has already cast Alarm at [5, 2] (level 1 slot, 8 hours)." in told[WARDEN]
    assert "Rogue sets off the Alarm at [4, 2]." in told[-1]
    assert mentions(told[ROGUE], "larm", "cast") == ["An alarm sounds."]
    assert not mentions(told[WARDEN], "sets off", "sounds")


def test_a_victim_knows_what_is_done_to_it(logs):
    told = logs(cast("faerie-fire", to="G", dice=[12]), *rounds(10))
    save = "Guard rolls its Dexterity save against {}: 12 + 0 = 12 against DC 13: failure."
    assert mentions(told[ROGUE], "Dexterity") == [save.format("Faerie Fire")]
    assert mentions(told[GUARD], "spell", "outlined", "Faerie") == [
        "Wizard casts a spell.",
        save.format("a spell"),
        "Guard is outlined.",
        "A spell on Guard ends.",
    ]


def test_both_sides_may_cast_the_same_spell(logs):
    told = logs(
        cast("light"),
        cast("light", unit="guard"),
        cast("light", target="rogue"),
        guard={"spells": ["light"]},
    )
    assert mentions(told[GUARD], "Light") == [
        "Guard casts Light on itself (1 hour).",
        "Guard is under Light.",
    ]
    assert "Wizard's Light ends (another spell takes its place)." in told[ROGUE]


def test_an_attacker_is_not_shown_a_save_to_concentrate(logs):
    bow = {"attacks": [{"name": "bow", "to_hit": 0, "damage": 4, "range": 100}]}
    shot = step("guard", "attack", target="wizard", dice=[15, 9])
    told = logs(cast("guidance", target="rogue"), shot, guard=bow)
    assert told[ROGUE][-2:] == [
        "Wizard rolls its Constitution save to keep concentrating: "
        "9 + 0 = 9 against DC 10: failure.",
        "Wizard's Guidance ends (concentration is lost).",
    ]
    assert "Damage 4 (4): Wizard has 16 hp." in told[GUARD]
    assert not mentions(told[GUARD], "concentrat", "Guidance")


def test_an_enemy_learns_where_a_teleport_ends_only_if_it_sees_the_place(logs):
    screen = {"wall": [{"points": [[4, 3], [9, 3], [9, 5]]}]}
    seen = logs(cast("misty-step", to=[5, 1]), ground=screen)
    assert mentions(seen[GUARD], "teleports", "vanishes") == ["Wizard teleports to [5, 1]."]
    unseen = logs(cast("misty-step", to=[4, 4]), ground=screen)
    assert mentions(unseen[GUARD], "teleports", "vanishes") == ["Wizard vanishes."]
    assert "Wizard teleports to [4, 4]." in unseen[ROGUE]


def test_a_teleport_is_a_step_with_both_words_and_a_square(tmp_path):
    encounter = build_encounter(tactics.load(written(tmp_path, [])))
    assert list(happenings(encounter, [Teleported(WIZARD, 3 * 20 + 5)])) == [
        Happening("step", "wizard", "Wizard teleports to [5, 3].", [5, 3])
    ]


def test_only_its_side_is_told_which_lock_a_spell_opens(logs):
    told = logs(cast("knock", to=[3, 4]), ground={"door": [{"at": [3, 4], "locked": 15}]})
    assert "The lock at [3, 4] springs open." in told[ROGUE]
    assert not mentions(told[GUARD], "lock")


@pytest.mark.parametrize(
    ("animal", "words"),
    [
        ({"creature": "mastiff"}, "Guard barks."),
        ({"creature": "owl"}, "Guard hoots."),
        ({"traits": ["animal"], "name": "Guinea fowl"}, "Guinea fowl cries out."),
    ],
)
def test_an_animal_makes_its_own_noise(logs, animal, words):
    assert words in logs(step("guard", "shout"), guard=animal)[ROGUE]


def test_a_signal_is_told_to_the_allies_who_get_it(logs):
    told = logs(step("rogue", "signal"))
    assert "Rogue gives the signal to Wizard." in told[-1]
    assert "Rogue gives the signal." in told[WIZARD]
    assert not mentions(told[GUARD], "signal")


def test_walking_out_of_an_aura_is_no_news_to_an_enemy(logs):
    told = logs(cast("pass-without-trace"), step("rogue", "dash", to=[9, 2]))
    assert "Rogue is no longer under Pass without Trace (too far from the caster)." in told[WIZARD]
    assert "Rogue moves to [9, 2]." in told[GUARD]
    assert not mentions(told[GUARD], "Trace")


def test_a_familiar_tells_its_master_whom_it_sees(logs):
    screen = {"wall": [{"points": [[2, 1], [2, 2], [1, 2]]}]}
    told = logs(
        step("rogue", "end-turn"),
        ground=screen,
        rogue={"familiar_of": "wizard"},
        wizard={"conditions": ["deafened"]},
    )
    assert "Rogue reports Guard at [12, 1] to Wizard." in told[WIZARD]
    assert not mentions(told[GUARD], "reports")
