"""Tiled's maps, tilesets and templates, read from XML or JSON into one shape, within limits."""

import base64
import zlib
from pathlib import Path
from typing import Annotated, Any, TypeVar
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

import msgspec
import numpy as np
import zstandard
from msgspec import Meta, Struct
from numpy.typing import NDArray

from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, shown
from tactics.formats.parsing.reading import json_fault, opening, unmarked
from tactics.formats.parsing.shelf import shelf

_XML_ENDINGS = (".tmx", ".tsx", ".tx", ".xml")

_S = TypeVar("_S", bound=Struct)
_Pixels = Annotated[float, Meta(ge=-1e9, le=1e9)]
_Offset = Annotated[int, Meta(ge=-(10**9), le=10**9)]
_Count = Annotated[int, Meta(ge=0, le=10**9)]
_Gid = Annotated[int, Meta(ge=0, lt=2**32)]


class _Property(Struct):
    name: str
    value: Any = None


Properties = list[_Property] | dict[str, Any]  # a table before Tiled 1.2


class _Corner(Struct, frozen=True):
    x: _Pixels = 0
    y: _Pixels = 0


class Object(Struct):
    """What is None is as its template has it."""

    x: _Pixels = 0
    y: _Pixels = 0
    width: _Pixels | None = None
    height: _Pixels | None = None
    rotation: _Pixels | None = None
    gid: _Gid | None = None
    ellipse: bool | None = None
    capsule: bool | None = None
    text: Any = None
    polygon: list[_Corner] | None = None
    polyline: list[_Corner] | None = None
    template: str = ""
    properties: Properties = []


class Chunk(Struct):
    x: _Offset = 0
    y: _Offset = 0
    width: _Count = 0
    height: _Count = 0
    data: str | list[_Gid] | None = None


class Layer(Chunk):
    name: str = ""
    offsetx: _Pixels = 0
    offsety: _Pixels = 0
    encoding: str = "csv"
    compression: str = ""
    chunks: list[Chunk] = []
    objects: list[Object] = []
    layers: "list[Layer]" = []
    properties: Properties = []


class Tile(Struct):
    id: _Count = 0
    properties: Properties = []
    imagewidth: _Count = 0  # of its own picture, in a collection
    imageheight: _Count = 0
    width: _Count = 0  # of the part of that which it shows
    height: _Count = 0
    objectgroup: Any = None
    type: Any = None
    class_: Any = msgspec.field(default=None, name="class")  # `type`, in Tiled 1.9


class Tileset(Struct):
    firstgid: _Count = 1
    source: str = ""
    objectalignment: str = ""
    tilewidth: _Count = 0
    tileheight: _Count = 0
    tilerendersize: str = "tile"
    tileoffset: _Corner = _Corner()
    tiles: list[Tile] | dict[_Count, Tile] = []
    tileproperties: dict[_Count, dict[str, Any]] = {}  # before Tiled 1.2


class Template(Struct):
    object: Object
    tileset: Tileset | None = None


class Map(Struct):
    orientation: str
    tilewidth: Annotated[float, Meta(ge=1, le=1e6)]
    tileheight: Annotated[float, Meta(ge=1, le=1e6)]
    width: _Count = 0
    height: _Count = 0
    infinite: bool = False
    layers: list[Layer] = []
    tilesets: list[Tileset] = []


