"""A creature in play."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from tactics.engine.dice.rolling import STREAMS
from tactics.engine.model.attack import Attack
from tactics.engine.model.bodies import gap, squares_of
from tactics.engine.model.cast import Role
from tactics.engine.model.creature import Creature
from tactics.engine.model.effects import Effect
from tactics.engine.model.tape import Tape
from tactics.engine.model.turn import Turn
from tactics.world.board import Board
from tactics.world.measure import NOWHERE
from tactics.world.scenery import Scenery, Torch

NO_RESULT: Final = -1_000_000


@mypyc_attr(allow_interpreted_subclasses=True)
class Notes:
    """What a user's ruleset keeps on one creature. Its attributes are part of the state."""


def _torch(creature: Creature) -> Torch:
    if creature.spare_torch and not creature.dim_light:
        return Torch(NOWHERE, 20, 40)
    return Torch(NOWHERE, creature.bright_light, creature.dim_light)


@final
class Unit:
    """A creature in play. But for `marks` and `notes`, it holds only what it knows itself."""

    def __init__(
        self, index: i64, role: Role, team: i64, notes: Notes, marks: vec[i64], scenery: Scenery
    ) -> None:
        self.index: Final = index
        self.role: Final = role
        self.name: Final = role.name
        self.creature: Creature = role.creature  # as it is under its effects
        self.effects: tuple[Effect, ...] = ()
        self.team: Final = team
        self.dice: Final[i64] = index * STREAMS  # plus a purpose, a stream of the dice
        self.marks: Final = marks  # what the ruleset's parts keep on it
        self.notes = notes
        self.scenery: Final = scenery  # doors and lamps as it last saw them
        self.torch: Final = _torch(role.creature)
        self.glow: Torch | None = None  # the light of a spell
        self.turn = Turn()
        self.square: i64 = role.start
        self.span: i64 = 1  # the side of the space that it fills there
        self.unheeded = False  # a familiar that enemies ignore, and that is in nobody's way
        self.hp: i64 = role.creature.hp
        self.awaited = role.arrives_after > 0
        self.active = not self.awaited  # on the map: not down, gone by an exit or yet to come
        self.first_stop: i64 = 0  # of its route
        self.keys = role.keys
        self.known_locked: tuple[int, ...] = ()
        self.jammed: tuple[int, ...] = ()  # locks that it may not try to pick again
        self.loot: i64 = 0
        self.attacks_used: tuple[int, ...] = ()  # one entry for each use of a limited attack
        self.spent: tuple[int, ...] = ()  # of its magic
        self.signals: tuple[int, ...] = ()  # the allies whose signal it has had
        self.poised: i64 = -1  # the enemy that it is ready to strike together with its allies
        self.barred: tuple[int, ...] = ()  # doors that are walls for all it knows
        self.loot_missing = False  # it knows that the loot has been taken
        self.hiding = False  # as far as it can tell; each `Contact` has the truth
        self.exposed = False  # it knows that an enemy has found it since it hid
        self.stealth_total: i64 = 0
        self.wary = False  # cannot be surprised
        self.surprised = False
        self.reaction = True
        self.running = False
        self.prone = False
        self.stirred = False  # it has moved, fought or spoken since its last turn began
        self.attacked_in: i64 = NO_RESULT  # the round in which it was last attacked
        self.startled = False  # has learnt something since its move began

    def locked_out(self, door: i64) -> bool:
        """Whether it knows that it cannot just open this door."""
        return len(self.known_locked) > 0 and door in self.known_locked and door not in self.keys

    def shut_doors(self) -> tuple[int, ...]:
        """For all it knows."""
        return tuple(
            [door for door in range(len(self.scenery.closed)) if self.scenery.closed[door]]
        )

    def has_uses(self, attack: i64) -> bool:
        made = self.creature.attacks[attack]
        return not made.limited or self._has_left(made, attack)

    def _has_left(self, made: Attack, attack: i64) -> bool:
        left = made.uses
        if left:
            for used in self.attacks_used:  # `count` is a slow call when compiled
                left -= i64(used == attack)
            if left <= 0:
                return False
        return made.spell < 0 or self.slot_for(made.spell, 0) >= 0

    def slot_for(self, number: i64, least: i64) -> i64:
        return self.creature.magic.slot_for(self.spent, number, least)

    def spend(self, number: i64, slot: i64) -> None:
        self.spent = self.creature.magic.after(self.spent, number, slot)
        self.turn.slot_spent = self.turn.slot_spent or slot > 0

    def shines(self) -> bool:
        return self.torch.square != NOWHERE or self.glow is not None

    def is_bright(self) -> bool:
        """By its own torch, whatever other lights there are."""
        return self.span == 1 and self.torch.square != NOWHERE and self.torch.bright > 0

    def lights(self) -> list[Torch]:
        """Those that it has burning."""
        lit = [] if self.torch.square == NOWHERE else [self.torch]
        return lit if self.glow is None else [*lit, self.glow]

    def body(self, board: Board) -> list[int]:
        return squares_of(board, self.square, self.span)

    def is_across(self, board: Board, a: i64, b: i64) -> bool:
        """Whether the line between the centres of two squares passes through it."""
        if self.span == 1:
            return not self.unheeded and board.passes_through(a, b, self.square)
        return any(board.passes_through(a, b, square) for square in self.body(board))

    def shields(self, board: Board, watch: i64, hider: "Unit", square: i64) -> bool:
        """Whether it is a larger body between `watch` and a hider beside it on `square`."""
        return (
            self.active
            and self.creature.size > hider.creature.size
            and gap(board, self.square, self.span, square, hider.span) == 1
            and self.is_across(board, watch, square)
        )

    def __repr__(self) -> str:
        return f"<Unit {self.name}: {self.hp} hp>"

    def exchange(self, tape: Tape) -> None:
        self.turn.exchange(tape)
        tape.keep_numbers(self.marks)
        effects = tape.keep(tuple([(e.change, e.source, e.ends) for e in self.effects]))
        self.effects = tuple([Effect(change, source, ends) for change, source, ends in effects])
        self.torch.square = tape.keep(self.torch.square)
        self.creature = tape.keep(self.creature)
        self.square = tape.keep(self.square)
        self.span = tape.keep(self.span)
        glow = self.glow
        radii = tape.keep(None if glow is None else (int(glow.bright), int(glow.dim)))
        if tape.playing:
            self.glow = None if radii is None else Torch(self.square, radii[0], radii[1])
        self.spent = tape.keep(self.spent)
        self.signals = tape.keep(self.signals)
        self.poised = tape.keep(self.poised)
        self.hp = tape.keep(self.hp)
        self.awaited = tape.keep(self.awaited)
        self.active = tape.keep(self.active)
        self.first_stop = tape.keep(self.first_stop)
        self.keys = tape.keep(self.keys)
        self.known_locked = tape.keep(self.known_locked)
        self.jammed = tape.keep(self.jammed)
        self.loot = tape.keep(self.loot)
        self.attacks_used = tape.keep(self.attacks_used)
        self.barred = tape.keep(self.barred)
        self.loot_missing = tape.keep(self.loot_missing)
        self.hiding = tape.keep(self.hiding)
        self.exposed = tape.keep(self.exposed)
        self.stealth_total = tape.keep(self.stealth_total)
        self.wary = tape.keep(self.wary)
        self.surprised = tape.keep(self.surprised)
        self.reaction = tape.keep(self.reaction)
        self.running = tape.keep(self.running)
        self.prone = tape.keep(self.prone)
        self.stirred = tape.keep(self.stirred)
        self.attacked_in = tape.keep(self.attacked_in)
        self.startled = tape.keep(self.startled)
