"""The answers of a ruleset's parts, put together."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from tactics.engine.dice.odds import CERTAIN
from tactics.engine.interface.checks import Check, stealth_check
from tactics.engine.interface.hooks import Footing
from tactics.engine.interface.part_hooks import PartHooks
from tactics.engine.interface.rules import Rules
from tactics.engine.interface.table import Table
from tactics.engine.model.contact import Contact
from tactics.engine.model.creature import Creature
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.tidings import Notice, Rolled
from tactics.engine.model.unit import Unit
from tactics.rules.parts.answers import ANY_TOTAL, Answers
from tactics.world.measure import FAR


class JointAnswers(PartHooks):
    """To the engine, and to the parts themselves."""

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.rules: Final = rules

    def having(self, *hooks: str) -> vec[Answers]:
        """The parts that act in any of these hooks."""
        raise NotImplementedError

    def the_one(self, hook: str) -> Answers:
        """For a hook that only one part can answer. With none, a blank one gives the default."""
        raise NotImplementedError

    def index(self) -> None:
        """Once all have been added."""
        self._end_move = self.having("end_move")
        self._after_move = self.having("after_move")
        self._after_check = self.having("after_check")
        self._after_notice = self.having("after_notice")
        self._point_out = self.the_one("point_out")
        self._fixed_total = self.the_one("fixed_total")
        self._move_chance = self.having("move_chance")
        self._cross_chance = self.having("cross_chance", "pass_chance")
        self._hurries = len(self.having("hurried_move")) > 0
        self._hurried_move = self.having("hurried_move", "quiet_move")
        self._sees_it_hide = self.having("sees_it_hide")
        self._began_hiding = self.having("began_hiding")
        self._after_hide = self.having("after_hide")
        self._stealth_modifier = self.having("stealth_modifier")
        self._dc_change = self.having("dc_change")
        self._dc_change_near = self.having("dc_change_near")
        self._second_dc = self.the_one("second_dc")
        self._total_from = self.the_one("total_from")
        self._rolls_again = self.the_one("rolls_again")
        self._in_clear_view = self.the_one("in_clear_view")
        self._sense_edge = self.the_one("sense_edge")
        self._perception_modifier = self.having("perception_modifier")
        self._alertness = self.having("alertness")
        self._passive_modifier = self.having("passive_modifier")
        self._total_needed = self.having("total_needed", "total_unfound")
        self._total_holds = self.having("total_holds")
        self.heeds_checks = len(self._after_check) > 0
        self.heeds_notices = len(self._after_notice) > 0
        self.modifies_stealth = len(self._stealth_modifier) > 0
        self.modifies_perception = len(self._perception_modifier) + len(self._alertness) > 0
        self.rolls_against_totals = len(self._total_holds) > 0

    # For the engine

    def end_move(self, battle: Table, unit: Unit) -> None:
        for part in self._end_move:
            part.end_move(battle, unit)
        for part in self._after_move:
            part.after_move(battle, unit)

    def after_check(self, battle: Table, check: Rolled) -> None:
        for part in self._after_check:
            part.after_check(battle, check)

    def after_notice(self, battle: Table, notice: Notice) -> None:
        for part in self._after_notice:
            part.after_notice(battle, notice)

    def point_out(self, battle: Table, unit: Unit, target: Unit) -> None:
        self._point_out.point_out(battle, unit, target)

    def fixed_total(self, hider: Creature) -> i64:
        return self._fixed_total.fixed_total(hider)

    def move_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        chance: i64 = CERTAIN
        if footing.moved:
            for part in self._move_chance:
                chance = both(chance, part.move_chance(hider, observer, sensing, footing))
        return chance

    def cross_chance(self, hider: Unit, observer: Creature, sensing: Sensing) -> i64:
        chance: i64 = CERTAIN
        for part in self._cross_chance:
            chance = both(chance, part.cross_chance(hider, observer, sensing))
        return chance

    def hurried_move(self, hider: Unit) -> i64:
        length: i64 = FAR if self._hurries else 0
        for part in self._hurried_move:
            length = min(length, part.hurried_move(hider))
        return length

    # Hiding

    def start_hiding(self, battle: Table, unit: Unit, total: i64) -> None:
        self.vanish(battle, unit)
        unit.stealth_total = total
        for part in self._began_hiding:
            part.began_hiding(battle, unit)

    def vanish(self, battle: Table, unit: Unit) -> None:
        onlookers: list[Contact] = []
        for contact in battle.watched[unit.index]:
            for part in self._sees_it_hide:
                if contact.observer.active and part.sees_it_hide(battle, contact):
                    onlookers.append(contact)
                    break
        battle.conceal(unit)
        for contact in onlookers:
            battle.find(contact, "clear view")

    def after_hide(self, battle: Table, unit: Unit, total: i64) -> None:
        for part in self._after_hide:
            part.after_hide(battle, unit, total)

    def stealth(self, hider: Unit, noisy_floor: bool, moved: i64) -> Check:
        """Its check after moving this far in its turn."""
        modifier: i64 = 0
        for part in self._stealth_modifier:
            modifier += part.stealth_modifier(hider, moved)
        advantage = self.rules.combat_system.conventions.advantage
        return stealth_check(hider.creature, noisy_floor, advantage, modifier)

    def stealth_now(self, battle: Table, hider: Unit) -> Check:
        return self.stealth(hider, battle.board.noisy(hider.square), hider.turn.moved)

    def stealth_at(self, hider: Unit, footing: Footing) -> Check:
        return self.stealth(hider, footing.noisy, hider.turn.moved + footing.moved)

    def dc_change(self, battle: Table, hider: Unit) -> i64:
        change: i64 = 0
        for part in self._dc_change:
            change += part.dc_change(battle, hider)
        return change

    def dc_change_near(self, observer: Creature, sensing: Sensing) -> i64:
        change: i64 = 0
        for part in self._dc_change_near:
            change += part.dc_change_near(observer, sensing)
        return change

    def second_dc(self) -> i64:
        return self._second_dc.second_dc()

    def total_from(self, check: Check) -> Check:
        return self._total_from.total_from(check)

    def rolls_again(self, hider: Unit, moved: i64) -> bool:
        return self._rolls_again.rolls_again(hider, moved)

    def rolls_for_moves(self, hider: Unit) -> bool:
        return len(self._move_chance) > 0 or self.rolls_again(hider, 1)

    # Noticing

    def in_clear_view(self, sensing: Sensing) -> bool:
        return self._in_clear_view.in_clear_view(sensing)

    def sense_edge(self, observer: Creature, sensing: Sensing) -> i64:
        return self._sense_edge.sense_edge(observer, sensing)

    def perception_modifier(self, observer: Creature, sensing: Sensing) -> i64:
        modifier: i64 = 0
        for part in self._perception_modifier:
            modifier += part.perception_modifier(observer, sensing)
        return modifier

    def modifier_now(self, battle: Table, observer: Unit, sensing: Sensing) -> i64:
        """To its Perception, with what a forecast leaves out."""
        modifier = self.perception_modifier(observer.creature, sensing)
        for part in self._alertness:
            modifier += part.alertness(battle, observer)
        return modifier

    def modifier_of(self, battle: Table, contact: Contact) -> i64:
        if not self.modifies_perception:
            return 0
        return self.modifier_now(battle, contact.observer, battle.sense(contact))

    def passive_modifier(self, battle: Table, observer: Unit, sensing: Sensing) -> i64:
        modifier = self.modifier_now(battle, observer, sensing)
        for part in self._passive_modifier:
            modifier += part.passive_modifier(battle, observer)
        return modifier

    def total_needed(self, observer: Creature, sensing: Sensing) -> i64:
        least: i64 = ANY_TOTAL
        for part in self._total_needed:
            least = max(least, part.total_needed(observer, sensing))
        return least

    def total_unfound(self, hider: Creature, observer: Creature, sensing: Sensing) -> i64:
        least: i64 = ANY_TOTAL
        for part in self._total_needed:
            least = max(least, part.total_unfound(hider, observer, sensing))
        return least

    def total_holds(self, observer: Creature, sensing: Sensing, total: i64, staying: bool) -> i64:
        chance: i64 = CERTAIN
        for part in self._total_holds:
            chance = both(chance, part.total_holds(observer, sensing, total, staying))
        return chance


def both(one: i64, other: i64) -> i64:
    """The chance of two things that do not depend on each other."""
    return other if one == CERTAIN else one * other // CERTAIN
