"""A table of fixed size that remembers numbers by key, and forgets when keys collide."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

UNKNOWN: Final = -1

_VALUE_BITS: Final = 32
_VALUE_MASK: Final = 0xFFFFFFFF
_SCATTER: Final = 40503


@final
class Memo:
    """Holds 32-bit values for keys below `keys`. If `slots` allows, no two keys collide."""

    def __init__(self, keys: i64, slots: i64) -> None:
        bits: i64 = 0
        # A slot has 31 bits for the part of the key that its position does not tell.
        while 1 << bits < min(keys, slots) or keys >> bits >= 1 << 31:
            bits += 1
        self._bits: Final[i64] = bits
        self._mask: Final[i64] = (1 << bits) - 1
        self._slots: Final = vec[i64]([UNKNOWN] * min(keys, 1 << bits))

    def get(self, key: i64) -> i64:
        tag = key >> self._bits
        entry = self._slots[(key + tag * _SCATTER) & self._mask]
        return entry & _VALUE_MASK if entry >> _VALUE_BITS == tag else i64(UNKNOWN)

    def put(self, key: i64, value: i64) -> None:
        tag = key >> self._bits
        self._slots[(key + tag * _SCATTER) & self._mask] = tag << _VALUE_BITS | value

    def clear(self) -> None:
        for slot in range(len(self._slots)):
            self._slots[slot] = UNKNOWN
