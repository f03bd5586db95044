"""A creature's view as numbers from -1 to 1."""

from collections.abc import Iterable

import numpy as np

from tactics.engine.model.cast import OBJECTIVE_NAMES
from tactics.engine.model.contact import DIRECTION, LOCATED, MAGIC, SEEN, Foe
from tactics.engine.model.creature import Creature
from tactics.engine.model.unit import Unit
from tactics.engine.view import View
from tactics.rl import magic, window
from tactics.rl.aiming import ATTACK_SLOTS, MOST_ATTACKS, SPELL_SLOTS, Chosen
from tactics.rl.choices import HEADINGS
from tactics.rl.knowledge import ALLY_SLOTS, ally_slots, foe_slots, place_of
from tactics.rl.layouts import SQUARES, V1, Layout, Numbers, Values, fill, split
from tactics.rl.window import WAYS, place, toward
from tactics.world.measure import FAR, NOWHERE, SQUARE, STAIRS

_WIDEST = 4  # a body's side, in squares


def observe(
    view: View, max_rounds: int, layout: Layout = V1, chosen: Chosen | None = None
) -> Numbers:
    observation = np.zeros(layout.size, np.float32)
    parts = split(observation)
    fill(parts["self"], "self", _self(view, max_rounds) | _chosen(chosen))
    if view.me.active:
        _fill_rows(parts, "goals", (_goal(view, squares) for squares in _goals(view)))
        _fill_rows(parts, "allies", (_ally(view, ally) for ally in ally_slots(view)))
        _fill_rows(parts, "foes", (_foe(view, foe) for foe in foe_slots(view)))
        window.draw_ground(view, parts["map"])
        window.draw_things(view, parts["map"])
        if layout is not V1:
            _fill_second_layout(view, parts, chosen)
    return observation.clip(-1, 1)


def _fill_second_layout(view: View, parts: dict[str, Numbers], chosen: Chosen | None) -> None:
    others = () if chosen is None else chosen.others
    fill(parts["self"], "self", _own_body(view) | magic.own_magic(view))
    _fill_rows(parts, "allies", (_more_of_ally(view, ally, others) for ally in ally_slots(view)))
    _fill_rows(parts, "foes", (_more_of_foe(view, foe, others) for foe in foe_slots(view)))
    _fill_rows(parts, "spells", magic.spells(view, chosen))
    _fill_rows(parts, "effects", magic.effects(view))
    for draw in (window.draw_passages, window.draw_veils, window.draw_bodies):
        draw(view, parts["map"])


def _fill_rows(parts: dict[str, Numbers], part: str, rows: Iterable[Values]) -> None:
    for row, values in zip(parts[part], rows, strict=False):
        fill(row, part, values)


def _chosen(chosen: Chosen | None) -> Values:
    if chosen is None:
        return {}
    return {
        "chosen_spell": (chosen.spell + 1) / SPELL_SLOTS,
        "chosen_attack": (chosen.item + 1) / MOST_ATTACKS if chosen.spell < 0 else 0,
        "chosen_slot": chosen.slot / 9,
        "chosen_others": len(chosen.others) / ALLY_SLOTS,
    }


def _self(view: View, max_rounds: int) -> Values:
    me, board = view.me, view.board
    creature, turn = me.creature, me.turn
    values: Values = {
        "active": me.active,
        "my_turn": view.my_turn(),
        "x": int(board.x(me.square)) / board.width,
        "y": int(board.y(me.square)) / board.height,
        "round": int(view.round) / max_rounds,
        "hp_share": max(0, int(me.hp)) / creature.hp,
        "hp": max(0, me.hp) / 200,
        "ac": creature.ac / 30,
        "speed": creature.speed / 120,
        "stealth": creature.stealth / 20,
        "perception": creature.perception / 20,
        "hidden": view.hidden(),
        "hiding": me.hiding,
        "stealth_total": me.stealth_total / 40 if me.hiding else 0,
        "wary": me.wary,
        "attacked": view.round - me.attacked_in <= 1,
        "loot": me.loot > 0,
        "torch": me.torch.square != NOWHERE,
        "loot_missing": me.loot_missing,
        "standard": turn.standard > 0,
        "move": turn.move,
        "minor": turn.minor,
        "interaction": turn.interaction,
        "movement": turn.movement / SQUARE / 24,
        "moved": turn.moved / SQUARE / 24,
        "attacks_owed": turn.attacks / 4,
        "disengaged": turn.disengaged,
        "spoke": turn.spoke,
        "searched": turn.searched,
        "intruding": view.intruding,
        OBJECTIVE_NAMES[view.objective.kind]: 1,
        "asleep": creature.asleep,
        "distracted": creature.distracted,
        "view_angle": creature.view_angle / 360,
        "lockpick": creature.lockpick / 20,
        "strength": creature.strength / 20,
        "keys": len(me.keys) > 0,
        "alarm": view.alarm() > 0,
        "must_escape": view.intruding and me.index in view.objective.must_escape,
    }
    values |= _facing(creature)
    for number, attack in enumerate(creature.attacks[:ATTACK_SLOTS]):
        values[f"attack_{number}"] = attack.long_range / 5 / SQUARES
    return values


