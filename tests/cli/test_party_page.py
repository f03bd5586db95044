"""What docs/party.md says of its runs."""

import json

import pytest


@pytest.mark.parametrize("absent", ["false", "true"])
def test_the_first_finds_and_never_found_add_up(command, absent):
    _, output, _ = command(f"run embassy -n 10 -j 1 --json --set unit.paladin.absent={absent}")
    (result,) = json.loads(output)["results"]
    assert ("paladin" in result["units"]) == (absent == "false")
    found = sum(unit["found_first"]["mean"] for unit in result["units"].values())
    assert found + result["metrics"]["undetected"]["mean"] == pytest.approx(1)
