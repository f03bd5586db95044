"""Makes the engine's action of a casting that a scenario asks for."""

from tactics.engine.model.actions import ATTACK, CAST, NOBODY, Action
from tactics.engine.model.spell import ALLY, ENEMY, LOCK, POINT, SELF, Magic, Spell
from tactics.engine.model.vicinity import doors_at
from tactics.formats.building.site import Site
from tactics.formats.parsing.errors import Where, fold, shown
from tactics.formats.specs.casts import CastSpec
from tactics.world.measure import NOWHERE


def casting_action(site: Site, caster: int, cast: CastSpec, where: Where) -> Action:
    """One that does damage is an attack. An area may be aimed at a unit, wherever it is then."""
    creature, number = site.creatures[caster], _number(site, caster, cast.spell, where / "spell")
    spell = creature.magic.spells[number]
    square = NOWHERE if cast.to is None else site.chart.square(cast.to, where / "to")
    targets = [site.unit(cast.target, where / "target")] if cast.target else [NOBODY]
    targets += [site.unit(name, where / "also") for name in cast.also]
    _check_aim(site, spell, square, targets[0], where)
    _check_targets(site, caster, spell, targets, where)
    if cast.slot:
        _check_slot(creature.magic, number, cast.slot, where / "slot")
    if len(cast.also) > max(0, cast.slot - spell.level) * spell.more_targets:
        advice = ' Give it a higher "slot".' * bool(spell.more_targets)
        (where / "also").refuse(f"is too many targets for {spell.name}.{advice}")
    if spell.hurts:
        attack = [attack.spell for attack in creature.attacks].index(number)
        action = Action(ATTACK, square, targets[0], attack)
    else:
        action = Action(CAST, square, targets[0], number)
    action.slot, action.others = cast.slot, tuple(targets[1:])
    return action


def _number(site: Site, caster: int, name: str, where: Where) -> int:
    unit, spells = site.scenario.units[caster], site.stat_blocks[caster].spells
    for number, spell in enumerate(spells):
        if spell.answers_to(name):
            return number
    if any(spell.answers_to(name) for spell in unit.creature.spells):
        where.refuse(f"{shown(unit.id)} is a familiar, and cannot attack")
    if not spells:
        where.refuse(f"{shown(unit.id)} has no spells. Give it spells = [{shown(name)}].")
    known = [spell.id for spell in spells]
    return known.index(where.choose(name, known, f"spell of {unit.id}"))


def _check_slot(magic: Magic, number: int, slot: int, where: Where) -> None:
    spell = magic.spells[number]
    if not spell.level:
        where.refuse(f"{spell.name} takes no slot")
    if magic.slot_for((), number, slot) != slot:
        where.refuse(f"it has no slot of level {slot} that can hold {spell.name}")


def _check_aim(site: Site, spell: Spell, square: int, target: int, where: Where) -> None:
    placed, named = square != NOWHERE, target != NOBODY
    if placed and (spell.aim in (SELF, ALLY) or (spell.aim == ENEMY and not spell.hurts)):
        (where / "to").refuse(f"{spell.name} is cast on a creature, and not on a place")
    if spell.aim == ENEMY and not named and not placed:
        where.refuse(f'{spell.name} needs a target, as in target = "guard"')
    needs_place = spell.aim == LOCK or spell.teleports or (spell.aim == POINT and not named)
    if needs_place and not placed:
        where.refuse(f'{spell.name} needs a place, as in to = "A" or to = [3, 2]')
    if named and (spell.aim == LOCK or spell.teleports):
        (where / "target").refuse(f"{spell.name} is cast on a place, and not on a creature")
    if spell.aim == LOCK and not doors_at(site.board, square):
        (where / "to").refuse(f"there is no door on {site.chart.name(square)}")
    if spell.aim == POINT and placed:
        site.standing(square, where / "to")


def _check_targets(site: Site, caster: int, spell: Spell, targets: list[int], where: Where) -> None:
    units = site.scenario.units
    for n, target in enumerate(targets):
        if target == NOBODY:
            continue
        key = where / ("also" if n else "target")
        allied, name = fold(units[target].team) == fold(units[caster].team), shown(units[target].id)
        if spell.aim == SELF and target != caster:
            key.refuse(f"{spell.name} can be cast only on oneself")
        if spell.aim == ALLY and not allied:
            key.refuse(f"{spell.name} is for an ally, and {name} is on another team")
        if allied and (spell.aim == ENEMY or spell.hurts):
            key.refuse(f"{spell.name} is for an enemy, and {name} is not one")


def doubt_slots(site: Site, caster: int, where: Where) -> None:
    """A scene may mean to show that very refusal."""
    magic = site.creatures[caster].magic
    idle = [s.name for n, s in enumerate(magic.spells) if magic.slot_for((), n, 0) < 0]
    if idle and not site.scenario.step:
        site.doubts.append((where, f"has no slot that can hold {', '.join(idle)}"))


def active_actions(site: Site, caster: int, where: Where) -> tuple[Action, ...]:
    """The unit's `active_spells`."""
    magic = site.creatures[caster].magic
    actions: list[Action] = []
    left = dict(enumerate(magic.slots, 1))
    for n, cast in enumerate(site.scenario.units[caster].active_spells, 1):
        action = casting_action(site, caster, cast, where.item(n))
        spell = magic.spells[action.item] if action.verb == CAST else None
        if spell is None or not spell.rounds or spell.teleports or spell.hostile:
            where.item(n).refuse("must be a spell that lasts, and that is not cast on enemies")
        if spell.aim == POINT and action.square == NOWHERE:
            where.item(n).refuse(f'{spell.name} needs a place, as in to = "A"')
        for role in (site.scenario.units[t] for t in (action.target, *action.others) if t >= 0):
            if role.arrives_after:
                where.item(n).refuse(f"{shown(role.id)} arrives later, and is not there for it")
        if spell.concentration and any(magic.spells[a.item].concentration for a in actions):
            where.item(n).refuse("is a second spell that takes concentration")
        if spell.level:
            least = max(spell.level, cast.slot)
            slot = next((level for level, count in left.items() if level >= least and count), 0)
            if not slot and (magic.slots or any(a.item == action.item for a in actions)):
                where.item(n).refuse(f"no slot is left for {spell.name}")
            left[slot] = left.get(slot, 0) - 1
        actions.append(action)
    return tuple(actions)
