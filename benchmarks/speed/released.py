"""The earlier release that two of the targets are set against."""

from shutil import which

from benchmarks.speed.figures import Options, Skipped
from benchmarks.speed.timing import engine

COMMIT = "1195348"
RULESETS = ("5e-2014", "action-tags", "miss-chance", "adventure-song", "listen-spot", "5e-2024")


def released_python(options: Options) -> str:
    """It must be built as ours is: an interpreted one would flatter a compiled one."""
    python, ours = options.released_python, engine()
    if not python or not which(python) or engine(python) != ours:
        raise Skipped(
            f"--released-python must name a Python that has commit {COMMIT} installed, {ours}. "
            "docs/benchmarks.md says how to build it."
        )
    return python
