"""What `tactics look` prints. Every fact has a sign, so that colour only helps."""

import textwrap
from collections.abc import Iterator
from itertools import groupby

from rich.text import Text

from tactics.engine.battle import Battle
from tactics.engine.magic.castings import hold_on
from tactics.engine.model.unit import Unit
from tactics.formats.parsing.errors import counted, shown
from tactics.formats.specs.scenario import FACINGS
from tactics.report.terminal.console import plain
from tactics.report.wording import lasting
from tactics.study.looking.climbs import climbs
from tactics.study.looking.floor_plan import Cell, FloorPlan, mark, span_of, walks
from tactics.study.looking.kinds import KINDS
from tactics.study.looking.sighting import Sighting
from tactics.world.veils import VEIL_NAMES

_BANDS = {
    "clear": ("█", "#e8743b"),
    "partly": ("▒", "#f2c14e"),
    "earshot": ("≈", "#56b4e9"),
    "audible": ("-", "#8fa9c4"),
    "never": ("x", "#e8743b"),
    "poor": ("▂", "#f0a04b"),
    "fair": ("▄", "#f2dc7e"),
    "good": ("▆", "#9fd0ee"),
    "great": ("█", "#4f9fdc"),
}
_CLIMBS_LISTED = 12
_LIGHT = ("on #10131a", "on #2c313c", "on #57523f")
_STYLES = {
    "wall": "#8b93a1 on #6a7280",
    "wall-climb": "#ffd98a on #6a7280",
    "wall-fly": "#a9dcff on #6a7280",
    "ours": "bold #ffffff on #0072b2",
    "theirs": "bold #ffffff on #c24e00",
    "route": "#f0a04b",
    "chain": "#e0a060",
    "secret": "bold #e79ac6",
    "exit": "bold #2fc79c",
    "foliage": "#9ccb93",
    **dict.fromkeys(("water", "window"), "#56b4e9"),
    **dict.fromkeys(("door", "open", "lock", "crates"), "bold #e0a060"),
    **{kind: "#ffd98a" for kind in KINDS if kind.endswith("-climb") and kind != "wall-climb"},
    **{kind: "bold #d9bcff" for kind in KINDS if kind.startswith("veil")},
    **dict.fromkeys(("lamp", "loot", "bell"), "bold #ffc933"),
    **dict.fromkeys(("line", "from", "to"), "bold #ff9ad5"),
    **dict.fromkeys(("bright", "dim", "dark"), "#9aa4b2"),
    **{band: colour for band, (_, colour) in _BANDS.items()},
}


def drawing(look: Sighting, columns: int) -> Iterator[Text]:
    """A map that is wider than the terminal comes in strips."""
    battle, overlay = look._battle, look._overlay
    plan = FloorPlan(battle, _marks(look), dict(zip(look._ends, ("from", "to"), strict=False)))
    yield plain(heading(look), "bold")
    room = max(20, columns - 8)
    spaced = plan.thin or 2 * look.width <= room
    strip = room // (1 + spaced)
    strip = look.width if look.width <= strip else strip // 5 * 5
    for left in range(0, look.width, strip):
        yield Text()
        for label, cells in plan.rows(range(left, min(look.width, left + strip)), spaced):
            row = Text.assemble((label, "dim"))
            for style, alike in groupby(cells, lambda cell: _style(cell, plan.light)):
                row.append("".join(cell[0] for cell in alike), style)
            yield row
    yield Text()
    yield from _key([(sign, kind, plan.meaning(kind)) for sign, kind in plan.legend()], columns)
    yield Text()
    for unit in battle.units:
        side = "ours" if battle.is_intruder(unit) else "theirs"
        yield Text.assemble((mark(unit), _STYLES[side]), " ", plain(about(battle, unit)))
    yield from map(plain, [*notes(look), *assumptions(look.assumed)])
    if overlay:
        yield Text()
        yield plain(f"{overlay.title}, under {look.rules}", "bold")
        yield from _key([(_BANDS[b][0], b, says) for b, says in overlay.meanings.items()], columns)
        yield plain(f"Unmarked: {overlay.unmarked}")
    if look.line:
        yield Text()
        yield from map(plain, answer(look))


def _marks(look: Sighting) -> dict[int, tuple[str, str]]:
    battle, marks = look._battle, {}
    if look._overlay:
        marks = {at: (_BANDS[b][0], b) for at, b in enumerate(look._overlay.bands) if b}
    elif not look.line:
        pieces = (piece for unit in battle.units for piece in walks(battle, unit))
        marks = {at: (KINDS["route"][0], "route") for piece in pieces for at in piece}
    if look.line:
        (y0, x0), (y1, x1) = (divmod(end, look.width) for end in look._ends)
        steps = max(abs(x1 - x0), abs(y1 - y0))
        for step in range(1, steps):
            x, y = (round(a + (b - a) * step / steps) for a, b in ((x0, x1), (y0, y1)))
            marks[y * look.width + x] = KINDS["line"][0], "line"
    return marks


def _style(cell: Cell, light: bytes) -> str:
    _, kind, square = cell
    if kind in ("wall", "wall-climb", "wall-fly", "ours", "theirs"):
        return _STYLES[kind]
    return f"{_STYLES.get(kind, '#e8ebf0')} {_LIGHT[light[square] if square >= 0 else 0]}"


