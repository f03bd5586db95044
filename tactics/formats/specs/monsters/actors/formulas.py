"""Foundry's formulas, such as "1d8 + @mod" or "max(1, @abilities.cha.mod)"."""

import ast
import math
import operator
import re
from collections.abc import Callable
from typing import Any

_LONGEST = 400  # characters, with its references filled in
_MOST = 1e6
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    **{"floor": math.floor, "ceil": math.ceil, "round": round},
    **{"abs": abs, "min": min, "max": max},
}
_REFERENCE = re.compile(r"@(\w+(?:[.-][a-zA-Z]\w*)*)")
# With any rerolls, as in 2d6r<3. Its count may be a sum in brackets.
_DICE = re.compile(r"(?<![\w)])(\d*|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))d(\d+)[a-z<>=\d]*")


class FormulaError(ValueError):
    """It is no formula that we can work out."""


def rolled(formula: Any, look_up: Callable[[str], Any]) -> tuple[list[tuple[int, int]], int]:
    """Its dice, by count and sides, and what is added to them."""
    text = str(formula or 0)
    while len(text) <= _LONGEST and _REFERENCE.search(text):
        text = _REFERENCE.sub(lambda found: _term(str(look_up(found[1]) or 0)), text)
    if len(text) > _LONGEST:
        raise FormulaError(formula)
    text = re.sub(r"\[[^\[\]]*\]", "", text)  # flavour
    dice = [(_number(count or "1"), _number(sides)) for count, sides in _DICE.findall(text)]
    if re.search(r"[*/-]\W*@|@\W*[*/]", _DICE.sub("@", text)):
        raise FormulaError(formula)
    return dice, _number(_DICE.sub("0", text))


def _term(value: str) -> str:
    return value if value.isalnum() else f"({value})"


def _number(text: str) -> int:
    try:
        value = _value(ast.parse(text.strip() or "0", mode="eval").body)
    except (SyntaxError, ValueError, TypeError, KeyError, ArithmeticError, RecursionError):
        raise FormulaError(text) from None
    if not abs(value) <= _MOST:
        raise FormulaError(text)
    return math.floor(value)


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int(value) | float(value)):
            return value
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](_value(left), _value(right))
        case ast.UnaryOp(sign, operand):
            return _OPERATORS[type(sign)](_value(operand))
        case ast.Call(ast.Name(name), arguments):
            return _FUNCTIONS[name](*map(_value, arguments))
    raise ValueError
