"""turns per CPU second of one rogue against three guards, over dnd5e-engine's"""

import json
import subprocess
from collections.abc import Iterator
from shutil import which
from typing import Any

import tactics
from benchmarks.speed.figures import Figure, Options, Skipped
from benchmarks.speed.timing import FOLDER, side_by_side, warmed

FIGHT = FOLDER / "fight-12x12.toml"
BATTLES = 20_000
_LOOK = "import importlib.util as u; raise SystemExit(not u.find_spec('dnd5e_engine'))"


def measure(options: Options) -> Iterator[Figure]:
    python = options.peer_python
    if not which(python) or subprocess.run([python, "-c", _LOOK]).returncode:
        raise Skipped(
            f"{python} is not a Python with dnd5e-engine. With Python 3.12 or later, "
            "`pip install dnd5e-engine`, and name that Python with --peer-python."
        )
    played: list[dict[str, Any]] = []

    def peer(seed: int, *flags: str) -> float:
        script = [FOLDER / "peer_fight.py", str(options.batch(40)), str(seed), *flags]
        played.append(json.loads(subprocess.check_output([python, "-P", *script])))
        return played[-1]["turns"] / played[-1]["seconds"]

    ours = warmed(FIGHT, None, options.batch(BATTLES))
    ratio, speeds = side_by_side(ours, peer)
    yield Figure(f"dnd5e-engine {played[0]['version']} as it comes", ratio, "x", speeds)
    ratio, speeds = side_by_side(ours, lambda seed: peer(seed, "--cached"))
    yield Figure("With its data cached", ratio, "x", speeds, least=1000)

    # To show that the two do like work.
    (result,) = tactics.run(FIGHT, battles=options.batch(2000), jobs=1).results
    turns = result.turns / result.battles
    attacks = sum(unit["attacks_made"].mean for unit in result.units.values())
    counted = ("battles", "turns", "attacks", "wins")
    theirs = {key: sum(run[key] for run in played) for key in counted}
    yield Figure("Turns a battle", turns, "", f"against {theirs['turns'] / theirs['battles']:.2f}")
    yield Figure(
        "Attacks a turn", attacks / turns, "", f"against {theirs['attacks'] / theirs['turns']:.2f}"
    )
    wins = 100 * theirs["wins"] / theirs["battles"]
    yield Figure("The rogue wins", 100 * result.metrics["success"].mean, "%", f"against {wins:.2f}")
