"""Those who are after a sneak, and what each would do to it in one turn."""

from typing import Final, final

from mypy_extensions import i64

from tactics.ai.combat import weapons
from tactics.ai.memory.mind import Mind
from tactics.ai.planning.risk import PERCENT
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.model.contact import Foe
from tactics.engine.model.sensing import Sensing
from tactics.world.measure import FAR, FOOT, NOWHERE, SQUARE
from tactics.world.scenery import Scenery
from tactics.world.stride import end_of

_RECALL: Final = 2  # rounds for which a pursuer's last known square is worth fearing
_MOST_PURSUERS: Final = 8
_LONGEST_FIGHT: Final = 20  # rounds
_USUAL_FEAR: Final = 500
# Percents.
_AT_A_DASH: Final = 20  # of a blow, from one who can come up only by dashing
_OUT_OF_SIGHT: Final = 35  # of a shot, from one who is that near


@final
class Pursuer:
    """On `square`. In its wounds, CERTAIN is all the sneak's hit points, at the usual `fear`."""

    def __init__(self, mind: Mind, foe: Foe, square: i64) -> None:
        self.foe: Final = foe
        self.square: Final = square
        self.way: Final = mind.view.toward_on_foot(square)
        self.pace: Final[i64] = mind.view.rules.combat_system.top_pace(foe.creature)
        self.blow: Final = _wound(mind, foe, True)
        reacts = mind.view.rules.combat_system.reacts(foe.creature)
        self.parting_blow: Final = self.blow if reacts else i64(0)
        self._shot: Final = _wound(mind, foe, False)
        self._speed: Final[i64] = foe.creature.speed * FOOT
        self._mind: Final = mind

    def lead(self, square: i64) -> i64:
        """How far out of its reach the square would still be after a dash."""
        return self.way.cost(square) - self.pace - SQUARE

    def head_start(self, square: i64) -> i64:
        """The same, after one move. A shorter gap counts for nothing."""
        return max(0, self.way.cost(square) - self._speed)

    def wounds(self, square: i64) -> i64:
        """To one there, going by the length of the way alone."""
        near = self.lead(square) <= 0
        return self._worse(square, self._shot * _OUT_OF_SIGHT // 100 if near else i64(0))

    def turn(self, square: i64, scenery: Scenery) -> tuple[i64, i64]:
        """Its wounds to one there, and how far it would come. It shoots rather than dash."""
        if self._shot and self.way.cost(square) > self._speed + SQUARE:
            for moves in range(i64(2)):
                comes = moves * self._speed
                sensing = self.sensing(self.comes_to(square, comes), square, scenery)
                if sensing.visible:
                    shot = self._shot * weapons.PAST_COVER[sensing.cover] // 100
                    return self._worse(square, shot), comes
        return self.wounds(square), self.pace

    def comes_to(self, square: i64, length: i64) -> i64:
        """Where so much movement toward the square takes it. It stops short of the square."""
        if not length or self.way.cost(square) == FAR:
            return self.square
        here = square
        while here != self.square and (here == square or self.way.cost(here) > length):
            here = end_of(self.way.stride(here))
        return here

    def sensing(self, place: i64, square: i64, scenery: Scenery) -> Sensing:
        senses, me = self._mind.view.senses, self._mind.me
        return senses.between(self.foe.creature, place, me.creature, square, scenery)

    def _worse(self, square: i64, shot: i64) -> i64:
        blow = self.blow * _AT_A_DASH // 100 if self.lead(square) <= 0 else i64(0)
        if self.way.cost(square) <= self._speed + SQUARE:
            blow = max(self.blow, self._shot)
        wounds = max(blow, shot) * self.foe.creature.multiattack
        return wounds if self.foe.in_contact else wounds // 2


def _wound(mind: Mind, foe: Foe, melee: bool) -> i64:
    harm = weapons.threat(foe.creature, mind.me.creature, melee)
    return min(CERTAIN * 100, harm * (PERCENT * mind.weights.fear // _USUAL_FEAR) // mind.me.hp)


def rounds_to_beat(mind: Mind, foe: Foe) -> i64:
    mine, theirs = mind.me.creature, foe.creature
    harm = max(weapons.harm(mine, theirs, True), weapons.harm(mine, theirs, False))
    return min(_LONGEST_FIGHT, 1 + 100 * foe.hp // max(1, harm * mine.multiattack))


def nearest(mind: Mind) -> list[Foe]:
    view = mind.view
    ranked = [
        (int(mind.board.apart(mind.me.square, foe.square)), number)
        for number, foe in enumerate(view.foes)
        if foe.square != NOWHERE
        and not foe.out
        and foe.creature.can_act
        and (foe.in_contact or view.round - foe.when <= _RECALL)
    ]
    return [view.foes[number] for _, number in sorted(ranked)[:_MOST_PURSUERS]]
