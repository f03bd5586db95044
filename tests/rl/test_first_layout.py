import json
from pathlib import Path

import numpy as np
import pytest

from tactics.rl import ACTIONS, FIELDS, FIELDS_V2, env, split

from .first_layout import recorded

STORED = json.loads(Path(__file__).with_name("first_layout.json").read_text())


@pytest.fixture(scope="module")
def today():
    return recorded()


@pytest.mark.parametrize("key", ["name", "count", "actions", "shapes", "steps"])
def test_it_is_as_policies_were_stored_with_it(today, key):
    assert today[key] == STORED[key]


def test_no_field_has_moved(today):
    fields = STORED["fields"]
    assert {part: names[: len(fields[part])] for part, names in today["fields"].items()} == fields


def test_no_two_actions_or_fields_share_a_name():
    for names in ([name for name in ACTIONS if name], *FIELDS_V2.values()):
        assert len(set(names)) == len(names)


def test_the_second_layout_holds_the_first_and_has_the_same_actions():
    first, second = (env("war-camp", layout=layout) for layout in (1, 2))
    assert (first.metadata["name"], second.metadata["name"]) == ("tactics_v1", "tactics_v2")
    first.reset()
    second.reset()
    for agent in first.agents:
        old, new = first.observe(agent), second.observe(agent)
        assert second.observation_space(agent).contains(new)
        np.testing.assert_equal(old["action_mask"], new["action_mask"])
        for part, numbers in split(old["observation"]).items():
            used = len(FIELDS[part])
            assert FIELDS_V2[part][:used] == FIELDS[part] and not numbers[..., used:].any()
            np.testing.assert_equal(
                numbers[..., :used], split(new["observation"])[part][..., :used]
            )
