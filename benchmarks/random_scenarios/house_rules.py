"""A scenario's rules: a bundled ruleset, or house rules that mix its parts and set options."""

from contextlib import suppress
from functools import cache

from benchmarks.random_scenarios.files import Folder
from benchmarks.random_scenarios.luck import Luck
from tactics.engine.model.house import HOUSE_OPTIONS
from tactics.engine.model.mix import MixError
from tactics.engine.model.options import Option, OptionError, Options, Value
from tactics.formats.parsing import limits, versions
from tactics.formats.specs.mix import MixSpec
from tactics.formats.specs.rules import RulesSpec, read_rules
from tactics.rules import RULESETS
from tactics.rules.catalogue import PARTS
from tactics.rules.combat import COMBATS

_BEYOND_ANY_BOUND = 2**40
_UNMIXED = MixSpec()


def choose_rules(luck: Luck, folder: Folder) -> str:
    rules = ruleset = luck.one(RULESETS)
    if not luck.chance(1 if "options" in luck.extremes else 0.65):
        return rules
    mix = _mix(luck, ruleset)
    declared = RulesSpec(ruleset).mixed(mix).declared()
    files = luck.amount("lists", luck.choice((1, 1, 2)), 1, limits.EXTENDS)
    for number in range(files):
        names = luck.some(declared, len(declared) if files < 3 else 2)
        house_rule = {
            "format": versions.HOUSE_RULE,
            "extends": rules,
            "name": luck.maybe(0.3, luck.name("house")),
            "description": luck.maybe(0.2, "Made at random"),
        }
        options = {name: _value(luck, ruleset, declared[name], mix) for name in names}
        rules = folder.add("rules", house_rule | ({} if number else mix.keys()) | options)
    return rules


def revises_spells(rules: str, folder: Folder) -> bool:
    source = rules if rules in RULESETS else folder.path / rules
    return read_rules(source, folder.where).build().hooks_of_parts.revised_spells


def _mix(luck: Luck, ruleset: str) -> MixSpec:
    """A few changes of parts or combat, less those that are refused."""
    rules = RulesSpec(ruleset)
    for _ in range(luck.choice((0, 0, 1, 3, 6))):
        # Some parts work only with others of their own ruleset.
        another = [name for name in _parts(luck.one(RULESETS)) if name not in rules.parts()]
        needy = luck.one(name for name in PARTS if PARTS[name].needs)
        lacking = [name for name in (*PARTS[needy].needs, needy) if name not in rules.parts()]
        changes = (
            MixSpec(added=tuple(name for name in lacking if name in PARTS)),
            MixSpec(added=(luck.one(PARTS),)),
            MixSpec(added=tuple(luck.some(another, 8))),
            MixSpec(removed=(luck.one(rules.parts()),)),
            MixSpec(combat=luck.one(COMBATS)),
        )
        with suppress(MixError):
            rules = rules.mixed(luck.choice(changes))
    return rules.mix


@cache
def _parts(ruleset: str) -> list[str]:
    return RulesSpec(ruleset).parts()


def choose_house(luck: Luck) -> dict[str, Value] | None:
    ruleset = next(iter(RULESETS))
    declared = RULESETS[ruleset](Options()).options.declared
    names = luck.some(HOUSE_OPTIONS, 4)
    return luck.maybe(
        0.3, {name: _value(luck, ruleset, declared[name], _UNMIXED) for name in names}
    )


def _value(luck: Luck, ruleset: str, option: Option, mix: MixSpec) -> Value:
    if isinstance(option.default, bool):
        return luck.chance(0.5)
    if isinstance(option.default, str):
        return luck.choice(option.choices)
    low, high = bounds(ruleset, option.name, option.default, mix)
    near = luck.randint(max(low, -abs(option.default) - 5), min(high, 2 * abs(option.default) + 5))
    return luck.amount("options", luck.choice((near, near, *option.rivals)), low, high)


@cache
def bounds(ruleset: str, option: str, default: int, mix: MixSpec = _UNMIXED) -> tuple[int, int]:
    """An option does not keep its bounds, so they are found by halving."""

    def last_allowed(refused: int) -> int:
        allowed = default
        while abs(refused - allowed) > 1:
            middle = (allowed + refused) // 2
            try:
                RULESETS[ruleset](Options({option: middle}, mix.built()))
                allowed = middle
            except OptionError:
                refused = middle
        return allowed

    return last_allowed(-_BEYOND_ANY_BOUND), last_allowed(_BEYOND_ANY_BOUND)
