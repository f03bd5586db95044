"""What scenes cannot show of spells: shared dice, what is told, and the odd corners."""

import pytest
from msgspec.structs import replace

from tactics.engine.events.magic import SpellEnded
from tactics.engine.model.actions import ATTACK, CAST, Action
from tactics.engine.model.change import Change
from tactics.engine.model.spell import POINT, Spell
from tactics.engine.steps import Step, play_step
from tactics.formats.specs.spell import SpellSpec
from tactics.study.exact.fingerprint import fingerprint

FIFTH, REVISED = "5e-2014", "5e-2024"
editions = pytest.mark.parametrize("rules", [FIFTH, REVISED])


def caster(*spells, **more):
    return {"spells": list(spells)} | more


def cast(played, who, number, at=None, on=None, slot=0, dice=()):
    """Gives the refusal. A die that the test did not foresee raises, as none has a face of 0."""
    unit = played.units[who]
    square, target = played.square(at) if at else -1, played.units[on].index if on else -1
    attacks = [attack.spell for attack in unit.creature.attacks]
    verb, item = (ATTACK, attacks.index(number)) if number in attacks else (CAST, number)
    step = Step(unit.index, "cast", dice=(*dice, 0))
    step.casting = Action(verb, square, target, item)
    step.casting.slot = slot
    return play_step(played.battle, step)


def endings(played):
    told = []
    played.battle.listener = lambda event: isinstance(event, SpellEnded) and told.append(event)
    return told


@editions
def test_a_burst_rolls_its_damage_once(scene, rules):
    played = scene(rules, "R......GH", R=caster("fireball"))
    assert cast(played, "R", 0, "G", dice=(1, 20, *[2] * 7, 3)) == ""
    assert (played.units["G"].hp, played.units["H"].hp) == (20 - 17, 20 - 8)


def test_all_in_a_burst_save_before_any_is_hurt(scene):
    """G's fall ends its Sleep, but S was still under it when the fire came."""
    played = scene(REVISED, "G..S......R", R=caster("fireball"), G=caster("sleep", hp=1))
    cast(played, "G", 0, "S", dice=(1,))
    played.do("S end-turn", 1)
    assert cast(played, "R", 0, "G", dice=(1, *[2] * 8)) == ""
    assert played.units["S"].hp == 20 - 16


@pytest.mark.parametrize(
    ("slots", "slot", "dice"), [([1, 1], 0, 8), ([1, 1], 4, 9), ([0, 1], 0, 9)]
)
def test_a_higher_slot_adds_dice_of_damage(scene, monkeypatch, slots, slot, dice):
    build = SpellSpec.build
    monkeypatch.setattr(
        SpellSpec,
        "build",
        lambda spec: build(replace(spec, per_slot=replace(spec.per_slot, dice=1))),
    )
    played = scene(FIFTH, "R......G", R=caster("fireball", slots=[0, 0, *slots]))
    assert cast(played, "R", 0, "G", slot=slot, dice=[1] * (1 + dice)) == ""
    assert (played.units["G"].hp, played.units["R"].spent) == (20 - dice, (dice - 5,))


def test_a_caster_who_falls_in_its_own_fire_keeps_its_keys(scene):
    played = scene(FIFTH, "R.G", R=caster("fireball", hp=1))
    played.units["R"].keys = (0,)
    cast(played, "R", 0, "G", dice=[1] * 10)
    assert (played.units["R"].hp, played.units["R"].keys) == (0, (0,))


CORNER = "R.....a#.\n######.#G\n######..."


def test_sleep_goes_in_straight_lines_and_fog_round_corners(scene):
    played = scene(FIFTH, CORNER, R=caster("sleep", "fog-cloud"), G={"hp": 1})
    assert cast(played, "R", 0, "a", dice=[8] * 5) == ""
    assert not played.units["G"].creature.asleep
    played.do("R end-turn")
    assert cast(played, "R", 1, "a") == ""
    assert played.battle.scenery.veils[0].holds(played.square("G"))


