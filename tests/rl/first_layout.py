"""What a policy that was stored with the first layout relies on.

first_layout.json is what this prints with the source of commit 1195348. Never remake it.
"""

import json
import tempfile
from hashlib import sha256
from pathlib import Path

from tactics.rl import ACTIONS, FIELDS, env, split

# No die bears on what is recorded.
CELLAR = """\
format = 1
max_rounds = 6
objective = { team = "thieves", kind = "steal" }
unit = [
  { id = "rogue", team = "thieves", creature = "rogue", agent = "rusher", at = "R" },
  { id = "mate", team = "thieves", creature = "scout", agent = "rusher", at = "M" },
  { id = "guard", team = "guards", creature = "guard", agent = "sentry", at = "G" },
]
[map]
ambient = "dim"
grid = '''
#########
#>R+$..G#
#M.#.*%.#
#########
'''
"""
ORDER = {"unit.rogue.initiative": 40, "unit.mate.initiative": 20, "unit.guard.initiative": -5}
PLAY = ["open east", "step east", "take east", "end turn", "step east", "end turn", "step west"]
NAMED = [*range(10), *range(16, 30), *range(48, 129), *range(192, 272), *range(320, 1165)]


def recorded():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cellar.toml")
        path.write_text(CELLAR)
        game = env(path, learners=["thieves", "guards"], rules="5e-2014", settings=ORDER)
    game.reset(seed=1)
    steps = []
    for name in PLAY:
        game.step(ACTIONS.index(name))
        numbers, mask = game.last()[0].values()
        shown = {str(n): round(float(numbers[n]), 4) for n in numbers.nonzero()[0]}
        steps.append([game.agent_selection, shown, [n for n in NAMED if mask[n]]])
    return {
        "name": game.metadata["name"],
        "count": len(ACTIONS),
        "actions": sha256("\n".join(ACTIONS[n] for n in NAMED).encode()).hexdigest(),
        "shapes": [[part, *each.shape] for part, each in split(numbers).items()],
        "fields": {part: list(names) for part, names in FIELDS.items()},
        "steps": steps,
    }


if __name__ == "__main__":
    print(json.dumps(recorded(), separators=(",", ":")))
