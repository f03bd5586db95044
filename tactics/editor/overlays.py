"""What the picked creature senses, and where the party can hide, as areas of colour."""

from typing import Any

from tactics.editor.edits.contents import Contents
from tactics.editor.edits.pieces import name_at
from tactics.formats.specs.scenario import Scenario
from tactics.report.maps.style import BANDS
from tactics.report.maps.svg import area
from tactics.study.looking.sighting import look


def overlay_of(contents: Contents, ruled: Scenario, kind: str, piece: str) -> dict[str, Any] | None:
    """Hiding is from the picked unit if that is an enemy, and otherwise from them all."""
    present, picked = {unit.id: unit for unit in ruled.units}, None
    ours: dict[str, bool] = {}
    for keys, unit in contents.tables("unit"):
        read = contents.reading.units.get(int(keys[1]))
        if read and read.id in present:
            ours[read.id] = contents.intrudes(unit)
            picked = read.id if name_at(keys) == piece else picked
    if kind == "senses":
        return _bands(ruled, picked, None) if picked else None
    party = [name for name in ours if ours[name]]
    if not party or all(ours[name] or present[name].arrives_after for name in ours):
        return None
    return _bands(ruled, None, picked) if picked in party else _bands(ruled, picked, party[0])


def _bands(scenario: Scenario, senses: str | None, hiding: str | None) -> dict[str, Any]:
    sighting = look(scenario, senses=senses, hiding=hiding)
    overlay = sighting._overlay
    assert overlay
    meanings, bands = dict(overlay.meanings), list(overlay.bands)
    if overlay.chances:  # where hiding is certain is what a GM looks for first
        meanings["certain"] = overlay.unmarked
        for square in (square for square, chance in enumerate(overlay.chances) if chance == 1):
            bands[square] = "certain"
    return {
        "title": overlay.title,
        "bands": [
            (BANDS[band], meaning, area(bytes(each == band for each in bands), sighting.width))
            for band, meaning in meanings.items()
        ],
    }
