from functools import partial

import pytest

from .party import Heist


@pytest.fixture
def heist(tmp_path):
    (tmp_path / "idle.toml").write_text("[[priority]]\ndo = 'search'\n", encoding="utf-8")
    return partial(Heist, tmp_path)
