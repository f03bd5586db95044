"""The scenarios that `tactics new` and the editor start from."""

from pathlib import Path

from tactics.formats.parsing.errors import InputError, Where
from tactics.formats.parsing.writing import write_files

STARTER = """\
# Draw it with `tactics look FILE`, and play it with `tactics run FILE`.
format = 1
name = "The strongroom"
rules = "5e-2014"     # `tactics list` shows the rulesets, creatures and agents
max_rounds = 40

[map]
ambient = "dark"      # bright, dim or dark
# A square is 5 ft, and [0, 0] is the top left. A letter is floor with a name.
#   .  floor    #  wall     +  door      =  window   *  torch   $  loot   >  exit
#   %  crates   &  statue   "  foliage   ^  fog      ~  water   :  rubble
grid = '''
#######################
#>R..#............*.A.#
#....#..%%.......&....#
#....+..%.............#
#....#......###+###...#
#....#..%...#.....#...#
#....+......#..$..#.B.#
#######################
'''

[objective]
team = "intruders"
kind = "steal"        # take $ and reach >; or reach, assassinate, fight

[[unit]]
id = "rogue"
team = "intruders"
creature = "rogue"
agent = "ghost"       # the script that plays it
at = "R"              # a letter on the grid, or [x, y]
stealth = 7           # any of the creature's fields can be changed here

[[unit]]
id = "guard"
team = "guards"
creature = "guard"
agent = "patrol"
at = "A"
route = ["A", "B"]    # walked round and round
"""
_BARE = """\
format = 1
name = "A new heist"
rules = "5e-2014"

[map]
ambient = "dim"
grid = '''
{grid}
'''

[objective]
team = "intruders"
kind = "steal"

[[unit]]
id = "rogue"
team = "intruders"
creature = "rogue"
agent = "ghost"
at = [2, 1]

[[unit]]
id = "guard"
team = "guards"
creature = "guard"
agent = "sentry"
at = {post}
"""


def bare_room(width: int, height: int) -> str:
    """With nothing between its outer walls but a way out, the loot, a rogue and a guard."""
    rows = [["#", *"." * (width - 2), "#"] for _ in range(height)]
    rows[0] = rows[-1] = ["#"] * width
    rows[1][1], rows[-2][-2] = ">", "$"
    return _BARE.format(grid="\n".join(map("".join, rows)), post=[width - 3, height - 3])


def write_starter(path: Path, text: str = STARTER) -> Path:
    if path.suffix.lower() != ".toml":
        if path.suffix or path.is_dir():
            Where(str(path)).refuse("give a file's name that ends in .toml, such as heist.toml")
        path = path.with_name(f"{path.name}.toml")
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        Where(str(path)).refuse("exists already, and is left as it was. Give another name.")
    except OSError as error:
        Where(str(path)).refuse(f"cannot be written: {error.strerror}")
    try:
        write_files({path: text})
    except InputError:
        path.unlink()  # or it would stand in the way of the next try
        raise
    return path
