"""The picture that `tactics look --out` writes. The PNG is the SVG, rendered."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from rich.cells import cell_len

from tactics.engine.battle import Battle
from tactics.engine.model.unit import Unit
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.writing import write_files
from tactics.report.maps import characters, svg
from tactics.report.maps.backdrop import backdrop
from tactics.report.maps.style import BANDS, COLOURS, MAP_RULES
from tactics.report.maps.svg import SQUARE, area, path, sample
from tactics.study.looking.floor_plan import (
    FloorPlan,
    fixtures,
    light_of,
    mark,
    span_of,
    veils,
    walks,
)
from tactics.study.looking.sighting import Sighting

_MARGIN, _ROW, _LETTER = 40, 24, 7.4  # pixels
_OURS, _THEIRS, _LINE = "#0072b2", "#c24e00", "#8a1c7c"
_ROUTES = (_THEIRS, "#5b3fa8", "#007d5b", "#a8487f", "#7a5c00", "#1f2630")
_FLOOR = path("floor", SQUARE) + path("grid", SQUARE)
_FONTS = "'Segoe UI',Helvetica,Arial,'DejaVu Sans','Liberation Sans','Noto Sans',sans-serif"


def save(look: Sighting, file: Path) -> None:
    if file.suffix.lower() not in (".svg", ".png"):
        Where(str(file)).refuse("a picture's name must end in .svg or .png")
    drawn = _picture(look)
    if file.suffix.lower() == ".png":
        from resvg_py import svg_to_bytes

        write_files({file: svg_to_bytes(drawn)})
    else:
        write_files({file: drawn})


def _picture(look: Sighting) -> str:
    battle, overlay = look._battle, look._overlay
    scale = max(4, min(36, 2400 // max(look.width, look.height)))
    width = max(760, look.width * scale + 2 * _MARGIN)
    lines = [f"{overlay.title}, under {look.rules}"] if overlay else []
    lines += characters.answer(look) if look.line else []
    parts = [_text(_MARGIN, 34, characters.heading(look), 'font-size="19" font-weight="bold"')]
    parts += [_text(_MARGIN, 60 + 21 * n, line, 'font-size="15"') for n, line in enumerate(lines)]
    top = 72 + 21 * len(lines)
    parts += _rulers(look, scale, top)
    parts.append(f'<g transform="translate({_MARGIN} {top}) scale({scale})">{_map(look)}</g>')

    y = top + look.height * scale + 8
    units = [(_token(battle, u, 0.5, 0.5), characters.about(battle, u)) for u in battle.units]
    notes = [("", note) for note in characters.notes(look)]
    for entries in (_bands(look), _legend(look), units, notes):
        if entries:
            drawn, y = _columns(entries, y + 10, width)
            parts += drawn
    # Many programs that open SVG know no CSS variables.
    style = re.sub(r"var\(--map-(\w+)\)", lambda found: COLOURS[found[1]][0], MAP_RULES)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{y + 20}" '
        f'viewBox="0 0 {width} {y + 20}" font-family="{_FONTS}" font-size="13" '
        f'fill="{COLOURS["ink"][0]}"><style>{style}</style>'
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(parts)}</svg>\n'
    )


def _text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" {attributes}>{svg.as_text(words)}</text>'


def _rulers(look: Sighting, scale: int, top: int) -> Iterator[str]:
    step = 1 if scale >= 22 else 5 if scale >= 6 else 10
    style = f'font-size="11" fill="{COLOURS["faint"][0]}" text-anchor='
    for x in range(0, look.width, step):
        yield _text(_MARGIN + (x + 0.5) * scale, top - 6, str(x), f'{style}"middle"')
    for y in range(0, look.height, step):
        yield _text(_MARGIN - 6, top + (y + 0.5) * scale + 4, str(y), f'{style}"end"')


def _map(look: Sighting) -> str:
    battle, overlay, width = look._battle, look._overlay, look.width

    def centre(square: int) -> tuple[float, float]:
        return square % width + 0.5, square // width + 0.5

    through = partial(svg.line_through, width=width)
    under = []
    for band in overlay.meanings if overlay else ():
        assert overlay
        mask = bytes(each == band for each in overlay.bands)
        under.append(_band(band, area(mask, width)))
    under += [_tinted(look, svg.veil(kind, squares, width)) for kind, squares in veils(battle)]
    for unit in () if overlay else battle.units:
        if unit.role.route:
            colour = _colour(battle, unit)
            under.append(_route("".join(map(through, walks(battle, unit))), colour))
            under += [_dot(*centre(stop), 0.15, colour) for stop in unit.role.route]
    # An overlay already allows for the light, and shading would muddle its colours.
    light = False if overlay else light_of(battle)
    picture = backdrop(look._map.sheets(), 2000)
    floor = "".join(under)
    parts = [
        svg.ground(battle.encounter, light=light, under=floor, picture=picture, floors=look._floors)
    ]
    if overlay and overlay.chances and len(overlay.chances) <= 4000:
        marked = {square for squares in fixtures(battle.encounter).values() for square in squares}
        marked |= {door.square for door in battle.board.layout.doors}
        parts += [
            _label(
                *centre(square), str(min(99, max(1, round(100 * chance)))), 0.34, COLOURS["ink"][0]
            )
            for square, chance in enumerate(overlay.chances)
            if chance and chance < 1 and square not in marked
        ]
    if look.line:
        dashes = "" if look.line.sight else 'stroke-dasharray=".3 .2"'
        data = through(look._ends)
        parts.append(f'<path d="{data}" stroke="#fff" stroke-width=".2"/>')
        parts.append(f'<path d="{data}" stroke="{_LINE}" stroke-width=".11" {dashes}/>')
        for end, radius in zip(look._ends, (0.17, 0.47), strict=True):
            x, y = centre(end)
            fill = _LINE if radius < 0.2 else "none"
            parts.append(
                f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{_LINE}" '
                'stroke-width=".11"/>'
            )
    waiting_first = sorted(battle.units, key=lambda unit: (unit.active, -unit.index))
    for unit in {unit.role.start: unit for unit in waiting_first}.values():
        parts.append(_token(battle, unit, *centre(unit.role.start), span_of(battle, unit)))
    return "".join(parts)


def _tinted(look: Sighting, drawn: str) -> str:
    """Over an overlay, a spell's area keeps only its edge: its tint would pass for a band."""
    return f'<g class="m-untinted">{drawn}</g>' if look._overlay else drawn


