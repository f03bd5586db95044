"""What a scripted creature remembers, and what its behaviours work with during a turn."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64, mypyc_attr

from tactics.ai.planning.plan import Plan
from tactics.ai.planning.study import Casing, Study
from tactics.ai.planning.timetable import Timetable
from tactics.ai.planning.values import Values
from tactics.ai.prediction.track import LONG_AGO, Track
from tactics.ai.prediction.tracking import Tracker
from tactics.ai.weights import Weights
from tactics.engine.actions.verbs import VERBS
from tactics.engine.model.actions import CLOSE, Action
from tactics.engine.model.contact import BODY, DIRECTION, LOCATED, Foe
from tactics.engine.model.tape import Tape
from tactics.engine.model.unit import Unit
from tactics.engine.view import View
from tactics.world.board import Board
from tactics.world.field import Field
from tactics.world.measure import FAR, NOWHERE

# What a behaviour answers.
PASS: Final = 0  # it had nothing to do: try the next
AGAIN: Final = 1  # it acted, and the turn goes on from the top of the list
DONE: Final = 2

HUNTED_ROUNDS: Final = 4
CORNERED: Final = 2  # turns without progress


def is_slight(lead: Foe) -> bool:
    """Whether it is only a noise, a door or a lamp, which is no reason to rouse the house."""
    return 0 < lead.sign < BODY


@final
class Belief:
    """Guesses at where one enemy is. See `belief`."""

    def __init__(self) -> None:
        self.squares = vec[i32]()
        self.homeward: i64 = 0  # a bit for each guess that has the loot
        self.about: i64 = -1
        self.news: i64 = LONG_AGO  # the round and the place of the news that it grew from
        self.place: i64 = NOWHERE
        self.round: i64 = 0  # to which it has been spread
        self.looked_from: i64 = NOWHERE

    def exchange(self, tape: Tape) -> None:
        self.squares = vec[i32](tape.keep(tuple(self.squares)))
        self.homeward = tape.keep(self.homeward)
        self.about = tape.keep(self.about)
        self.news = tape.keep(self.news)
        self.place = tape.keep(self.place)
        self.round = tape.keep(self.round)
        self.looked_from = tape.keep(self.looked_from)


@final
class Memory:
    def __init__(self, tidy: bool = False) -> None:
        self.goal: i64 = NOWHERE
        self.casing: Casing | None = None
        self.timetable: Timetable | None = None
        self.timed_for: object = None  # what it knew when it drew that up
        self.timed_by: Study | None = None  # whose values that holds
        self.listening_at: i64 = FAR  # the way to go from where it has been listening
        self.listened: i64 = 0  # since that round
        self.stirred_up: i64 = LONG_AGO  # the last round whose being noticed its tracks allow for
        self.nearest: i64 = FAR  # the closest that it has come to the goal
        self.fewest: i64 = FAR  # and the fewest turns that its plans have needed
        self.stalled: i64 = 0  # rises with each turn without progress, and falls with progress
        self.exposure: i64 = 0  # the risk that its last few turns have run, on average
        self.unhidden: i64 = 0  # turns in a row that it has ended so
        self.blocked: i64 = 0  # turns in a row without progress
        self.overdue = False  # this hold-up has had its share of the time
        self.circling: i64 = 0  # the same, but with room to run from a chase
        self.noticed: i64 = LONG_AGO  # the last round in which it knew itself noticed
        self.noticed_on: i64 = NOWHERE
        self.tracks: Final[list[Track]] = []
        self.visited: i64 = LONG_AGO  # the round of the last lead that it followed to its end
        self.shouted: i64 = LONG_AGO  # the round of the last news that it passed on
        self.shouted_of: i64 = NOWHERE
        self.guessed: i64 = LONG_AGO  # the round of the last lead that it attacked blind
        self.peeked: i64 = LONG_AGO  # and of the last that it crept out to look at
        self.spot: i64 = NOWHERE  # where it is going to look next
        self.dismissed: i64 = LONG_AGO  # the round of the last news that came to nothing
        self.belief: Final = Belief()
        self.post: i64 = NOWHERE  # that it has gone to hold
        self.bell: i64 = NOWHERE  # that it has set out to ring
        self.opened: i64 = -1  # a door that it has opened and means to close
        self.robbed: i64 = NOWHERE  # where it took loot that has yet to be missed
        self.struck_from: i64 = NOWHERE  # where it made an attack that its tracks do not allow for
        self.ajar: tuple[int, ...] = ()  # doors that it has known enemies go through
        self.through = False  # it has passed that door
        self.tidy: Final = tidy  # its script closes doors
        self.thrown: i64 = LONG_AGO  # the round of its last distraction
        self.fleeing = False
        self.searching = False
        self.own_round: list[int] | None = None  # in place of a route
        self.waypoint: i64 = -1  # the next stop of its patrol
        self.stop: i64 = 0  # and of its plan
        self.waited: i64 = 0  # turns at that stop
        self.awaited: i64 = 0  # turns there, before that, for its cue
        self.cued = False
        self.closest: i64 = FAR  # that the guard who is to pass has come, in squares
        self.tries: i64 = 0  # at what it is to do there
        self.stop_done = False
        self.plan_broken = False
        self.failed_picks: i64 = 0
        self.probing = False  # it knows no way to its goal
        self.probed: tuple[int, ...] = ()  # squares where it has searched for a secret door
        self.search_due: i64 = -1

    def exchange(self, tape: Tape) -> None:
        self.belief.exchange(tape)
        tracked = tape.keep(tuple([(track.index, track.now) for track in self.tracks]))
        if tape.playing:
            self.tracks[:] = [Track(index, now, 0) for index, now in tracked]
        for track in self.tracks:
            track.exchange(tape)
        stops = tape.keep(None if self.own_round is None else tuple(self.own_round))
        self.own_round = None if stops is None else list(stops)
        self.goal = tape.keep(self.goal)
        self.casing = tape.keep(self.casing)
        self.timetable = tape.keep(self.timetable)
        self.timed_for = tape.keep(self.timed_for)
        self.timed_by = tape.keep(self.timed_by)
        self.fewest = tape.keep(self.fewest)
        self.listening_at = tape.keep(self.listening_at)
        self.listened = tape.keep(self.listened)
        self.stirred_up = tape.keep(self.stirred_up)
        self.nearest = tape.keep(self.nearest)
        self.stalled = tape.keep(self.stalled)
        self.exposure = tape.keep(self.exposure)
        self.unhidden = tape.keep(self.unhidden)
        self.blocked = tape.keep(self.blocked)
        self.overdue = tape.keep(self.overdue)
        self.circling = tape.keep(self.circling)
        self.noticed = tape.keep(self.noticed)
        self.noticed_on = tape.keep(self.noticed_on)
        self.visited = tape.keep(self.visited)
        self.shouted = tape.keep(self.shouted)
        self.shouted_of = tape.keep(self.shouted_of)
        self.guessed = tape.keep(self.guessed)
        self.peeked = tape.keep(self.peeked)
        self.spot = tape.keep(self.spot)
        self.dismissed = tape.keep(self.dismissed)
        self.post = tape.keep(self.post)
        self.bell = tape.keep(self.bell)
        self.opened = tape.keep(self.opened)
        self.robbed = tape.keep(self.robbed)
        self.struck_from = tape.keep(self.struck_from)
        self.ajar = tape.keep(self.ajar)
        self.through = tape.keep(self.through)
        self.thrown = tape.keep(self.thrown)
        self.fleeing = tape.keep(self.fleeing)
        self.searching = tape.keep(self.searching)
        self.waypoint = tape.keep(self.waypoint)
        self.stop = tape.keep(self.stop)
        self.waited = tape.keep(self.waited)
        self.awaited = tape.keep(self.awaited)
        self.cued = tape.keep(self.cued)
        self.closest = tape.keep(self.closest)
        self.tries = tape.keep(self.tries)
        self.stop_done = tape.keep(self.stop_done)
        self.plan_broken = tape.keep(self.plan_broken)
        self.failed_picks = tape.keep(self.failed_picks)
        self.probing = tape.keep(self.probing)
        self.probed = tape.keep(self.probed)
        self.search_due = tape.keep(self.search_due)


@final
@mypyc_attr(free_list_len=1)
class Mind:
    def __init__(self, view: View, weights: Weights, memory: Memory, sneaks: bool) -> None:
        self.sneaks: Final = sneaks
        self.view: Final = view
        self.me: Final[Unit] = view.me
        self.board: Final[Board] = view.board
        self.weights: Final = weights
        self.memory: Final = memory
        self.attacked = False  # in this turn
        self.shouted = False
        self.ran = False  # from a chase, with room to do so
        self.listening = False  # so that its waiting is no sign of being held up
        self.barred_by: Foe | None = None  # whom it must fight to get away
        self.daunted: i64 = 0  # the risk of the move that it has thought twice about
        self.brink: i64 = NOWHERE  # the last safe square of that move
        self.past_brink: Plan | None = None  # and the rest of it
        self.gamble: i64 = 0  # the risk that its last plan runs in this turn
        self.study: Study | None = None  # once it has been looked up
        self.tracker: Tracker | None = None  # the same, until it next acts
        self.values: Values | None = None  # that it has planned by

    def act(self, verb: i64) -> bool:
        return self.view.attempt(Action(verb))

    def can(self, verb: i64) -> bool:
        return not self.view.refusal(Action(verb))

    def quietly(self, action: Action) -> bool:
        """Take the action, unless that would cost it its hiding, or the chance to hide."""
        view = self.view
        if view.hidden():
            may = self.stays_hidden(action.verb, view.has_hand_free())
        else:
            may = VERBS[action.verb].is_interaction(view.rules) and view.has_hand_free()
        return may and view.attempt(action)

    def stays_hidden(self, verb: i64, hand_free: bool) -> bool:
        rules = self.view.rules
        in_passing = hand_free and VERBS[verb].is_interaction(rules) and not rules.interaction_shows
        return in_passing or rules.keeps_hiding(self.me.creature, verb)

    def closes_doors(self) -> bool:
        """Behind it, in the turn that it opens them."""
        return self.memory.tidy and self.stays_hidden(CLOSE, False)

    def pauses_at_doors(self) -> bool:
        """To do that. In a party, a door is mostly left for the others."""
        view = self.view
        alone = not view.has_allies or not any(
            ally.active and not ally.unheeded for ally in view.allies()
        )
        return alone and self.closes_doors()

    def toward(self, goal: i64) -> Field:
        """The way for one who does not stop to pick locks, and so goes round those it knows."""
        me = self.me
        if not len(me.known_locked):
            return self.view.toward(goal)
        locks = [door for door in me.known_locked if door not in me.barred and door not in me.keys]
        return self.view.routes.toward(goal, me.barred + tuple(locks))

    def observe(self) -> None:
        view, memory = self.view, self.memory
        if memory.noticed == view.round and memory.noticed_on == self.me.square:
            return
        noticed = self.is_under_attack(self.me) and not self.me.turn.moved
        for foe in view.foes:
            noticed = noticed or view.noticed_by(foe)
        if noticed:
            if not self.hunted():
                memory.blocked = 0
            memory.noticed, memory.noticed_on = view.round, self.me.square

    def is_under_attack(self, unit: Unit) -> bool:
        return self.view.round - unit.attacked_in <= 1

    def hunted(self) -> bool:
        return self.view.round - self.memory.noticed <= HUNTED_ROUNDS

    def hurt(self) -> bool:
        return self.me.hp * 100 < self.me.creature.hp * self.weights.hurt_below

    def cornered(self) -> bool:
        """One who has shaken them off is only lying low."""
        clear = self.view.hidden() and self.memory.noticed < self.view.round
        return self.memory.blocked >= CORNERED and (self.barred_by is not None or not clear)

    def quarry(self) -> Foe | None:
        """The located enemy to go for: the objective's victim, else the nearest and weakest."""
        view, best = self.view, self.barred_by
        if best is not None and best.level >= LOCATED and not best.out:
            return best
        best = None
        least: i64 = FAR
        for foe in view.foes:
            if foe.level >= LOCATED and not foe.out:
                if view.intruding and foe.index == view.objective.target and not self.hunted():
                    return foe
                cost = 8 * self.board.apart(self.me.square, foe.square) + min(foe.hp, 40)
                if view.intruding and foe.index == view.objective.target:
                    cost -= 100
                if foe.creature.incapacitated:
                    cost += 200  # a blow would bring it back into the fight
                if foe.hp < foe.creature.hp:
                    cost -= 16  # so that a team finishes one enemy before starting on the next
                if cost < least:
                    best, least = foe, cost
        return best

    def lead(self) -> Foe | None:
        """The enemy of whom it has the latest news, if that is recent enough to follow."""
        best: Foe | None = None
        latest = max(self.view.round - self.weights.persistence - 1, self.memory.dismissed)
        for foe in self.view.foes:
            news = self.news_round(foe)
            # A slight sign is worth half the search.
            faded = is_slight(foe) and 2 * (self.view.round - news) > self.weights.persistence
            if not foe.out and not faded and (news > latest or (foe.in_contact and best is None)):
                best, latest = foe, news
        return best

    def news_round(self, foe: Foe) -> i64:
        if foe.in_contact:
            return self.view.round
        hinted = foe.level == DIRECTION or foe.bearing_from != NOWHERE
        return max(foe.when, foe.bearing_round) if hinted else foe.when
