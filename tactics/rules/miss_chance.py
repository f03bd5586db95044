"""Fourth-edition stealth, with miss chances in place of guessing a square."""

from typing import ClassVar

from mypy_extensions import mypyc_attr

from tactics.rules.clause import Clause, Listed
from tactics.rules.parts.clear_view import FoundOnStopping
from tactics.rules.parts.concealment import AnyCover
from tactics.rules.parts.endings import AttackEndsHiding, HitFinds
from tactics.rules.parts.fighting import Targeting
from tactics.rules.parts.passive import Ties
from tactics.rules.parts.pinpointing import (
    PassiveAtTurnEnd,
    Pinpointing,
    RoughlyPlaced,
    SearchForOne,
)
from tactics.rules.parts.turn_end_check import StealthPenalties, TurnEndCheck
from tactics.rules.ruleset import Ruleset


@mypyc_attr(allow_interpreted_subclasses=True)
class MissChance(Ruleset):
    name: ClassVar[str] = "miss-chance"
    family: ClassVar[str] = "4e"
    summary: ClassVar[str] = "A check at each turn's end; hidden targets have a miss chance"
    credit: ClassVar[str] = "SableWyvern's streamlined stealth rules for the fourth edition"
    listed_parts: ClassVar[Listed] = (
        AnyCover,
        FoundOnStopping,
        Clause(Ties, ties="observer"),
        Pinpointing,
        PassiveAtTurnEnd,
        TurnEndCheck,
        StealthPenalties,
        RoughlyPlaced,
        SearchForOne,
        AttackEndsHiding,
        Clause(Targeting, targeting="miss-chance"),
        Clause(HitFinds).only_if("hit_reveals", False, "Hitting a hider finds it"),
    )