def test_a_higher_slot_saves_a_light_and_does_nothing_for_a_darkness(scene):
    for fire, dark, lasts in ((2, 2, False), (3, 2, True), (3, 3, True)):
        fiery, dusky = caster("faerie-fire", slots=[1] * 3), caster("darkness", slots=[1] * 3)
        played = scene(FIFTH, "R.S....G", R=fiery, S=dusky)
        assert cast(played, "R", 0, "G", slot=fire, dice=(1,)) == ""
        assert cast(played, "S", 0, "G", slot=dark) == ""
        assert played.units["G"].creature.outlined == lasts


@pytest.mark.parametrize(("grid", "lasts"), [("S.R...a", False), ("S...a#R", True)])
def test_darkness_dispels_a_later_light_but_not_through_a_wall(scene, grid, lasts):
    played = scene(FIFTH, grid, R=caster("light"), S=caster("darkness"))
    assert cast(played, "S", 0, "a") == cast(played, "R", 0) == ""
    assert (played.units["R"].glow is not None) == lasts


def test_a_spell_that_overcomes_its_own_caster_holds_nobody_after(scene, monkeypatch):
    stun = Change(("incapacitated",))
    spell = Spell("stun", 1, POINT, feet=30, radius=20, rounds=10, concentration=True, change=stun)
    monkeypatch.setattr(SpellSpec, "build", lambda _: spell)
    played = scene(FIFTH, "G.R", G=caster("sleep"))
    assert cast(played, "G", 0, "R") == ""
    assert [unit.effects for unit in played.units.values()] == [(), ()]


@pytest.mark.parametrize("spell", ["invisibility", "pass-without-trace"])
@pytest.mark.parametrize("way_out", ["leave", "fall"])
def test_nothing_is_told_of_a_spell_on_one_who_is_gone(scene, spell, way_out):
    played = scene(FIFTH, ">RG......S", {"kind": "reach"}, R=caster(spell, hp=1))
    cast(played, "R", 0)
    told = endings(played)
    if way_out == "leave":
        played.do("R end-turn").do("R disengage >").do("R leave")
    else:
        play_step(played.battle, Step(0, "attack", target=1, dice=(19, 19)))
    assert not played.units["R"].active and not played.battle.over
    assert (told, played.battle.state.castings) == ([], ())


def test_an_aura_leaves_with_its_caster_and_that_is_told_once(scene):
    played = scene(FIFTH, ">RS#G", {"kind": "reach"}, R=caster("pass-without-trace"))
    cast(played, "R", 0)
    assert played.units["S"].creature.stealth == 10
    told = endings(played)
    played.do("R move >").do("R leave")
    assert (len(told), played.units["S"].creature.stealth) == (1, 0)


def test_a_fork_knows_of_just_the_lights_that_its_battle_does(scene):
    played = scene(FIFTH, "RS..G", R=caster("light", light="torch"), ambient="dark")
    for _ in range(2):
        played.do("S wait")
        cast(played, "R", 0)
        assert fingerprint(played.battle.fork()) == fingerprint(played.battle)


def test_range_and_touch_are_to_the_nearest_square_of_a_large_body(scene):
    played = scene(FIFTH, "S...#G\n..R.##", R=caster("guidance"), S={"size": "large"})
    assert cast(played, "R", 0, on="S") == ""
    big = caster("minor-illusion", size="large")
    assert cast(scene(FIFTH, "R......ab#G\n.........##", R=big), "R", 0, "a") == ""
    assert "range" in cast(scene(FIFTH, "R......ab#G\n.........##", R=big), "R", 0, "b")


def test_an_aura_reaches_any_square_of_a_large_ally(scene):
    grid = "S......R#G\n........##"
    played = scene(FIFTH, grid, R=caster("pass-without-trace"), S={"size": "large"})
    cast(played, "R", 0)
    assert played.units["S"].creature.stealth == 10


def test_others_look_again_at_an_ally_whom_an_aura_comes_to(scene, tmp_path):
    veil = tmp_path / "veil.toml"
    veil.write_text(
        'name = "Veil"\nlevel = 2\ntarget = "self"\nradius = 10\nduration = "1 hour"\n'
        'gives = { conditions = ["invisible"] }\n'
    )
    played = scene(FIFTH, "R..a.S...G", R=caster(str(veil)), ambient="bright")
    assert cast(played, "R", 0) == ""
    assert played.level("G", "S") == "seen"
    assert played.do("R move a").level("G", "S") == "located"
