"""Places a theft on a map: the loot in a room worth guarding, a way out, and guards between."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from tactics.formats.parsing.errors import Where
from tactics.formats.starters.survey import Survey, Way
from tactics.world.sight import in_sight

_LONGEST = 60  # steps from the way out to the loot
_SHORTEST = 12  # that a way in should be, where the map allows
_ROOM = 16  # squares. Anything smaller is a closet, a turret or a stairwell
_BEAT = 20  # steps, at most
_STROLL = 16  # where the view is the same at any length
# How far along the way in each guard is met, in the order that they are posted.
_POSTS = (0.9, 0.55, 1, 0.35, 0.75, 0.95, 0.45, 0.65)


class Beat(NamedTuple):
    start: int
    end: int


class Plot:
    """`party` and `household` are where a scene's own tokens stand."""

    def __init__(
        self, survey: Survey, party: list[int], household: list[int], where: Where
    ) -> None:
        self._survey, self._board = survey, survey.board
        self._taken = {*party, *household}
        part = self._part(party, household)
        if len({*part} - self._taken) < 4:
            where.refuse("has no room for a cast: no four free squares are joined by a walk")
        outside = party[0] if party else self._outermost(dict.fromkeys(part, Way(0, 0, 0)))
        self.loot = self._hoard(part, outside, household)
        self._taken.add(self.loot)
        self.exit = self._outermost(self._ways_out(party))
        self._taken.add(self.exit)
        self._to_loot = survey.flood(self.loot, self._board.size)
        self.start = party[0] if party else self._lurking_place(household)
        self._taken.add(self.start)
        self.walk = [self.start]
        while self.walk[-1] != self.loot:
            self.walk.append(self._to_loot[self.walk[-1]].previous)

    def _part(self, party: list[int], household: list[int]) -> list[int]:
        """The rock round a dungeon is often open floor too, but it has no doors, lamps or walls."""
        survey, board = self._survey, self._board
        lamps, people = set(board.lamp_squares), set(household)

        def promise(squares: list[int]) -> tuple[bool, int, int, int, int]:
            doors = {door for square in squares for door in board.doors_beside(square)}
            indoors = sum(not survey.openness[square] for square in squares)
            unlocked = sum(not board.layout.doors[door].locked_dc for door in doors)
            fittings = unlocked + len(lamps.intersection(squares))
            return (
                len(squares) >= 12,
                len(people.intersection(squares)),
                fittings,
                indoors,
                len(squares),
            )

        return max(
            survey.parts(party[:1] or board.standable_squares(), "locked"), key=promise, default=[]
        )

    def _hoard(self, part: list[int], outside: int, household: list[int]) -> int:
        """Indoors, in a room of some size that is lit or lived in, and deep within."""
        survey, lamps, people = self._survey, set(self._board.lamp_squares), set(household)
        ways = survey.flood(outside, self._board.size)
        stairs = {end for flight in self._board.layout.stairs for end in flight}
        unlocked = survey.flood(outside, self._board.size, "unlocked")
        worth: dict[int, tuple[bool, bool, bool, bool, int]] = {}
        for room in survey.parts(part, "none"):
            lived_in, lit = not people.isdisjoint(room), min(len(lamps.intersection(room)), 3)
            # A walled yard has the most lamps and people, but only its gate is before it.
            inner = min(ways[square].doors for square in room) >= 2
            signs = len(room) >= _ROOM, lived_in or lit > 0, inner, lived_in, lit
            worth |= dict.fromkeys(room, signs)

        def promise(square: int) -> tuple[object, ...]:
            doors, steps, _ = ways[square]
            depth = min(doors, 3), -abs(steps - _LONGEST * 2 // 3)
            return (
                square not in stairs,
                -survey.openness[square],
                square in unlocked,
                *worth[square],
                steps >= _SHORTEST,
                *depth,
            )

        return max((square for square in part if square not in self._taken), key=promise)

    def _ways_out(self, party: list[int]) -> dict[int, Way]:
        """A party leaves near where it stands."""
        near = self._survey.flood(party[0], 3, "none") if party else {}
        return (
            near
            if near.keys() - self._taken
            else self._survey.flood(self.loot, _LONGEST + len(self._taken))
        )

    def _outermost(self, ways: dict[int, Way]) -> int:
        survey = self._survey
        far_enough = min(_SHORTEST, max(way.steps for way in ways.values()))

        def promise(square: int) -> tuple[object, ...]:
            edge, steps = survey.from_edge(square), ways[square].steps
            outdoors = survey.openness[square] > 0
            return edge >= 0, outdoors, steps >= far_enough, -abs(edge), -abs(steps - 2 * _SHORTEST)

        return max((square for square in ways if square not in self._taken), key=promise)

    def _lurking_place(self, household: Collection[int]) -> int:
        """A few steps from the way out, and no nearer to the loot than it need be."""
        near = self._survey.flood(self.exit, 4 + len(self._taken))

        def promise(square: int) -> tuple[object, ...]:
            steps = near[square].steps
            unseen = not any(self._sees(each, square) for each in household)
            outdoors = self._survey.openness[square] > 0
            return unseen, outdoors, -abs(steps - 3), self._to_loot[square].steps

        return max((square for square in near if square not in self._taken), key=promise)

    def _sees(self, a: int, b: int) -> bool:
        return in_sight(self._board.sight.between(a, b, self._board.starting_scenery))

    def beats(self) -> Iterator[Beat]:
        """Each leads to the way in from where least of that is seen, so a thief has a chance."""
        taken = set(self._taken)
        for along in _POSTS:
            met = self.walk[round(along * (len(self.walk) - 1))]
            around = self._survey.flood(met, _BEAT, "unlocked")
            free = [square for square in around if square not in taken]
            if len(free) >= 2:
                end, *others = free
                start = min(others, key=lambda s: (*self._view(s), abs(around[s].steps - _STROLL)))
                taken |= {start, end}
                yield Beat(start, end)

    def _view(self, square: int) -> tuple[bool, bool, int]:
        seen = sum(self._sees(square, each) for each in self.walk[:: 1 + len(self.walk) // 16])
        return self._sees(square, self.start), self._sees(square, self.loot), seen
