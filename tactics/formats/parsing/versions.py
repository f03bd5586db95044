"""The `format` of each kind of file. Each rises alone, and its earlier versions stay readable."""

from tactics.formats.parsing.errors import Where

SCENARIO = 1  # a scene is a scenario with steps
HOUSE_RULE = 1
AGENT = 1
CREATURE = 1
SPELL = 1

RESULTS = 1  # what --json prints, and --baseline reads
ROWS = 1
RECORDING = 1
CHECKPOINT = 1
JOURNAL = 1
DRAFT = 1  # the editor's unsaved work


def refuse_newer(version: int, ours: int, where: Where) -> None:
    """Call it before the rest is read, since a newer file's other keys may mean nothing to us."""
    if version > ours:
        (where / "format").refuse(
            f"{version} is newer than this version of tactics, which reads {ours}. Upgrade tactics."
        )
