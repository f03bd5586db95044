import re
import shutil
import subprocess
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tactics.formats.parsing.typing_out import for_unix, for_windows, toml_value

WORDS = st.lists(st.text("ab Ж'\"\\$`!%^&|<>()[]{}=,*~#;", max_size=8), min_size=1, max_size=6)
TEXT = st.text(st.characters(exclude_categories=["Cs"]), max_size=6)
VALUES = st.recursive(
    st.booleans() | st.integers(-99, 99) | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=6,
)


def past_the_prompt(line):
    """Outside quotes, cmd.exe drops a caret and keeps what follows. It acts on the other signs."""
    kept, quoted, letters = "", False, iter(line)
    for letter in letters:
        quoted ^= letter == '"'
        assert quoted or letter not in "&|<>"
        kept += next(letters) if letter == "^" and not quoted else letter
    return kept


def split_on_windows(line):
    """By Microsoft's "Parsing C command-line arguments"."""
    words, word, quoted = [], None, False
    for slashes, letter in re.findall(r"(\\*)(.|$)", line + " "):
        if letter == '"':
            word = (word or "") + "\\" * (len(slashes) // 2) + '"' * (len(slashes) % 2)
            quoted ^= len(slashes) % 2 == 0
        elif letter == " " and not quoted:
            words += [(word or "") + slashes] * bool(word is not None or slashes)
            word = None
        else:
            word = (word or "") + slashes + letter
    return words


@settings(max_examples=200, derandomize=True, deadline=None)
@given(WORDS)
def test_a_line_reaches_a_windows_program_as_its_words(words):
    assert split_on_windows(past_the_prompt(for_windows(words))) == words


@pytest.mark.skipif(not shutil.which("sh"), reason="it needs a Unix shell")
@settings(max_examples=60, derandomize=True, deadline=None)
@given(WORDS)
def test_a_line_reaches_a_unix_program_as_its_words(words):
    line = f"printf '%s\\n' {for_unix(words)}"
    done = subprocess.run(["sh", "-c", line], capture_output=True, encoding="utf-8", check=True)
    assert done.stdout.splitlines() == words


def test_an_ordinary_line_serves_for_both():
    value = toml_value([{"at": [3, 4], "do": "search"}])
    words = ["tactics", "run", r"C:\my maps\inn.toml", "--set", f"unit.rogue.route={value}"]
    expected = (
        r'tactics run "C:\my maps\inn.toml" --set '
        "\"unit.rogue.route=[{at = [3, 4], do = 'search'}]\""
    )
    assert for_unix(words) == for_windows(words) == expected


def test_the_prompt_expands_no_variable():
    assert for_windows(["%PATH%"]) == "^%PATH^%"


@settings(max_examples=200, derandomize=True, deadline=None)
@given(VALUES)
def test_a_value_reads_back(value):
    assert tomllib.loads(f"x = {toml_value(value)}")["x"] == value
