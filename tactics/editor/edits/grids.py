"""Writing signs into the map's grids, whose indent and blank rows stay as they are."""

from collections.abc import Iterable, Mapping

from tactics.editor.edits.contents import Contents, Square
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.legend import FLOOR, NAMED_SIGNS, OUTSIDE
from tactics.formats.parsing.legend import rows as read_rows

UNCHANGED = "."
_SPARE = "_,;!?@|<-0123456789"


def draw(contents: Contents, signs: Mapping[Square, str]) -> None:
    """A letter that is drawn over gives way to its square, wherever it is used."""
    signs = {square: sign for square, sign in signs.items() if contents.character(square) != sign}
    _pin_letters(contents, signs)
    imported, over = contents.map.imported, dict(signs)
    for (x, y), sign in signs.items():
        contents.rows[y] = contents.rows[y][:x] + sign + contents.rows[y][x + 1 :]
        if imported:
            under = imported.grid[y][x : x + 1] if imported.grid else "."
            if sign == under:
                over[x, y] = UNCHANGED
            elif sign == UNCHANGED:  # which over a file's map would let its own sign show
                over[x, y] = sign_for(contents, "floor", but=UNCHANGED)
    _write(contents, "grid", over, UNCHANGED if imported else OUTSIDE)


def shade(contents: Contents, squares: Iterable[Square], level: str) -> None:
    on_the_map = filter(contents.character, squares)
    _write(contents, "light", dict.fromkeys(on_the_map, level), UNCHANGED)


def sign_for(contents: Contents, name: str, but: str = "") -> str:
    """The character for a standard sign, which the legend may have given another meaning."""
    for character, symbol in contents.legend.items():
        if (
            symbol == NAMED_SIGNS[name]
            and character not in OUTSIDE + but
            and not character.isalpha()
        ):
            return character
    spare = next((each for each in _SPARE if each not in contents.legend), None)
    if spare is None:
        Where("").refuse(f"The legend has no character to spare for {name}.")
    contents.put(("map", "legend", spare), name)
    contents.legend[spare] = NAMED_SIGNS[name]
    return spare


def erase(contents: Contents, squares: Iterable[Square]) -> None:
    draw(contents, dict.fromkeys(squares, sign_for(contents, "floor")))


def is_bare(contents: Contents, square: Square) -> bool:
    return contents.symbol(square) == FLOOR and not contents.character(square).isalpha()


def resize(contents: Contents, width: int, height: int) -> None:
    """At the right and the bottom, so that every square keeps its place."""
    limits.check_size(width, height, Where("The map"))
    squares = ((x, y) for y in range(contents.height) for x in range(contents.width))
    _pin_letters(contents, {(x, y) for x, y in squares if x >= width or y >= height})
    for key, filler, added in (("grid", OUTSIDE, sign_for(contents, "floor")), ("light", ".", ".")):
        if grid := _Grid.of(contents, key):
            kept = [row.ljust(contents.width, filler)[:width] for row in grid.rows[:height]]
            grid.rows = [row.ljust(width, added) for row in kept + [""] * (height - len(kept))]
            contents.put(("map", key), grid.written())


def _pin_letters(contents: Contents, lost: Iterable[Square]) -> None:
    named = {square for square in lost if contents.character(square).isalpha()}
    for holder, key in contents.letters() if named else ():
        if len(squares := contents.squares(holder[key])) == 1 and squares[0] in named:
            holder[key] = list(squares[0])


def _write(contents: Contents, key: str, signs: Mapping[Square, str], filler: str) -> None:
    if not signs:
        return
    blank = f"{UNCHANGED * contents.width}\n" * contents.height
    grid = _Grid.of(contents, key) or _Grid(blank)
    if len(grid.rows) != contents.height:
        Where(key).refuse("has the wrong number of rows. Mend it in the text first.")
    for (x, y), sign in signs.items():
        grid.rows[y] = grid.rows[y][:x].ljust(x, filler) + sign + grid.rows[y][x + 1 :]
    contents.put(("map", key), grid.written())


class _Grid:
    def __init__(self, text: str) -> None:
        self._read = read_rows(text, Where("grid"))
        self.rows = list(self._read)
        self._lines = text.splitlines(keepends=True)
        self._numbers = [n for n, line in enumerate(self._lines) if line.strip()]
        first = self._lines[self._numbers[0]].rstrip()
        self._indent = first[: len(first) - len(self.rows[0])]

    @classmethod
    def of(cls, contents: Contents, key: str) -> "_Grid | None":
        text = contents.get("map", key)
        return cls(text) if isinstance(text, str) and text.strip() else None

    def written(self) -> str:
        lines = list(self._lines)
        for y, number in enumerate(self._numbers):
            if y >= len(self.rows):
                lines[number] = ""
            elif self.rows[y] != self._read[y]:
                end = lines[number][len(lines[number].rstrip()) :]
                lines[number] = self._indent + self.rows[y].rstrip() + end
        if more := self.rows[len(self._read) :]:
            last = self._numbers[-1]
            lines[last] = lines[last].removesuffix("\n") + "\n"
            lines[last] += "".join(f"{self._indent}{row}\n" for row in more)
        return "".join(lines)
