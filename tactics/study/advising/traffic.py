"""Where the team goes as things stand, and so where a change could matter."""

from collections.abc import Iterator

from tactics.formats.building.encounter import build_encounter
from tactics.formats.specs.scenario import Scenario
from tactics.study.advising.walks import around
from tactics.study.looking.floor_plan import fixtures
from tactics.study.statistics.metrics import Totals
from tactics.study.survey import Survey
from tactics.world.measure import SQUARE

_FIND = 10  # steps that a first find counts for
_DOORSTEP = 6  # squares from the team's start, within which nothing new is put
_APART = 6  # steps between two places in one room that are both worth trying
_ASIDE = 8  # steps that a sentry may be moved out of the way


class Traffic:
    def __init__(self, scenario: Scenario, totals: Totals, survey: Survey) -> None:
        self.encounter = encounter = build_encounter(scenario)
        self.board = board = encounter.board
        self._survey = survey
        self._weights = survey.walked + survey.hid
        for find, count in survey.finds.items():
            self._weights[find.square] += _FIND * count
        finds = survey.finders()
        cast, team = encounter.cast, encounter.objective.team
        self.members = [n for n, role in enumerate(cast) if role.team == team]
        # The likeliest to matter first: those who find, then those who fight, then the nearest.
        self.enemies = sorted(
            (n for n, role in enumerate(cast) if role.team != team),
            key=lambda n: (
                -finds[n],
                -(totals.unit_metrics(n)["attacks_made"].mean or 0),
                -self.near(cast[n].start, _DOORSTEP),
            ),
        )
        self._starts = [board.paths.toward(cast[n].start) for n in self.members]
        self._taken = {role.start for role in cast}.union(
            *fixtures(encounter).values(),
            *(board.door_sides(door) for door in range(board.door_count)),
            (door.square for door in board.layout.doors),
        )

    def near(self, square: int, squares: int) -> int:
        """How much goes on within so many squares, as the crow flies."""
        weights = self._weights.items()
        return sum(weight for at, weight in weights if self.board.apart(at, square) <= squares)

    def doors(self) -> list[int]:
        """Those that the team goes through, the busiest first."""
        use = {
            door: min(sorted(self._survey.walked[s] for s in self.board.door_sides(door))[-2:])
            for door in range(self.board.door_count)
            if self.board.door_sides(door)
        }
        return sorted(filter(use.__getitem__, use), key=lambda door: -use[door])

    def sore_spots(self) -> list[tuple[int, str]]:
        """Free squares where a guard or a lamp would tell, each with the words for it."""
        spots: list[tuple[int, str]] = []
        covered: set[int] = set()
        for squares, words in self._busy_places():
            free = (self._free_near(square) for square in squares)
            for spot in free:
                if spot >= 0 and spot not in covered:
                    spots.append((spot, words))
                    covered |= around(self.board, [spot], _APART)
                    break
        return spots

    def _busy_places(self) -> Iterator[tuple[list[int], str]]:
        goal, board = self.encounter.objective, self.board
        yield list(goal.loot), "by the loot"
        yield [self.encounter.cast[goal.target].start] if goal.target >= 0 else [], "by the target"
        for counts, words in ((self._survey.hid, "hides"), (self._survey.walked, "passes")):
            busiest = sorted(counts, key=lambda square: (-counts[square], square))
            yield busiest, f"where the team often {words}"
        for door in self.doors()[:1]:
            yield board.door_sides(door), f"by the door at {board.place(board.door_place(door))}"
        yield goal.exits, "by the exit"

    def _free_near(self, square: int) -> int:
        """Or -1. It blocks no door, and is not on the team's doorstep."""
        near = sorted(around(self.board, [square], 2) - self._taken)
        free = [
            each
            for each in near
            if self.board.standable(each)
            and all(start.cost(each) >= _DOORSTEP * SQUARE for start in self._starts)
        ]
        return min(free, key=lambda each: self.board.apart(each, square), default=-1)

    def aside(self, post: int) -> int:
        """The quietest free square near a post, in its room or the next."""
        way = self.board.paths.toward(post)
        x, y, width = self.board.x(post), self.board.y(post), self.board.width
        near = (
            row * width + column
            for row in range(max(0, y - _ASIDE), min(self.board.height, y + _ASIDE + 1))
            for column in range(max(0, x - _ASIDE), min(width, x + _ASIDE + 1))
        )
        free = [s for s in near if way.cost(s) <= _ASIDE * SQUARE and s not in self._taken]
        return min(free, key=lambda s: (self.near(s, _DOORSTEP), -way.cost(s)), default=post)
