"""What is sure to keep a team from its objective, however the dice fall."""

from collections.abc import Iterator
from functools import cached_property, partial

from tactics.engine.actions.aiming import can_hit
from tactics.engine.actions.climbing import fall_dice
from tactics.engine.encounter import Encounter
from tactics.engine.model.attack import Attack
from tactics.engine.model.cast import ASSASSINATE, FIGHT, STEAL, Role
from tactics.engine.model.creature import Creature
from tactics.engine.model.roll import Roll
from tactics.engine.model.vicinity import at_hand
from tactics.formats.building.goal import and_more
from tactics.formats.building.site import Site
from tactics.formats.building.winnable.barriers import best_search, deep_secrets, fast_locks
from tactics.formats.building.winnable.deadline import why_late
from tactics.formats.building.winnable.ground import Area, Ground
from tactics.formats.building.winnable.prime import at_their_best, teleports
from tactics.formats.parsing.errors import Where

Doubts = Iterator[tuple[Where, str]]


def obstacles(site: Site, encounter: Encounter) -> list[tuple[Where, str]]:
    """Beyond those of the site's own doubts. A scene is not there to be won."""
    if site.scenario.objective is None or site.scenario.step or site.scenario.expect:
        return []
    doubted = {where for where, _ in site.doubts}
    return [doubt for doubt in _Prospects(site, encounter).doubts() if doubt[0] not in doubted]


