"""Which of two dice serves for what, and the odds that follow.

Spot and Listen come from the same roll, so no `Check` can forecast them.
"""

from typing import Final, final

from mypy_extensions import i64

from tactics.engine.dice.odds import CERTAIN, spread
from tactics.engine.dice.rolling import ADVANTAGE, DISADVANTAGE
from tactics.engine.interface.checks import Check, edge_of
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.sensing import Sensing
from tactics.rules.parts.forecast_cache import Forecasts
from tactics.world.measure import LIGHTLY_OBSCURED

OUT_OF_REACH: Final = 1_000_000  # as a DC


def dcs_to_find(high: i64, low: i64, edge: i64) -> tuple[i64, i64]:
    """To spot and to hear a hider who has these two totals."""
    return (low if edge == DISADVANTAGE else high), (high if edge == ADVANTAGE else low)


def listens(sensing: Sensing) -> bool:
    return sensing.in_earshot or sensing.smelt


@final
class Senser:
    """Which die an observer uses for each check."""

    def __init__(self, options: Options) -> None:
        self._obscurement_cancels: Final = options.reading(
            "obscurement_cancels",
            False,
            "Light obscurement cancels advantage and keen sight for Spot",
        )
        self._obscurement_hampers: Final = options.reading(
            "obscurement_hampers",
            False,
            "Light obscurement gives a senser disadvantage, and so the lower die for both checks",
        )
        self._keen_advantage: Final = options.reading(
            "keen_advantage", False, "Keen senses also give advantage, as in 5e"
        )
        keen_smell = options.choice(
            "keen_smell",
            "drop-lowest",
            "What keen smell's third die does",
            ("drop-lowest", "listen-only"),
            rivals=("listen-only",),
        )
        self.smell_helps_spot: Final = keen_smell == "drop-lowest"

    def _helped(self, observer: Creature) -> bool:
        return observer.perception_advantage or (self._keen_advantage and observer.keen)

    def edge(self, observer: Creature, sensing: Sensing) -> i64:
        murky = self._obscurement_hampers and sensing.obscurement == LIGHTLY_OBSCURED
        return edge_of(self._helped(observer), observer.perception_disadvantage or murky)

    def spots_high(self, observer: Creature, sensing: Sensing) -> bool:
        if self._obscurement_cancels and sensing.obscurement == LIGHTLY_OBSCURED:
            return False
        return observer.keen_sight or self.edge(observer, sensing) == ADVANTAGE

    def hears_high(self, observer: Creature, sensing: Sensing) -> bool:
        return self.edge(observer, sensing) != DISADVANTAGE

    def may_spot_high(self, observer: Creature) -> bool:
        return observer.keen_sight or self._helped(observer)

    def may_hear_low(self, observer: Creature) -> bool:
        return observer.perception_disadvantage or self._obscurement_hampers


@final
class TwoDiceOdds:
    def __init__(self, senser: Senser) -> None:
        self._senser: Final = senser
        self._chances: Final = Forecasts()

    def misses(self, observer: Creature, sensing: Sensing, spot_dc: i64, listen_dc: i64) -> i64:
        """That one roll of the observer's meets neither DC, by the senses that reach."""
        spot_dc = spot_dc if sensing.sees() else i64(OUT_OF_REACH)
        listen_dc = listen_dc if listens(sensing) else i64(OUT_OF_REACH)
        die = observer.bonus_die
        bonus = observer.perception + die.bonus
        if not die.count:
            return self._dice_miss(observer, sensing, spot_dc - bonus, listen_dc - bonus)
        chance: i64 = 0
        for extra, share in spread(die.count, die.sides):
            more = bonus + extra
            chance += share * self._dice_miss(observer, sensing, spot_dc - more, listen_dc - more)
        return chance // CERTAIN

    def _dice_miss(self, observer: Creature, sensing: Sensing, spot: i64, listen: i64) -> i64:
        blind, deaf = max(0, min(20, spot - 1)), max(0, min(20, listen - 1))  # faces that fail
        spots_high = self._senser.spots_high(observer, sensing)
        hears_high = self._senser.hears_high(observer, sensing)
        if observer.keen_smell and not self._senser.smell_helps_spot:
            # The third die is Listen's alone: it either fails too, or leaves the others none.
            ways = deaf * _pairs_that_miss(2, blind, spots_high, deaf, hears_high)
            if not hears_high:
                ways += (20 - deaf) * _pairs_that_miss(2, blind, spots_high, deaf, True)
        elif observer.keen_smell:
            ways = _pairs_that_miss(3, blind, spots_high, deaf, hears_high)
        else:
            ways = 20 * _pairs_that_miss(2, blind, spots_high, deaf, hears_high)
        return ways * (CERTAIN // 8000)

    def unheard(
        self,
        hider: Creature,
        check: Check,
        observer: Creature,
        sensing: Sensing,
        modifier: i64,
        least: i64,
    ) -> i64:
        """That a Hide is not heard, given that it comes to `least` and is not spotted."""
        case = 2 * i64(sensing.sees()) + i64(sensing.obscurement == LIGHTLY_OBSCURED)
        terms = (check.edge, check.modifier, modifier, least)
        known = self._chances.get(hider, observer, case, terms)
        if known >= 0:
            return known
        die, neither, unspotted = hider.stealth_die, i64(0), i64(0)
        for extra, share in spread(die.count, die.sides):
            bonus = check.skill + check.modifier + die.bonus + extra
            for high in range(1, 21):
                for low in range(1, high + 1):
                    spot_dc, listen_dc = dcs_to_find(high + bonus, low + bonus, check.edge)
                    weight = share * (1 if low == high else 2) if spot_dc >= least else 0
                    spot_dc, listen_dc = spot_dc - modifier, listen_dc - modifier
                    neither += weight * self.misses(observer, sensing, spot_dc, listen_dc)
                    unspotted += weight * self.misses(observer, sensing, spot_dc, OUT_OF_REACH)
        chance = min(CERTAIN, neither // max(1, unspotted // CERTAIN))
        self._chances.put(hider, observer, case, terms, chance)
        return chance


def _pairs_that_miss(dice: i64, blind: i64, spots_high: bool, deaf: i64, hears_high: bool) -> i64:
    """The rolls of two or three dice whose best two fail both checks, by the faces that do."""
    high = min(blind if spots_high else i64(20), deaf if hears_high else i64(20))
    low = min(high, min(blind, deaf))
    # All are as low as the lower may be, or just one is above that.
    return (low if dice == 2 else low * low) * (low + dice * (high - low))
