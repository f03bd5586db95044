"""Rewrites the marked blocks of the docs from the code: `python -m docs.generate`.

A block lies between the lines `<!-- generated: NAME ARGUMENT -->` and `<!-- end generated -->`.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

import tactics
from tactics.engine.model.house import HOUSE_OPTIONS
from tactics.engine.model.roll import Roll
from tactics.formats.parsing import limits
from tactics.formats.parsing.bundled import bundled
from tactics.formats.specs.creature import read_creature
from tactics.formats.specs.spell import SpellSpec, bundled_spell
from tactics.report.wording import spelt
from tactics.rules import RULESETS

BLOCK = re.compile(r"^(<!-- generated: (.+?) -->\n).*?^(<!-- end generated -->)", re.M | re.S)
OPTION_HEADINGS = ("Option", "Default", "Source", "Meaning")


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |\n"

    return line(headings) + "|---" * len(headings) + "|\n" + "".join(map(line, rows))


def words(section: str, *headings: str) -> str:
    entries = tactics.catalogue(section)[section]
    return table(headings, [(f"`{entry['name']}`", entry["description"]) for entry in entries])


def weights() -> str:
    rows = [
        (f"`{w['name']}`", f"{w['default']:g}", f"{w['low']:g} to {w['high']:g}", w["description"])
        for w in tactics.catalogue("weights")["weights"]
    ]
    return table(("Weight", "Default", "Limits", "Meaning"), rows)


def option_rows(name: str) -> list[tuple[str, ...]]:
    def source(option: dict[str, Any]) -> str:
        if option["reading"]:
            return "† Rivals: " + ", ".join(f"`{spelt(rival)}`" for rival in option["rivals"])
        return f"From `{option['borrowed_from']}`" if option["borrowed_from"] else "The author's"

    return [
        (f"`{o['name']}`", f"`{spelt(o['default'])}`", source(o), o["meaning"])
        for o in tactics.describe_rules(name)["options"]
    ]


def shared_rows() -> list[tuple[str, ...]]:
    """Those that all the rulesets, or all but one, have alike."""
    counts = Counter(row for name in RULESETS for row in option_rows(name))
    return [row for row, count in counts.items() if count >= len(RULESETS) - 1]


def options(name: str) -> str:
    shared = shared_rows()
    return table(OPTION_HEADINGS, [row for row in option_rows(name) if row not in shared])


def shared(house: bool) -> str:
    rows = [row for row in shared_rows() if (row[0].strip("`") in HOUSE_OPTIONS) == house]
    return table(OPTION_HEADINGS, rows)


def parts() -> str:
    def named(names: list[str]) -> str:
        return ", ".join(f"`{name}`" for name in names)

    rows = [
        (
            named([part["name"]]),
            (part["slot"] or "").capitalize(),
            part["description"]
            + f". Needs {named(part['needs']).replace(', ', ' or ')}" * bool(part["needs"]),
            named(part["rulesets"]),
        )
        for part in tactics.catalogue("parts")["parts"]
    ]
    return table(("Part", "Slot", "Clause", "In"), rows)


def rulesets() -> str:
    rows = [
        (f"[{r['name']}](rulesets/{r['name']}.md)", r["family"], r["description"])
        for r in tactics.catalogue("rulesets")["rulesets"]
    ]
    return table(("Ruleset", "Family", "In short"), rows)


def lasting(spell: SpellSpec) -> str:
    units = (("hour", 600), ("minute", 10), ("round", 1))
    unit, rounds = next(each for each in units if spell.duration % each[1] == 0)
    count = spell.duration // rounds
    return f"{count} {unit}{'s' * (count > 1)}" + ", C" * spell.concentration if count else ""


def written(value: Any) -> str:
    """As a spell file would have it."""
    if isinstance(value, (str, int)):
        return f'"{value}"' if isinstance(value, str) else str(value).lower()
    if not isinstance(value, tuple):
        return f"{{ {', '.join(changed(value, type(value)()))} }}".replace("{  }", "{}")
    if len(value) == 3 and isinstance(value[0], int):
        return f'"{Roll(*value)!r}"' if value[0] else str(value[2])
    return f"[{', '.join(map(written, value))}]"


def changed(new: Any, old: Any) -> list[str]:
    keys = [key for key in asdict(new) if getattr(new, key) != getattr(old, key)]
    return [f"{key} = {written(getattr(new, key))}" for key in keys if key != "revised"]


def spells() -> str:
    rows = [
        (
            f"`{spell.id}`",
            str(spell.level),
            {0: "Self", 5: "Touch"}.get(spell.range, f"{spell.range} ft"),
            lasting(spell),
            spell.description,
            ", ".join(f"`{line}`" for line in changed(spell.edition(True), spell)),
        )
        for spell in sorted(map(bundled_spell, bundled("spell")), key=lambda spell: spell.level)
    ]
    return table(("Spell", "Level", "Range", "Lasts", "Does", "In SRD 5.2"), rows)


def party() -> str:
    rows = []
    for kind in ("rogue", "ranger", "wizard", "cleric", "paladin"):
        known: set[str] = set()
        for level in (1, 3, 5, 9):
            it = read_creature(bundled("creature")[f"{kind}-{level}"])
            gained = [spell.id for spell in it.spells if spell.id not in known]
            known.update(gained)
            figures = (str(it.hp), str(it.ac), f"{it.stealth:+d}", f"{it.perception:+d}")
            rows.append((f"`{it.name}`", *figures, "/".join(map(str, it.slots)), ", ".join(gained)))
    return table(("Creature", "HP", "AC", "Stealth", "Perception", "Slots", "New spells"), rows)


LIMITS = {
    "A TOML file": "{FILE_CHARACTERS:,} characters; {FILE_KEYS:,} keys; {FILE_VALUES:,} values",
    "A name; a dotted key": "{NAME_CHARACTERS} characters; {KEY_PARTS} parts",
    "A JSON file of monsters": (
        "{MONSTER_CHARACTERS:,} characters; {MONSTER_VALUES:,} values; {MONSTER_RECORDS:,} records"
    ),
    "A map": "{SIDE:,} squares a side, {SQUARES:,} in all",
    "An imported map": "{MAP_BYTES:,} bytes; {GEOMETRY_BYTES:,} in each list of walls or lights",
    "Its walls, end to end": "{WALL_SQUARES:,} squares",
    "A Tiled map with its tilesets": (
        "{TILED_BYTES:,} bytes; about {TILED_PARTS:,} parts; {TILED_TILES:,} tiles unpacked"
    ),
    "Wall segments; doors; lamps": "{SEGMENTS:,}; {DOORS:,}; {LAMPS:,}",
    "A Foundry scene's levels; stairs": "{LEVELS}; {STAIRS:,}",
    "Its tokens, tiles, drawings or regions": "{SCENE_PARTS:,} of each",
    "Squares in all its regions": "{REGION_SQUARES:,}, less for many shapes or corners",
    "Squares in all zones together": "{ZONE_SQUARES:,}",
    "Units; attacks of each": "{UNITS:,}; {ATTACKS}",
    "A creature's spells; its slots of each level": "{SPELLS}; {SLOTS}",
    "A spell's radius or cube": "{SPELL_RADIUS} ft",
    "A scene's steps; entries in one `expect`": "{STEPS:,}; {EXPECTATIONS:,}",
    "Any other list, such as a route": "{LIST_LENGTH:,} entries",
    "House rules that extend one another": "{EXTENDS}",
    "Rounds": "{ROUNDS:,}",
    "Dice": "{DICE} of {DIE_SIDES:,} sides",
    "Hit points; AC, DCs and modifiers": "{HIT_POINTS:,}; {MODIFIER:,}",
    "Speed; other distances": "{SPEED:,} ft; {FEET:,} ft",
    "Battles in a batch; in tuning": "{BATTLES:,}; {TUNING_BATTLES:,}",
    "Battles behind each figure of advice": "{ADVICE_BATTLES:,}",
}


def most() -> str:
    rows = [(what, figures.format_map(vars(limits))) for what, figures in LIMITS.items()]
    return table(("What", "At most"), rows)


def example(name: str) -> str:
    path = Path(__file__).parent / "examples" / name
    language = "python" if path.suffix == ".py" else "toml"
    return f"```{language}\n{path.read_text(encoding='utf-8')}```\n"


BLOCKS: dict[str, Callable[..., str]] = {
    "example": example,
    "limits": most,
    "options": options,
    "shared-options": lambda: shared(house=False),
    "house-options": lambda: shared(house=True),
    "rulesets": rulesets,
    "parts": parts,
    "spells": spells,
    "party": party,
    "agents": lambda: words("agents", "Script", "Plays"),
    "behaviours": lambda: words("behaviours", "Behaviour", "Does"),
    "conditions": lambda: words("conditions", "Condition", "Holds when"),
    "weights": weights,
}


def refreshed(text: str) -> str:
    def fill(block: re.Match[str]) -> str:
        name, *arguments = block[2].split()
        return block[1] + BLOCKS[name](*arguments) + block[3]

    return BLOCK.sub(fill, text)


if __name__ == "__main__":
    for page in sorted(Path(__file__).parent.rglob("*.md")):
        old = page.read_text(encoding="utf-8")
        if (new := refreshed(old)) != old:
            page.write_text(new, encoding="utf-8", newline="\n")
            print(f"Rewrote {page.name}")
