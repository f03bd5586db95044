import re
import runpy
from pathlib import Path

import pytest

import tactics
from tactics.rules import RULESETS

CHECKOUT = Path(__file__).parents[1]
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
    prose = BLOCK.sub("", (CHECKOUT / "docs" / page).read_text(encoding="utf-8"))
    marked = re.findall(r"(?:`(\w+)`\s)?†(?!\*)", prose)
    assert len(marked) > 5 and set(marked) <= readings


def test_every_ruleset_has_a_page():
    assert {page.stem for page in RULESET_PAGES} == set(RULESETS)


def test_a_stale_block_is_rewritten_and_the_rest_is_kept():
    new = refreshed("Before\n<!-- generated: weights -->\nstale\n<!-- end generated -->\nAfter\n")
    assert new.startswith("Before\n<!-- generated: weights -->\n| Weight |")
    assert new.endswith(" |\n<!-- end generated -->\nAfter\n")
    assert "`caution`" in new and "stale" not in new


def test_the_readme_links_every_page_and_no_other():
    linked = re.findall(r"\]\(docs/(.+?\.md)", (CHECKOUT / "README.md").read_text(encoding="utf-8"))
    assert set(linked) == {page.name for page in PAGES}
