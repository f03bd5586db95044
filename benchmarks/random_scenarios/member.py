"""A unit whose creature is chosen, so that its plan can ask only what it is able to do."""

from msgspec.structs import replace

from benchmarks.random_scenarios.files import Folder, Table, pruned
from tactics.formats.parsing.bundled import locate
from tactics.formats.parsing.schema import revise
from tactics.formats.parsing.values import NO_DICE
from tactics.formats.specs.creature import read_creature


class Member:
    """`fields` are those of its creature that the unit replaces."""

    def __init__(
        self, unit: Table, fields: Table, start: int, folder: Folder, revised: bool
    ) -> None:
        self.unit, self.start = unit | fields, start
        self.id, self.team = unit["id"], unit["team"]
        self.is_familiar = "familiar_of" in unit
        spec = read_creature(locate(unit["creature"], "creature", folder.path, folder.where))
        spec = revise(spec, pruned(fields), folder.where)
        if self.is_familiar:
            harmless = tuple(s for s in spec.spells if s.edition(revised).damage == NO_DICE)
            spec = replace(spec, attacks=(), spells=harmless, traits=(*spec.traits, "animal"))
        self.creature = spec.build(revised)
        self.spell_ids = [spell.id for spell in spec.spells]

    def allies(self, cast: list["Member"]) -> list[str]:
        return [other.id for other in cast if other.team == self.team and other is not self]

    def enemies(self, cast: list["Member"]) -> list[str]:
        return [other.id for other in cast if other.team != self.team]