def _facing(creature: Creature) -> Values:
    east, south = HEADINGS[creature.facing] if creature.view_angle else (0, 0)
    return {"facing_east": east, "facing_south": south}


def _goals(view: View) -> list[list[int]]:
    goal = view.objective
    victim = [] if goal.target_start == NOWHERE else [goal.target_start]
    return [list(view.loot()), goal.exits, victim, [view.me.role.start], view.bells]


def _goal(view: View, squares: list[int]) -> Values:
    if not squares:
        return {}
    here = view.me.square
    walk, square = min((view.toward(square).cost(here), square) for square in squares)
    values = {"present": 1, "walk": walk / SQUARE / (4 * SQUARES)} | place(view, square)
    way = view.toward(square).way(here) if walk < FAR else -1
    if way == STAIRS:
        values["step_stairs"] = 1
    elif way >= 0:
        values["step_east"], values["step_south"] = toward(view, view.board.neighbour(here, way))
    return values


def _ally(view: View, ally: Unit) -> Values:
    return place(view, ally.square) | {
        "present": 1,
        "hp_share": int(ally.hp) / ally.creature.hp,
        "hidden": ally.hiding and not ally.exposed,
        "loot": ally.loot > 0,
        "wary": ally.wary,
        "victim": ally.index == view.objective.target,
        "asleep": ally.creature.asleep,
        "leader": ally.index == view.me.role.follow,
    }


def _foe(view: View, foe: Foe) -> Values:
    values: Values = {
        "present": 1,
        "located": foe.level >= LOCATED,
        "in_contact": foe.in_contact,
        "age": 0 if foe.in_contact else (view.round - foe.when) / 20,
        "sign": foe.sign != 0,
        "noticed_me": view.noticed_by(foe),
    }
    if foe.square != NOWHERE:
        values |= {"placed": 1} | place(view, place_of(view.board, foe))
    if foe.level == DIRECTION:
        values[f"hint_{WAYS[foe.bearing]}"] = 1
    # A sound does not say what made it.
    if foe.level == SEEN:
        values |= {
            "seen": 1,
            "hp_share": int(foe.hp) / foe.creature.hp,
            "ac": foe.creature.ac / 30,
            "victim": foe.index == view.objective.target,
            "asleep": foe.creature.asleep,
        }
        values |= _facing(foe.creature)
    return values


def _looks(creature: Creature) -> Values:
    return {
        "flying": creature.flying,
        "animal": creature.animal,
        "invisible": creature.invisible,
        "outlined": creature.outlined,
        "incapacitated": creature.incapacitated,
    }


def _own_body(view: View) -> Values:
    me, role = view.me, view.me.role
    return _looks(me.creature) | {
        "span": me.span / _WIDEST,
        "squeezed": me.span < me.creature.span,
        "prone": me.prone,
        "athletics": me.creature.athletics / 20,
        "familiar": role.master >= 0,
        "chained": role.chain >= 0,
        "chain": max(0, role.chain) / 5 / SQUARES,
    }


def _more_of_ally(view: View, ally: Unit, others: tuple[int, ...]) -> Values:
    return _looks(ally.creature) | {
        "span": ally.span / _WIDEST,
        "familiar": ally.role.master >= 0,
        "master": ally.index == view.me.role.master,
        "signals": view.me.signals.count(ally.index) / 8,
        "poised": ally.poised >= 0,
        "also": ally.index in others,
    }


def _more_of_foe(view: View, foe: Foe, others: tuple[int, ...]) -> Values:
    return (_looks(foe.creature) if foe.level == SEEN else {}) | {
        "span": foe.span / _WIDEST if foe.level >= LOCATED else 0,
        "magic": foe.sign == MAGIC,
        "relayed": foe.relayed >= view.round - 1,
        "also": foe.index in others,
    }
