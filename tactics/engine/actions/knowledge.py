"""What one creature knows of a battle."""

from typing import Final

from mypy_extensions import i64

from tactics.engine.actions.surroundings import Surroundings
from tactics.engine.battlefield import Battlefield
from tactics.engine.interface.rules import Rules, hidden_reach
from tactics.engine.model.cast import Objective, Role
from tactics.engine.model.casting import Casting
from tactics.engine.model.change import Change
from tactics.engine.model.contact import LOCATED, Foe
from tactics.engine.model.creature import STRANGER, THING, Creature
from tactics.engine.model.routes import Routes
from tactics.engine.model.senses import Senses
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.unit import Unit
from tactics.world.field import Field


class Knowledge(Surroundings):
    """The map, the creature's own side and the enemies that it is aware of."""

    def __init__(self, battle: Battlefield, me: Unit) -> None:
        super().__init__(battle, me)
        self.rules: Final[Rules] = battle.rules
        self.objective: Final[Objective] = battle.encounter.objective
        self.senses: Final[Senses] = battle.encounter.senses_behind(me.barred)
        self.bells: Final[list[int]] = battle.encounter.bells
        self.has_sleepers: Final[bool] = battle.encounter.has_sleepers  # or may have
        self.routes: Final[Routes] = battle.encounter.routes[me.index]
        self.foes: Final[list[Foe]] = battle.foes[me.index]
        self.round: Final[i64] = battle.state.round
        self.intruding: Final[bool] = me.team == battle.side  # the objective is its own
        self.has_allies: Final[bool] = len(battle.watching[me.index]) + 1 < len(battle.units)

    # Its turn

    def my_turn(self) -> bool:
        battle = self._battle
        return self.me.active and battle.state.acting == self.me.index and not battle.over

    def reach(self, reserve: i64) -> i64:
        """How far it can still move, dashing too, while keeping back an action of that cost."""
        return self._battle.combat.reach(self.me, reserve)

    def quiet_reach(self, reserve: i64) -> i64:
        """The same, without giving up its hiding."""
        return min(hidden_reach(self.rules, self.me, reserve), self.rules.quiet_move(self.me))

    def has_hand_free(self) -> bool:
        return self._battle.combat.has_hand_free(self.me.turn) and not self.me.creature.animal

    def felt(self, stride: i64) -> i64:
        """The stride, made dearer if it must squeeze past an ally."""
        return self._battle.felt(self.me, stride)

    # Creatures

    def allies(self) -> list[Unit]:
        me = self.me
        return [unit for unit in self._battle.units if unit.team == me.team and unit is not me]

    def foe(self, index: i64) -> Foe | None:
        for foe in self.foes:
            if foe.index == index:
                return foe
        return None

    def cased(self) -> dict[int, Role]:
        """By index, the enemies whose posts and rounds its team has learnt beforehand."""
        if not self.intruding or not self.objective.cased:
            return {}
        return {
            unit.index: unit.role
            for unit in self._battle.units
            if unit.team != self.me.team and not unit.role.arrives_after
        }

    def locks_against(self, role: Role) -> tuple[int, ...]:
        """The doors that a cased enemy walks round."""
        return self._battle.encounter.doors_against(role)

    def routes_of(self, role: Role) -> Routes:
        """The ways that a cased enemy takes."""
        encounter = self._battle.encounter
        return encounter.routes[encounter.cast.index(role)]

    def at_post(self, index: i64) -> Creature:
        """A cased enemy as it is while nothing has happened."""
        role = self._battle.units[index].role
        return self._battle.encounter.stat_blocks.at_post(role.creature, role.facing)

    def at_its_best(self, index: i64) -> Creature:
        """An enemy when awake and looking all round: a stranger, unless it is met or cased."""
        battle = self._battle
        role = battle.units[index].role
        cased = self.intruding and self.objective.cased and not role.arrives_after
        if not cased and not battle.contact_between(self.me.index, index).known.met:
            return STRANGER
        creature = role.creature
        if creature.watchful and not creature.asleep:
            return creature
        return battle.encounter.stat_blocks.at_its_best(creature)

    def changed(self, creature: Creature, change: Change) -> Creature:
        """What a spell would make of it."""
        return self._battle.encounter.stat_blocks.changed(creature, [change])

    def own_castings(self) -> list[Casting]:
        """Its side's spells that are at work."""
        battle, team = self._battle, self.me.team
        return [each for each in battle.state.castings if battle.units[each.caster].team == team]

    def holds(self, casting: Casting, ally: Unit) -> bool:
        return any(effect.ends == casting.number for effect in ally.effects)

    def hidden_from(self, foe: Foe) -> bool:
        """Whether it is hidden from one enemy, which shows only in an enemy it has located."""
        if foe.level < LOCATED:
            return self.hidden()
        return self._battle.contact_between(foe.index, self.me.index).hidden

    def in_clear_view(self) -> bool:
        open_to = hidden_from = False
        for foe in self.foes:
            if foe.level >= LOCATED and not foe.out:
                if self.may_hide_from(foe, self.sensed_by(foe, self.me.square)):
                    hidden_from = True
                else:
                    open_to = True
        return open_to and (self.rules.one_state or not hidden_from)

    def may_hide_from(self, foe: Foe, sensing: Sensing) -> bool:
        rules = self.rules
        return rules.conceals(sensing) if self.hidden_from(foe) else rules.lets_vanish(sensing)

    def noticed_by(self, foe: Foe) -> bool:
        """Whether an enemy that it has located has plainly located it too."""
        battle = self._battle
        return (
            foe.level >= LOCATED
            and not foe.out
            and battle.contact_between(foe.index, self.me.index).known.level >= LOCATED
        )

    # Places

    def sees_square(self, square: i64) -> bool:
        return self.sensing(self.me.creature, self.me.square, THING, square).visible

    def senses_now(self) -> Senses:
        """`senses` are as its turn began, and it may have found a secret door since."""
        return self._battle.encounter.senses_behind(self.me.barred)

    def rounds_left(self) -> i64:
        """After this one."""
        return self._battle.encounter.max_rounds - self.round

    def alarm(self) -> i64:
        """The round in which the alarm was rung, or 0."""
        return self._battle.state.alarm

    def toward(self, goal: i64) -> Field:
        """Shortest paths to `goal`, by the doors that it knows it can pass."""
        return self.routes.toward(goal, self.me.barred)

    def toward_on_foot(self, goal: i64) -> Field:
        """The same for one who neither climbs nor flies, as it supposes of its enemies."""
        return self._battle.encounter.on_foot.toward(goal, self.me.barred)

    def loot(self) -> tuple[int, ...]:
        """Where loot lies. Only the objective's team keeps track of it."""
        return self._battle.state.loot if self.intruding else self.objective.loot

    def concealed_loot(self) -> tuple[int, ...]:
        return self._battle.state.concealed if self.intruding else ()

    # Senses, by the doors and lights that it knows of

    def sensing(self, observer: Creature, here: i64, target: Creature, there: i64) -> Sensing:
        return self.senses.between(observer, here, target, there, self.me.scenery)

    def sensed_by(self, foe: Foe, square: i64) -> Sensing:
        """What an enemy on its last known square could sense of this creature on `square`."""
        battle, me = self._battle, self.me
        sensing = self.sensing(foe.creature, foe.square, me.creature, square)
        if me.creature.naturally_stealthy:
            for other in battle.units:
                known = other.team == me.team or self.foe_on(other.square)
                if known and other.index != foe.index:
                    sensing.behind_creature |= other.shields(self.board, foe.square, me, square)
        return sensing
