"""A stat block's senses, and its Perception as its passive score has it."""

import re

from tactics.engine.model.creature import SENSES
from tactics.formats.parsing import limits
from tactics.formats.specs.monsters.fields import Fields
from tactics.formats.specs.monsters.prose import Notes, plain

_SYNONYMS = {
    **{sense: sense for sense in SENSES},
    **dict.fromkeys(("keensense", "blindsense", "blind sight"), "blindsight"),
    **dict.fromkeys(("devil sight", "devil's sight", "devils sight"), "devils_sight"),
}
_SENSE = re.compile(rf"({'|'.join(_SYNONYMS)}):? ?(\d{{1,9}})")
_LEAST_SCORE = 8  # above the Wisdom modifier. A bare "perception" so high is a passive score


class Senses:
    def __init__(self, fields: Fields, wisdom: int, notes: Notes) -> None:
        prose = _prose(fields)
        self.radii = {
            _SYNONYMS[name]: min(int(feet), limits.FEET)
            for name, feet in _SENSE.findall(prose)[::-1]
        }
        self.is_blind = bool(re.search(r"(?:blind|can't sense) beyond", prose))
        if "darkvision" in self.radii and "magical darkness" in prose:
            self.see_in_any_darkness()
        rest = re.sub(r"\([^()]*\)|passive perception", "", _SENSE.sub(",", prose))
        notes.left_out += re.findall(r"([a-z][a-z ]{0,30}(?:sense|sight|vision)):? \d", rest)

        listed, bare = fields.skill("perception"), fields.modifier("Perception", "perception")
        printed = re.search(r"passive (?:wisdom \(perception\)|perception):? ?(\d{1,3})", prose)
        if printed:
            self.perception = int(printed[1]) - 10
        elif listed is not None or bare is None:
            self.perception = wisdom if listed is None else listed
        else:
            self.perception = bare - 10 if bare >= wisdom + _LEAST_SCORE else bare
        if listed is not None and listed != self.perception:
            notes.changes.append(
                f"its Perception is {self.perception:+}, by its passive score, and not {listed:+}"
            )

    def see_in_any_darkness(self) -> None:
        self.radii["devils_sight"] = self.radii.get("darkvision") or 120


def _prose(fields: Fields) -> str:
    senses = fields.first("senses")
    if isinstance(senses, dict):
        senses = ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in senses.items())
    keys = {f"{sense}_range": sense for sense in SENSES} | {
        "passive_perception": "passive perception"
    }
    apart = [f"{name} {value}" for key, name in keys.items() if (value := fields.first(key))]
    return plain(", ".join([str(senses or ""), *apart]))
