import json

import pytest

from tactics.formats.parsing.errors import Where
from tactics.formats.specs.monsters.books import MonsterFile

from ..samples import write


@pytest.fixture
def stat_block(tmp_path):
    """Reads JSON or text, and gives the creature and what is said of it."""

    def read(document, name=""):
        as_text = isinstance(document, str)
        path = write(
            tmp_path, *((document, "m.txt") if as_text else (json.dumps(document), "m.json"))
        )
        book = MonsterFile(path)
        return book.creature(name, Where("test")), "".join(said for _, said in book.notes)

    return read
