"""Agent scripts: a priority list of behaviours, and the weights that steer them."""

from collections.abc import Callable, Iterable
from os import PathLike, fspath
from pathlib import Path
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from tactics.ai.script.behaviours import BEHAVIOURS
from tactics.ai.script.conditions import CONDITIONS
from tactics.ai.script.runner import Rule, Script
from tactics.ai.weights import WEIGHTS
from tactics.engine.agent import Agent
from tactics.formats.parsing import versions
from tactics.formats.parsing.bundled import bundled, locate
from tactics.formats.parsing.errors import Where, fold
from tactics.formats.parsing.python_classes import (
    Code,
    blamed,
    names_python,
    plugin,
    read_code,
    require_hooks,
)
from tactics.formats.parsing.reading import read_toml
from tactics.formats.parsing.schema import (
    entries,
    flag,
    label,
    list_of,
    number,
    one_of,
    pair_of,
    revise,
    struct_of,
    text,
    unsigned,
)
from tactics.formats.parsing.thousands import unambiguous
from tactics.formats.parsing.writing import quoted

AgentSource = str | PathLike[str] | type[Agent]
_Conditions = Annotated[tuple[str, ...], list_of(one_of(CONDITIONS, "condition"))]


class RuleSpec(Struct, frozen=True):
    do: Annotated[str, one_of(BEHAVIOURS, "behaviour")]
    when: _Conditions = ()
    unless: _Conditions = ()


class WeightSpec(Struct, frozen=True):
    name: str
    value: float
    range: tuple[float, float] | None = None  # what tuning may search


def _weight(name: str, value: Any, where: Where) -> WeightSpec:
    allowed = unambiguous(number(WEIGHTS[name].low, WEIGHTS[name].high), unsigned)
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


class _PythonScript(Struct, frozen=True):
    """Stands in for a `Script`: the user's class makes the agents."""

    agent: Callable[[], Agent]


class ScriptSpec(Struct, frozen=True):
    name: Annotated[str, label]
    description: Annotated[str, text] = ""
    sneaks: Annotated[bool, flag] = False
    weights: Annotated[tuple[WeightSpec, ...], _weights] = ()
    priority: Annotated[tuple[RuleSpec, ...], list_of(struct_of(RuleSpec))] = ()
    code: Code | None = None  # a Python agent, in place of all the above

    def may(self, behaviour: str) -> bool:
        """A Python agent may do anything."""
        return self.code is not None or any(rule.do == behaviour for rule in self.priority)

    def with_weight(self, name: str, value: Any, where: Where) -> "ScriptSpec":
        if self.code:
            where.refuse(f"{self.name} is a Python agent, which has no weights")
        new = _weight(where.choose(name, WEIGHTS, "weight"), value, where)
        weights = {weight.name: weight for weight in self.weights}
        weights[new.name] = replace(new, range=new.range or weights.get(new.name, new).range)
        return replace(self, weights=tuple(weights.values()))

    def build(self) -> Script | _PythonScript:
        if self.code:
            return _PythonScript(self.code.load())
        rules = [Rule(rule.do, rule.when, rule.unless) for rule in self.priority]
        weights = {weight.name: weight.value for weight in self.weights}
        return Script(self.name, rules, weights, self.sneaks)


def read_script(path: Path) -> ScriptSpec:
    where = Where(str(path))
    script = revise(ScriptSpec(path.stem), read_toml(path, versions.AGENT), where)
    if not script.priority:
        where.refuse("a script needs at least one [[priority]]")
    return script


def read_agent(given: AgentSource, where: Where) -> ScriptSpec:
    """What an argument names: a script, or Python. Never for what a file names."""
    if not isinstance(given, (str, PathLike)):
        return _python_agent(read_code(given, Agent, where), where)
    name = text(fspath(given), where)
    if names_python(name):
        return _python_agent(read_code(name, Agent, where), where)
    if fold(name) not in bundled("agent") and (point := plugin(name, "agents")):
        return replace(_python_agent(read_code(point, Agent, where), where), name=point.name)
    return read_script(locate(name, "agent", Path(), where))


def _python_agent(code: Code, where: Where) -> ScriptSpec:
    require_hooks(code.load(), Agent, ("take_turn",), where)
    with blamed(code.file or code.name, where, code.file):
        sneaks = bool(code.load()().sneaks())
    return ScriptSpec(code.name, sneaks=sneaks, code=code)


def script_text(script: ScriptSpec, comments: Iterable[str] = ()) -> str:
    lines = [f"# {comment}" for comment in comments]
    lines += [
        f"format = {versions.AGENT}",
        f"name = {quoted(script.name)}",
        f"description = {quoted(script.description)}",
        f"sneaks = {quoted(script.sneaks)}",
        "",
        "[weights]",
    ]
    for weight in script.weights:
        value = _number(weight.value)
        if weight.range:
            value = f"{{ value = {value}, range = [{', '.join(map(_number, weight.range))}] }}"
        lines += [f"# {WEIGHTS[weight.name].meaning}", f"{weight.name} = {value}"]
    for rule in script.priority:
        lines += ["", "[[priority]]", f"do = {quoted(rule.do)}"]
        for key, names in (("when", rule.when), ("unless", rule.unless)):
            if names:
                lines.append(f"{key} = {quoted(names if len(names) > 1 else names[0])}")
    return "\n".join(lines) + "\n"


def _number(value: float) -> str:
    return repr(value).removesuffix(".0")
