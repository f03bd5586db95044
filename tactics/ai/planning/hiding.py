"""How one creature can sneak under one ruleset, as the forecasts tell it."""

from typing import Final, final

from mypy_extensions import i64

from tactics.ai.planning.exposure import IN_EARSHOT, UNSENSED
from tactics.ai.planning.glimpses import Glimpses
from tactics.ai.planning.odds import LONG, SHORT, STILL, STOPPED, HiddenOdds, Odds, UsualOdds
from tactics.engine.actions import verbs
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.interface.hooks import Footing
from tactics.engine.interface.rules import hidden_reach
from tactics.engine.model.actions import DASH, DISENGAGE, FREE, HIDE, OPEN, STANDARD, TAKE, Action
from tactics.engine.model.change import Change
from tactics.engine.model.creature import STRANGER, Creature
from tactics.engine.model.senses import Senses
from tactics.engine.model.state import fresh
from tactics.engine.model.unit import NO_RESULT, Notes, Unit
from tactics.engine.view import View
from tactics.world.ledger import Ledger
from tactics.world.measure import FOOT, SQUARE

_FASTEST: Final = 30 * SQUARE  # that it plans for
_OUTCLASSES_BY: Final = 5  # the most by which it expects its Stealth to pass their Perception
_KEENEST: Final = 12  # the Perception beyond which it expects nobody
_ODDS_KEPT: Final = 512  # a user's marks may take any number of values


@final
class Hiding:
    """Forecasts are asked of a stand-in, so that an answer depends only on what it is kept by."""

    def __init__(self, view: View, senses: Senses, searches: i64) -> None:
        me, rules = view.me, view.rules
        self.glimpses: Final = Glimpses(senses, me.creature)
        self._searches: Final = searches
        blank = unmarked(view, me.creature)
        combat = rules.combat_system
        self.top_pace: Final[i64] = combat.reach(blank, FREE)
        quiet = rules.quiet_move(blank)
        if quiet < SQUARE:
            quiet = min(rules.renewed_move(blank), me.creature.speed * FOOT)
        quiet = min(quiet, hidden_reach(rules, blank, FREE))
        # The length of a turn spent hidden.
        self.pace: Final[i64] = max(SQUARE, min(_FASTEST, quiet - quiet % SQUARE))
        # The length of a hidden move, if that is an action of its own. The rules then judge each
        # where it ends, and it has to choose as one starts between going unseen and going far.
        verb = rules.hooks_of_parts.hidden_pace
        self.leg: Final[i64] = i64(0) if verb == DASH else combat.movement_from(me.creature, verb)
        # What the first door of a turn takes off that pace.
        self.hand_cost: Final[i64] = max(0, self.pace - _reach_past_a_door(view))
        handles = rules.keeps_hiding(me.creature, OPEN) and rules.keeps_hiding(me.creature, TAKE)
        # How far it can go in a hidden turn in which its action opens a door or takes the loot.
        self.with_action: Final[i64] = (
            hidden_reach(rules, blank, STANDARD) if handles and not rules.hide_first else i64(-1)
        )
        # What a door takes off its pace if it also closes it. Where each of those is in place of
        # a move, the turn has only the two steps through.
        past = 2 * SQUARE if self.hand_cost else self.with_action
        self.door_cost: Final[i64] = max(0, self.pace - past) if past >= 0 else i64(0)
        run = min(_FASTEST, combat.reach(blank, view.cost(HIDE)))
        # How far it can go unhidden and then Hide.
        self.run: Final[i64] = i64(0) if rules.hide_first else run
        step = combat.movement_from(me.creature, DISENGAGE)
        # How far it can go in a turn in which it provokes nobody.
        self.slip: Final[i64] = step or combat.reach(blank, view.cost(DISENGAGE))
        self._short: Final[i64] = _short_move(view, blank, self.pace)
        self._moves: Final[list[int]] = [0, self._short or self.pace, self.pace]
        self.open: Final = Odds(self.glimpses)
        self.usual: Final = UsualOdds(self.glimpses, rules, blank, self._moves, searches)
        hurried = min(_FASTEST, rules.hooks_of_parts.hurried_move(blank))
        hurried = min(hurried, hidden_reach(rules, blank, FREE)) // SQUARE * SQUARE
        # How much farther than its pace it can go and stay hidden, at the worse odds that follow.
        self.hurry: Final[i64] = max(0, hurried - self.pace)
        hasty = unmarked(view, me.creature)
        hasty.turn.moved = self.pace + self.hurry - SQUARE
        self.hurried: Final = UsualOdds(self.glimpses, rules, hasty, [SQUARE] * 3, searches)
        self._blank: Final = blank
        self._holds_on: Final = Ledger()
        self._kept: Final[dict[object, Odds]] = {}

    def move(self, length: i64) -> i64:
        """Which kind of move this is."""
        return STILL if not length else SHORT if length <= self._short else LONG

    def takes_hold(self, view: View, square: i64) -> i64:
        """The chance that a Hide there does not fail outright."""
        chance = self._holds_on.get(square)
        if chance < 0:
            footing = Footing(view.board, square, 0)
            chance = view.rules.hide_chance(self._blank, STRANGER, UNSENSED, footing)
            self._holds_on.put(square, chance)
        return chance

    def shortfall(self, odds: Odds) -> i64:
        """How much likelier a guard in earshot is to notice it than after a usual Hide."""
        usual, heard = self.usual, self.glimpses.overheard
        then = usual.holds(heard, LONG) * usual.holds(heard, STOPPED)
        return (then - odds.holds(heard, LONG) * odds.holds(heard, STOPPED)) // CERTAIN

    def among_strangers(self, view: View, perception: i64) -> Odds:
        """It reckons on no great lead over them, or more Stealth could tip it into a busier way."""
        me = self._blank.creature
        match = min(_KEENEST, max(STRANGER.perception, me.stealth - _OUTCLASSES_BY))
        if match == perception:
            return self.usual
        modest = unmarked(view, me.altered([Change(stealth=perception - match)]))
        return UsualOdds(self.glimpses, view.rules, modest, self._moves, self._searches)

    def present(self, view: View) -> Odds:
        """For its hiding as it is."""
        me = view.me
        plain = type(me.notes) is Notes  # a user's notes cannot serve as a key
        key = (me.stealth_total, tuple(me.marks))
        odds = self._kept.get(key) if plain else None
        if odds is None:
            hider = _stand_in(view, me.creature)
            hider.stealth_total, hider.notes = me.stealth_total, me.notes
            odds = HiddenOdds(self.glimpses, view.rules, hider, self._moves, self._searches)
            if len(self._kept) >= _ODDS_KEPT:
                self._kept.clear()
            if plain:
                self._kept[key] = odds
        return odds


