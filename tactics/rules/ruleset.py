"""A ruleset: a list of parts, and how their answers to each hook combine."""

from typing import ClassVar, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from tactics.engine.actions.verbs import VERBS
from tactics.engine.dice.odds import CERTAIN
from tactics.engine.dice.rolling import STRAIGHT
from tactics.engine.interface.hooks import Footing, Outlook
from tactics.engine.interface.rules import Rules
from tactics.engine.interface.table import Table
from tactics.engine.model.attack import Attack
from tactics.engine.model.contact import SUSPICIOUS, UNAWARE, Contact, Foe
from tactics.engine.model.creature import Creature
from tactics.engine.model.mix import Mix
from tactics.engine.model.options import Options, Value
from tactics.engine.model.sensing import Sensing
from tactics.engine.model.unit import NO_RESULT, Unit
from tactics.rules.clause import Listed
from tactics.rules.combat import COMBATS
from tactics.rules.mixing import mixed
from tactics.rules.parts.answers import Answers
from tactics.rules.parts.endings import AttackEndsHiding, NoiseFinds
from tactics.rules.parts.fighting import Targeting
from tactics.rules.parts.joint import both
from tactics.rules.parts.part import Part, Parts
from tactics.world.measure import FAR


@final
class _Acting:
    """For each hook, the parts that act in it. A part so costs nothing in the others."""

    def __init__(self, parts: Parts) -> None:
        self.conceals: Final = parts.the_one("conceals")
        self.lets_vanish: Final = parts.having("lets_vanish")
        self.hide_cost: Final = parts.the_one("hide_cost")
        self.hide_refusal: Final = parts.having("hide_refusal")
        self.hide: Final = parts.the_one("hide")
        self.hide_at_start: Final = parts.having("hide_at_start")
        self.watch: Final = parts.having("watch")
        self.lost_level: Final = parts.having("lost_level")
        self.told_level: Final = parts.having("told_level")
        self.initiative_edge: Final = parts.having("initiative_edge")
        self.start_turn: Final = parts.having("start_turn")
        self.before_action: Final = parts.having("before_action")
        self.after_action: Final = parts.having("after_action")
        self.hidden_step: Final = parts.having("hidden_step")
        self.step: Final = parts.having("step")
        self.noise: Final = parts.having("noise")
        self.end_turn: Final = parts.having("end_turn")
        self.after_turn: Final = parts.having("after_turn")
        self.search_cost: Final = parts.the_one("search_cost")
        self.search_refusal: Final = parts.having("search_refusal")
        self.search: Final = parts.the_one("search")
        self.aim_refusal: Final = parts.having("aim_refusal")
        self.before_attack: Final = parts.having("before_attack")
        self.miss_chance: Final = parts.having("miss_chance")
        self.unseen_under_miss_chance: Final = parts.the_one("unseen_under_miss_chance")
        self.hit: Final = parts.having("hit")
        self.after_attack: Final = parts.having("after_attack")
        self.keeps_hiding: Final = parts.having("keeps_hiding")
        self.hides_through: Final = parts.having("hides_through")
        self.quiet_move: Final = parts.having("quiet_move")
        self.renewed_move: Final = parts.the_one("renewed_move")
        self.hide_chance: Final = parts.having("hide_chance")
        self.pass_chance: Final = parts.having("pass_chance")
        self.search_chance: Final = parts.the_one("search_chance")
        self.ranges_of: Final = parts.having("ranges_of")
        differs = len(parts.having("stay_chance")) > 0
        self.stay_chance: Final = parts.having("stay_chance", "pass_chance") if differs else _NONE


_NONE: Final = vec[Answers]()


