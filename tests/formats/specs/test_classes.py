"""The bundled party against the SRD 5.1's class tables, and two monsters as it prints them."""

import pytest
from msgspec.structs import astuple, replace

from tactics.formats.parsing.bundled import bundled
from tactics.formats.specs.creature import read_creature

STR, DEX, CON, INT, WIS, CHA = range(6)
LEVELS = (1, 3, 5, 9)
PROFICIENCY = {1: 2, 3: 2, 5: 3, 9: 4}
FULL_CASTER = {1: (2,), 3: (4, 2), 5: (4, 3, 2), 9: (4, 3, 3, 3, 1)}
HALF_CASTER = {1: (), 3: (3,), 5: (4, 2), 9: (4, 3, 2)}
HIT_DIE = {"rogue": 8, "ranger": 10, "wizard": 6, "cleric": 8, "paladin": 10}
SAVES = {
    "rogue": (DEX, INT),
    "ranger": (STR, DEX),
    "wizard": (INT, WIS),
    "cleric": (WIS, CHA),
    "paladin": (WIS, CHA),
}
# Our choice of modifiers at level 1. The highest rises at levels 4 and 8.
MODIFIERS = {
    "rogue": (0, 3, 2, 0, 1, 0),
    "ranger": (1, 3, 2, 0, 2, 0),
    "wizard": (-1, 2, 2, 3, 1, 0),
    "cleric": (2, 1, 2, 0, 3, 0),
    "paladin": (3, 0, 2, 0, 1, 2),
}
# The ability that each weapon is used with, and its die.
WEAPONS = {
    **{"rapier": (DEX, 8), "shortbow": (DEX, 6), "shortsword": (DEX, 6), "longbow": (DEX, 8)},
    **{"dagger": (DEX, 4), "light crossbow": (DEX, 8), "mace": (STR, 6)},
    **{"longsword": (STR, 8), "javelin": (STR, 6)},
}
CLASS_LISTS = {
    "ranger": {"alarm", "fog-cloud", "pass-without-trace", "silence"},
    "cleric": {"guidance", "light", "sacred-flame", "silence"},
    "wizard": set(bundled("spell"))
    - {"faerie-fire", "guidance", "pass-without-trace", "sacred-flame", "silence"},
}
PARTY = [(kind, level) for kind in HIT_DIE for level in LEVELS]


def read(name):
    return read_creature(bundled("creature")[name])


def modifiers(kind, level):
    return [each + level // 4 * (each == 3) for each in MODIFIERS[kind]]


@pytest.mark.parametrize(("kind", "level"), PARTY)
def test_hit_points_saves_and_weapons(kind, level):
    it, mod, bonus = read(f"{kind}-{level}"), modifiers(kind, level), PROFICIENCY[level]
    die = HIT_DIE[kind]
    assert it.hp == die + (level - 1) * (die // 2 + 1) + level * mod[CON]
    aura = mod[CHA] if kind == "paladin" and level >= 6 else 0
    assert list(astuple(it.saves)) == [mod[n] + bonus * (n in SAVES[kind]) + aura for n in range(6)]
    assert (it.initiative, it.strength) == (mod[DEX], mod[STR])
    for attack in it.attacks:
        ability, sides = WEAPONS[attack.name]
        archery = 2 * (attack.name == "longbow" and level >= 2)
        assert attack.to_hit == mod[ability] + bonus + archery
        assert attack.damage == (1, sides, mod[ability])
    assert it.multiattack == (2 if kind in ("ranger", "paladin") and level >= 5 else 1)


@pytest.mark.parametrize(("kind", "level"), PARTY)
def test_armour_and_skills(kind, level):
    it, mod, bonus = read(f"{kind}-{level}").build(), modifiers(kind, level), PROFICIENCY[level]
    leather, studded, chain_shirt, chain_mail, plate, shield = 11, 12, 13, 16, 18, 2
    armour = {
        "rogue": (leather if level < 5 else studded) + mod[DEX],
        "ranger": studded + mod[DEX],
        "wizard": 10 + mod[DEX],
        "cleric": chain_shirt + mod[DEX] + shield,
        "paladin": (chain_mail if level == 1 else plate) + shield,
    }
    assert (it.ac, it.heavy_armour) == (armour[kind], kind == "paladin")
    # Times its proficiency bonus. A rogue has two more expertises at level 6.
    stealth, perception, lockpick, athletics = {
        "rogue": (2, 2 if level >= 6 else 1, 2, 1),
        "ranger": (1, 1, 0, 1),
        "paladin": (0, 0, 0, 1),
    }.get(kind, (0, 0, 0, 0))
    assert (it.stealth, it.lockpick) == (mod[DEX] + stealth * bonus, mod[DEX] + lockpick * bonus)
    assert it.perception == mod[WIS] + perception * bonus
    assert it.athletics == mod[STR] + athletics * bonus


@pytest.mark.parametrize(("level", "dice"), [(1, 1), (3, 2), (5, 3), (9, 5)])
def test_a_rogues_features(level, dice):
    rogue = read(f"rogue-{level}").build()
    assert repr(rogue.sneak_attack) == f"{dice}d6"
    assert (rogue.cunning, rogue.evasion) == (level >= 2, level >= 7)


@pytest.mark.parametrize("kind", CLASS_LISTS)
@pytest.mark.parametrize("level", LEVELS)
def test_slots_and_spells(kind, level):
    it, mod = read(f"{kind}-{level}"), modifiers(kind, level)[INT if kind == "wizard" else WIS]
    assert it.slots == (HALF_CASTER if kind == "ranger" else FULL_CASTER)[level]
    assert bool(it.spells) == bool(it.slots)
    assert all(s.id in CLASS_LISTS[kind] and s.level <= len(it.slots) for s in it.spells)
    cantrips = sum(not spell.level for spell in it.spells)
    most = {1: 0, 3: 3, 5: 4, 9: 6}[level] if kind == "ranger" else level + mod
    assert len(it.spells) - cantrips <= most and cantrips <= (3 if level < 4 else 4)
    assert not it.spells or it.spell_dc == 8 + PROFICIENCY[level] + mod
    assert not cantrips or it.caster_level == level


@pytest.mark.parametrize("kind", HIT_DIE)
def test_the_unnumbered_are_of_level_3_and_only_the_wizard_has_spells(kind):
    third = replace(read(f"{kind}-3"), name=kind)
    if kind != "wizard":
        third = replace(third, spells=(), slots=(), spell_dc=13, caster_level=1)
    assert read(kind) == third


@pytest.mark.parametrize(
    ("name", "figures", "scores", "skills", "attacks"),
    [
        (
            "ogre",
            (59, 11, 40, "large", 60),
            (19, 8, 16, 5, 7, 7),
            (-1, -2),
            ["+6 2d8+4", "+6 2d6+4"],
        ),
        ("owl", (1, 11, 60, "tiny", 120), (3, 13, 8, 2, 12, 7), (3, 3), ["+3 1"]),
    ],
)
def test_monsters_have_their_printed_figures(name, figures, scores, skills, attacks):
    it = read(name)
    assert (it.hp, it.ac, it.speed, it.size, it.senses.darkvision) == figures
    assert astuple(it.saves) == tuple(score // 2 - 5 for score in scores)
    assert (it.stealth, it.perception) == skills
    assert [f"{each.to_hit:+d} {each.damage!r}" for each in it.build().attacks] == attacks
