"""Doors and hiding places that no roll of the dice can beat."""

from tactics.engine.actions.locks import dc_of
from tactics.engine.dice.rolling import STRAIGHT
from tactics.engine.interface.checks import check_by, perception_check
from tactics.engine.model.cast import Role
from tactics.engine.model.creature import Creature
from tactics.engine.model.spell import LOCK
from tactics.world.board import Board


def best_search(searchers: list[Creature], advantage: bool) -> int:
    return max(perception_check(creature, advantage).highest() for creature in searchers)


def fast_locks(board: Board, cast: dict[Role, Creature]) -> dict[int, str]:
    """The locked doors that nobody on any team can open, each with the reason."""
    if any(spell.aim == LOCK for role in cast for spell in role.creature.magic.spells):
        return {}
    keys = {door for role in cast for door in role.keys}
    pick = max(_best(creature, creature.lockpick) for creature in cast.values())
    force = max(_best(creature, creature.strength) for creature in cast.values())
    return {
        number: f"has no key, and nobody can pick it (DC {door.locked_dc}) "
        f"or force it (DC {dc_of(board, number, True)})"
        for number, door in enumerate(board.layout.doors)
        if door.closed and door.locked_dc > max(0, pick) and number not in keys
        if dc_of(board, number, True) > force
    }


def deep_secrets(board: Board, best: int) -> dict[int, str]:
    """The secret doors that the `best` search cannot find, each with the reason."""
    return {
        number: f"is secret (DC {door.secret_dc}) and their best search is {best}"
        for number, door in enumerate(board.layout.doors)
        if door.closed and door.secret_dc > max(0, best)
    }


def _best(creature: Creature, skill: int) -> int:
    """A 20 is no sure success on a check."""
    return check_by(creature, skill, STRAIGHT).highest()
