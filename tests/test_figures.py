"""The logic of docs/figures. Its parts take too long for the tests to remake their blocks."""

import shutil
import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

from tactics import Estimate

ROOT = Path(__file__).parents[1]


@pytest.fixture
def main(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, str(ROOT)])
    return import_module("docs.figures.main")


@pytest.fixture
def page(main, monkeypatch, tmp_path):
    """A copy of the study, and the only page that the command can write."""
    copy = Path(shutil.copy(ROOT / "docs" / "study.md", tmp_path))
    monkeypatch.setattr(main.pages, "PAGES", [copy])
    monkeypatch.setattr(main, "engine", lambda: "compiled")
    main.pages.write("two-rolls", "stale\n")
    return copy


@pytest.fixture
def figures(main, page, monkeypatch):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["figures", *arguments])
        main.main()

    return run


def test_each_part_has_one_block_and_each_block_a_part(main):
    text = "".join(page.read_text(encoding="utf-8") for page in main.pages.PAGES)
    assert sorted(block[2] for block in main.pages.BLOCK.finditer(text)) == sorted(main.PARTS)
    assert text.count("<!-- measured") == text.count("<!-- end measured") == len(main.PARTS)


def test_a_part_is_written_though_another_is_skipped(figures, page):
    with pytest.raises(SystemExit, match="Not remade: cold"):
        figures("cold", "two-rolls")
    # The odds are exact, so the page in the checkout must already have them.
    assert page.read_text("utf-8") == (ROOT / "docs" / "study.md").read_text("utf-8")


def test_a_trial_only_prints(figures, page, capsys):
    figures("two-rolls", "--size", "0.5")
    assert "| +5 | 70.0% |" in capsys.readouterr().out
    assert "\nstale\n" in page.read_text(encoding="utf-8")


def test_an_interpreted_build_writes_nothing(main, figures, monkeypatch):
    monkeypatch.setattr(main, "engine", lambda: "interpreted")
    with pytest.raises(SystemExit, match="2"):
        figures("two-rolls")


def test_a_sentence_claims_only_what_its_intervals_show(main):
    changes = {"a": Estimate(2, 1, 3), "b": Estimate(2, 0, 4), "c": Estimate(-2, -3, -1)}
    assert main.questions.moved(changes | {"d": changes["a"]}) == (
        "raises it on `a` and `d`; lowers it on `c`; moves it by no more than chance on `b`"
    )


@pytest.mark.parametrize(("share", "verdict"), [(1, "met"), (0.5, "not shown at this size")])
def test_only_a_whole_batch_meets_a_target(main, share, verdict):
    figures = [main.timings.Figure("", value, "x", most=3) for value in (2, 4)]
    part = SimpleNamespace(measure=lambda _: figures)
    text = main.timings.speed(part, share, main.Plan(1, "", None, 1))
    assert f"2.00 x |  | At most 3: {verdict} |" in text
    assert "4.00 x |  | At most 3: **missed** |" in text