def _colour(battle: Battle, unit: Unit) -> str:
    if battle.is_intruder(unit):
        return _OURS
    walkers = [u for u in battle.units if u.role.route and not battle.is_intruder(u)]
    return _ROUTES[walkers.index(unit) % len(_ROUTES)] if unit in walkers else _THEIRS


def _band(band: str, data: str) -> str:
    return f'<path d="{data}" fill="{BANDS[band]}" fill-opacity=".85"/>'


def _route(data: str, colour: str) -> str:
    return (
        f'<path d="{data}" fill="none" stroke="{colour}" stroke-width=".08" '
        'stroke-linejoin="round" stroke-opacity=".85"/>'
    )


def _dot(x: float, y: float, radius: float, colour: str) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius}" fill="{colour}"/>'


def _label(x: float, y: float, words: str, size: float, colour: str) -> str:
    # Scaled down, because browsers round very small font sizes up.
    place = f'transform="translate({x:g} {y:g}) scale({size / 20:g})"'
    return _text(0, 7, words, f'{place} font-size="20" text-anchor="middle" fill="{colour}"')


def _token(battle: Battle, unit: Unit, x: float, y: float, span: int = 1) -> str:
    """The objective's team is round and the others square. Those yet to arrive are faint."""
    side, inward = span - 0.2, (span - 1) / 2
    corner = side / 2 if battle.is_intruder(unit) else 0.1
    return (
        f'<g opacity="{1 if unit.active else 0.5}" font-weight="bold">'
        f'<rect x="{x - 0.4:g}" y="{y - 0.4:g}" width="{side:g}" height="{side:g}" '
        f'rx="{corner:g}" '
        f'fill="{_colour(battle, unit)}" stroke="#fff" stroke-width=".06"/>'
        f"{_label(x + inward, y + inward, mark(unit), 0.52 * span, '#fff')}</g>"
    )


def _bands(look: Sighting) -> list[tuple[str, str]]:
    if not look._overlay:
        return []
    entries = [(_FLOOR + _band(b, SQUARE), says) for b, says in look._overlay.meanings.items()]
    return [*entries, (_FLOOR, look._overlay.unmarked)]


def _legend(look: Sighting) -> list[tuple[str, str]]:
    battle = look._battle
    plan = FloorPlan(battle)
    kinds = plan.kinds()
    if look._overlay:
        kinds = [kind for kind in kinds if kind not in ("bright", "dim", "dark")]
    entries = [(_FLOOR + _tinted(look, sample(kind)), plan.meaning(kind)) for kind in kinds]
    if battle.board.layout.zones:
        entries.append((_FLOOR + path("zone", SQUARE), "zone"))
    if not look._overlay and any(unit.role.route for unit in battle.units):
        route = _route("M0 .5h1", _THEIRS) + _dot(0.5, 0.5, 0.15, _THEIRS)
        entries.append((_FLOOR + route, "route and stop"))
    return entries


def _columns(entries: list[tuple[str, str]], top: int, width: int) -> tuple[list[str], int]:
    """Samples with their meanings, in as many columns as fit, and where they end."""
    column = int(max(cell_len(words) for _, words in entries) * _LETTER) + 48
    across = max(1, (width - 2 * _MARGIN) // column)
    parts = []
    for n, (drawn, words) in enumerate(entries):
        x, y = _MARGIN + n % across * column, top + n // across * _ROW
        parts.append(f'<g transform="translate({x} {y}) scale(20)">{drawn}</g>')
        parts.append(_text(x + (27 if drawn else 0), y + 15, words))
    return parts, top + -(-len(entries) // across) * _ROW
