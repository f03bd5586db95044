"""Runs the fenced blocks of the README and the docs, each page in order in a folder of its own.

Commands and scripts run as printed, but the functions behind them are held to a few battles in
this process. Installing, releasing, `pytest` and the benchmarks are exempt. Lines of `dask` are
only parsed and no scheduler is called; test_large_runs.py starts a real one.
"""

import doctest
import json
import re
import shlex
import shutil
import sys
import tomllib
from importlib import import_module
from pathlib import Path
from textwrap import dedent

import pytest

import tactics
from tactics.cli.app import main

from .formats import foundry_samples, tiled_samples
from .formats.samples import edited, monster

pytestmark = pytest.mark.filterwarnings("ignore::tactics.InputWarning")

CHECKOUT = Path(__file__).parents[1]
EXEMPT = (
    *("python3 -m venv ", ".venv/bin/pip install ", "python benchmarks/", "python -m benchmarks."),
    *("python -m build ", "cibuildwheel", "twine check ", "uv pip install "),
    *("python -m docs.figures", "../released/bin/pip install "),
)
FEW = {"battles": 2, "precision": None, "jobs": 1, "scheduler": None}
HELD = {
    "run": FEW,
    "compare": FEW,
    "sweep": FEW,
    "explain": {"battles": 1, "jobs": 1},
    "advise": {"battles": 1, "jobs": 1},
    "edit": {"battles": 1, "jobs": 1, "browser": False},
    "solve": {"battles": 2, "jobs": 1},
    "tournament": {"battles": 1, "jobs": 1},
    "tune": {"budget": 200, "jobs": 1},
    "odds_table": {"rules": "action-tags"},
}


def blocks(page):
    found = re.findall(r"(?ms)^ *```(\w*)\n(.*?)^ *```", page.read_text(encoding="utf-8"))
    return [(language, dedent(text)) for language, text in found]


def first_toml(name):
    return next(text for language, text in blocks(CHECKOUT / "docs" / name) if language == "toml")


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.fixture(autouse=True)
def readers_files(tmp_path, monkeypatch):
    """The files that the pages take the reader to have."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(CHECKOUT / "docs" / "examples", "docs/examples")
    for folder in ("maps/scenes", "scenes"):  # test_scenes.py checks them all
        shutil.copytree(CHECKOUT / "maps" / "scenes" / "5e-2024", folder)
    opposed = Path("maps", "scenes", "hide-move-silently")
    shutil.copytree(CHECKOUT / opposed, opposed)
    write("level.toml", first_toml("scenarios.md"))
    write("search.toml", first_toml("scenes.md"))
    shutil.copy(CHECKOUT / "agents" / "assassin.toml", "mine.toml")
    write("monsters.json", json.dumps([monster(name="Goblin", index="goblin")]))
    layers = [tiled_samples.layer(tiled_samples.data(), name) for name in ("Walls", "Pillars")]
    write("crypt.tmx", tiled_samples.tmx("".join(layers)))
    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 12, "y": 8}}
    wall = [{"x": 6, "y": 0}, {"x": 6, "y": 5}]
    door = {"bounds": [{"x": 6, "y": 5}, {"x": 6, "y": 6}], "closed": True}
    lamp = {"position": {"x": 7.5, "y": 3.5}, "range": 4}
    keep = {"resolution": size, "line_of_sight": [wall], "portals": [door], "lights": [lamp]}
    write("keep.dd2vtt", json.dumps(keep))
    write("mill.json", json.dumps(foundry_samples.mill()))


@pytest.fixture(autouse=True)
def few_battles(monkeypatch):
    def held(function, limits):
        return lambda *arguments, **options: function(*arguments, **options | limits)

    for name, limits in HELD.items():
        monkeypatch.setitem(vars(tactics), name, held(getattr(tactics, name), limits))


@pytest.fixture(autouse=True)
def brief_editing(monkeypatch):
    """The reader saves at once, and ends the editor."""
    monkeypatch.setattr("tactics.editor.command.application", lambda desk, _token: desk.save())
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)


@pytest.fixture
def run_block(monkeypatch, capsys):
    def shell(text):
        for line in filter(None, text.replace("\\\n", "").splitlines()):
            if not re.sub(r"^[A-Z_]+=\S+ ", "", line).startswith(EXEMPT):
                command(line)

    def command(line):
        line, _, saved = line.replace(" MAP ", " manor ").partition(" > ")
        words = shlex.split(line.removeprefix(".venv/bin/"), comments=True)
        if words[0] == "dask":
            import_module(f"distributed.cli.dask_{words[1]}").main.make_context("dask", words[2:])
            return
        assert words[0] == "tactics", f"nothing runs {line}"
        monkeypatch.setattr(sys, "argv", words)
        with pytest.raises(SystemExit) as ended:
            main()
        output, errors = capsys.readouterr()
        assert not ended.value.code and output, f"{line}\n{output}{errors}"
        if saved:
            write(saved, output)

    def text(text):
        """A drawing or some output, unless it holds commands."""
        if text.startswith("tactics "):
            shell(text)

    runners = {"sh": shell, "python": python, "toml": toml, "jsonc": jsonc, "text": text, "": text}
    return lambda language, block: runners[language](block)


def python(text):
    if text.startswith(">>>"):
        example = doctest.DocTestParser().get_doctest(text, {}, "example", None, 0)
        assert doctest.DocTestRunner().run(example).failed == 0
    else:
        exec(text, {"__name__": "__main__"})


def toml(text):
    """A part of a scenario is added to the one in scenarios.md. "# NAME.toml" saves a block."""
    if named := re.match(r"# (\S+\.toml)\n", text):
        write(named[1], text)
    document = tomllib.loads(text)
    if "project" in document:
        assert set(document["project"]["entry-points"]) <= {"tactics.rulesets", "tactics.agents"}
    elif "extends" in document:
        tactics.run("level.toml", rules=write("block.toml", text))
    elif "priority" in document:
        tactics.run("level.toml", agents={"guards": write("block.toml", text)})
    elif "level" in document:
        tactics.run("level.toml", settings={"unit.rogue.spells": write("block.toml", text)})
    elif "step" in document:
        assert tactics.check(write("block.toml", text)).passed
    elif "objective" in document:
        tactics.run(write("block.toml", text))
    elif "file" in document.get("map", {}):
        tactics.look(write("block.toml", text))
    else:
        free_a = edited(first_toml("scenarios.md"), ('at = "A"', 'at = "B"'))
        tactics.run(write("block.toml", free_a + text))


def jsonc(text):
    assert json.loads(re.sub("//.*", "", text))["format"] == 1


PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_a_pages_examples_run(page, run_block):
    for language, text in blocks(page):
        run_block(language, text)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("sh", "tactics run manor --no-such-flag"),
        ("sh", "ls"),
        ("text", "tactics run nowhere"),
        ("python", ">>> 1 + 1\n3\n"),
        ("python", "import tactics; tactics.run('manor', battle=1)"),
        ("toml", "[[map.lamps]]\nat = [2, 1]"),
        ("yaml", "no: runner"),
    ],
)
def test_a_wrong_example_fails(run_block, language, text):
    with pytest.raises((AssertionError, TypeError, KeyError, tactics.InputError)):
        run_block(language, text)
