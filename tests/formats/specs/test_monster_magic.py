"""The spells, saves and traits of imported monsters. The stat blocks are invented."""

import json

import pytest

import tactics
from tactics.formats.parsing.errors import Where
from tactics.formats.specs.monsters.books import MonsterFile

from ..samples import CELLAR, edited, monster, write

PREPARED = """The seer is a 5th-level spellcaster. It uses Wisdom (spell save DC 14, +6 to hit).
It can cast *invisibility* and *disguise self* at will and has the following spells prepared:

- Cantrips (at will): fire bolt, dancing lights
- 1st level (4 slots): mage armor*, sleep
- **2nd Level** (3 slots): _Misty Step_, blindness/deafness
- 3rd level (1 slot): daylight
* It casts these spells on itself before combat."""
INNATE = "Its ability is Charisma (spell save DC 12). It can innately cast the following spells:\n"


@pytest.fixture
def imported(tmp_path):
    """The creature, and its warning."""

    def read(**changes):
        block = monster(**{"speed": {"walk": 30}, "special_abilities": []} | changes)
        block["actions"] = changes.get("actions", []) + monster()["actions"][1:2]
        path = write(tmp_path, json.dumps(block), "m.json")
        book = MonsterFile(path)
        return book.creature("", Where("test")), "".join(said for _, said in book.notes)

    return read


def trait(desc, name="Spellcasting", key="special_abilities", **more):
    return {key: [{"name": name, "desc": desc} | more]}


def castings(creature):
    """How often it can cast each spell, if it casts no other. 20 stands for no limit."""
    magic, counts = creature.build().magic, {}
    for number, spell in enumerate(creature.spells):
        spent, count = (), 0
        while count < 20 and (slot := magic.slot_for(spent, number, 0)) >= 0:
            spent, count = magic.after(spent, number, slot), count + 1
        counts[spell.id] = count
    return counts


def test_a_class_caster_keeps_its_slots_dc_and_level(imported):
    seer, said = imported(**trait(PREPARED))
    assert (seer.slots, seer.spell_dc, seer.caster_level) == ((4, 3, 1), 14, 5)
    assert castings(seer) == {"invisibility": 20, "fire-bolt": 20, "sleep": 8, "misty-step": 4}
    bolt = seer.build().attacks[-1]
    assert (bolt.name, bolt.to_hit, repr(bolt.damage)) == ("Fire Bolt", 6, "2d10")
    assert said == (
        "spells left out: disguise self, dancing lights, mage armor, blindness/deafness, daylight"
    )


@pytest.mark.parametrize(
    ("lists", "counts"),
    [
        ("At will: darkness\n1/day each: sleep, knock", {"darkness": 20, "sleep": 1, "knock": 1}),
        ("- **At Will:** Light\n- **3/Day Each:** Fog Cloud", {"light": 20, "fog-cloud": 3}),
        ("- **At Will:**\n- **2/Day Each**: Pass Without Trace", {"pass-without-trace": 2}),
        ("Constant: see invisibility 1/day: silence", {"see-invisibility": 20, "silence": 1}),
        ("At will: light<br>2/day ea: sleep<br>", {"light": 20, "sleep": 2}),
        ("1st-3rd level (2 3rd-level slots): sleep", {"sleep": 2}),
    ],
)
def test_uses_a_day_that_the_slots_can_hold_are_exact(imported, lists, counts):
    creature, said = imported(**trait(INNATE + lists))
    assert (castings(creature), creature.spell_dc, said) == (counts, 12, "")


def test_uses_that_must_be_pooled_are_owned_up_to(imported):
    creature, said = imported(**trait(INNATE + "2/day each: darkness, fireball\n1/day: knock"))
    assert creature.slots == (0, 3, 2)
    assert (
        said == "its uses a day of darkness, fireball, knock become slots, which its spells share"
    )


@pytest.mark.parametrize(
    ("name", "more", "count"),
    [
        ("Mist", {}, 20),
        ("Mist (2/Day)", {}, 2),
        ("Mist (Recharge 5-6)", {}, 1),
        ("Mist", {"usage": {"type": "per day", "times": 3}}, 3),
        ("Mist", {"uses_type": "PER_DAY", "uses_param": 3}, 3),
        ("Mist", {"uses_type": "RECHARGE_ON_ROLL", "uses_param": 5}, 1),
        ("Innate Spellcasting", {"spellcasting": {"spells": [{"usage": {"times": 1}}]}}, 1),
    ],
)
def test_a_spell_that_is_an_action_of_its_own(imported, name, more, count):
    desc = "The warden casts the Fog Cloud spell, using Wisdom as the spellcasting ability."
    assert castings(imported(**trait(desc, name, "actions", **more))[0]) == {"fog-cloud": count}


def test_how_it_casts_is_kept_under_both_editions(imported):
    desc = "The warden casts Sleep, Web, or Invisibility on itself, requiring no spell components."
    creature, said = imported(**trait(desc, "Tricks", "actions", action_type="BONUS_ACTION"))
    sleep, unseen = creature.spells
    assert (unseen.target, unseen.verbal, unseen.time) == ("self", False, "bonus-action")
    assert (sleep.target, sleep.revised.verbal, sleep.revised.at_will) == ("point", False, True)
    assert said == "spells left out: web"


