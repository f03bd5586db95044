"""All that is worked out about one encounter and shared between its battles."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from tactics.ai.planning import tolls
from tactics.ai.planning.desk import Desk
from tactics.ai.planning.gazes import Gazes
from tactics.ai.planning.hiding import Hiding
from tactics.ai.planning.hops import Hops
from tactics.ai.planning.kept import Kept
from tactics.ai.planning.nodes import Nodes
from tactics.ai.planning.playbook import Playbook
from tactics.ai.planning.prices import Prices
from tactics.ai.planning.risk import price_of_a_round
from tactics.ai.planning.threats import Footprints
from tactics.ai.planning.tolls import Tolls
from tactics.ai.planning.values import Nearness, Prospects, Values
from tactics.ai.planning.vantages import Vantages
from tactics.ai.planning.watch import Watch
from tactics.ai.prediction.floorplan import shut
from tactics.ai.prediction.guesses import guesses_on
from tactics.ai.prediction.rounds import Round
from tactics.ai.weights import Weights
from tactics.engine.model.creature import Creature
from tactics.engine.view import View
from tactics.world.register import Register
from tactics.world.scenery import Scenery

_NUMBERS_KEPT: Final = 40_000_000  # of four bytes, in all the studies of one casing
_GLIMPSES_KEPT: Final = 500_000
_CASINGS_KEPT: Final = 8
_RUN_NUMBERS_KEPT: Final = 400_000
NOWHERE_TO_GO: Final = Values()


@final
class Casing:
    """The place and its household, for those to whom the `secret` doors are walls."""

    def __init__(self, view: View, secret: tuple[int, ...]) -> None:
        self.guesses: Final = guesses_on(view.senses.board, secret)
        self.floor: Final = self.guesses.floor
        self.rounds: Final = {n: Round(view, self.guesses, r) for n, r in view.cased().items()}
        used = {door for each in self.rounds.values() for door in each.doors}
        self.doors_used: Final = tuple(sorted(used))
        self.kept: Final = Kept()
        desk = self.floor.desk
        self.desk: Final[Desk] = desk if isinstance(desk, Desk) else Desk()
        self.floor.desk = self.desk
        self.desk.binders.clear()  # or their sheets would keep bygone encounters' gazes
        self._studies: Final[dict[object, Study]] = {}

    def study(self, view: View, weights: Weights, needed: Study | None) -> Study:
        """One that is still `needed` serves even after it has been let go."""
        key = (view.me.index, view.me.creature.serial, weights)
        if needed is not None and needed.casing is self and needed.key == key:
            return needed
        if self.kept.numbers > _NUMBERS_KEPT:
            self._studies.clear()
            self.desk.binders.clear()
            self.kept.numbers = 0
        study = self._studies.get(key)
        if study is None or study.hiding.glimpses.count() > _GLIMPSES_KEPT:
            study = self._studies[key] = Study(view, self, weights, key)
        return study


@final
class Study:
    """The same, as it bears on one creature with one script's weights."""

    def __init__(self, view: View, casing: Casing, weights: Weights, key: object) -> None:
        self.casing: Final = casing
        self.key: Final = key
        self._creature: Final = view.me.creature  # a spell may end while the study is in use
        self._senses: Final = view.senses_now()
        self.hiding: Final = Hiding(view, self._senses, weights.search_risk)
        self.nodes: Final = Nodes()
        self.playbook: Final = Playbook()
        self.runs: Final = Register[int](_RUN_NUMBERS_KEPT)  # how it would get away from a chase
        self._weights: Final = weights
        self._kept: Final = casing.kept
        self._gazes: Final[dict[object, Gazes]] = {}
        self._grounds: Final[dict[object, Tolls]] = {}
        self._prices: Final[dict[object, Prices]] = {}
        self._values: Final[dict[object, Values]] = {}
        self._hops: Final[dict[object, Hops]] = {}

    def gazes(self, view: View, scenery: Scenery) -> Gazes:
        lit = scenery.ambience()
        gazes = self._gazes.get(lit)
        if gazes is None:
            all_open = shut(view.board, self.casing.floor.secret)
            vantages = Vantages(self._senses, self.hiding, all_open, scenery, self._kept)
            gazes = self._gazes[lit] = Gazes(vantages, self.casing.guesses, self._kept)
        return gazes

    def watch(self, view: View, scenery: Scenery) -> Watch:
        return Watch(self.casing.desk.binders, self.gazes(view, scenery), scenery)

    def footprints(self, view: View, lamps: Scenery) -> Footprints:
        """They are kept with the gazes, so the doors are as the patrols leave them."""
        scenery = lamps.with_doors(view.board.scenery().closed)
        for door in self.casing.doors_used:
            scenery.closed[door] = 0
        return Footprints(self.casing.floor, scenery, self._kept)

    def prices(
        self,
        view: View,
        posts: list[tuple[Creature, int]],
        scenery: Scenery,
        strangers: i64,
        pauses: bool,
    ) -> Prices:
        """Of `scenery`, lamps and veils count. `strangers` is the Perception that they may have.

        If it `pauses`, it closes each door in the turn that it opens it.
        """
        standing = tuple([(each.serial, square) for each, square in posts])
        ground, hiding = self._ground(view, scenery, strangers), self.hiding
        key = (ground, scenery.ambience(), standing, pauses)
        prices = self._prices.get(key)
        if prices is None:
            posted = tolls.of_posts(self.casing.floor, self.hiding, posts, scenery)
            turn = price_of_a_round(self._weights.caution)
            door = hiding.door_cost if pauses else hiding.hand_cost
            first = pauses and hiding.hand_cost > 0
            prices = self._prices[key] = Prices(ground, posted, turn, hiding.pace, door, first)
            prices.climber = self._creature
            self._kept.numbers += 6 * view.board.size
        return prices

    def _ground(self, view: View, scenery: Scenery, strangers: i64) -> Tolls:
        floor, rounds = self.casing.floor, self.casing.rounds
        key = scenery.ambience() if rounds else int(strangers)
        ground = self._grounds.get(key)
        if ground is None:
            if rounds:
                beats = [(view.at_its_best(n), each.beat) for n, each in rounds.items()]
                ground = tolls.of_beats(floor, self.hiding, beats, scenery)
            else:
                ground = self._strangers(view, strangers)
            self._grounds[key] = ground
        return ground

    def _strangers(self, view: View, perception: i64) -> Tolls:
        """Kept with the map, since it is slow to work out and no enemy has a part in it."""
        floor, weights = self.casing.floor, self._weights
        fears = (perception, weights.unknown_risk, weights.shadow, weights.search_risk)
        # Each ruleset has its own house, and a user's may tell like creatures apart.
        key = (view.senses.house, view.me.index, self._creature.serial, fears)
        ground = floor.tolls.get(key)
        if not isinstance(ground, Tolls):
            if len(floor.tolls) >= _CASINGS_KEPT:
                floor.tolls.clear()
            odds = self.hiding.among_strangers(view, perception)
            ground = tolls.of_strangers(
                floor, odds, perception, weights.unknown_risk, weights.shadow
            )
            floor.tolls[key] = ground
        return ground

    def hops(self, view: View, prices: Prices) -> Hops:
        key = (prices, view.me.barred)
        hops = self._hops.get(key)
        if hops is None:
            hops = Hops(view.board, prices, self.hiding.top_pace, view.me.barred, self._kept)
            self._hops[key] = hops
        return hops

    def nearness(self, view: View, square: i64, short: i64) -> Values:
        key = (square, short, view.me.barred)
        values = self._values.get(key)
        if values is None:
            values = self._values[key] = Nearness(view.toward(square), short, self.hiding.pace)
            self._kept.numbers += 2 * view.board.size
        return values

    def prospects(self, view: View, goals: list[int], then: Values, prices: Prices) -> Values:
        key = (prices, then, tuple(goals), view.me.barred)
        values = self._values.get(key)
        if values is None:
            made = Prospects(
                view.board, view.board.paths.covering(goals), then, prices, view.me.barred
            )
            self._kept.numbers += made.size()
            values = self._values[key] = made
        return values


def casing_of(view: View, before: Casing | None) -> Casing:
    """A creature keeps to the one that it had `before`, as its tracks hold that one's guesses."""
    board, barred = view.board, view.me.barred
    secret = (
        tuple([door for door in barred if board.layout.doors[door].secret_dc]) if barred else ()
    )
    if before is not None and before.floor.secret == secret:
        return before
    casings, key = view.routes.casings, (view.intruding, secret)
    casing = casings.get(key)
    if not isinstance(casing, Casing) or casing.guesses.is_full():
        if len(casings) >= _CASINGS_KEPT:
            casings.clear()
        casing = casings[key] = Casing(view, secret)
    casing.desk.lay_out(view, casing.kept)
    return casing
