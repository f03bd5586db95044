"""A d20 check, described once for rolling it and for forecasting it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tactics.engine.dice.degrees import least_face
from tactics.engine.dice.odds import CERTAIN, at_least, next_total, spread
from tactics.engine.dice.rolling import EVERY_FACE, STEALTH, STRAIGHT, STREAMS, UNSEEN
from tactics.engine.events.rolls import D20
from tactics.engine.interface.table import Table
from tactics.engine.model.creature import Creature
from tactics.engine.model.roll import NO_ROLL, Roll
from tactics.engine.model.tidings import PERCEPTION_SKILL, STEALTH_SKILL, Rolled
from tactics.engine.model.unit import NO_RESULT, Unit


@final
class Check:
    """Get one from `check_by`. Chances are out of CERTAIN."""

    def __init__(self, skill: i64, edge: i64, modifier: i64, die: Roll) -> None:
        self.skill: Final = skill
        self.edge: Final = edge
        self.modifier: Final = modifier
        self._die: Final = die

    def with_edge(self, edge: i64) -> "Check":
        return Check(self.skill, edge, self.modifier, self._die)

    def is_of(self, skill: i64, edge: i64, modifier: i64, die: Roll) -> bool:
        same = self.skill == skill and self.edge == edge and self.modifier == modifier
        return same and self._die is die

    def roll(
        self, battle: Table, stream: i64, dc: i64 = EVERY_FACE, second_dc: i64 = EVERY_FACE
    ) -> i64:
        """The total. Giving DCs promises to compare it with nothing else."""
        dice, edge, bonus = battle.dice, self.edge, self.skill + self.modifier
        if dc == EVERY_FACE or self._die.count or battle.heeds_checks:
            face = dice.d20(stream, edge)
        else:
            known = bonus + self._die.bonus
            also = dc if second_dc == EVERY_FACE else second_dc
            face = dice.d20(stream, edge, dc - known, also - known)
        battle.last_face = face
        battle.tally.stealth_dice += 1 if edge == STRAIGHT else 2
        extra = roll_extra(battle, self._die, stream)
        if battle.narrating:
            dropped = dice.dropped if edge else i64(0)
            battle.last_roll = D20(face, edge, dropped, self.skill, self.modifier, extra)
        return face + bonus + extra

    def chance(self, dc: i64) -> i64:
        """That the total is `dc` or more."""
        die = self._die
        return at_least(
            dc - self.skill - self.modifier - die.bonus, self.edge, die.count, die.sides
        )

    def chance_to_beat(self, other: "Check", lead: i64) -> i64:
        """That this leads the other by `lead`."""
        beaten: i64 = 0
        total, highest = other.lowest(), other.highest()
        while total <= highest:
            beaten += other.exactly(total) * self.chance(total + lead)
            total = other.after(total)
        return beaten // CERTAIN

    def chance_of_degree(self, degree: i64, dc: i64) -> i64:
        """That it reaches this one of the four degrees of success."""
        bonus, chance = self.skill + self.modifier + self._die.bonus, i64(0)
        for extra, share in spread(self._die.count, self._die.sides):
            chance += share * at_least(least_face(degree, bonus + extra, dc), self.edge, 0, 0)
        return chance // CERTAIN

    def exactly(self, total: i64) -> i64:
        return self.chance(total) - self.chance(total + 1)

    def after(self, total: i64) -> i64:
        """The next total to which a forecast may give any chance."""
        die = self._die
        bonus = self.skill + self.modifier + die.bonus
        return next_total(total - bonus, die.count, die.sides) + bonus

    def lowest(self) -> i64:
        return 1 + self.skill + self.modifier + self._die.count + self._die.bonus

    def highest(self) -> i64:
        die = self._die
        return 20 + self.skill + self.modifier + die.count * die.sides + die.bonus


_RECENT: Final = vec[Check]([Check(0, STRAIGHT, 0, NO_ROLL)] * 256)


def check_by(creature: Creature, skill: i64, edge: i64, modifier: i64 = 0) -> Check:
    return _check(skill, edge, modifier, creature.bonus_die)


def _check(skill: i64, edge: i64, modifier: i64, die: Roll) -> Check:
    """Agents ask for the same few over and over, so recent ones are kept."""
    slot = (3 * skill + edge + 61 * modifier) & 255
    check = _RECENT[slot]
    if not check.is_of(skill, edge, modifier, die):
        check = _RECENT[slot] = Check(skill, edge, modifier, die)
    return check


def edge_of(helped: bool, hindered: bool) -> i64:
    """However many there are of each, advantage and disadvantage cancel."""
    return i64(helped) - i64(hindered)


def stealth_check(
    creature: Creature, noisy_floor: bool, advantage: bool, modifier: i64 = 0
) -> Check:
    """With its traits and the floor. `advantage` is whether the game has such a thing."""
    helped, die = creature.stealth_advantage, creature.stealth_die
    hindrances = i64(creature.heavy_armour) + i64(noisy_floor and not creature.flying)
    if advantage:
        return _check(creature.stealth, edge_of(helped, hindrances > 0), modifier, die)
    return _check(creature.stealth, STRAIGHT, modifier + 2 * (i64(helped) - hindrances), die)


def own_edge(creature: Creature) -> i64:
    """On Perception, from its traits alone."""
    return edge_of(creature.perception_advantage, creature.perception_disadvantage)


def perception_check(creature: Creature, advantage: bool) -> Check:
    """Where nothing but its traits helps or hinders it."""
    edge = own_edge(creature)
    if advantage:
        return check_by(creature, creature.perception, edge)
    return check_by(creature, creature.perception, STRAIGHT, 2 * edge)


def passive_perception(creature: Creature, edge: i64, advantage: bool) -> i64:
    return 10 + creature.perception + (5 if advantage else 2) * edge


def roll_stealth(
    battle: Table, unit: Unit, check: Check, dc: i64 = EVERY_FACE, second_dc: i64 = EVERY_FACE
) -> i64:
    """In the open. The DCs are as for `Check.roll`."""
    total = check.roll(battle, unit.dice + STEALTH, dc, second_dc)
    note_check(battle, unit, STEALTH_SKILL, total, False)
    return total


def roll_perception(battle: Table, unit: Unit, check: Check, dcs: list[int]) -> i64:
    """In secret, as the roll itself would show that a hider is near.

    It is compared with each of the `dcs`. Giving any promises to compare it with nothing else.
    """
    dc: i64 = dcs[0] if dcs and min(dcs) == max(dcs) else EVERY_FACE
    total = check.roll(battle, unit.dice + UNSEEN, dc)
    note_check(battle, unit, PERCEPTION_SKILL, total, True)
    battle.tally.comparisons += len(dcs)
    return total


def note_check(battle: Table, unit: Unit, skill: str, total: i64, secret: bool) -> None:
    """Count the last roll as a check of the stealth rules, and keep it for the parts that ask."""
    tally = battle.tally
    tally.rolls += 1
    tally.secret_rolls += i64(secret)
    if tally.opening_roll == NO_RESULT and unit.team == battle.side and skill == STEALTH_SKILL:
        tally.opening_roll = total
    if battle.heeds_checks:
        battle.tidings.append(Rolled(unit, skill, battle.last_face, total))


def roll_extra(battle: Table, die: Roll, stream: i64) -> i64:
    """A creature's bonus die."""
    if not die.count:
        return die.bonus
    battle.tally.stealth_dice += die.count
    if len(battle.state.castings):
        battle.guided.append(battle.units[stream // STREAMS])
    return battle.dice.total(stream, die.count, die.sides) + die.bonus
