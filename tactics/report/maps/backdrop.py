"""An imported map's own picture, read only when it is drawn, and shrunk to keep pages small."""

import warnings
from base64 import b64decode, b64encode
from io import BytesIO
from math import cos, radians, sin
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from tactics.formats.imports.document import Document
from tactics.formats.imports.model import Picture, Sheet
from tactics.formats.parsing.errors import Where

if TYPE_CHECKING:
    from PIL.Image import Image

_OVERHANG = 2  # times its sheet. A larger picture is mostly off it, and is drawn coarsely


def backdrop(sheets: tuple[Sheet, ...], pixels: int = 1200) -> str:
    """SVG in units of one square, with about as many pixels as a square of that side."""
    return "".join(_drawn(sheet, round(pixels / len(sheets) ** 0.5)) for sheet in sheets)


def _drawn(sheet: Sheet, pixels: int) -> str:
    from PIL import Image

    left, top, width, height = sheet.box
    scale = pixels / max(width, height)
    page = Image.new("RGB", (max(1, round(width * scale)), max(1, round(height * scale))), "white")
    drawn = False
    for picture in sheet.pictures:
        try:
            _lay(picture, page, sheet, scale)
            drawn = True
        except (OSError, ValueError, KeyError, SyntaxError, Image.DecompressionBombError):
            cause = "its picture is left out: it is damaged, too large or no picture"
            Where(picture.file).warn(cause)
    if not drawn:
        return ""
    packed = BytesIO()
    page.save(packed, "JPEG", quality=70)
    return (
        f'<image x="{left + sheet.corner[0]:g}" y="{top + sheet.corner[1]:g}" width="{width:g}" '
        f'height="{height:g}" opacity=".8" preserveAspectRatio="none" '
        f'href="data:image/jpeg;base64,{b64encode(packed.getvalue()).decode()}"/>'
    )


def _lay(picture: Picture, page: "Image", sheet: Sheet, scale: float) -> None:
    from PIL import Image

    x, y, width, height = picture.box
    sizes = abs(width) * scale, abs(height) * scale
    if min(sizes) < 1 or max(sizes) > 1e6:
        return
    most = _OVERHANG * max(page.size)
    small = _opened(picture, (min(round(sizes[0]), most), min(round(sizes[1]), most)))
    # From the page's pixels to the picture's, turned about its middle.
    cosine, sine = cos(radians(picture.turn)), sin(radians(picture.turn))
    across, down = small.width / (width * scale), small.height / (height * scale)
    dx, dy = (sheet.box[0] - x - width / 2) * scale, (sheet.box[1] - y - height / 2) * scale
    first = cosine * across, sine * across, (cosine * dx + sine * dy) * across + small.width / 2
    second = -sine * down, cosine * down, (cosine * dy - sine * dx) * down + small.height / 2
    laid = small.transform(page.size, Image.Transform.AFFINE, (*first, *second))
    page.paste(laid, mask=laid)


def _opened(picture: Picture, size: tuple[int, int]) -> "Image":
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
        image.thumbnail((max(size), max(size)))
        return image.convert("RGBA").resize(size)
