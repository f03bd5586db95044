"""The wording of attacks, routines and senses, as books vary it. The stat blocks are invented."""

import json

import pytest
from msgspec.structs import astuple

import tactics

from ..samples import monster, write

MELEE = "Melee Weapon Attack: +2 to hit, reach 5 ft., one target. Hit: "
RANGED = "Ranged Weapon Attack: +2 to hit, range 30/60 ft., one target. Hit: 3 (1d6) damage."
D6 = (1, 6, 1)


def armed(*actions, **changes):
    listed = [{"name": name, "desc": prose} | dict(*more) for name, prose, *more in actions]
    plain = {"special_abilities": [], "speed": {"walk": 30}, "armor_class": 12}
    return monster(actions=listed, **plain | changes)


@pytest.mark.parametrize(
    ("prose", "attacks"),
    [
        ("Melee Weapon Attack: +4 to hit, 10 ft., one target, 4 (1d6+1) cold.", [(10, 0, 0, 0)]),
        ("Melee Weapon Attack: +4 to hit 10' 1 tgt 4 (1d6+1) acid damage", [(10, 0, 0, 0)]),
        ("_Melee Weapon Attack:_+4 to hit, reach 5. ft. _Hit:_ 4 (1d6+1) damage", [(5, 0, 0, 0)]),
        ("Melee Weapon Attack. +4 to hit, range 10 ft. Hit: 1d6 + 1 fire damage", [(10, 0, 0, 0)]),
        ("+4 to hit, reach 5 ft., one target. Hit: 4 (1d6 + 1) damage.", [(5, 0, 0, 0)]),
        (
            "Melee Attack Roll: +4 (with Advantage if it is Prone), reach 5 ft. 4 (1d6 + 1) Fire",
            [(5, 0, 0, 0)],
        ),
        ("Ranged Weapon Attack: +4 to hit 80/320' one target 4 (1d6+1) damage.", [(0, 80, 320, 0)]),
        ("Ranged Spell Attack: +4 to hit, 60 ft., one target, 4 (1d6+1) force.", [(0, 60, 60, 0)]),
        (
            "Melee or Ranged Weapon Attack: +4 to hit 5 ft. or range 20/60' 4 (1d6+1) damage.",
            [(5, 0, 0, 0), (0, 20, 60, 5)],
        ),
        (
            "Melee or Ranged Spell Attack: +4 to hit, reach 5 ft. or range 60/120' 4 (1d6+1)",
            [(5, 0, 0, 0), (0, 60, 120, 0)],
        ),
        (
            "Melee or Ranged Attack Roll: +4, reach 5 ft. or range 120 ft. Hit: 4 (1d6 + 1) Force",
            [(5, 0, 0, 0), (0, 120, 120, 0)],
        ),
        (
            "Melee Attack Roll: +4, reach 5 ft. The target is held, and takes 4 (1d6 + 1) a turn.",
            [],
        ),
        ("It casts a spell (+4 to hit with spell attacks), for 4 (1d6 + 1) damage.", []),
    ],
)
def test_rolls_and_distances(stat_block, prose, attacks):
    creature, _ = stat_block(armed(("Lash", prose)))
    assert [(a.reach, *a.range, a.uses) for a in creature.attacks] == attacks
    assert {(a.to_hit, a.damage) for a in creature.attacks} <= {(4, D6)}


@pytest.mark.parametrize(
    ("hit", "damage", "with_advantage"),
    [
        ("4 (1d6 + 1) cold damage and 7 (2d6) fire damage.", (3, 6, 1), 0),
        ("4 (1d6+1) piercing damage + 3 (1d6) cold and 3 (1d6) poison.", (3, 6, 1), 0),
        ("4 (1d6 + 1) damage and 7 (2d6) ongoing fire damage.", D6, 0),
        ("4 (1d6 + 1) damage, and it must make a DC 9 save or take 7 (2d6) fire damage.", D6, 0),
        (
            "4 (1d6 + 1) damage, or 5 (1d8 + 1) damage if in two hands, plus 3 (1d6) fire.",
            (2, 6, 1),
            0,
        ),
        ("4 (1d6 + 1) damage, or 2 (1d4) damage plus 3 (1d6) fire damage if it is hurt.", D6, 0),
        (
            "4 (1d6 + 1) damage, plus 2 (1d4) damage if the attack roll had Advantage.",
            D6,
            (1, 4, 0),
        ),
        (
            "4 (1d6 + 1) damage, or 11 (3d6 + 1) damage if the attack is made with advantage.",
            D6,
            (2, 6, 0),
        ),
    ],
)
def test_parts_of_damage(stat_block, hit, damage, with_advantage):
    (attack,) = stat_block(armed(("Lash", MELEE + hit)))[0].attacks
    assert (attack.damage, attack.advantage_damage) == (damage, with_advantage or (0, 0, 0))


