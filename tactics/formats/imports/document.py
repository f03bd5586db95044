"""A JSON map, decoded a key at a time, so that its picture costs no more than its bytes."""

from pathlib import Path
from typing import Annotated, Any

import msgspec

from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, shown
from tactics.formats.parsing.reading import json_fault, opening, unmarked

Coordinate = Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]
Length = Annotated[float, msgspec.Meta(ge=1e-3, le=1e9)]
_REQUIRED = object()


class Document:
    def __init__(self, path: Path, where: Where) -> None:
        self.path, self.where = path, where
        with opening(where):
            if path.stat().st_size > limits.MAP_BYTES:
                where.refuse(f"is larger than the limit of {limits.MAP_BYTES:,} bytes")
            content = path.read_bytes()
        text = unmarked(content, where)
        try:
            self._raw = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
        except msgspec.ValidationError:
            where.refuse("is not a map: it must hold one JSON object")
        except (ValueError, RecursionError) as error:
            where.refuse(json_fault(error, content))

    def __contains__(self, key: str) -> bool:
        return key in self._raw and bytes(self.raw(key)[:4]) != b"null"

    def raw(self, key: str) -> memoryview:
        return memoryview(self._raw[key])

    def get(self, key: str, kind: Any, default: Any = _REQUIRED) -> Any:
        if key not in self:
            if default is _REQUIRED:
                self.where.refuse(f"{shown(key)} is missing")
            return default
        if len(self.raw(key)) > limits.GEOMETRY_BYTES:
            (self.where / key).refuse(
                f"is larger than the limit of {limits.GEOMETRY_BYTES:,} bytes"
            )
        try:
            return msgspec.json.decode(self._raw[key], type=kind, strict=False)
        except (ValueError, RecursionError) as error:
            (self.where / key).refuse(str(error).replace("`", "").replace("$", key))
