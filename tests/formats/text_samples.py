"""One invented monster, as 5etools has it and as it is printed in each layout."""

CLUB = "{@atk mw} {@hit 5} to hit, reach 10 ft., one target. {@h}10 ({@damage 2d6 + 3}) damage."
BESTIARY = {
    "monster": [
        {
            **{"name": "Toll Keeper", "source": "HB", "size": ["L"], "cr": "5", "passive": 15},
            "type": {"type": "humanoid", "tags": ["any"]},
            "ac": [{"ac": 16, "from": ["{@item chain mail|phb}"]}],
            "hp": {"average": 45, "formula": "6d10 + 12"},
            "speed": {"walk": {"number": 25, "condition": "(30 ft. unladen)"}},
            **{"str": 17, "dex": 9, "con": 15, "int": 8, "wis": 14, "cha": 12},
            "save": {"con": "+5"},
            "skill": {"stealth": "+2", "perception": "+5"},
            "senses": ["{@sense darkvision|XPHB} 60 ft."],
            "initiative": {"proficiency": 1},
            "trait": [{"name": "Keen Hearing and Smell", "entries": ["It misses little."]}],
            "spellcasting": [
                {
                    "name": "Spellcasting",
                    "headerEntries": ["It casts one of the following (spell save {@dc 13}):"],
                    "will": ["{@spell light}"],
                    "daily": {"2e": ["{@spell Fog Cloud|XPHB}"]},
                    "displayAs": "action",
                }
            ],
            "action": [
                {"name": "Multiattack", "entries": ["It makes two Club attacks."]},
                {"name": "Club", "entries": [CLUB]},
                {
                    "name": "Coin {@recharge 5}",
                    "entries": [
                        "{@atkr r} {@hit 2}, range 20/60 ft. {@h}2 ({@damage 1d4}) damage."
                    ],
                },
            ],
            "bonus": [
                {"name": "Nimble Escape", "entries": ["It takes the {@action Hide} action."]}
            ],
        }
    ]
}

OLD = """\
Toll Keeper
Large humanoid (any), lawful neutral
Armor Class 16 (chain mail)
Hit Points 45 (6d10 + 12)
Speed 25 ft.
STR DEX CON INT WIS CHA
17 (+3) 9 (\N{MINUS SIGN}1) 15 (+2) 8 (\N{MINUS SIGN}1) 14 (+2) 12 (+1)
Saving Throws Con +5
Skills Perception +5, Stealth +2
Senses darkvision 60 ft.,
passive Perception 15
Languages Common
Challenge 5 (1,800 XP)
Keen Hearing and Smell. It misses little.
Innate Spellcasting. It casts these (spell save DC 13):
At will: light
2/day each: fog
cloud
Nimble Escape. It can hide as a bonus action.
Actions
Multiattack. It makes two club attacks.
Club. Melee Weapon Attack: +5 to hit, reach 10 ft.,
one target. Hit: 10 (2d6 + 3) bludgeon-
ing damage.
Coin (Recharge 5\N{EN DASH}6). Ranged Weapon Attack: +2 to hit, range 20/60 ft.
Hit: 2 (1d4) bludgeoning damage.
"""

NEW = """\
Toll Keeper
Large Humanoid, Lawful Neutral
AC 16 Initiative +2 (12)
HP 45 (6d10 + 12)
Speed 25 ft.
MOD SAVE MOD SAVE MOD SAVE
S tr 17 +3 +3 Dex 9 \N{MINUS SIGN}1 \N{MINUS SIGN}1 Con15 +2 +5
Int 8 \N{MINUS SIGN}1 \N{MINUS SIGN}1 Wis 14 +2 2 Cha 12 +1 +1
Skills Perception +5, Stealth +2
Gear Chain Mail, Club
Senses Darkvision 60 ft.; Passive Perception 15
Languages Common
CR 5 (XP 1,800; PB +3)
Traits
Keen Hearing and Smell. It misses little.
Actions
Multiattack. It makes two Club attacks.
Club. Melee Attack Roll: +5, reach 10 ft. Hit: 10 (2d6 + 3)
Bludgeoning damage.
Coin (Recharge 5-6). Ranged Attack Roll: +2, range 20/60 ft. Hit: 2 (1d4) Bludgeoning damage.
Spellcasting. It casts one of the following spells (spell save DC 13):
At Will: Light
2/Day Each: Fog Cloud
Bonus Actions
Nimble Escape. It takes the Disengage or Hide action.
"""

MARKDOWN = """\
___
> ## Toll Keeper
> *Large humanoid, lawful neutral*
> ___
> - **Armor Class** 16 (chain mail)
> - **Hit Points** 45 (6d10 + 12)
> - **Speed** 25 ft.
>
> |STR|DEX|CON|INT|WIS|CHA|
> |:---:|:---:|:---:|:---:|:---:|:---:|
> |17 (+3)|9 (-1)|15 (+2)|8 (-1)|14 (+2)|12 (+1)|
>
> - **Saving Throws** Con +5
> - **Skills** Perception +5, Stealth +2
> - **Senses** darkvision 60 ft., passive Perception 15
> - **Challenge** 5 (1,800 XP)
>
> ***Keen Hearing and Smell.*** It misses little.
>
> ***Nimble Escape.*** It can hide as a bonus action.
>
> ***Innate Spellcasting.*** It casts these (spell save DC 13):
> - At will: *light*
> - 2/day each: *fog cloud*
>
> ***Multiattack.*** It makes two club attacks.
>
> ***Club.*** *Melee Weapon Attack:* +5 to hit, reach 10 ft. *Hit:* 10 (2d6 + 3) damage.
>
> ***Coin (Recharge 6).*** *Ranged Weapon Attack:* +2 to hit, range 20/60 ft. *Hit:* 2 (1d4) damage.
"""
# As a web page gives it, with each name and score on a line of its own.
STACKED = OLD.replace(
    OLD[OLD.index("STR") : OLD.index("Saving")],
    "STR\n17 (+3)\nDEX\n9 (-1)\nCON\n15 (+2)\nINT\n8 (-1)\nWIS\n14 (+2)\nCHA\n12 (+1)\n",
)
