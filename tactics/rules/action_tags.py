"""Stealth by action tags: a flat DC, no passive Perception, and scans of 30 feet."""

from typing import ClassVar

from mypy_extensions import mypyc_attr

from tactics.rules.clause import Clause, Listed
from tactics.rules.parts.clear_view import BreakingCover
from tactics.rules.parts.concealment import Shadow
from tactics.rules.parts.endings import OneState, SneakTags
from tactics.rules.parts.fighting import Targeting
from tactics.rules.parts.flat_dc import FlatDc
from tactics.rules.parts.searches import Scan
from tactics.rules.ruleset import Ruleset


@mypyc_attr(allow_interpreted_subclasses=True)
class ActionTags(Ruleset):
    name: ClassVar[str] = "action-tags"
    summary: ClassVar[str] = "DC 15 in shadow; only sneak actions keep it; 30-ft scans"
    credit: ClassVar[str] = 'The essay "Action Types and Stealth"'
    listed_parts: ClassVar[Listed] = (
        Shadow,
        FlatDc,
        OneState,
        BreakingCover,
        SneakTags,
        Scan,
        Clause(Targeting, targeting="forbidden"),
    )
