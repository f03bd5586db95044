"""Each mistake in words, with the piece and the square that it is about."""

import re
from typing import Any

from tactics.editor.drawing import title_of
from tactics.editor.edits.contents import Contents
from tactics.editor.edits.forms import WHOLES
from tactics.editor.edits.pieces import Piece, pieces
from tactics.editor.reading import Mistake

# The commands say what to type, and the page what to click.
_REMEDIES = {
    r"Paint # in .*": "Draw them with the Terrain or the Thin wall tool.",
    r"Set ambient = .*": "Darken it under Heist, or paint light and cover.",
    r"Draw \$ on the grid.*": "Add it with the Loot tool.",
    r"Draw > on the grid.*": "Add one with the Exit tool.",
    r"Give it one, as in agent.*": "Choose a script for it.",
    r", as in \w+ = .*": ".",
    r'unknown team "(.*?)".*': r"nobody is in \1. Add someone to the party with the Creature tool.",
}


def mistakes_of(contents: Contents | None, found: list[Mistake]) -> list[dict[str, Any]]:
    every = list(pieces(contents)) if contents and found else []
    return [_mistake(contents, mistake, every) for mistake in found]


def _mistake(contents: Contents | None, mistake: Mistake, every: list[Piece]) -> dict[str, Any]:
    keys = mistake.keys
    owners = [piece for piece in every if piece.keys and keys[: len(piece.keys)] == piece.keys]
    here = [piece for piece in every if mistake.square == piece.at and piece.kind != "stop"]
    piece = max(owners, key=lambda piece: len(piece.keys), default=None)
    if piece and contents:
        subject = [title_of(contents, piece), *keys[len(piece.keys) :]]
    else:
        subject = [key + 1 if isinstance(key, int) else key for key in keys]
        piece = here[-1] if mistake.square and here else WHOLES.get(str(keys[:1] and keys[0]))
    named = ", ".join(str(key).replace("_", " ") for key in subject if key != "at")
    words = f"{named}: {mistake.cause}" if named else mistake.cause
    for typing, clicking in _REMEDIES.items():
        words = re.sub(typing, clicking, words)
    return {
        "words": words[0].upper() + words[1:] if named else words,
        "grave": mistake.grave,
        "at": mistake.square or (piece and piece.at),
        "piece": piece.name or piece.kind if piece else "scenario" * bool(keys),
    }
