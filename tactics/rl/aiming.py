"""Actions in two steps: a spell or an attack is chosen, and then aimed.

A number for each spell on each square would not fit among the spare ones.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from tactics.engine.actions.aiming import casting_refusal
from tactics.engine.model.actions import ATTACK, CAST, Action
from tactics.engine.model.spell import ALLY, ENEMY, SELF
from tactics.engine.view import View
from tactics.rl.knowledge import (
    ALLY_SLOTS,
    FOE_SLOTS,
    ally_slots,
    foe_slots,
    offset,
    place_of,
    seems_legal,
)
from tactics.world.measure import NOWHERE

SPELL_SLOTS = 32
ATTACK_SLOTS = 4  # these have numbers of their own, and need not be chosen first
MOST_ATTACKS = 20
NEAR_SQUARES = [(east, south) for south in range(-6, 7) for east in range(-6, 7)]


@dataclass(frozen=True)
class Chosen:
    """What is about to be aimed. Nothing has happened in the battle yet."""

    verb: int
    item: int
    spell: int = -1  # which differs from `item` if the spell is an attack
    slot: int = 0
    others: tuple[int, ...] = ()

    def action(self, square: int = NOWHERE, target: int = -1) -> Action:
        action = Action(self.verb, square, target, self.item)
        action.slot, action.others = self.slot, self.others
        return action


_Aim = Callable[[View, Chosen], Action | None]
Step = Callable[[View, Chosen | None], Action | Chosen | None]


def _whom(view: View, chosen: Chosen) -> int | None:
    """SELF, ALLY or ENEMY for a spell that is cast on creatures and not on a place."""
    if chosen.verb != CAST:
        return None
    spell = view.me.creature.magic.spells[chosen.item]
    return spell.aim if spell.aim in (SELF, ALLY, ENEMY) and not spell.teleports else None


def _at_place(view: View, chosen: Chosen, square: int) -> Action | None:
    return chosen.action(square) if square != NOWHERE and _whom(view, chosen) is None else None


def _at_square(east: int, south: int, view: View, chosen: Chosen) -> Action | None:
    return _at_place(view, chosen, offset(view.board, view.me.square, east, south))


def _at_self(view: View, chosen: Chosen) -> Action | None:
    if _whom(view, chosen) in (SELF, ALLY):
        return chosen.action(target=view.me.index)
    return _at_place(view, chosen, view.me.square)


def _at_ally(row: int, view: View, chosen: Chosen) -> Action | None:
    allies = ally_slots(view)
    if row >= len(allies):
        return None
    if _whom(view, chosen) == ALLY:
        return chosen.action(target=allies[row].index)
    return _at_place(view, chosen, allies[row].square)


def _at_foe(row: int, view: View, chosen: Chosen) -> Action | None:
    foes = foe_slots(view) if row < len(view.foes) else []
    if row >= len(foes):
        return None
    if chosen.verb == ATTACK or _whom(view, chosen) == ENEMY:
        return chosen.action(target=foes[row].index)
    return _at_place(view, chosen, place_of(view.board, foes[row]))


_CREATURES: dict[str, _Aim] = {
    **{f"foe {row}": partial(_at_foe, row) for row in range(FOE_SLOTS)},
    **{f"ally {row}": partial(_at_ally, row) for row in range(ALLY_SLOTS)},
}
_PLACES: dict[str, _Aim] = {
    **{f"at {east} {south}": partial(_at_square, east, south) for east, south in NEAR_SQUARES},
    "self": _at_self,
}
_AIMS = [_at_self, *_CREATURES.values(), *_PLACES.values()]


def _aim(aim: _Aim, view: View, chosen: Chosen | None) -> Action | None:
    action = None if chosen is None else aim(view, chosen)
    return action if action is not None and seems_legal(view, action) else None


def _if_it_can_be_aimed(view: View, chosen: Chosen) -> Chosen | None:
    return chosen if any(_aim(aim, view, chosen) for aim in _AIMS) else None


def _choose_spell(number: int, view: View, _: Chosen | None) -> Chosen | None:
    creature = view.me.creature
    if number >= len(creature.magic.spells) or casting_refusal(view, number, 0):
        return None
    attacks = [attack.spell for attack in creature.attacks]
    verb, item = (ATTACK, attacks.index(number)) if number in attacks else (CAST, number)
    return _if_it_can_be_aimed(view, Chosen(verb, item, number, view.me.slot_for(number, 0)))


def _choose_attack(number: int, view: View, _: Chosen | None) -> Chosen | None:
    attacks = view.me.creature.attacks
    if number >= len(attacks) or attacks[number].spell >= 0:
        return None
    return _if_it_can_be_aimed(view, Chosen(ATTACK, number))


def _raise_slot(view: View, chosen: Chosen | None) -> Chosen | None:
    if chosen is None or chosen.spell < 0:
        return None
    slot = view.me.slot_for(chosen.spell, chosen.slot + 1)
    return replace(chosen, slot=slot) if slot > chosen.slot else None


def _also(aim: _Aim, view: View, chosen: Chosen | None) -> Chosen | None:
    """One more target, if the slot still has room for the one that is aimed at last."""
    if chosen is None or _whom(view, chosen) not in (ALLY, ENEMY):
        return None
    spell, action = view.me.creature.magic.spells[chosen.item], _aim(aim, view, chosen)
    room = (chosen.slot - spell.level) * spell.more_targets - len(chosen.others)
    if action is None or action.target in chosen.others or room <= 0:
        return None
    return replace(chosen, others=(*chosen.others, action.target))


def choosing() -> Iterator[tuple[str, Step]]:
    for number in range(SPELL_SLOTS):
        yield f"choose spell {number}", partial(_choose_spell, number)
    for number in range(ATTACK_SLOTS, MOST_ATTACKS):
        yield f"choose attack {number}", partial(_choose_attack, number)


def on_creatures() -> Iterator[tuple[str, Step]]:
    for word, step in (("aim", _aim), ("also", _also)):
        for name, aim in _CREATURES.items():
            yield f"{word} {name}", partial(step, aim)


def on_places() -> Iterator[tuple[str, Step]]:
    for name, aim in _PLACES.items():
        yield f"aim {name}", partial(_aim, aim)
    yield "raise slot", _raise_slot
