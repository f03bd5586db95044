"""Turns TOML tables into frozen structs.

A field's annotation carries a reader: a function that takes what the user wrote and its place,
and returns the clean value or refuses. Files and `--set` go through the same readers.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Generic, TypeVar

import msgspec

from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, shown
from tactics.formats.parsing.thousands import unambiguous

_T = TypeVar("_T")
_S = TypeVar("_S", bound=msgspec.Struct)
Reader = Callable[[Any, Where], _T]


@cache
def readers(schema: type[msgspec.Struct]) -> dict[str, Reader[Any]]:
    """The fields that users may write. Those without a reader are filled in by the program."""
    return {
        field.name: field.type.__metadata__[0]
        for field in msgspec.structs.fields(schema)
        if hasattr(field.type, "__metadata__")
    }


@cache
def _required(schema: type[msgspec.Struct]) -> list[str]:
    return [field.name for field in msgspec.structs.fields(schema) if field.required]


def entries(value: Any, where: Where, keys: Collection[str], kind: str = "key") -> dict[str, Any]:
    """A table under the right spellings of its keys."""
    found: dict[str, Any] = {}
    for written, entry in table(value, where).items():
        key = written if written in keys else where.about(written).choose(written, keys, kind)
        if key in found:
            where.refuse(f"{shown(key)} is given twice")
        found[key] = entry
    return found


def convert(value: Any, where: Where, schema: type[_S], **filled_in: Any) -> _S:
    fields = _read_fields(value, where, schema) | filled_in
    for name in _required(schema):
        if name not in fields:
            where.refuse(f"{shown(name)} is missing")
    return schema(**fields)


def revise(struct: _S, changes: Mapping[str, Any], where: Where) -> _S:
    return msgspec.structs.replace(struct, **_read_fields(changes, where, type(struct)))


def _read_fields(value: Any, where: Where, schema: type[msgspec.Struct]) -> dict[str, Any]:
    known = readers(schema)
    return {
        key: known[key](entry, where / key) for key, entry in entries(value, where, known).items()
    }


def checked(kind: Any, description: str, tidy: Callable[[str], str] = str.strip) -> Reader[Any]:
    """A reader of anything that msgspec can make a `kind` of, "7" for 7 included."""

    def read(value: Any, where: Where) -> Any:
        try:
            clean = tidy(value) if isinstance(value, str) else value
            clean = float(clean) if isinstance(clean, float) else clean  # msgspec takes no subclass
            return msgspec.convert(clean, kind, strict=False)
        except (msgspec.ValidationError, UnicodeEncodeError):  # JSON allows half a character
            where.refuse(f"must be {description}, not {shown(value)}")

    return read


def unsigned(written: str) -> str:
    """A number without its plus sign, and with a typeset minus made plain."""
    return written.strip().removeprefix("+").replace("\N{MINUS SIGN}", "-")


def amount(kind: Any, description: str, tidy: Callable[[str], str] = unsigned) -> Reader[Any]:
    """A reader of a number that people count up to, and so may write in thousands."""
    return unambiguous(checked(kind, description, tidy), tidy)


def whole(low: int, high: int) -> Reader[int]:
    kind = Annotated[int, msgspec.Meta(ge=low, le=high)]
    return amount(kind, f"a whole number from {low:,} to {high:,}")


def number(low: float, high: float) -> Reader[float]:
    kind = Annotated[float, msgspec.Meta(ge=low, le=high)]
    return checked(kind, f"a number from {low:g} to {high:g}", unsigned)


table: Reader[dict[str, Any]] = checked(dict[str, Any], "a table of keys and values")
flag: Reader[bool] = checked(bool, "true or false")
text: Reader[str] = checked(str, "text in quotes")
label: Reader[str] = checked(
    Annotated[str, msgspec.Meta(min_length=1, max_length=limits.NAME_CHARACTERS)],
    f"a name in quotes, of 1 to {limits.NAME_CHARACTERS} characters",
)


@dataclass(frozen=True, eq=False)
class OneOf:
    """A reader that forms can ask for its choices."""

    known: Collection[str]
    kind: str

    def __call__(self, value: Any, where: Where) -> str:
        return where.choose(label(value, where), self.known, self.kind)


@dataclass(frozen=True, eq=False)
class ListOf(Generic[_T]):
    """A lone value counts as a list of one. Messages number the entries from 1."""

    read: Reader[_T]
    most: int

    def __call__(self, value: Any, where: Where) -> tuple[_T, ...]:
        if not isinstance(value, (list, tuple)):
            return (self.read(value, where),)
        if len(value) > self.most:
            where.refuse(f"has {len(value):,} entries; the limit is {self.most:,}")
        return tuple(self.read(entry, where.item(n)) for n, entry in enumerate(value, 1))


def one_of(known: Collection[str], kind: str) -> Reader[str]:
    return OneOf(known, kind)


def struct_of(schema: type[_S]) -> Reader[_S]:
    return lambda value, where: convert(value, where, schema)


def list_of(read: Reader[_T], most: int = limits.LIST_LENGTH) -> Reader[tuple[_T, ...]]:
    return ListOf(read, most)


def pair_of(read: Reader[_T], description: str) -> Reader[tuple[_T, _T]]:
    both = checked(tuple[Any, Any], description)

    def read_pair(value: Any, where: Where) -> tuple[_T, _T]:
        first, second = both(value, where)
        return read(first, where), read(second, where)

    return read_pair
