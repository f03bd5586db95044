"""Noticing a hider without rolling."""

from typing import ClassVar, Final, final

from mypy_extensions import i64

from tactics.engine.dice.odds import CERTAIN
from tactics.engine.events.stealth import PassiveCompared
from tactics.engine.interface.checks import edge_of, passive_perception
from tactics.engine.interface.table import Table
from tactics.engine.model.contact import UNAWARE, Contact
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.unit import Unit
from tactics.rules.parts.answers import ANY_TOTAL, NO_SENSE
from tactics.rules.parts.part import PASSIVE, Part, Parts
from tactics.world.measure import FOOT, LIGHTLY_OBSCURED


@final
class Ties(Part):
    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        ties = options.choice(
            "ties", "hider", "Who wins a tie", ("hider", "observer"), rivals=("observer",)
        )
        self.margin: i64 = 1 if ties == "hider" else 0  # by which Perception must lead


@final
class BestSense(Part):
    """An observer uses whichever of sight, hearing and smell serves it best."""

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._best_sense: Final = options.reading(
            "best_sense",
            True,
            "Within earshot, hearing spares an observer the disadvantage of light obscurement",
        )

    def sense_edge(self, observer: Creature, sensing: Sensing) -> i64:
        helped, hindered = observer.perception_advantage, observer.perception_disadvantage
        best: i64 = NO_SENSE
        if sensing.sees():
            murky = sensing.obscurement == LIGHTLY_OBSCURED
            best = edge_of(helped or observer.keen_sight, hindered or murky)
            if not self._best_sense:
                return best
        if sensing.in_earshot:
            best = max(best, edge_of(helped or observer.keen_hearing, hindered))
        return max(best, edge_of(True, hindered)) if sensing.smelt else best


@final
class PassivePerception(Part):
    """An edge is worth 5 on any combat, as it is a second die in the search that goes with it."""

    name: ClassVar[str] = "passive-perception"
    meaning: ClassVar[str] = (
        "An observer notices a Stealth total with 10 + Perception, whenever a sense reaches"
    )
    slot: ClassVar[str] = PASSIVE
    reads_total: ClassVar[bool] = True

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        parts.need(BestSense)
        self._ties: Final = parts.need(Ties)

    def watch(self, battle: Table, contact: Contact, sensing: Sensing) -> i64:
        observer, hider = contact.observer, contact.target
        edge = self.parts.sense_edge(observer.creature, sensing)
        if edge == NO_SENSE:
            return UNAWARE
        score = passive_perception(observer.creature, edge, advantage=True)
        score += self.parts.passive_modifier(battle, observer, sensing)
        battle.compare_passively(contact, score)
        if score >= hider.stealth_total + self._ties.margin:
            if battle.narrating:
                battle.tell(
                    PassiveCompared(observer.index, hider.index, score, hider.stealth_total, True)
                )
            battle.find(contact, "passive Perception")
        return UNAWARE

    def total_needed(self, observer: Creature, sensing: Sensing) -> i64:
        edge = self.parts.sense_edge(observer, sensing)
        if edge == NO_SENSE:
            return ANY_TOTAL
        modifier = self.parts.perception_modifier(observer, sensing)
        return passive_perception(observer, edge, advantage=True) + 1 - self._ties.margin + modifier

    def pass_chance(self, hider: Unit, observer: Creature, sensing: Sensing) -> i64:
        return CERTAIN if hider.stealth_total >= self.total_needed(observer, sensing) else 0


@final
class FastPace(Part):
    name: ClassVar[str] = "fast-pace"
    meaning: ClassVar[str] = (
        "An observer who moves fast has -5 passive Perception until its next turn"
    )
    needs: ClassVar[tuple[str, ...]] = ("passive-perception", "passive-at-turn-end")
    qualifies: ClassVar[bool] = True

    def __init__(self, parts: Parts, options: Options) -> None:
        super().__init__(parts, options)
        self._fast_pace: Final = options.number(
            "fast_pace", 40, "Feet in a turn that cost an observer 5 passive Perception; 0 for none"
        )
        self.idle = not self._fast_pace
        self._hurried: Final = parts.unit_mark("hurried on its last turn")

    def passive_modifier(self, battle: Table, observer: Unit) -> i64:
        if battle.state.acting == observer.index:
            return -5 * i64(self._hurries(observer))
        return -5 * observer.marks[self._hurried]

    def _hurries(self, unit: Unit) -> bool:
        return unit.turn.moved >= self._fast_pace * FOOT

    def start_turn(self, battle: Table, unit: Unit) -> None:
        if unit.marks[self._hurried]:
            battle.look_again(unit)

    def end_turn(self, battle: Table, unit: Unit) -> None:
        unit.marks[self._hurried] = i64(self._hurries(unit))
