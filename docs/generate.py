"""Rewrites the marked blocks of the docs from the code: `python -m docs.generate`.

A block lies between the lines `<!-- generated: NAME ARGUMENT -->` and `<!-- end generated -->`.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import tactics
from tactics.report.catalogue import spelt

BLOCK = re.compile(r"^(<!-- generated: (.+?) -->\n).*?^(<!-- end generated -->)", re.M | re.S)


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


def options(name: str) -> str:
    def source(option: dict[str, Any]) -> str:
        if option["reading"]:
            return "† Rivals: " + ", ".join(f"`{spelt(rival)}`" for rival in option["rivals"])
        return f"From `{option['borrowed_from']}`" if option["borrowed_from"] else "The author's"

    rows = [
        (f"`{o['name']}`", f"`{spelt(o['default'])}`", source(o), o["meaning"])
        for o in tactics.describe_rules(name)["options"]
    ]
    return table(("Option", "Default", "Source", "Meaning"), rows)


def rulesets() -> str:
    rows = [
        (f"[{r['name']}](rulesets/{r['name']}.md)", r["family"], r["description"])
        for r in tactics.catalogue("rulesets")["rulesets"]
    ]
    return table(("Ruleset", "Family", "In short"), rows)


def example(name: str) -> str:
    path = Path(__file__).parent / "examples" / name
    language = "python" if path.suffix == ".py" else "toml"
    return f"```{language}\n{path.read_text(encoding='utf-8')}```\n"


BLOCKS: dict[str, Callable[..., str]] = {
    "example": example,
    "options": options,
    "rulesets": rulesets,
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
