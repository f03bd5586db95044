"""Battles are as they were. If they are meant to change: python tests/golden/remake.py"""

import pytest

from tactics.rules import RULESETS

from . import remake

pytestmark = pytest.mark.filterwarnings("ignore::tactics.InputWarning")


@pytest.mark.parametrize("rules", RULESETS)
def test_the_transcript_is_unchanged(rules):
    assert remake.transcript(rules) == remake.transcript_file(rules).read_text(encoding="utf-8")


@pytest.mark.parametrize("rules", [*RULESETS, *remake.SUBCLASSES])
def test_the_digests_are_unchanged(rules):
    pinned = remake.DIGESTS.read_text(encoding="utf-8").splitlines()
    assert remake.lines(rules) == [line for line in pinned if line.split()[0] == rules]
