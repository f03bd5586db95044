import pytest

from tactics.extend import Part
from tactics.report.reproduce import command_words
from tactics.rules.parts.endings import HitFinds


class MyPart(Part):
    pass


@pytest.mark.parametrize(
    ("given", "spelt"),
    [(MyPart, "FILE.py:MyPart"), ([MyPart, HitFinds], "['FILE.py:MyPart', 'hit-finds']")],
)
def test_a_class_in_settings_is_spelt_as_a_file(given, spelt):
    words = command_words("run", {"scenario": "manor", "settings": {"rules.add": given}})
    assert words == ["tactics", "run", "manor", "--set", f"rules.add={spelt}"]
