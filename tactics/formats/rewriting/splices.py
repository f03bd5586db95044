"""One change to a TOML text: a value replaced, removed or added."""

import re
from typing import Any

from tactics.formats.rewriting.literals import key_literal, literal, roomy_literal
from tactics.formats.rewriting.spans import Keys, Span, Spans

_AFTER_AN_ENTRY = re.compile(r"((?:\s|#.*)*+,)?[ \t]*+(#.*)?(\n)?")


def replaced(text: str, keys: Keys, value: Any) -> str:
    span = Spans(text).by_keys.get(keys)
    if span is None or span.kind == "heading":
        return added(removed(text, keys), keys, value)
    start, end = span.value
    written = roomy_literal(value, text[start:end]) if span.kind == "line" else literal(value)
    return text[:start] + written + text[end:]


def made_a_list(text: str, keys: Keys) -> str:
    """A lone table under a heading becomes a list of one, with its comments."""
    span = Spans(text).by_keys[keys]
    doubled = re.sub(r"\[.*?\]", r"[\g<0>]", text[span.start : span.end], count=1)
    return text[: span.start] + doubled + text[span.end :]


def removed(text: str, keys: Keys) -> str:
    """A comment goes only with its own line."""
    while found := Spans(text).within(keys):
        if found[0].kind == "entry":
            text = _without_entry(text, found[0])
            if found[0].keys == keys:
                break  # in a list, the next has taken its number
            continue
        for span in reversed([span for span in found if span.kind != "entry"]):
            spaced = span.kind == "heading" and text.endswith("\n\n", 0, span.start)
            text = text[: span.start - spaced] + text[span.end :]
        break
    return text


def _without_entry(text: str, span: Span) -> str:
    after = _AFTER_AN_ENTRY.match(text, span.end)
    assert after
    line = text.rfind("\n", 0, span.start) + 1
    if not text[line : span.start].strip() and after[3] and "\n" not in (after[1] or ""):
        return text[:line] + text[after.end() :]
    if after[1]:
        return text[: span.start] + after[1][:-1].lstrip(" ") + text[after.end(1) :].lstrip(" ")
    before = text[: span.start].rstrip(" ")
    return before.removesuffix(",") + text[span.end :]


def added(text: str, keys: Keys, value: Any) -> str:
    """Into a list, it goes before the entry that has that number."""
    spans = Spans(text)
    owner = next(
        spans.by_keys[keys[:n]] for n in range(len(keys))[::-1] if keys[:n] in spans.by_keys
    )
    if owner.kind != "heading":
        return _with_entry(text, spans, owner, keys, value)
    if isinstance(keys[-1], int):
        return _with_tables(text, spans, keys[:-1], [value], keys[-1])
    rows = isinstance(value, list) and value and all(isinstance(row, dict) for row in value)
    if (rows and len(keys) <= 2) or (isinstance(value, dict) and len(keys) == 1):
        return _with_tables(text, spans, keys, value, 0)
    kin = [span for span in spans.within(keys[:-1]) if span.kind == "line"]
    lines = [span for span in kin if len(span.owner) < len(keys)]
    if not lines and owner.keys != keys[:-1] and spans.within(keys[:-1]):
        return _with_tables(text, spans, keys[:-1], {keys[-1]: value}, 0)
    last = lines[-1] if lines else owner
    at = last.end if lines or owner.keys == keys[:-1] else owner.value[1]
    name = _dotted(spans, keys, len(last.owner))
    return f"{text[:at]}{_indent(text, last.start)}{name} = {roomy_literal(value)}\n{text[at:]}"


def _with_entry(text: str, spans: Spans, owner: Span, keys: Keys, value: Any) -> str:
    entries = [span for span in spans.within(owner.keys) if span.owner == owner.keys]
    number, written = keys[-1], literal(value)
    if isinstance(number, str):
        number, written = len(entries), f"{_dotted(spans, keys, len(owner.keys))} = {written}"
    if not entries:
        at = owner.value[0] + 1
        return (
            text[:at] + (f" {written} " if text[at - 1 : at + 1] == "{}" else written) + text[at:]
        )
    beside = entries[min(number, len(entries) - 1)]
    line = text.rfind("\n", 0, beside.start) + 1
    indent, after = text[line : beside.start], _AFTER_AN_ENTRY.match(text, beside.end)
    assert after
    alone = not indent.strip() and after[3]
    if number < len(entries):
        gap = f"\n{indent}" if alone else " "
        return f"{text[: beside.start]}{written},{gap}{text[beside.start :]}"
    if not alone:
        return f"{text[: beside.end]}, {written}{text[beside.end :]}"
    rest = "," * (not after[1]) + text[beside.end : after.end()]
    return f"{text[: beside.end]}{rest}{indent}{written},\n{text[after.end() :]}"


def _with_tables(text: str, spans: Spans, keys: Keys, value: Any, number: int) -> str:
    """After the last of their kind or else of their parent's, and before any comment below it."""
    name = _dotted(spans, keys, 0)
    heading, tables = (f"[[{name}]]", value) if isinstance(value, list) else (f"[{name}]", [value])
    written = "".join(
        f"\n{heading}\n" + "".join(f"{key_literal(k)} = {roomy_literal(v)}\n" for k, v in t.items())
        for t in tables
    )
    if not number and (first := spans.by_keys.get((*keys, 0))):
        return f"{text[: first.start]}{written[1:]}\n{text[first.start :]}"
    before = spans.within((*keys, number - 1) if number else keys[:-1]) or spans.all
    last = max(span.start for span in before)
    at = [span for span in spans.all if span.kind == "heading" and span.start <= last][-1].value[1]
    return text[:at] + written + text[at:]


def _dotted(spans: Spans, keys: Keys, skipped: int) -> str:
    return ".".join(
        spans.spelt.get(keys[: n + 1]) or key_literal(key)
        for n, key in enumerate(keys)
        if n >= skipped and isinstance(key, str)
    )


def _indent(text: str, start: int) -> str:
    line = text[start : text.find("\n", start)]
    return line[: len(line) - len(line.lstrip(" \t"))]
