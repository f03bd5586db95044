"""One line of a ruleset's list: a part, and how this rulebook has it."""

from __future__ import annotations

from typing import Final, final

from tactics.engine.model.options import Options, Value
from tactics.rules.parts.part import Part, Parts


@final
class Reading:
    """A default that is our reading, and the other defensible values."""

    def __init__(self, default: Value, *rivals: Value) -> None:
        self.default: Final = default
        self.rivals: Final = rivals


@final
class Clause:
    """`presets` change the defaults of options. A plain value is the author's word."""

    def __init__(self, kind: type[Part], **presets: Value | Reading) -> None:
        self._kind: Final = kind
        self._presets: Final = presets
        self._lender = ""
        self._switch: tuple[str, bool, str] | None = None
        self._dropped: tuple[str, ...] = ()

    def borrowed_from(self, ruleset: str) -> Clause:
        """The author never wrote it: its options are that ruleset's rule, or our readings."""
        self._lender = ruleset
        return self

    def only_if(self, option: str, default: bool, meaning: str) -> Clause:
        """Whether it holds at all is a reading."""
        self._switch = (option, default, meaning)
        return self

    def replacing(self, *options: str) -> Clause:
        """It leaves these options of the combat or the house with nothing to decide."""
        self._dropped = options
        return self

    def prepare(self, options: Options) -> None:
        """Before any option is declared."""
        for name, preset in self._presets.items():
            reading = preset if isinstance(preset, Reading) else Reading(preset)
            options.preset(name, reading.default, reading.rivals)
        for name in self._dropped:
            options.drop(name)

    def add_to(self, parts: Parts) -> None:
        options = parts.rules.options
        options.lender = self._lender
        part = parts.need(self._kind)
        options.lender = ""
        if self._switch is not None and not options.reading(*self._switch):
            part.idle = True


Listed = tuple[type[Part] | Clause, ...]
