"""The fields of a form, made from the schema that reads the same keys from a file."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

from msgspec import Struct, structs

from tactics.formats.parsing.schema import ListOf, OneOf, Reader, flag, label, readers, text
from tactics.formats.parsing.values import LIGHTS, dice, light_source, percent
from tactics.formats.rewriting.document import Table


@dataclass
class Field:
    """`usual` holds while nothing is written. A group has one row of `parts`, and rows many.

    A "value" is typed as `--set` takes it, and a "text" is never taken for anything else.
    """

    key: str
    kind: str  # flag, choice, choices, text, value, square, group or rows
    own: Any = None
    usual: Any = None
    choices: list[str] = field(default_factory=list)
    parts: list[list["Field"]] = field(default_factory=list)

    @property
    def value(self) -> Any:
        return self.usual if self.own is None else self.own


def fields_of(schema: type[Struct], own: Any, usual: Mapping[str, Any]) -> Iterator[Field]:
    written = own if isinstance(own, dict) else {}
    for each in structs.fields(schema):
        if read := readers(schema).get(each.name):
            default = None if each.required else as_written(each.default, read)
            kind = each.type.__origin__
            yield _field(
                each.name, read, kind, written.get(each.name), usual.get(each.name, default)
            )


def _field(key: str, read: Reader[Any], kind: Any, own: Any, usual: Any) -> Field:
    made = Field(
        key, "text" if read in (label, text) else "flag" if read is flag else "value", own, usual
    )
    inner = next(filter(_is_schema, get_args(kind)), None)
    if isinstance(read, OneOf):
        made.kind, made.choices = "choice", list(read.known)
    elif isinstance(read, ListOf) and isinstance(read.read, OneOf):
        made.kind, made.choices = "choices", list(read.read.known)
    elif read is light_source:
        made.kind, made.choices = "choice", list(LIGHTS)
    elif _is_schema(kind):
        made.kind, made.parts = "group", [_row(kind, own, usual)]
    elif isinstance(read, ListOf) and inner and key == "attacks":
        rows = made.value if isinstance(made.value, list) else [made.value]
        made.kind = "rows"
        made.parts = [
            _row(inner, None, row) if own is None else _row(inner, row, {}) for row in rows
        ]
    return made


def _row(schema: type[Struct], own: Any, usual: Any) -> list[Field]:
    """A table of one's own replaces the whole of the usual one."""
    return list(fields_of(schema, own, usual if own is None and isinstance(usual, dict) else {}))


def _is_schema(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


def as_table(struct: Struct) -> Table:
    """What a file would say to make it."""
    known = readers(type(struct))
    return {
        each.name: as_written(value, known[each.name])
        for each in structs.fields(struct)
        if each.name in known and (value := getattr(struct, each.name)) != each.default
    }


def as_written(value: Any, read: Reader[Any] | None) -> Any:
    if read is dice:
        count, sides, bonus = value
        return f"{count}d{sides}{bonus:+}".removesuffix("+0") if count else bonus
    if read is percent:
        return f"{value}%"
    if read is light_source:
        return next((name for name, radii in LIGHTS.items() if radii == value), list(value))
    if isinstance(value, Struct):
        return as_table(value)
    return [as_written(part, None) for part in value] if isinstance(value, tuple) else value
