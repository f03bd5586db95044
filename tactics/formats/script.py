"""Agent scripts: a priority list of behaviours, and the weights that steer them."""

from pathlib import Path
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from tactics.ai.conditions import CONDITIONS
from tactics.ai.script import BEHAVIOURS, Rule, Script
from tactics.ai.weights import WEIGHTS
from tactics.formats.errors import Where
from tactics.formats.schema import (
    entries,
    flag,
    label,
    list_of,
    number,
    one_of,
    pair_of,
    read_file,
    revise,
    struct_of,
    text,
)

Conditions = Annotated[tuple[str, ...], list_of(one_of(CONDITIONS, "condition"))]


class RuleSpec(Struct, frozen=True):
    do: Annotated[str, one_of(BEHAVIOURS, "behaviour")]
    when: Conditions = ()
    unless: Conditions = ()


class WeightSpec(Struct, frozen=True):
    name: str
    value: float
    range: tuple[float, float] | None = None  # what tuning may search


def _weight(name: str, value: Any, where: Where) -> WeightSpec:
    allowed = number(WEIGHTS[name].low, WEIGHTS[name].high)
    if not isinstance(value, dict):
        return WeightSpec(name, allowed(value, where))
    parts = entries(value, where, ("value", "range"))
    weight = WeightSpec(name, allowed(parts.get("value", WEIGHTS[name].default), where / "value"))
    if "range" not in parts:
        return weight
    low, high = pair_of(allowed, "[low, high]")(parts["range"], where / "range")
    if low > high:
        (where / "range").refuse("must be [low, high], in that order")
    return replace(weight, range=(low, high))


def _weights(value: Any, where: Where) -> tuple[WeightSpec, ...]:
    written = entries(value, where, WEIGHTS, "weight")
    return tuple(_weight(name, entry, where / name) for name, entry in written.items())


class ScriptSpec(Struct, frozen=True):
    name: Annotated[str, label]
    description: Annotated[str, text] = ""
    sneaks: Annotated[bool, flag] = False
    weights: Annotated[tuple[WeightSpec, ...], _weights] = ()
    priority: Annotated[tuple[RuleSpec, ...], list_of(struct_of(RuleSpec))] = ()

    def with_weight(self, name: str, value: Any, where: Where) -> "ScriptSpec":
        new = _weight(where.choose(name, WEIGHTS, "weight"), value, where)
        weights = {weight.name: weight for weight in self.weights}
        weights[new.name] = replace(new, range=new.range or weights.get(new.name, new).range)
        return replace(self, weights=tuple(weights.values()))

    def build(self) -> Script:
        rules = [Rule(rule.do, rule.when, rule.unless) for rule in self.priority]
        weights = {weight.name: weight.value for weight in self.weights}
        return Script(self.name, rules, weights, self.sneaks)


def read_script(path: Path) -> ScriptSpec:
    where = Where(str(path))
    script = revise(ScriptSpec(path.stem), read_file(path), where)
    if not script.priority:
        where.refuse("a script needs at least one [[priority]]")
    return script