def _key(entries: list[tuple[str, str, str]], columns: int) -> Iterator[Text]:
    line = Text()
    for sign, kind, meaning in entries:
        if line and len(line) + len(meaning) + 5 > columns:
            yield line
            line = Text()
        level = {"bright": 2, "dim": 1}.get(kind, 0)
        line.append("   " if line else "").append(sign, _style((sign, kind, 0), bytes([level])))
        line.append(f" {meaning}")
    yield line


def heading(look: Sighting) -> str:
    return f"{look.scenario}: {look.width} by {look.height} squares of 5 ft"


def assumptions(assumed: tuple[str, ...]) -> list[str]:
    return ["Assumed of the file:", *(f"  {each}" for each in assumed)] if assumed else []


def about(battle: Battle, unit: Unit) -> str:
    board, role = battle.board, unit.role
    words = f"{unit.name} ({role.team}) at {board.place(role.start)}"
    if role.creature.span > 1:
        span = span_of(battle, unit)
        words += f", {'squeezed into' if span < role.creature.span else 'filling'} {span} by {span}"
    if role.chain >= 0:
        words += f", on {role.chain} ft of chain"
    if role.master >= 0:
        words += f", {battle.units[role.master].name}'s familiar"
    if role.creature.flying:
        words += ", flying"
    if role.hidden:
        words += ", hidden"
    if spells := [c.spell.name for c in battle.state.castings if hold_on(unit, c) is not None]:
        words += f", under {' and '.join(spells)}"
    if role.arrives_after:
        words += f", arrives {counted(role.arrives_after, 'round')} after the alarm"
    if role.creature.asleep:
        words += ", asleep"
    if role.creature.dim_light:
        words += ", with a light"
    if role.creature.view_angle:
        words += f", facing {FACINGS[role.facing]}"
    if role.route:
        words += f", route {' '.join(board.place(stop) for stop in role.route[:5])}"
        words += f" and {len(role.route) - 5} more" if len(role.route) > 5 else ""
    return words


def notes(look: Sighting) -> Iterator[str]:
    """What a sign cannot say."""
    board = look._battle.board
    for foot, head in board.layout.stairs:
        yield f"Stairs join {board.place(foot)} and {board.place(head)}"
    for drop in board.layout.drops:
        ends = f"from {board.place(drop.top)} to {board.place(drop.bottom)}"
        yield f"Drop of {drop.feet} ft {ends}" + f": DC {drop.climb_dc} to climb" * bool(
            drop.climb_dc
        )
    found = climbs(board.layout)
    yield from (f"DC {climb.dc} to climb {climb.where}" for climb in found[:_CLIMBS_LISTED])
    if len(found) > _CLIMBS_LISTED:
        yield f"A picture gives the DC of all {len(found):,} places to climb"
    yield from _doors(look)
    if look._map.imported and (look._map.imported.lamps or look._map.imported.walls):
        yield "The file's lamps and walls go by lamp-X-Y and wall-X-Y, from their middles"
    for casting in look._battle.state.castings:
        if casting.veil is not None:
            whose = f"{look._battle.units[casting.caster].name}'s {casting.spell.name}"
            area = f"{VEIL_NAMES[casting.veil.kind]} round {board.place(casting.square)}"
            yield f"{whose}: {area}, for {lasting(casting.spell.rounds)}"
    for zone in board.layout.zones:
        corner = board.place(zone.squares[0])
        yield f"Zone {shown(zone.name)}, from {corner}: {zone.hide_dc_change:+} to the DC to hide"


def _doors(look: Sighting) -> Iterator[str]:
    """An imported door's id says where it is. There may be hundreds, so plain ones share lines."""
    board, imported = look._battle.board, look._map.imported
    placed = {door.id for door in imported.doors} if imported else set()
    others = []
    for number, (door, name) in enumerate(zip(board.layout.doors, look._door_ids, strict=True)):
        dcs = (("to find", door.secret_dc), ("to pick", door.locked_dc))
        checks = ", ".join(f"DC {dc} {task}" for task, dc in dcs if dc)
        if name in placed and not checks:
            others.append(name)
        elif name or checks:
            title = f"Door {shown(name)}" if name else "Door"
            at = "" if name in placed else f" at {board.place(board.door_place(number))}"
            yield f"{title}{at}: {checks}" if checks else f"{title}{at}"
    if others:
        listed = f"Doors, as door-X-Y: {', '.join(others)}"
        yield from textwrap.wrap(listed, 80, break_on_hyphens=False)


def answer(look: Sighting) -> list[str]:
    line = look.line
    assert line
    start, end = map(look._battle.board.place, look._ends)
    walls = look._walls_on_line
    walk = "no way on foot" if line.walk_feet is None else f"{line.walk_feet:g} ft on foot"
    return [
        f"From {start} to {end}: {line.feet:g} ft straight, {walk}",
        f"Line of sight: {'yes' if line.sight else 'no'}. "
        f"Cover at {end}: {line.cover}. Light there: {line.light}.",
        *[f"The file's walls on that line: {', '.join(walls)}"] * bool(walls),
    ]
