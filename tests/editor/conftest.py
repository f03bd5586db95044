import pytest

from ..formats.samples import CELLAR, write
from .harness import Tab, open_desk, tower


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    monkeypatch.chdir(home)
    return home


@pytest.fixture
def start(folder):
    """Starts an editor on the folder, and gives a tab of it."""
    desks = []

    def started(source="cellar.toml", text=None, **options):
        if text is not None:
            write(folder, text, source)
        desks.append(open_desk(source, **options))
        return Tab(desks[-1])

    yield started
    for desk in desks:
        desk.table.close()


@pytest.fixture
def cellar(start):
    return start(text=CELLAR)


@pytest.fixture
def imported(start, folder):
    write(folder, tower(), "tower.dd2vtt")
    cast = CELLAR[CELLAR.index("[objective]") :].replace(
        '"steal"', '"steal"\nloot = [10, 5]\nexits = [0, 0]'
    )
    for letter, square in {"R": [1, 1], "A": [10, 2], "B": [7, 5]}.items():
        cast = cast.replace(f'"{letter}"', str(square))
    return start("tower.toml", f'[map]\nfile = "tower.dd2vtt"\n\n{cast}')
