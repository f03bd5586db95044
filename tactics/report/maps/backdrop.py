"""An imported map's own picture, read only when it is drawn, and shrunk to keep pages small."""

import warnings
from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path

import msgspec

from tactics.formats.imports.document import Document
from tactics.formats.imports.model import Picture
from tactics.formats.parsing.errors import Where
from tactics.formats.specs.map import MapSpec


def backdrop(spec: MapSpec, pixels: int = 1200) -> str:
    """SVG in units of one square, at most `pixels` on its longer side. Empty if there is none."""
    if not (spec.imported and (picture := spec.imported.picture)):
        return ""
    from PIL.Image import DecompressionBombError

    try:
        jpeg = _shrunk(picture, pixels)
    except (OSError, ValueError, KeyError, SyntaxError, DecompressionBombError):
        Where(picture.file).warn("its picture is left out: it is damaged, too large or no picture")
        return ""
    x, y, width, height = picture.box
    return (
        f'<image x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" opacity=".8" '
        f'preserveAspectRatio="none" href="data:image/jpeg;base64,{b64encode(jpeg).decode()}"/>'
    )


def _shrunk(picture: Picture, pixels: int) -> bytes:
    from PIL import Image

    source: Path | BytesIO = Path(picture.file)
    if picture.embedded:
        raw = Document(Path(picture.file), Where(picture.file)).raw("image")
        source = BytesIO(b64decode(msgspec.json.decode(raw, type=str).rpartition(",")[2]))
    # Battle maps are often past the size that Pillow warns of. It still refuses twice that.
    with (
        warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
        Image.open(source, formats=("PNG", "JPEG", "WEBP")) as image,
    ):
        image.thumbnail((pixels, pixels))
        small = image.convert("RGBA")
    packed = BytesIO()
    flat = Image.alpha_composite(Image.new("RGBA", small.size, "white"), small)
    flat.convert("RGB").save(packed, "JPEG", quality=70)
    return packed.getvalue()
