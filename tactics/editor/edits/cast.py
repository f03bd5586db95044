"""Adding, renaming and removing units, and the stops of their routes."""

from itertools import count
from pathlib import Path

from tactics.editor.edits.contents import Contents, Square, named
from tactics.editor.edits.pieces import Piece, name_at
from tactics.formats.parsing.errors import Where, fold, shown
from tactics.formats.rewriting.document import listed
from tactics.formats.rewriting.spans import Keys
from tactics.formats.starters.token_cast import id_from

_NAMING = {"follow", "familiar_of", "target", "escape", "also", "passed", "signal", "unit"}


def add_unit(contents: Contents, creature: str, party: bool, square: Square) -> str:
    """A guard keeps its post, and a new member of the party follows the last."""
    units = [unit for _, unit in contents.tables("unit")]
    side = [unit for unit in units if contents.intrudes(unit) == party]
    foes = "guards" if fold(contents.team) != "guards" else "foes"
    team = contents.team if party else str(side[0].get("team", foes)) if side else foes
    file, _, monster = creature.partition("#")
    stem = id_from(monster or Path(file).stem) or "unit"
    taken = {fold(str(unit.get(key))) for unit in units for key in ("id", "team")} | {fold(team)}
    name = next(name for n in count(1) if (name := stem + str(n) * (n > 1)) not in taken)
    agent = "ghost" if party else "servant" if creature == "commoner" else "sentry"
    unit = {"id": name, "team": team, "creature": creature, "agent": agent, "at": list(square)}
    if leaders := [each for each in side if party and "id" in each and "familiar_of" not in each]:
        unit["follow"] = leaders[-1]["id"]
    if party and contents.get("objective") is None:
        contents.start_objective()
    return name_at(contents.append(("unit",), unit))


def rename(contents: Contents, unit: Keys, name: str) -> None:
    if not name:
        Where("").refuse("A unit needs an id.")
    if any(
        fold(str(t.get("id"))) == fold(name) for keys, t in contents.tables("unit") if keys != unit
    ):
        Where("").refuse(f"Another unit has the id {shown(name)}.")
    old = fold(str(contents.get(*unit, "id")))
    for holder, key in named(contents.data, _NAMING):
        if fold(holder[key]) == old:
            holder[key] = name
    contents.put((*unit, "id"), name)


def remove_unit(contents: Contents, unit: Keys) -> None:
    """Its followers close ranks. Any plan that still names it is then shown as a mistake."""
    gone, leader = fold(str(contents.get(*unit, "id"))), contents.get(*unit, "follow")
    contents.remove(unit)
    for _, other in contents.tables("unit"):
        if fold(str(other.get("follow"))) == gone:
            other["follow"] = leader
            if not leader:
                del other["follow"]
                leader = other.get("id")
    if isinstance(escape := contents.get("objective", "escape"), list):
        for n in reversed([n for n, name in enumerate(escape) if fold(str(name)) == gone]):
            contents.remove(("objective", "escape", n))


def add_stop(contents: Contents, unit: Piece, square: Square) -> None:
    """A guard's first stop makes a round from its post, and a script that walks it."""
    table, route = contents.get(*unit.keys), (*unit.keys, "route")
    if not contents.intrudes(table):
        if not table.get("route") and unit.at not in (None, square):
            contents.append(route, table["at"])
        read = contents.reading.units.get(int(unit.keys[1]))
        if read and read.agent and not read.agent.may("patrol"):
            table["agent"] = "patrol"
    contents.append(route, list(square))


def move_stop(contents: Contents, stop: Keys, square: Square) -> None:
    contents.put((*stop, "at") if isinstance(contents.get(*stop), dict) else stop, list(square))


def remove_stops(contents: Contents, keys: Keys) -> None:
    """One stop, or the whole route."""
    contents.remove(keys)
    if len(listed(contents.get(*keys[:2], "route"))) < 2:
        contents.remove((*keys[:2], "random_start"))
