"""The Hide action of the fifth edition of 2024."""

from contextlib import suppress
from typing import ClassVar

from mypy_extensions import i64, mypyc_attr

from tactics.rules.clause import Clause, Listed
from tactics.rules.fifth_2014 import Fifth2014
from tactics.rules.parts.clear_view import LookerFinds
from tactics.rules.parts.concealment import CoverOrDarkness
from tactics.rules.parts.endings import AttackEndsHiding, NoiseEndsHiding, OneState
from tactics.rules.parts.fighting import (
    AlliesMakeWay,
    RevisedSpells,
    SurpriseInInitiative,
    Targeting,
)
from tactics.rules.parts.hidden_movement import SlowPace
from tactics.rules.parts.passive import FastPace, PassivePerception, Ties
from tactics.rules.parts.searches import SearchAgainstTotal
from tactics.rules.parts.standing_total import StandingTotalOverDc


@mypyc_attr(allow_interpreted_subclasses=True)
class Fifth2024(Fifth2014):
    name: ClassVar[str] = "5e-2024"
    summary: ClassVar[str] = "DC 15 out of sight; the total is then the DC to find the hider"
    credit: ClassVar[str] = "SRD 5.2 by Wizards of the Coast"
    listed_parts: ClassVar[Listed] = (
        CoverOrDarkness,
        StandingTotalOverDc,
        OneState,
        Clause(SlowPace, sneak_speed=0, earlier_movement_counts=False)
        .borrowed_from("5e-2014")
        .turned_off(),
        LookerFinds,
        Clause(Ties, ties="observer"),
        Clause(PassivePerception).only_if(
            "passive_finds", True, "Passive Perception can find a hider"
        ),
        Clause(FastPace, fast_pace=0).borrowed_from("5e-2014").turned_off(),
        SearchAgainstTotal,
        NoiseEndsHiding,
        AttackEndsHiding,
        Targeting,
        Clause(SurpriseInInitiative).replacing("surprise_lasts_round"),
        AlliesMakeWay,
        RevisedSpells,
    )

    @property
    def hide_dc(self) -> i64:
        return i64(0) if self._dc_part is None else self._dc_part.dc

    @hide_dc.setter
    def hide_dc(self, dc: i64) -> None:
        with suppress(AttributeError):  # as for `margin`
            if self._dc_part is not None:
                self._dc_part.dc = dc
