"""Small heists that are built to have one answer."""

# The porter stands in the light behind the front door, at [8, 8]. Nobody is near the back door.
BACK_DOOR = """
max_rounds = 40
objective = { team = "party", kind = "steal", fail_on = "detected" }
unit = [
    { id = "rogue", team = "party", creature = "rogue", agent = "ghost", at = "R" },
    { id = "porter", team = "guards", creature = "guard", agent = "sentry", at = "P" },
]
[map]
ambient = "bright"
grid = '''
#################
#...............#
#.##########+##.#
#.#$..#.......#.#
#.#...+.......#.#
#.#...#########.#
#.#...+.....P.#.#
#.#...#.......#.#
#.######+######.#
#.......R>......#
#################
'''
"""

# The way crosses the sentry's view only at [9, 1], where one lamp shines. Two light nothing that
# it can see.
ONE_LAMP = """
max_rounds = 40
objective = { team = "party", kind = "reach", fail_on = "detected" }
unit = [
    { id = "rogue", team = "party", creature = "rogue", agent = "ghost", at = "R" },
    { id = "sentry", team = "guards", creature = "guard", agent = "sentry", at = "S" },
]
[map]
ambient = "dark"
lamp = [
    { at = [3, 1], bright = 5, dim = 5 },
    { at = [9, 3], bright = 10, dim = 10 },
    { at = [15, 1], bright = 5, dim = 5 },
]
grid = '''
###################
#R...............>#
#########=#########
#########.#########
#########.#########
#########.#########
#########S#########
###################
'''
"""

# One door is locked and one secret, and the loot is hidden.
VAULT = """
max_rounds = 60
objective = { team = "party", kind = "steal", loot_dc = 8 }
unit = [
    { id = "rogue", team = "party", creature = "rogue", agent = "ghost", at = "R" },
    { id = "clerk", team = "guards", creature = "guard", agent = "sentry", at = "C", keys = "v" },
]
[map]
ambient = "dark"
legend."!" = { door = "closed", locked = 12, id = "v" }
legend."?" = { door = "closed", secret_dc = 9 }
grid = '''
###############
#.......#.....#
#.#######.....#
#.......!...$.#
#>R######.....#
#.#######.....#
#.#######.....#
#.#######.....#
#.......?.....#
###############
#C#
###
'''
"""

# The only guard is in a side room with the bell, so the rogue almost always gets away.
EASY = """
max_rounds = 40
objective = { team = "party", kind = "steal" }
[[unit]]
id = "rogue"
team = "party"
creature = "rogue"
agent = "ghost"
at = "R"
stealth = 4
hp = 9
[[unit]]
id = "watchman"
team = "guards"
creature = "guard"
agent = "sentry"
at = "W"
[map]
ambient = "dim"
bell = [{ at = [8, 5] }]
grid = '''
###################
#>R.........%....$#
#.....%..%........#
#######+###########
#.........#
#......W..#
###########
'''
"""

# The loot is upstairs, and there is one way up and down.
UPSTAIRS = """
max_rounds = 40
objective = { team = "party", kind = "steal" }
unit = [
    { id = "rogue", team = "party", creature = "rogue", agent = "ghost", at = "R" },
    { id = "clerk", team = "guards", creature = "guard", agent = "sentry", at = "C" },
]
[map]
stairs = [{ from = [6, 1], to = [9, 1] }]
grid = '''
################
#>R.+..##...$#C#
################
'''
"""

# The hero outlasts any four of the seven guards, however tough they are made.
GARRISON = """
max_rounds = 60
objective = { team = "party", kind = "fight" }
unit = [
    { id = "hero", team = "party", creature = "veteran", agent = "rusher", at = [2, 2], hp = 900 },
    { id = "a", team = "guards", creature = "guard", agent = "rusher", at = [1, 1] },
    { id = "b", team = "guards", creature = "guard", agent = "rusher", at = [2, 1] },
    { id = "c", team = "guards", creature = "guard", agent = "rusher", at = [3, 1] },
    { id = "d", team = "guards", creature = "guard", agent = "rusher", at = [1, 2] },
    { id = "e", team = "guards", creature = "guard", agent = "rusher", at = [3, 2] },
    { id = "f", team = "guards", creature = "guard", agent = "rusher", at = [1, 3] },
    { id = "g", team = "guards", creature = "guard", agent = "rusher", at = [3, 3] },
]
[map]
grid = '''
#####
#...#
#...#
#...#
#####
'''
"""


def saved(folder, text):
    (folder / "heist.toml").write_text(text, encoding="utf-8")
    return folder / "heist.toml"