@pytest.mark.parametrize(("unseen", "down"), [(["invisible"], 1 - 0.35**2), ([], 0)])
def test_the_extra_damage_is_dealt_only_with_advantage(tmp_path, unseen, down):
    sling = RANGED.replace(
        "3 (1d6) damage", "1 damage, plus 9 damage if the attack roll had Advantage"
    )
    write(tmp_path, json.dumps(armed(("Sling", sling))), "m.json")
    scene = f"""
        map.grid = "R..G"
        unit = [
            {{id = "r", team = "a", creature = "commoner", at = "R", hp = 10}},
            {{id = "g", team = "b", creature = "m.json", at = "G", conditions = {unseen}}},
        ]
        step = [{{unit = "g", do = "attack", target = "r"}}]
        expect = {{down.r = {down}}}
    """
    assert tactics.check(write(tmp_path, scene)).scenes[0].passed


def test_the_printed_average_checks_the_dice(stat_block):
    creature, said = stat_block(armed(("Lash", MELEE + "9 (1d6 + 1) damage.")))
    assert (creature.attacks[0].damage, said) == (D6, "Lash rolls 1d6 + 1, whose average is not 9")
    creature, said = stat_block(armed(("Lash", MELEE + "9 (1d6 + PB) damage.")))
    assert creature.attacks[0].damage == (0, 0, 9) and "does its average of 9" in said


@pytest.mark.parametrize(
    ("name", "fields", "uses"),
    [
        ("Rock (Recharge 5-6)", {}, 1),
        ("Rock (3/Day)", {}, 3),
        ("Rock", {"uses_type": "RECHARGE_ON_ROLL", "uses_param": 5}, 1),
        ("Rock", {"uses_type": "PER_DAY", "uses_param": 2}, 2),
        ("Rock", {"usage": {"type": "per day", "times": 4}}, 4),
        ("Rock", {"usage_limits": {"type": "RECHARGE_AFTER_REST", "param": None}}, 1),
        ("Rock", {"uses_type": None}, 0),
    ],
)
def test_limited_uses(stat_block, name, fields, uses):
    assert stat_block(armed((name, RANGED, fields)))[0].attacks[0].uses == uses


def test_an_attack_on_the_helpless_is_not_aimed_at_anyone(stat_block):
    stomp = MELEE.replace("one target", "one prone creature") + "22 (4d10) damage."
    creature, said = stat_block(armed(("Gore", MELEE + "1 damage."), ("Stomp", stomp)))
    assert [a.name for a in creature.attacks] == [
        "gore"
    ] and "Stomp, which needs a helpless" in said


@pytest.mark.parametrize(
    ("routine", "count", "parts"),
    [
        ("It makes two Bite or Spit attacks.", 2, "2-2"),
        ("One Bite and two Claws or three Spits.", 3, "123"),
        ("It makes two attacks, using Claws or Spit in any combination.", 2, "-22"),
        ("It attacks once with its bite and twice with its claws.", 3, "12-"),
        ("It attacks with its bite and three times with its claw.", 4, "13-"),
        ("It uses Roar. It then makes a bite attack and then a claw attack.", 2, "11-"),
        ("It makes 4 claw attacks. It can replace one attack with a Bite.", 4, "14-"),
        ("It makes three attacks: two with its claws and one with its roar.", 2, "-2-"),
        ("It makes two melee attacks, only one of which can be a bite.", 2, "12-"),
        ("It makes two Claw attacks. If both hit, it makes one Bite attack.", 2, "-2-"),
        ("It makes two claw attacks. Alternatively, it can use Spit twice.", 2, "-22"),
        ("It makes as many Bite attacks as it has heads.", 3, "3--"),
        ("It makes 1d4 + 1 claw attacks.", 3, "-3-"),
    ],
)
def test_routines(stat_block, routine, count, parts):
    weapons = ("Bite", MELEE + "1 damage."), ("Claws", MELEE + "1 damage."), ("Spit", RANGED)
    heads = [{"name": "Heads", "desc": "It has three heads."}]
    block = armed(("Multiattack", routine), *weapons, ("Roar", "Loud."), special_abilities=heads)
    creature, _ = stat_block(block)
    assert creature.multiattack == count
    assert "".join("-" if a.alone else str(a.per_turn) for a in creature.attacks) == parts


