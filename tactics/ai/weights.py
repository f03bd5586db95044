"""The numbers that a script can set, and that tuning can search."""

from typing import Final, final

from mypy_extensions import i64

from tactics.world.measure import FOOT


@final
class Weight:
    """`low` and `high` are hard limits."""

    def __init__(self, default: float, low: float, high: float, meaning: str) -> None:
        self.default: Final = default
        self.low: Final = low
        self.high: Final = high
        self.meaning: Final = meaning


WEIGHTS: Final = {
    "caution": Weight(80, 0, 1000, "Rounds it would spend to escape a one-in-three risk of notice"),
    "hunted_caution": Weight(
        6, 0, 1000, "The same once noticed, and how much it wants to shake off a chase"
    ),
    "fear": Weight(
        5, 0, 1000, "How much it minds wounds; at 5, a turn's run is worth a fifth of its life"
    ),
    "patience": Weight(
        6, 1, 100, "How long it listens and waits; at 6, for about one lap of a patrol"
    ),
    "shadow": Weight(2, 0, 20, "How much it shuns passing where an unknown guard could see it"),
    "unknown_risk": Weight(
        0.25, 0, 1, "How many unknown guards it expects; at 0.25, one in 150 squares"
    ),
    "search_risk": Weight(0.33, 0, 1, "Its guess that a guard searches in any one round"),
    "ambush_range": Weight(30, 0, 1000, "Feet within which it ambushes; double if it must fight"),
    "douse_range": Weight(30, 0, 1000, "Feet that it goes to put out a lamp"),
    "escort_gap": Weight(20, 5, 1000, "Feet that it keeps behind the ally it escorts"),
    "hurt_below": Weight(0.3, 0, 1, "The share of its hit points below which it is hurt"),
    "pace": Weight(30, 5, 1000, "Feet it walks in a round when nothing is wrong"),
    "search_every": Weight(3, 0, 100, "Rounds between routine searches; 0 for none"),
    "persistence": Weight(8, 0, 1000, "Rounds it follows a lead before giving up"),
    "search_radius": Weight(25, 5, 1000, "Feet around the last known square that it searches"),
    "bell_range": Weight(150, 0, 10_000, "Feet that it will run to ring a bell"),
    "foresight": Weight(0, 0, 1, "Its guess that an intruder it has lost makes for the objective"),
}


@final
class Weights:
    """A script's weights in whole numbers: lengths, rounds, or else hundredths."""

    def __init__(self, chosen: dict[str, float]) -> None:
        def scaled(name: str, unit: int) -> i64:
            return round(chosen.get(name, WEIGHTS[name].default) * unit)

        self.caution: Final = scaled("caution", 100)
        self.hunted_caution: Final = scaled("hunted_caution", 100)
        self.fear: Final = scaled("fear", 100)
        self.patience: Final = scaled("patience", 1)
        self.shadow: Final = scaled("shadow", 100)
        self.unknown_risk: Final = scaled("unknown_risk", 100)
        self.search_risk: Final = scaled("search_risk", 100)
        self.ambush_range: Final = scaled("ambush_range", FOOT)
        self.hurt_below: Final = scaled("hurt_below", 100)
        self.pace: Final = scaled("pace", FOOT)
        self.search_every: Final = scaled("search_every", 1)
        self.persistence: Final = scaled("persistence", 1)
        self.search_radius: Final = scaled("search_radius", FOOT)
        self.foresight: Final = scaled("foresight", 100)
        self.douse_range: Final = scaled("douse_range", FOOT)
        self.escort_gap: Final = scaled("escort_gap", FOOT)
        self.bell_range: Final = scaled("bell_range", FOOT)
