"""The second layout's rows for spells: those that it can cast, and those that are at work."""

from tactics.engine.model.casting import Casting
from tactics.engine.model.change import Change
from tactics.engine.model.contact import SEEN
from tactics.engine.model.effects import FIRST_CASTING
from tactics.engine.model.spell import (
    A_BONUS_ACTION,
    AIM_NAMES,
    ENDING_NAMES,
    NO_SAVE,
    NO_VEIL,
    POINT,
    Spell,
)
from tactics.engine.view import View
from tactics.rl.aiming import Chosen
from tactics.rl.layouts import SQUARES, Values
from tactics.rl.window import place
from tactics.world.veils import VEIL_NAMES

_FEET = 5 * SQUARES
_ROUNDS = 100


def own_magic(view: View) -> Values:
    me, magic = view.me, view.me.creature.magic
    values: Values = {
        "mute": view.is_mute(),
        "glowing": me.glow is not None,
        "concentrating": any(c.caster == me.index and c.spell.concentration for c in _known(view)),
        "slot_spent": me.turn.slot_spent,
        "spell_dc": magic.dc / 30 if me.creature.casts else 0,
    }
    for level, count in enumerate(magic.slots, 1):
        values[f"slots_{level}"] = (count - me.spent.count(level)) / 10
    return values


def spells(view: View, chosen: Chosen | None) -> list[Values]:
    me = view.me
    damage = {attack.spell: attack.damage.twice_mean() / 2 for attack in me.creature.attacks}
    return [
        _spell(spell)
        | {
            "chosen": chosen is not None and chosen.spell == number,
            "slot_left": me.slot_for(number, 0) >= 0,
            f"on_{AIM_NAMES[spell.aim]}": 1,
            "quick": spell.time == A_BONUS_ACTION,
            "range": spell.feet / _FEET,
            "rounds": spell.rounds / _ROUNDS,
            "verbal": spell.verbal,
            "damage": damage.get(number, 0) / 200,
            "save": spell.save != NO_SAVE,
            "teleports": spell.teleports,
            "noise": spell.noise / _FEET,
            "more_targets": spell.more_targets > 0,
        }
        for number, spell in enumerate(me.creature.magic.spells)
    ]


def effects(view: View) -> list[Values]:
    """Those on itself come first, and then its own. Of an enemy's it knows only what it feels."""
    me = view.me
    ours = _known(view)
    numbers = [casting.number for casting in ours]
    felt = [e.change for e in me.effects if e.ends >= FIRST_CASTING and e.ends not in numbers]
    rows = [_change(change) | {"present": 1, "on_me": 1, "by_enemy": 1} for change in felt]
    for casting in sorted(ours, key=lambda c: (not view.holds(c, me), c.caster != me.index)):
        values = _spell(casting.spell) | {
            "mine": casting.caster == me.index,
            "on_me": view.holds(casting, me),
            "rounds_left": (casting.until - view.round) / _ROUNDS,
        }
        if casting.spell.aim == POINT:
            values |= {"placed": 1} | place(view, casting.square)
        rows.append(values)
    return rows


def _known(view: View) -> list[Casting]:
    """Its side's. One that is cast on enemies lasts only while it holds one, which may be news."""
    return [each for each in view.own_castings() if not each.spell.hostile or _shows(view, each)]


def _shows(view: View, casting: Casting) -> bool:
    if casting.veil is not None or any(view.holds(casting, u) for u in [view.me, *view.allies()]):
        return True
    changes = [each for each in (casting.spell.change, casting.spell.onset) if each is not None]
    signs = {name for change in changes for name in change.conditions}
    return any(
        foe.level == SEEN and foe.in_contact and signs.intersection(foe.creature.conditions)
        for foe in view.foes
    )


def _spell(spell: Spell) -> Values:
    values: Values = {
        "present": 1,
        "level": spell.level / 9,
        "concentration": spell.concentration,
        "radius": int(max(2 * spell.radius, spell.cube)) / 2 / _FEET,
    }
    if spell.veil != NO_VEIL:
        values[VEIL_NAMES[spell.veil]] = 1
    for bit, name in enumerate(ENDING_NAMES):
        values[f"ends_on_{name}"] = spell.ends_on >> bit & 1 != 0
    return values if spell.change is None else values | _change(spell.change)


def _change(change: Change) -> Values:
    conditions = change.conditions
    return {
        "invisible": "invisible" in conditions,
        "outlined": "outlined" in conditions,
        "incapacitated": "incapacitated" in conditions or "unconscious" in conditions,
        "sees_invisible": "sees-invisible" in change.traits,
        "stealth": change.stealth / 20,
        "die": change.bonus_die.count + change.stealth_die.count > 0,
        "light": change.dim_light / _FEET,
    }
