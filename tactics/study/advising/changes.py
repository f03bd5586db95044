"""The single changes that are worth trying. Some will not be playable, and `Trials` drops those."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Any

from tactics.engine.battle import Battle
from tactics.formats.building.encounter import chart_of
from tactics.formats.parsing.errors import Where, fold
from tactics.formats.specs.scenario import Scenario, UnitSpec
from tactics.study.advising.traffic import Traffic
from tactics.study.advising.trials import Idea, together
from tactics.study.advising.walks import at
from tactics.study.looking.floor_plan import walks
from tactics.world.measure import BRIGHT

BY_THE_PARTY = ("spell", "stay-out")
_SPELLS = {"invisibility": "Invisibility", "pass-without-trace": "Pass without Trace"}
_LOCK_DC = 15
_VETERAN_HP = 58
# The most of each to try. A large cast or map has no more battles to spend than a small one.
_GUARDS, _ROUTINES, _SPOTS, _LAMPS, _DOORS, _MEMBERS = 4, 2, 3, 4, 2, 5


class Changes:
    def __init__(self, scenario: Scenario, traffic: Traffic) -> None:
        self._scenario, self._traffic = scenario, traffic
        self._board, self._cast = traffic.board, traffic.encounter.cast
        self._at = partial(at, self._board)
        self._spots = traffic.sore_spots()[:_SPOTS]
        on_duty = [n for n in traffic.enemies if not self._cast[n].arrives_after]
        self._asleep = [n for n in on_duty if self._cast[n].creature.asleep]
        self._awake = [n for n in on_duty if n not in self._asleep]
        self._patrols = [n for n in self._awake if self._cast[n].route]
        self._sentries = [n for n in self._awake if n not in self._patrols]

    def all(self) -> list[Idea]:
        kinds = (self._guards, self._posts, self._rounds, self._lamps, self._locks, self._party)
        return [idea for kind in kinds for idea in kind()]

    def tougher(self) -> Iterator[Idea]:
        """For a target. These make it harder without making it louder."""
        enemies = self._traffic.enemies
        creatures = {n: self._cast[n].creature for n in enemies}
        weak = [
            n
            for n, creature in creatures.items()
            if creature.hp < _VETERAN_HP and not creature.animal and not creature.asleep
        ]
        veterans = {n: self._of(n, "tough", "Make {} a veteran", creature="veteran") for n in weak}
        faster = {}
        for n, creature in creatures.items():
            twice = 2 * creature.multiattack
            words = f"Let {{}} attack {twice} times a turn"
            faster[n] = self._of(n, "tough", words, multiattack=twice)
        for of_each, words in (
            (veterans, f"Make veterans of the {len(weak)} weaker guards who are awake"),
            (faster, f"Let the {len(enemies)} enemies attack twice as often"),
        ):
            yield from (of_each[n] for n in enemies[:_GUARDS] if n in of_each)
            if len(of_each) > 1:
                settings = together([*of_each.values()]).settings
                yield Idea(words, settings, subjects=frozenset(["garrison"]))

    def _of(self, number: int, kind: str, words: str, square: int = -1, **fields: Any) -> Idea:
        """The last {} in `words` stands for the unit's name."""
        unit = self._scenario.units[number]
        settings = {f"unit.{unit.id}.{field}": value for field, value in fields.items()}
        square = self._cast[number].start if square < 0 else square
        words = unit.title().join(words.rsplit("{}", 1))
        return Idea(words, settings, kind, square, frozenset([unit.id, square]))

    def _guards(self) -> Iterator[Idea]:
        for number in self._traffic.enemies[:_GUARDS]:
            yield self._of(number, "remove", "Remove {}", absent=True)
        for number in self._asleep[:_GUARDS]:
            yield self._of(number, "sleep", "Wake {}", asleep=False)
        for number in self._sentries[:_ROUTINES]:
            if self._cast[number].creature.distracted_chance:
                yield self._of(number, "sleep", "Keep {} attentive", distracted=0)
            yield self._of(number, "remove", "Let {} fall asleep", asleep=True)

    def _posts(self) -> Iterator[Idea]:
        place = self._board.place
        for number in self._sentries[:_ROUTINES]:
            aside = self._traffic.aside(self._cast[number].start), "out of the team's way"
            for spot, where in [*self._spots[:_ROUTINES], aside]:
                words = f"Move {{}} to {place(spot)}, {where}"
                yield self._of(number, "post", words, spot, at=self._at(spot))
        # A new guard is of the commonest kind that can fight and open a door.
        able = [
            n
            for n in self._traffic.enemies
            if self._cast[n].creature.attacks and not self._cast[n].creature.animal
        ]
        if not able:
            return
        kinds = Counter(self._cast[n].creature.name for n in able)
        rank = {n: (-kinds[self._cast[n].creature.name], self._cast[n].creature.hp) for n in able}
        like = self._scenario.units[min(rank, key=rank.__getitem__)]
        taken = {fold(name) for unit in self._scenario.units for name in (unit.id, unit.team)}
        ids = (name for n in count(1) if (name := f"sentry{n}") not in taken)
        for (spot, where), name in zip(self._spots, ids, strict=False):
            keys: dict[str, Any] = {"like": like.id, "at": self._at(spot), "agent": "sentry"}
            keys |= {"asleep": False} if not like.route or like.creature.build().asleep else {}
            words = f"Add a sentry like {like.title()} at {place(spot)}, {where}"
            yield Idea(words, {f"unit.{name}": keys}, "post", spot, frozenset([spot]))

    def _rounds(self) -> Iterator[Idea]:
        place = self._board.place
        for number in self._patrols[:_ROUTINES]:
            role = self._cast[number]
            post: dict[str, Any] = {"route": [], "random_start": False, "agent": "sentry"}
            yield self._of(number, "round", f"Keep {{}} still at {place(role.start)}", **post)
            for spot, where in self._spots[:1]:
                after = min(role.route, key=self._board.paths.toward(spot).cost)
                longer = list(role.route)
                longer.insert(longer.index(after) + 1, spot)
                words = f"Take {{}}'s round on to {place(spot)}, {where}"
                yield self._of(number, "round", words, spot, route=list(map(self._at, longer)))
            busiest = max(role.route, key=lambda stop: self._traffic.near(stop, 4))
            if len(shorter := [stop for stop in dict.fromkeys(role.route) if stop != busiest]) > 1:
                words = f"Cut {place(busiest)} from {{}}'s round"
                yield self._of(number, "round", words, busiest, route=list(map(self._at, shorter)))

    def _lamps(self) -> Iterator[Idea]:
        board, layout = self._board, self._board.layout
        lamps = layout.lamps if layout.ambient != BRIGHT or layout.painted else ()
        glare = {lamp: self._traffic.near(lamp.square, lamp.dim // 5) for lamp in lamps}
        for lamp in sorted(filter(glare.__getitem__, glare), key=lambda x: -glare[x])[:_LAMPS]:
            words = f"{'Put out' if lamp.lit else 'Light'} the lamp at {board.place(lamp.square)}"
            settings = {f"lamp.{self._key(lamp.square)}.lit": not lamp.lit}
            yield Idea(words, settings, "lamp", lamp.square, frozenset([lamp.square]))
        for spot, where in self._spots:
            if board.light.usual(spot) != BRIGHT:
                words = f"Light a torch at {board.place(spot)}, {where}"
                torch = {f"lamp.{self._key(spot)}": {"bright": 20}}
                yield Idea(words, torch, "torch", spot, frozenset([spot]))

    def _locks(self) -> Iterator[Idea]:
        """A lock on a guard's round would stand open."""
        board, battle = self._board, Battle(self._traffic.encounter)
        rounds = {
            square
            for number in self._patrols
            for piece in walks(battle, battle.units[number])
            for square in piece
        }
        used, locked = self._traffic.doors(), self._traffic.encounter.locked_doors
        idle = [
            door
            for door in used
            if door not in locked and len(rounds.intersection(board.door_sides(door))) < 2
        ]
        for door in idle[:_DOORS]:
            closing = {} if board.layout.doors[door].closed else {"closed": True}
            words = f"Lock the door at {{}} (DC {_LOCK_DC})"
            yield self._of_door(door, words, {}, **closing, locked=_LOCK_DC)
        for door in [door for door in used if door in locked][:_DOORS]:
            forced = {"force": 0} if board.layout.doors[door].force_dc else {}
            keys = dict(self._keys_without(door))
            yield self._of_door(door, "Unlock the door at {}", keys, **forced, locked=0)

    def _of_door(self, door: int, words: str, more: dict[str, Any], **fields: Any) -> Idea:
        square = self._board.door_place(door)
        name = chart_of(self._scenario).door_name(door) or self._key(square)
        settings = {f"door.{name}.{field}": value for field, value in fields.items()} | more
        subjects = frozenset([square, *more])
        return Idea(words.format(self._board.place(square)), settings, "lock", square, subjects)

    def _keys_without(self, door: int) -> Iterator[tuple[str, list[Any]]]:
        """A key to a door with no lock would be refused."""
        chart, locked = chart_of(self._scenario), set(self._traffic.encounter.locked_doors) - {door}
        for unit in self._scenario.units:
            kept = [key for key in unit.keys if locked & set(chart.doors(key, Where("keys")))]
            if len(kept) < len(unit.keys):
                yield f"unit.{unit.id}.keys", [k if isinstance(k, str) else list(k) for k in kept]

    def _party(self) -> Iterator[Idea]:
        members = [n for n in self._traffic.members if self._cast[n].master < 0]
        for number in members[:_MEMBERS] if len(members) > 1 else ():
            yield self._of(number, "stay-out", "{} stays outside", absent=True)
        units = self._scenario.units
        lead = min(members, key=lambda n: self._cast[n].follow >= 0)
        idle = [n for n in sorted(members, key=lambda n: n != lead) if not units[n].active_spells]
        for spell, title in _SPELLS.items():
            on_lead = {"target": units[lead].id} if spell == "invisibility" else {}
            words = f"{title} on {units[lead].title() if on_lead else 'the team'}"
            cast = [{"spell": spell, **on_lead}]
            if casters := [n for n in idle if _knows(units[n], spell)]:
                yield self._of(casters[0], "spell", words + ", cast by {}", active_spells=cast)
            elif holders := [n for n in idle if not units[n].creature.spells]:
                words += ", from a scroll that {} carries"
                yield self._of(holders[0], "spell", words, spells=[spell], active_spells=cast)

    def _key(self, square: int) -> str:
        return f"{self._board.x(square)},{self._board.y(square)}"


def _knows(unit: UnitSpec, spell: str) -> bool:
    return any(known.answers_to(spell) for known in unit.creature.spells)


def keener(scenario: Scenario, more: int) -> Idea:
    enemies = [unit for unit in scenario.units if not scenario.intrudes(unit)]
    settings = {f"unit.{unit.id}.perception": unit.creature.perception + more for unit in enemies}
    return Idea(f"Give every enemy {more:+} to Perception", settings)
