"""Says what is wrong with a line of TOML, for someone who has never written any."""

import re
import unicodedata

_GRID = "A grid goes between two lines of three plain apostrophes: '''"
_THOUSANDS = "Write thousands with no separator, as in 1000, and a square as [x, y]"
# The first that fits wins: a pattern for the parser's words, one for the line, and the advice.
_ADVICE = (
    ("Expected \"'''\"", "", f"A grid is never closed. {_GRID}"),
    ("Cannot declare", r"\[[^[]", "It comes twice. Each of several takes two brackets: [[unit]]"),
    ("Cannot overwrite", "", "It is already set in this table. Is a heading missing above it?"),
    ("", r"""(grid|light)\s*=\s*(["'`]|```)?$""", _GRID),
    ("hex value|Unescaped", r".*\\", "Write a path with / in place of \\"),
    ("", r"//|;|--", "A comment begins with #"),
    ("", r"[\w.-]+\s*:", "Write = in place of the colon"),
    ("", r"[^=]*=\s*(?i:true|false|yes|no)\s*(#|$)", "Write true or false, in small letters"),
    ("", r"[^=]*=\s*\d{1,3}([,. ]\d{3})+\s*(#|$)", _THOUSANDS),
    ("", r"[^=]*=\s*\(?\d+\s*,\s*\d+\)?\s*(#|$)", "A square is written [x, y]"),
    ("Unclosed array", "", "Put commas between a list's entries, and ] after the last"),
    ("Invalid value|Expected newline", r"[^=]*=[^\"'#]*[^\W\d]", 'Words need quotes: "like this"'),
    ("Expected '='", r"\w+ +\w.*=", "Join the words of a key with _"),
)


def toml_fault(error: Exception, content: str, bare: str) -> str:
    """`bare` is the content without its strings and comments."""
    cause, line = f"is not valid TOML: {error}", ""
    if found := re.search(r"\(at line (\d+),", str(error)):
        line = content.split("\n", int(found[1]))[int(found[1]) - 1].strip()[:200]
        cause += f" in `{line if len(line) <= 60 else line[:57] + '...'}`" if line else ""
    # Text pasted from a page or a word processor looks right, and is not.
    if typeset := re.search("[\xa0\u2018\u2019\u201c\u201d]", bare):
        return f"{cause}. Retype each {unicodedata.name(typeset[0]).lower()} as a plain one."
    for words, pattern, advice in _ADVICE:
        if re.search(words, str(error)) and re.match(pattern, line):
            return f"{cause}. {advice}"
    return cause
