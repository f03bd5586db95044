"""Rewrites the marked blocks of the docs from the code: `python -m docs.generate`.

A block lies between the lines `<!-- generated: NAME -->` and `<!-- end generated -->`.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import tactics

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


BLOCKS: dict[str, Callable[[], str]] = {
    "agents": lambda: words("agents", "Script", "Plays"),
    "behaviours": lambda: words("behaviours", "Behaviour", "Does"),
    "conditions": lambda: words("conditions", "Condition", "Holds when"),
    "weights": weights,
}


def refreshed(text: str) -> str:
    return BLOCK.sub(lambda block: block[1] + BLOCKS[block[2]]() + block[3], text)


if __name__ == "__main__":
    for page in sorted(Path(__file__).parent.glob("*.md")):
        old = page.read_text(encoding="utf-8")
        if (new := refreshed(old)) != old:
            page.write_text(new, encoding="utf-8", newline="\n")
            print(f"Rewrote {page.name}")
