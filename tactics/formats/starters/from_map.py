"""The scenario that `tactics new --map` writes: a theft, by the scene's tokens or by our own."""

import os
import textwrap
from collections.abc import Iterator
from pathlib import Path

from tactics.formats.building.chart import Chart
from tactics.formats.parsing.errors import Where, printable
from tactics.formats.parsing.writing import quoted
from tactics.formats.specs.map import MapSpec
from tactics.formats.starters.plot import Plot
from tactics.formats.starters.survey import Survey
from tactics.formats.starters.token_cast import TokenCast, TokenUnit
from tactics.world.board import Board

_TEXT = """\
# Draw it with `tactics look FILE --out map.png`, and play it with `tactics run FILE`.
format = 1
name = {name}
rules = "5e-2014"     # `tactics list` shows the rulesets, creatures and agents
max_rounds = {rounds}

[map]
file = {file}
{readings}
# Paint terrain over the file's walls. [0, 0] is the top left, and . changes nothing.
#   #  wall     +  door     =  window    *  torch    ~  water   :  rubble
#   %  crates   &  statue   "  foliage   ^  fog
grid = '''
{blank}
'''

# Paint light: b bright, d dim, k dark. Lamps still shine on top of it.
light = '''
{blank}
'''
{doors}
[objective]
team = "intruders"
kind = "steal"        # take the loot and reach an exit; or reach, assassinate, fight
loot = [{loot}]
loot_dc = 15          # it is hidden, and takes a search
exits = [{exit}]
"""
_ROGUE = """
[[unit]]
id = "rogue"
team = "intruders"
creature = "rogue"
agent = "ghost"       # the script that plays it
at = {start}
"""
_DOORS = """
# The file's doors, each named for the square [x, y] that holds its middle:
#   {ids}
# Change one by its id, and give a unit its key with keys = ["{first}"].
# [[map.door]]
# id = "{first}"
# locked = 15         # or remove = true. Lamps and walls have ids too: see `tactics look`
"""
# A rogue runs past any number of plain guards, so a large watch has better.
_WATCH = ("guard", "guard", "guard", "guard", "scout", "veteran", "scout", "veteran")
_GUARD = """
[[unit]]
id = "guard{number}"
team = "guards"
creature = "{creature}"
agent = "patrol"
at = {first}
route = [{first}, {second}]
"""


class Starter:
    """`books` are files of monsters for its tokens. If none is hostile, guards can be posted."""

    def __init__(self, spec: MapSpec, books: list[Path]) -> None:
        assert spec.imported
        where = Where(spec.file)
        self._spec = spec
        self._chart = Chart(spec, where)
        survey = Survey(Board(self._chart.layout), spec.imported)
        self._cast = cast = TokenCast(spec.imported, survey, books, where)
        party, household = ([unit.square for unit in side] for side in (cast.party, cast.household))
        self._plot = Plot(survey, party, household, where)
        guarded = any(unit.keys["agent"] == "sentry" for unit in cast.household)
        self._beats = [] if guarded else list(self._plot.beats())
        self.most_guards = len(self._beats)

    def doubts(self) -> Iterator[str]:
        """What a GM should look at in the file."""
        yield from (str(each) for each in self._spec.assumptions() if each.warns and each.key)
        units = (*self._cast.party, *self._cast.household)
        if unknown := list(
            dict.fromkeys(unit.stands_in_for for unit in units if unit.stands_in_for)
        ):
            yield (
                f"no stat block was found for {_listed(unknown)}, so bundled creatures stand in. "
                "Export their actors into its folder, or give --creatures FILE."
            )
        if self._cast.party and not self._cast.linked:
            ids = [unit.keys["id"] for unit in self._cast.party]
            yield f"no token is a player's, so the friendly ones are the party: {_listed(ids)}"
        if self._cast.left_out:
            yield (
                f"these tokens are left out, as allies outside the party or for want of room: "
                f"{_listed(self._cast.left_out)}"
            )

    def text(self, path: Path | None, guards: int) -> str:
        """To be saved at `path` or, with none, anywhere. The guards that are posted come last."""
        spec, plot, name = self._spec, self._plot, self._chart.name
        text = _TEXT.format(
            name=quoted(Path(spec.file).stem),
            rounds=40 + len(plot.walk) // 5 * 10,
            file=quoted(_relative(Path(spec.file), path)),
            readings="".join(f"{line}\n" for line in _readings(spec)),
            doors=_doors(spec),
            blank="\n".join(["." * self._chart.width] * self._chart.height),
            loot=name(plot.loot),
            exit=name(plot.exit),
        )
        text += "" if self._cast.party else _ROGUE.format(start=name(plot.start))
        text += "".join(
            self._unit(unit, path) for unit in (*self._cast.party, *self._cast.household)
        )
        ids = {unit.keys["id"] for unit in (*self._cast.party, *self._cast.household)}
        numbers = (n for n in range(1, len(ids) + guards + 1) if f"guard{n}" not in ids)
        for beat, number, creature in zip(self._beats[:guards], numbers, _WATCH, strict=False):
            text += _GUARD.format(
                number=number, creature=creature, first=name(beat.start), second=name(beat.end)
            )
        return text

    def _unit(self, unit: TokenUnit, path: Path | None) -> str:
        creature = unit.creature
        if not isinstance(creature, str):
            creature = f"{_relative(creature[0], path)}#{creature[1]}".removesuffix("#")
        lines = [f"{key} = {quoted(value)}" for key, value in unit.keys.items()]
        aside = _comment(f"stands in for {unit.stands_in_for}") if unit.stands_in_for else ""
        lines.insert(2, f"creature = {quoted(creature)}  {aside}".rstrip())
        lines.insert(4, f"at = {self._chart.name(unit.square)}")
        return "\n".join(["", "[[unit]]", *lines, ""])


def _relative(file: Path, scenario: Path | None) -> str:
    return Path(os.path.relpath(file, scenario.parent) if scenario else file.absolute()).as_posix()


def _listed(names: list[str]) -> str:
    return ", ".join(names[:12]) + f" and {len(names) - 12} more" * (len(names) > 12)


def _comment(words: str) -> str:
    return f"# {printable(words)}"


def _readings(spec: MapSpec) -> Iterator[str]:
    """Each assumption as a key to edit, or as a comment if it has none."""
    for each in spec.assumptions():
        yield _comment(str(each))
        if each.key:
            yield each.setting()
    for key in spec.given:
        if key != "file":
            yield f"{key} = {quoted(getattr(spec, key))}"


def _doors(spec: MapSpec) -> str:
    ids = [door.id for door in spec.imported.doors] if spec.imported else []
    if not ids:
        return ""
    listed = textwrap.wrap(", ".join(ids), 96, break_on_hyphens=False)
    return _DOORS.format(ids="\n#   ".join(listed), first=ids[0])
