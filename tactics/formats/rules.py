"""A ruleset by name, with the options that the user changed."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from tactics.engine.options import Option, OptionError, Options, Value
from tactics.engine.ruleset import Ruleset
from tactics.formats.errors import Where
from tactics.formats.schema import checked, flag, label
from tactics.formats.values import without_unit
from tactics.rules import RULESETS

_option_number = checked(int, "a whole number", without_unit)


class RulesSpec(Struct, frozen=True):
    name: str
    options: tuple[tuple[str, Value], ...] = ()

    def build(self) -> Ruleset:
        return RULESETS[self.name](Options(dict(self.options)))

    def declared(self) -> Mapping[str, Option]:
        return self.build().options.declared

    def with_option(self, name: str, value: Any, where: Where) -> "RulesSpec":
        declared = self.declared()
        option = declared[where.choose(name, declared, f"{self.name} option")]
        chosen = dict(self.options) | {option.name: _option_value(option, value, where)}
        changed = RulesSpec(self.name, tuple(chosen.items()))
        try:
            changed.build()
        except OptionError as error:
            where.refuse(error.cause)
        return changed


def _option_value(option: Option, value: Any, where: Where) -> Value:
    if isinstance(option.default, bool):
        return flag(value, where)
    if isinstance(option.default, int):
        return int(_option_number(value, where))
    return where.choose(label(value, where), option.choices, "value")


def read_rules(value: Any, where: Where) -> RulesSpec:
    return RulesSpec(where.choose(label(value, where), RULESETS, "ruleset"))


def all_rules() -> list[RulesSpec]:
    return [RulesSpec(name) for name in RULESETS]
