from pathlib import Path

import pytest

import tactics
from tactics.formats.parsing.bundled import bundled
from tactics.rules import RULESETS

HEIST = Path(__file__).parents[1] / "benchmarks" / "heist-33x25.toml"


@pytest.mark.filterwarnings("error::tactics.InputWarning")
@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("scenario", [*bundled("scenario"), pytest.param(HEIST, id=HEIST.stem)])
def test_under_a_tenth_of_battles_run_out_of_time(scenario, rules):
    (result,) = tactics.run(scenario, rules=rules, battles=50, jobs=1).results
    assert result.metrics["timeout"].mean < 0.1