def _stand_in(view: View, creature: Creature) -> Unit:
    """The creature as a turn begins."""
    me, rules = view.me, view.rules
    unit = Unit(me.index, me.role, me.team, rules.notes(), fresh(me.marks), view.board.scenery())
    unit.creature, unit.hiding = creature, True
    total = rules.hooks_of_parts.fixed_total(creature)
    unit.stealth_total = i64(0) if total == NO_RESULT else total
    rules.combat_system.fill(unit.turn, creature, False)
    unit.turn.interaction = rules.combat_system.free_interaction
    return unit


def unmarked(view: View, creature: Creature) -> Unit:
    unit = _stand_in(view, creature)
    for mark in range(len(unit.marks)):
        unit.marks[mark] = 0
    return unit


def _reach_past_a_door(view: View) -> i64:
    unit = _stand_in(view, view.me.creature)
    verbs.pay(view.rules, unit, Action(OPEN))
    return max(SQUARE, hidden_reach(view.rules, unit, FREE))


def _short_move(view: View, hider: Unit, pace: i64) -> i64:
    """The longest move that is quieter than a full one, or 0."""
    rival = Creature("rival", perception=hider.creature.stealth - 3)
    full, length = _holds(view, hider, rival, pace), pace - SQUARE
    while length and _holds(view, hider, rival, length) == full:
        length -= SQUARE
    return length


def _holds(view: View, hider: Unit, rival: Creature, length: i64) -> i64:
    rules, footing = view.rules, Footing(view.board, 0, length)
    moves = rules.hooks_of_parts.move_chance(hider, rival, IN_EARSHOT, footing)
    return rules.hide_chance(hider, rival, IN_EARSHOT, footing) * moves // CERTAIN
