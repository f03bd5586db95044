"""The numbers that a script can set, and that tuning can search."""

from typing import Final, final

from mypy_extensions import i64

from tactics.world.measure import FOOT, SQUARE


@final
class Weight:
    """`low` and `high` are hard limits."""

    def __init__(self, default: float, low: float, high: float, meaning: str) -> None:
        self.default: Final = default
        self.low: Final = low
        self.high: Final = high
        self.meaning: Final = meaning


WEIGHTS: Final = {
    "caution": Weight(80, 0, 1000, "Squares of progress it gives up rather than be noticed"),
    "hunted_caution": Weight(6, 0, 1000, "The same, just after it has been noticed"),
    "fear": Weight(5, 0, 1000, "Squares of progress it gives up to escape one attack"),
    "patience": Weight(6, 1, 100, "Rounds it waits without progress before it takes risks"),
    "shadow": Weight(2, 0, 20, "Squares it goes out of its way to avoid one exposed square"),
    "unknown_risk": Weight(0.25, 0, 1, "Its guess that an unknown enemy notices it unhidden"),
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
    """A script's weights in whole numbers: lengths, rounds, and shares in percent."""

    def __init__(self, chosen: dict[str, float]) -> None:
        def scaled(name: str, unit: int) -> i64:
            return round(chosen.get(name, WEIGHTS[name].default) * unit)

        self.caution: Final = scaled("caution", SQUARE)
        self.hunted_caution: Final = scaled("hunted_caution", SQUARE)
        self.fear: Final = scaled("fear", SQUARE)
        self.patience: Final = scaled("patience", 1)
        self.shadow: Final = scaled("shadow", SQUARE)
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
