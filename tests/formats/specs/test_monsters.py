import json
import warnings

import pytest

import tactics
from tactics.formats.specs.monsters.books import MonsterFile

from ..samples import CELLAR, edited, monster, refusal, write

pytestmark = pytest.mark.filterwarnings("ignore::tactics.InputWarning")

BLOCK = monster()
V1 = {
    **{key: BLOCK[key] for key in ("name", "size", "hit_points", "actions", "special_abilities")},
    **{"strength": 17, "dexterity": 9, "wisdom": 14, "perception": None},
    **{"armor_class": 16, "armor_desc": "chain mail", "reactions": ""},
    "speed": {"walk": 25, "swim": 40},
    "skills": {"stealth": 3},
    "senses": "darkvision 60 ft., tremorsense 15 ft., passive Perception 12",
}
V1_FIELDS = dict(
    (f"{key}_json", json.dumps(value)) if isinstance(value, (list, dict)) else (key, value)
    for key, value in V1.items()
)
V2_FIELDS = {
    **{"name": "Bog Warden", "size": "large", "hit_points": 45, "walk": 25.0, "swim": 40.0},
    **{"armor_class": 16, "armor_detail": "chain mail", "skill_bonus_stealth": 3},
    **{"ability_score_strength": 17, "ability_score_dexterity": 9, "ability_score_wisdom": 14},
    **{"darkvision_range": 60.0, "tremorsense_range": 15.0, "blindsight_range": None},
}
V2 = [{"model": "api_v2.creature", "pk": "bog", "fields": V2_FIELDS}]
V2_ACTIONS, V2_TRAITS = (
    [{"model": f"api_v2.{model}", "fields": part | {"parent": "bog"}} for part in BLOCK[key]]
    for model, key in (("creatureaction", "actions"), ("creaturetrait", "special_abilities"))
)


def scenario(folder, document, name="#Bog Warden"):
    write(folder, document if isinstance(document, str) else json.dumps(document), "m.json")
    return write(folder, edited(CELLAR, ('creature = "rogue"', f'creature = "m.json{name}"')))


def read(folder, document, name="#Bog Warden"):
    return tactics.load(scenario(folder, document, name)).units[0].creature


@pytest.mark.parametrize(
    "document",
    [
        [BLOCK],
        BLOCK,
        "\ufeff" + json.dumps([BLOCK], indent=2).replace("\n", "\r\n"),
        {"count": 1, "results": [V1]},
        [{"model": "api.monster", "fields": V1_FIELDS | {"reactions_json": "null"}}],
        V2 + V2_ACTIONS + V2_TRAITS,
    ],
    ids=["5e-database", "alone", "windows", "v1 page", "v1 fixture", "v2 fixture"],
)
def test_every_source_gives_the_printed_figures(tmp_path, document):
    it = read(tmp_path, document, "#bog warden")
    assert (it.ac, it.hp, it.speed, it.size, it.multiattack) == (16, 45, 25, "large", 2)
    assert (it.stealth, it.perception, it.initiative, it.lockpick, it.strength) == (3, 2, -1, -1, 3)
    assert (it.senses.darkvision, it.senses.tremorsense, it.senses.blindsight) == (60, 15, 0)
    assert set(it.traits) == {"heavy-armour", "keen-hearing", "keen-smell"}
    assert [(a.to_hit, a.damage, a.reach, a.range, a.uses) for a in it.attacks] == [
        (5, (2, 6, 3), 10, (0, 0), 0),
        (5, (2, 6, 3), 0, (20, 60), 1),
    ]


def test_a_v2_fixture_takes_its_actions_from_beside_it(tmp_path):
    with pytest.warns(tactics.InputWarning, match="CreatureAction.json"):
        assert read(tmp_path, V2).attacks == ()
    write(tmp_path, json.dumps(V2_ACTIONS), "CreatureAction.json")
    assert read(tmp_path, V2).attacks[0].name == "spear"


