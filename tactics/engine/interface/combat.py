"""What a game's combat must offer: its action economy, what provokes, and how attacks resolve."""

from typing import Final

from mypy_extensions import i64

from tactics.engine.dice.rolling import Dice
from tactics.engine.interface.table import Table
from tactics.engine.interface.terms import Terms
from tactics.engine.model.actions import DASH, FREE, MINOR, MOVE_ACTION, RUN, STANDARD
from tactics.engine.model.conventions import Conventions
from tactics.engine.model.creature import Creature
from tactics.engine.model.options import Options
from tactics.engine.model.roll import Roll
from tactics.engine.model.turn import Turn
from tactics.engine.model.unit import Unit


class Combat:
    """The engine and the agents ask this, and never which game it is."""

    def __init__(self, name: str, options: Options, conventions: Conventions) -> None:
        self.name: Final = name
        self.conventions: Final = conventions
        self.buys_movement = False  # a turn starts with none, and another action ends a move
        self.handling_cost: i64 = STANDARD  # of a door, a lamp or loot
        self.spell_cost: i64 = STANDARD
        self.quick_spell_cost: i64 = STANDARD  # of one that takes a bonus action in its own game
        self.free_interaction = False  # one of those a turn is free
        self.allies_hinder = False  # an ally's square is difficult ground
        self.sleepers_prone = True
        self.shots_provoke = False
        self.has_multiattack = True
        self.sneak_attacks_once = True  # in a turn
        self.has_surprise = True
        self.has_surprise_round = False  # of one action each
        self.surprise_lasts_round = True

        self.shouts_warn: Final = options.reading(
            "shouts_warn", True, "A creature that heard a shout cannot be surprised"
        )
        self.fresh_initiative: Final = options.reading(
            "fresh_initiative",
            True,
            "After the first attack the others roll initiative again, and do not keep their order",
        )
        self.crowded_shots: Final = options.reading(
            "crowded_shots", True, "A ranged attack beside an enemy has its game's drawback"
        )
        self.hiders_hold_back: Final = options.reading(
            "hiders_hold_back", True, "A hider lets an opportunity attack go by"
        )
        self.reach_in_squares: Final = options.reading(
            "reach_in_squares", True, "A long reach counts squares, whatever the map's diagonals"
        )
        self.areas_hit_allies: Final = options.reading(
            "areas_hit_allies", True, "An area attack is also rolled against the allies in it"
        )

    # The action economy

    def fill(self, turn: Turn, creature: Creature, surprise_round: bool) -> None:
        """Give a turn its actions and its movement."""
        raise NotImplementedError

    def stand_up(self, unit: Unit) -> None:
        """Pay for it."""
        raise NotImplementedError

    def pace_cost(self, creature: Creature, verb: i64) -> i64:
        """Of DASH, RUN, DISENGAGE or, where movement is bought, SNEAK."""
        raise NotImplementedError

    def movement_from(self, creature: Creature, verb: i64) -> i64:
        """What one of those adds."""
        raise NotImplementedError

    def change_pace(self, unit: Unit, verb: i64) -> str:
        """Whatever else it does. Gives the game's name for it, if it is worth telling."""
        raise NotImplementedError

    def price(self, turn: Turn, cost: i64) -> i64:
        """What a stealth rule's action costs here. A move action may be the turn's own movement."""
        unmoved = not self.buys_movement and not turn.moved
        return i64(FREE) if cost == MOVE_ACTION and unmoved else cost

    def has_hand_free(self, turn: Turn) -> bool:
        """Whether it can work a door, a lamp or the loot, and keep its move and its action."""
        return turn.interaction or (turn.minor and self.handling_cost == MINOR)

    def pay(self, turn: Turn, verb: i64, cost: i64) -> None:
        turn.pay(cost)
        if self.buys_movement:
            turn.movement = self._movement_kept(turn, verb)
            turn.disengaged = False

    def _movement_kept(self, turn: Turn, verb: i64) -> i64:
        # A bought move cannot be split around another action, but two moves add up.
        return turn.movement if not self.buys_movement or verb in (DASH, RUN) else i64(0)

    def movement_after(self, unit: Unit, verb: i64) -> i64:
        """What it would have after DASH, RUN or DISENGAGE."""
        return self._movement_kept(unit.turn, verb) + self.movement_from(unit.creature, verb)

    def one_move(self, unit: Unit) -> i64:
        """The movement in hand, with what an action that is there for moving would buy."""
        return self.movement_after(unit, DASH) if unit.turn.move else unit.turn.movement

    def reach(self, unit: Unit, reserve: i64, verb: i64 = DASH) -> i64:
        """All the movement that it can still buy, keeping back enough to pay `reserve`."""
        return self._reach(unit.turn, unit.creature, verb, reserve)

    def reach_after(self, unit: Unit, verb: i64, cost: i64) -> i64:
        """The same, if it acts first, which may end the move under way."""
        lost = unit.turn.movement - self._movement_kept(unit.turn, verb)
        return self.reach(unit, cost) - lost

    def walk(self, unit: Unit, reserve: i64) -> i64:
        """The same, with no more than the one move that a turn of any game has."""
        turn = unit.turn
        if not self.buys_movement or turn.dashes:
            return turn.movement
        return min(self.reach(unit, reserve), self.movement_after(unit, DASH))

    def top_pace(self, creature: Creature) -> i64:
        """The movement of a turn spent wholly on running."""
        turn = Turn()
        self.fill(turn, creature, False)
        return self._reach(turn, creature, RUN, FREE)

    def _reach(self, turn: Turn, creature: Creature, verb: i64, reserve: i64) -> i64:
        times = turn.times_payable(self.pace_cost(creature, verb), reserve)
        return turn.movement + times * self.movement_from(creature, verb)

    def left_after_pause(self, unit: Unit, total: i64, spent: i64) -> i64:
        """Of `total` movement, what it comes to if an action ends the move under way at `spent`."""
        move = self.movement_from(unit.creature, DASH)
        unbought = total - max(spent, unit.turn.movement)
        return spent + unbought // move * move if move and spent <= total else min(spent, total)

    # Opportunity attacks

    def renew_reactions(self, battle: Table, unit: Unit) -> None:
        """As the creature's turn starts."""
        unit.reaction = not unit.surprised

    def reacts(self, creature: Creature) -> bool:
        """Whether it makes them at all."""
        return True

    def spoils_shots(self, creature: Creature) -> bool:
        """Whether it is a drawback to shoot from beside it."""
        return self.crowded_shots and (not self.shots_provoke or self.reacts(creature))

    def provokes(self, adjacent: bool, leaves_reach: bool) -> bool:
        """Whether a step from a square within an enemy's reach does."""
        raise NotImplementedError

    # Attacks

    def weigh(self, battle: Table, terms: Terms) -> None:
        """Set the bonus, the armour and the edge of an attack."""
        raise NotImplementedError

    def hit_face(self, terms: Terms) -> i64:
        """The lowest face of the d20 that hits."""
        return max(2, min(20, terms.armour - terms.bonus))

    def critical_face(self, terms: Terms) -> i64:
        """The lowest face on which a hit is critical."""
        raise NotImplementedError

    def sneak_attacks(self, battle: Table, terms: Terms) -> bool:
        """Whether the terms allow Sneak Attack."""
        raise NotImplementedError

    def damage(self, dice: Dice, stream: i64, roll: Roll, critical: bool) -> i64:
        raise NotImplementedError

    def slays(self, terms: Terms, damage: i64) -> bool:
        """Whether this much kills outright, whatever hit points are left."""
        return False
