"""A scenario's rules: a bundled ruleset, or house rules that set its options."""

from functools import cache

from benchmarks.random_scenarios.files import Folder
from benchmarks.random_scenarios.luck import Luck
from tactics.engine.model.house import HOUSE_OPTIONS
from tactics.engine.model.options import Option, OptionError, Options, Value
from tactics.formats.parsing import limits, versions
from tactics.rules import RULESETS

_BEYOND_ANY_BOUND = 2**40


def choose_rules(luck: Luck, folder: Folder) -> str:
    rules = ruleset = luck.one(RULESETS)
    if not luck.chance(1 if "options" in luck.extremes else 0.65):
        return rules
    declared = RULESETS[ruleset](Options()).options.declared
    files = luck.amount("lists", luck.choice((1, 1, 2)), 1, limits.EXTENDS)
    for _ in range(files):
        names = luck.some(declared, len(declared) if files < 3 else 2)
        house_rule = {
            "format": versions.HOUSE_RULE,
            "extends": rules,
            "name": luck.maybe(0.3, luck.name("house")),
            "description": luck.maybe(0.2, "Made at random"),
        }
        options = {name: _value(luck, ruleset, declared[name]) for name in names}
        rules = folder.add("rules", house_rule | options)
    return rules


def choose_house(luck: Luck) -> dict[str, Value] | None:
    ruleset = next(iter(RULESETS))
    declared = RULESETS[ruleset](Options()).options.declared
    names = luck.some(HOUSE_OPTIONS, 4)
    return luck.maybe(0.3, {name: _value(luck, ruleset, declared[name]) for name in names})


def _value(luck: Luck, ruleset: str, option: Option) -> Value:
    if isinstance(option.default, bool):
        return luck.chance(0.5)
    if isinstance(option.default, str):
        return luck.choice(option.choices)
    low, high = bounds(ruleset, option.name, option.default)
    near = luck.randint(max(low, -abs(option.default) - 5), min(high, 2 * abs(option.default) + 5))
    return luck.amount("options", luck.choice((near, near, *option.rivals)), low, high)


@cache
def bounds(ruleset: str, option: str, default: int) -> tuple[int, int]:
    """An option does not keep its bounds, so they are found by halving."""

    def last_allowed(refused: int) -> int:
        allowed = default
        while abs(refused - allowed) > 1:
            middle = (allowed + refused) // 2
            try:
                RULESETS[ruleset](Options({option: middle}))
                allowed = middle
            except OptionError:
                refused = middle
        return allowed

    return last_allowed(-_BEYOND_ANY_BOUND), last_allowed(_BEYOND_ANY_BOUND)
