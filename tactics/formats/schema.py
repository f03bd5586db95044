"""Turns TOML tables into frozen structs.

A field's annotation carries a reader: a function that takes what the user wrote and its place,
and returns the clean value or refuses. Files and `--set` go through the same readers.
"""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec

from tactics.formats import limits
from tactics.formats.errors import Where, shown

FORMAT = 1

_STRING_OR_COMMENT = re.compile(
    r"""(?s)("{3}|'{3}).*?(?:\1|\Z)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*'?|#[^\n]*"""
)
_DECIMAL = re.compile(r"(?<![\w.])\d++\.\d++(?![\w.])")
_LONG_KEY = re.compile(rf"\.(?:[ \t]*+[\w-]++[ \t]*+\.){{{limits.KEY_PARTS - 1}}}")

T = TypeVar("T")
S = TypeVar("S", bound=msgspec.Struct)
Reader = Callable[[Any, Where], T]


def read_text(path: Path, most: int = limits.FILE_CHARACTERS) -> str:
    where = Where(str(path))
    try:
        with path.open(encoding="utf-8-sig") as file:
            content = file.read(most + 1)
    except OSError as error:
        where.refuse(f"cannot be read: {error.strerror}")
    except UnicodeDecodeError:
        where.refuse("is not UTF-8 text. Save it again with the encoding UTF-8.")
    if len(content) > most:
        where.refuse(f"is longer than the limit of {most:,} characters")
    return content


def _check_bulk(content: str, where: Where) -> None:
    """Before parsing, which is slow by the value and quadratic in the parts of a dotted key."""
    bare = _STRING_OR_COMMENT.sub("s", content)
    if sum(map(bare.count, ",[")) > limits.FILE_VALUES:
        where.refuse(f"holds more than the limit of {limits.FILE_VALUES:,} values")
    if sum(map(_DECIMAL.sub("", bare).count, ".=")) > limits.FILE_KEYS:
        where.refuse(f"holds more than the limit of {limits.FILE_KEYS:,} keys")
    if _LONG_KEY.search(bare):
        where.refuse(f"has a dotted key of more than the limit of {limits.KEY_PARTS} parts")


def _typeset(content: str) -> str:
    """Text pasted from a page or a word processor looks right, and is not."""
    found = re.search("[\xa0\u2018\u2019\u201c\u201d]", _STRING_OR_COMMENT.sub("", content))
    return f". Retype each {unicodedata.name(found[0]).lower()} as a plain one." if found else ""


def read_file(path: Path) -> dict[str, Any]:
    """A file's top-level table, less its `format`."""
    where = Where(str(path))
    content = read_text(path)
    _check_bulk(content, where)
    try:
        document = tomllib.loads(content)
    except tomllib.TOMLDecodeError as error:
        where.refuse(f"is not valid TOML: {error}{_typeset(content)}")
    except ValueError:
        where.refuse("holds a number with too many digits")
    except RecursionError:
        where.refuse("nests its brackets too deeply")
    if not document:
        where.refuse("is empty")

    # A newer file's other keys may mean nothing to us, so its format is judged first.
    for key in [key for key in document if key.lower() == "format"]:
        version = whole(1, 10**6)(document.pop(key), where / "format")
        if version > FORMAT:
            (where / "format").refuse(
                f"{version} is newer than this version of tactics, which reads {FORMAT}. "
                "Upgrade tactics."
            )
    return document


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
        key = where.choose(written, keys, kind)
        if key in found:
            where.refuse(f"{shown(key)} is given twice")
        found[key] = entry
    return found


def convert(value: Any, where: Where, schema: type[S], **filled_in: Any) -> S:
    fields = _read_fields(value, where, schema) | filled_in
    for name in _required(schema):
        if name not in fields:
            where.refuse(f"{shown(name)} is missing")
    return schema(**fields)


def revise(struct: S, changes: Mapping[str, Any], where: Where) -> S:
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
            return msgspec.convert(clean, kind, strict=False)
        except (msgspec.ValidationError, UnicodeEncodeError):  # JSON allows half a character
            where.refuse(f"must be {description}, not {shown(value)}")

    return read


def unsigned(written: str) -> str:
    """A number without its plus sign, and with a typeset minus made plain."""
    return written.strip().removeprefix("+").replace("\N{MINUS SIGN}", "-")


def whole(low: int, high: int) -> Reader[int]:
    kind = Annotated[int, msgspec.Meta(ge=low, le=high)]
    return checked(kind, f"a whole number from {low:,} to {high:,}", unsigned)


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


def one_of(known: Collection[str], kind: str) -> Reader[str]:
    return lambda value, where: where.choose(label(value, where), known, kind)


def struct_of(schema: type[S]) -> Reader[S]:
    return lambda value, where: convert(value, where, schema)


def list_of(read: Reader[T], most: int = limits.LIST_LENGTH) -> Reader[tuple[T, ...]]:
    """A lone value counts as a list of one. Messages number the entries from 1."""

    def read_all(value: Any, where: Where) -> tuple[T, ...]:
        if not isinstance(value, (list, tuple)):
            return (read(value, where),)
        if len(value) > most:
            where.refuse(f"has {len(value):,} entries; the limit is {most:,}")
        return tuple(read(entry, where.item(n)) for n, entry in enumerate(value, 1))

    return read_all


def pair_of(read: Reader[T], description: str) -> Reader[tuple[T, T]]:
    both = checked(tuple[Any, Any], description)

    def read_pair(value: Any, where: Where) -> tuple[T, T]:
        first, second = both(value, where)
        return read(first, where), read(second, where)

    return read_pair
