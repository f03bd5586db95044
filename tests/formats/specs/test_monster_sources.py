"""5etools, pasted text and Foundry's actors. Expected figures are worked out from the rules."""

import json
from copy import deepcopy

import pytest
from msgspec.structs import astuple

import tactics

from .. import foundry_samples as f
from .. import text_samples as t
from ..samples import CELLAR, edited, refusal, write

pytestmark = pytest.mark.filterwarnings("ignore::tactics.InputWarning")
PRINTS = {"2014": t.OLD, "2024": t.NEW, "markdown": t.MARKDOWN, "stacked": t.STACKED}
SAVED = {
    "as it is": str,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "capitals": str.upper,
    "lower case": str.lower,
    "indented": lambda text: "\n\n\t" + text.replace("\n", "  \n\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
}


def weapons(creature):
    return [(a.to_hit, a.damage, a.reach or a.range, a.uses) for a in creature.attacks]


def check_keeper(it):
    assert (it.name.lower(), it.hp, it.ac, it.speed, it.size) == (
        "toll keeper",
        45,
        16,
        25,
        "large",
    )
    assert (it.stealth, it.perception, it.senses.darkvision, it.multiattack) == (2, 5, 60, 2)
    assert astuple(it.saves) == (3, -1, 5, -1, 2, 1)
    assert set(it.traits) == {"heavy-armour", "keen-hearing", "keen-smell", "nimble-escape"}
    assert weapons(it) == [(5, (2, 6, 3), 10, 0), (2, (1, 4, 0), (20, 60), 1)]
    assert ([s.id for s in it.spells], it.slots, it.spell_dc) == (["light", "fog-cloud"], (2,), 13)


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("layout", PRINTS)
def test_a_pasted_block(stat_block, layout, way):
    keeper, said = stat_block(SAVED[way](PRINTS[layout]))
    check_keeper(keeper)
    assert keeper.initiative == (2 if layout == "2024" else -1) and "left out" not in said


def test_several_blocks_in_a_file_and_text_that_holds_none(stat_block):
    both = t.OLD + "\n" + t.NEW.replace("Toll Keeper", "Ferryman").replace("HP 45", "HP 7")
    check_keeper(stat_block(both, "toll keeper")[0])
    assert stat_block(both, "Ferryman")[0].hp == 7
    assert 'a line that begins "Armor Class"' in refusal(stat_block, "A tall man.\n")
    assert "has 5 scores" in refusal(stat_block, t.OLD.replace(" 12 (+1)", ""))


@pytest.mark.parametrize(("text", "hp"), [(t.NEW, 45), ("format = 1\nhp = 9\nac = 12", 9)])
def test_a_unit_takes_a_text_file_whether_it_is_a_block_or_a_creature_file(tmp_path, text, hp):
    write(tmp_path, text, "keeper.txt")
    path = write(tmp_path, edited(CELLAR, ('creature = "guard"', 'creature = "keeper.txt"')))
    assert tactics.load(path).units[1].creature.hp == hp


def test_a_bestiary(stat_block):
    keeper, said = stat_block(t.BESTIARY)
    check_keeper(keeper)
    assert (keeper.initiative, said) == (2, "uses Coin (Recharge 5) once")


@pytest.mark.parametrize("saved", [str, float])
@pytest.mark.parametrize("source", [t.BESTIARY, f.BURGLAR], ids=["5etools", "Foundry"])
def test_whole_numbers_saved_as_text_or_with_a_point(stat_block, source, saved):
    assert stat_block(json.loads(json.dumps(source), parse_int=saved)) == stat_block(source)


def test_a_copy_takes_its_original_from_beside_it_and_changes_it(stat_block, tmp_path):
    staff = {"name": "Staff", "entries": [t.CLUB.replace("{@hit 5}", "{@hit 9}")]}
    edits = [
        {"mode": "replaceArr", "replace": "Club", "items": staff},
        {"mode": "removeArr", "names": ["Multiattack", "Coin {@recharge 5}"]},
    ]
    copy = {"name": "Toll Keeper", "source": "HB", "_templates": [{"name": "Dwarf"}]}
    copy["_mod"] = {"action": edits, "*": {"mode": "replaceTxt", "replace": "it", "with": "he"}}
    book = {"monster": [{"name": "Warden", "source": "X", "hp": {"average": 9}, "_copy": copy}]}
    assert 'Put "bestiary-hb.json"' in refusal(stat_block, book)
    write(tmp_path, json.dumps(t.BESTIARY), "bestiary-hb.json")
    warden, said = stat_block(book)
    assert (warden.hp, warden.ac, warden.multiattack) == (9, 16, 1)
    assert (weapons(warden), said) == ([(9, (2, 6, 3), 10, 0)], 'left out: its template "Dwarf"')
    copy |= {"name": "Warden", "source": "X"}
    assert "round and round" in refusal(stat_block, book)


def test_a_character(stat_block):
    it, said = stat_block(f.BURGLAR)
    # Level 6, so proficiency is +3. Hit points are 8 + 5 + 5 and 4 + 4 + 4, and 2 for each level.
    assert (it.hp, it.ac, it.speed, it.size, it.senses.darkvision) == (42, 17, 25, "small", 60)
    assert (it.stealth, it.perception, it.lockpick, it.athletics, it.initiative) == (
        10,
        4,
        7,
        -1,
        4,
    )
    assert astuple(it.saves) == (-1, 7, 2, 3, 1, 0)
    assert (it.sneak_attack, it.traits) == ((2, 6, 0), ("cunning-action",))
    dagger, untrained_bow = (1, 4, 4), (5, (1, 8, 5), (150, 600), 0)
    assert weapons(it) == [(7, dagger, 5, 0), (7, dagger, (20, 60), 2), untrained_bow]
    assert ([s.id for s in it.spells], it.slots, it.spell_dc) == (["invisibility"], (4, 2), 14)
    assert said == "left out: Steady Aim; spells left out: shield"


def test_a_character_from_an_old_version(stat_block):
    old = {"actionType": "mwak", "weaponType": "martialM", "proficient": True}
    rapier = f.item("Rapier", "weapon", **old, properties={"fin": True, "thr": False})
    rapier["system"]["damage"] = {"parts": [["1d8 + @mod", "piercing"]]}
    mail = f.item("Mail", "equipment", armor={"type": "heavy", "value": 16}, stealth=True)
    mail["system"]["equipped"] = True
    source = f.actor(
        f.item("Fighter", "class", levels=11), f.item("Extra Attack", "feat"), rapier, mail
    )
    source["system"]["attributes"] |= {"hp": {"max": 80}, "movement": {"walk": 9, "units": "m"}}
    it, _ = stat_block(json.loads(json.dumps(source).replace('"system"', '"data"')))
    assert (it.hp, it.ac, it.speed, it.multiattack, it.traits) == (80, 16, 30, 3, ("heavy-armour",))
    assert weapons(it) == [(8, (1, 8, 4), 5, 0)]


def boon(*change, **more):
    return f.item("Boon", "feat", [f.effect(*change, **more)])


@pytest.mark.parametrize(
    ("items", "figure", "value"),
    [
        ([], "ac", 14),
        ([f.armour("Scale", "medium", 14, 2), f.armour("Shield", "shield", 2)], "ac", 18),
        ([f.armour("Plate", "heavy", 18, equipped=False)], "ac", 14),
        ([boon("system.attributes.ac.calc", 5, "unarmoredMonk")], "ac", 15),
        ([boon("system.attributes.ac.bonus", 2, "2", disabled=True)], "ac", 14),
        ([boon("system.attributes.ac.bonus", 2, "2", transfer=False)], "ac", 14),
        (
            [
                f.item(
                    "Ring",
                    "equipment",
                    [f.effect("system.attributes.ac.bonus", 2, "1")],
                    attunement="required",
                )
            ],
            "ac",
            14,
        ),
        ([boon("system.abilities.str.value", 4, "19")], "athletics", 4),
        ([boon("system.skills.ste.bonuses.check", 2, "max(1, @abilities.int.mod)")], "stealth", 11),
        ([boon("system.skills.ste.roll.mode", 2, "1")], "traits", ("stealth-advantage",)),
        ([boon("flags.dnd5e.observantFeat", 5, "true")], "perception", 8),
        ([boon("flags.dnd5e.jackOfAllTrades", 5, "true")], "athletics", 0),
        ([boon("flags.dnd5e.initiativeAlert", 5, "true")], "initiative", 9),
        ([boon("system.attributes.hp.bonuses.level", 2, "2")], "hp", 12),
    ],
)
def test_armour_and_effects(stat_block, items, figure, value):
    it, _ = stat_block(f.actor(f.trade("Rogue", 1, "d8", first=True), *items))
    assert getattr(it, figure) == value


@pytest.mark.parametrize(
    ("classes", "slots"),
    [
        ({"full": 9}, (4, 3, 3, 3, 1)),
        ({"half": 5}, (4, 2)),
        ({"third": 4}, (3,)),
        ({"half": 5, "full": 1}, (4, 2)),
        ({"half": 3, "third": 5}, (3,)),
        ({"pact": 5}, (0, 0, 2)),
    ],
)
def test_slots(stat_block, classes, slots):
    trades = [f.trade(k, n, "d8", spellcasting={"progression": k}) for k, n in classes.items()]
    assert stat_block(f.actor(*trades, f.spell("Sleep", 1)))[0].slots == slots


@pytest.mark.parametrize(("rules", "slots"), [("2014", (4, 2)), ("2024", (4, 3))])
def test_half_a_casters_levels_round_up_under_the_2024_rules(stat_block, rules, slots):
    paladin = f.trade(
        "Paladin", 5, "d10", spellcasting={"progression": "half"}, source={"rules": rules}
    )
    bard = f.trade("Bard", 1, "d8", spellcasting={"progression": "full"})
    assert stat_block(f.actor(paladin, bard, f.spell("Sleep", 1)))[0].slots == slots


def test_a_cantrip_that_rolls_to_hit_is_an_attack_and_grows(stat_block):
    use = {"type": "attack", "damage": {"parts": [{"number": 1, "denomination": 8}]}}
    ray = f.spell("Ray", 0, activities={"a": use}, range={"value": 60})
    wizard = f.trade("Wizard", 5, "d6", spellcasting={"progression": "full", "ability": "int"})
    assert weapons(stat_block(f.actor(wizard, ray))[0]) == [(6, (2, 8, 0), (60, 60), 0)]


def test_an_npc(stat_block):
    words = "[[/attack extended]]. [[/damage average]], plus [[/damage 1d4 fire]] damage"
    said = {"value": f"<p>{words} if the attack roll had Advantage.</p>"}
    claw = f.weapon("Claw", "natural", "1d6", description=said, range={"reach": 10})
    routine = {"value": "<p>The [[lookup @name]]{monster} makes two [[/item .Claw]] attacks.</p>"}
    figures = {"hp": {"max": 30}, "ac": {"calc": "natural", "flat": 15}, "movement": {"walk": "40"}}
    items = claw, f.item("Multiattack", "feat", description=routine)
    it, said = stat_block(f.actor(*items, kind="npc", attributes=figures, details={"cr": 9}))
    assert (it.hp, it.ac, it.speed, it.stealth, it.multiattack, said) == (30, 15, 40, 12, 2, "")
    assert (weapons(it), it.attacks[0].advantage_damage) == ([(8, (1, 6, 4), 10, 0)], (1, 4, 0))


def test_what_is_no_dnd5e_creature_is_refused_and_the_unknown_is_named(stat_block):
    assert '"pf2e" system' in refusal(stat_block, f.BURGLAR | {"_stats": {"systemId": "pf2e"}})
    assert '"vehicle"' in refusal(stat_block, f.BURGLAR | {"type": "vehicle"})
    newer = deepcopy(f.BURGLAR) | {"_stats": {"systemVersion": "7.0.1"}}
    newer["items"].append(boon("system.attributes.ac.bonus", 2, "__import__('os')"))
    assert "from dnd5e 7" in (said := stat_block(newer)[1]) and "the formula" in said
