"""Small scenario files, and ways to vary them."""

import pytest

import tactics
from tactics.formats.building.encounter import build_encounter

CELLAR = """\
format = 1
name = "Cellar"
rules = "5e-2014"
max_rounds = 40

[map]
ambient = "dark"
grid = '''
###########
#>R....*.A#
#...#+#...#
#..%#$#..B#
###########
'''

[objective]
team = "intruders"
kind = "steal"

[[unit]]
id = "rogue"
team = "intruders"
creature = "rogue"
agent = "ghost"
at = "R"
sneak_attack = "2d6+3"

[[unit]]
id = "guard"
team = "guards"
creature = "guard"
agent = "patrol"
at = "A"
route = ["A", "B"]
senses = { darkvision = 60 }
"""

# A wall keeps them apart, so every battle runs out of time.
STALEMATE = """\
format = 1
max_rounds = 10000
map.grid = "R.#.A"
objective = { team = "intruders", kind = "fight" }
unit = [
  { id = "rogue", team = "intruders", creature = "rogue", agent = "rusher", at = "R" },
  { id = "guard", team = "guards", creature = "guard", agent = "patrol", at = "A" },
]
"""


def edited(text, *changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def write(folder, text=CELLAR, name="cellar.toml"):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode())
    return path


def encounter(folder, text):
    return build_encounter(tactics.load(write(folder, text)))


def layout(folder, grid, more=""):
    return encounter(folder, f"[map]\ngrid = '''\n{grid}\n'''\n{more}").board.layout


def refusal(call, *arguments, **keywords):
    with pytest.raises(tactics.InputError) as caught:
        call(*arguments, **keywords)
    return str(caught.value)


def monster(**changes):
    """An invented monster, as 5e-database would hold it."""
    return {
        "index": "bog-warden",
        "name": "Bog Warden",
        "size": "Large",
        "armor_class": [{"value": 16, "armor": [{"name": "Chain Mail"}]}, {"value": 11}],
        "hit_points": 45,
        "speed": {"walk": "25 ft.", "swim": "40 ft."},
        "strength": 17,
        "dexterity": 9,
        "constitution": 15,
        "intelligence": 8,
        "wisdom": 14,
        "charisma": 12,
        "proficiencies": [{"value": 3, "proficiency": {"index": "skill-stealth"}}],
        "senses": {"darkvision": "60 ft.", "tremorsense": "15 ft.", "passive_perception": 12},
        "special_abilities": [
            {"name": "Keen Hearing and Smell", "desc": "It misses little."},
            {"name": "Innate Spellcasting", "desc": "It calls up fog."},
        ],
        "actions": [
            {"name": "Multiattack", "desc": "It makes two spear attacks."},
            {
                "name": "Spear",
                "desc": "Melee or Ranged Weapon Attack: +5 to hit, reach 10 ft. or range 20/60 "
                "ft., one target. Hit: 10 (2d6 + 3) piercing damage.",
            },
            {"name": "Reek", "desc": "All within 10 ft. make a DC 12 saving throw."},
        ],
    } | changes