def test_a_fireball_at_will_does_not_grow_as_a_cantrip_does(imported):
    lists = INNATE + "At will: fireball (level 5 version), fire bolt"
    creature, said = imported(challenge_rating="17.000", **trait(lists))
    ball, bolt = creature.build().attacks[-2:]
    assert (repr(ball.damage), ball.uses, repr(bolt.damage)) == ("8d6", 0, "4d10")
    assert said == "casts fireball at its lowest level"


@pytest.mark.parametrize(("challenge", "dc"), [("1/2", 12), (4, 12), (5, 13), ("9", 14)])
def test_an_unprinted_dc_is_8_and_proficiency_and_the_ability(imported, challenge, dc):
    desc = "It can innately cast sleep. Its ability is Wisdom."
    assert imported(challenge_rating=challenge, **trait(desc))[0].spell_dc == dc


def test_two_dcs_become_the_higher(imported):
    both = trait(PREPARED)["special_abilities"]
    both += trait(INNATE + "At will: light", "Innate Spellcasting")["special_abilities"]
    creature, said = imported(special_abilities=both)
    assert creature.spell_dc == 14 and said.startswith("all its spells have DC 14")


@pytest.mark.parametrize(
    "entry",
    [
        trait("When a creature casts the knock spell on its chains, they burn.", "Chains"),
        trait(INNATE + "1st level (4 slots): sleep", "Shared Spellcasting (Coven Only)"),
        trait("It casts Sleep.", "Lull", "actions", action_type="LEGENDARY_ACTION"),
        trait("It casts a long shadow.", "Tall"),
    ],
)
def test_what_only_mentions_a_spell_is_left_out_by_name(imported, entry):
    creature, said = imported(**entry)
    ((only,),) = entry.values()
    assert (creature.spells, said) == ((), f"left out: {only['name']}")


@pytest.mark.filterwarnings("ignore::tactics.InputWarning")
def test_an_imported_mage_fights_with_its_spells(tmp_path):
    dagger = "Ranged Weapon Attack: +2 to hit, range 20/60 ft. Hit: 2 (1d4) piercing damage."
    mage = monster(size="Medium", **trait(PREPARED), **trait(dagger, "Dagger", "actions"))
    write(tmp_path, json.dumps(mage), "m.json")
    changes = ('creature = "guard"', 'creature = "m.json"'), ('"ghost"', '"hunter"\nhp = 200')
    story = tactics.play(
        write(tmp_path, edited(CELLAR, *changes)), settings={"objective.kind": "fight"}
    )
    assert any("Fire Bolt" in event.text for event in story.events)


@pytest.mark.parametrize(
    "source",
    [
        {
            "proficiencies": [
                {"value": 6, "proficiency": {"index": "saving-throw-wis"}},
                {"value": 7, "proficiency": {"index": "skill-athletics"}},
            ]
        },
        {"wisdom_save": 6, "dexterity_save": None, "skills": {"Athletics": 7}},
        {"saving_throw_wisdom": 6, "skill_bonus_athletics": 7},
    ],
    ids=["5e-database", "v1", "v2"],
)
def test_saves_and_athletics_are_as_printed_or_else_the_ability(imported, source):
    built = imported(**source)[0].build()
    assert (built.saves, built.athletics) == ((3, -1, 2, -1, 6, 1), 7)
    assert imported()[0].build().athletics == 3


def test_a_slip_in_a_lesser_score_does_not_cost_the_monster(imported):
    creature, said = imported(charisma=-3)
    assert (creature.saves.charisma, said) == (
        0,
        "its Charisma cannot be read from -3, and is taken as 10",
    )


@pytest.mark.parametrize(
    ("changes", "traits"),
    [
        ({"type": "Undead"}, {"sleepless"}),
        ({"condition_immunities": [{"index": "charmed"}]}, {"sleepless"}),
        ({"condition_immunities": "poisoned, Charmed"}, {"sleepless"}),
        ({"condition_immunities": ["poisoned"]}, set()),
        (trait("It resists charms, and magic can't put it to sleep.", "Fey Blood"), {"sleepless"}),
        (trait("It dodges blasts.", "Evasion"), {"evasion"}),
        ({"type": "beast", "languages": ""}, {"animal"}),
        ({"type": "swarm of Tiny beasts", "languages": "\N{EM DASH}"}, {"animal"}),
        ({"type": "beast", "languages": "understands Common but can't speak"}, {"animal"}),
        ({"type": "beast", "languages": "Giant Owl, understands Common"}, set()),
        ({"type": "ooze", "languages": ""}, set()),
    ],
)
def test_traits_of_its_kind(imported, changes, traits):
    creature, said = imported(**changes)
    assert (set(creature.traits) - {"heavy-armour"}, said) == (traits, "")


@pytest.mark.parametrize(
    ("changes", "feet"),
    [
        ({}, 0),
        (trait("It sees through magic.", "Devil\N{RIGHT SINGLE QUOTATION MARK}s Sight"), 60),
        ({"senses": "Darkvision 90 ft. (unimpeded by magical Darkness)"}, 90),
    ],
)
def test_devils_sight_reaches_as_far_as_its_darkvision(imported, changes, feet):
    assert imported(**changes)[0].senses.devils_sight == feet
