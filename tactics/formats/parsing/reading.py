"""Reading files as text, TOML or JSON, within limits, and saying why one cannot be read."""

import codecs
import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import InputError, Where, fold
from tactics.formats.parsing.schema import whole
from tactics.formats.parsing.thousands import decimal
from tactics.formats.parsing.toml_faults import toml_fault
from tactics.formats.parsing.versions import refuse_newer

_NOT_UTF8 = "is not UTF-8 text. Save it again with the encoding UTF-8."

_STRING_OR_COMMENT = re.compile(
    r"""(?s)("{3}|'{3}).*?(?:\1|\Z)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*'?|#[^\n]*"""
)
_DECIMAL = re.compile(r"(?<![\w.])\d++\.\d++(?![\w.])")
_LONG_KEY = re.compile(rf"\.(?:[ \t]*+[\w-]++[ \t]*+\.){{{limits.KEY_PARTS - 1}}}")


@contextmanager
def opening(where: Where) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        where.refuse(f"cannot be read: {error.strerror}")
    except UnicodeDecodeError:
        where.refuse(_NOT_UTF8)


@contextmanager
def _parsing(where: Where) -> Iterator[None]:
    """Python's own limits, which its parsers let through."""
    try:
        yield
    except InputError:
        raise
    except ValueError:
        where.refuse("holds a number with too many digits")
    except RecursionError:
        where.refuse("nests its brackets too deeply")


def read_text(path: Path, most: int = limits.FILE_CHARACTERS) -> str:
    where = Where(str(path))
    with opening(where), path.open(encoding="utf-8-sig") as file:
        content = file.read(most + 1)
    if len(content) > most:
        where.refuse(f"is longer than the limit of {most:,} characters")
    if not content.strip():
        where.refuse("is empty")
    return content


def unmarked(content: bytes, where: Where) -> memoryview:
    """For parsers that take bytes: without the byte order mark, and without a copy."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        where.refuse(_NOT_UTF8)
    text = memoryview(content)[len(codecs.BOM_UTF8) * content.startswith(codecs.BOM_UTF8) :]
    if not re.search(rb"\S", text):
        where.refuse("is empty")
    return text


def json_fault(error: Exception, content: bytes) -> str:
    """msgspec counts bytes, and editors count lines."""
    cause = str(error).removeprefix("JSON is malformed: ")
    if found := re.search(r"\(byte (\d+)\)", cause):
        at = int(found[1]) + len(codecs.BOM_UTF8) * content.startswith(codecs.BOM_UTF8)
        line, column = content.count(b"\n", 0, at) + 1, at - content.rfind(b"\n", 0, at)
        cause = cause.replace(found[0], f"(at line {line}, column {column})")
    return f"is not valid JSON: {cause}"


def read_json(path: Path, most_characters: int, most_values: int) -> Any:
    where = Where(str(path))
    content = read_text(path, most_characters)
    if sum(map(content.count, ",[{")) > most_values:
        where.refuse(f"holds more than the limit of {most_values:,} values")
    with _parsing(where):
        try:
            return json.loads(content)
        except json.JSONDecodeError as error:
            where.refuse(f"is not valid JSON: {error}")


def read_toml(path: Path, newest: int) -> dict[str, Any]:
    """A file's top-level table, less its `format`, which is 1 if it is left out."""
    return parse_toml(read_text(path), Where(str(path)), newest)


def parse_toml(content: str, where: Where, newest: int) -> dict[str, Any]:
    if len(content) > limits.FILE_CHARACTERS:
        where.refuse(f"is longer than the limit of {limits.FILE_CHARACTERS:,} characters")
    _check_bulk(content, where)
    with _parsing(where):
        try:
            document = tomllib.loads(content, parse_float=decimal)
        except tomllib.TOMLDecodeError as error:
            where.refuse(toml_fault(error, content, _STRING_OR_COMMENT.sub("", content)))
    if not document:
        where.refuse("is empty")

    for key in [key for key in document if fold(key) == "format"]:
        refuse_newer(whole(1, 10**6)(document.pop(key), where / "format"), newest, where)
    return document


def _check_bulk(content: str, where: Where) -> None:
    """Before parsing, which is slow by the value and quadratic in the parts of a dotted key."""
    bare = _STRING_OR_COMMENT.sub("s", content)
    if sum(map(bare.count, ",[")) > limits.FILE_VALUES:
        where.refuse(f"holds more than the limit of {limits.FILE_VALUES:,} values")
    if sum(map(_DECIMAL.sub("", bare).count, ".=")) > limits.FILE_KEYS:
        where.refuse(f"holds more than the limit of {limits.FILE_KEYS:,} keys")
    if _LONG_KEY.search(bare):
        where.refuse(f"has a dotted key of more than the limit of {limits.KEY_PARTS} parts")
