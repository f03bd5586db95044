"""A file's byte order mark and line ends, put back on a text that was edited without them."""

import codecs
from collections import Counter
from difflib import SequenceMatcher


def plain(content: bytes) -> str:
    return content.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")


def encoded(text: str, like: bytes) -> bytes:
    """Each line that `like` has too keeps its end, and the others take the commonest."""
    mark = codecs.BOM_UTF8 * like.startswith(codecs.BOM_UTF8)
    old = like.removeprefix(mark).splitlines(keepends=True)
    bare = [line.rstrip(b"\r\n") for line in old]
    ends = [line[len(start) :] for line, start in zip(old, bare, strict=True)]
    kinds = Counter(filter(None, ends))
    *lines, last = text.encode().split(b"\n")
    chosen = [max(kinds, key=kinds.__getitem__, default=b"\n")] * len(lines)
    if len(kinds) > 1:
        for was, now, count in SequenceMatcher(None, bare, lines).get_matching_blocks():
            for n in range(count):
                chosen[now + n] = ends[was + n] or chosen[now + n]
    return mark + b"".join(line + end for line, end in zip(lines, chosen, strict=True)) + last
