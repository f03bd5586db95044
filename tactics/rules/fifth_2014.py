"""The hiding rules of the fifth edition of 2014."""

from typing import ClassVar

from mypy_extensions import mypyc_attr

from tactics.rules.clause import Clause, Listed
from tactics.rules.overridable import OverridableFifth
from tactics.rules.parts.clear_view import ClearViewFinds
from tactics.rules.parts.concealment import CoverOrGloom
from tactics.rules.parts.endings import AttackEndsHiding, NoiseFinds
from tactics.rules.parts.fighting import Targeting
from tactics.rules.parts.hidden_movement import SlowPace
from tactics.rules.parts.passive import FastPace, PassivePerception
from tactics.rules.parts.searches import SearchAgainstTotal
from tactics.rules.parts.standing_total import GroupCheck, StandingTotal


@mypyc_attr(allow_interpreted_subclasses=True)
class Fifth2014(OverridableFifth):
    name: ClassVar[str] = "5e-2014"
    summary: ClassVar[str] = "A standing Stealth total against passive Perception"
    credit: ClassVar[str] = "SRD 5.1 by Wizards of the Coast, as gathered by Guy on D&D Wiki"
    listed_parts: ClassVar[Listed] = (
        CoverOrGloom,
        StandingTotal,
        Clause(GroupCheck).only_if(
            "group_check",
            False,
            "Allies who hide together before the fight all use their median total",
        ),
        SlowPace,
        ClearViewFinds,
        PassivePerception,
        FastPace,
        SearchAgainstTotal,
        NoiseFinds,
        AttackEndsHiding,
        Targeting,
    )
