"""What the turn loop asks of the stealth rules, and the forecast that agents ask of them."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tactics.engine.dice.odds import CERTAIN
from tactics.engine.dice.rolling import STRAIGHT
from tactics.engine.interface.table import Table
from tactics.engine.model.actions import MINOR, STANDARD
from tactics.engine.model.attack import Attack
from tactics.engine.model.contact import SUSPICIOUS, UNAWARE, Contact, Foe
from tactics.engine.model.creature import Creature
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.unit import NO_RESULT, Unit
from tactics.world.board import Board
from tactics.world.measure import FAR


@final
@mypyc_attr(free_list_len=1)
class Footing:
    """A square that a hider considers, and the ground that it would cover to get there."""

    def __init__(self, board: Board, square: i64, moved: i64) -> None:
        self.noisy: Final = board.noisy(square)
        self.hide_dc_change: Final = board.hide_dc_change(square)
        self.moved: Final = moved
        self._board: Final = board
        self._square: Final = square

    def after(self, moved: i64) -> "Footing":
        return Footing(self._board, self._square, moved)


class Outlook:
    """What a refusal may go by: only what the creature knows. It is always an agent's `View`."""

    def __init__(self, me: Unit) -> None:
        self.me: Final = me

    def hidden(self) -> bool:
        """Whether it is hidden from everyone, for all it can tell."""
        return self.me.hiding and not self.me.exposed

    def in_clear_view(self) -> bool:
        """Whether the enemies that it has located leave it no way to hide where it stands."""
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class Hooks:
    """A ruleset answers all of these, and each of its parts a few. As written here, none acts."""

    # Hiding

    def conceals(self, sensing: Sensing) -> bool:
        """Whether the requirement for hiding from this observer is met."""
        return True

    def lets_vanish(self, sensing: Sensing) -> bool:
        """The same, for a Hide from an observer that it is not yet hidden from."""
        return True

    def hide_cost(self, creature: Creature) -> i64:
        return MINOR if creature.nimble else STANDARD

    def hide_refusal(self, view: Outlook) -> str:
        """Why the creature can tell that it may not Hide now, or nothing."""
        return ""

    def hide(self, battle: Table, unit: Unit) -> None:
        """Roll, and call `battle.conceal` or `battle.unhide`. Everyone then looks again."""
        raise NotImplementedError

    def hide_at_start(self, battle: Table, unit: Unit) -> None:
        """The free Hide before the first turn."""
        raise NotImplementedError

    def watch(self, battle: Table, contact: Contact, sensing: Sensing) -> i64:
        """Called for a hider within reach of any sense, whenever either of the two has moved,
        or a door or a light has changed.

        Call `battle.find` to end the hiding. Otherwise, return the level at which the
        observer senses the hider all the same.
        """
        return UNAWARE

    def lost_level(self, contact: Contact) -> i64:
        """The observer's awareness once contact is lost."""
        return SUSPICIOUS

    def told_level(self) -> i64:
        """Awareness from an ally's report."""
        return SUSPICIOUS

    # The turn

    def initiative_edge(self, battle: Table, unit: Unit) -> i64:
        """Its advantage on initiative, if any. Being surprised may cancel it."""
        return STRAIGHT

    def start_turn(self, battle: Table, unit: Unit) -> None:
        pass

    def before_action(self, battle: Table, unit: Unit, verb: i64) -> None:
        pass

    def after_action(self, battle: Table, unit: Unit, verb: i64) -> None:
        """Called for actions that cost part of the turn."""

    def step(self, battle: Table, unit: Unit, length: i64, cost: i64) -> None:
        """Called on each square of a move, before anyone looks."""

    def noise(self, battle: Table, unit: Unit, feet: i64) -> None:
        """A hider has spoken, or made some other noise that carries `feet`."""

    def end_turn(self, battle: Table, unit: Unit) -> None:
        pass

    # Searching

    def search_cost(self) -> i64:
        return STANDARD

    def search_refusal(self, view: Outlook) -> str:
        return ""

    def search(self, battle: Table, unit: Unit, target: i64) -> None:
        """`target` is the index of the enemy named, or -1."""
        raise NotImplementedError

    # Attacks

    def aim_refusal(self, foe: Foe) -> str:
        """Why an enemy that is not located cannot be singled out, or nothing."""
        return ""

    def before_attack(self, battle: Table, unit: Unit, attack: Attack) -> None:
        pass

    def miss_chance(self, contact: Contact, sensing: Sensing, attack: Attack) -> i64:
        """The percent of hits lost under miss-chance targeting."""
        return 0

    def unseen_under_miss_chance(self, sensing: Sensing) -> bool:
        """Whether the penalty for a target that cannot be seen comes on top of a miss chance."""
        return not sensing.visible

    def hit(self, battle: Table, contact: Contact) -> None:
        """The observer has hit a target that is hidden from it."""

    def after_attack(self, battle: Table, unit: Unit, attack: Attack) -> None:
        pass

    # The forecast: chances out of CERTAIN, from what the creature itself knows. Hiding "holds"
    # if the observer neither finds the hider nor senses it.

    def keeps_hiding(self, creature: Creature, verb: i64) -> bool:
        """Whether a hider can take this action and stay hidden."""
        return True

    def hides_through(self, creature: Creature, attack: Attack) -> bool:
        """The same, for one attack."""
        return True

    def quiet_move(self, hider: Unit) -> i64:
        """How much farther it can move this turn before moving alone ends or spoils its hiding."""
        return FAR

    def renewed_move(self, hider: Unit) -> i64:
        """The `quiet_move` that it can expect of a Hide, where only a Hide gives it any."""
        return FAR

    def hide_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        """That a Hide made with this footing holds against the observer."""
        raise NotImplementedError

    def pass_chance(self, hider: Unit, observer: Creature, sensing: Sensing) -> i64:
        """That its present hiding holds through a step on a square sensed like this."""
        return CERTAIN

    def stay_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        """That its present hiding holds if it ends the turn there and nobody searches."""
        return self.pass_chance(hider, observer, sensing)

    def search_chance(
        self, searcher: Creature, hider: Creature, sensing: Sensing, total: i64 = NO_RESULT
    ) -> i64:
        """That one search finds a hider who is still hidden. A hider knows its own `total`."""
        raise NotImplementedError

    def ranges_of(self, observer: Creature) -> dict[str, int]:
        """The feet at which the rules' own ways of noticing work for it, by name."""
        return {}
