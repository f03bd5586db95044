"""The outcomes of a tuning's races, kept so that it can run again without playing them.

Optuna's own storage is not used: its CMA-ES sampler unpickles what it finds there, which would let
a folder run code, and it does not restore its dice, so an interruption would change the result.
"""

from pathlib import Path
from typing import Annotated

import msgspec

from tactics.formats.parsing import versions
from tactics.formats.parsing.errors import Where
from tactics.study.execution.stored import begin, check_heading, refusing


class _Race(msgspec.Struct):
    key: str
    outcomes: list[Annotated[str, msgspec.Meta(pattern="^[01]*$")]]


class Journal:
    """A heading, then a line of JSON for each race. Its folder must be `claimed`."""

    def __init__(self, folder: Path, inputs: dict[str, str]) -> None:
        self._path = folder / "tuning.jsonl"
        self._where = Where(str(self._path))
        with refusing(self._where, "tuning journal"):
            begin(self._path, versions.JOURNAL, inputs)
            content = self._path.read_bytes()
            whole = content[: content.rfind(b"\n") + 1]  # an interruption can cut the last line
            first, *lines = whole.decode("utf-8-sig").strip().split("\n")
            check_heading(first, versions.JOURNAL, inputs, self._where)
            races = (msgspec.json.decode(line, type=_Race) for line in lines if line.strip())
            self._races = {race.key: race.outcomes for race in races}
            with self._path.open("r+b") as file:
                file.truncate(len(whole))

    def recall(self, key: str, lengths: list[int]) -> list[list[int]] | None:
        if key not in self._races:
            return None
        if list(map(len, self._races[key])) != lengths:
            self._where.refuse("is damaged: a race has the wrong number of battles")
        return [list(map(int, row)) for row in self._races[key]]

    def keep(self, key: str, outcomes: list[list[int]]) -> None:
        race = _Race(key, ["".join(map(str, row)) for row in outcomes])
        with refusing(self._where, "tuning journal"), self._path.open("ab") as file:
            file.write(msgspec.json.encode(race) + b"\n")