class Files:
    """Reads a map and the files that it names. They share the limits."""

    def __init__(self) -> None:
        self._bytes = 0
        self._parts = 0
        self._read: dict[tuple[Path, type], Any] = {}

    def read(self, path: Path, kind: type[_S], where: Where) -> _S:
        if (path, kind) not in self._read:
            with opening(where):
                self._read[path, kind] = self._decode(path, kind, where)
        found: _S = self._read[path, kind]
        return found

    def _content(self, path: Path, where: Where) -> bytes:
        shelf().admit(path, where)
        if not path.is_file():
            where.refuse("cannot be read: there is no such file")
        with path.open("rb") as file:
            content = file.read(min(path.stat().st_size, limits.TILED_BYTES + 1))
        self._bytes += len(content)
        if self._bytes > limits.TILED_BYTES:
            where.refuse(
                f"is past the limit of {limits.TILED_BYTES:,} bytes for a map with its tilesets"
            )
        return bytes(unmarked(content, where))

    def _decode(self, path: Path, kind: type[_S], where: Where) -> _S:
        name = kind.__name__.lower()
        content = self._content(path, where)
        first = content.lstrip()[:1]
        try:
            if first == b"{" or (first != b"<" and path.suffix.lower() not in _XML_ENDINGS):
                self.count(content.count(b"{") + content.count(b"["), where)
                check_tiles(content.count(b","), where)  # nearly all are between tiles
                return msgspec.json.decode(content, type=kind, strict=False)
            root = self._xml(content.lstrip(), where)
            if root.tag != name:
                where.refuse(f"is not a Tiled {name}: it starts with {shown(root.tag)}")
            return msgspec.convert(_as_json(root), kind, strict=False)
        except msgspec.ValidationError as error:
            where.refuse(f"is not a valid Tiled {name}: {error}")
        except msgspec.DecodeError as error:
            where.refuse(json_fault(error, content))
        except RecursionError:
            where.refuse("is nested too deeply")

    def count(self, parts: int, where: Where) -> None:
        self._parts += parts
        if self._parts > limits.TILED_PARTS:
            where.refuse(
                f"has more than the limit of about {limits.TILED_PARTS:,} layers, chunks, objects, "
                "points and properties"
            )

    def _xml(self, content: bytes, where: Where) -> Element:
        # The parser holds all of an element's attributes before we see any.
        self.count((content.count(b"=") - content.count(b" gid=")) // 5, where)
        builder, tags, run = TreeBuilder(), [""], 0

        def start(tag: str, attributes: dict[str, str]) -> None:
            nonlocal run
            if tag == "tile" and tags[-1] in ("data", "chunk"):
                if (run := run + 1) > limits.SQUARES:
                    where.refuse(f"has a layer past the limit of {limits.SQUARES:,} squares")
                # As CSV, because an element for each square would take far more memory.
                builder.data(attributes.get("gid", "0") + ",")
                tag = ""
            else:
                self.count(1 + attributes.get("points", "").count(","), where)
                builder.start(tag, attributes)
                run = 0
            tags.append(tag)

        def end(tag: str) -> None:
            if tags.pop():
                builder.end(tag)

        def doctype(_name: str, _system: str | None, _public: str | None, declares: int) -> None:
            if declares:
                where.refuse("declares XML entities or defaults, which Tiled never writes")

        parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartElementHandler = start
        parser.EndElementHandler = end
        parser.CharacterDataHandler = builder.data
        parser.StartDoctypeDeclHandler = doctype
        try:
            parser.Parse(content, True)
        except expat.ExpatError as error:
            where.refuse(f"is not valid XML: {error}")
        return builder.close()


def _as_json(element: Element) -> dict[str, Any]:
    """An element as Tiled's JSON would have it."""
    found: dict[str, Any] = dict(element.attrib)
    lists: dict[str, list[Any]] = {}
    if element.tag in ("data", "chunk"):
        found["data"] = element.text or ""
    for child in element:
        if child.tag == "data":
            found |= _as_json(child)
        elif child.tag == "properties":
            found["properties"] = _members(child)
        elif child.tag in ("ellipse", "capsule", "text"):
            found[child.tag] = True
        elif child.tag == "tileoffset":
            found[child.tag] = child.attrib
        elif element.tag == "tile" and child.tag == "image":
            found |= {f"image{side}": child.get(side, 0) for side in ("width", "height")}
        elif element.tag == "tile" and child.tag == "objectgroup":
            found[child.tag] = len(child)
        elif child.tag in ("polygon", "polyline"):
            pairs = [
                pair.partition(",")
                for pair in child.get("points", "").split(maxsplit=limits.SEGMENTS)
            ]
            found[child.tag] = [{"x": x, "y": y} for x, _, y in pairs]
        elif element.tag == "template":
            found[child.tag] = _as_json(child)
        elif child.tag in ("layer", "objectgroup", "imagelayer", "group"):
            lists.setdefault("layers", []).append(_as_json(child))
        elif child.tag in ("tileset", "tile", "chunk", "object"):
            lists.setdefault(f"{child.tag}s", []).append(_as_json(child))
    return found | lists


def _members(properties: Element) -> dict[str, Any]:
    """A class's are its property's value."""
    return {
        each.get("name", ""): each.get("value") if inner is None else _members(inner)
        for each in properties
        for inner in [each.find("properties")]
    }


def check_tiles(count: int, where: Where) -> None:
    if count > limits.TILED_TILES:
        where.refuse(f"unpacks to more than the limit of {limits.TILED_TILES:,} tiles in all")


def gids(chunk: Chunk, layer: Layer, where: Where) -> NDArray[np.uint32]:
    """A chunk's rows of tiles. It unpacks no more than its stated size."""
    count, data = chunk.width * chunk.height, chunk.data or []
    if isinstance(data, list):
        found = np.array(data, np.uint32)
    elif where.choose(layer.encoding, ("csv", "base64"), "encoding") == "csv":
        found = _csv(data, count, where)
    else:
        unpacked = _unpack(data, layer.compression, 4 * count + 4, where)
        found = np.frombuffer(unpacked, "<u4", len(unpacked) // 4)
    if len(found) != count:
        amount = "more" if len(found) > count else f"{len(found):,}"
        where.refuse(f"is {chunk.width} by {chunk.height}, so needs {count:,} tiles, not {amount}")
    return found.reshape(chunk.height, chunk.width)


def _csv(data: str, count: int, where: Where) -> NDArray[np.uint32]:
    cells = data.replace(",", " ").split(maxsplit=count)
    if len(cells) > count:
        return np.zeros(len(cells), np.uint32)
    try:
        return np.array(msgspec.convert(cells, list[_Gid], strict=False), np.uint32)
    except msgspec.ValidationError as error:
        where.refuse(f"has a tile that is not a tile's number: {error}")


def _unpack(data: str, compression: str, most: int, where: Where) -> bytes:
    method = compression and where.choose(compression, ("zlib", "gzip", "zstd"), "compression")
    try:
        packed = base64.b64decode(data.encode().translate(None, b" \t\r\n"), validate=True)
        if method == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
        if method:
            return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, most)  # either header
    except (ValueError, zlib.error, zstandard.ZstdError) as error:
        where.refuse(f"its {method or 'base64'} data is damaged: {error}")
    return packed
