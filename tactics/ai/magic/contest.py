"""An open fight as a caster sees it: the harm that each side does in a round."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from tactics.ai.combat import weapons
from tactics.ai.intruder import goals, teamwork
from tactics.ai.memory.mind import Mind
from tactics.engine.model.cast import FIGHT
from tactics.engine.model.contact import LOCATED, Foe
from tactics.engine.model.creature import Creature
from tactics.engine.model.unit import Unit
from tactics.world.measure import NOWHERE
from tactics.world.scenery import Scenery, Torch
from tactics.world.veils import SILENCE, Veil, covers

_NEAR: Final = 16  # squares from the caster, within which a creature is in the fight
_MOST_A_SIDE: Final = 6
_A_SHOUT: Final = 150  # hundredths of a hit point: the least that any waking enemy does
# Percents of a plain attack.
_WITH_AN_EDGE: Final = 140
_BLIND: Final = 60
_AT_A_GUESS: Final = 30


@final
class Fighter:
    def __init__(
        self, index: i64, creature: Creature, square: i64, span: i64, hp: i64, ours: bool
    ) -> None:
        self.index: Final = index
        self.creature = creature
        self.square: Final = square
        self.span: Final = span
        self.hp: Final = hp
        self.ours: Final = ours
        self.placed = True  # or else its square is a guess
        self.attacks = True  # or else it only runs


def ally_of(unit: Unit) -> Fighter:
    return Fighter(unit.index, unit.creature, unit.square, unit.span, unit.hp, True)


def enemy_of(foe: Foe) -> Fighter:
    return Fighter(foe.index, foe.creature, foe.square, foe.span, foe.hp, False)


def _flees(mind: Mind) -> bool:
    return not teamwork.would_help(mind) and not goals.must_fight(mind)


def _stand_and_fight(mind: Mind, intruders: i64) -> bool:
    """Thieves run, unless a band of them has struck. One alone strikes only to get away."""
    view = mind.view
    struck = any(view.round - unit.attacked_in <= 2 for unit in [mind.me, *view.allies()])
    return view.objective.kind == FIGHT or (struck and intruders > 1)


@final
class Contest:
    def __init__(self, mind: Mind) -> None:
        view, me = mind.view, mind.me
        self._mind: Final = mind
        self.fleeing: Final[bool] = view.intruding and _flees(mind)
        ours: list[Fighter] = []
        allies: list[Fighter] = []
        for unit in [me, *view.allies()]:
            if unit.active:
                allies.append(ally_of(unit))
                allies[-1].attacks = not unit.loot and not self.fleeing
                if unit.role.master < 0:
                    ours.append(allies[-1])
        theirs: list[Fighter] = []
        for foe in view.foes:
            fresh = view.round - mind.news_round(foe) <= 1 and foe.square != NOWHERE
            if fresh and not foe.out and not foe.sign:
                theirs.append(enemy_of(foe))
                theirs[-1].placed = foe.level >= LOCATED
        self.ours: Final = self._nearest(ours)
        self.theirs: Final = self._nearest(theirs)
        self.bystanders: Final = [ally for ally in allies if ally not in self.ours]
        self.chasing: Final[bool] = not view.intruding and not _stand_and_fight(mind, len(theirs))
        for fighter in theirs:
            fighter.attacks = not self.chasing

    def _nearest(self, side: list[Fighter]) -> list[Fighter]:
        board, here = self._mind.board, self._mind.me.square
        ranked = sorted([(int(board.apart(here, each.square)), n) for n, each in enumerate(side)])
        return [side[n] for apart, n in ranked[:_MOST_A_SIDE] if apart <= _NEAR]

    def balance(self, veil: Veil | None = None) -> i64:
        """Our harm less theirs, in hundredths of a hit point."""
        known = self._mind.me.scenery
        scenery = known.with_doors(known.closed)
        scenery.veils = known.veils if veil is None else (*known.veils, veil)
        scenery.torches = known.torches + [
            Torch(each.square, each.creature.bright_light, each.creature.dim_light)
            for each in self.ours + self.theirs
            if each.creature.dim_light
        ]
        ours = sum([self._harm(each, self.theirs, scenery) for each in self.ours if each.attacks])
        return ours - sum(
            [self._harm(each, self.ours, scenery) for each in self.theirs if each.attacks]
        )

    def balance_if(self, fighter: Fighter, creature: Creature) -> i64:
        before, fighter.creature = fighter.creature, creature
        balance = self.balance()
        fighter.creature = before
        return balance

    def _harm(self, attacker: Fighter, enemies: list[Fighter], scenery: Scenery) -> i64:
        """To the nearest of them who can fight back."""
        board, target, least = self._mind.board, None, i64(1 << 30)
        for enemy in enemies:
            apart = board.apart(attacker.square, enemy.square) + 100 * i64(
                not enemy.creature.can_act
            )
            if apart < least:
                target, least = enemy, apart
        if target is None or not attacker.creature.can_act:
            return 0
        spells = not covers(scenery.veils, SILENCE, attacker.square)
        harm = weapons.harm_a_turn(attacker.creature, target.creature, spells)
        return max(_A_SHOUT, harm) * self._share(attacker, target, scenery) // 100

    def _share(self, attacker: Fighter, target: Fighter, scenery: Scenery) -> i64:
        if not target.creature.can_act:
            return 100
        senses = self._mind.view.senses
        ours, here, theirs, there = (
            attacker.creature,
            attacker.square,
            target.creature,
            target.square,
        )
        sees = senses.between(ours, here, theirs, there, scenery).visible
        seen = senses.between(theirs, there, ours, here, scenery).visible
        if not sees:
            return _AT_A_GUESS if not target.placed else _BLIND if seen else i64(100)
        return _WITH_AN_EDGE if not seen or theirs.outlined else i64(100)
