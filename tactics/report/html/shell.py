"""The shell of every page: one file that holds its own styles, scripts and data."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tactics.formats.parsing.writing import write_files
from tactics.report.maps.style import MAP_CSS

_TEMPLATES = Environment(
    loader=PackageLoader("tactics.report", "page"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}


def render(template: str, **values: Any) -> Markup:
    """A template of `page/`, with every value escaped unless it is Markup."""
    return Markup(_TEMPLATES.get_template(template).render(values))


def write_page(
    path: str | PathLike[str],
    title: str,
    body: Markup,
    *,
    data: Any,
    scripts: Sequence[str],
    styles: Sequence[str],
) -> None:
    """`scripts` and `styles` name files of `page/`. Scripts find `data` in `window.tacticsData`."""
    script = "\n".join(map(asset, ["shell.js", *scripts]))
    page = render(
        "shell.html",
        title=title,
        body=body,
        data=data,
        style=Markup("\n".join([MAP_CSS, *map(asset, ["shell.css", *styles])])),
        script=Markup(script),
        digest=b64encode(sha256(script.encode()).digest()).decode(),
    )
    write_files({Path(path): page})


def asset(name: str) -> str:
    return (files("tactics.report") / "page" / name).read_text(encoding="utf-8")