@pytest.mark.parametrize(
    ("fields", "perception"),
    [
        ({"senses": "passive Perception 16", "skills": {"perception": 2}}, 6),
        ({"senses": "-", "perception": 14}, 4),
        ({"senses": "-", "perception": 4}, 4),
        ({"senses": "-", "perception": 14, "skills": {"Perception": 4}}, 4),
        ({"senses": None, "passive_perception": 9}, -1),
        ({"senses": None}, 2),
    ],
)
def test_perception(stat_block, fields, perception):
    assert stat_block(armed(**fields))[0].perception == perception


@pytest.mark.parametrize("beyond", ["blind beyond this radius", "can't sense beyond this radius"])
def test_keensense_and_a_sense_that_is_unknown(stat_block, beyond):
    creature, said = stat_block(armed(senses=f"keensense 30' ({beyond}), blood sense 90 ft."))
    assert (astuple(creature.senses)[1], creature.conditions) == (30, ("blinded",))
    assert "left out: blood sense" in said


@pytest.mark.parametrize(
    ("prose", "always"),
    [
        ("The lurker has the Invisible condition.", True),
        ("The lurker is invisible. This does not help it to hide.", True),
        ("Is invisible.", True),
        ("The lurker is invisible while it is under water.", False),
    ],
)
def test_invisibility(stat_block, prose, always):
    creature, _ = stat_block(armed(special_abilities=[{"name": "Unseen", "desc": prose}]))
    assert creature.conditions == ("invisible",) * always


REVISED = "Melee Attack Roll: +2, reach 5 ft. Hit: 1 damage."


@pytest.mark.parametrize(
    ("fields", "weapon", "hampers"),
    [
        ({"armor_desc": "half plate, shield"}, MELEE, True),
        ({"armor_desc": "breastplate"}, MELEE, False),
        ({"armor_desc": "mithral plate"}, MELEE, False),
        ({"gear": "Greatsword, Splint Armor"}, REVISED, True),
        ({"armor_class": 17, "armor_detail": "natural armor"}, REVISED, True),
        ({"armor_class": 13, "armor_detail": "natural armor"}, REVISED, False),
        ({"armor_class": 17, "armor_detail": "natural armor"}, MELEE, False),
        ({"armor_class": 17, "armor_desc": ""}, MELEE, True),
        ({"armor_class": 17, "armor_desc": "", "type": "construct"}, MELEE, False),
    ],
)
def test_armour_that_hampers_stealth(stat_block, fields, weapon, hampers):
    block = armed(("Greatsword", weapon + "1 damage."), **{"type": "humanoid"} | fields)
    assert ("heavy-armour" in stat_block(block)[0].traits) == hampers


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        (
            {"speed": {"walk": "fast"}},
            'its walk speed cannot be read from "fast", and is taken as 30',
        ),
        ({"size": "Titanic"}, "is taken as gargantuan"),
        ({"armor_class": None}, "its AC is missing, and is taken as 9"),
        ({"skills": ["stealth"]}, "its skills cannot be read"),
        ({"reactions_json": "[{"}, "its reactions cannot be read"),
        (
            {"special_abilities": [{"name": "word " * 90}, {"desc": "?"}]},
            "..., an entry without a name",
        ),
        ({"hit_points": "", "hit_dice": "10d8"}, "its hit points is missing"),
    ],
)
def test_one_odd_field_is_named_and_costs_only_itself(stat_block, fields, said):
    creature, notes = stat_block(armed(("Spit", RANGED), **fields))
    assert said in notes and (creature.hp, len(creature.attacks)) == (45, 1)
