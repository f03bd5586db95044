"""A part is one clause of a rulebook, with its own options, state, range and forecast."""

from __future__ import annotations

from typing import ClassVar, Final, TypeVar

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from tactics.engine.interface.rules import Rules
from tactics.engine.model.mix import MixError
from tactics.engine.model.options import Options
from tactics.rules.parts.answers import Answers
from tactics.rules.parts.joint import JointAnswers
from tactics.rules.parts.marks import PerBattle, PerContact, PerCreature

# A ruleset has at most one part in each slot.
CONCEALMENT: Final = "what conceals"
CLEAR_VIEW: Final = "what a clear view does"
HIDE_CHECK: Final = "the check to hide"
PASSIVE: Final = "passive Perception"
SEARCH_CHECK: Final = "the search"
NOISE: Final = "what a noise does"
OWN_ATTACK: Final = "what its own attack does"
TARGETING: Final = "how the hidden are targeted"

P = TypeVar("P", bound="Part")


@mypyc_attr(allow_interpreted_subclasses=True)
class Part(Answers):
    """It overrides only the hooks where it acts, and is called for no others."""

    name: ClassVar[str] = ""  # one with none only serves others, and comes and goes with them
    meaning: ClassVar[str] = ""
    slot: ClassVar[str] = ""
    needs: ClassVar[tuple[str, ...]] = ()  # any one of these parts
    qualifies: ClassVar[bool] = False  # it only qualifies the part that it needs, and goes with it
    clashes: ClassVar[tuple[tuple[str, str], ...]] = ()  # other parts, each with the reason
    reads_total: ClassVar[bool] = False  # so a Hide must leave one
    raises_alarm: ClassVar[bool] = False

    def __init__(self, parts: Parts, options: Options) -> None:
        self.parts: Final = parts
        self.rules: Final = parts.rules  # ask it, not a part, for a subclass may have the answer
        self.advantage: Final[bool] = parts.rules.combat_system.conventions.advantage
        self.idle = False  # its options have turned it off
        self.set_up(options)

    def set_up(self, options: Options) -> None:
        """Where a user's part declares its options and its state."""

    def per_creature(self) -> PerCreature:
        return PerCreature(self.parts.unit_mark(""))

    def per_contact(self) -> PerContact:
        return PerContact(self.parts.contact_mark(""))

    def per_battle(self) -> PerBattle:
        return PerBattle(self.parts.battle_mark())


class Parts(JointAnswers):
    """A ruleset's parts, which find one another and their places for marks through it."""

    def __init__(self, rules: Rules, kinds: list[type[Part]]) -> None:
        super().__init__(rules)
        self.kinds: Final = kinds  # that are listed, whether or not they are built yet
        self.every: Final[list[Part]] = []
        self.compares_on_the_way = True  # passive scores are, and not only where a hider stops
        self._unit_marks: Final[dict[object, int]] = {}
        self._contact_marks: Final[dict[object, int]] = {}
        self.index()

    def need(self, kind: type[P]) -> P:
        """The part of this kind, which is added if there is none yet."""
        part = self.find(kind)
        if part is None:
            part = kind(self, self.rules.options)
            self.every.append(part)
        return part

    def find(self, kind: type[P]) -> P | None:
        for part in self.every:
            if isinstance(part, kind):
                return part
        return None

    def if_listed(self, kind: type[P]) -> P | None:
        return self.need(kind) if kind in self.kinds else None

    def lists(self, name: str) -> bool:
        return any(kind.name == name for kind in self.kinds)

    def unit_mark(self, name: str) -> i64:
        """A place in each `Unit.marks`, where 0 is at first. Parts share one by its name."""
        place = _place(self._unit_marks, name)
        self.rules.marks_per_unit = len(self._unit_marks)
        return place

    def contact_mark(self, name: str) -> i64:
        """The same in each `Contact.marks`, which goes back to 0 when hiding starts or ends."""
        place = _place(self._contact_marks, name)
        self.rules.marks_per_contact = len(self._contact_marks)
        return place

    def battle_mark(self) -> i64:
        self.marks_per_battle += 1
        return self.marks_per_battle - 1

    def acting(self) -> list[Part]:
        return [part for part in self.every if not part.idle]

    def having(self, *hooks: str) -> vec[Answers]:
        return vec[Answers]([part for part in self.acting() if overrides(type(part), hooks)])

    def the_one(self, hook: str) -> Answers:
        parts = [part for part in self.acting() if overrides(type(part), (hook,))]
        if len(parts) > 1:
            one, other = name_of(type(parts[0])), name_of(type(parts[1]))
            raise MixError(f"{one} and {other} both decide {hook}. Remove one of them.")
        return parts[0] if parts else Part(self, self.rules.options)

    def index(self) -> None:
        super().index()
        self.raises_alarm = any(type(part).raises_alarm for part in self.acting())


def overrides(kind: type[Part], hooks: tuple[str, ...]) -> bool:
    return any(getattr(kind, hook) is not getattr(Part, hook) for hook in hooks)


def is_bundled(kind: type) -> bool:
    return kind.__module__.startswith("tactics.rules.")


def is_clause(kind: type[Part]) -> bool:
    """Rather than one of ours that only serves others."""
    return bool(kind.name) or not is_bundled(kind)


def name_of(kind: type[Part]) -> str:
    """A user's part need not name itself."""
    return kind.name or kind.__name__


def _place(marks: dict[object, int], name: str) -> i64:
    return marks.setdefault(name or len(marks), len(marks))
