"""A creature's fields, for a file of its own or for a unit to replace."""

from benchmarks.random_scenarios.files import Folder, Table
from benchmarks.random_scenarios.luck import Luck
from benchmarks.random_scenarios.spells import spellbook
from tactics.engine.actions.verbs import ACTION_NAMES
from tactics.engine.model.creature import CONDITIONS, SENSES, SIZES, TAGS, TRAITS
from tactics.engine.model.spell import ABILITIES
from tactics.formats.parsing import limits

_MODIFIERS = ("initiative", "stealth", "perception", "lockpick", "strength", "athletics")


def creature_fields(luck: Luck, folder: Folder, share: float) -> Table:
    """`share` is the chance of each ordinary field. Those that keep it out of play are rarer."""

    def maybe(extreme: str, value: object, rate: float = 1) -> object:
        return luck.maybe(luck.often(extreme, share * rate), value)

    speed = luck.choice((0, 5, 20, 25, 30, 30, 30, 40, 60, 90, luck.randint(1, 120)))
    senses = {sense: luck.feet() for sense in luck.some(SENSES, 2)}
    attacks = luck.amount("attacks", luck.choice((0, 1, 1, 2, 2, 3)), 0, limits.ATTACKS)
    tags = {action: luck.some(TAGS, 2) for action in luck.some(ACTION_NAMES, 4)}
    saves = {ability: luck.modifier() for ability in luck.some(ABILITIES, len(ABILITIES))}
    magic = spellbook(luck, folder) if luck.chance(luck.often("spells", share)) else {}
    return magic | {
        "description": maybe("", "Made at random", 0.2),
        "hp": maybe(
            "hit points", luck.amount("hit points", luck.randint(1, 50), 1, limits.HIT_POINTS)
        ),
        "ac": maybe("modifiers", luck.dc()),
        "speed": maybe("speed", luck.amount("speed", speed, 0, limits.SPEED)),
        "speed_penalty": maybe("", luck.amount("speed", luck.randint(0, 15), 0, limits.SPEED), 0.3),
        **{name: maybe("modifiers", luck.modifier()) for name in _MODIFIERS},
        "saves": maybe("modifiers", saves),
        "size": maybe("", luck.choice(SIZES), 1.5),
        "senses": maybe("distances", senses, 0.7),
        "sense_radius": maybe("distances", luck.feet(), 0.3),
        "sneak_attack": maybe("dice", luck.dice(), 0.5),
        "bonus_die": maybe("dice", luck.dice(), 0.3),
        "traits": maybe("", luck.some(TRAITS, luck.choice((3, len(TRAITS))))),
        "conditions": maybe("", luck.some(CONDITIONS, luck.choice((1, 1, len(CONDITIONS)))), 0.4),
        "asleep": maybe("", luck.chance(0.5), 0.2),
        "distracted": maybe("", luck.choice((0, 0.3, 1, f"{luck.randint(0, 100)}%")), 0.3),
        "view_angle": maybe("", luck.choice((0, 1, 90, 180, 360, luck.randint(0, 360))), 0.5),
        "light": maybe("distances", luck.light(), 0.4),
        "tags": maybe("", tags, 0.4),
        "multiattack": maybe(
            "attacks", luck.amount("attacks", luck.randint(1, 3), 1, limits.ATTACKS)
        ),
        "attacks": maybe(
            "dice" if "dice" in luck.extremes else "attacks",
            [_attack(luck, n) for n in range(attacks)],
            1.3,
        ),
    }


def _attack(luck: Luck, number: int) -> Table:
    normal, long = sorted((luck.feet(80, low=1), luck.feet(320, low=1)))
    span = luck.choice(
        (
            {},
            {"reach": luck.feet(15)},
            {"range": luck.choice((normal, [normal, long], f"{normal}/{long} ft"))},
        )
    )
    roll: Table = {"to_hit": luck.modifier()}
    if luck.chance(0.2):
        roll = {"save": luck.choice(ABILITIES), "dc": luck.dc(1), "half": luck.flag(0.6)}
    return (
        span
        | roll
        | {
            "name": luck.maybe(0.8, luck.name(f"weapon {number}")),
            "damage": luck.dice(),
            "advantage_damage": luck.maybe(0.2, luck.dice()),
            "radius": luck.maybe(0.2, luck.feet(20)),
            "uses": luck.maybe(0.25, luck.rounds(3)),
            "per_turn": luck.maybe(
                0.25, luck.amount("attacks", luck.randint(0, 2), 0, limits.ATTACKS)
            ),
            "alone": luck.flag(0.25),
            "subtle": luck.flag(0.3),
            "tags": luck.maybe(0.3, luck.some(TAGS, 3)),
        }
    )
