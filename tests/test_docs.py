import re
import runpy
from pathlib import Path

import pytest

import tactics
from tactics.rules import RULESETS

CHECKOUT = Path(__file__).resolve().parents[1]
README, INDEX = CHECKOUT / "README.md", CHECKOUT / "docs" / "README.md"
SOURCE = (".py", ".js", ".html", ".toml")
PAGES = sorted((CHECKOUT / "docs").glob("*.md"))
RULESET_PAGES = sorted((CHECKOUT / "docs" / "rulesets").glob("*.md"))
GENERATE = runpy.run_path(str(CHECKOUT / "docs" / "generate.py"))
BLOCK, refreshed = GENERATE["BLOCK"], GENERATE["refreshed"]


@pytest.mark.parametrize("page", PAGES + RULESET_PAGES, ids=lambda page: page.name)
def test_generated_blocks_are_up_to_date(page):
    text = page.read_text(encoding="utf-8")
    assert text == refreshed(text), "run: python -m docs.generate"
    assert text.count("<!-- generated") == text.count("<!-- end generated -->")


@pytest.mark.parametrize("page", ["rules.md", "combat.md"])
def test_every_dagger_names_an_option_with_rivals(page):
    described = [tactics.describe_rules(name)["options"] for name in RULESETS]
    readings = {option["name"] for each in described for option in each if option["rivals"]}
    written = BLOCK.sub("", (CHECKOUT / "docs" / page).read_text(encoding="utf-8"))
    marked = re.findall(r"(?:`(\w+)`\s)?†(?!\*)", written)
    assert len(marked) > 5 and set(marked) <= readings


def test_every_ruleset_has_a_page():
    assert {page.stem for page in RULESET_PAGES} == set(RULESETS)


def test_a_stale_block_is_rewritten_and_the_rest_is_kept():
    new = refreshed("Before\n<!-- generated: weights -->\nstale\n<!-- end generated -->\nAfter\n")
    assert new.startswith("Before\n<!-- generated: weights -->\n| Weight |")
    assert new.endswith(" |\n<!-- end generated -->\nAfter\n")
    assert "`caution`" in new and "stale" not in new


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def links(page):
    """The file and the anchor of each."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_readme_leads_to_an_index_of_every_page_and_no_other():
    assert (INDEX, "") in links(README)
    assert {path for path, _ in links(INDEX)} == {README, *PAGES} - {INDEX}


@pytest.mark.parametrize(
    "page", [README, *PAGES, *RULESET_PAGES], ids=lambda page: page.relative_to(CHECKOUT).as_posix()
)
def test_every_link_leads_to_one_place(page):
    for path, anchor in links(page):
        assert path.exists()
        assert not anchor or anchors(path).count(anchor) == 1, f"{path.name}#{anchor}"


def test_the_pages_that_the_source_names_exist():
    folders = [CHECKOUT / name for name in ("agents", "benchmarks", "maps", "tactics")]
    files = [path for folder in folders for path in folder.rglob("*") if path.suffix in SOURCE]
    text = "".join(path.read_text(encoding="utf-8") for path in files)
    named = set(re.findall(r"docs/[\w/-]+\.md", text))
    assert named and [name for name in named if not (CHECKOUT / name).exists()] == []
