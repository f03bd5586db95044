"""Advice for keys that people expect and a table lacks, where a near spelling would mislead."""

_AT_THE_TOP = "It goes at the top of the file, above the first [table]."
_SENSES = ("darkvision", "blindsight", "tremorsense", "truesight", "devils-sight")
_ABILITIES = ("dexterity", "constitution", "intelligence", "wisdom", "charisma")
_GIFTS = ("conditions", "traits", "senses", "stealth", "perception", "bonus-die", "light")
_OPTIONS = 'Write each option on a line of its own, under "extends", with no heading or prefix.'

# By what was written, and a key that tells which table it was written in.
MISPLACED = {
    ("hit-points", "hp"): 'Did you mean "hp"?',
    ("armor-class", "ac"): 'Did you mean "ac"?',
    ("armour-class", "ac"): 'Did you mean "ac"?',
    (
        "passive-perception",
        "perception",
    ): 'Give "perception", the bonus: the passive score less 10.',
    **{
        (sense, "senses"): f"Write senses = {{ {sense.replace('-', '_')} = 60 }}."
        for sense in _SENSES
    },
    **{(name, "saves"): f"Write saves = {{ {name} = 2 }}, with the bonus." for name in _ABILITIES},
    **{(key, "gives"): 'It goes inside "gives", as in gives = { stealth = 5 }.' for key in _GIFTS},
    ("dc", "gives"): 'The DC is the caster\'s own "spell_dc".',
    ("casting-time", "gives"): 'Did you mean "time"?',
    ("components", "gives"): "Only words matter. For a spell without any, write verbal = false.",
    ("spell-slots", "slots"): 'Did you mean "slots"?',
    ("cantrips", "spells"): 'List them among the "spells".',
    **{(key, table): _AT_THE_TOP for key in ("rules", "max-rounds") for table in ("team", "grid")},
    **{(key, "step"): "It goes under [map]." for key in ("grid", "ambient")},
    **{(key, "extends"): _OPTIONS for key in ("rules", "options")},
    ("extends", "step"): "This is a house rule. Name a scenario, and give this file to --rules.",
}
