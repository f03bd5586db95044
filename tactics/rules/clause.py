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
        self.kind: Final = kind
        self._presets: Final = presets
        self._lender = ""
        self._switch: tuple[str, bool, str] | None = None
        self._dropped: tuple[str, ...] = ()
        self.dormant = False  # as this rulebook has it, it does nothing

    def borrowed_from(self, ruleset: str) -> Clause:
        """The author never wrote it: its options are that ruleset's rule, or our readings."""
        self._lender = ruleset
        return self

    def only_if(self, option: str, default: bool, meaning: str) -> Clause:
        """Whether it holds at all is a reading."""
        self._switch, self.dormant = (option, default, meaning), not default
        return self

    def turned_off(self) -> Clause:
        """Its presets do that, and it is listed only so that they can be changed."""
        self.dormant = True
        return self

    def replacing(self, *options: str) -> Clause:
        """As this rulebook has it, these options have nothing to decide."""
        self._dropped = options
        return self

    def prepare(self, options: Options) -> None:
        """Before any option is declared."""
        for name, preset in self._presets.items():
            reading = preset if isinstance(preset, Reading) else Reading(preset)
            options.preset(name, reading.default, reading.rivals)
        for name in self._dropped:
            options.drop(name)

    def holds(self, options: Options) -> bool:
        if self._switch is None:
            return True
        options.switches.add(self._switch[0])
        return options.reading(*self._switch)

    def add_to(self, parts: Parts) -> None:
        options = parts.rules.options
        options.lender = self._lender
        parts.need(self.kind)
        options.lender = ""


# A user's ruleset may also give a bundled part by its name.
Listed = tuple[type[Part] | Clause | str, ...]
