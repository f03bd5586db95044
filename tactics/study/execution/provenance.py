"""What a result was made by and from, so that work from elsewhere is never mixed into it."""

from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec.structs import replace

import tactics.engine.battle
from tactics.formats.specs.scenario import Scenario

ENGINE = "interpreted" if tactics.engine.battle.__file__.endswith(".py") else "compiled"

_PLAYING_LAYERS = ("world", "engine", "rules", "ai", "formats", "study")


def release() -> str:
    from importlib.metadata import PackageNotFoundError, version  # slow, and seldom needed

    try:
        return version("tactics")
    except PackageNotFoundError:
        return "(run from source)"


def digest(value: object) -> str:
    return sha256(msgspec.json.encode(value, enc_hook=repr, order="deterministic")).hexdigest()


@cache
def code_version() -> str:
    """Of all the source that builds, plays and counts a battle."""
    package = Path(__file__).parents[2]
    files = [path for layer in _PLAYING_LAYERS for path in package.glob(f"{layer}/**/*.py")]
    return digest(sorted(path.read_text(encoding="utf-8") for path in files))


def inputs_of(scenarios: Sequence[Scenario], **options: object) -> dict[str, str]:
    """All that a result depends on, by the name that a refusal gives it."""
    return {
        "scenarios, rules or scripts": digest([replace(each, file="") for each in scenarios]),
        "version of tactics": code_version(),
    } | {f"--{name}": digest(value) for name, value in options.items()}
