"""Puts the stops of a unit's route on the board, and checks what it is to do at each."""

from tactics.engine.actions.verbs import ACTION_NAMES, VERBS
from tactics.engine.model.actions import ATTACK
from tactics.engine.model.cast import ALLY_SIGNALLED, ENEMY_PASSED, WAY_CLEAR, Waypoint
from tactics.engine.model.spell import MINUTES
from tactics.engine.model.vicinity import within_chain
from tactics.formats.building.site import Site
from tactics.formats.building.spellcasting import casting_action
from tactics.formats.parsing.errors import Where, fold, shown
from tactics.formats.specs.route import StopSpec, Until
from tactics.world.measure import FOOT, NOWHERE

_CONDITIONS = {"clear": WAY_CLEAR, "passed": ENEMY_PASSED, "signal": ALLY_SIGNALLED}


def build_route(site: Site, unit: int, start: int, where: Where) -> tuple[Waypoint, ...]:
    route = _Route(site, unit, start)
    stops = site.scenario.units[unit].route
    return tuple(route.stop(stop, where.item(n)) for n, stop in enumerate(stops, 1))


class _Route:
    def __init__(self, site: Site, number: int, start: int) -> None:
        self._site, self._number, self._start = site, number, start
        self._unit, self._creature = site.scenario.units[number], site.creatures[number]
        self._intrudes = site.scenario.intrudes(self._unit)

    def stop(self, stop: StopSpec, where: Where) -> Waypoint:
        chart = self._site.chart
        square = self._site.standing(chart.square(stop.at, where), where)
        self._check_way(square, where)
        if (stop.wait or stop.do or stop.until or stop.after_loot) and not self._intrudes:
            where.refuse('only the objective\'s team can "wait" or "do" things on a route')
        verb = ACTION_NAMES.index(stop.do or "wait")
        if self._creature.animal and VERBS[verb].handy:
            (where / "do").refuse(f"an animal cannot {stop.do}")
        to = NOWHERE if stop.to is None else chart.square(stop.to, where / "to")
        waypoint = Waypoint(square, stop.wait, verb, to)
        waypoint.at_most, waypoint.together = stop.at_most, stop.together
        waypoint.after_loot = stop.after_loot
        if stop.until:
            waypoint.until = _CONDITIONS[stop.until.kind]
            waypoint.watched = self._watched(stop.until, where / "until")
        if stop.do == "cast":
            self._cast(stop, waypoint, where)
        elif stop.do == "attack":
            waypoint.victim = self._other(stop.target, False, where / "target")
            if not self._creature.attacks:
                where.refuse(f"{shown(self._unit.id)} has no attack")
        else:
            self._check_reach(stop.do, square, to, where)
        return waypoint

    def _check_way(self, square: int, where: Where) -> None:
        site, start, chain = self._site, self._start, self._unit.chain
        regions = site.regions if self._intrudes or self._creature.flying else site.on_foot
        if regions.of(square) != regions.of(start):
            name = site.chart.name
            where.refuse(f"{name(square)} cannot be reached from {name(start)}")
        if chain is not None and not within_chain(site.board, start, chain, square):
            where.refuse(f"{site.chart.name(square)} is beyond its chain of {chain} ft")

    def _other(self, name: str, allied: bool, where: Where) -> int:
        number = self._site.unit(name, where)
        same_team = fold(self._site.scenario.units[number].team) == fold(self._unit.team)
        if same_team != allied or number == self._number:
            kind = "an ally" if allied else "an enemy"
            where.refuse(f"{shown(name)} is not {kind} of {shown(self._unit.id)}")
        return number

    def _watched(self, until: Until, where: Where) -> int:
        if not until.who:
            return -1
        number = self._other(until.who, until.kind == "signal", where)
        signals = any(stop.do == "signal" for stop in self._site.scenario.units[number].route)
        if until.kind == "signal" and not signals:
            cause = f'{shown(until.who)} never signals: no stop of its route has do = "signal"'
            self._site.doubts.append((where, cause))
        return number

    def _cast(self, stop: StopSpec, waypoint: Waypoint, where: Where) -> None:
        site, creature = self._site, self._creature
        action = waypoint.casting = casting_action(site, self._number, stop, where)
        number = creature.attacks[action.item].spell if action.verb == ATTACK else action.item
        spell = creature.magic.spells[number]
        if spell.time == MINUTES:
            where.refuse(f"{spell.name} takes minutes to cast. List it in active_spells.")
        far = waypoint.to != NOWHERE and site.board.apart(waypoint.square, waypoint.to) > 1
        if far and site.board.distance(waypoint.square, waypoint.to) > spell.feet * FOOT:
            (where / "to").refuse(f"is beyond the {spell.feet} ft that {spell.name} reaches")

    def _check_reach(self, do: str, square: int, to: int, where: Where) -> None:
        chart, board = self._site.chart, self._site.board
        if do in ("open", "close", "unlock", "force"):
            sides = [
                board.door_sides(door) if board.door_square(door) < 0 else [board.door_square(door)]
                for door in board.doors_beside(square)
            ]
            if not any(to == NOWHERE or to in squares for squares in sides):
                which = "" if to == NOWHERE else f" on {chart.name(to)}"
                where.refuse(f"no door{which} is within reach of {chart.name(square)}")
        elif to != NOWHERE:
            if board.apart(square, to) > (6 if do == "throw" else 1):
                (where / "to").refuse(f"{chart.name(to)} is out of reach of {chart.name(square)}")
            if do in ("douse", "light") and to not in board.lamp_squares:
                (where / "to").refuse(f"there is no lamp on {chart.name(to)}")
