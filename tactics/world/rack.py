"""A growing table of objects by number, which does not box its keys as a dictionary would."""

from typing import Final, Generic, TypeVar, final

from mypy_extensions import i64

from tactics.world.ledger import Ledger

T = TypeVar("T")


@final
class Rack(Generic[T]):
    """Keys are 0 or more."""

    def __init__(self) -> None:
        self.values: Final[list[T]] = []
        self._places: Final = Ledger()

    def get(self, key: i64) -> T | None:
        place = self._places.get(key)
        return self.values[place] if place >= 0 else None

    def put(self, key: i64, value: T) -> T:
        self._places.put(key, len(self.values))
        self.values.append(value)
        return value
