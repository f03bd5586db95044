"""Whether `max_rounds` leaves time to fetch the loot and get out, with nothing in the way."""

from collections.abc import Iterable, Iterator

from librt.vecs import vec
from mypy_extensions import i32

from tactics.engine.encounter import Encounter
from tactics.engine.model.cast import STEAL, Role
from tactics.engine.model.creature import Creature
from tactics.formats.building.site import Site
from tactics.formats.building.winnable.ground import Ground
from tactics.world.field import Field
from tactics.world.measure import FAR, FOOT, SQUARE

_Trip = tuple[int, str]  # its rounds, and who goes how far


def why_late(
    site: Site,
    encounter: Encounter,
    ground: Ground,
    members: dict[Role, Creature],
    leavers: list[Role],
) -> str:
    """Empty if there may be time. The `members` are given at their best."""
    if site.regions.board is not site.board:
        return ""  # a way that climbs is priced above its length
    trips = _Deadline(site, encounter, ground, members).trips(leavers)
    rounds, trip = max(trips, default=(0, ""))
    if rounds <= encounter.max_rounds + 1:  # the first attack starts its round afresh
        return ""
    return f"{trip}, which takes {rounds} rounds at full speed"


class _Deadline:
    def __init__(
        self, site: Site, encounter: Encounter, ground: Ground, members: dict[Role, Creature]
    ) -> None:
        self._site, self._encounter, self._ground = site, encounter, ground
        self._members = members
        self._goal = encounter.objective
        self._out = self._toward(self._goal.exits)

    def trips(self, leavers: list[Role]) -> Iterator[_Trip]:
        """Each of them must be made."""
        goal = self._goal
        ways_out = self._trips(leavers, self._out, 0, "to get out")
        yield from sorted(ways_out)[:1] if goal.one_escape_wins else ways_out
        if goal.kind == STEAL:
            piece = max(goal.loot, key=self._out.cost)
            beside = list(self._ground.near(piece, 1))
            purpose = f"to take the loot at {self._site.chart.name(piece)} and get out"
            back = min(map(self._out.cost, beside))
            yield from sorted(self._trips(self._members, self._toward(beside), back, purpose))[:1]

    def _toward(self, squares: Iterable[int]) -> Field:
        board = self._site.board
        return board.paths.custom(list(filter(board.standable, squares)), vec[i32]())

    def _trips(
        self, roles: Iterable[Role], field: Field, onward: int, purpose: str
    ) -> Iterator[_Trip]:
        """One who can never make it has a warning of another kind."""
        for role in roles:
            length = field.cost(role.start) + onward
            pace = self._encounter.rules.combat_system.top_pace(self._members[role])
            if role.creature.span > 1:
                yield 0, ""  # its body gets there before its top left square does
            elif pace and length < FAR:
                # A field counts diagonals at their average, and a turn may end on a cheap one.
                rounds = -(-length // (pace + SQUARE // 2))
                yield (
                    rounds,
                    f"{role.name} must go {length // SQUARE * SQUARE // FOOT} ft {purpose}",
                )