@mypyc_attr(allow_interpreted_subclasses=True)
class Ruleset(Rules):
    """`Hooks` says what each hook means. Parts are asked in the order of the list.

    The parts here are what a user's ruleset starts from. It keeps its own state in `notes` and
    `Contact.result`, which no part touches.
    """

    listed_parts: ClassVar[Listed] = (Targeting, NoiseFinds, AttackEndsHiding)
    # A subclass's changes to that list.
    added_parts: ClassVar[tuple[type[Part] | str, ...]] = ()
    removed_parts: ClassVar[tuple[str, ...]] = ()

    def __init__(self, options: Options) -> None:
        """Raises MixError."""
        kind = type(self)
        clauses = mixed(kind.listed_parts, (*_own_mixes(kind), options.mix))
        for clause in clauses:
            clause.prepare(options)
        super().__init__(options, COMBATS[options.mix.combat or kind.family](options))
        self.parts_on_the_list = [clause.kind for clause in clauses]
        clauses = [clause for clause in clauses if clause.holds(options)]
        parts = self._gather_parts([clause.kind for clause in clauses])
        for clause in clauses:
            clause.add_to(parts)
        parts.index()
        self.parts_in_play = [type(part) for part in parts.every if not part.idle]
        self.hooks_of_parts = parts
        self._acting_parts = _Acting(parts)

    def __reduce__(self) -> tuple[object, tuple[type, dict[str, Value], Mix]]:
        """Its parts do not pickle, but follow from its options."""
        return _rebuilt, (type(self), self.options.chosen, self.options.mix)

    def _gather_parts(self, kinds: list[type[Part]]) -> Parts:
        return Parts(self, kinds)

    # Hiding

    def conceals(self, sensing: Sensing) -> bool:
        return self._acting_parts.conceals.conceals(sensing)

    def lets_vanish(self, sensing: Sensing) -> bool:
        for part in self._acting_parts.lets_vanish:
            if not part.lets_vanish(sensing):
                return False
        return self.conceals(sensing)

    def hide_cost(self, creature: Creature) -> i64:
        return self._acting_parts.hide_cost.hide_cost(creature)

    def hide_refusal(self, view: Outlook) -> str:
        for part in self._acting_parts.hide_refusal:
            if refused := part.hide_refusal(view):
                return refused
        return ""

    def hide(self, battle: Table, unit: Unit) -> None:
        self._acting_parts.hide.hide(battle, unit)

    def hide_at_start(self, battle: Table, unit: Unit) -> None:
        slot = self._acting_parts.hide_at_start
        if len(slot):
            slot[0].hide_at_start(battle, unit)
        else:
            self.hide(battle, unit)

    def watch(self, battle: Table, contact: Contact, sensing: Sensing) -> i64:
        level: i64 = UNAWARE
        for part in self._acting_parts.watch:
            level = max(level, part.watch(battle, contact, sensing))
            if not contact.hidden:
                return UNAWARE
        return level

    def lost_level(self, contact: Contact) -> i64:
        level: i64 = SUSPICIOUS
        for part in self._acting_parts.lost_level:
            level = max(level, part.lost_level(contact))
        return level

    def told_level(self) -> i64:
        level: i64 = SUSPICIOUS
        for part in self._acting_parts.told_level:
            level = max(level, part.told_level())
        return level

    # The turn

    def initiative_edge(self, battle: Table, unit: Unit) -> i64:
        edge: i64 = STRAIGHT
        for part in self._acting_parts.initiative_edge:
            edge = max(edge, part.initiative_edge(battle, unit))
        return edge

    def start_turn(self, battle: Table, unit: Unit) -> None:
        for part in self._acting_parts.start_turn:
            part.start_turn(battle, unit)

    def before_action(self, battle: Table, unit: Unit, verb: i64) -> None:
        for part in self._acting_parts.before_action:
            part.before_action(battle, unit, verb)

    def after_action(self, battle: Table, unit: Unit, verb: i64) -> None:
        for part in self._acting_parts.after_action:
            part.after_action(battle, unit, verb)

    def step(self, battle: Table, unit: Unit, length: i64, cost: i64) -> None:
        if unit.hiding:
            for part in self._acting_parts.hidden_step:
                part.hidden_step(battle, unit, length, cost)
        for part in self._acting_parts.step:
            part.step(battle, unit, length, cost)

    def noise(self, battle: Table, unit: Unit, feet: i64) -> None:
        for part in self._acting_parts.noise:
            part.noise(battle, unit, feet)

    def end_turn(self, battle: Table, unit: Unit) -> None:
        for part in self._acting_parts.end_turn:
            part.end_turn(battle, unit)
        for part in self._acting_parts.after_turn:
            part.after_turn(battle, unit)

    # Searching

    def search_cost(self) -> i64:
        return self._acting_parts.search_cost.search_cost()

    def search_refusal(self, view: Outlook) -> str:
        for part in self._acting_parts.search_refusal:
            if refused := part.search_refusal(view):
                return refused
        return ""

    def search(self, battle: Table, unit: Unit, target: i64) -> None:
        self._acting_parts.search.search(battle, unit, target)

    # Attacks

    def aim_refusal(self, foe: Foe) -> str:
        for part in self._acting_parts.aim_refusal:
            if refused := part.aim_refusal(foe):
                return refused
        return ""

    def before_attack(self, battle: Table, unit: Unit, attack: Attack) -> None:
        for part in self._acting_parts.before_attack:
            part.before_attack(battle, unit, attack)

    def miss_chance(self, contact: Contact, sensing: Sensing, attack: Attack) -> i64:
        percent: i64 = 0
        for part in self._acting_parts.miss_chance:
            percent += part.miss_chance(contact, sensing, attack)
        return min(100, percent)

    def unseen_under_miss_chance(self, sensing: Sensing) -> bool:
        return self._acting_parts.unseen_under_miss_chance.unseen_under_miss_chance(sensing)

    def hit(self, battle: Table, contact: Contact) -> None:
        for part in self._acting_parts.hit:
            part.hit(battle, contact)

    def after_attack(self, battle: Table, unit: Unit, attack: Attack) -> None:
        for part in self._acting_parts.after_attack:
            part.after_attack(battle, unit, attack)

    # The forecast. The parts' chances multiply, so rolls that depend on each other share a part.

    def keeps_hiding(self, creature: Creature, verb: i64) -> bool:
        for part in self._acting_parts.keeps_hiding:
            if not part.keeps_hiding(creature, verb):
                return False
        return not VERBS[verb].reveals

    def hides_through(self, creature: Creature, attack: Attack) -> bool:
        return all(
            part.hides_through(creature, attack) for part in self._acting_parts.hides_through
        )

    def quiet_move(self, hider: Unit) -> i64:
        length: i64 = FAR
        for part in self._acting_parts.quiet_move:
            length = min(length, part.quiet_move(hider))
        return length

    def renewed_move(self, hider: Unit) -> i64:
        return self._acting_parts.renewed_move.renewed_move(hider)

    def hide_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        if not self.lets_vanish(sensing):
            return 0
        chance: i64 = CERTAIN
        for part in self._acting_parts.hide_chance:
            chance = both(chance, part.hide_chance(hider, observer, sensing, footing))
        return chance

    def pass_chance(self, hider: Unit, observer: Creature, sensing: Sensing) -> i64:
        parts = self._acting_parts.pass_chance
        if not len(parts):
            return CERTAIN if self.conceals(sensing) else 0
        chance: i64 = CERTAIN
        for part in parts:
            chance = both(chance, part.pass_chance(hider, observer, sensing))
            if not chance:
                break
        return chance

    def stay_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        parts = self._acting_parts.stay_chance
        if not len(parts):
            return self.pass_chance(hider, observer, sensing)
        chance: i64 = CERTAIN
        for part in parts:
            chance = both(chance, part.stay_chance(hider, observer, sensing, footing))
            if not chance:
                break
        return chance

    def search_chance(
        self, searcher: Creature, hider: Creature, sensing: Sensing, total: i64 = NO_RESULT
    ) -> i64:
        return self._acting_parts.search_chance.search_chance(searcher, hider, sensing, total)

    def ranges_of(self, observer: Creature) -> dict[str, int]:
        ranges: dict[str, int] = {}
        for part in self._acting_parts.ranges_of:
            ranges.update(part.ranges_of(observer))
        return ranges


def _own_mixes(kind: type[Ruleset]) -> list[Mix]:
    """Those of each of its classes, the base's first, back to the one that has the list."""
    mixes: list[Mix] = []
    for each in kind.__mro__:
        own = vars(each)
        added, removed = own.get("added_parts", ()), own.get("removed_parts", ())
        mixes.insert(0, Mix(_listed(added), tuple([str(name) for name in _listed(removed)])))
        if "listed_parts" in own:
            break
    return mixes


def _listed(given: object) -> tuple[object, ...]:
    """A lone part counts as a list of one, since the comma is easily left out."""
    return tuple(given) if isinstance(given, (tuple, list)) else (given,)


def _rebuilt(kind: type[Ruleset], chosen: dict[str, Value], mix: Mix) -> Ruleset:
    return kind(Options(chosen, mix))
