"""The outcomes of a tuning's races, kept so that it can run again without playing them.

Optuna's own storage is not used: its CMA-ES sampler unpickles what it finds there, which would let
a folder run code, and it does not restore its dice, so an interruption would change the result.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec.structs import replace

from tactics.formats.errors import Where
from tactics.formats.scenario import Scenario
from tactics.formats.schema import FORMAT
from tactics.formats.writing import write_files

_PLAYING_LAYERS = ("world", "engine", "rules", "ai")


class Heading(msgspec.Struct):
    format: int
    inputs: dict[str, str] = {}

    def check(self, inputs: dict[str, str], where: Where) -> None:
        if self.format > FORMAT:
            where.refuse("was made by a newer version of tactics. Upgrade tactics.")
        if changed := [name for name in inputs if self.inputs.get(name) != inputs[name]]:
            where.refuse(
                f"was made from different inputs ({'; '.join(changed)}). "
                "Repeat the first command, or give --resume another folder."
            )


class _Race(msgspec.Struct):
    key: str
    outcomes: list[Annotated[str, msgspec.Meta(pattern="^[01]*$")]]


def digest(value: object) -> str:
    return sha256(msgspec.json.encode(value, enc_hook=repr, order="deterministic")).hexdigest()


@cache
def engine_version() -> str:
    package = Path(__file__).parents[1]
    sources = [path for layer in _PLAYING_LAYERS for path in sorted(package.glob(f"{layer}/*.py"))]
    return digest([path.read_text(encoding="utf-8") for path in sources])


def inputs_of(scenarios: Sequence[Scenario], **options: object) -> dict[str, str]:
    """All that a result depends on, by the name that a refusal gives it."""
    return {
        "scenarios, rules or scripts": digest([replace(each, file="") for each in scenarios]),
        "version of tactics": engine_version(),
    } | {f"--{name}": digest(value) for name, value in options.items()}


class Journal:
    """A heading, then a line of JSON for each race."""

    def __init__(self, folder: Path, inputs: dict[str, str]) -> None:
        self._path = folder / "tuning.jsonl"
        self._where = Where(str(self._path))
        with refusing(self._where, "tuning journal"):
            folder.mkdir(parents=True, exist_ok=True)
            if not self._path.exists():
                heading = msgspec.json.encode(Heading(FORMAT, inputs)).decode()
                write_files({self._path: heading + "\n"})
            content = self._path.read_bytes()
            whole = content[: content.rfind(b"\n") + 1]  # an interruption can cut the last line
            first, *lines = whole.decode("utf-8-sig").strip().split("\n")
            msgspec.json.decode(first, type=Heading).check(inputs, self._where)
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


@contextmanager
def refusing(where: Where, kind: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        where.refuse(f"cannot be used: {error.strerror}")
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        where.refuse(f"is damaged, or is not a {kind}. Use another folder.")