@pytest.mark.parametrize(
    ("hit", "damage"),
    [
        ("1 piercing damage.", (0, 0, 1)),
        ("1 (1d4 \N{MINUS SIGN} 1) piercing damage.", (1, 4, -1)),
        ("5 (1d6 + 2) piercing damage plus 7 (2d6) fire damage.", (3, 6, 2)),
        ("6 (1d8 + 2) piercing damage plus 7 (2d6) fire damage.", (1, 8, 9)),
        ("6 (1d8 + 2) piercing damage plus 7 (2d6) fire damage if it is lit.", (1, 8, 2)),
        ("4 (1d8) slashing damage, or 5 (1d10) slashing damage with two hands.", (1, 8, 0)),
        ("The target is stuck. It takes 3 (1d6) acid damage each turn.", None),
    ],
)
def test_damage(tmp_path, hit, damage):
    bite = {"name": "Bite", "desc": f"Melee Weapon Attack: +2 to hit, reach 0 ft. Hit: {hit}"}
    attacks = read(tmp_path, monster(actions=[bite])).attacks
    assert [(a.damage, a.reach) for a in attacks] == ([(damage, 5)] if damage else [])


@pytest.mark.parametrize(
    ("routine", "count"),
    [
        ("It roars. It then makes three attacks: one with its bite and two with its claws.", 3),
        ("It makes two claw attacks and one bite attack.", 3),
        ("It makes two sword attacks or two bow attacks.", 2),
        ("It makes two attacks, only one of which can be a bite.", 2),
        ("It makes as many attacks as it has heads.", 1),
    ],
)
def test_multiattack(tmp_path, routine, count):
    actions = [{"name": "Multiattack", "desc": routine}, BLOCK["actions"][1]]
    assert read(tmp_path, monster(actions=actions)).multiattack == count


def test_fliers_swimmers_and_the_blind(tmp_path):
    flier = read(tmp_path, monster(speed={"walk": "5 ft.", "fly": "50 ft.", "hover": True}))
    assert flier.speed == 50 and "flying" in flier.traits
    assert read(tmp_path, monster(speed={"swim": "40 ft."})).speed == 40
    blind = read(tmp_path, monster(senses={"blindsight": "30 ft. (blind beyond this radius)"}))
    assert (blind.senses.blindsight, blind.conditions) == (30, ("blinded",))


def test_what_is_left_out_is_said_once(tmp_path):
    path = scenario(tmp_path, [BLOCK])
    write(tmp_path, edited(path.read_text(), ('"guard"\nagent', '"m.json#bog-warden"\nagent')))
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert tactics.compare(path, battles=2, jobs=1).results[0].turns
    (said,) = (str(warning.message) for warning in caught)
    assert said.endswith("m.json#Bog Warden: left out: swim speed, Innate Spellcasting, Reek")


def test_names(tmp_path):
    twins = [monster(name="Imp", index=key, hit_points=hp) for key, hp in (("a", 1), ("b", 2))]
    book = [BLOCK, *twins]
    assert read(tmp_path, book, "#b").hp == 2
    assert MonsterFile(tmp_path / "m.json").names() == ["Bog Warden", "a", "b"]
    assert 'Did you mean "Bog Warden"?' in refusal(read, tmp_path, book, "#Bog Wardn")
    assert "any of these: a, b" in refusal(read, tmp_path, book, "#Imp")
    assert "m.json#Bog Warden" in refusal(read, tmp_path, book, "")
    assert read(tmp_path, [BLOCK], "").hp == 45


def test_bad_files_are_refused_with_the_place(tmp_path):
    assert "is not valid JSON" in refusal(read, tmp_path, "[{")
    assert "holds no stat block" in refusal(read, tmp_path, {"walls": []})
    assert "Bog Warden: hit_points" in refusal(read, tmp_path, monster(hit_points="many"))
    assert "limit" in refusal(read, tmp_path, "[" + "{}," * 10**6 + "{}]")


@pytest.mark.parametrize(
    ("routine", "parts"),
    [
        ("It makes three attacks: one with its bite and two with its claws.", [1, 2, "alone"]),
        ("It makes two claw attacks and one bite attack.", [1, 2, "alone"]),
        ("It makes two melee attacks.", [2, 2, "alone"]),
        ("It makes two attacks.", [0, 0, 0]),
    ],
)
def test_each_attack_has_its_part_in_a_multiattack(tmp_path, routine, parts):
    melee = "Melee Weapon Attack: +2 to hit, reach 5 ft. Hit: 4 (1d6 + 1) damage."
    ranged = "Ranged Weapon Attack: +2 to hit, range 30/60 ft. Hit: 4 (1d6 + 1) damage."
    named = {"Multiattack": routine, "Bite": melee, "Claws": melee, "Spit": ranged}
    actions = [{"name": name, "desc": prose} for name, prose in named.items()]
    attacks = read(tmp_path, monster(actions=actions)).attacks
    assert ["alone" if attack.alone else attack.per_turn for attack in attacks] == parts
