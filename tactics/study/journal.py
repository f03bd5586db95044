"""The outcomes of a tuning's races, kept so that it can run again without playing them.

Optuna's own storage is not used: its CMA-ES sampler unpickles what it finds there, which would let
a folder run code, and it does not restore its dice, so an interruption would change the result.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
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


class _Heading(msgspec.Struct):
    format: int
    inputs: dict[str, str] = {}


class _Race(msgspec.Struct):
    key: str
    outcomes: list[Annotated[str, msgspec.Meta(pattern="^[01]*$")]]


def digest(value: object) -> str:
    return sha256(msgspec.json.encode(value, enc_hook=repr, order="deterministic")).hexdigest()


def inputs_of(scenarios: Sequence[Scenario], **options: object) -> dict[str, str]:
    """All that a result depends on, by the name that a refusal gives it."""
    package = Path(__file__).parents[1]
    sources = [path for layer in _PLAYING_LAYERS for path in sorted(package.glob(f"{layer}/*.py"))]
    return {
        "scenarios, rules or scripts": digest([replace(each, file="") for each in scenarios]),
        "version of tactics": digest([path.read_text(encoding="utf-8") for path in sources]),
    } | {f"--{name}": digest(value) for name, value in options.items()}


class Journal:
    """A heading, then a line of JSON for each race."""

    def __init__(self, folder: Path, inputs: dict[str, str]) -> None:
        self._path = folder / "tuning.jsonl"
        self._where = Where(str(self._path))
        with self._refusing():
            folder.mkdir(parents=True, exist_ok=True)
            if not self._path.exists():
                heading = msgspec.json.encode(_Heading(FORMAT, inputs)).decode()
                write_files({self._path: heading + "\n"})
            content = self._path.read_bytes()
            whole = content[: content.rfind(b"\n") + 1]  # an interruption can cut the last line
            first, *lines = whole.decode("utf-8-sig").strip().split("\n")
            self._check(msgspec.json.decode(first, type=_Heading), inputs)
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
        with self._refusing(), self._path.open("ab") as file:
            file.write(msgspec.json.encode(race) + b"\n")

    def _check(self, heading: _Heading, inputs: dict[str, str]) -> None:
        if heading.format > FORMAT:
            self._where.refuse("was made by a newer version of tactics. Upgrade tactics.")
        if changed := [name for name in inputs if heading.inputs.get(name) != inputs[name]]:
            self._where.refuse(
                f"was made from different inputs ({'; '.join(changed)}). "
                "Repeat the first command, or give --resume another folder."
            )

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._where.refuse(f"cannot be used: {error.strerror}")
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            self._where.refuse("is damaged, or is not a tuning journal. Use another folder.")
