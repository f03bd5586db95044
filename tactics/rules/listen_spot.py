"""Listen and Spot: each side rolls 2d20, and a hider can be heard without being seen."""

from typing import ClassVar

from mypy_extensions import mypyc_attr

from tactics.rules.clause import Clause, Listed, Reading
from tactics.rules.parts.clear_view import ClearViewFinds
from tactics.rules.parts.concealment import CoverOrGloom
from tactics.rules.parts.endings import AttackEndsHiding, HitFinds, NoiseFinds
from tactics.rules.parts.fighting import AimByEar, Targeting
from tactics.rules.parts.hidden_movement import SlowPace
from tactics.rules.parts.two_dice import ListenAndSpot, TwoDiceHide, TwoDiceSearch
from tactics.rules.ruleset import Ruleset


@mypyc_attr(allow_interpreted_subclasses=True)
class ListenSpot(Ruleset):
    name: ClassVar[str] = "listen-spot"
    summary: ClassVar[str] = "2d20 against 2d20: a hider can be heard without being seen"
    credit: ClassVar[str] = 'ThinkDM, "Listen/Spot Checks"'
    listed_parts: ClassVar[Listed] = (
        CoverOrGloom,
        TwoDiceHide,
        Clause(SlowPace).borrowed_from("5e-2014"),
        ClearViewFinds,
        Clause(ListenAndSpot, smell_range=Reading(0, 30)),
        TwoDiceSearch,
        NoiseFinds,
        AttackEndsHiding,
        Clause(
            Targeting,
            targeting="miss-chance",
            rough_radius=5,
            miss_ranged=50,
            miss_area=Reading(0, 50),
        ),
        AimByEar,
        HitFinds,
    )
