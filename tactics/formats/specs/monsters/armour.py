"""Whether a stat block's armour hampers Stealth."""

import re
from collections.abc import Iterable

_NOISY = re.compile(
    r"(?<!mithral )(?<!mithral half )(?<!breast )"
    r"\b(?:padded|scale(?! barding)(?= mail| armou?r|,|\W*$)|(?:ring|chain) ?(?:mail|armou?r)"
    r"|splint\w*|(?:half|full)?plate(?:mail)?)\b"
)
_ONE_HANDED = re.compile(
    r"sword|axe|mace|hammer|spear|scimitar|rapier|flail|morningstar|pick|lance"
)
_TWO_HANDED = re.compile(r"great ?(?:sword|axe|club)|maul|halberd|glaive|pike\b")


def hampers(worn: str) -> bool:
    return bool(_NOISY.search(worn))


def must_hamper(ac: int, dexterity: int, wisdom: int, weapons: Iterable[str]) -> bool:
    """For a soldier whose armour is not named: no quiet armour, nor training, gives that AC."""
    names = " ".join(weapons)
    if not (_ONE_HANDED.search(names) or _TWO_HANDED.search(names)):
        return False
    shield = 0 if _TWO_HANDED.search(names) else 2
    return ac > max(12 + dexterity, 14 + min(dexterity, 2), 10 + dexterity + wisdom) + shield
