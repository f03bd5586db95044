"""The chance that a spell takes hold of each creature that it falls on."""

from mypy_extensions import i64

from tactics.ai.magic.contest import Fighter
from tactics.ai.memory.mind import Mind
from tactics.engine.actions.spellwork import is_immune, pool_of
from tactics.engine.dice.odds import CERTAIN, spread
from tactics.engine.magic.areas import area_of
from tactics.engine.magic.saves import face_needed
from tactics.engine.model.actions import CAST, Action
from tactics.engine.model.bodies import squares_of
from tactics.engine.model.spell import ENEMY, NO_SAVE
from tactics.world.measure import NOWHERE, STAIRS


def aims_at(mind: Mind, number: i64, victim: Fighter) -> list[Action]:
    """The legal ones. An area may be set to one side, to take in more or to spare an ally."""
    spell, board = mind.me.creature.magic.spells[number], mind.board
    if spell.aim == ENEMY:
        actions = [Action(CAST, target=victim.index, item=number)]
    else:
        squares = [victim.square]
        for way in range(i64(STAIRS)):
            square = victim.square
            for _ in range(max(spell.radius // 5, spell.cube // 10)):
                there = board.beside(square, way)
                square = there if there != NOWHERE and board.standable(there) else square
            squares.append(square)
        actions = [Action(CAST, square, item=number) for square in dict.fromkeys(squares)]
    return [action for action in actions if not mind.view.refusal(action)]


def chances(mind: Mind, action: Action, everyone: list[Fighter]) -> list[tuple[Fighter, int]]:
    me, magic = mind.me, mind.me.creature.magic
    spell, slot = magic.spells[action.item], me.slot_for(action.item, action.slot)
    if spell.aim == ENEMY:
        caught = [each for each in everyone if each.index == action.target]
    else:
        area = set(area_of(mind.board, spell, slot, action.square, me.scenery))
        caught = [
            each
            for each in everyone
            if not (each.ours and spell.spares_allies)
            and not area.isdisjoint(squares_of(mind.board, each.square, each.span))
        ]
    found: list[tuple[Fighter, int]] = []
    pool, needed = pool_of(spell, slot), i64(0)
    for _, place in sorted([(int(each.hp), n) for n, each in enumerate(caught)]):
        each, chance = caught[place], i64(CERTAIN)
        if is_immune(each.creature, spell):
            continue
        if pool.count:
            needed += each.hp
            sums = spread(pool.count, pool.sides)
            chance = sum([share for total, share in sums if total + pool.bonus >= needed])
        if spell.save != NO_SAVE:
            fails = face_needed(each.creature, spell.save, magic.dc) - 1
            # After an onset there is a second save, by which time half of the good is done.
            chance = chance * fails // 20 * (20 if spell.onset is None else (20 + fails) // 2) // 20
        found.append((each, chance if each.placed else chance // 2))
    return found
