"""Makes units of a scene's tokens, with a stat block for each where one can be found."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from tactics.engine.model.creature import SIZES
from tactics.formats.imports.model import ImportedMap, ImportedToken
from tactics.formats.parsing import limits
from tactics.formats.parsing.bundled import bundled
from tactics.formats.parsing.errors import InputError, Where, fold, printable, shown
from tactics.formats.specs.monsters.books import MonsterFile
from tactics.formats.starters.survey import Survey

# A team, an agent, and a creature for a token that has none.
_PARTS = {
    "party": ("intruders", "ghost", "rogue"),
    "hostile": ("guards", "sentry", "guard"),
    "neutral": ("guards", "servant", "commoner"),
}


class TokenUnit(NamedTuple):
    square: int
    keys: dict[str, Any]  # all but `at` and `creature`
    creature: str | tuple[Path, str]  # a bundled name, or a file and what follows its #
    stands_in_for: str = ""


class TokenCast:
    """The party is the friendly tokens: only those linked to an actor, if any are."""

    def __init__(self, on: ImportedMap, survey: Survey, books: list[Path], where: Where) -> None:
        self._books = {path: MonsterFile(path) for path in books} if on.tokens else {}
        if on.tokens:
            self._books |= dict(_exports(Path(where.source).parent))
        self._ids: Counter[str] = Counter()
        self.party: list[TokenUnit] = []
        self.household: list[TokenUnit] = []
        self.left_out: list[str] = []
        self.linked = linked = any(token.linked and token.side == "friendly" for token in on.tokens)
        taken: set[int] = set()
        for token in on.tokens:
            part = "party" if token.side == "friendly" else token.side
            square = _footing(survey, on.square(token.at), taken)
            full = len(taken) >= limits.UNITS - 10
            if square is None or full or (part == "party" and linked and not token.linked):
                self.left_out.append(shown(next(iter(token.names), "")))
            else:
                taken.add(square)
                unit = self._unit(token, part, square)
                (self.party if part == "party" else self.household).append(unit)

    def _unit(self, token: ImportedToken, part: str, square: int) -> TokenUnit:
        team, agent, stand_in = _PARTS[part]
        names = [re.sub(r"[\s#(-]*\d+\)?$", "", name).strip() or name for name in token.names]
        stem = id_from(names[0]) if names else ""
        if stem in ("", "guards", "intruders") or (stem == "rogue" and part != "party"):
            stem = f"{part}-{stem}".rstrip("-")  # or it could be taken for a team, or for our rogue
        self._ids[stem] += 1
        number = self._ids[stem] if self._ids[stem] > 1 else ""
        keys: dict[str, Any] = {"id": f"{stem}{number}", "team": team, "agent": agent}
        if names and " " in names[0]:
            keys["name"] = f"{printable(names[0])[:100]} {number}".strip()
        if part == "party" and self.party:
            keys["follow"] = self.party[0].keys["id"]
        if token.light[1]:
            keys["light"] = list(token.light)
        if token.view_angle:
            keys |= {"view_angle": token.view_angle, "facing": token.facing}
        if token.conditions:
            keys["conditions"] = list(token.conditions)
        if found := self._stat_block([token.actor, *token.names, *names]):
            return TokenUnit(square, keys, found)
        if token.span > 1:
            keys["size"] = SIZES[token.span + 1]
        return TokenUnit(square, keys, stand_in, shown(next(iter(names), "")))

    def _stat_block(self, names: Iterable[str]) -> str | tuple[Path, str]:
        for name in filter(None, names):
            for path, book in self._books.items():
                if found := book.called(name) or book.names() * path.stem.endswith(f"-{name}"):
                    return path, found[0] if len(book.names()) > 1 else ""
        return next((fold(name) for name in names if fold(name) in bundled("creature")), "")


def id_from(name: str) -> str:
    """Its words alone, so that a number can be added."""
    return "-".join(re.findall(r"[^\W\d_]+", name.lower()))[:40]


def _exports(folder: Path) -> Iterator[tuple[Path, MonsterFile]]:
    """The actors beside a scene. The names that Foundry gives their files end in their ids."""
    for path in sorted(folder.glob("fvtt-Actor-*.json")):
        try:
            book = MonsterFile(path)
            book.creature("", Where(str(path)))
            yield path, book
        except InputError as error:
            Where("").warn(f"{error} It is not used for any token.")


def _footing(survey: Survey, square: int, taken: set[int]) -> int | None:
    """Tokens may share a square, and units may not."""
    if not survey.board.standable(square):
        return None
    return next((each for each in survey.flood(square, 2, "none") if each not in taken), None)
