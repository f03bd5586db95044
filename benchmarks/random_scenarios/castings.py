"""The spells that a scenario tells a unit to cast: at a stop, or before the battle."""

from benchmarks.random_scenarios.files import Table
from benchmarks.random_scenarios.ground import Ground
from benchmarks.random_scenarios.luck import Luck
from benchmarks.random_scenarios.member import Member
from tactics.engine.model.spell import ALLY, ENEMY, LOCK, MINUTES, POINT, SELF
from tactics.world.measure import FOOT

_FARTHEST = 12  # squares


class Castings:
    def __init__(self, luck: Luck, ground: Ground, me: Member, cast: list[Member]) -> None:
        self._luck, self._ground, self._me = luck, ground, me
        self._magic = me.creature.magic
        self._friends, self._enemies = [me.id, *me.allies(cast)], me.enemies(cast)

    def beforehand(self, region: list[int]) -> list[str | Table]:
        """A unit's `active_spells`."""
        luck, magic = self._luck, self._magic
        chosen: list[str | Table] = []
        spent: tuple[int, ...] = ()
        concentrates = False
        for number in luck.some(range(len(magic.spells)), 5):
            spell, cast = magic.spells[number], self._cast(number)
            by_name = spell.aim != POINT and luck.chance(0.3)
            slot = magic.slot_for(spent, number, 0 if by_name else cast["slot"] or 0)
            lasts = spell.rounds and not (spell.teleports or spell.hostile)
            aimed = spell.aim in (SELF, ALLY, POINT)
            if not (lasts and aimed) or slot < 0 or (concentrates and spell.concentration):
                continue
            spent = magic.after(spent, number, slot)
            concentrates |= spell.concentration
            if spell.aim == POINT:
                cast["to"] = self._ground.place(luck, luck.choice(region))
            chosen.append(cast["spell"] if by_name else cast)
        return chosen

    def at_a_stop(self, square: int, reached: set[int]) -> Table | None:
        """On that square, if any will do. None if the spell that it draws cannot be cast."""
        luck, ground, board = self._luck, self._ground, self._ground.board
        if not self._magic.spells:
            return None
        # Few spells can take more targets, and fewer casters have the slot.
        weights = [1 + 5 * bool(spell.more_targets) for spell in self._magic.spells]
        (number,) = luck.choices(range(len(weights)), weights)
        spell, cast = self._magic.spells[number], self._cast(number)
        if spell.time == MINUTES or (spell.aim == ENEMY and not self._enemies):
            return None
        if spell.aim == LOCK:
            doors = luck.some(range(board.door_count), 3)
            ways = [(at, d) for d in doors for at in board.door_sides(d) if at in reached]
            if not ways:
                return None
            square, door = luck.choice(ways)
            filled = board.door_square(door)
            cast["to"] = ground.place(luck, filled if filled >= 0 else square)
        elif spell.aim == POINT and self._enemies and not spell.teleports and luck.chance(0.5):
            cast["target"] = luck.choice(self._enemies)
        elif spell.aim == POINT:
            near = filter(board.standable, ground.around(square, _FARTHEST))
            within = [to for to in near if board.distance(square, to) <= spell.feet * FOOT]
            cast["to"] = ground.place(luck, luck.choice(within))
        return cast | {"at": ground.place(luck, square)}

    def _cast(self, number: int) -> Table:
        """With its slot, and the creatures that it is cast on."""
        luck, spell = self._luck, self._magic.spells[number]
        held = [n for n in range(1, 10) if self._magic.slot_for((), number, n) == n]
        slot = luck.choice((None, luck.choice(held), held[-1])) if held else None
        cast: Table = {"spell": self._me.spell_ids[number], "slot": slot}
        if spell.aim in (ALLY, ENEMY):
            more = max(0, (slot or 0) - spell.level) * spell.more_targets
            known = self._friends if spell.aim == ALLY else self._enemies
            named = luck.sample(known, min(len(known), 1 + more))
            cast |= {"target": next(iter(named), None), "also": named[1:] or None}
        return cast
