import json
import re

import tactics

CORRIDOR = """
map.grid = "...>.#.\\n.....#."
objective = { team = "party", kind = "reach" }
unit = [
    { id = "ogre", team = "party", creature = "ogre", agent = "rusher", at = [0, 0] },
    { id = "guard", team = "guards", creature = "guard", agent = "sentry", at = [6, 0] },
]
"""


def test_a_large_creature_warms_every_square_that_it_fills(tmp_path):
    (tmp_path / "corridor.toml").write_text(CORRIDOR)
    tactics.run(tmp_path / "corridor.toml", battles=1, jobs=1, report=tmp_path / "heat.html")
    page = (tmp_path / "heat.html").read_text(encoding="utf-8")
    walked = json.loads(re.search(r'"walk":(\[\[.*?\]\])', page)[1])
    # Three steps east, by a body of 2 by 2.
    assert walked == [[x, y, n] for y in (0, 1) for x, n in enumerate([1, 2, 2, 1], 1)]
