"""The units and their objective."""

from benchmarks.random_scenarios.castings import Castings
from benchmarks.random_scenarios.creatures import creature_fields
from benchmarks.random_scenarios.files import Folder, Table
from benchmarks.random_scenarios.ground import Ground
from benchmarks.random_scenarios.luck import Luck
from benchmarks.random_scenarios.member import Member
from benchmarks.random_scenarios.routes import patrol, plan
from benchmarks.random_scenarios.scripts import choose_agent
from tactics.engine.encounter import mover_of
from tactics.engine.model.cast import OBJECTIVE_NAMES
from tactics.formats.parsing import limits, versions
from tactics.formats.parsing.bundled import bundled
from tactics.formats.specs.scenario import FACINGS
from tactics.world.measure import WINGS
from tactics.world.mover import Mover

_TEAMS = ("intruders", "guards", "beasts", "rivals", "ghosts")
_OURS = _TEAMS[0]
_NEAR = 200  # squares; units start among so many, or on a large map they would never meet


class Cast:
    """The first two units, one on each side, are never absent, so the objective stands."""

    def __init__(self, number: int, ground: Ground, folder: Folder, revised: bool) -> None:
        self._luck = luck = Luck(number, "cast")
        self._creature_luck, self._script_luck = Luck(number, "creatures"), Luck(number, "scripts")
        self._ground, self._folder = ground, folder
        self._region = max((ground.region(luck.choice(ground.floor)) for _ in range(3)), key=len)
        self._loot, self._exits = self._goals(), self._goals()
        self._revised = revised
        self._leaders: list[str] = []
        self._members: list[Member] = []
        for n, start in enumerate(self._starts()):
            self._members.append(self._member(n, start))
        self.units = [self._unit(n, member) for n, member in enumerate(self._members)]
        self._cast_beforehand()
        self.objective = self._objective()
        luck.shuffle(self.units)

    def _goals(self) -> list[int]:
        aloft = self._ground.region(self._region[0], Mover(1, WINGS))
        (squares,) = self._luck.choices((self._region, aloft, self._ground.floor), (15, 4, 1))
        return self._luck.some(squares, 3)

    def _starts(self) -> list[int]:
        luck = self._luck
        count = luck.choice((2, 2, 3, 3, 4, 4, 5, 6, 7, 9)) if luck.chance(0.98) else 1
        if "most units" in luck.extremes:
            count = limits.UNITS
        elif "crowd" in luck.extremes:
            count = luck.choice((20, 20, 30, 50, 100))  # some then have over 64 enemies
        elif "rounds" in luck.extremes:
            count = min(count, 3)
        near = self._region[: max(_NEAR, 2 * count)] if luck.chance(0.8) else self._region
        starts = luck.sample(near, min(count, len(near)))
        if (stray := luck.choice(self._ground.floor)) not in starts and luck.chance(0.15):
            starts.append(stray)
        return starts[: limits.UNITS]

    def _member(self, n: int, start: int) -> Member:
        luck, ground = self._luck, self._ground
        team = _TEAMS[n] if n < 2 else luck.choices(_TEAMS, (6, 9, 3, 1, 1))[0]
        unit = {
            "id": f"{team[:-1]}{n}",
            "name": luck.maybe(0.2, luck.name("Ann")),
            "team": team,
            "at": ground.place(luck, start),
            "creature": self._creature(),
            "agent": choose_agent(self._script_luck, self._folder, team == _OURS),
            "keys": luck.maybe(0.3, self._keys()),
            "facing": luck.maybe(0.4, luck.choice(FACINGS)),
            "hidden": luck.flag(0.2),
            "absent": luck.flag(0.15) if n >= 2 else None,
        }
        masters = [m.unit for m in self._members if m.team == team and not m.is_familiar]
        if masters and luck.chance(0.15):
            unit["familiar_of"] = (master := luck.choice(masters))["id"]
            unit["absent"] = master["absent"] or unit["absent"]
            if luck.chance(0.6):
                unit |= {"creature": "owl", "agent": "familiar"}
        share = self._creature_luck.choice((0, 0.1, 0.3))
        fields = creature_fields(self._creature_luck, self._folder, share)
        if "most units" in luck.extremes:
            # With a carried light or a body to hide behind, every pair looks again at each step,
            # and one round of so many takes minutes. Smaller crowds have both.
            fields |= {"light": "none", "traits": [], "spells": []}
        return Member(unit, fields, start, self._folder, self._revised)

    def _unit(self, n: int, member: Member) -> Table:
        ours = member.team == _OURS
        region = self._region if member.start in self._region else self._ground.region(member.start)
        part = self._intruder(member, region) if ours else self._enemy(n, member, region)
        return member.unit | part

    def _cast_beforehand(self) -> None:
        pairs = zip(self._members, self.units, strict=True)
        there = {member: unit for member, unit in pairs if not unit.get("arrives_after")}
        for member, unit in there.items():
            if member.creature.casts and self._luck.chance(0.6):
                castings = Castings(self._luck, self._ground, member, list(there))
                unit["active_spells"] = castings.beforehand(self._region) or None

    def _creature(self) -> str:
        luck = self._creature_luck
        if luck.chance(0.7):
            return luck.one(bundled("creature"))
        head = {"format": versions.CREATURE, "name": luck.maybe(0.5, luck.name("beast"))}
        return self._folder.add("creature", head | creature_fields(luck, self._folder, 0.6))

    def _keys(self) -> list[str | list[int]] | None:
        ground, names = self._ground, []
        for door, name in zip(ground.board.layout.doors, ground.chart.door_ids, strict=True):
            if door.locked_dc:
                names += [name] if name else []
                names += [ground.xy(door.square)] if door.square >= 0 else []
        return self._luck.some(names, 3) or None

    def _intruder(self, member: Member, region: list[int]) -> Table:
        luck, part = self._luck, {}
        if luck.chance(0.2):  # its plan may climb or fly
            region = self._ground.region(member.start, Mover(1, mover_of(member.creature).passes))
        if luck.chance(0.5):
            part["route"] = plan(luck, self._ground, region, self._loot, member, self._members)
        # A follower may inherit its leader's route, so both must be able to walk it.
        if region is self._region:
            if self._leaders and luck.chance(0.5):
                part["follow"] = luck.choice(self._leaders)
                part["follow_gap"] = luck.maybe(0.6, luck.feet(30))
            self._leaders.append(member.id)
        return part

    def _enemy(self, n: int, member: Member, region: list[int]) -> Table:
        luck, part = self._luck, {}
        if chained := luck.chance(0.12):
            part["chain"] = feet = luck.feet(30)
            region = self._ground.within_chain(member.start, feet, region[:_NEAR]) or [member.start]
        if luck.chance(0.5):
            part["route"] = route = patrol(luck, self._ground, region)
            if not chained and any(stop != route[0] for stop in route):
                part["random_start"] = luck.flag(0.6)
        if luck.chance(0.2 if n >= 2 else 0.03):
            part["arrives_after"] = rounds = luck.rounds(3)
            if rounds and not chained and luck.chance(0.3):  # on a square that may be taken
                part |= {"at": self._ground.xy(luck.choice(region))}
        return part

    def _objective(self) -> Table:
        luck = self._luck
        principals = [member.unit for member in self._members if not member.is_familiar]
        present = [unit for unit in principals if not unit["absent"]]
        enemies = [unit["id"] for unit in present if unit["team"] != _OURS]
        kind = luck.choice(("steal", *OBJECTIVE_NAMES) if enemies else ("steal", "reach"))
        escape = luck.choice((None, "all", "any"))
        if kind in ("steal", "reach") and luck.chance(0.3):
            members = [unit["id"] for unit in principals if unit["team"] == _OURS]
            escape = luck.some(members, 3)
            if not any(unit["id"] in escape for unit in present):
                escape.append(members[0])

        def wanted(*kinds: str) -> bool:
            """A kind also gets keys that it ignores, now and then."""
            return kind in kinds or luck.chance(0.3)

        return {
            "team": _OURS,
            "kind": kind,
            "loot": self._places(self._loot, "$") if wanted("steal") else None,
            "exits": self._places(self._exits, ">") if wanted("steal", "reach") else None,
            "loot_dc": luck.maybe(0.3, luck.dc()),
            "target": luck.choice(enemies) if enemies and wanted("assassinate") else None,
            "escape": escape,
            "fail_on": luck.maybe(0.25, luck.choice(("nothing", "detected", "alarm", "alarm"))),
            "stealth_bonus": luck.maybe(0.2, luck.modifier()),
            "knows": luck.maybe(0.4, luck.choice(("map", "patrols", "patrols"))),
        }

    def _places(self, squares: list[int], sign: str) -> list[str | list[int]] | None:
        """None if they are drawn on the grid instead."""
        luck, ground = self._luck, self._ground
        drawn = ground.chart.loot if sign == "$" else ground.chart.exits  # by the legend
        drawable = all(map(ground.board.standable, drawn)) and luck.chance(0.6)
        if drawable and sum(ground.draw(square, sign) for square in squares):
            return None
        return [ground.place(luck, square) for square in squares]
