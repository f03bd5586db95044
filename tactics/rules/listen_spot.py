"""Listen and Spot: each side rolls 2d20, and a hider can be heard without being seen."""

from typing import ClassVar, Final

from mypy_extensions import i64, mypyc_attr

from tactics.engine import checks
from tactics.engine.battle import Battle
from tactics.engine.creature import Creature
from tactics.engine.dice import STEALTH, UNSEEN
from tactics.engine.options import Options
from tactics.engine.ruleset import CERTAIN, MISS_CHANCE, Footing
from tactics.engine.senses import Sensing
from tactics.engine.state import LOCATED, NO_RESULT, ROUGH, UNAWARE, Contact, Foe, Unit
from tactics.rules.forecast import Forecasts, spread
from tactics.rules.standing import StandingTotal, notes_of
from tactics.world.measure import LIGHTLY_OBSCURED

# A contact's result holds only which DCs were met, so that equal outcomes are equal states.
_SPOTS: Final = 1
_SPOTS_KEENLY: Final = 2  # with the higher die
_HEARS: Final = 4

_NEVER: Final = 10_000


@mypyc_attr(allow_interpreted_subclasses=True)
class ListenSpot(StandingTotal):
    name: ClassVar[str] = "listen-spot"
    summary: ClassVar[str] = "2d20 against 2d20: a hider can be heard without being seen"
    credit: ClassVar[str] = 'ThinkDM, "Listen/Spot Checks"'

    def __init__(self, options: Options) -> None:
        options.preset("targeting", "miss-chance")
        options.preset("rough_radius", 5)
        options.preset("miss_ranged", 50)
        options.preset("miss_area", 0)
        options.borrow("sneak_speed", "5e-2014")
        super().__init__(options)
        self.free_roll = options.flag(
            "free_roll",
            True,
            "Each enemy rolls for free when a hider is first in sight or earshot",
            reading=True,
        )
        self.search_replaces = options.flag(
            "search_replaces", True, "A Search's results replace better ones", reading=True
        )
        self.obscurement_cancels = options.flag(
            "obscurement_cancels",
            False,
            "Light obscurement cancels advantage and keen sight for Spot",
            reading=True,
        )
        keen_smell = options.choice(
            "keen_smell",
            "drop-lowest",
            "What keen smell's third die does",
            ("drop-lowest", "listen-only"),
            rivals=("listen-only",),
        )
        self.smell_helps_spot = keen_smell == "drop-lowest"
        self.keen_advantage = options.flag(
            "keen_advantage", False, "Keen senses also give advantage, as in 5e", reading=True
        )
        self.disadvantage_on_top = options.flag(
            "disadvantage_on_top",
            False,
            "An unseen target gives disadvantage as well as the miss chance",
            reading=True,
        )
        self.must_be_heard = options.flag(
            "must_be_heard",
            True,
            "A hider neither seen nor heard cannot be singled out",
            reading=True,
        )
        self._chances = Forecasts()

    def hide(self, battle: Battle, unit: Unit) -> None:
        stream = unit.dice + STEALTH
        high, low = battle.dice.top_two(stream, 2)
        battle.tally.stealth_dice += 2
        bonus = unit.creature.stealth + checks.bonus_die(battle, unit, stream)
        hindered = checks.hindrances(unit.creature, battle.board.noisy(unit.square)) > 0
        self.start_hiding(battle, unit, (low if hindered else high) + bonus)
        notes_of(unit).listen_dc = low + bonus
        if battle.narrating:
            battle.tell_roll(
                unit,
                f"{unit.name} hides: {high} and {low}{checks.signed(bonus)}"
                f"{' (disadvantage)' if hindered else ''}: "
                f"Spot DC {unit.stealth_total}, Listen DC {low + bonus}.",
            )

    def watch(self, battle: Battle, contact: Contact, sensing: Sensing) -> i64:
        if self.in_clear_view(sensing):
            battle.find(contact, "clear view")
            return UNAWARE
        if contact.result == NO_RESULT:
            if not self.free_roll or not sensing.reaches():
                return UNAWARE
            self._roll(battle, contact.observer, [contact], "has a free roll")
        return self._apply(battle, contact, sensing, "free roll")

    def _apply(self, battle: Battle, contact: Contact, sensing: Sensing, cause: str) -> i64:
        observer = contact.observer.creature
        spots = _SPOTS_KEENLY if self._spots_keenly(observer, sensing) else _SPOTS
        if contact.result & spots and sensing.sees():
            battle.find(contact, cause)
        elif contact.result & _HEARS and sensing.in_earshot:
            return LOCATED if observer.keen_hearing else ROUGH
        return UNAWARE

    def _spots_keenly(self, observer: Creature, sensing: Sensing) -> bool:
        if self.obscurement_cancels and sensing.obscurement == LIGHTLY_OBSCURED:
            return False
        return observer.keen_sight or (
            self.keen_advantage and (observer.keen_hearing or observer.keen_smell)
        )

    def _roll(self, battle: Battle, unit: Unit, reached: list[Contact], does: str) -> None:
        creature, stream = unit.creature, unit.dice + UNSEEN
        third_die = creature.keen_smell
        count: i64 = 3 if third_die and self.smell_helps_spot else 2
        if len(reached) == 1 and not creature.bonus_die.count:
            hider, known = reached[0].target, creature.perception + creature.bonus_die.bonus
            to_spot, to_hear = hider.stealth_total - known, notes_of(hider).listen_dc - known
            high, low = battle.dice.top_two(stream, count, to_spot, to_hear)
        else:
            high, low = battle.dice.top_two(stream, count)
        listen = high
        if third_die and not self.smell_helps_spot:
            listen = max(high, battle.dice.face(stream, 20))
        battle.tally.stealth_dice += 3 if third_die else 2
        bonus = creature.perception + checks.bonus_die(battle, unit, stream)
        for contact in reached:
            spot_dc, listen_dc = contact.target.stealth_total, notes_of(contact.target).listen_dc
            result: i64 = i64(0) if self.search_replaces else max(0, contact.result)
            result |= _SPOTS if low + bonus >= spot_dc else 0
            result |= _HEARS if listen + bonus >= listen_dc else 0
            keen = creature.keen_sight or self.keen_advantage
            result |= _SPOTS_KEENLY if keen and high + bonus >= spot_dc else 0
            contact.result = result
            if battle.narrating:
                spot = high if self._spots_keenly(creature, battle.sense(contact)) else low
                battle.tell_roll(
                    unit,
                    f"{unit.name} {does}: {high} and {low}{checks.signed(bonus)}: "
                    f"Spot {spot + bonus} against {contact.target.name}'s DC {spot_dc}, "
                    f"Listen {listen + bonus} against DC {listen_dc}.",
                )

    def search(self, battle: Battle, unit: Unit, target: i64) -> None:
        reached = [contact for contact in battle.hiders(unit) if battle.sense(contact).reaches()]
        if not reached:
            battle.search_in_vain(unit, "searches")
            return
        self._roll(battle, unit, reached, "searches")
        for contact in reached:
            self._apply(battle, contact, battle.sense(contact), "search")
            battle.look_again_at(contact)

    def aim_refusal(self, foe: Foe) -> str:
        if self.targeting == MISS_CHANCE and self.must_be_heard and not foe.in_contact:
            return "a hider that is neither seen nor heard cannot be singled out"
        return super().aim_refusal(foe)

    def unseen_under_miss_chance(self, sensing: Sensing) -> bool:
        return self.disadvantage_on_top

    def hit(self, battle: Battle, contact: Contact) -> None:
        battle.find(contact, "a hit")

    def _misses(self, observer: Creature, sensing: Sensing, spot_dc: i64, listen_dc: i64) -> i64:
        """That one roll of the observer's meets neither DC, by the senses that reach."""
        spot_dc = spot_dc if sensing.sees() else i64(_NEVER)
        listen_dc = listen_dc if sensing.in_earshot else i64(_NEVER)
        bonus = observer.perception + observer.bonus_die.bonus
        if not observer.bonus_die.count:
            return self._dice_miss(observer, sensing, spot_dc - bonus, listen_dc - bonus)
        chance: i64 = 0
        for extra, share in enumerate(spread(observer.bonus_die)):
            more = bonus + extra
            chance += share * self._dice_miss(observer, sensing, spot_dc - more, listen_dc - more)
        return chance // CERTAIN

    def _dice_miss(self, observer: Creature, sensing: Sensing, spot: i64, listen: i64) -> i64:
        deaf = max(0, min(20, listen - 1))  # faces that fail Listen
        blind = max(0, min(deaf, spot - 1))  # and Spot as well
        keenly = self._spots_keenly(observer, sensing)
        if observer.keen_smell and self.smell_helps_spot:
            ways = blind * blind * (blind if keenly else 3 * deaf - 2 * blind)
        else:
            ways = blind * (blind if keenly else 2 * deaf - blind)
            ways *= deaf if observer.keen_smell else i64(20)
        return ways * (CERTAIN // 8000)

    def _over_hides(
        self, hider: Creature, observer: Creature, sensing: Sensing, noisy: bool, question: i64
    ) -> i64:
        """Over every Hide: that a roll misses it (0), or that one (1) or two (2) miss Spot."""
        case = 8 * question + 4 * i64(noisy) + 2 * i64(sensing.sees()) + i64(sensing.in_earshot)
        case = 2 * case + i64(self._spots_keenly(observer, sensing))
        known = self._chances.get(hider, observer, case)
        if known >= 0:
            return known
        hindered = checks.hindrances(hider, noisy) > 0
        chance: i64 = 0
        for extra, share in enumerate(spread(hider.bonus_die)):
            bonus = hider.stealth + hider.bonus_die.bonus + extra
            for high in range(1, 21):
                for low in range(1, high + 1):
                    spot_dc = (low if hindered else high) + bonus
                    miss = self._misses(
                        observer, sensing, spot_dc, i64(_NEVER) if question else low + bonus
                    )
                    miss = miss * miss // CERTAIN if question == 2 else miss
                    chance += share * miss * (1 if low == high else 2)
        chance //= 400 * CERTAIN
        self._chances.put(hider, observer, case, chance)
        return chance

    def hide_chance(
        self, hider: Unit, observer: Creature, sensing: Sensing, footing: Footing
    ) -> i64:
        if not self.conceals(sensing):
            return 0
        if not self.free_roll or not sensing.reaches():
            return CERTAIN
        return self._over_hides(hider.creature, observer, sensing, footing.noisy, 0)

    def pass_chance(self, hider: Unit, observer: Creature, sensing: Sensing) -> i64:
        if self.in_clear_view(sensing):
            return 0
        if not self.free_roll:
            return CERTAIN
        return self._misses(observer, sensing, hider.stealth_total, notes_of(hider).listen_dc)

    def search_chance(
        self, searcher: Creature, hider: Creature, sensing: Sensing, total: i64 = NO_RESULT
    ) -> i64:
        if total != NO_RESULT:
            return CERTAIN - self._misses(searcher, sensing, total, _NEVER)
        once = self._over_hides(hider, searcher, sensing, False, 1)
        if not self.free_roll or once == 0:
            return CERTAIN - once
        return CERTAIN - self._over_hides(hider, searcher, sensing, False, 2) * CERTAIN // once
