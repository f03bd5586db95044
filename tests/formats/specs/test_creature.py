import pytest

from tactics.formats.parsing.bundled import bundled
from tactics.formats.specs.creature import read_creature

from ..samples import refusal, write


def creature(folder, text):
    return read_creature(write(folder, text, "beast.toml")).build()


def test_every_field_reaches_the_stat_block(tmp_path):
    beast = creature(
        tmp_path,
        """
        format = 1
        hp = 31
        ac = 17
        speed = "40 ft"
        speed_penalty = 5
        initiative = "+3"
        stealth = -1
        perception = 6
        size = "Large"
        senses = { darkvision = 60, blindsight = 10, tremorsense = 15, truesight = 20 }
        sense_radius = 25
        sneak_attack = "3d6"
        bonus_die = "d4"
        traits = ["Keen Smell"]
        conditions = "invisible"
        multiattack = 2
        light = "torch"
        tags = { dash = ["sneak"] }
        [[attacks]]
        name = "spit"
        to_hit = 4
        damage = "2D8 - 1"
        range = "20/60 ft."
        radius = 10
        uses = 3
        subtle = true
        tags = ["focus"]
        [[attacks]]
        to_hit = 2
        damage = 1
        """,
    )
    assert (beast.name, beast.hp, beast.ac, beast.speed, beast.size) == ("beast", 31, 17, 35, 3)
    assert (beast.initiative, beast.stealth, beast.perception) == (3, -1, 6)
    assert (beast.darkvision, beast.blindsight, beast.tremorsense) == (60, 10, 15)
    assert (beast.truesight, beast.sense_radius) == (20, 25)
    assert (repr(beast.sneak_attack), repr(beast.bonus_die)) == ("3d6", "1d4")
    assert (beast.traits, beast.conditions) == (("keen-smell",), ("invisible",))
    assert (beast.multiattack, beast.bright_light, beast.dim_light) == (2, 20, 40)
    assert beast.tags == {"dash": ("sneak",)}
    spit, claw = beast.attacks
    assert (spit.name, spit.to_hit, repr(spit.damage), spit.melee) == ("spit", 4, "2d8-1", False)
    assert (spit.normal_range, spit.long_range, spit.radius, spit.uses) == (20, 60, 10, 3)
    assert (spit.subtle, spit.tags) == (True, ("focus",))
    assert (claw.melee, claw.normal_range, repr(claw.damage)) == (True, 5, "1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "beast.toml: is empty"),
        ("hp = 0", "hp: must be a whole number from 1"),
        ('speed = "9 m"', 'speed: must be a whole number of feet from 0 to 1,000, not "9 m"'),
        ('traits = ["keen-site"]', 'Did you mean "keen-sight"?'),
        ('tags = { dahs = ["sneak"] }', 'unknown action "dahs". Did you mean "dash"?'),
        ("light = [40, 20]", "dim cannot be less than bright"),
        ('bonus_die = "1d0"', "must be 1 to 100 dice of 1 to 1,000 sides"),
        ("attacks = [{ to_hit = 1 }]", 'attacks 1: "damage" is missing'),
        ("attacks = [{ to_hit = 1, damage = 1, range = [60, 20] }]", "must be [normal, long]"),
        ("attacks = [{ to_hit = 1, damage = 1, range = 20, reach = 5 }]", "both a reach and a"),
    ],
)
def test_a_bad_creature_is_refused(tmp_path, text, message):
    assert message in refusal(creature, tmp_path, text)


# Hit points, AC and passive Perception, as the SRD 5.1 prints them.
@pytest.mark.parametrize(
    ("name", "figures"),
    {
        "commoner": (4, 10, 10),
        "goblin": (7, 15, 9),
        "guard": (11, 16, 12),
        "hawk": (1, 13, 14),
        "mage": (40, 12, 11),
        "mastiff": (5, 12, 13),
        "scout": (16, 13, 15),
        "skeleton": (13, 13, 9),
        "veteran": (58, 17, 12),
    }.items(),
)
def test_bundled_creatures_have_their_published_figures(name, figures):
    built = read_creature(bundled("creature")[name]).build()
    assert (built.hp, built.ac, 10 + built.perception) == figures


def test_the_commoner_has_no_modifiers():
    spec = read_creature(bundled("creature")["commoner"])
    (club,) = spec.attacks
    assert (spec.initiative, spec.stealth, spec.perception, club.to_hit) == (0, 0, 0, 0)