class _Prospects:
    def __init__(self, site: Site, encounter: Encounter) -> None:
        self._site, self._encounter, self._goal = site, encounter, encounter.objective
        self._where = Where(site.scenario.file) / "objective"
        self._specs = dict(zip(encounter.cast, site.scenario.units, strict=True))
        self._members = [
            role for role in encounter.cast if role.team == self._goal.team and role.master < 0
        ]
        self._leavers = [encounter.cast[n] for n in self._goal.must_escape] or self._members
        self._others = [
            role for role in encounter.cast if role.team != self._goal.team and role.master < 0
        ]
        self._primes = at_their_best(encounter.cast)
        searchers = [best for role, best in self._primes.items() if role.team == self._goal.team]
        self._best_search = best_search(searchers, encounter.senses.conventions.advantage)
        self._shut = self._doors_that_stay_shut()
        self._ground = self._ground_past(self._shut)
        self._struck: dict[object, bool] = {}

    def doubts(self) -> Doubts:
        yield from self._of_the_alarm()
        if self._goal.kind == STEAL and self._goal.loot_dc > max(0, self._best_search):
            cause = f"the best search by {self._goal.team} is {self._best_search}"
            yield self._where / "loot_dc", f"the loot cannot be found: {cause}"
        if any(map(teleports, self._encounter.cast)):
            return  # no wall is sure to stop them, or to keep their enemies from them
        if self._goal.kind == ASSASSINATE:
            yield from self._of_the_target(self._encounter.cast[self._goal.target])
        elif self._goal.kind == FIGHT:
            yield from self._of_the_fight()
        else:
            yield from self._of_the_way()
            members = {role: self._primes[role] for role in self._members}
            why = why_late(self._site, self._encounter, self._ground, members, self._leavers)
            if why:
                yield Where(self._site.scenario.file) / "max_rounds", f"is too few: {why}"

    def _doors_that_stay_shut(self) -> dict[int, str]:
        """Enemies know the secret doors, so one that any of them can get to may be left open."""
        board = self._site.board
        locks = fast_locks(board, self._primes)
        secrets = deep_secrets(board, self._best_search)
        ground = self._ground_past(locks)
        areas = {ground.of(role) for role in self._others} if secrets else set()
        return locks | {
            door: why
            for door, why in secrets.items()
            if not any(ground.includes(area, board.door_sides(door)) for area in areas)
        }

    def _ground_past(self, shut: dict[int, str]) -> Ground:
        # Running may add squares to any speed.
        all_move = self._encounter.rules.combat_system.top_pace(Creature(speed=0)) > 0
        return Ground(self._site, shut, all_move=all_move)

    def _may(self, role: Role, behaviour: str) -> bool:
        script = self._specs[role].agent
        return script is None or script.may(behaviour)

    def _placed(self, role: Role) -> str:
        return f"{role.name} at {self._site.chart.name(role.start)}"

    def _handles(self, role: Role, squares: frozenset[int]) -> bool:
        ground = self._ground
        within_reach = partial(at_hand, self._site.board, scenery=ground.scenery)
        return ground.touches(ground.of(role), squares, 1, within_reach)

    # The alarm

    @cached_property
    def _why_silent(self) -> str:
        """Empty if it may be rung."""
        bells = frozenset(self._encounter.bells)
        if self._encounter.rules.hooks_of_parts.raises_alarm:
            return ""
        if not bells:
            return "the map has no bell"
        present = [role for role in self._encounter.cast if not role.arrives_after]
        ringers = [role for role in present if self._may(role, "raise-alarm")]
        if not ringers:
            return 'nobody on the map has a script with "raise-alarm"'
        handy = [role for role in ringers if not role.creature.animal]
        if not handy:
            return "only animals would ring a bell, and they cannot"
        if not any(teleports(role) or self._handles(role, bells) for role in handy):
            return "nobody who would ring a bell can reach one"
        return ""

    def _of_the_alarm(self) -> Doubts:
        if self._goal.fails_on_alarm and self._why_silent:
            yield self._where / "fail_on", f"no alarm can be rung: {self._why_silent}"
        awaited = [role for role in self._others if role.arrives_after]
        if awaited and self._why_silent:
            where = self._site.scenario.where(self._specs[awaited[0]]) / "arrives_after"
            yield where, f"it never comes: {self._why_silent}"

    def _why_absent(self, role: Role) -> str:
        """Empty if it may take part."""
        if not role.arrives_after:
            return ""
        if self._goal.fails_on_alarm:
            return "comes only after the alarm, which loses the battle"
        if role.arrives_after >= self._encounter.max_rounds:
            return "comes only after the last round"
        return self._why_silent and f"comes only after the alarm, and {self._why_silent}"

    # Bringing enemies down

    def _of_the_target(self, target: Role) -> Doubts:
        if why := self._why_absent(target) or self._why_safe(target):
            yield self._where / "target", f"cannot be brought down: {self._placed(target)} {why}"

    def _of_the_fight(self) -> Doubts:
        where, first = self._where / "kind", self._others[0]
        if all(map(self._why_absent, self._others)):
            yield where, f"there is nobody to fight: {first.name} {self._why_absent(first)}"
        # One who has left, or has not yet come, need not be beaten.
        for role in self._others:
            flees = self._goal.exits and self._may(role, "flee")
            if not role.arrives_after and not flees and (why := self._why_safe(role)):
                yield where, f"the fight cannot be won: {self._placed(role)} {why}"
                return

    def _why_safe(self, victim: Role) -> str:
        """Empty if it may fall. A third team's blows count, its own team's bursts, and drops."""
        heights = [drop.top for drop in self._site.board.layout.drops if fall_dice(drop.feet).count]
        if not victim.creature.flying and self._ground.includes(self._ground.of(victim), heights):
            return ""
        armed, harm, hp = False, 0, victim.creature.hp
        if self._may_lie_helpless(victim):
            hp = max(1, hp // 2)  # enough for a coup de grace
        for role in self._encounter.cast:
            for attack in role.creature.attacks:
                most = max(0, _most(attack.damage)) + _most(role.creature.sneak_attack)
                spreads = attack.radius and (role is not victim or attack.spell >= 0)
                hostile = role.team != victim.team or spreads
                if hostile and most > 0 and not self._why_absent(role):
                    armed = True
                    if self._strikes(role, attack, victim):
                        harm += most * (attack.uses or hp)
                    if harm >= hp:
                        return ""
        if harm:
            hp = victim.creature.hp
            return f"has {hp} hp, and the attacks that can reach it run out after {harm} at most"
        if armed:
            return "is out of reach of every attack, from wherever its enemies can get to"
        return "has no enemy with an attack that does damage"

    def _may_lie_helpless(self, victim: Role) -> bool:
        gifts = [s.change for role in self._encounter.cast for s in role.creature.magic.spells]
        return victim.creature.asleep or any(g and "unconscious" in g.conditions for g in gifts)

    def _strikes(self, role: Role, attack: Attack, victim: Role) -> bool:
        ground, rules, senses = self._ground, self._encounter.rules, self._encounter.senses

        def lands(here: int, there: int) -> bool:
            if attack.radius:  # a burst may spread round a corner
                return True
            return ground.in_line(here, there) and can_hit(
                rules, senses, attack, here, there, ground.scenery
            )

        if ground.meet(role, victim):
            return True
        ours, theirs = ground.of(role), ground.of(victim)
        key = ours, theirs, attack.melee, attack.long_range, attack.radius
        if key not in self._struck:
            squares = (attack.long_range + attack.radius) // 5
            self._struck[key] = ground.touches(ours, theirs, squares, lands)
        return self._struck[key]

    # Getting in and out

    def _of_the_way(self) -> Doubts:
        goal, ground = self._goal, self._ground
        if not self._shut and not any(map(ground.is_rooted, self._members)):
            return  # walls alone were judged as the objective was placed
        for square in goal.loot if goal.kind == STEAL else ():
            piece = frozenset([square])
            if not any(self._handles(role, piece) for role in self._members):
                why = self._why_barred(self._members, ground.around(square))
                cause = f"{self._site.chart.name(square)} cannot be reached by {goal.team}: {why}"
                yield (self._where / "loot").on(self._site.chart.xy(square)), cause
                break
        stuck = [role for role in self._leavers if not ground.includes(ground.of(role), goal.exits)]
        if stuck and (stuck == self._leavers or not goal.one_escape_wins):
            why = self._why_barred(stuck[:1], ground.around(goal.exits[0]))
            who = self._placed(stuck[0]) + and_more(len(stuck))
            where = (self._where / "exits").on(self._site.chart.xy(stuck[0].start))
            yield where, f"{who} can reach no exit: {why}"

    def _why_barred(self, roles: list[Role], beyond: Area) -> str:
        ground = self._ground
        movers = [role for role in roles if not ground.is_rooted(role)]
        if not movers:
            return f"{roles[0].name} has no speed"
        for area in (beyond, *map(ground.of, movers)):
            for door, why in self._shut.items():
                if area and not area.isdisjoint(self._site.board.door_sides(door)):
                    place = self._site.chart.name(self._site.board.door_place(door))
                    return f"the door at {place} {why}"
        return "every way is closed to those who can move"


def _most(roll: Roll) -> int:
    """On a critical hit."""
    return 2 * roll.count * roll.sides + roll.bonus
