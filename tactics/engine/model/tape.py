"""One list of a class's changing fields serves to record them and to restore them."""

from typing import Final, TypeVar, cast, final

from librt.vecs import vec
from mypy_extensions import i64, u8

T = TypeVar("T")


@final
class Tape:
    """A class's `exchange` passes each such field through it: `self.hp = tape.keep(self.hp)`.

    A blank tape records, and gives each value back. One made of `recorded` values gives those.
    """

    def __init__(self, recorded: list[object] | None = None) -> None:
        self.values: Final[list[object]] = [] if recorded is None else recorded
        self.playing: Final = recorded is not None
        self._next: i64 = 0

    def keep(self, value: T) -> T:
        """The value must be hashable, and never change."""
        if not self.playing:
            self.values.append(value)
            return value
        self._next += 1
        return cast(T, self.values[self._next - 1])

    def keep_bytes(self, values: vec[u8]) -> None:
        """In place."""
        kept = self.keep(b"" if self.playing or not len(values) else bytes(values))
        if self.playing:
            for at in range(i64(len(values))):
                values[at] = kept[at]

    def keep_numbers(self, values: vec[i64]) -> None:
        """In place."""
        for at in range(i64(len(values))):
            values[at] = self.keep(values[at])
